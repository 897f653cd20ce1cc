import { analyse, type Facts, type Verdicts } from '../core/analysis/analyse';
import type { Quest } from '../core/analysis/refinement/refinement';
import type { Turn } from '../core/session/session';
import { hash } from '../core/text/hash';

/** A session's facts, with all that decides whether they still hold. */
export interface Analysed {
  /** Of the sources that were read. */
  readonly version: string;
  /** A mark for each turn, by which its copies in other sessions are known. */
  readonly marks: readonly string[];
  readonly replayed: readonly number[];
  readonly verdicts: string;
  readonly facts: Facts;
}

/** Gives the positions of the marks that an earlier session has too. */
export type ReplayFinder = (marks: readonly string[]) => readonly number[];

const KEY_DIGITS = 10;
const OPENING_LENGTH = 60;

const keyMark = (key: string): string => hash(key).slice(0, KEY_DIGITS);

/** Converters and proxies number their records afresh in each file, so a copy must also begin as its original does. */
function markOf(turn: Turn): string {
  const said = turn.role === 'agent' ? turn.text || (turn.calls[0]?.input ?? '') : turn.text;
  return keyMark(turn.key) + hash(said.slice(0, OPENING_LENGTH)).slice(0, 4);
}

export function analyseForCache(
  quest: Quest,
  version: string,
  verdicts: Verdicts,
  replaysIn: ReplayFinder,
): Analysed {
  const { turns } = quest.session;
  const marks = turns.map(markOf);
  const replayed = replaysIn(marks);
  const facts = analyse(quest, verdicts, new Set(replayed.flatMap((position) => turns[position]?.id ?? [])));
  return { version, marks, replayed, verdicts: verdictsOn(marks, facts.decisions, verdicts), facts };
}

export const stillHolds = (known: Analysed, verdicts: Verdicts, replaysIn: ReplayFinder): boolean =>
  known.verdicts === verdictsOn(known.marks, known.facts.decisions, verdicts) &&
  known.replayed.join() === replaysIn(known.marks).join();

/** Only the session's own, so that a verdict on one session leaves the facts of the others standing. */
export function verdictsOn(
  marks: readonly string[],
  found: readonly { readonly id: string }[],
  { classes, decisions }: Verdicts,
): string {
  const keys = new Set(classes.size > 0 ? marks.map((mark) => mark.slice(0, KEY_DIGITS)) : []);
  const onTurns = [...classes].filter(([key]) => keys.has(keyMark(key)));
  return hash(JSON.stringify([onTurns, found.map(({ id }) => decisions.get(id))]));
}
