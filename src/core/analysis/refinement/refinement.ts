import * as v from 'valibot';
import { sumBy } from '../../collections';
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

/** Models write "" or "none" for what they should leave out. */
const lenient = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.optional(v.fallback(v.optional(schema), undefined));

export const VERDICT_ATTRIBUTIONS = [
  'none',
  ...ATTRIBUTIONS.filter((name) => name !== 'claude-autonomous'),
] as const;

/** What a model makes of one message of the user's. A field that is left out keeps the rules' reading. */
export const VerdictSchema = v.object({
  turn,
  attribution: v.picklist(VERDICT_ATTRIBUTIONS),
  correction: v.optional(v.boolean()),
  category: lenient(v.picklist(CATEGORIES)),
  major: v.optional(v.boolean()),
  title: lenient(text),
  quote: lenient(text),
  choice: lenient(v.object(cited)),
  reason: lenient(v.object(cited)),
  /** The earlier message whose decision this one repeats or completes, and the one whose decision it undoes. */
  continues: lenient(turn),
  reverses: lenient(turn),
  /** The lasting rule that the message states, worded for CLAUDE.md. */
  rule: lenient(text),
});

/** `cites` are turn ids and commit hashes. */
export const SentenceSchema = v.object({ text, cites: v.optional(v.array(text), []) });
const sentences = v.optional(v.array(SentenceSchema), []);

export const NoteSchema = v.object({ title: lenient(text), summary: sentences });

export const StorySchema = v.object({
  title: text,
  situation: sentences,
  task: sentences,
  action: sentences,
  result: sentences,
});

export const ClassSchema = v.object({
  turn,
  quote: v.optional(text),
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
  // Version 1.0.0 stored none of these.
  verdicts: v.optional(v.array(VerdictSchema)),
  notes: v.optional(v.array(NoteSchema)),
  stories: v.optional(v.array(StorySchema)),
  open: v.optional(v.array(SentenceSchema)),
});

/** What the user's model proposed for a session, as far as the session bore it out. */
export type Refinement = v.InferOutput<typeof RefinementSchema>;
export type Proposals = Omit<Refinement, 'seen'>;
export type ProposedVerdict = v.InferOutput<typeof VerdictSchema>;
export type ProposedSentence = v.InferOutput<typeof SentenceSchema>;
export type ProposedNote = v.InferOutput<typeof NoteSchema>;
export type ProposedStory = v.InferOutput<typeof StorySchema>;
export type ProposedClass = v.InferOutput<typeof ClassSchema>;
export type ProposedInsight = v.InferOutput<typeof InsightSchema>;
export type ProposedDecision = v.InferOutput<typeof DecisionSchema>;

/** Words that are claimed to occur in a turn. */
export interface Citation {
  readonly turn: TurnId;
  readonly quote: string;
}

export function countOf(proposals: Proposals): number {
  const { titles, classes, insights, decisions, verdicts, notes, stories, open } = proposals;
  const lists = [titles, classes, insights, decisions, verdicts, notes, stories, open];
  return sumBy(lists, (list) => list?.length ?? 0);
}

/** Only the first part of a session says what it set out to do, and only the last what is still open. */
export function joinProposals(earlier: Proposals | undefined, later: Proposals): Proposals {
  if (!earlier) return later;
  const both = <Item>(first: readonly Item[] = [], second: readonly Item[] = []) => [...first, ...second];
  return {
    titles: both(earlier.titles, later.titles).slice(0, 1),
    classes: firstPerTurn(both(earlier.classes, later.classes)),
    insights: firstPerTurn(both(earlier.insights, later.insights)),
    decisions: firstPerTurn(both(earlier.decisions, later.decisions)),
    verdicts: firstPerTurn(both(earlier.verdicts, later.verdicts)),
    notes: both(earlier.notes, later.notes),
    stories: both(earlier.stories, later.stories),
    open: later.open,
  };
}

export function firstPerTurn<Item extends { readonly turn: TurnId }>(items: readonly Item[]): Item[] {
  const first = new Map(items.toReversed().map((item) => [item.turn, item]));
  return items.filter((item) => first.get(item.turn) === item);
}
