import type { Facts } from '../core/analysis/analyse';
import { plannedPaths } from '../core/pages/decisions/plan';
import { tickedNotes } from '../core/pages/notes/draft';
import type { NoteChoices } from '../core/pages/notes/plan';
import { isRecoverable } from '../core/problem';
import type { Project } from '../core/projects/project';
import { type Day, HOUR, MINUTE } from '../core/time/calendar';
import type { Workspace } from '../ports/workspace';
import { openStore, Store, withStore } from '../store/store';
import { planDecisionsOf, writePlan } from './decisions';
import { openLastPass } from './last-pass';
import { gather, planGathered } from './plan-notes';
import { writeNotesOf } from './write-notes';

/** While work goes on, transcripts change by the minute, but a page falls due only hours later. */
const AUTOMATIC_PASS_INTERVAL = 30 * MINUTE;

export interface CatchUpOptions {
  /** Without this, only quest files are kept. */
  readonly pages: boolean;
  /** Writes again the pages that the user deleted. */
  readonly restore?: boolean;
  readonly dryRun?: boolean;
  /** Nobody is waiting for the result. */
  readonly automatic?: boolean;
}

/** What was written, or in a dry run would be, as vault paths. */
export interface CatchUpReport {
  readonly project: string;
  readonly sessions: number;
  readonly quests: readonly string[];
  readonly notes: readonly string[];
  readonly decisions: readonly string[];
  /** Work blocks that are not over yet. */
  readonly inProgress: number;
  /** Pages that the user deleted, and that stay deleted. */
  readonly deleted: number;
  /** Why the project was not finished. */
  readonly problem?: string;
}

type Done = Partial<Omit<CatchUpReport, 'project'>>;

/** Keeps every session and writes the pages that are due. One project's problem does not stop the others. */
export async function catchUp(
  workspace: Workspace,
  projects: readonly Project[],
  options: CatchUpOptions,
): Promise<CatchUpReport[]> {
  const reports: CatchUpReport[] = [];
  for (const project of projects) {
    const work = (store: Store) => catchUpProject(store, options);
    const doing = options.dryRun
      ? openStore(workspace, project).then(work)
      : withStore(workspace, project, work);
    const done = await doing.catch((error: unknown): Done => {
      if (!isRecoverable(error)) throw error;
      return { problem: error.message };
    });
    reports.push({
      project: project.slug,
      sessions: 0,
      quests: [],
      notes: [],
      decisions: [],
      inProgress: 0,
      deleted: 0,
      ...done,
    });
  }
  return reports;
}

async function catchUpProject(store: Store, options: CatchUpOptions): Promise<Done> {
  const { workspace, project } = store;
  const sessions = store.sessions.length;
  const keeping = options.dryRun ? 'plan' : 'write';
  const lastPass = await openLastPass(store);
  if (!options.restore && (await lastPass.stillHolds())) return { sessions, deleted: lastPass.deleted };

  const isTooSoon = options.automatic && lastPass.waitedFor < AUTOMATIC_PASS_INTERVAL;
  // A page is written once, so none is written while part of its evidence is still on its way.
  const isIncomplete = store.found.questFolder.awaited.length > 0;
  if (options.pages && isIncomplete) {
    workspace.run.warn(`No pages of ${project.slug} are written until its quest files are downloaded.`);
  }
  if (!options.pages || isTooSoon || isIncomplete) {
    await store.keep(
      store.unkept.map(({ id }) => id),
      keeping,
    );
    return { sessions, quests: [...store.written] };
  }
  const { isWaiting, ...written } = await writeDue(store, await store.facts({}, keeping), options);
  if (!options.dryRun) await lastPass.record({ isWaiting, deleted: written.deleted });
  return { sessions, quests: [...store.written], ...written };
}

/** Notes come before the decision pages that link to them. No log is written unasked. */
async function writeDue(store: Store, sessions: readonly Facts[], options: CatchUpOptions) {
  const { calendar, machine, settings } = store.workspace;
  const { dryRun, restore } = options;
  const starts = sessions.map(({ start }) => start).filter((start) => start > 0);
  if (starts.length === 0) return { deleted: 0, isWaiting: false };

  const since = calendar.dayOf(starts.reduce((first, start) => Math.min(first, start)));
  const { plan, written } = await dueNotes(store, sessions, since, options);
  const finished = sessions.filter(({ end }) => end <= machine.now() - settings.gapHours * HOUR);
  const pages = await planDecisionsOf(store, finished, { range: {}, withoutLog: true }, { restore });
  const inProgress = plan.skips.filter(({ isInProgress }) => isInProgress).length;
  return {
    notes: written.map(({ path }) => path),
    decisions: dryRun ? plannedPaths(pages) : await writePlan(store, pages),
    inProgress,
    deleted:
      plan.notes.filter(({ hold, place }) => hold?.kind === 'deleted' && !place).length +
      (restore ? 0 : pages.deleted),
    isWaiting: inProgress > 0 || finished.length < sessions.length,
  };
}

async function dueNotes(
  store: Store,
  sessions: readonly Facts[],
  since: Day,
  { dryRun, restore }: CatchUpOptions,
) {
  const request = { range: { since }, onlyFinished: true };
  const choices: NoteChoices = { anyway: restore ? ['deleted'] : [] };
  if (!dryRun) return writeNotesOf(store, sessions, request, choices);
  const plan = (await planGathered(store, await gather(store, sessions, request.range), request)).choose(
    choices,
  );
  return { plan, written: tickedNotes(plan) };
}
