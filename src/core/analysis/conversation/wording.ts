import { memoizeWeak, sumBy } from '../../collections';
import { anyOf, type Cue, findCues, type Passage } from '../../language/cues';
import type { Reason } from '../weights/model';

export const alternative: Cue = (pack) => pack.decisions.alternative;
const behaviour: Cue = (pack) => pack.decisions.behaviour;
export const prohibition: Cue = (pack) => pack.decisions.prohibition;
const proposal: Cue = (pack) => pack.decisions.proposal;
const request: Cue = (pack) => pack.decisions.request;
const rule: Cue = (pack) => pack.decisions.rule;
const wish: Cue = (pack) => pack.decisions.wish;
const manner: Cue = (pack) => pack.decisions.manner;
const removal: Cue = (pack) => pack.decisions.removal;
const restructuring: Cue = (pack) => pack.decisions.restructuring;
const chore: Cue = (pack) => pack.decisions.chore;
const report: Cue = (pack) => pack.decisions.report;
const enquiry: Cue = (pack) => pack.decisions.enquiry;
const errand: Cue = (pack) => pack.decisions.errand;
export const question: Cue = (pack) => pack.decisions.question;
export const reason: Cue = (pack) => pack.decisions.reason;
const problem: Cue = (pack) => pack.status.problem;

/** Naming a way counts for more than asking. These weights only rank a message's sentences; the fitted ones judge it. */
const WAYS_TO_DECIDE: readonly (Reason & { readonly phrases: Cue })[] = [
  { cue: 'prefers one way to another', weight: 2.5, phrases: alternative },
  { cue: 'changes the structure', weight: 2.5, phrases: restructuring },
  { cue: 'names the means', weight: 2, phrases: (pack) => pack.decisions.means },
  { cue: 'names an example to follow', weight: 2, phrases: (pack) => pack.decisions.reference },
  { cue: 'rules something out', weight: 2, phrases: prohibition },
  { cue: 'has something removed', weight: 2, phrases: removal },
  { cue: 'says how it should behave', weight: 2, phrases: behaviour },
  { cue: 'proposes a way', weight: 2, phrases: proposal },
  { cue: 'sets a lasting rule', weight: 2, phrases: rule },
  { cue: 'sets a limit', weight: 1, phrases: (pack) => pack.decisions.limit },
  { cue: 'says what is wanted', weight: 1, phrases: wish },
  { cue: 'asks for a change', weight: 0.5, phrases: request },
  { cue: 'gives a reason', weight: 0.5, phrases: anyOf(reason, (pack) => pack.decisions.connective) },
];

/** Stands in where no cue names the way, and never adds to one that does. */
const MANNER = { cue: 'says how or where', weight: 1, phrases: manner };

export interface WeighedSentence {
  readonly text: string;
  /** What its cues add up to. */
  readonly weight: number;
  /** It tells the agent something, where another sentence only describes. */
  readonly isDirective: boolean;
}

export interface Wording {
  /** Each cue once, however often it occurs. */
  readonly reasons: readonly Reason[];
  readonly sentences: readonly WeighedSentence[];
}

/** Weighs the cues of a passage, leaving out the sentences that only ask, report or send on an errand. */
export const weighWording = memoizeWeak((passage: Passage): Wording => {
  const sentencesWith = memoizeWeak((cue: Cue) => new Set(findCues(passage, cue).map(({ index }) => index)));
  const counted = new Set<Reason>();
  const sentences = passage.sentences.map((text, index) => {
    const has = (cue: Cue) => sentencesWith(cue).has(index);
    const ways = counts(has) ? waysIn(has) : [];
    for (const way of ways) counted.add(way);
    const weight = sumBy(ways, (way) => way.weight);
    return {
      text,
      weight,
      isDirective: weight > 0 && [request, proposal, wish, prohibition, behaviour].some(has),
    };
  });
  const reasons = [...counted].map(({ cue, weight }) => ({ cue, weight }));
  return { reasons, sentences };
});

function waysIn(has: (cue: Cue) => boolean): Reason[] {
  const ways = WAYS_TO_DECIDE.filter(({ phrases }) => has(phrases));
  return ways.every(({ weight, phrases }) => weight < 2 || phrases === rule) && has(manner)
    ? [...ways, MANNER]
    : ways;
}

function counts(has: (cue: Cue) => boolean): boolean {
  if (has(enquiry)) return false;
  if (has(chore)) return has(rule);
  if (has(question)) return has(proposal) || has(request);
  if (has(errand)) return [proposal, alternative, prohibition, rule, restructuring, removal].some(has);
  if (has(problem) || has(report)) {
    return [request, proposal, wish, alternative, prohibition, behaviour].some(has);
  }
  return true;
}
