import type { Commit } from '../../history/commit';
import { safeName } from '../../text/file-name';
import { hash } from '../../text/hash';
import type { PageProperties, Properties } from '../../text/properties';
import type { Calendar, Day, Span } from '../../time/calendar';
import type { NoteRecord } from './existing';

/** What a session note's file name says. */
interface NoteName {
  readonly number: number;
  readonly day?: Day;
  readonly title: string;
  /** 2 for a day's second note. */
  readonly ordinal: number;
}

const DATED = /^(\d{3,7})(?: - |_)(\d{4}-\d\d-\d\d)(?: - |_|$)(.*)$/;
/** Without a date, only a leading zero tells a number from a year. */
const UNDATED = /^(0\d{2,3})(?: - |_)()(.*)$/;
const ORDINAL = / \((\d{1,2})\)$/;

/** Undefined for other names that start with digits, such as `2026-12-25-session-decisions`. */
export function parseNoteName(name: string): NoteName | undefined {
  const [, number, day, rest] = DATED.exec(name) ?? UNDATED.exec(name) ?? [];
  if (rest === undefined) return undefined;
  return {
    number: Number(number),
    day: day || undefined,
    title: rest.replace(ORDINAL, ''),
    ordinal: Number(ORDINAL.exec(rest)?.[1] ?? 1),
  };
}

export function formatNoteName({ number, day, title, ordinal }: Required<NoteName>): string {
  const suffix = ordinal > 1 ? ` (${ordinal})` : '';
  return `${String(number).padStart(4, '0')} - ${day} - ${safeName(title.replace(/(?<=\S)\/(?=\S)/g, '-'))}${suffix}`;
}

/** `2026/03` */
export const monthFolder = (day: Day): string => `${day.slice(0, 4)}/${day.slice(5, 7)}`;

/** A note keeps its record in its properties, and state.md keeps a copy that outlasts the note. */

export const NOTE_FORMAT = 1;
export const NOTE_TYPE = 'session-note';

/** Enough of a hash to name one commit in the largest repositories. */
export const recordedHash = (commitHash: string): string => commitHash.slice(0, 12);

/** A rebase changes a commit's hash, but neither its author time nor its subject. */
export const commitKey = ({ time, subject }: Commit): string => hash(`${time} ${subject}`).slice(0, 10);

export const recordOf = (project: string, span: Span, commits: readonly Commit[]): Required<NoteRecord> => ({
  project,
  span,
  commits: commits.map((commit) => recordedHash(commit.hash)),
  commitKeys: commits.map(commitKey),
});

export const recordProperties = (record: Required<NoteRecord>, calendar: Calendar): Properties => ({
  project: record.project,
  started: calendar.stampOf(record.span.start),
  ended: calendar.stampOf(record.span.end),
  commits: record.commits,
  commit_keys: record.commitKeys.join(' ') || undefined,
});

export const recordInProperties = ({ text, list }: PageProperties): NoteRecord => ({
  project: text('project') ?? '',
  span: spanOf(Date.parse(text('started') ?? ''), Date.parse(text('ended') ?? '')),
  commits: list('commits').map(recordedHash),
  commitKeys: list('commit_keys').flatMap((keys) => keys.split(/\s+/)),
});

/** The record as the `covers` of a line in state.md: the span, then the commit keys. */
export function coversOf({ span, commitKeys }: NoteRecord): string[] {
  const seconds = span ? [span.start, span.end].map((time) => Math.floor(time / 1000)) : [];
  return [seconds.join('..'), ...commitKeys];
}

const TOLD_UNTIL = /^(.+)@(\d+)$/;

/** A further entry of `covers`: how far a session had got, since a later commit may stretch the span beyond that. */
export const toldUntilCover = (session: string, time: number): string =>
  `${session}@${Math.floor(time / 1000)}`;

export function toldUntilIn(covers: readonly string[], session: string): number {
  const [, , seconds] =
    covers.map((cover) => TOLD_UNTIL.exec(cover)).find((match) => match?.[1] === session) ?? [];
  return seconds === undefined ? Infinity : Number(seconds) * 1000 + 999;
}

export function recordInCovers(project: string, [span = '', ...rest]: readonly string[]): NoteRecord {
  const commitKeys = rest.filter((cover) => !TOLD_UNTIL.test(cover));
  const [start = NaN, end = NaN] = span.split('..').map((seconds) => Number(seconds) * 1000);
  return { project, span: spanOf(start, end), commits: [], commitKeys };
}

/** Stored times are whole seconds, so a span takes in all of its last one. */
const spanOf = (start: number, end: number): Span | undefined =>
  start <= end ? { start, end: end + 999 } : undefined;
