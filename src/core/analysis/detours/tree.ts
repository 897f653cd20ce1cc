import type { Session, Turn, TurnId } from '../../session/session';

export const DETOUR_CLASSES = [
  'correction',
  'retry',
  'reversal',
  'dead-end',
  'backtrack',
  'self-correction',
] as const;

export type DetourClass = (typeof DETOUR_CLASSES)[number];
export const TURN_CLASSES = ['normal', ...DETOUR_CLASSES] as const;
export type TurnClass = (typeof TURN_CLASSES)[number];

/** The user's own verdicts, by turn key. */
export type UserClasses = ReadonlyMap<string, { readonly class: TurnClass }>;

/** A session with a verdict on every turn: all that the pane and the export draw. Plain JSON. */
export interface QuestTree {
  readonly session: Omit<Session, 'turns'>;
  /** What the session set out to do, in one line. */
  readonly goal: string;
  /** One for each turn, in order. */
  readonly nodes: readonly TreeNode[];
  /** Runs of fruitless searching. */
  readonly wasted: readonly WastedSegment[];
}

export interface TreeNode {
  readonly turn: Turn;
  readonly class: TurnClass;
  /** Who gave the class. The user outranks a model, and a model outranks the rules. */
  readonly judgedBy: 'rules' | 'model' | 'user';
  /** The earlier turns that a detour concerns. */
  readonly refs: readonly TurnId[];
  /** The class that the turn may have, on too little evidence to give it. Such a turn is, and counts as, normal. */
  readonly doubtful?: DetourClass;
  /** Why the turn has its class, or may have: the cue, the error or the matching edit. Else empty. */
  readonly evidence: string;
  /** At most 120 characters. */
  readonly highlight: string;
  readonly insight?: Insight;
  /** The title of a decision that this turn made. */
  readonly decision?: string;
}

export interface Insight {
  /** Two to five lines. */
  readonly lines: readonly string[];
  /** Reads on its own when pasted into CLAUDE.md. Left out when the evidence supports nothing specific. */
  readonly snippet?: Snippet;
  readonly modelWritten?: true;
}

export const SNIPPET_FORMS = ['rule', 'recipe', 'guard', 'heuristic', 'fact'] as const;

export interface Snippet {
  readonly form: (typeof SNIPPET_FORMS)[number];
  readonly text: string;
}

export interface WastedSegment {
  readonly from: TurnId;
  readonly to: TurnId;
  /** What was being looked for. */
  readonly topic: string;
}

export const byClass = <Value>(valueOf: (detourClass: DetourClass) => Value): Record<DetourClass, Value> => ({
  correction: valueOf('correction'),
  retry: valueOf('retry'),
  reversal: valueOf('reversal'),
  'dead-end': valueOf('dead-end'),
  backtrack: valueOf('backtrack'),
  'self-correction': valueOf('self-correction'),
});
