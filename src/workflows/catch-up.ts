import type { SessionDigest } from '../core/analysis/work/requests';
import type { DecisionDigest } from '../core/pages/decisions/entries';
import { plannedPaths } from '../core/pages/decisions/plan';
import { tickedNotes } from '../core/pages/notes/draft';
import type { NoteChoices } from '../core/pages/notes/plan';
import { isRecoverable } from '../core/problem';
import type { Project } from '../core/projects/project';
import { HOUR, MINUTE } from '../core/time/calendar';
import type { Workspace } from '../ports/workspace';
import { withLock } from '../store/lock';
import { readState } from '../store/state';
import { type LoadedSession, openLibrary, readLibrary, unkept } from '../store/store';
import { decisionDigest, planDuePages, writePlan } from './decisions';
import { openLastPass } from './last-pass';
import { notesDigest, planDigested } from './plan-notes';
import { writeDigested } from './write-notes';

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
    const done = await catchUpProject(workspace, project, options).catch((error: unknown): Done => {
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

async function catchUpProject(
  workspace: Workspace,
  project: Project,
  options: CatchUpOptions,
): Promise<Done> {
  const library = await openLibrary(workspace, project);
  const sessions = library.entries.length;
  const lastPass = await openLastPass(workspace, project);
  if (!options.restore && (await lastPass.stillHolds(library))) {
    return { sessions, deleted: lastPass.deleted };
  }

  const isTooSoon = options.automatic && lastPass.waitedFor < AUTOMATIC_PASS_INTERVAL;
  // A page is written once, so none is written while part of its evidence is still on its way.
  const isIncomplete = library.shelf.awaited.length > 0;
  if (options.pages && isIncomplete) {
    workspace.run.warn(`No pages of ${project.slug} are written until its quest files are downloaded.`);
  }
  const wantsPages = options.pages && !isTooSoon && !isIncomplete;
  if (!wantsPages && unkept(library).size === 0) return { sessions };

  async function work(): Promise<Done> {
    if (!wantsPages) return { sessions, quests: await keepQuests(workspace, project, options) };
    const { isWaiting, ...written } = await writeDue(workspace, project, options);
    if (!options.dryRun) await lastPass.record({ isWaiting, deleted: written.deleted });
    return { sessions, ...written };
  }
  return options.dryRun ? work() : withLock(workspace, work);
}

interface Options {
  readonly restore?: boolean;
  /** Otherwise the caller holds the lock. */
  readonly dryRun?: boolean;
}

/** Returns the quest files written. Given a visitor it goes through every session; otherwise only through those that changed. */
async function keepQuests(
  workspace: Workspace,
  project: Project,
  { dryRun }: Options,
  visit?: (session: LoadedSession) => void,
): Promise<string[]> {
  const library = await openLibrary(workspace, project);
  const only = visit ? undefined : unkept(library);
  const quests: string[] = [];
  try {
    for await (const session of readLibrary(workspace, library, { only, keep: !dryRun })) {
      const isDue = !session.isCurrent && !session.entry.isBlocked;
      if (session.wasWritten || isDue) quests.push(session.questPath);
      visit?.(session);
    }
  } finally {
    await library.close();
  }
  return quests;
}

/** Reads each session once, for its quest file, its notes and its decisions. Notes come before the pages that link to them. */
async function writeDue(workspace: Workspace, project: Project, options: Options) {
  const { dryRun, restore } = options;
  const state = await readState(workspace, project);
  const forNotes: SessionDigest[] = [];
  const forDecisions: DecisionDigest[] = [];
  const quests = await keepQuests(workspace, project, options, (session) => {
    forNotes.push(notesDigest(session, state, dryRun));
    forDecisions.push(decisionDigest(session, state));
  });

  const starts = forDecisions.map(({ start }) => start).filter((start) => start > 0);
  if (starts.length === 0) return { quests, deleted: 0, isWaiting: false };
  const since = workspace.calendar.dayOf(starts.reduce((first, start) => Math.min(first, start)));
  const { plan, notes } = await dueNotes(workspace, project, forNotes, since, options);

  const endedBefore = workspace.machine.now() - workspace.settings.gapHours * HOUR;
  const pages = await planDuePages(workspace, project, forDecisions, { endedBefore, restore });
  const inProgress = plan.skips.filter(({ isInProgress }) => isInProgress).length;
  return {
    quests,
    notes: notes.map(({ path }) => path),
    decisions: dryRun ? plannedPaths(pages) : await writePlan(workspace, pages),
    inProgress,
    deleted:
      plan.notes.filter(({ hold, place }) => hold?.kind === 'deleted' && !place).length +
      (restore ? 0 : pages.deleted),
    isWaiting: inProgress > 0 || forDecisions.some(({ end }) => end > endedBefore),
  };
}

async function dueNotes(
  workspace: Workspace,
  project: Project,
  digests: readonly SessionDigest[],
  since: string,
  { dryRun, restore }: Options,
) {
  const request = { range: { since }, onlyFinished: true };
  const choices: NoteChoices = { anyway: restore ? ['deleted'] : [] };
  if (dryRun) {
    const plan = (await planDigested(workspace, project, request, { digests })).choose(choices);
    return { plan, notes: tickedNotes(plan) };
  }
  const { plan, written } = await writeDigested(workspace, project, request, { digests }, choices);
  return { plan, notes: written };
}
