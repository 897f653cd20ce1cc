import { addTo } from '../../collections';
import { findCues, hasCue, passageOf, readPassage, sentenceHas } from '../../language/cues';
import { countShared, keywords } from '../../language/meaning';
import { technologiesIn } from '../../language/technologies';
import { hasEdited } from '../../session/calls';
import type { ToolCall } from '../../session/session';
import { hash } from '../../text/hash';
import { prohibition } from '../conversation/wording';
import type { Decision } from './decision';

type LineChanges = NonNullable<Decision['lineChanges']>;
type Stance = Pick<Decision, 'adopted' | 'givenUp'>;

/** Looking further back among decisions that share a common word finds only coincidences. */
const MOST_CANDIDATES = 50;
const MOST_WORDS = 15;

/** The verbs that give something up are not what is given up. */
const CUE_WORDS = [
  'rather',
  'plac',
  'longer',
  'stop',
  'rid',
  'mov',
  'away',
  'switch',
  'migrat',
  'chang',
  'renam',
  'replac',
  'drop',
  'remov',
  'never',
];

/** Whether a decision still stands. One whose edits were undone may have no decision that replaced it. */
export interface Standing {
  readonly status: 'accepted' | 'superseded';
  readonly replacedBy?: Decision;
  readonly replaces?: Decision;
}

/** By id, for every one of a project's decisions. */
export function standingsOf(decisions: readonly Decision[]): Map<string, Standing> {
  const earlier = findReplaced(decisions);
  const later = new Map(decisions.map((decision) => [earlier.get(decision.id)?.id, decision]));
  return new Map(
    decisions.map(({ id, undone }) => {
      const replacedBy = later.get(id);
      const status = (replacedBy ?? undone) ? 'superseded' : 'accepted';
      return [id, { status, replacedBy, replaces: earlier.get(id) }];
    }),
  );
}

/** The latest earlier decision that each one reverses, by the later one's id. */
export function findReplaced(decisions: readonly Decision[]): Map<string, Decision> {
  const reversals = new Map<string, Decision>();
  const byTrace = new Map<string, Decision[]>();
  for (const decision of decisions.toSorted((a, b) => a.time - b.time)) {
    const traces = [...keywords(decision.title.toLowerCase()), ...decision.givenUp, ...decision.files];
    const candidates = new Set(traces.flatMap((trace) => byTrace.get(trace)?.slice(-MOST_CANDIDATES) ?? []));
    const [reversed] = [...candidates]
      .filter((earlier) => earlier.time < decision.time && reverses(decision, earlier))
      .sort((a, b) => b.time - a.time);
    const named = decision.reverses && decisions.find((earlier) => isNamedBy(decision, earlier));
    const replaced = named ?? reversed;
    if (replaced) reversals.set(decision.id, replaced);
    for (const trace of traces) addTo(byTrace, trace, decision);
  }
  return reversals;
}

const isNamedBy = (later: Decision, earlier: Decision): boolean =>
  earlier !== later &&
  earlier.session === later.session &&
  earlier.messages.some(({ turn }) => turn === later.reverses);

function reverses(later: Decision, earlier: Decision): boolean {
  if (later.lineChanges && earlier.lineChanges && changesBack(later.lineChanges, earlier.lineChanges)) {
    return true;
  }
  // A guess at a decision is no ground for calling another one void.
  if (!later.sure || (later.plan !== undefined && later.session === earlier.session)) return false;
  return (
    swapsBack(later, earlier, later.quote.text) ||
    dropsTechnology(later, earlier) ||
    answersAnew(later, earlier)
  );
}

/** "A instead of B", and then "B instead of A" or "back to B". `words` are the later decision's. */
export function swapsBack(later: Stance, earlier: Stance, words: string): boolean {
  if (countShared(earlier.givenUp, later.adopted) === 0) return false;
  // In a long text some two words always cross.
  const isBrief = Math.max(later.adopted.length, earlier.adopted.length) <= MOST_WORDS;
  if (isBrief && countShared(later.givenUp, earlier.adopted) > 0) return true;
  return countShared(returnedTo(words), earlier.givenUp) > 0;
}

/** Keywords of what the words go back to. "Don't go back to B" does not. */
export function returnedTo(words: string): string[] {
  const clauses = readPassage(words.replaceAll('`', ''))
    .sentences.flatMap((sentence) => sentence.split(/[,;] |[，；、]/))
    .filter((clause) => !sentenceHas(clause, prohibition));
  return findCues(passageOf(clauses), (pack) => pack.decisions.comeback).flatMap((match) =>
    keywords(match.words),
  );
}

/** The later words give up a technology that the earlier ones took up, or bring up again what those gave up. */
export function reopens(laterWords: string, earlierWords: string): boolean {
  const [later, earlier] = [stanceOf(laterWords), stanceOf(earlierWords)];
  const named = technologiesIn(earlierWords).flatMap((name) => keywords(name.toLowerCase()));
  return (
    named.some((word) => earlier.adopted.includes(word) && later.givenUp.includes(word)) ||
    countShared(later.adopted, earlier.givenUp) > 0
  );
}

/** The later one gives up the technology that the earlier one chose, as a whole or for the same purpose. */
function dropsTechnology(later: Decision, earlier: Decision): boolean {
  if (later.givenUp.length === 0 || earlier.category !== 'TS') return false;
  const chosen = technologiesIn(earlier.title).flatMap((name) => keywords(name.toLowerCase()));
  const isDropped = chosen.some((word) => earlier.adopted.includes(word) && later.givenUp.includes(word));
  const isForGood = () => hasCue(readPassage(later.quote.text), (pack) => pack.decisions.alternative);
  return isDropped && (countShared(later.adopted, earlier.adopted) > 0 || isForGood());
}

/** The same options were offered again, and the user took another. */
function answersAnew({ options, context }: Decision, earlier: Decision): boolean {
  const isAmong = (text: string, chosen: boolean) =>
    earlier.options.some((option) => option.text === text && option.chosen === chosen);
  return (
    options.some(({ text, chosen }) => chosen && isAmong(text, false)) &&
    options.some(({ text, chosen }) => !chosen && isAmong(text, true)) &&
    earlier.standsAlone &&
    context?.text === earlier.context?.text &&
    keywords(context?.text ?? '').length >= 3
  );
}

/** Keywords of what the words take up, and of what they give up. */
export function stanceOf(gist: string): Stance {
  const dropped = findCues(readPassage(gist.replaceAll('`', '')), (pack) => pack.decisions.givenUp);
  const givenUp = dropped
    .flatMap(({ words }) => keywords(words))
    .filter((word) => !CUE_WORDS.includes(word) && !word.endsWith('ly'));
  return { givenUp, adopted: keywords(gist.toLowerCase()).filter((word) => !givenUp.includes(word)) };
}

/** The lines that the calls leave added and removed, each tied to its file. */
export function lineChangesIn(calls: readonly ToolCall[]): LineChanges {
  const added = new Set<number>();
  const removed = new Set<number>();
  for (const { target, edits = [] } of calls.filter(hasEdited)) {
    const file = parseInt(hash(target).slice(0, 7), 16);
    for (const edit of edits) {
      for (const line of edit.removed) if (!added.delete(line ^ file)) removed.add(line ^ file);
      for (const line of edit.added) if (!removed.delete(line ^ file)) added.add(line ^ file);
    }
  }
  return { added: [...added], removed: [...removed] };
}

/** Nearly all of these lines are among the others. */
export const isMostlyIn = (lines: readonly number[], others: readonly number[]): boolean =>
  lines.length > 0 && lines.filter((line) => others.includes(line)).length >= lines.length * 0.75;

/** What the earlier edits put in is gone, and what they took out is back. Rewriting the new lines is not that. */
export const changesBack = (later: LineChanges, earlier: LineChanges): boolean =>
  isMostlyIn(earlier.removed, later.added) && isMostlyIn(earlier.added, later.removed);
