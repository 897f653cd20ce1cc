import { asList, asObject, asText, isObject, type JsonObject } from '../../text/json';

/** What a record means for a session, whichever version of Claude Code wrote it. */
export interface SourceRecord {
  readonly uuid: string;
  /** Null at a root; empty when the record does not say. */
  readonly parent: string | null;
  /** The uuid that the record had in the session that this one was forked from. */
  readonly forkedFrom: string;
  readonly timestamp: unknown;
  readonly cwd: string;
  readonly branch: string;
  readonly isSidechain: boolean;
  /** Of the subagent whose record it is. The oldest versions name none. */
  readonly agentId?: string;
  readonly body: Body;
}

type Body =
  | Reply
  | Message
  | QueueOperation
  /** A queued message, as it was passed to the agent in the middle of its turn. */
  | { readonly kind: 'absorbed'; readonly author: Message['author']; readonly texts: readonly string[] }
  /** A subagent's record, as older versions copied it into the main file. `call` started the subagent. */
  | {
      readonly kind: 'progress';
      readonly call: string;
      readonly agentId: string;
      readonly record: SourceRecord;
    }
  | { readonly kind: 'compaction'; readonly trigger: string }
  /** The agent's own account: of the conversation that was compacted, or of the work while the user was away. */
  | { readonly kind: 'summary' | 'recap'; readonly text: string }
  | { readonly kind: 'pull-request'; readonly url: string }
  | { readonly kind: 'title'; readonly source: TitleSource; readonly title: string; readonly leaf: string }
  /** Matters only as a link between its parent and its children. */
  | { readonly kind: 'link' };

export type TitleSource = 'custom-title' | 'ai-title' | 'summary';

/** A part of one reply of the agent's. */
export interface Reply {
  readonly kind: 'reply';
  readonly id: string;
  readonly model: string;
  readonly texts: readonly string[];
  readonly uses: readonly ToolUse[];
}

export interface ToolUse {
  readonly id: string;
  readonly tool: string;
  readonly input: JsonObject;
}

/** A record on the user's side: words, tool results or both. */
export interface Message {
  readonly kind: 'message';
  /** Going by its fields alone. `typed` is vouched for; what passes as `human` may still be a machine's text. */
  readonly author: 'typed' | 'human' | 'suggestion' | 'plan' | 'machine';
  readonly texts: readonly string[];
  readonly results: readonly ToolResult[];
  /** The program through which Claude Code was run, such as `cli` or `sdk-ts`. */
  readonly entrypoint: string;
}

export interface ToolResult {
  readonly id: string;
  readonly isError: boolean;
  readonly text: string;
  readonly detail: Detail;
  readonly denial: string;
  readonly feedback: string;
}

/** What is read of a record's `toolUseResult`. Most of the rest is a second copy of the call or its result. */
export type Detail = Readonly<Partial<Record<(typeof DETAILS)[number], unknown>>>;

const DETAILS = [
  ...(['type', 'originalFile', 'staged', 'gitOperation', 'plan', 'task', 'success'] as const),
  ...(['questions', 'answers', 'annotations', 'response', 'afkTimeoutMs'] as const),
  ...(['agentId', 'runId', 'status', 'totalToolUseCount'] as const),
];
const DETAIL_KEYS: ReadonlySet<string> = new Set(DETAILS);

export interface QueueOperation {
  readonly kind: 'queue';
  readonly operation: string;
  readonly texts: readonly string[];
}

const LINK: Body = { kind: 'link' };
const HUMAN_ORIGINS = new Set(['', 'human', 'user', 'typed', 'sdk', 'unclassified']);

export function toRecord(json: JsonObject): SourceRecord {
  return {
    uuid: asText(json.uuid),
    parent: json.parentUuid === null ? null : asText(json.parentUuid),
    forkedFrom: asText(asObject(json.forkedFrom).messageUuid),
    timestamp: json.timestamp,
    cwd: asText(json.relocatedCwd ?? json.cwd),
    branch: asText(json.gitBranch),
    isSidechain: json.isSidechain === true,
    agentId: asText(json.agentId) || undefined,
    body: bodyOf(json),
  };
}

function bodyOf(json: JsonObject): Body {
  switch (json.type) {
    case 'assistant': {
      const { id, model, content } = asObject(json.message);
      return json.isApiErrorMessage === true ? LINK : replyOf(asText(id), asText(model), content);
    }
    case 'user': {
      const content = isObject(json.message) ? json.message.content : json.message;
      if (json.isCompactSummary === true) return { kind: 'summary', text: textsOf(content).join('\n') };
      return userMessageOf(content, json);
    }
    case 'progress':
      return progressOf(json);
    case 'pr-link':
      return { kind: 'pull-request', url: asText(json.prUrl) };
    case 'system':
      return systemBodyOf(json);
    case 'attachment':
      return attachmentOf(json);
    case 'queue-operation':
      return { kind: 'queue', operation: asText(json.operation), texts: textsOf(json.content) };
    case 'custom-title':
    case 'ai-title':
    case 'summary': {
      const title = asText(json.customTitle ?? json.aiTitle ?? json.summary);
      return { kind: 'title', source: json.type, title, leaf: asText(json.leafUuid) };
    }
    default:
      return LINK;
  }
}

/** Claude Code writes filler, API errors and limit notices as replies of a model called `<synthetic>`. */
function replyOf(id: string, model: string, content: unknown): Body {
  if (model === '<synthetic>') return LINK;
  const uses: ToolUse[] = [];
  for (const block of asList(content)) {
    if (!isBlock(block, 'tool_use')) continue;
    uses.push({ id: asText(block.id), tool: asText(block.name), input: asObject(block.input) });
  }
  return { kind: 'reply', id, model, texts: textsOf(content), uses };
}

/** `json` is the record that holds the content. */
function userMessageOf(content: unknown, json: JsonObject): Message {
  const results: ToolResult[] = [];
  for (const block of asList(content)) {
    if (isBlock(block, 'tool_result')) results.push(resultOf(block, json));
  }
  const texts = textsOf(content);
  const author = texts.length > 0 ? authorOf(json) : 'machine';
  return { kind: 'message', author, texts, results, entrypoint: asText(json.entrypoint) };
}

function resultOf(block: JsonObject, json: JsonObject): ToolResult {
  const isError = block.is_error === true;
  const detail = asObject(json.toolUseResult);
  // Files that were read are the bulk of a transcript, and tell nothing about the session.
  const isFile = !isError && detail.file !== undefined;
  return {
    id: asText(block.tool_use_id),
    isError,
    text: isFile ? '' : typeof block.content === 'string' ? block.content : textsOf(block.content).join('\n'),
    detail: withoutBulk(detail),
    denial: json.interruptedByShutdown === true ? 'interrupted' : asText(json.toolDenialKind),
    feedback: asText(json.userFeedback),
  };
}

function withoutBulk(detail: JsonObject): Detail {
  const kept: Record<string, unknown> = {};
  for (const key in detail) {
    // Only a call that overwrites a file does not itself say what was there before.
    if (DETAIL_KEYS.has(key) && (key !== 'originalFile' || !('oldString' in detail))) kept[key] = detail[key];
  }
  return kept;
}

function authorOf(json: JsonObject): Message['author'] {
  if (json.isMeta === true) return 'machine';
  if (asText(json.planContent) !== '') return 'plan';
  if (json.promptSource === 'suggestion_accepted') return 'suggestion';
  const origin = originOf(json.origin) || originOf(json.turnOrigin);
  if (!HUMAN_ORIGINS.has(origin) || json.promptSource === 'system') return 'machine';
  if (origin === 'human' || json.promptSource === 'typed') return 'typed';
  // The prompts of someone who leads a team carry its name too, beside what only the prompt box adds.
  const wasTyped = 'permissionMode' in json || 'thinkingMetadata' in json;
  return asText(json.teamName) !== '' && !wasTyped ? 'machine' : 'human';
}

const originOf = (origin: unknown): string => asText(origin) || asText(asObject(origin).kind);

function systemBodyOf(json: JsonObject): Body {
  if (json.subtype === 'compact_boundary') {
    return { kind: 'compaction', trigger: asText(asObject(json.compactMetadata).trigger) };
  }
  const content = asText(json.content);
  if (json.subtype === 'away_summary') return { kind: 'recap', text: content };
  if (json.subtype !== 'local_command' || !content.trimStart().startsWith('<command-')) return LINK;
  return {
    kind: 'message',
    author: 'human',
    texts: [content],
    results: [],
    entrypoint: asText(json.entrypoint),
  };
}

function attachmentOf(json: JsonObject): Body {
  const attachment = asObject(json.attachment);
  if (attachment.type !== 'queued_command') return LINK;
  const author = (attachment.commandMode ?? 'prompt') === 'prompt' ? authorOf(attachment) : 'machine';
  return { kind: 'absorbed', author, texts: textsOf(attachment.prompt) };
}

function progressOf({ data, parentToolUseID }: JsonObject): Body {
  const { type, message, agentId } = asObject(data);
  if (type !== 'agent_progress' || !isObject(message) || message.type === 'progress') return LINK;
  return {
    kind: 'progress',
    call: asText(parentToolUseID),
    agentId: asText(agentId),
    record: toRecord(message),
  };
}

const isBlock = (block: unknown, type: string): block is JsonObject => isObject(block) && block.type === type;

/** Content is a string or a list of blocks. */
function textsOf(content: unknown): string[] {
  const texts: string[] = [];
  if (typeof content === 'string') texts.push(content);
  for (const block of asList(content)) {
    if (isBlock(block, 'text')) texts.push(asText(block.text));
  }
  return texts;
}
