import { isQuotable } from '../core/analysis/work/requests';
import { describeOpenEnd } from '../core/analysis/work/still-open';
import { groupByEach } from '../core/collections';
import type { LeftTodo } from '../core/history/todos';
import { outcomesOf } from '../core/pages/decisions/outcomes';
import type { Portion } from '../core/pages/notes/coverage';
import { workIn } from '../core/pages/notes/evidence';
import { noteFinder } from '../core/pages/notes/existing';
import {
  decisionsByCategory,
  type OpenIssue,
  type Overview,
  sessionDetours,
  type WorkDay,
  type WorkSurvey,
} from '../core/pages/overview/overview';
import { openItems } from '../core/pages/review/left-off';
import type { Project } from '../core/projects/project';
import type { Day } from '../core/time/calendar';
import type { Workspace } from '../ports/workspace';
import { openStore } from '../store/store';
import { readWritten } from './decisions';
import { lessonsIn } from './lessons';
import { gather, type Gathered } from './plan-notes';
import { readTodos } from './repositories';

/** Writes nothing. */
export async function readOverview(workspace: Workspace, project: Project): Promise<Overview> {
  const store = await openStore(workspace, project);
  const sessions = await store.facts();
  const gathered = await gather(store, sessions, {});
  const decisions = sessions.flatMap((facts) => facts.decisions);
  const outcomes = outcomesOf(decisions, gathered.evidence.history);
  return {
    ...(await surveyWork(workspace, gathered)),
    sessions: sessions
      .map((facts) => sessionDetours(facts, workspace.calendar))
      .filter(({ turns }) => turns > 0),
    decisions: decisionsByCategory(sessions, (await readWritten(store, sessions)).pageOf, outcomes),
    lessons: await lessonsIn(store, sessions),
  };
}

/** Every day of a project's work with the notes that cover it, and the issues that are still open. */
async function surveyWork(workspace: Workspace, gathered: Gathered): Promise<WorkSurvey> {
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
