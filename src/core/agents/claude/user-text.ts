import { type Allowance, excerpt } from '../../session/excerpts';
import type { Masker } from '../../text/mask';
import type { UserText } from '../drafts';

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
  String.raw`\[(?:This turn ended|Tool call |Session:[^\]\n]{1,80}\])`,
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
/** Stands for an image, also beside a prompt that was typed. */
const IMAGE_NOTE = /^\[Image(?:: (?:source:|original \d)| source:)[^]*\]$/;

/** Editors, hooks and wrappers attach these to a real prompt. */
const ATTACHED_TAGS = anyOf(
  'system[-_](?:reminder|instructions?)',
  'ide_(?:opened_file|selection|diagnostics)',
  '(?:user-prompt-submit|session-start|post-tool-use)-hook',
  'local-command-caveat',
  'context(?= ref=")',
);
/** What an app adds on lines of its own: Claudian's view of the vault, and the desktop app's buttons and monitors. */
const APP_TAGS = anyOf(
  'linked_(?:content|note)|current_note|context_files|editor_cursor|(?:editor|canvas|browser)_selection',
  'ci-monitor-event|create-pr-command',
);
const ATTRIBUTES = String.raw`(?: (?:"[^"\n]{0,2000}"|[^<>"\n]){0,500}|/)?`;
const ATTACHED_SPAN = new RegExp(`<(${ATTACHED_TAGS})${ATTRIBUTES}>`, 'g');
const APP_SPAN = new RegExp(String.raw`(?<=(?:^|[\n>]) {0,4})<(${APP_TAGS})${ATTRIBUTES}>`, 'g');
const QUERY_WRAPPER = /^<query>([^]*)<\/query>$/;
const PASTE_TAG = /\n?<\/?pasted_content(?: [^<>\n]{0,200})?>\n?/g;
const MESSENGER_PREFIX = /^\[(?:Whazaa|Telex|PAILot)(?::voice)?\]:?\s*/;

const INTERRUPTION = /^\[(Request interrupted by user[^\]\n]{0,40})\]/;
const PLAN_OPENING = 'Implement the following plan:';
const PLAN_FOOTER = /\nIf you need specific details from before exiting plan mode[^]*/;
const TYPED_COMMAND = /^(\/[A-Za-z][\w:-]{0,80})(?:\s|$)/;

/** What follows these is a name or a setting, however many words it has. */
const SETTING_COMMANDS = new Set(['/name', '/rename', '/model', '/resume', '/add-dir', '/cd', '/export']);

/**
 * Reads the text blocks of one record. Undefined when they hold nothing that the user said or did.
 * When the record says that they were typed, they are the user's however they open.
 */
export function parseUserText(blocks: readonly string[], wasTyped = false): UserText | undefined {
  const own = blocks.map(withoutAttachments).filter((block) => !isMachineText(block.trim(), wasTyped));
  const sent = joinBlocks(own).trim();
  if (sent === '') return undefined;
  const text = withoutSpans(sent, APP_SPAN).trim().replace(QUERY_WRAPPER, '$1').trim();
  if (text === '') return { kind: 'automatic', text: sent };

  const interruption = INTERRUPTION.exec(text);
  if (interruption) {
    const rest = text.slice(interruption[0].length).trim();
    const isBare = rest === '' || INTERRUPTION.test(rest);
    if (isBare) return { kind: 'interruption', text: interruption[1] ?? '' };
    return wordsOf(wasTyped ? text : rest);
  }
  if (text.startsWith(PLAN_OPENING) && (!wasTyped || PLAN_FOOTER.test(text)))
    return { kind: 'plan', text: text.slice(PLAN_OPENING.length).replace(PLAN_FOOTER, '').trim() };
  if (text.startsWith('<bash-input>')) return { kind: 'shell', text: textInTag('bash-input', text) };
  if (/^<(command-(?:name|message))>[^]*<\/\1>/.test(text)) {
    const name = textInTag('command-name', text) || textInTag('command-message', text);
    return commandOf(name.startsWith('/') ? name : `/${name}`, textInTag('command-args', text));
  }
  // A command that ran has the markup above. Without it, "/login is broken" is a sentence.
  const command = typedCommandIn(text);
  return command?.kind === 'command' || text.startsWith('/compact ') ? command : wordsOf(text);
}

/** Reads text as it stood in the prompt box, which is how the queue and the prompt history log it. */
export function parseTypedText(blocks: readonly string[]): UserText | undefined {
  const parsed = parseUserText(blocks);
  return parsed?.kind === 'words' && !parsed.command ? (typedCommandIn(parsed.text) ?? parsed) : parsed;
}

/** What stood in the prompt box. */
export const asTyped = (parsed: UserText): string =>
  parsed.kind === 'words' && parsed.command ? `${parsed.command} ${parsed.text}` : parsed.text;

function typedCommandIn(text: string): UserText | undefined {
  const name = TYPED_COMMAND.exec(text)?.[1];
  return name === undefined ? undefined : commandOf(name, text.slice(name.length).trim());
}

const isMachineText = (text: string, wasTyped: boolean): boolean =>
  text === '' || IMAGE_NOTE.test(text) || (!wasTyped && MACHINE_TEXT.test(text));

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

function textInTag(tag: string, text: string): string {
  const start = text.indexOf(`<${tag}>`);
  if (start < 0) return '';
  const end = text.indexOf(`</${tag}>`, start);
  return text.slice(start + tag.length + 2, end < 0 ? undefined : end).trim();
}

export const withoutAttachments = (text: string): string => withoutSpans(text, ATTACHED_SPAN);

/** A tag that is never closed is the user writing about it, and stays. */
function withoutSpans(text: string, openings: RegExp): string {
  if (!text.includes('<')) return text;
  const unclosed = new Set<string>();
  let kept = '';
  let position = 0;
  for (const { index, 0: opening, 1: tag = '' } of text.matchAll(openings)) {
    if (index < position || unclosed.has(tag)) continue;
    const closing = opening.endsWith('/>') ? opening : `</${tag}>`;
    const end = text.indexOf(closing, index);
    if (end < 0) {
      unclosed.add(tag);
      continue;
    }
    kept += text.slice(position, index);
    position = end + closing.length;
  }
  return kept + text.slice(position);
}

/** A summary opens with what was asked for, and ends with what is left to do. */
const SUMMARY: Allowance = { head: 1500, tail: 1500 };
const SUMMARY_OPENING = /^(?:[^]*?\n(?:Summary:|<summary>)\s|This session is being continued.*)/;
const SUMMARY_FOOTER =
  /<\/summary>|\n(?:If you need specific details from before|(?:Please c|C)ontinue the conversation from where)/;

/** Without the draft that precedes it, and without Claude Code's instructions around it. */
export const summaryOf = (text: string, masker: Masker): string =>
  excerpt(text.replace(SUMMARY_OPENING, '').split(SUMMARY_FOOTER, 1).join('').trim(), SUMMARY, masker);

export const recapOf = (text: string, masker: Masker): string =>
  excerpt(text.replace('(disable recaps in /config)', ''), SUMMARY, masker);
