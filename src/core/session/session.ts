/**
 * The one model of a session. Every analysis reads only this, and a quest file is this saved.
 * All text is already masked. The user's words and the agent's plans are whole; everything else is an excerpt.
 * Times are epoch milliseconds.
 */
export interface Session {
  /** The transcript's file name without its extension or, for Codex, the id of the thread. */
  readonly id: string;
  readonly agent: Agent;
  /** `history` when the transcript is gone and only the prompts in history.jsonl are left. */
  readonly origin: 'transcript' | 'history';
  /** The first working folder, with the home folder as `~`. Empty when no record names one. */
  readonly cwd: string;
  /** The name that the agent or the user gave the session. */
  readonly title?: string;
  /** In the order of their last use. */
  readonly branches: readonly string[];
  readonly models: readonly string[];
  /** The earliest and latest time of any turn; 0 when no record has a usable one. */
  readonly start: number;
  readonly end: number;
  readonly maskedSecrets: number;
  /** In the order in which they happened. */
  readonly turns: readonly Turn[];
}

export const AGENTS = ['claude', 'codex'] as const;
export type Agent = (typeof AGENTS)[number];

export const AGENT_NAMES: Readonly<Record<Agent, string>> = { claude: 'Claude Code', codex: 'Codex' };
/** As a sentence names the one who spoke. */
export const SPEAKER_NAMES: Readonly<Record<Agent, string>> = { claude: 'Claude', codex: 'Codex' };

export type Turn = UserTurn | AgentTurn | EventTurn;

/** Once stored, an id stays with its source record, so ids need not ascend. */
export type TurnId = `T${number}`;

interface TurnBase {
  readonly id: TurnId;
  /** Names the source record. Unique across sessions, except that resumed and forked copies share it. */
  readonly key: string;
  /** The key that it had before: as a queued message, or as a prompt that only history.jsonl remembered. */
  readonly formerKey?: string;
  /** 1-based lines of the transcript. */
  readonly lines: readonly number[];
  readonly time: number;
  readonly text: string;
  /** On a branch that a rewind left behind. */
  readonly abandoned?: true;
  /** The first turn after a rewind: the earliest of the abandoned turns that it replaces. */
  readonly replaces?: TurnId;
}

export const USER_CHANNELS = [
  'prompt',
  'queued',
  'rejection',
  'plan-rejection',
  'comment',
  'answer',
  'command',
] as const;

/** The user's own words, once each, however they arrived. What Claude Code marks as pasted is fenced. */
export interface UserTurn extends TurnBase {
  readonly role: 'user';
  readonly via: (typeof USER_CHANNELS)[number];
  /** For `command`: its name, such as `/review`. The text is its arguments. */
  readonly command?: string;
  /** For `answer`. */
  readonly questions?: readonly Question[];
  /** The user accepted a suggested prompt, so the wording is the model's. */
  readonly suggested?: true;
}

export interface Question {
  readonly question: string;
  /** The word or two that the agent put above it. */
  readonly header?: string;
  /** In the agent's wording. */
  readonly options: readonly { readonly label: string; readonly description: string }[];
  /** Empty when nobody chose. */
  readonly answer: string;
  readonly notes?: string;
}

/** One reply of the agent's, with its tool calls and their results. */
export interface AgentTurn extends TurnBase {
  readonly role: 'agent';
  readonly calls: readonly ToolCall[];
  /** Those that the session first opened or took up here. */
  readonly pullRequests?: readonly PullRequest[];
  /** Where the work stood after this reply, as the agent summed it up for a user who was away. */
  readonly recap?: string;
}

export interface PullRequest {
  readonly url: string;
  readonly number: number;
  /** Known when the session opened it, and named it on the command line. */
  readonly title?: string;
}

export interface EventTurn extends TurnBase {
  readonly role: 'event';
  readonly kind: (typeof EVENT_KINDS)[number];
  /** For `compaction`: the start and end of its summary, in the agent's words. */
  readonly summary?: string;
}

/**
 * `plan` is the agent's accepted plan opening a fresh session; `shell` is a `!` command. `automatic` is a
 * prompt that a program sent: a schedule, another agent or a script.
 */
export const EVENT_KINDS = [
  'interruption',
  'rejection',
  'command',
  'shell',
  'compaction',
  'plan',
  'automatic',
] as const;

/** What a call is for, whatever the agent calls its tool. `job` reads the output of a background command. */
export const CALL_KINDS = [
  'shell',
  'job',
  'edit',
  'read',
  'search',
  'fetch',
  'plan',
  'question',
  'tasks',
  'subagent',
  'skill',
  'external',
  'other',
] as const;
export type CallKind = (typeof CALL_KINDS)[number];

export const CALL_STATUSES = ['ok', 'failed', 'declined', 'denied', 'cancelled', 'unknown'] as const;

/** A patch that touches several files is an `edit` call for each. */
export interface ToolCall {
  /** `external` is a tool of an MCP server, unless it edits. */
  readonly kind: CallKind;
  /** The agent's own name for it: for showing, and for telling a repeated call. Analysis goes by the kind. */
  readonly tool: string;
  /** What the call acts on: the command, path, pattern, address or task. Paths under `cwd` are relative. */
  readonly target: string;
  /** The other arguments. Of a shell command: its description; of an edit: `- old` and `+ new`; of a plan: its text. */
  readonly input: string;
  /** `declined` by the user; `denied` by permission rules or a hook; `cancelled` with a sibling or by an interruption. */
  readonly status: (typeof CALL_STATUSES)[number];
  /** The start and end of the result, and the lines between that look like errors. */
  readonly output: string;
  readonly edits?: readonly Edit[];
  readonly commits?: readonly SessionCommit[];
  /** For `tasks`: those that the call added or changed. `taskList` gives the whole list. */
  readonly tasks?: readonly Task[];
  /** For `subagent`, where its records were found. */
  readonly subagent?: SubagentWork;
  /** Only a subagent's calls have a time of their own: it may work on long after the turn that started it. */
  readonly time?: number;
}

export const TASK_STATUSES = ['pending', 'in-progress', 'completed', 'dropped'] as const;

/** An item of the agent's task list, in its own words. */
export interface Task {
  readonly id: string;
  /** Empty when an earlier session created the task. */
  readonly text: string;
  readonly status: (typeof TASK_STATUSES)[number];
}

/** What a subagent did, together with any subagents of its own. */
export interface SubagentWork {
  /** Its edits, its commits and its last failures, in order. */
  readonly calls: readonly ToolCall[];
  /** Of all its calls, kept or not. */
  readonly callCount: number;
  /** Its last words. Empty while it has said nothing. */
  readonly report: string;
}

export const EDIT_KINDS = ['replace', 'create', 'overwrite', 'delete'] as const;

/** A change to the call's target file. Equal hashes mean equal text, which is how a reversal shows. */
export interface Edit {
  readonly kind: (typeof EDIT_KINDS)[number];
  /** Empty for the empty text, and where the earlier content is not known. */
  readonly before: string;
  readonly after: string;
  /** Hashes of the first lines, spaces aside, that only the earlier text has, and that only the later text has. */
  readonly removed: readonly number[];
  readonly added: readonly number[];
  /** Short hashes of the added lines after those, packed for `wroteLine`. Version 1 did not store them. */
  readonly moreAdded?: string;
}

/** A commit as the transcript shows it. A quiet commit has no hash, and a rebase outdates one. */
export interface SessionCommit {
  readonly hash?: string;
  readonly subject: string;
}

/** Points at the evidence for a statement. */
export interface TurnRef {
  readonly session: string;
  readonly turn: TurnId;
}
