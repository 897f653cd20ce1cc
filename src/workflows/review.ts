import { keysOf, keysOfPage, renderReview, reviewAsText, type ReviewSetup } from '../core/pages/review/page';
import type { Period } from '../core/pages/review/period';
import { type ProjectReview, type Review, reviewOf, reviewProject } from '../core/pages/review/review';
import { Problem } from '../core/problem';
import { type Project, REVIEWS_FOLDER } from '../core/projects/project';
import { nameKey } from '../core/text/file-name';
import { describeDays } from '../core/time/calendar';
import { warnOnProblem } from '../ports/run';
import type { Workspace } from '../ports/workspace';
import { withLock } from '../store/lock';
import { loadTemplate, readPagesIn, takenNames } from '../store/pages';
import { appendState } from '../store/state';
import { openStore, type Store } from '../store/store';
import { readWritten } from './decisions';
import { whichFilesAreOutOfReach, whichHistoryIsOutOfReach } from './out-of-reach';
import { gather } from './plan-notes';

interface ReviewRequest {
  readonly period: Period;
  /** The slug of the one project that was asked for. */
  readonly only?: string;
  /** Write although the days are not over, or evidence is out of reach. */
  readonly anyway?: boolean;
  /** Write again a page that the user deleted. */
  readonly restore?: boolean;
}

export interface ReviewPlan {
  readonly review: Review;
  /** The review as it now stands, for pasting. */
  readonly text: string;
  /** Only a `new` page is written. `held` waits for evidence, and `running` for the last day to end. */
  readonly status: 'new' | 'exists' | 'deleted' | 'held' | 'running' | 'empty';
  /** In the vault, for a page that is `new` or `exists`. */
  readonly page?: string;
  /** The slugs of the projects whose evidence is partly out of reach. */
  readonly incomplete: readonly string[];
}

interface ReviewReading {
  readonly review: Review;
  readonly incomplete: readonly string[];
  readonly stores: readonly Store[];
}

/** Writes nothing. One project's problem does not keep the others from being shown. */
export async function readReview(
  workspace: Workspace,
  projects: readonly Project[],
  period: Period,
): Promise<ReviewReading> {
  const parts: ProjectReview[] = [];
  const stores: Store[] = [];
  const incomplete: string[] = [];
  for (const project of projects) {
    const read = await warnOnProblem(workspace.run, readProject(workspace, project, period));
    if (!read?.isWhole) incomplete.push(project.slug);
    if (!read) continue;
    parts.push(read.part);
    stores.push(read.store);
  }
  return { review: reviewOf(period, parts), incomplete, stores };
}

async function readProject(workspace: Workspace, project: Project, period: Period) {
  const store = await openStore(workspace, project);
  // Without an end, since later work closes open ends and reverses decisions.
  const range = { since: period.since };
  const sessions = await store.facts(range);
  const gathered = await gather(store, sessions, range);
  const { pageOf } = await readWritten(store, sessions);
  const record = { ...gathered, project: project.slug, done: store.state.done };
  const held = whichFilesAreOutOfReach(store) ?? (await whichHistoryIsOutOfReach(store, gathered));
  return { store, part: reviewProject(record, period, pageOf), isWhole: held === undefined };
}

export const planReview = async (
  workspace: Workspace,
  projects: readonly Project[],
  request: ReviewRequest,
): Promise<ReviewPlan> => planOf(workspace, await readReview(workspace, projects, request.period), request);

async function planOf(
  workspace: Workspace,
  reading: ReviewReading,
  request: ReviewRequest,
): Promise<ReviewPlan> {
  const { review, incomplete, stores } = reading;
  const setup = await setupOf(workspace, request.only);
  const plan = { review, incomplete, text: reviewAsText(review, setup) };
  const keys = keysOfReview(review, request.only);
  const wasWritten = stores.some(({ state }) =>
    state.pages.some(({ kind, covers }) => kind === 'review' && covers.some((key) => keys.includes(key))),
  );
  // The whole vault is searched only for a page that has left its folder.
  const page =
    (await findPage(workspace, REVIEWS_FOLDER, keys)) ??
    (wasWritten ? await findPage(workspace, '', keys) : undefined);

  if (page) return { ...plan, status: 'exists', page };
  if (wasWritten && !request.restore) return { ...plan, status: 'deleted' };
  if (review.projects.length === 0) return { ...plan, status: 'empty' };
  if (incomplete.length > 0 && !request.anyway) return { ...plan, status: 'held' };
  if (review.period.until >= setup.today && !request.anyway) return { ...plan, status: 'running' };
  return { ...plan, status: 'new', page: await freePath(workspace, request) };
}

/** Writes the page if it is due, after the quest files that it links to. */
export function writeReview(
  workspace: Workspace,
  projects: readonly Project[],
  request: ReviewRequest,
): Promise<ReviewPlan> {
  return withLock(workspace, async () => {
    const reading = await readReview(workspace, projects, request.period);
    const plan = await planOf(workspace, reading, request);
    if (plan.status !== 'new' || !plan.page) return plan;

    const told: Project[] = [];
    for (const store of reading.stores) {
      const part = plan.review.projects.find(({ project }) => project === store.project.slug);
      if (!part) continue;
      told.push(store.project);
      await store.questFiles.protect();
      await store.keep(part.sessions.map(({ session }) => session));
    }
    const { review } = await readReview(workspace, told, request.period);
    const content = renderReview(review, await setupOf(workspace, request.only));
    if (!(await workspace.vault.create(plan.page, content))) {
      throw new Problem(
        `${plan.page} was made by something else just now, so it was left as it is. Try again.`,
      );
    }
    // Each project remembers the page, so that removing one of them does not bring it back.
    const covers = keysOfReview(review, request.only);
    for (const project of told)
      await appendState(workspace, project, [{ fact: 'page', kind: 'review', path: plan.page, covers }]);
    return plan;
  });
}

export async function textOfReview(
  workspace: Workspace,
  projects: readonly Project[],
  period: Period,
): Promise<string> {
  const { review } = await readReview(workspace, projects, period);
  return reviewAsText(review, await setupOf(workspace));
}

/** The review's page, if it is in its folder. */
export const pageOfReview = (workspace: Workspace, review: Review): Promise<string | undefined> =>
  findPage(workspace, REVIEWS_FOLDER, keysOfReview(review));

async function setupOf(workspace: Workspace, only?: string): Promise<ReviewSetup> {
  const { calendar, machine } = workspace;
  const template = await loadTemplate(workspace, 'review');
  return { template, calendar, today: calendar.dayOf(machine.now()), only };
}

function keysOfReview({ period, projects }: Review, only?: string): string[] {
  const slugs = projects.map(({ project }) => project);
  return keysOf(period, slugs, only);
}

async function findPage(
  workspace: Workspace,
  folder: string,
  keys: readonly string[],
): Promise<string | undefined> {
  for await (const { path, text } of readPagesIn(workspace, folder)) {
    if (keysOfPage(text).some((key) => keys.includes(key))) return path;
  }
  return undefined;
}

/** The name starts with a word, since PAI takes one that starts with digits for a session note. */
async function freePath(workspace: Workspace, { period, only }: ReviewRequest): Promise<string> {
  const taken = await takenNames(workspace, REVIEWS_FOLDER);
  const stem = ['Review', describeDays(period), only].filter(Boolean).join(' ');
  let name = `${stem}.md`;
  for (let count = 2; taken.has(nameKey(name)); count++) name = `${stem} (${count}).md`;
  return `${REVIEWS_FOLDER}/${name}`;
}
