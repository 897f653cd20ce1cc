import type { SessionCommit, TurnId } from '../../session/session';
import type { Reason } from '../weights/model';

export const CATEGORIES = ['AD', 'TS', 'PS', 'PI'] as const;
export type Category = (typeof CATEGORIES)[number];

export const CATEGORY_NAMES: Readonly<Record<Category, string>> = {
  AD: 'Architecture Decisions',
  TS: 'Technology Selection',
  PS: 'Problem-Solving',
  PI: 'Process Improvements',
};

export const ATTRIBUTIONS = [
  'user-directed',
  'user-rejected',
  'user-feedback',
  'claude-proposed',
  'claude-autonomous',
] as const;
export type Attribution = (typeof ATTRIBUTIONS)[number];

export const isUserDriven = ({ attribution }: Pick<Decision, 'attribution'>): boolean =>
  attribution.startsWith('user-');

/** A page is permanent, so a decision gets one unasked only when it is beyond doubt, will matter and can be named. */
export const deservesPage = (decision: Pick<Decision, 'sure' | 'major' | 'standsAlone'>): boolean =>
  decision.sure && decision.major && decision.standsAlone;

/** Words that occur verbatim in one turn. */
export interface Quotation {
  readonly text: string;
  readonly speaker: 'user' | 'agent';
  /** The agent wrote the words in a plan or a commit message, and not in a reply. */
  readonly source?: 'plan' | 'commit';
  readonly turn: TurnId;
  readonly time: number;
}

/** One subject settled in one session. A field without evidence is left out. */
export interface Decision {
  /** Derives from the first message. */
  readonly id: string;
  readonly session: string;
  /** The turns that made it, first one first: the user's, or the agent's when it decided alone. */
  readonly messages: readonly { readonly turn: TurnId; readonly key: string; readonly formerKey?: string }[];
  /** Transcript lines of the user's messages. */
  readonly lines: readonly number[];
  readonly time: number;
  readonly attribution: Attribution;
  readonly category: Category;
  /** Says what was decided, also when the quote is "yes". */
  readonly title: string;
  /** Whose words the title is made of. */
  readonly titleBy: 'user' | 'agent' | 'plan' | 'commit';
  /** The title names the subject and the choice to someone who has not read the conversation. */
  readonly standsAlone: boolean;
  /** The heading of the accepted plan that it was read from. */
  readonly plan?: string;
  /** The message that drove the decision, or the part of a long one that did. */
  readonly quote: Quotation;
  /** What was chosen, where the quote alone does not say: the picked option or the approved proposal. */
  readonly choice?: Quotation;
  readonly context?: Quotation;
  readonly options: readonly (Quotation & { readonly chosen: boolean })[];
  readonly rationale?: Quotation;
  /** How the agent understood it. */
  readonly reply?: Quotation;
  /** What followed in the session: the commits, and the agent's report of the result. */
  readonly commits: readonly SessionCommit[];
  readonly result?: Quotation;
  /** Files edited in response. */
  readonly files: readonly string[];
  /** Technologies and identifiers that the evidence names. */
  readonly technologies: readonly string[];
  /** Keywords of what was taken up and of what was given up. They show when a later decision reverses this one. */
  readonly adopted: readonly string[];
  readonly givenUp: readonly string[];
  /** The earlier message of this session whose decision it undoes, as a model saw it. */
  readonly reverses?: TurnId;
  /** Hashes of some lines that the edits in response put in and took out. They show when it is changed back. */
  readonly lineChanges?: { readonly added: readonly number[]; readonly removed: readonly number[] };
  /** Later edits in the session changed those lines back. */
  readonly undone?: true;
  /** How likely it is, from 0 to 1, that this is a decision at all. */
  readonly confidence: number;
  /** The user or their model confirmed it, or the confidence is high. Only sure decisions are written unasked. */
  readonly sure: boolean;
  /** Months later someone could ask why it is this way. */
  readonly major: boolean;
  /** The named features that weigh most, for and against. */
  readonly reasons: readonly Reason[];
  /** Higher matters more. Comparable across sessions. */
  readonly significance: number;
  /** What the user said of it in a review. */
  readonly verdict?: 'confirmed' | 'dismissed';
  /** The title is a model's wording, and must be marked as such. The quotations are still verbatim. */
  readonly modelWritten?: true;
}

/** The user made it, and has not dismissed it since. */
export const isUsersOwn = (decision: Decision): boolean =>
  isUserDriven(decision) && decision.verdict !== 'dismissed';
