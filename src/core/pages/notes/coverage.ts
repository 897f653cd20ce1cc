import type { Facts } from '../../analysis/analyse';
import { groupBy, groupByEach, maxBy } from '../../collections';
import type { State } from '../../formats/state';
import type { Change } from '../../history/change';
import type { Commit } from '../../history/commit';
import { baseName } from '../../text/file-name';
import { linkTarget } from '../../text/quote';
import type { Calendar, Day, Span } from '../../time/calendar';
import { coveringNote, type ExistingNote, othersByDay, spansFinder } from './existing';
import { commitKey, coversOf, recordedHash, recordInCovers, toldUntilIn } from './identity';
import type { Hold } from './plan';

/** Continuous work on one local day. */
interface WorkBlock<Moment> extends Span {
  readonly day: Day;
  /** Oldest first. */
  readonly moments: readonly Moment[];
}

/** A new block starts with each day, and after each pause longer than `gap`. Oldest first. */
export function splitIntoBlocks<Moment extends { readonly time: number }>(
  moments: readonly Moment[],
  calendar: Calendar,
  gap: number,
): WorkBlock<Moment>[] {
  const blocks: { day: Day; start: number; end: number; moments: Moment[] }[] = [];
  for (const moment of moments.toSorted((a, b) => a.time - b.time)) {
    const { time } = moment;
    const day = calendar.dayOf(time);
    const current = blocks.at(-1);
    if (current?.day === day && time - current.end <= gap) {
      current.moments.push(moment);
      current.end = time;
    } else {
      blocks.push({ day, start: time, end: time, moments: [moment] });
    }
  }
  return blocks;
}

/** A turn of a session, or a commit with the session that made it. */
export interface Moment {
  readonly time: number;
  readonly session?: Facts;
  readonly change?: Change;
}

/** `written` is in a note of ours; the other two are for the user to overrule. */
export interface Cover {
  readonly kind: 'written' | Hold['kind'];
  readonly note: Pick<ExistingNote, 'name' | 'path'>;
}

/** The moments of a block that share one cover, or have none. */
export interface Portion extends WorkBlock<Moment> {
  readonly cover?: Cover;
  /** For work that arrived late: the note of ours that tells the rest of its block. */
  readonly continues?: Cover['note'];
}

type Coverage = (block: WorkBlock<Moment>) => Portion[];

/** Gives the function that divides a block by what already covers its moments. */
export function coverageOf(
  slug: string,
  notes: readonly ExistingNote[],
  state: State,
  commits: readonly Commit[],
  calendar: Calendar,
): Coverage {
  const listing = commitFinder(notes);
  // Another project's note in the same folder says nothing about this project's hours.
  const own = notes.filter(({ record }) => record?.project === slug);
  const spanning = spansFinder(own);
  const othersOn = othersByDay(notes);
  const deleted = deletedFinder(slug, state, own);
  const stillThere = groupBy(commits, listing);
  /** A note that has lost a commit may have it back under another subject, so the user is asked. */
  const hasLostCommit = (note: ExistingNote) =>
    (note.record?.commitKeys.length ?? 0) > (stillThere.get(note)?.length ?? 0);

  const recorded = groupBy(state.pages, ({ covers }) => covers[0]);
  function tells({ sessions, record }: ExistingNote, session: string, time: number): boolean {
    const { covers = [] } = recorded.get(record && coversOf(record)[0])?.at(-1) ?? {};
    return sessions.includes(session) && time <= toldUntilIn(covers, session);
  }

  function coverOf({ time, session, change }: Moment, other: ExistingNote | undefined): Cover | undefined {
    const telling = change
      ? listing(change.commit)
      : spanning(time).find((note) => tells(note, session?.id ?? '', time));
    if (telling) return { kind: 'written', note: telling };
    const covering = other ?? (change && spanning(time).find(hasLostCommit));
    if (covering) return { kind: 'covered', note: covering };
    const gone = deleted(time, change?.commit);
    return gone && { kind: 'deleted', note: gone };
  }

  return (block) => {
    const otherFor = othersIn(block, othersOn, calendar);
    // A session that turns up after its commits were told, as when Codex joins, gets no note for them again.
    const toldIn = new Map(
      block.moments.flatMap(({ session, change }) => {
        const note = change && listing(change.commit);
        return session && note && !note.sessions.includes(session.id) ? [[session, note] as const] : [];
      }),
    );
    const coverFor = (moment: Moment): Cover | undefined => {
      const note = moment.session && !moment.change ? toldIn.get(moment.session) : undefined;
      return note ? { kind: 'written', note } : coverOf(moment, otherFor(moment.session));
    };
    const covers = new Map(block.moments.map((moment) => [moment, coverFor(moment)]));
    const alike = groupBy(block.moments, (moment) => keyOf(covers.get(moment)));
    // The first to be written, which need not be the first by the clock.
    const spanningNotes = block.moments.flatMap(({ time }) => spanning(time));
    const continues = maxBy(spanningNotes, ({ number }) => -(number ?? 0));
    return [...alike.values()].map((moments): Portion => {
      const [first] = moments;
      const span = { start: first?.time ?? 0, end: moments.at(-1)?.time ?? 0 };
      return { day: block.day, moments, ...span, cover: first && covers.get(first), continues };
    });
  };
}

const keyOf = (cover: Cover | undefined): string => (cover ? `${cover.kind} ${cover.note.name}` : '');

function commitFinder<Note extends Pick<ExistingNote, 'record'>>(notes: readonly Note[]) {
  const byName = groupByEach(notes, ({ record }) =>
    record ? [...record.commits, ...record.commitKeys] : [],
  );
  return (commit: Commit): Note | undefined =>
    (byName.get(recordedHash(commit.hash)) ?? byName.get(commitKey(commit)))?.[0];
}

/** Finds the note that state.md names for a moment, among those that are gone. */
function deletedFinder(slug: string, state: State, existing: readonly ExistingNote[]) {
  const spans = new Set(existing.map(({ record }) => record && coversOf(record)[0]));
  const pages = state.pages
    .filter(({ kind, covers }) => kind === 'note' && !spans.has(covers[0]))
    .map(({ path, covers }) => ({
      name: baseName(linkTarget(path)),
      record: recordInCovers(slug, covers),
    }));
  const [listing, spanning] = [commitFinder(pages), spansFinder(pages)];
  return (time: number, commit?: Commit) => (commit && listing(commit)) ?? spanning(time)[0];
}

/** Someone else's note for each session of a block. Commits made by hand go with the sessions, if all are covered. */
function othersIn(
  block: WorkBlock<Moment>,
  othersOn: (day: Day) => readonly ExistingNote[],
  calendar: Calendar,
) {
  const sessions = new Set(block.moments.flatMap(({ session }) => session ?? []));
  const notes = new Map(
    [...sessions].map((session) => [
      session,
      coveringNote(othersOn(block.day), session.id) ?? datedInUtc(session, block, othersOn, calendar),
    ]),
  );
  const all = [...notes.values()];
  const byHand = coveringNote(othersOn(block.day)) ?? (all.every(Boolean) ? all[0] : undefined);
  return (session?: Facts) => (session ? notes.get(session) : byHand);
}

/** A note that names the session under the block's date in UTC, on which, by the local clock, it did nothing. */
function datedInUtc(
  session: Facts,
  { start, end }: WorkBlock<Moment>,
  othersOn: (day: Day) => readonly ExistingNote[],
  calendar: Calendar,
): ExistingNote | undefined {
  const note = [start, end]
    .flatMap((time) => othersOn(new Date(time).toISOString().slice(0, 10)))
    .find(({ sessions }) => sessions.includes(session.id));
  return note && !session.times.some((time) => calendar.dayOf(time) === note.day) ? note : undefined;
}
