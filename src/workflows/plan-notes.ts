import type { Facts } from '../core/analysis/analyse';
import { addTo, sumBy } from '../core/collections';
import type { State } from '../core/formats/state';
import { type Change, changeOf } from '../core/history/change';
import { assignDay, type Assignment, idleDays } from '../core/pages/notes/assignments';
import { coverageOf, type Moment, type Portion, splitIntoBlocks } from '../core/pages/notes/coverage';
import { draftOf, numberDrafts, numberingOf } from '../core/pages/notes/draft';
import { type Evidence, evidenceOf } from '../core/pages/notes/evidence';
import type { ExistingNote } from '../core/pages/notes/existing';
import type { Draft, NoteChoices, NotesPlan, NotesRequest, ReadCounts, Skip } from '../core/pages/notes/plan';
import { cautionsFor, describeLeftOut, isCommitOfNotes, type PaiSetting } from '../core/pages/notes/summary';
import type { Project } from '../core/projects/project';
import { countMasks } from '../core/text/mask';
import { addDays, type Day, type DayRange, HOUR, isInRange } from '../core/time/calendar';
import type { Workspace } from '../ports/workspace';
import { repositoriesOf } from '../store/ownership';
import { loadTemplate } from '../store/pages';
import type { Keeping } from '../store/quest-keeper';
import { openStore, type Store } from '../store/store';
import { readWritten } from './decisions';
import { readHistory } from './history';
import { readNotesFolders } from './notes-folder';
import { readTodos } from './repositories';

export async function planNotes(
  workspace: Workspace,
  project: Project,
  request: NotesRequest,
): Promise<NotesPlan> {
  const store = await openStore(workspace, project);
  const sessions = await factsForNotes(store, request.range, 'plan');
  return planGathered(store, await gather(store, sessions, request.range), request);
}

/** The request behind a morning's commit may be from the evening before. */
export const factsForNotes = (store: Store, range: DayRange, keeping: Keeping): Promise<Facts[]> =>
  store.facts({ ...range, since: range.since && addDays(range.since, -1) }, keeping);

export async function planGathered(
  store: Store,
  gathered: Gathered,
  request: NotesRequest,
): Promise<NotesPlan> {
  const { workspace, project, written } = store;
  const { calendar, machine, run } = workspace;
  const { evidence, days, notes, pai } = gathered;
  if (evidence.history.everyAuthor) {
    run.warn(
      'No author could be told to be you, so everyone’s commits count. Name yourself under Authors in the settings.',
    );
  }

  const today = calendar.dayOf(machine.now());
  const { assignments, skips } = await assign(workspace, gathered, request);
  const drafts = await draftAll(store, evidence, assignments);
  const numbering = numberingOf(project.notesFolder, notes);
  const common = {
    skips: [...skips, ...idleDays([...days.keys()], request.range, today)].sort((a, b) =>
      a.day.localeCompare(b.day),
    ),
    read: countRead(evidence),
    questFiles: [...written],
  };
  function choose(choices: NoteChoices): NotesPlan {
    const planned = numberDrafts(drafts, numbering, choices);
    return { ...common, notes: planned, cautions: cautionsFor(planned, pai, today), choose };
  }
  return choose({});
}

async function assign(
  { calendar, machine, settings, run }: Workspace,
  { evidence, days }: Gathered,
  request: NotesRequest,
) {
  const rules = {
    ...request,
    calendar,
    conversations: request.conversations || evidence.history.repositories.length === 0,
    settledAt: machine.now() - settings.gapHours * HOUR,
  };
  const assignments: Assignment[] = [];
  const skips: Skip[] = [];
  for (const blocks of days.values()) {
    const day = assignDay(blocks, rules);
    assignments.push(...day.assignments);
    skips.push(...day.skips);
    await run.yieldToUi();
  }
  return { assignments, skips };
}

async function draftAll(store: Store, evidence: Evidence, assignments: readonly Assignment[]) {
  const { workspace, project } = store;
  if (assignments.length === 0) return [];
  const template = await loadTemplate(workspace, 'note');
  const { pageOf } = await readWritten(store, [...evidence.sessions.values()]);
  const todos = await readTodos(
    workspace,
    assignments.map(({ work }) => work.changes.map(({ commit }) => commit)),
  );

  const drafts: Draft[] = [];
  for (const [index, assignment] of assignments.entries()) {
    workspace.run.progress('Drafting notes', index, assignments.length);
    drafts.push(draftOf(assignment, todos[index] ?? [], { slug: project.slug, evidence, template, pageOf }));
    await workspace.run.yieldToUi();
  }
  return drafts;
}

function countRead({ sessions, history }: Evidence): ReadCounts {
  const inSessions = sumBy([...sessions.values()], ({ maskedSecrets }) => maskedSecrets);
  const inCommits = sumBy(history.commits, ({ subject, body }) => countMasks(`${subject}\n${body}`));
  return {
    sessions: sessions.size,
    commits: history.commits.length,
    leftOut: describeLeftOut(history.leftOut),
    maskedSecrets: inSessions + inCommits,
  };
}

/** A range of a project's work, laid beside the notes that exist. */
export interface Gathered {
  readonly evidence: Evidence;
  /** Each day's work blocks, divided by what covers them. Oldest first. */
  readonly days: ReadonlyMap<Day, readonly (readonly Portion[])[]>;
  readonly notes: readonly ExistingNote[];
  readonly pai: PaiSetting;
  readonly state: State;
}

export async function gather(
  { workspace, project, state }: Store,
  sessions: readonly Facts[],
  range: DayRange,
): Promise<Gathered> {
  const { calendar, run, settings } = workspace;
  const traces = sessions.map(({ trace }) => trace);
  const repositories = await repositoriesOf(workspace, project);
  if (repositories.length === 0 && project.repositories.length > 0) {
    run.warn(
      `No Git history was read, as this machine has no ${project.repositories.join(' or ')}. ` +
        `If the repository of ${project.slug} has moved, give its new folder.`,
    );
  }
  const read = await readHistory(workspace, repositories, range, traces);
  const history = { ...read, commits: read.commits.filter(({ subject }) => !isCommitOfNotes(subject)) };
  const changes: Change[] = [];
  for (const commit of history.commits) {
    changes.push(changeOf(commit));
    await run.yieldToUi();
  }
  const evidence = evidenceOf(sessions, changes, history, calendar);

  run.progress('Reading notes', 0, 0);
  const { notes, pai } = await readNotesFolders(workspace, project, state);
  const divide = coverageOf(project.slug, notes, state, read.commits, calendar);
  const moments = await momentsByDay(workspace, evidence, changes);
  const days = new Map<Day, Portion[][]>();
  for (const day of [...moments.keys()].filter((day) => isInRange(day, range)).sort()) {
    days.set(day, splitIntoBlocks(moments.get(day) ?? [], calendar, settings.gapHours * HOUR).map(divide));
    await run.yieldToUi();
  }
  return { evidence, days, notes, pai, state };
}

async function momentsByDay(
  { calendar, run }: Workspace,
  { sessions, history }: Evidence,
  changes: readonly Change[],
) {
  const moments = new Map<Day, Moment[]>();
  for (const session of sessions.values()) {
    for (const time of session.times) addTo(moments, calendar.dayOf(time), { time, session });
    await run.yieldToUi();
  }
  for (const change of changes) {
    const { hash, time } = change.commit;
    addTo(moments, calendar.dayOf(time), {
      time,
      change,
      session: sessions.get(history.links.get(hash)?.session ?? ''),
    });
    await run.yieldToUi();
  }
  return moments;
}
