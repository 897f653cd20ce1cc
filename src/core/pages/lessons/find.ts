import type { Occurrence } from '../../analysis/insights/occurrences';
import { addTo, byFrequency, countEach, sumBy } from '../../collections';
import type { FactOf } from '../../formats/state';
import { hash } from '../../text/hash';
import { shorten } from '../../text/wording';
import { type Instruction, type InstructionFile, instructionFinder } from './instructions';
import { type Holding, type Lesson, withVerdict } from './lesson';

const MOST_QUOTES = 5;

type Facts = readonly FactOf<'lesson'>[];

/** Best first and dismissed ones last. The occurrences come oldest first. */
export function findLessons(
  occurrences: readonly Occurrence[],
  facts: Facts,
  files: readonly InstructionFile[],
): Lesson[] {
  const instructionFor = instructionFinder(files);
  const judged = new Set(facts.map(({ id }) => id));
  const lessons = groupOccurrences(occurrences).flatMap((group) => {
    const best = bestOf(group);
    if (!best || !isWorthTelling(group)) return [];
    // A verdict outlives the arrival of an older session, which would otherwise give the group another id.
    const ids = group.map(({ advice }) => hash(advice.subject).slice(0, 10));
    const id = ids.find((known) => judged.has(known)) ?? ids[0] ?? '';
    const own = facts.filter((fact) => fact.id === id);
    const lesson = own.reduce(withVerdict, lessonOf(id, group, best));
    const instruction = instructionFor(best.advice, lesson.snippet);
    return { ...lesson, held: instruction && holdingOf(instruction, group, own) };
  });
  return lessons.sort(
    (a, b) => standing(a) - standing(b) || weight(b) - weight(a) || b.lastSeen - a.lastSeen,
  );
}

const sessionsIn = (group: readonly Occurrence[]): number =>
  new Set(group.map(({ quote }) => quote.session)).size;

/** What happened in one session only may have been that day's accident, unless its cause is one that stays. */
const isWorthTelling = (group: readonly Occurrence[]): boolean =>
  sessionsIn(group) > 1 || group.some(({ advice }) => advice.isLasting);

/** The advice that names a way out, and of those the one given most often, and of those the latest. */
function bestOf(group: readonly Occurrence[]): Occurrence | undefined {
  const votes = countEach(group.map(({ advice }) => advice.text));
  const helps = ({ advice }: Occurrence) => Number(advice.isLasting) + Number(advice.prefer !== undefined);
  const support = ({ advice }: Occurrence) => votes.get(advice.text) ?? 0;
  return group.toSorted((a, b) => helps(a) - helps(b) || support(a) - support(b)).at(-1);
}

function lessonOf(id: string, group: readonly Occurrence[], best: Occurrence): Lesson {
  const quotes = group.map(({ quote }) => quote).sort((a, b) => b.time - a.time);
  return {
    id,
    class: best.class,
    title: shorten(best.title, 120),
    snippet: `- ${best.advice.text}`,
    modelWritten: best.modelWritten,
    count: group.length,
    sessions: sessionsIn(group),
    turns: sumBy(group, ({ turns }) => turns),
    lastSeen: quotes[0]?.time ?? 0,
    quotes: quotes.slice(0, MOST_QUOTES),
  };
}

/** The file has held the line since it last changed, since we first saw it there, or since the user took it along. */
function holdingOf({ file, line }: Instruction, group: readonly Occurrence[], facts: Facts): Holding {
  const timeOf = (verdict: string) => facts.findLast((fact) => fact.verdict === verdict)?.time ?? Infinity;
  const since = Math.min(file.modified, timeOf('adopted'), timeOf('copied'));
  return { file: file.name, line, since, relapses: group.filter(({ quote }) => quote.time > since).length };
}

/** What still needs doing comes before what is settled. */
function standing({ verdict, held }: Lesson): number {
  if (verdict === 'dismissed') return 2;
  return held?.relapses === 0 ? 1 : 0;
}

const weight = ({ sessions, count, turns }: Lesson): number => 5 * sessions + count + turns;

/** Two corrections are one when they share this many content words, and this share of the shorter one's. */
const FEWEST_SHARED = 2;
const LEAST_OVERLAP = 0.6;

/** Groups keep the order of their occurrences, so the first of each never changes as later ones arrive. */
function groupOccurrences(occurrences: readonly Occurrence[]): Occurrence[][] {
  const bySubject = new Map<string, Occurrence[]>();
  const byWord = new Map<string, Occurrence[]>();
  for (const occurrence of occurrences) {
    const { subject } = (sameCorrection(occurrence, byWord) ?? occurrence).advice;
    const group = bySubject.get(subject);
    if (group) {
      group.push(occurrence);
      continue;
    }
    bySubject.set(subject, [occurrence]);
    for (const word of occurrence.words ?? []) addTo(byWord, word, occurrence);
  }
  return [...bySubject.values()];
}

/** Only the first wording of each group is compared, or a chain of near misses would join anything. */
function sameCorrection(
  { words = [] }: Occurrence,
  byWord: ReadonlyMap<string, Occurrence[]>,
): Occurrence | undefined {
  const isEnough = (shared: number, other: readonly string[] = []) =>
    shared >= Math.max(FEWEST_SHARED, LEAST_OVERLAP * Math.min(words.length, other.length));
  const bySharedWords = byFrequency(words.flatMap((word) => byWord.get(word) ?? []));
  return bySharedWords.find(([other, shared]) => isEnough(shared, other.words))?.[0];
}
