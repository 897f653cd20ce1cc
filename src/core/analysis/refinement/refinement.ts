import * as v from 'valibot';
import type { Session, TurnId } from '../../session/session';
import { ATTRIBUTIONS, CATEGORIES } from '../decisions/decision';
import { SNIPPET_FORMS, TURN_CLASSES } from '../detours/tree';

/** What a quest file holds. */
export interface Quest {
  readonly session: Session;
  readonly refinement?: Refinement;
}

const turn = v.custom<TurnId>((id) => typeof id === 'string' && /^T\d+$/.test(id));
const text = v.pipe(v.string(), v.trim(), v.nonEmpty());
const cited = { turn, quote: text };

export const ClassSchema = v.object({
  ...cited,
  class: v.picklist(TURN_CLASSES),
  refs: v.optional(v.array(turn), []),
});

export const InsightSchema = v.object({
  ...cited,
  lines: v.pipe(v.array(text), v.nonEmpty()),
  snippet: v.optional(v.object({ form: v.picklist(SNIPPET_FORMS), text })),
});

export const DecisionSchema = v.object({
  ...cited,
  attribution: v.picklist(ATTRIBUTIONS),
  category: v.picklist(CATEGORIES),
  title: text,
  choice: v.optional(v.object(cited)),
  context: v.optional(v.object(cited)),
  options: v.optional(v.array(v.object({ ...cited, chosen: v.optional(v.boolean(), false) })), []),
  rationale: v.optional(v.object(cited)),
  result: v.optional(v.object(cited)),
  story: v.optional(v.object({ situation: text, task: text, action: text, result: v.optional(text) })),
});

export const TitleSchema = v.object({ ...cited, text });

/** As a quest file holds it. */
export const RefinementSchema = v.object({
  /** The turns that the model has been shown, so that none is paid for twice. */
  seen: v.array(turn),
  titles: v.array(TitleSchema),
  classes: v.array(ClassSchema),
  insights: v.array(InsightSchema),
  decisions: v.array(DecisionSchema),
});

/** What the user's model proposed for a session, as far as the session bore it out. */
export type Refinement = v.InferOutput<typeof RefinementSchema>;
export type Proposals = Omit<Refinement, 'seen'>;
export type ProposedClass = v.InferOutput<typeof ClassSchema>;
export type ProposedInsight = v.InferOutput<typeof InsightSchema>;
export type ProposedDecision = v.InferOutput<typeof DecisionSchema>;

/** Words that are claimed to occur in a turn. Every proposal rests on some. */
export interface Citation {
  readonly turn: TurnId;
  readonly quote: string;
}

export const countOf = ({ titles, classes, insights, decisions }: Proposals): number =>
  titles.length + classes.length + insights.length + decisions.length;

/** The answers about the parts of one session, in order. The first part says what it set out to do. */
export const joinProposals = (parts: readonly Proposals[]): Proposals => ({
  titles: parts.flatMap(({ titles }) => titles).slice(0, 1),
  classes: parts.flatMap(({ classes }) => classes),
  insights: parts.flatMap(({ insights }) => insights),
  decisions: parts.flatMap(({ decisions }) => decisions),
});
