import { groupBy } from '../collections';
import type { FactOf } from '../formats/state';
import { baseName, nameKey } from '../text/file-name';
import { isLinkable, linkTarget } from '../text/quote';
import { plural } from '../text/wording';
import type { Calendar } from '../time/calendar';
import { recognisePage } from './decisions/coverage';
import { type ExistingNote, noteFinder, spansFinder } from './notes/existing';
import { parseNoteName, recordInCovers } from './notes/identity';
import { keysOfPage } from './review/page';

/** A link that we made to a session note. */
interface NoteLink {
  /** A vault path without `.md`, or only the name once the app has shortened the link. */
  readonly target: string;
  /** The mark of the decision that it belongs to. */
  readonly mark?: string;
}

/** Code is matched so as to pass over it. Our links all have an alias, which the quoted look-alikes escape. */
const CODE_OR_LINK = /\\.|`[^`\n]{1,600}`|\[\[([^[\]|#\n]{1,600})(?=[|#][^[\]\n]{0,600}\]\])/g;
const BLOCK_ID = /\^d-([\da-f]{10})\s*$/;

/** Empty for a page that is not ours. */
export function noteLinksIn(path: string, text: string): NoteLink[] {
  const page = recognisePage(path, text);
  if (!page && keysOfPage(text).length === 0) return [];
  let mark = page?.kind === 'decision' ? page.marks[0] : undefined;
  return text.split('\n').flatMap((line) => {
    mark = BLOCK_ID.exec(line)?.[1] ?? mark;
    const targets = [...line.matchAll(CODE_OR_LINK)].flatMap(([, target]) => target ?? []);
    return targets.filter((target) => parseNoteName(baseName(target))).map((target) => ({ target, mark }));
  });
}

/** A review links to the notes of several projects. A link that the app has shortened is known by its name. */
export function leadsToProject(target: string, notesFolder: string, recorded: Clues['recorded']): boolean {
  if (!target.includes('/')) return recorded.some(({ path }) => baseName(linkTarget(path)) === target);
  return target.replace(/(?:(?:^|\/)\d{4}\/\d\d)?\/[^/]+$/, '') === notesFolder;
}

/** Changes the targets of links and no other character. */
export const retarget = (text: string, targets: ReadonlyMap<string, string>): string =>
  text.replace(CODE_OR_LINK, (match, target?: string) => {
    const replacement = target && targets.get(target);
    return replacement ? `[[${replacement}` : match;
  });

export interface DeadLink extends NoteLink {
  /** The vault path of the page that holds it. */
  readonly page: string;
}

/** All the dead links to one note. */
export interface Repair {
  readonly from: string;
  /** Undefined when the note was not found again: those links stay as they are. */
  readonly to?: string;
  /** The page of each link, so a page may occur several times. */
  readonly pages: readonly string[];
}

export interface DecisionMoment {
  readonly session: string;
  readonly time: number;
}

interface Clues {
  readonly notes: readonly ExistingNote[];
  /** What state.md says of the pages written. */
  readonly recorded: readonly FactOf<'page'>[];
  /** When each decision was made, by mark. */
  readonly moments: ReadonlyMap<string, DecisionMoment>;
  readonly calendar: Calendar;
}

export function planRepairs(deadLinks: readonly DeadLink[], clues: Clues): Repair[] {
  const byTarget = groupBy(deadLinks, ({ target }) => target);
  const finders = [byRecord(clues), byDecision(clues), byTitle(clues)];

  return [...byTarget].map(([from, links]) => {
    const path = finders.map((find) => find(from, links)).find(Boolean)?.path;
    const to = path && isLinkable(path) ? linkTarget(path) : undefined;
    return { from, to, pages: links.map(({ page }) => page) };
  });
}

type Finder = (target: string, links: readonly DeadLink[]) => ExistingNote | undefined;

/** A note of ours keeps its span of time under any name, and state.md knows the span of the old name. */
function byRecord({ notes, recorded }: Clues): Finder {
  const spanning = spansFinder(notes);
  const covers = new Map(
    recorded
      .filter(({ kind }) => kind === 'note')
      .map((fact) => [baseName(linkTarget(fact.path)), fact.covers]),
  );
  return (target) => {
    const { span } = recordInCovers('', covers.get(baseName(target)) ?? []);
    return span && spanning(span.start)[0];
  };
}

/** The note of that day whose properties or markers claim the decision's session. */
function byDecision({ notes, moments, calendar }: Clues): Finder {
  const noteOf = noteFinder(
    notes.filter(({ sessions }) => sessions.length > 0),
    calendar,
  );
  return (target, links) => {
    const day = parseNoteName(baseName(target))?.day;
    const found = links.flatMap(({ mark = '' }) => {
      const moment = moments.get(mark);
      return (moment && noteOf(moment.session, moment.time)) ?? [];
    });
    return theOnly(found.filter((note) => note.day === day || parseNoteName(note.name)?.day === day));
  };
}

/** Old PAI notes have no properties, but renumbering leaves their date and title. */
function byTitle({ notes }: Clues): Finder {
  const unnumbered = (name: string) => nameKey(name.replace(/^\d+/, '').replace(/[ _-]+/g, ' '));
  const byName = groupBy(notes, ({ name }) => unnumbered(name));
  return (target) => theOnly(byName.get(unnumbered(baseName(target))) ?? []);
}

/** A wrong link is worse than a dead one. */
const theOnly = (notes: readonly ExistingNote[]): ExistingNote | undefined =>
  new Set(notes).size === 1 ? notes[0] : undefined;

/** `3 links in 2 pages` */
export function describeLinks(repairs: readonly Repair[]): string {
  const links = repairs.flatMap(({ pages }) => pages);
  return `${plural(links.length, 'link')} in ${plural(new Set(links).size, 'page')}`;
}

export const NO_DEAD_LINKS =
  'Nothing to repair. Only the links from Questlog’s decision pages, logs, stories and reviews to session notes were checked.';
export const NOT_FOUND = 'not found again; it may be deleted or archived';
