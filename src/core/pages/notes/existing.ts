import { groupByEach } from '../../collections';
import { readProperties, splitPage } from '../../text/properties';
import { addDays, type Calendar, type Day, DAY, isRealDay, type Span } from '../../time/calendar';
import { monthFolder, NOTE_TYPE, parseNoteName, recordInProperties } from './identity';

/** A session note that is already there, ours or anyone's. */
export interface ExistingNote {
  /** The file's name without `.md`. */
  readonly name: string;
  /** In the vault. Undefined where a link would be dead: in `.archive/`, or central notes out of reach. */
  readonly path?: string;
  /** The folder that holds it, from the top of its notes folder. */
  readonly folder: string;
  readonly number?: number;
  readonly day?: Day;
  readonly sessions: readonly string[];
  /** A stub covers nothing. */
  readonly isStub: boolean;
  /** Present in a note of ours. */
  readonly record?: NoteRecord;
}

/** What a note of ours says that it covers. */
export interface NoteRecord {
  readonly project: string;
  readonly span?: Span;
  /** The first characters of each hash. */
  readonly commits: readonly string[];
  /** These outlast a rebase; see `commitKey`. */
  readonly commitKeys: readonly string[];
}

type NoteFile = Pick<ExistingNote, 'name' | 'path' | 'folder'>;

const SESSION_MARKER = /<!--\s{0,9}SESSION(?:-ENDED)?:\s{0,9}([\w.-]{1,99}?)\s{0,9}-->/g;
const DATE_LINE = /^\*\*Date:\*\* *(\d{4}-\d\d-\d\d)/m;
/** What an empty note is made of: headings, rules, labelled lines and the footer link that PAI appends. */
const SCAFFOLD =
  /^(?:#{1,6}(?:\s|$)|[-*_\s]*$|\*\*[\w ]{1,30}:\*\*|\W{0,4}\[\[[^\]]{1,300}\]\]\W{0,4}$|Session completed\.$)/;

/** Undefined for a page that is no session note: one of ours is known by its properties, others by name. */
export function parseNote(file: NoteFile, page: string): ExistingNote | undefined {
  const properties = readProperties(page);
  const isOurs = properties.text('type') === NOTE_TYPE && properties.text('questlog_format') !== undefined;
  const name = parseNoteName(file.name);
  if (!isOurs && !name) return undefined;

  const note = { ...file, number: name?.number, sessions: properties.list('sessions') };
  const dated = properties.text('date')?.slice(0, 10);
  if (isOurs) {
    return {
      ...note,
      day: realDay(dated ?? name?.day),
      isStub: false,
      record: recordInProperties(properties),
    };
  }

  const { body } = splitPage(page);
  const marked = [...body.matchAll(SESSION_MARKER)].map(([, id = '']) => id);
  const day = realDay(name?.day ?? dated ?? DATE_LINE.exec(body)?.[1]);
  return {
    ...note,
    day: day && localDay(day, file.folder),
    sessions: [...new Set([...note.sessions, ...marked])],
    isStub: isStub(body, name?.title ?? ''),
  };
}

const realDay = (day: string | undefined): Day | undefined => (day && isRealDay(day) ? day : undefined);

/** PAI may date a name in UTC, but it chooses the month's folder by the local clock. */
const localDay = (day: Day, folder: string): Day =>
  [day, addDays(day, -1), addDays(day, 1)].find((near) => folder.includes(monthFolder(near))) ?? day;

/** PAI's hooks append handovers to a note that nobody has named, so there only Work Done counts. */
function isStub(body: string, title: string): boolean {
  const text = withoutComments(body);
  const workDone = text.split(/^## /m).find((section) => section.startsWith('Work Done'));
  const isUnnamed = /^new[ _-]session$/i.test(title) && workDone !== undefined;
  const lines = (isUnnamed ? `## ${workDone}` : text).split('\n');
  return lines.every((line) => SCAFFOLD.test(line.trim()));
}

function withoutComments(text: string): string {
  const [before = '', ...opened] = text.split('<!--');
  return before + opened.map((rest) => rest.split('-->').at(-1)).join('');
}

/** All that can be known of a note that cannot be read. Taking it for empty could lead to a duplicate. */
export function placeholderNote(file: NoteFile): ExistingNote | undefined {
  const name = parseNoteName(file.name);
  return name && { ...file, number: name.number, day: realDay(name.day), sessions: [], isStub: false };
}

/** Finds the note that holds a moment of a session: one of ours by its span, any other by its date. */
export function noteFinder(
  notes: readonly ExistingNote[],
  calendar: Calendar,
): (session: string, time: number) => ExistingNote | undefined {
  const linkableFirst = notes.toSorted((a, b) => Number(!a.path) - Number(!b.path));
  const spanning = spansFinder(linkableFirst);
  const othersOn = othersByDay(linkableFirst);
  const ownOn = groupByEach(linkableFirst, ({ day, record }) => (day && record ? [day] : []));
  return (session, time) => {
    const day = calendar.dayOf(time);
    const names = ({ sessions }: ExistingNote) => sessions.includes(session);
    return (
      spanning(time).find(names) ??
      spanning(time)[0] ??
      ownOn.get(day)?.find(names) ??
      coveringNote(othersOn(day), session)
    );
  };
}

/** Finds the records whose span holds a time. */
export function spansFinder<Item extends { readonly record?: NoteRecord }>(
  items: readonly Item[],
): (time: number) => Item[] {
  const byDay = groupByEach(items, ({ record }) => (record?.span ? epochDaysOf(record.span) : []));
  const holds = (time: number, span?: Span) => span && span.start <= time && time <= span.end;
  return (time) => byDay.get(Math.floor(time / DAY))?.filter(({ record }) => holds(time, record?.span)) ?? [];
}

/** A block lies within one local day, so it touches three days of UTC at most. */
function epochDaysOf({ start, end }: Span): number[] {
  const first = Math.floor(start / DAY);
  return [first, first + 1, first + 2].filter((day) => day * DAY <= end);
}

/** The real session notes of a day that are not ours. */
export function othersByDay(notes: readonly ExistingNote[]): (day: Day) => readonly ExistingNote[] {
  const byDay = groupByEach(notes, ({ day, isStub, record }) => (day && !isStub && !record ? [day] : []));
  return (day) => byDay.get(day) ?? [];
}

/** Among a day's notes, one that names the session, or else one that names none. */
export const coveringNote = (notes: readonly ExistingNote[], session?: string): ExistingNote | undefined =>
  notes.find(({ sessions }) => session !== undefined && sessions.includes(session)) ??
  notes.find(({ sessions }) => sessions.length === 0);
