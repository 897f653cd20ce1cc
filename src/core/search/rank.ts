import type { DetourClass } from '../analysis/detours/tree';
import { maxBy, sumBy } from '../collections';
import type { IndexedTurn, PassageKind } from './passages';
import { holds, type Term } from './query';

export const SPEAKERS = ['user', 'agent'] as const;
export type Speaker = (typeof SPEAKERS)[number];

/** `detour` is any class of detour. */
export type ClassFilter = 'decision' | 'detour' | DetourClass;

export interface Searchable {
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

/** The turns that hold every term. `sources` are oldest first, so a replayed turn counts where it was first said. */
export function findMatches<Source extends Searchable>(
  sources: readonly Source[],
  terms: readonly Term[],
  isWanted: (turn: IndexedTurn) => boolean,
): Match<Source>[] {
  const longestFirst = terms.toSorted((a, b) => b.typed.length - a.typed.length);
  const seen = new Set<string>();
  const matches: Match<Source>[] = [];
  for (const source of sources) {
    for (const turn of source.turns) {
      if (!longestFirst.every((term) => holds(turn.folded, term))) continue;
      if (seen.has(turn.mark) || !isWanted(turn)) continue;
      seen.add(turn.mark);
      matches.push({ source, turn });
    }
  }
  return matches;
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
const MOST_WEIGHED = 1500;
/** Rarity is estimated from about this many turns. */
const SAMPLE_SIZE = 2000;

/** Best first: by who said it and in what, then by how whole, rare and close the words are, then the latest. */
export function rank<Source extends Searchable>(
  sources: readonly Source[],
  matches: readonly Match<Source>[],
  terms: readonly Term[],
): RankedMatch<Source>[] {
  const rarities = raritiesOf(sources, terms);
  return likeliest(matches)
    .map((match) => {
      const scores = match.turn.folded
        .split('\n')
        .map((line, index) => weightOf(match.turn, index) * fitOf(line, terms, rarities));
      const score = Math.max(...scores);
      return { ...match, score, passage: scores.indexOf(score) };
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
function raritiesOf(sources: readonly Searchable[], terms: readonly Term[]): number[] {
  const step = Math.ceil(sumBy(sources, ({ turns }) => turns.length) / SAMPLE_SIZE);
  const sample: IndexedTurn[] = [];
  let count = 0;
  for (const { turns } of sources) for (const turn of turns) if (count++ % step === 0) sample.push(turn);
  const rarities = terms.map((term) =>
    Math.log(1 + sample.length / (1 + sample.filter(({ folded }) => holds(folded, term)).length)),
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

function occurrencesOf(folded: string, { spellings }: Term): Occurrence[] {
  const isEdge = (at: number) =>
    !SPACED_LETTER.test(folded.charAt(at - 1)) || !SPACED_LETTER.test(folded.charAt(at));
  const found: Occurrence[] = [];
  for (const spelling of spellings) {
    let start = folded.indexOf(spelling);
    while (start >= 0 && found.length < MOST_OCCURRENCES) {
      const end = start + spelling.length;
      found.push({ start, end, wholeness: (isEdge(start) ? 0.8 : 0.3) + (isEdge(end) ? 0.2 : 0) });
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
