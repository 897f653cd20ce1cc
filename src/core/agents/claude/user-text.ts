/** What the text of a record on the user's side turns out to be. */
export type UserText =
  | { readonly kind: 'words'; readonly text: string; readonly command?: string }
  | { readonly kind: 'interruption' | 'command' | 'shell' | 'plan'; readonly text: string };

const anyOf = (...sources: string[]): string => `(?:${sources.join('|')})`;

/** A block that opens with one of these is a machine's from start to end. */
const MACHINE_TAGS = anyOf(
  'local-command-(?:stdout|stderr|caveat)',
  'bash-(?:stdout|stderr|notification)',
  '(?:task|agent)-notification',
  '(?:teammate|agent|cross-session)-message',
  'user-memory-input|persisted-output|tool_use_error|scheduled-task|channel source|tick|goal',
);

/** Exact openings, since a person may well begin with "Stop hook says". */
const MACHINE_OPENINGS = anyOf(
  String.raw`<${MACHINE_TAGS}[\s>=/]`,
  String.raw`\{\s*"(?:task_id"|type":\s*"(?:idle_notification|task_\w+|shutdown_\w+)")`,
  String.raw`\[(?:Image: (?:source:|original \d)|Image source:|This turn ended|Tool call |Session:[^\]\n]{1,80}\])`,
  String.raw`\[SUGGESTION MODE|\[SYSTEM NOTIFICATION`,
  String.raw`(?:Warmup|Tool loaded|Continue from where you left off|No response requested)\.?$`,
  String.raw`[A-Z]\w{2,30}(?::\w{1,60})? hook (?:feedback|blocking error|additional context):`,
  'Operation stopped by hook:',
  'Caveat: The messages below were generated',
  'This session is being continued from a previous conversation',
  'Base directory for this skill:',
  'Your task is to create a detailed summary of the conversation',
  'Another Claude session sent a message',
  String.raw`Unknown (?:slash command|skill): \S{1,80}$`,
);
const MACHINE_TEXT = new RegExp(`^${MACHINE_OPENINGS}`);

/** Editors, hooks and wrappers attach these to a real prompt. */
const ATTACHED_TAGS = anyOf(
  'system[-_](?:reminder|instructions?)',
  'ide_(?:opened_file|selection|diagnostics)',
  '(?:user-prompt-submit|session-start|post-tool-use)-hook',
  'local-command-caveat',
  'context(?= ref=")',
);
const ATTACHED_SPAN = new RegExp(`<(${ATTACHED_TAGS})(?: [^<>\\n]{0,500})?>`, 'g');
const PASTE_TAG = /\n?<\/?pasted_content(?: [^<>\n]{0,200})?>\n?/g;
const MESSENGER_PREFIX = /^\[(?:Whazaa|Telex|PAILot)(?::voice)?\]:?\s*/;

const INTERRUPTION = /^\[(Request interrupted by user[^\]\n]{0,40})\]/;
const PLAN_OPENING = 'Implement the following plan:';
const PLAN_FOOTER = /\nIf you need specific details from before exiting plan mode[^]*/;
const TYPED_COMMAND = /^(\/[A-Za-z][\w:-]{0,80})(?:\s|$)/;

/** What follows these is a name or a setting, however many words it has. */
const SETTING_COMMANDS = new Set(['/name', '/rename', '/model', '/resume', '/add-dir', '/cd', '/export']);

/** Reads the text blocks of one record. Undefined when they hold nothing that the user said or did. */
export function parseUserText(blocks: readonly string[]): UserText | undefined {
  const own = blocks.map(withoutAttachments).filter((block) => !isMachineText(block.trim()));
  const text = joinBlocks(own).trim();
  if (text === '') return undefined;

  const interruption = INTERRUPTION.exec(text);
  if (interruption) {
    const rest = text.slice(interruption[0].length).trim();
    const isBare = rest === '' || INTERRUPTION.test(rest);
    return isBare ? { kind: 'interruption', text: interruption[1] ?? '' } : wordsOf(rest);
  }
  if (text.startsWith(PLAN_OPENING))
    return { kind: 'plan', text: text.slice(PLAN_OPENING.length).replace(PLAN_FOOTER, '').trim() };
  if (text.startsWith('<bash-input>')) return { kind: 'shell', text: contentOf('bash-input', text) };
  if (/^<command-(?:name|message)>/.test(text)) {
    const name = contentOf('command-name', text) || contentOf('command-message', text);
    return commandOf(name.startsWith('/') ? name : `/${name}`, contentOf('command-args', text));
  }
  // A command that ran has the markup above. Without it, "/login is broken" is a sentence.
  const command = typedCommandIn(text);
  return command?.kind === 'command' || text.startsWith('/compact ') ? command : wordsOf(text);
}

/** Reads text as it stood in the prompt box, which is how the queue and the prompt history log it. */
export function parseTypedText(blocks: readonly string[]): UserText | undefined {
  const heard = parseUserText(blocks);
  return heard?.kind === 'words' && !heard.command ? (typedCommandIn(heard.text) ?? heard) : heard;
}

/** What stood in the prompt box. */
export const asTyped = (heard: UserText): string =>
  heard.kind === 'words' && heard.command ? `${heard.command} ${heard.text}` : heard.text;

function typedCommandIn(text: string): UserText | undefined {
  const name = TYPED_COMMAND.exec(text)?.[1];
  return name === undefined ? undefined : commandOf(name, text.slice(name.length).trim());
}

const isMachineText = (text: string): boolean => text === '' || MACHINE_TEXT.test(text);

/** An editor splits one sentence into blocks around a mention, and then the blocks bring their own spacing. */
const joinBlocks = (blocks: readonly string[]): string =>
  blocks.map((block, index) => (index === 0 || /^\s/.test(block) ? block : `\n${block}`)).join('');

function wordsOf(text: string): UserText | undefined {
  const words = text.replace(MESSENGER_PREFIX, '').replace(PASTE_TAG, '\n```\n').trim();
  return words === '' ? undefined : { kind: 'words', text: words };
}

/** Arguments are the user's words when they are more than one number, name or flag. */
function commandOf(command: string, text: string): UserText {
  const isProse = /\s|[^ -~]/.test(text) && !SETTING_COMMANDS.has(command.toLowerCase());
  return isProse ? { kind: 'words', text, command } : { kind: 'command', text: `${command} ${text}`.trim() };
}

function contentOf(tag: string, text: string): string {
  const start = text.indexOf(`<${tag}>`);
  if (start < 0) return '';
  const end = text.indexOf(`</${tag}>`, start);
  return text.slice(start + tag.length + 2, end < 0 ? undefined : end).trim();
}

/** A tag that is never closed is the user writing about it, and stays. */
export function withoutAttachments(text: string): string {
  if (!text.includes('<')) return text;
  const unclosed = new Set<string>();
  let kept = '';
  let position = 0;
  for (const { index, 1: tag = '' } of text.matchAll(ATTACHED_SPAN)) {
    if (index < position || unclosed.has(tag)) continue;
    const end = text.indexOf(`</${tag}>`, index);
    if (end < 0) {
      unclosed.add(tag);
      continue;
    }
    kept += text.slice(position, index);
    position = end + tag.length + 3;
  }
  return kept + text.slice(position);
}
