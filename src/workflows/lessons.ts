import { join } from 'node:path';
import type { Facts } from '../core/analysis/analyse';
import type { FactOf } from '../core/formats/state';
import { findLessons } from '../core/pages/lessons/find';
import type { InstructionFile } from '../core/pages/lessons/instructions';
import { isWanted, type Lesson, type Verdict, withVerdict } from '../core/pages/lessons/lesson';
import { coverOf, renderLessons, tells } from '../core/pages/lessons/page';
import { Problem } from '../core/problem';
import { namerFor } from '../core/projects/file-names';
import { type Project, projectFolder } from '../core/projects/project';
import { readText } from '../ports/files';
import { warnOnProblem } from '../ports/run';
import { maskerFor, onDisk, type Workspace } from '../ports/workspace';
import { repositoriesOf } from '../store/ownership';
import { loadTemplate, type Page, takenNames, writePage } from '../store/pages';
import { appendState, readState } from '../store/state';
import { openStore, type Store, withStore } from '../store/store';

export interface LessonsPlan {
  /** Best first, dismissed ones last. */
  readonly lessons: readonly Lesson[];
  readonly sessions: number;
  /** The dated page's path in the vault. Left out when earlier pages already tell it all. */
  readonly page?: string;
}

interface Saving {
  /** The user asks for a page here and now, so one that is no longer in its place does not count. */
  readonly replacesMissing?: boolean;
}

const INSTRUCTION_FILES = ['CLAUDE.md', 'AGENTS.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];

export const planLessons = async (workspace: Workspace, project: Project): Promise<LessonsPlan> =>
  planLessonsOf(await openStore(workspace, project));

async function planLessonsOf(store: Store, { replacesMissing }: Saving = {}): Promise<LessonsPlan> {
  const { workspace, project } = store;
  const sessions = await store.facts();
  const lessons = await lessonsIn(store, sessions);
  const earlier = (await earlierPages(store)).filter(({ text }) => text !== undefined || !replacesMissing);
  const isNews = lessons.filter(isWanted).some((lesson) => !earlier.some((page) => tells(page, lesson)));
  return {
    lessons,
    sessions: sessions.length,
    page: isNews ? await pagePath(workspace, project) : undefined,
  };
}

function earlierPages({ workspace, state }: Store): Promise<{ covers: readonly string[]; text?: string }[]> {
  const { machine, run } = workspace;
  const read = (path: string) => warnOnProblem(run, readText(machine.files, onDisk(workspace, path)));
  const pages = state.pages.filter(({ kind }) => kind === 'lessons');
  return Promise.all(pages.map(async ({ path, covers }) => ({ covers, text: await read(path) })));
}

export async function lessonsIn(
  { workspace, project, state }: Store,
  sessions: readonly Facts[],
): Promise<Lesson[]> {
  const occurrences = sessions.flatMap(({ occurrences: own, agent, questPath }) =>
    own.map((occurrence) => ({ ...occurrence, agent, quote: { ...occurrence.quote, questPath } })),
  );
  const runs = sessions.flatMap(({ programRuns }) => programRuns);
  return findLessons(occurrences, runs, state.lessons, await readInstructions(workspace, project));
}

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
export function writeLessons(workspace: Workspace, project: Project, saving?: Saving): Promise<LessonsPlan> {
  return withStore(workspace, project, async (store) => {
    const { calendar, machine } = workspace;
    const plan = await planLessonsOf(store, saving);
    if (!plan.page) return plan;

    const template = await loadTemplate(workspace, 'lessons');
    const lessons = await withQuestFiles(store, plan.lessons.filter(isWanted));
    const day = calendar.dayOf(machine.now());
    const content = renderLessons(template, { project: project.slug, day, lessons }, calendar);
    const page: Page = { kind: 'lessons', path: plan.page, content, covers: lessons.map(coverOf) };
    if (!(await writePage(workspace, project, page))) {
      throw new Problem(
        `${plan.page} was made by something else just now, so the lessons were not saved. Try again.`,
      );
    }
    await rememberAdoptions(workspace, project, lessons);
    return { ...plan, lessons: [...lessons, ...plan.lessons.slice(lessons.length)] };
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

async function withQuestFiles(store: Store, lessons: readonly Lesson[]): Promise<Lesson[]> {
  const paths = await store.keep(lessons.flatMap(({ quotes }) => quotes.map(({ session }) => session)));
  return lessons.map((lesson) => ({
    ...lesson,
    quotes: lesson.quotes.map((quote) => ({ ...quote, questPath: paths.get(quote.session) })),
  }));
}
