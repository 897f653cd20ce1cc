import { titleOf } from '../../analysis/conversation/title';
import { maxBy } from '../../collections';
import { parseSubject } from '../../history/subject';
import type { LeftTodo } from '../../history/todos';
import { vaultPath } from '../../projects/project';
import { oneLine } from '../../text/wording';
import type { Day } from '../../time/calendar';
import type { Assignment } from './assignments';
import type { Work } from './evidence';
import type { ExistingNote } from './existing';
import { coversOf, formatNoteName, monthFolder, parseNoteName, recordOf, toldUntilCover } from './identity';
import { KIND_HEADINGS } from './labels';
import { modelSummaryOf } from './model-summary';
import type { Draft, NoteChoices, NotesPlan, Place, PlannedNote } from './plan';
import { type PageSetup, renderNote } from './render';
import { groupByCause, type Theme, themesOf } from './themes';
import { titleFrom } from './title';

export function draftOf(assignment: Assignment, todos: readonly LeftTodo[], setup: PageSetup): Draft {
  const { portion, hold, isInProgress, asides = [] } = assignment;
  const { slug, evidence } = setup;
  const { day, start, end, continues } = portion;
  const { changes, sessions: present } = assignment.work;

  const steps = groupByCause(changes, (change) => evidence.causeOf(change, present));
  const quoted = steps.flatMap(({ request }) => evidence.sessions.get(request?.session ?? '') ?? []);
  const work = { ...assignment.work, sessions: [...new Set([...present, ...quoted])] };
  const themes = themesOf(steps);
  const commits = changes.map(({ commit }) => commit);
  const record = recordOf(slug, portion, commits);
  const lastTimes = new Map(
    portion.moments.flatMap(({ session, change, time }) =>
      session && !change ? [[session.id, time] as const] : [],
    ),
  );

  return {
    id: [start, hold?.kind ?? 'new', hold?.reason].join(' '),
    day,
    start,
    end,
    title: modelSummaryOf(work).title ?? noteTitle(work, themes, setup),
    commitCount: changes.length,
    sessionCount: work.sessions.length,
    sessions: work.sessions.map(({ id }) => id),
    isInProgress,
    hold,
    covers: [...coversOf(record), ...[...lastTimes].map(([id, time]) => toldUntilCover(id, time))],
    render: (title) => renderNote({ title, work, themes, todos, record, asides, continues }, setup),
  };
}

/** From the largest standing commit of the largest piece of work or, without commits, from the session that did most. */
function noteTitle(
  { sessions, requests, changes }: Work,
  themes: readonly Theme[],
  { evidence, slug }: PageSetup,
): string {
  const undone = new Set(changes.map(({ commit }) => evidence.reverts.get(commit.hash)?.reverted?.hash));
  const leading = themes.flatMap(({ heading, steps, weight }) => {
    // Commits that share only their kind are no one piece of work.
    const isOnePiece = !Object.values(KIND_HEADINGS).includes(heading);
    return steps.map((step) => ({ main: step.main, piece: isOnePiece ? weight : step.weight }));
  });
  const largest = maxBy(leading, ({ main, piece }) =>
    undone.has(main.commit.hash) ? 0 : main.weight * piece,
  )?.main;
  if (largest) return titleFrom(largest.subject, largest.component ?? slug);

  const busiest = maxBy(requests, ({ edits }) => edits.length);
  const session = sessions.find(({ id }) => id === busiest?.session);
  const isOpenedHere = requests.some((request) => request === session?.requests[0]);
  const words = isOpenedHere ? session?.goal : busiest && titleOf(busiest.sentences[0] ?? '');
  return titleFrom(parseSubject(words || (session?.goal ?? '')), slug);
}

/** Where new notes go, and what they must follow on from. */
interface Numbering {
  readonly folder: string;
  readonly highestNumber: number;
  /** The place of each day's last note: 2 when the next one is its third. */
  readonly ordinals: ReadonlyMap<Day, number>;
}

export function numberingOf(folder: string, notes: readonly ExistingNote[]): Numbering {
  const ordinals = new Map<Day, number>();
  const counts = new Map<Day, number>();
  for (const { day, name, isStub } of notes) {
    if (!day || isStub) continue;
    const count = (counts.get(day) ?? 0) + 1;
    counts.set(day, count);
    ordinals.set(day, Math.max(ordinals.get(day) ?? 0, count, parseNoteName(name)?.ordinal ?? 1));
  }
  const highestNumber = notes.reduce((highest, { number = 0 }) => Math.max(highest, number), 0);
  return { folder, highestNumber, ordinals };
}

/** Gives the ticked drafts the next numbers. As no name bears those, none can clash, whatever its case or form. */
export function numberDrafts(
  drafts: readonly Draft[],
  numbering: Numbering,
  choices: NoteChoices,
): PlannedNote[] {
  const ordinals = new Map(numbering.ordinals);
  let number = numbering.highestNumber;
  return drafts.map((draft) => {
    const { id, day, hold } = draft;
    const title = oneLine(choices.titles?.get(id) ?? '') || draft.title;
    const isTicked = choices.ticks?.get(id) ?? (!hold || choices.anyway?.includes(hold.kind));
    if (!isTicked) return { ...draft, title };

    const ordinal = (ordinals.get(day) ?? 0) + 1;
    ordinals.set(day, ordinal);
    const name = `${formatNoteName({ number: ++number, day, title, ordinal })}.md`;
    return { ...draft, title, place: { number, path: vaultPath(numbering.folder, monthFolder(day), name) } };
  });
}

export const tickedNotes = ({ notes }: NotesPlan): (Draft & Place)[] =>
  notes.flatMap(({ place, ...draft }) => (place ? [{ ...draft, ...place }] : []));
