import { groupByEach, memoizeWeak } from '../../collections';
import type { Commit } from '../../history/commit';
import { CLOCK_SKEW, isSameFile } from '../../history/links';
import { keywords } from '../../language/meaning';
import { baseName } from '../../text/file-name';
import { listSome } from '../../text/wording';
import { MINUTE } from '../../time/calendar';
import { checksNamedIn } from './checks';
import { type Closing, NAMED_FILES, type OpenEnd } from './open-ends';
import { isSameSubject } from './remarks';
import type { WorkRequest } from './requests';

/** The part of a session's facts that opens and closes things. */
interface SessionEnds {
  readonly openEnds: readonly OpenEnd[];
  readonly closings: readonly Closing[];
  readonly requests: readonly WorkRequest[];
}

/** A commit made this soon after a failed check holds the fault, not its cure. */
const TIME_TO_MEND = 10 * MINUTE;

/**
 * Tells which open ends of a project stand at a time, oldest first: those left by then that no later session or
 * commit had closed. `commits` need their files. Pass undefined where there is no repository to commit to.
 */
export function stillOpen(
  sessions: readonly SessionEnds[],
  commits: readonly Commit[] | undefined,
): (at: number) => OpenEnd[] {
  const ends = sessions.flatMap(({ openEnds }) => openEnds).sort((a, b) => a.time - b.time);
  const closingTime = closingFinder(sessions, commits, ends);
  const closingTimeOf = memoizeWeak((end: OpenEnd) => Math.min(end.closedAt ?? Infinity, closingTime(end)));
  const isTracked = trackedBy(commits ?? []);
  const standingAt = (at: number) =>
    ends.filter((end) => {
      if (end.time > at) return false;
      const closedAt = closingTimeOf(end);
      return closedAt > at || closedAt === Infinity;
    });
  return (at) =>
    standingAt(at).flatMap((end) => {
      if (end.kind !== 'edits') return end;
      const files = end.files?.filter(isTracked) ?? [];
      return files.length > 0 ? { ...end, files, text: listSome(files, NAMED_FILES) } : [];
    });
}

/** Plans, notes, data and trials, which people keep out of Git on purpose. */
const MAY_BE_PRIVATE =
  /\.(?:mdx?|txt|json|ya?ml|toml|csv|html|env)$|(?:^|[/_.-])(?:plans?|notes?|drafts?|scratch|te?mp|debug|secrets?)[/_.-]/i;

/** `src/*.ts`. Nothing at the top of a project, where scratch files gather. */
const placeOf = (path: string): string | undefined => /^(.+\/)[^/]+(\.\w+)$/.exec(path)?.slice(1).join('*');

/** Tells the files that are meant for a commit: those that the history knows, and new code beside their like. */
function trackedBy(commits: readonly Commit[]): (path: string) => boolean {
  const paths = new Set(commits.flatMap(({ files = [] }) => files.map(({ path }) => path)));
  const places = new Set([...paths].flatMap((path) => placeOf(path) ?? []));
  return (path) => paths.has(path) || (places.has(placeOf(path) ?? '') && !MAY_BE_PRIVATE.test(path));
}

/** Finds when something outside its own session closed an open end. Infinity if nothing has. */
function closingFinder(
  sessions: readonly SessionEnds[],
  commits: readonly Commit[] | undefined,
  ends: readonly OpenEnd[],
): (end: OpenEnd) => number {
  const closings = sessions.flatMap((session) => session.closings);
  const work = sessions.flatMap(({ requests }) => requests).filter(({ edits }) => edits.length > 0);
  const history = commits ?? [];
  const byWord = groupByEach(
    [
      ...closings,
      ...work,
      ...history.map(({ time, subject }) => ({ time, words: keywords(subject) })),
      // Of several mentions of one thing, the last stands for all.
      ...ends.filter(({ files }) => !files).map(({ time, text }) => ({ time, words: keywords(text) })),
    ],
    ({ words }) => words ?? [],
  );
  const byName = groupByEach(history, ({ files = [] }) => files.map(({ path }) => baseName(path)));
  const unlisted = history.filter(({ files }) => !files);

  const mayHold = (paths: readonly string[] = []): Commit[] => [
    ...unlisted,
    ...paths.flatMap(
      (path) =>
        byName
          .get(baseName(path))
          ?.filter(({ files }) => files?.some((file) => isSameFile(file.path, path))) ?? [],
    ),
  ];

  return ({ kind, text, time, files }) => {
    switch (kind) {
      case 'edits':
        // A squash or a rebase redates a commit, so even a much later one may have been made at once.
        return commits && firstAfter(time - CLOCK_SKEW, mayHold(files)) === Infinity ? Infinity : time;
      case 'check': {
        const names = checksNamedIn(text);
        const runs = closings.filter(({ checks }) => checks?.some((name) => names.includes(name)));
        return Math.min(firstAfter(time, runs), firstAfter(time + TIME_TO_MEND, mayHold(files)));
      }
      case 'next':
        // What comes next is true only until anything does.
        return Math.min(firstAfter(time, work), firstAfter(time, history));
      default: {
        const words = keywords(text);
        const related = words.flatMap((word) => byWord.get(word) ?? []);
        return firstAfter(
          time,
          related.filter((other) => other.time > time && isSameSubject(words, other.words ?? [])),
        );
      }
    }
  };
}

const firstAfter = (start: number, events: readonly { readonly time: number }[]): number =>
  events.reduce((first, { time }) => (time > start && time < first ? time : first), Infinity);

/** One line of plain text that says what is open, and whose words those are. */
export function describeOpenEnd({ kind, text }: OpenEnd): string {
  return kind === 'check' || kind === 'edits' || kind === 'model'
    ? `${OPEN_END_LABELS[kind]}: ${text}`
    : `${OPEN_END_LABELS[kind]}: “${text}”`;
}

export const OPEN_END_LABELS: Readonly<Record<OpenEnd['kind'], string>> = {
  task: 'Open on the agent’s task list',
  check: 'The last check failed',
  edits: 'Edited and not committed',
  unfinished: 'The agent said',
  next: 'The agent said',
  problem: 'You said',
  model: 'Left open (model-written)',
};
