import { isBot, labelsIn, recogniseUser } from '../core/history/authors';
import type { Author, Commit, History, LeftOut, CommitLink } from '../core/history/commit';
import {
  editorFinder,
  matchCommits,
  isWithinReachOf,
  type CommitMatch,
  squashFinder,
  type LinkFinder,
} from '../core/history/links';
import { findReverts, type Revert } from '../core/history/subject';
import type { SessionTrace } from '../core/history/trace';
import { webAddressOf } from '../core/history/web-link';
import { DAY, type DayRange, isInRange } from '../core/time/calendar';
import type { Run } from '../ports/run';
import type { Context } from '../ports/workspace';
import { addFiles, type Logs, readLogs } from './repositories';

const RIVAL_REACH = 14 * DAY;

type IsUser = (author: Author) => boolean;

/**
 * The user's commits in a range of days, by author time, tied to the sessions that left the traces.
 * A repository that cannot be read is warned of and passed over.
 */
export async function readHistory(
  context: Context,
  repositories: readonly string[],
  range: DayRange,
  traces: readonly SessionTrace[] = [],
): Promise<History> {
  const { calendar, run } = context;
  const traced = traces.flatMap((trace) => trace.commits);
  const isAsked = (time: number) => isInRange(calendar.dayOf(time), range);
  // What a session committed outside the range still shows who the user is.
  const mayBeTraced = isWithinReachOf(traced);
  const logs = await readLogs(context, repositories, (time) => mayBeTraced(time) || isAsked(time));
  const matches = await matchCommits(logs.commits, traced, () => run.yieldToUi());
  const isUser = identifyUser(context, logs, matches);

  const replaced = new Set(logs.replaces.values());
  const work: Commit[] = [];
  const leftOut: LeftOut[] = [];
  for (const commit of logs.commits) {
    await run.yieldToUi();
    if (!isAsked(commit.time)) continue;
    const reason = replaced.has(commit.hash) ? 'twin' : whyNotWork(commit, isUser);
    if (reason) leftOut.push({ commit, reason });
    else work.push(commit);
  }

  const commits = await addFiles(context, work);
  const links = await linkCommits(run, commits, [
    () => recordFinder(logs, matches),
    () => squashFinder(traced),
    () => editorFinder(traces.flatMap((trace) => trace.edits)),
  ]);
  return {
    commits,
    links,
    leftOut,
    everyAuthor: !isUser && commits.length > 0,
    repositories: withWebAddresses(logs),
  };
}

/** Ties chosen commits to sessions. All stay in `commits`, also those that are `leftOut` as not the user's work. */
export async function readHistoryOf(
  context: Context,
  repository: string,
  chosen: readonly Commit[],
  traces: readonly SessionTrace[],
): Promise<History & { readonly reverts: readonly Revert[] }> {
  const { run } = context;
  const traced = traces.flatMap((trace) => trace.commits);
  // The commits around them are read too, since one of those may have the better claim to a subject.
  const isNear = (time: number) => chosen.some((commit) => Math.abs(commit.time - time) <= RIVAL_REACH);
  const logs = await readLogs(context, [repository], isNear);
  const logged = new Set(logs.commits.map(({ hash }) => hash));
  const unlogged = chosen.filter(({ hash }) => !logged.has(hash));
  const matches = await matchCommits([...logs.commits, ...unlogged], traced, () => run.yieldToUi());
  const isUser = identifyUser(context, logs, matches);

  const commits = await addFiles(context, chosen);
  const leftOut = commits.flatMap((commit) => {
    const reason = whyNotWork(commit, isUser);
    return reason ? { commit, reason } : [];
  });
  const byEditor = editorFinder(traces.flatMap((trace) => trace.edits));
  const links = await linkCommits(run, commits, [
    () => recordFinder(logs, matches),
    () => squashFinder(traced),
    () => (commit) => (whyNotWork(commit, isUser) ? undefined : byEditor(commit)),
  ]);
  return {
    commits,
    links,
    leftOut,
    reverts: findReverts(logs.commits),
    everyAuthor: !isUser,
    repositories: withWebAddresses(logs),
  };
}

const withWebAddresses = ({ repositories }: Logs): History['repositories'] =>
  repositories.map(({ folder, remote }) => ({ folder, web: remote && webAddressOf(remote) }));

function identifyUser(
  { settings }: Context,
  logs: Logs,
  matches: ReadonlyMap<string, CommitMatch>,
): IsUser | undefined {
  const madeInSessions = logs.commits.filter(({ hash }) => matches.get(hash)?.traced.isCopy === false);
  const known = [...logs.repositories.map(({ user }) => user), ...madeInSessions.map(({ author }) => author)];
  return recogniseUser(
    [...settings.authors.flatMap(labelsIn), ...new Set(known.flatMap(({ name, email }) => [name, email]))],
    logs.repositories.flatMap(({ authors }) => authors),
  );
}

function whyNotWork({ isMerge, author }: Commit, isUser: IsUser | undefined): LeftOut['reason'] | undefined {
  if (isMerge) return 'merge';
  if (isBot(author)) return 'bot';
  return isUser && !isUser(author) ? 'other-author' : undefined;
}

/** Surest way first. Each builds its index when its turn comes, so that the app can paint in between. */
async function linkCommits(
  run: Run,
  commits: readonly Commit[],
  ways: readonly (() => LinkFinder)[],
): Promise<Map<string, CommitLink>> {
  const links = new Map<string, CommitLink>();
  for (const way of ways) {
    const find = way();
    for (const commit of commits) {
      await run.yieldToUi();
      const link = links.get(commit.hash) ?? find(commit);
      if (link) links.set(commit.hash, link);
    }
  }
  return links;
}

/** What a transcript or PAI recorded about a commit, or about a copy that it replaces. */
function recordFinder(logs: Logs, matches: ReadonlyMap<string, CommitMatch>): LinkFinder {
  const noted = new Map(logs.repositories.flatMap(({ notedSessions }) => [...notedSessions]));
  return (commit) => {
    for (let hash: string | undefined = commit.hash; hash; hash = logs.replaces.get(hash)) {
      const seen = matches.get(hash);
      const session = noted.get(hash);
      const isOverruled = seen?.by === 'subject' && session !== undefined && session !== seen.traced.session;
      if (seen && !isOverruled) return { session: seen.traced.session, turn: seen.traced.turn, by: seen.by };
      if (session) return { session, by: 'note' };
    }
    return undefined;
  };
}
