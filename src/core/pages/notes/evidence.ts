import type { Facts } from '../../analysis/analyse';
import { isUserDriven, isUsersOwn } from '../../analysis/decisions/decision';
import type { OpenEnd } from '../../analysis/work/open-ends';
import { stillOpen } from '../../analysis/work/still-open';
import type { Change } from '../../history/change';
import type { CommitLink, History } from '../../history/commit';
import { findReverts, type Revert } from '../../history/subject';
import type { Calendar, Day, Span } from '../../time/calendar';
import { type CauseFinder, causeFinder, holdsEditsOf } from './cause';
import type { Moment, Portion } from './coverage';

/** A project's sessions and commits, with the look-ups that reach across work blocks. */
export interface Evidence {
  readonly calendar: Calendar;
  readonly sessions: ReadonlyMap<string, Facts>;
  readonly history: History;
  readonly causeOf: CauseFinder;
  readonly openAt: (time: number) => OpenEnd[];
  /** By the hash of the reverting commit. */
  readonly reverts: ReadonlyMap<string, Revert>;
}

export function evidenceOf(
  facts: readonly Facts[],
  changes: readonly Change[],
  history: History,
  calendar: Calendar,
): Evidence {
  const sessions = new Map(facts.map((session) => [session.id, session]));
  // One edited file is too little for a note to say that a session made a commit.
  const links = new Map<string, CommitLink>();
  for (const change of changes) {
    const { hash } = change.commit;
    const link = history.links.get(hash);
    const session = link && sessions.get(link.session);
    if (session && (link.by !== 'files' || holdsEditsOf(session, change))) links.set(hash, link);
  }
  return {
    calendar,
    sessions,
    history: { ...history, links },
    causeOf: causeFinder(sessions, links),
    openAt: stillOpen(facts, history.repositories.length > 0 ? history.commits : undefined),
    reverts: new Map(findReverts(history.commits).map((revert) => [revert.revert.hash, revert])),
  };
}

/** What one note is about. */
export interface Work extends Span {
  readonly day: Day;
  readonly changes: readonly Change[];
  /** Those that spoke or committed, in that order. */
  readonly sessions: readonly Facts[];
  readonly requests: Facts['requests'];
  /** The user's own, and sure. */
  readonly decisions: Facts['decisions'];
  /** The agent's, in plans that the user accepted. */
  readonly planned: Facts['decisions'];
  readonly pullRequests: Facts['pullRequests'];
}

export function workIn({ day, start, end, moments }: Portion): Work {
  const sessions = [...new Set(moments.flatMap(({ session }) => session ?? []))];
  const spoken = new Set(moments.filter(({ change }) => !change).map(keyOf));
  const saidHere = <Said extends { readonly time: number }>(of: (session: Facts) => readonly Said[]) =>
    sessions
      .flatMap((session) => of(session).filter(({ time }) => spoken.has(keyOf({ session, time }))))
      .sort((a, b) => a.time - b.time);
  // Moments hold only samples of the agent's turns.
  const talking = sessions.filter((session) =>
    moments.some((moment) => moment.session === session && !moment.change),
  );
  const inBlock = <Done extends { readonly time: number }>(of: (session: Facts) => readonly Done[]) =>
    talking.flatMap(of).filter(({ time }) => time >= start && time <= end);
  return {
    day,
    start,
    end,
    changes: moments.flatMap(({ change }) => change ?? []),
    sessions,
    requests: saidHere(({ requests }) => requests),
    decisions: saidHere(({ decisions }) =>
      decisions.filter((decision) => decision.sure && isUsersOwn(decision)),
    ),
    planned: inBlock(({ decisions }) =>
      decisions.filter(
        (decision) =>
          decision.plan !== undefined && !isUserDriven(decision) && decision.verdict !== 'dismissed',
      ),
    ),
    pullRequests: inBlock(({ pullRequests }) => pullRequests),
  };
}

const keyOf = ({ session, time }: Moment): string => `${session?.id} ${time}`;
