import { areOpposed, type Demand } from '../../analysis/insights/instruction';
import type { Occurrence } from '../../analysis/insights/occurrences';
import type { ProgramRun } from '../../analysis/insights/program-runs';
import { addTo, byFrequency, countEach, maxBy, sumBy } from '../../collections';
import type { FactOf } from '../../formats/state';
import type { Agent } from '../../session/session';
import { hash } from '../../text/hash';
import { shorten } from '../../text/wording';
import {
  type InstructionLine,
  type InstructionFile,
  instructionFinder,
  instructionsFileOf,
} from './instructions';
import { type Holding, type Lesson, withVerdict } from './lesson';

const MOST_QUOTES = 5;

type LessonFacts = readonly FactOf<'lesson'>[];

/** An occurrence, with the agent whose session it is from. */
type AgentOccurrence = Occurrence & { readonly agent: Agent };

const idOf = ({ advice }: Occurrence): string => hash(advice.subject).slice(0, 10);

/** Best first and dismissed ones last. The occurrences come oldest first. A lesson that the user has judged always stays. */
export function findLessons(
  occurrences: readonly AgentOccurrence[],
  runs: readonly ProgramRun[],
  facts: LessonFacts,
  files: readonly InstructionFile[],
): Lesson[] {
  const instructionFor = instructionFinder(files);
  const judged = new Set(facts.map(({ id }) => id));
  // An unclear order would join others by chance words.
  const usable = occurrences.filter((each) => !each.demand || !each.advice.isWeak || judged.has(idOf(each)));
  const { groups, overturned } = groupOccurrences(usable, judged);
  const lessons = groups.flatMap((group) => {
    const best = mostHelpful(group);
    // A verdict outlives the arrival of an older session, which would otherwise give the group another id.
    const ids = group.map(idOf);
    const id = ids.find((known) => judged.has(known)) ?? ids[0] ?? '';
    const stands = () => !overturned.has(group) && !isInstalledSince(group, runs);
    if (!best || !(judged.has(id) || (isWorthTelling(group, best) && stands()))) return [];
    const own = facts.filter((fact) => fact.id === id);
    const lesson = own.reduce(withVerdict, lessonOf(id, group, best));
    // The file may hold the rule in the words of another time that the user gave it.
    const wordings = group.flatMap(({ demand, advice }) => (demand && !advice.isWeak ? advice : []));
    const instruction =
      instructionFor(best.advice, lesson) ??
      wordings.map((advice) => instructionFor(advice, { ...lesson, snippet: advice.text })).find(Boolean);
    return { ...lesson, held: instruction && holdingOf(instruction, group, own) };
  });
  return lessons.sort(
    (a, b) => standing(a) - standing(b) || weight(b) - weight(a) || b.lastSeen - a.lastSeen,
  );
}

const sessionsIn = (group: readonly Occurrence[]): number =>
  new Set(group.map(({ quote }) => quote.session)).size;

/** Anyone asks for the same thing twice. */
const FEWEST_SESSIONS = { mistake: 2, request: 3 };

/** What happened in one session only may have been that day's accident, unless its cause is one that stays. */
function isWorthTelling(group: readonly Occurrence[], { advice }: Occurrence): boolean {
  const kind = group.every((each) => each.class === 'request') ? 'request' : 'mistake';
  return !advice.isWeak && (advice.isLasting || sessionsIn(group) >= FEWEST_SESSIONS[kind]);
}

/** The program that was missing has run in a later session. */
function isInstalledSince(group: readonly Occurrence[], runs: readonly ProgramRun[]): boolean {
  const last = maxBy(group, ({ quote }) => quote.time);
  const missing = last && /^missing-program (.+)/.exec(last.advice.subject)?.[1];
  if (!missing) return false;
  return runs.some(
    ({ program, session, time }) =>
      [missing, last.advice.avoid].includes(program) &&
      time > last.quote.time &&
      session !== last.quote.session,
  );
}

/** The advice that names a way out, and of those the one given most often, and of those the latest. */
function mostHelpful(group: readonly Occurrence[]): Occurrence | undefined {
  const votes = countEach(group.map(({ advice }) => advice.text));
  const helps = ({ advice }: Occurrence) =>
    advice.isWeak ? -1 : Number(advice.isLasting) + Number(advice.prefer !== undefined);
  const support = ({ advice }: Occurrence) => votes.get(advice.text) ?? 0;
  return group.toSorted((a, b) => helps(a) - helps(b) || support(a) - support(b)).at(-1);
}

function lessonOf(id: string, group: readonly AgentOccurrence[], best: Occurrence): Lesson {
  const quotes = group.map(({ quote }) => quote).sort((a, b) => b.time - a.time);
  return {
    id,
    class: best.class,
    title: shorten(best.title, 120),
    snippet: `- ${best.advice.text}`,
    file: instructionsFileOf(group),
    modelWritten: best.modelWritten,
    count: group.length,
    sessions: sessionsIn(group),
    turns: sumBy(group, ({ turns }) => turns),
    lastSeen: quotes[0]?.time ?? 0,
    quotes: quotes.slice(0, MOST_QUOTES),
  };
}

/** The file has held the line since it last changed, since we first saw it there, or since the user took it along. */
function holdingOf(
  { file, line }: InstructionLine,
  group: readonly Occurrence[],
  facts: LessonFacts,
): Holding {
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

/** Two orders are on one matter when they share this many content words, and this share of the shorter one's. */
const FEWEST_SHARED = 2;
const LEAST_OVERLAP = 0.6;

interface Grouping {
  /** Each keeps the order of its occurrences, so its first never changes as later ones arrive. */
  readonly groups: readonly AgentOccurrence[][];
  /** Those after whose last occurrence the user ordered the opposite. */
  readonly overturned: ReadonlySet<readonly AgentOccurrence[]>;
}

function groupOccurrences(occurrences: readonly AgentOccurrence[], judged: ReadonlySet<string>): Grouping {
  const bySubject = new Map<string, AgentOccurrence[]>();
  const byWord = new Map<string, AgentOccurrence[][]>();
  const overturned = new Set<readonly AgentOccurrence[]>();
  for (const occurrence of occurrences) {
    const { demand, advice } = occurrence;
    const related = demand ? groupsOnSameMatter(demand, byWord) : [];
    const opposed = related.filter(([first]) => demand && first?.demand && areOpposed(demand, first.demand));
    for (const group of opposed) overturned.add(group);
    // Joining two lessons that the user has judged would drop one verdict.
    const mayJoin = (group: AgentOccurrence[]) =>
      !opposed.includes(group) &&
      !(judged.has(idOf(occurrence)) && group.some((each) => judged.has(idOf(each))));
    const group = bySubject.get(advice.subject) ?? related.find(mayJoin) ?? [];
    overturned.delete(group);
    if (group.push(occurrence) > 1) continue;
    bySubject.set(advice.subject, group);
    for (const word of demand?.words ?? []) addTo(byWord, word, group);
  }
  return { groups: [...bySubject.values()], overturned };
}

/** The closest first. Only the first wording of each group is compared, or a chain of near misses would join anything. */
function groupsOnSameMatter(
  { words }: Demand,
  byWord: ReadonlyMap<string, AgentOccurrence[][]>,
): AgentOccurrence[][] {
  const isEnough = (shared: number, other: readonly string[] = []) =>
    shared >= Math.max(FEWEST_SHARED, LEAST_OVERLAP * Math.min(words.length, other.length));
  return byFrequency(words.flatMap((word) => byWord.get(word) ?? []))
    .filter(([group, shared]) => isEnough(shared, group[0]?.demand?.words))
    .map(([group]) => group);
}
