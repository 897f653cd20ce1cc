import { isQuotable } from '../core/analysis/work/requests';
import { describeOpenEnd } from '../core/analysis/work/still-open';
import { groupByEach } from '../core/collections';
import type { LeftTodo } from '../core/history/todos';
import { PAGE_TYPES } from '../core/pages/decisions/coverage';
import { outcomesOf } from '../core/pages/decisions/outcomes';
import type { Portion } from '../core/pages/notes/coverage';
import { workIn } from '../core/pages/notes/evidence';
import { noteFinder } from '../core/pages/notes/existing';
import { NOTE_TYPE } from '../core/pages/notes/identity';
import decisions from '../core/pages/overview/decisions.base?raw';
import notes from '../core/pages/overview/notes.base?raw';
import {
  decisionsByCategory,
  type OpenIssue,
  type Overview,
  sessionDetours,
  type WorkDay,
  type WorkSurvey,
} from '../core/pages/overview/overview';
import { openItems } from '../core/pages/review/left-off';
import { type Project, projectFolder } from '../core/projects/project';
import { nameKey } from '../core/text/file-name';
import { renderTemplate } from '../core/text/template';
import type { Day } from '../core/time/calendar';
import type { Workspace } from '../ports/workspace';
import { withLock } from '../store/lock';
import { type Page, takenNames, writePage } from '../store/pages';
import { readState } from '../store/state';
import { openStore, Store } from '../store/store';
import { readWritten } from './decisions';
import { lessonsIn } from './lessons';
import { gather, type Gathered } from './plan-notes';
import { readTodos } from './repositories';

/** Writes nothing. */
export async function readOverview(workspace: Workspace, project: Project): Promise<Overview> {
  const store = await openStore(workspace, project);
  const sessions = await store.facts();
  const gathered = await gather(store, sessions, {});
  const outcomes = outcomesOf(
    sessions.flatMap((facts) => facts.decisions),
    gathered.evidence.history,
  );
  return {
    ...(await surveyWork(store, gathered)),
    sessions: sessions
      .map((facts) => sessionDetours(facts, workspace.calendar))
      .filter(({ turns }) => turns > 0),
    decisions: decisionsByCategory(sessions, (await readWritten(store, sessions)).pageOf, outcomes),
    lessons: await lessonsIn(store, sessions),
  };
}

/** Every day of a project's work with the notes that cover it, and the issues that are still open. */
async function surveyWork({ workspace }: Store, gathered: Gathered): Promise<WorkSurvey> {
  const noted = groupByEach(gathered.notes, ({ day, isStub }) => (day && !isStub ? [day] : []));
  const days: WorkDay[] = [];
  for (const day of [...new Set([...gathered.days.keys(), ...noted.keys()])].sort()) {
    const notes = (noted.get(day) ?? []).map(({ name, path }) => ({ name, path }));
    days.push({ ...workOn(day, gathered.days.get(day)?.flat() ?? [], notes.length > 0), notes });
    await workspace.run.yieldToUi();
  }

  const [todos = []] = await readTodos(workspace, [gathered.evidence.history.commits]);
  return { days, issues: openIssues(gathered, todos) };
}

/** Talk around a day's notes is no gap in the journal; a commit that no note holds is. */
function workOn(day: Day, portions: readonly Portion[], hasNote: boolean): Omit<WorkDay, 'notes'> {
  const moments = portions.flatMap((portion) => portion.moments);
  const uncovered = portions.filter(({ cover }) => !cover || cover.kind === 'deleted').map(workIn);
  return {
    day,
    sessions: [...new Set(moments.flatMap(({ session }) => session?.id ?? []))],
    commits: moments.filter(({ change }) => change).length,
    lacksNote: uncovered.some(
      ({ changes, requests }) => changes.length > 0 || (!hasNote && requests.some(isQuotable)),
    ),
  };
}

function openIssues({ evidence, notes, state }: Gathered, todos: readonly LeftTodo[]): OpenIssue[] {
  const noteOf = noteFinder(notes, evidence.calendar);
  const said = openItems(evidence, state.done).map((end) => ({
    text: describeOpenEnd(end),
    time: end.time,
    source: { session: end.session, turn: end.turn },
    notePath: noteOf(end.session, end.time)?.path,
  }));

  const times = new Map(evidence.history.commits.map(({ hash, time }) => [hash, time]));
  const marked = todos.map(({ text, path, line, hash }) => {
    const time = times.get(hash) ?? 0;
    return {
      text,
      time,
      source: { file: `${path}:${line}`, commit: hash },
      notePath: noteOf('', time)?.path,
    };
  });
  return [...said, ...marked].sort((a, b) => b.time - a.time);
}

const BASES = { 'Session notes.base': notes, 'Decisions.base': decisions };

/** The bases that were never written. One that the user has moved or deleted is not offered again. */
export async function planBases(workspace: Workspace, project: Project): Promise<Page[]> {
  const folder = projectFolder(project);
  const taken = await takenNames(workspace, folder);
  const { pages } = await readState(workspace, project);
  const written = new Set(pages.flatMap(({ kind, covers }) => (kind === 'base' ? covers : [])));
  // A slug holds no quotation mark, so it can stand in a filter as it is.
  const view = { project: project.slug, noteType: NOTE_TYPE, decisionType: PAGE_TYPES.decision };
  return Object.entries(BASES)
    .filter(([name]) => !written.has(name) && !taken.has(nameKey(name)))
    .map(([name, template]) => ({
      kind: 'base',
      path: `${folder}/${name}`,
      content: renderTemplate(template, view),
      covers: [name],
    }));
}

/** Returns the vault paths written. */
export function writeBases(workspace: Workspace, project: Project): Promise<string[]> {
  return withLock(workspace, async () => {
    const written: string[] = [];
    for (const page of await planBases(workspace, project)) {
      if (await writePage(workspace, project, page)) written.push(page.path);
    }
    return written;
  });
}
