import text from './note.md?raw';

/** What the template sees. Every string is safe Markdown. See docs/templates.md. */
export interface NoteView {
  readonly title: string;
  readonly project: string;
  readonly date: string;
  readonly hours: string;
  readonly figures: string;
  readonly sources: string;
  readonly gitOnly: boolean;
  readonly promptsOnly: boolean;
  /** The agents at work, unless that is Claude Code alone. */
  readonly agents: string;
  /** A link to the note that tells the rest of the block, for work that arrived late. */
  readonly continues: string;
  /** A model's paragraphs on what was done and why, and the line that marks them and its title as a model's. */
  readonly summary: readonly string[];
  readonly modelWritten: string;
  readonly themes: readonly ThemeView[];
  readonly hasPullRequests: boolean;
  readonly pullRequests: readonly Statement[];
  readonly hasAsides: boolean;
  /** The day's sessions that made no commit and have no note of their own. */
  readonly asides: readonly Item[];
  readonly hasFiles: boolean;
  readonly commits: readonly CommitView[];
  readonly hasDecisions: boolean;
  readonly decisions: readonly Statement[];
  /** The accepted plans that made decisions. */
  readonly plans: readonly PlanView[];
  readonly hasIssues: boolean;
  readonly issues: readonly Statement[];
  readonly hasSessions: boolean;
  readonly manySessions: boolean;
  readonly sessions: readonly { readonly time: string; readonly link: string }[];
  readonly tags: string;
}

export interface ThemeView {
  readonly heading: string;
  readonly items: readonly Item[];
  /** The title of the fold. Empty when nothing is folded. */
  readonly more: string;
  readonly folded: readonly Item[];
}

/** A commit, or a request that led to none. */
export interface Item {
  readonly text: string;
  readonly details: string;
  readonly reason: string;
  /** The commit's own reason, where `reason` is a request. */
  readonly explanation: string;
}

export interface PlanView {
  readonly title: string;
  readonly source: string;
  readonly choices: readonly { readonly text: string }[];
}

export interface CommitView {
  readonly time: string;
  readonly hash: string;
  readonly subject: string;
  readonly files: string;
}

export interface Statement {
  readonly text: string;
  readonly source: string;
}

const item: Item = { text: '', details: '', reason: '', explanation: '' };
const statement: Statement = { text: '', source: '' };
const example: NoteView = {
  title: '',
  project: '',
  date: '',
  hours: '',
  figures: '',
  sources: '',
  gitOnly: false,
  promptsOnly: false,
  themes: [{ heading: '', items: [item], more: '', folded: [item] }],
  agents: '',
  continues: '',
  summary: [''],
  modelWritten: '',
  hasPullRequests: true,
  pullRequests: [statement],
  hasAsides: true,
  asides: [item],
  hasFiles: true,
  commits: [{ time: '', hash: '', subject: '', files: '' }],
  hasDecisions: true,
  decisions: [statement],
  plans: [{ title: '', source: '', choices: [{ text: '' }] }],
  hasIssues: true,
  issues: [statement],
  hasSessions: true,
  manySessions: false,
  sessions: [{ time: '', link: '' }],
  tags: '',
};

export const NOTE_TEMPLATE = { text, example };
