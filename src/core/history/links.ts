import { addTo, groupBy } from '../collections';
import type { SessionCommit } from '../session/session';
import { baseName } from '../text/file-name';
import { DAY, HOUR, MINUTE } from '../time/calendar';
import { type Commit, type History, shortHash, type CommitLink } from './commit';
import { squashedSubjects } from './subject';
import type { TracedCommit, TracedEdit } from './trace';

/** How far an amendment or a squash may lie from the turn that made the commit. */
const SUBJECT_REACH = 14 * DAY;
/** Anyone may write "fix lint" on any day, so a subject this short must agree in time as well. */
const COMMON_SUBJECT = { length: 16, reach: HOUR };
const EDIT_REACH = 4 * HOUR;
/** A release that touches one file which a session edited, among dozens, is not that session's work. */
const LEAST_SHARE = 1 / 3;
/** How far Git's clock and a transcript's may disagree. */
export const CLOCK_SKEW = 2 * MINUTE;

export type LinkFinder = (commit: Commit) => CommitLink | undefined;

/** A commit that a transcript shows being made. */
export interface CommitMatch {
  readonly traced: TracedCommit;
  readonly by: 'hash' | 'subject';
}

/**
 * The matches, keyed by the hash in Git. Each traced commit claims at most one commit: by its hash or, since a rebase
 * changes that, by its subject. `pause` is awaited between small steps.
 */
export async function matchCommits(
  commits: readonly Commit[],
  tracedCommits: readonly TracedCommit[],
  pause: () => Promise<void>,
): Promise<Map<string, CommitMatch>> {
  const matches = new Map<string, CommitMatch>();
  const byHash = new Map(commits.map(({ hash }) => [shortHash(hash), hash]));
  await pause();
  const bySubject = timeIndex(commits, ({ subject }) => subjectKey(subject));
  const pairs: { hash: string; traced: TracedCommit; gap: number }[] = [];

  for (const traced of tracedCommits) {
    await pause();
    const hash = traced.hash && byHash.get(shortHash(traced.hash));
    if (hash) {
      if (!matches.has(hash)) matches.set(hash, { traced, by: 'hash' });
      continue;
    }
    const near = bySubject(subjectKey(traced.subject), traced.time).filter((commit) =>
      isWithinReach(commit, traced),
    );
    pairs.push(...near.map(({ hash, time }) => ({ hash, traced, gap: Math.abs(time - traced.time) })));
  }

  const claimed = new Set<TracedCommit>();
  for (const { hash, traced } of pairs.sort((a, b) => a.gap - b.gap)) {
    if (claimed.has(traced) || matches.has(hash)) continue;
    claimed.add(traced);
    matches.set(hash, { traced, by: 'subject' });
  }
  return matches;
}

export function squashFinder(tracedCommits: readonly TracedCommit[]): LinkFinder {
  const bySubject = timeIndex(tracedCommits, ({ subject }) => subjectKey(subject));
  return (commit) => {
    const traced = squashedSubjects(commit)
      .flatMap((subject) => bySubject(subjectKey(subject), commit.time))
      .find((candidate) => isWithinReach(commit, candidate));
    return traced && { session: traced.session, turn: traced.turn, by: 'subject' };
  };
}

/** For a commit made by hand: the session that had just edited the most of its files. */
export function editorFinder(edits: readonly TracedEdit[]): LinkFinder {
  const byName = timeIndex(edits, ({ path }) => baseName(path));
  return ({ time, files = [] }) => {
    const bySession = new Map<string, TracedEdit[]>();
    for (const { path } of files) {
      const edit = byName(baseName(path), time).find(
        (edit) => edit.time <= time + CLOCK_SKEW && edit.time >= time - EDIT_REACH && isEditOf(edit, path),
      );
      if (edit) addTo(bySession, edit.session, edit);
    }
    const [best] = [...bySession.values()]
      .map((own) => ({ count: new Set(own).size, last: own.reduce((a, b) => (b.time > a.time ? b : a)) }))
      .filter(({ count }) => count >= files.length * LEAST_SHARE)
      .sort((a, b) => b.count - a.count || b.last.time - a.last.time);
    return best && { session: best.last.session, turn: best.last.turn, by: 'files' };
  };
}

/** Finds what has become of a commit that a session shows, whose hash may be missing or outdated. */
export function commitsMadeBy(
  history: History,
): (session: string, made: SessionCommit) => Commit | undefined {
  const byHash = new Map(history.commits.map((commit) => [shortHash(commit.hash), commit]));
  const bySubject = new Map<string, Commit>();
  for (const commit of history.commits) {
    const link = history.links.get(commit.hash);
    if (!link) continue;
    for (const subject of [...squashedSubjects(commit), commit.subject]) {
      bySubject.set(`${link.session}\0${subjectKey(subject)}`, commit);
    }
  }
  return (session, { hash = '', subject }) =>
    byHash.get(shortHash(hash)) ?? bySubject.get(`${session}\0${subjectKey(subject)}`);
}

/** Whether a commit of a given time could be one of these. */
export function isWithinReachOf(tracedCommits: readonly TracedCommit[]): (time: number) => boolean {
  const first = tracedCommits.reduce((earliest, { time }) => Math.min(earliest, time), Infinity);
  const last = tracedCommits.reduce((latest, { time }) => Math.max(latest, time), -Infinity);
  return (time) => time >= first - SUBJECT_REACH && time <= last + SUBJECT_REACH;
}

function isWithinReach(commit: Commit, { subject, time }: TracedCommit): boolean {
  const reach = subject.length < COMMON_SUBJECT.length ? COMMON_SUBJECT.reach : SUBJECT_REACH;
  return subject !== '' && Math.abs(commit.time - time) <= reach;
}

/** Without the number of the pull request, which a host adds when it merges. */
const subjectKey = (subject: string) => subject.trim().replace(/ \([#!]\d{1,9}\)$/, '');

/** A session's paths start at its working folder or at the disk's root; Git's at the repository's. */
export const isSameFile = (a: string, b: string) => a === b || a.endsWith(`/${b}`) || b.endsWith(`/${a}`);

export const isEditOf = (edit: TracedEdit, path: string): boolean =>
  edit.isFromRoot ? edit.path === path : isSameFile(edit.path, path);

/** Finds the items under a key that lie nearest to a time, nearest first. */
type TimeIndex<Item> = (key: string, time: number) => Item[];

/** A subject such as "wip" can recur thousands of times; looking only at its neighbours keeps matching linear. */
const NEIGHBOURS = 8;

function timeIndex<Item extends { readonly time: number }>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
): TimeIndex<Item> {
  const sorted = items.toSorted((a, b) => a.time - b.time);
  const lists = groupBy(sorted, keyOf);

  return (key, time) => {
    const list = lists.get(key) ?? [];
    const middle = firstAfter(list, time);
    return list
      .slice(Math.max(0, middle - NEIGHBOURS), middle + NEIGHBOURS)
      .sort((a, b) => Math.abs(a.time - time) - Math.abs(b.time - time));
  };
}

function firstAfter(sorted: readonly { readonly time: number }[], time: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle]?.time ?? Infinity) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}
