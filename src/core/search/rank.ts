import type { DetourClass } from '../analysis/detours/tree';
import { maxBy, sumBy } from '../collections';
import type { IndexedTurn, PassageKind } from './passages';
import { holds, type Term } from './query';

export const SPEAKERS = ['user', 'agent'] as const;
export type Speaker = (typeof SPEAKERS)[number];

/** `detour` is any class of detour. */
export type ClassFilter = 'decision' | 'detour' | DetourClass;

interface Searchable {
  readonly turns: readonly IndexedTurn[];
}

export interface Match<Source> {
  readonly source: Source;
  readonly turn: IndexedTurn;
}

export interface RankedMatch<Source> extends Match<Source> {
  /** Which of the turn's passages fits best. */
  readonly passage: number;
  readonly score: number;
}

export const isDecision = ({ kinds }: IndexedTurn): boolean => kinds[0] === 'decision';

export function isOfClass(turn: IndexedTurn, wanted: ClassFilter): boolean {
  if (wanted === 'decision') return isDecision(turn);
  return wanted === 'detour' ? turn.class !== undefined : turn.class === wanted;
}

export function everyTurn<Source extends Searchable>(sources: readonly Source[]): Match<Source>[] {
  return sources.flatMap((source) => source.turns.map((turn) => ({ source, turn })));
}

/** The longest term is likely the rarest, and leaves the others least to scan. */
export const holdingAll = <Source>(
  turns: readonly Match<Source>[],
  terms: readonly Term[],
): readonly Match<Source>[] =>
  terms
    .toSorted((a, b) => b.typed.length - a.typed.length)
    .reduce((left, term) => left.filter(({ turn }) => holds(turn.folded, term)), turns);

/** `matches` are in the order of their sessions, so a replayed turn counts where it was first said. */
export function withoutReplays<Source>(matches: readonly Match<Source>[]): Match<Source>[] {
  const seen = new Set<string>();
  return matches.filter(({ turn }) => seen.size < seen.add(turn.mark).size);
}

/** So far apart that the user's words, however scattered, come before the agent's. */
const SPEAKER_WEIGHT = { user: 3, agent: 1.2, event: 1.2 };
const KIND_WEIGHT: Readonly<Partial<Record<PassageKind, number>>> = {
  commit: 1.3,
  question: 1.2,
  plan: 1.1,
  error: 0.8,
  command: 0.7,
  path: 0.6,
};
const DECISION_FACTOR = 1.5;
/** A letter or two match nearly every turn, and weighing them all would hold up the next keystroke. */
const MOST_WEIGHED = 600;
/** Rarity is estimated from about this many turns. */
const SAMPLE_SIZE = 500;

/** Best first: by who said it and in what, then by how whole, rare and close the words are, then the latest. */
export function rank<Source>(
  all: readonly Match<Source>[],
  matches: readonly Match<Source>[],
  terms: readonly Term[],
): RankedMatch<Source>[] {
  const rarities = raritiesOf(all, terms);
  return likeliest(matches)
    .map((match) => {
      const lines = match.turn.folded.split('\n');
      const scores = lines.map((line, index) => weightOf(match.turn, index) * fitOf(line, terms, rarities));
      const score = Math.max(...scores);
      // A decision's title leaves out the reason, which the words themselves may give.
      const isSaid = isDecision(match.turn) && terms.every((term) => holds(lines[1] ?? '', term));
      return { ...match, score, passage: isSaid ? 1 : scores.indexOf(score) };
    })
    .sort((a, b) => b.score - a.score || b.turn.time - a.turn.time);
}

function weightOf(turn: IndexedTurn, passage: number): number {
  const weight = KIND_WEIGHT[turn.kinds[passage] ?? 'words'] ?? SPEAKER_WEIGHT[turn.role];
  return isDecision(turn) ? weight * DECISION_FACTOR : weight;
}

function likeliest<Source>(matches: readonly Match<Source>[]): readonly Match<Source>[] {
  if (matches.length <= MOST_WEIGHED) return matches;
  const weights = Float64Array.from(matches, ({ turn }) => weightOf(turn, 0));
  const least = weights.toSorted().at(-MOST_WEIGHED) ?? 0;
  const above = matches.filter((_, index) => (weights[index] ?? 0) > least);
  const level = matches.filter((_, index) => weights[index] === least);
  return [...above, ...level.slice(above.length - MOST_WEIGHED)];
}

/** Each term's share of the query, the rarest the largest. */
function raritiesOf(all: readonly Match<unknown>[], terms: readonly Term[]): number[] {
  const step = Math.ceil(all.length / SAMPLE_SIZE);
  const sample = Array.from(
    { length: all.length / step },
    (_, index) => all[index * step]?.turn.folded ?? '',
  );
  const rarities = terms.map((term) =>
    Math.log(1 + sample.length / (1 + sample.filter((folded) => holds(folded, term)).length)),
  );
  const total = sumBy(rarities, (rarity) => rarity);
  return rarities.map((rarity) => rarity / total);
}

interface Occurrence {
  readonly start: number;
  readonly end: number;
  /** 1 for a whole word, less for its start, least for its middle. */
  readonly wholeness: number;
}

const MOST_OCCURRENCES = 12;
/** Words this many characters apart are half as close as neighbours. */
const NEARBY = 60;
/** In the scripts that are written without spaces, and in Korean with its particles, any part is a word. */
const SPACED_LETTER = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u;

/** From 0 to 2. */
export function fitOf(folded: string, terms: readonly Term[], rarities?: readonly number[]): number {
  const found = terms.map((term) => occurrencesOf(folded, term));
  const share = (index: number) => rarities?.[index] ?? 1 / terms.length;
  const covered = found.reduce((sum, own, index) => sum + (own.length > 0 ? share(index) : 0), 0);
  if (covered === 0) return 0;
  const whole = found.reduce(
    (sum, own, index) => sum + share(index) * (maxBy(own, ({ wholeness }) => wholeness)?.wholeness ?? 0),
    0,
  );
  const closeness = NEARBY / (NEARBY + leastSpread(found.filter((own) => own.length > 0)));
  const brevity = 1 / (1 + Math.log2(1 + folded.length / 200) / 20);
  return covered ** 2 * whole * (1 + closeness) * brevity;
}

function occurrencesOf(folded: string, { spellings, stem }: Term): Occurrence[] {
  const isEdge = (at: number) =>
    !SPACED_LETTER.test(folded.charAt(at - 1)) || !SPACED_LETTER.test(folded.charAt(at));
  const found: Occurrence[] = [];
  for (const spelling of spellings) {
    let start = folded.indexOf(spelling);
    while (start >= 0 && found.length < MOST_OCCURRENCES) {
      const end = start + spelling.length;
      const wholeness = (isEdge(start) ? 0.8 : 0.3) + (isEdge(end) ? 0.2 : 0);
      found.push({ start, end, wholeness: spelling === stem ? wholeness / 2 : wholeness });
      start = folded.indexOf(spelling, end);
    }
  }
  return found;
}

/** How far the farthest term lies from the first, at the place where they come closest. */
function leastSpread([anchors = [], ...others]: readonly (readonly Occurrence[])[]): number {
  const gap = (a: Occurrence, b: Occurrence) => Math.max(0, a.start - b.end, b.start - a.end);
  const spreadAround = (anchor: Occurrence) =>
    Math.max(0, ...others.map((own) => Math.min(...own.map((other) => gap(anchor, other)))));
  return Math.min(...anchors.map(spreadAround));
}
