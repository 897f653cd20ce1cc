import type { Facts } from '../../analysis/analyse';
import { type Decision, isUsersOwn } from '../../analysis/decisions/decision';
import type { Sentence } from '../../analysis/refinement/prose';
import { countEach, sumBy } from '../../collections';
import type { PullRequest } from '../../session/session';
import { plural } from '../../text/wording';
import { type Day, isInRange, MINUTE } from '../../time/calendar';
import { outcomesOf } from '../decisions/outcomes';
import type { Evidence } from '../notes/evidence';
import type { PageFinder } from '../notes/key-decisions';
import { type OpenItem, openItems, type Place, type ProjectRecord } from './left-off';
import type { Period } from './period';
import { commitsIn, type ShippedTheme, shippedThemes } from './shipped';

/** Some days' work across projects, in full. A page or a view shows the head of each list. */
export interface Review {
  readonly period: Period;
  /** Those with any work, the busiest first. */
  readonly projects: readonly ProjectReview[];
}

export interface ProjectReview {
  readonly project: string;
  readonly commitsByDay: Readonly<Record<Day, number>>;
  /** The longest first. */
  readonly sessions: readonly SessionSpent[];
  readonly themes: readonly ShippedTheme[];
  readonly pullRequests: readonly (PullRequest & Place)[];
  /** The user's own that are sure and still stand, the most significant first. */
  readonly decisions: readonly Decided[];
  /** Left in these days, and closed by nothing since. */
  readonly open: readonly OpenItem[];
  readonly notes: readonly { readonly day: Day; readonly path: string }[];
}

interface SessionSpent {
  readonly session: string;
  readonly goal: string;
  readonly questPath?: string;
  /** Without its pauses. */
  readonly minutes: number;
  /** Counted only for a session that lies wholly in the period. */
  readonly detours: number;
  /** By the user's model: the first sentence on each of its sittings in the period. */
  readonly summary: readonly Sentence[];
}

export interface Decided extends Place, Pick<Decision, 'title' | 'modelWritten' | 'major'> {
  readonly pagePath?: string;
}

/** A longer silence is a break, and no time spent. */
const LONGEST_PAUSE = 20 * MINUTE;

export function reviewOf(period: Period, projects: readonly ProjectReview[]): Review {
  const busiestFirst = projects
    .filter((project) => commitCount(project) + project.sessions.length > 0)
    .sort((a, b) => commitCount(b) - commitCount(a) || b.sessions.length - a.sessions.length);
  return { period, projects: busiestFirst };
}

export function reviewProject(record: ProjectRecord, period: Period, pageOf: PageFinder): ProjectReview {
  const { project, evidence, notes, done } = record;
  const { dayOf } = evidence.calendar;
  const isWithin = ({ time }: { readonly time: number }) => isInRange(dayOf(time), period);
  const sessions = [...evidence.sessions.values()];
  const commits = commitsIn(evidence).filter(isWithin);
  const pullRequests = sessions.flatMap(({ pullRequests: own, questPath }) =>
    own.filter(isWithin).map((request) => ({ ...request, questPath })),
  );
  // Several sessions may take one up, and only the one that opened it knows its title.
  const titledLast = pullRequests.toSorted((a, b) => Number(Boolean(a.title)) - Number(Boolean(b.title)));
  return {
    project,
    commitsByDay: Object.fromEntries(countEach(commits.map(({ time }) => dayOf(time)))),
    sessions: sessions.flatMap((facts) => spentIn(facts, isWithin)).sort((a, b) => b.minutes - a.minutes),
    themes: shippedThemes(commits, evidence),
    pullRequests: [...new Map(titledLast.map((request) => [request.url, request])).values()].sort(
      (a, b) => a.number - b.number,
    ),
    decisions: standingDecisions(evidence, pageOf).filter(isWithin),
    open: openItems(evidence, done).filter(isWithin),
    notes: notes
      .flatMap(({ day, path, isStub }) =>
        day && path && !isStub && isInRange(day, period) ? { day, path } : [],
      )
      .sort((a, b) => a.day.localeCompare(b.day) || a.path.localeCompare(b.path)),
  };
}

function spentIn(facts: Facts, isWithin: (moment: { time: number }) => boolean): SessionSpent[] {
  const { id, goal, questPath, requests, detours, prose } = facts;
  const times = facts.times.filter((time) => isWithin({ time })).sort((a, b) => a - b);
  if (times.length === 0 || requests.length === 0) return [];
  const gaps = times.map((time, index) => time - (times[index - 1] ?? time));
  const spent = sumBy(gaps, (gap) => (gap <= LONGEST_PAUSE ? gap : 0));
  return [
    {
      session: id,
      goal,
      questPath,
      minutes: Math.round(spent / MINUTE),
      detours: times.length === facts.times.length ? Object.values(detours).flat().length : 0,
      summary: prose?.summaries.flatMap(({ sentences }) => sentences.slice(0, 1)).filter(isWithin) ?? [],
    },
  ];
}

function standingDecisions({ sessions, history }: Evidence, pageOf: PageFinder): Decided[] {
  const all = [...sessions.values()].flatMap(({ decisions }) => decisions);
  const { standingOf } = outcomesOf(all, history);
  return all
    .filter((decision) => decision.sure && decision.standsAlone && isUsersOwn(decision))
    .filter((decision) => standingOf(decision).status === 'accepted')
    .sort((a, b) => Number(b.major) - Number(a.major) || b.significance - a.significance)
    .map((decision) => {
      const { title, modelWritten, major, session, quote, time } = decision;
      const place = { session, turn: quote.turn, time, questPath: sessions.get(session)?.questPath };
      return { ...place, title, modelWritten, major, pagePath: pageOf(decision) };
    });
}

export const commitCount = ({ commitsByDay }: ProjectReview): number =>
  sumBy(Object.values(commitsByDay), (count) => count);

/** `12 commits · 4 sessions`, without what there is none of. */
export function figuresOf(projects: readonly ProjectReview[]): string {
  const counts = {
    project: projects.length > 1 ? projects.length : 0,
    commit: sumBy(projects, commitCount),
    'pull request': sumBy(projects, ({ pullRequests }) => pullRequests.length),
    session: sumBy(projects, ({ sessions }) => sessions.length),
  };
  return Object.entries(counts)
    .flatMap(([noun, count]) => (count > 0 ? plural(count, noun) : []))
    .join(' · ');
}

/** `1 h 35 min · 4 detours` */
export function describeSpent({ minutes, detours }: SessionSpent): string {
  const hours = Math.floor(minutes / 60);
  const time = [hours > 0 && `${hours} h`, (minutes % 60 > 0 || hours === 0) && `${minutes % 60} min`];
  return [time.filter(Boolean).join(' '), detours > 0 && plural(detours, 'detour')]
    .filter(Boolean)
    .join(' · ');
}
