import { join } from 'node:path';
import { treeOf } from '../core/analysis/analyse';
import { type LessonSource, type Occurrence, occurrencesIn } from '../core/analysis/insights/occurrences';
import type { FactOf, State } from '../core/formats/state';
import { findLessons } from '../core/pages/lessons/find';
import type { InstructionFile } from '../core/pages/lessons/instructions';
import { isWanted, type Lesson, type Verdict, withVerdict } from '../core/pages/lessons/lesson';
import { coverOf, renderLessons } from '../core/pages/lessons/page';
import { namerFor } from '../core/projects/file-names';
import { type Project, projectFolder } from '../core/projects/project';
import { readText } from '../ports/files';
import { warnOnProblem } from '../ports/run';
import { maskerFor, type Workspace } from '../ports/workspace';
import { withLock } from '../store/lock';
import { repositoriesOf } from '../store/ownership';
import { loadTemplate, type Page, takenNames, writePage } from '../store/pages';
import { readState, appendState } from '../store/state';
import { type LoadedSession, readSessions } from '../store/store';

export interface LessonsPlan {
  /** Best first, dismissed ones last. */
  readonly lessons: readonly Lesson[];
  readonly sessions: number;
  /** The dated page's path in the vault. Left out when earlier pages already tell it all. */
  readonly page?: string;
}

const INSTRUCTION_FILES = ['CLAUDE.md', 'AGENTS.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];

export async function planLessons(workspace: Workspace, project: Project): Promise<LessonsPlan> {
  const state = await readState(workspace, project);
  const perSession: Occurrence[][] = [];
  for await (const loaded of readSessions(workspace, project)) {
    perSession.push(occurrencesIn(lessonSourceOf(loaded, state)));
  }
  const lessons = await lessonsFrom(workspace, project, state, perSession.flat());

  const told = new Set(state.pages.flatMap(({ kind, covers }) => (kind === 'lessons' ? covers : [])));
  const isNews = lessons.filter(isWanted).some((lesson) => !told.has(coverOf(lesson)));
  return {
    lessons,
    sessions: perSession.length,
    page: isNews ? await pagePath(workspace, project) : undefined,
  };
}

export async function lessonsFrom(
  workspace: Workspace,
  project: Project,
  state: State,
  occurrences: readonly Occurrence[],
): Promise<Lesson[]> {
  return findLessons(occurrences, state.lessons, await readInstructions(workspace, project));
}

export const lessonSourceOf = (
  { quest, replayed, isKept, questPath }: LoadedSession,
  state: State,
): LessonSource => ({
  tree: treeOf(quest, state),
  replayed,
  questPath: isKept ? questPath : undefined,
});

async function readInstructions(workspace: Workspace, project: Project): Promise<InstructionFile[]> {
  const { machine, run } = workspace;
  const found: InstructionFile[] = [];
  for (const repository of await repositoriesOf(workspace, project)) {
    for (const name of INSTRUCTION_FILES) {
      const path = join(repository, name);
      const stat = await warnOnProblem(run, machine.files.stat(path));
      const text =
        stat?.isFolder === false ? await warnOnProblem(run, readText(machine.files, path)) : undefined;
      if (stat && text) found.push({ name, text: maskerFor(workspace).mask(text), modified: stat.modified });
    }
  }
  return found;
}

async function pagePath(workspace: Workspace, project: Project): Promise<string> {
  const { calendar, machine } = workspace;
  const folder = projectFolder(project);
  const namer = namerFor(project, await takenNames(workspace, folder), folder);
  return namer.dated('lessons', calendar.dayOf(machine.now()), calendar.clockOf(machine.now()));
}

/** Saves the dated page, with the quest files that its quotes open. */
export function writeLessons(workspace: Workspace, project: Project): Promise<LessonsPlan> {
  return withLock(workspace, async () => {
    const { calendar, machine } = workspace;
    const plan = await planLessons(workspace, project);
    if (!plan.page) return plan;

    const template = await loadTemplate(workspace, 'lessons');
    const lessons = await withQuestFiles(workspace, project, plan.lessons.filter(isWanted));
    const day = calendar.dayOf(machine.now());
    const content = renderLessons(template, { project: project.slug, day, lessons }, calendar);
    const page: Page = { kind: 'lessons', path: plan.page, content, covers: lessons.map(coverOf) };
    const isWritten = await writePage(workspace, project, page);
    await rememberAdoptions(workspace, project, lessons);
    return {
      ...plan,
      lessons: [...lessons, ...plan.lessons.slice(lessons.length)],
      page: isWritten ? plan.page : undefined,
    };
  });
}

/** Remembers what the user did with a lesson, and returns it as it now stands. */
export async function judgeLesson(
  workspace: Workspace,
  project: Project,
  lesson: Lesson,
  verdict: Verdict,
): Promise<Lesson> {
  const text = 'text' in verdict ? maskerFor(workspace).mask(verdict.text) : undefined;
  const fact: FactOf<'lesson'> = {
    fact: 'lesson',
    id: lesson.id,
    verdict: verdict.verdict,
    time: workspace.machine.now(),
    text,
  };
  await appendState(workspace, project, [fact]);
  return withVerdict(lesson, fact);
}

async function withQuestFiles(
  workspace: Workspace,
  project: Project,
  lessons: readonly Lesson[],
): Promise<Lesson[]> {
  const only = new Set(lessons.flatMap(({ quotes }) => quotes.map(({ session }) => session)));
  const paths = new Map<string, string>();
  for await (const { quest, isKept, questPath } of readSessions(workspace, project, { only, keep: true })) {
    if (isKept) paths.set(quest.session.id, questPath);
  }
  return lessons.map((lesson) => ({
    ...lesson,
    quotes: lesson.quotes.map((quote) => ({ ...quote, questPath: paths.get(quote.session) })),
  }));
}

/** Any later edit of CLAUDE.md moves its date, so the first one seen is kept. */
async function rememberAdoptions(
  workspace: Workspace,
  project: Project,
  lessons: readonly Lesson[],
): Promise<void> {
  const facts = (await readState(workspace, project)).lessons;
  const known = new Set(facts.filter(({ verdict }) => verdict === 'adopted').map(({ id }) => id));
  const adoptions = lessons.flatMap(({ id, held }): FactOf<'lesson'>[] =>
    held && !known.has(id) ? [{ fact: 'lesson', id, verdict: 'adopted', time: held.since }] : [],
  );
  await appendState(workspace, project, adoptions);
}
