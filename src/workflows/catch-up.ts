import type { Facts } from '../core/analysis/analyse';
import { plannedPaths } from '../core/pages/decisions/plan';
import { tickedNotes } from '../core/pages/notes/draft';
import type { NoteChoices } from '../core/pages/notes/plan';
import { isRecoverable } from '../core/problem';
import { collapseHome, expandHome } from '../core/projects/paths';
import type { Project } from '../core/projects/project';
import { HOUR, MINUTE } from '../core/time/calendar';
import type { Workspace } from '../ports/workspace';
import { repositoriesOf } from '../store/ownership';
import { openStore, type Store, withStore } from '../store/store';
import { planDecisionsOf, writePlan } from './decisions';
import { openLastPass } from './last-pass';
import { whichFilesAreOutOfReach, whichHistoryIsOutOfReach } from './out-of-reach';
import { gather, planGathered } from './plan-notes';
import { type Refiner, standingRefiner } from './refine-first';
import { writeGathered } from './write-notes';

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
  /** Has a model read the sessions first, in place of this device's standing consent. False writes without one. */
  readonly refiner?: ((project: Project) => Refiner) | false;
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
  /** Notes that were held back, since another note may tell their commits already. */
  readonly doubtful?: number;
  /** Sessions of Codex's that are left out until the user says whether they may join. */
  readonly codexWaiting?: number;
  /** Why no page was written for now. The sessions are kept, and a later run finishes. */
  readonly held?: string;
  /** The pages are held only because the user's model has not read their sessions, and can be written without it. */
  readonly waitsForModel?: true;
  /** Why the project was not finished. */
  readonly problem?: string;
}

type Done = Partial<Omit<CatchUpReport, 'project'>>;

/** A pass stops short of the pages when the model has yet to read sessions. `due` are those that the pages rest on. */
type Pass = Done & { readonly unread?: { readonly due: readonly string[]; readonly all: readonly string[] } };
type PassOptions = CatchUpOptions & Partial<Pick<Refiner, 'since'>>;

/** Keeps every session and writes the pages that are due. One project's problem does not stop the others. */
export async function catchUp(
  workspace: Workspace,
  projects: readonly Project[],
  options: CatchUpOptions,
): Promise<CatchUpReport[]> {
  await warnOfOverlaps(workspace, projects);
  const reports: CatchUpReport[] = [];
  for (const project of projects) {
    const done = await refineAndCatchUp(workspace, project, options).catch((error: unknown): Done => {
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

/** The model is asked between two passes, since it may take minutes and a pass holds the lock. */
async function refineAndCatchUp(
  workspace: Workspace,
  project: Project,
  options: CatchUpOptions,
): Promise<Done> {
  const refiner = await refinerFor(workspace, project, options);
  const { unread, ...first } = await pass(workspace, project, { ...options, since: refiner?.since });
  if (!refiner || !unread) return first;

  const shortfall = await refiner.refine(unread.all);
  if (shortfall?.sessions.some((id) => unread.due.includes(id))) {
    const held = `The pages of ${project.slug} wait for your model. ${shortfall.reason}`;
    workspace.run.warn(held);
    return { ...first, held, waitsForModel: true };
  }
  if (shortfall)
    workspace.run.warn(`Your model has not read every session of ${project.slug}. ${shortfall.reason}`);
  const second = await pass(workspace, project, options);
  return { ...second, quests: [...new Set([first, second].flatMap(({ quests = [] }) => quests))] };
}

async function refinerFor(workspace: Workspace, project: Project, options: CatchUpOptions) {
  if (!options.pages || options.refiner === false) return undefined;
  if (options.refiner) return options.refiner(project);
  return options.dryRun ? undefined : standingRefiner(workspace, project, options.automatic);
}

function pass(workspace: Workspace, project: Project, options: PassOptions): Promise<Pass> {
  const work = async (store: Store): Promise<Pass> => ({
    ...(await catchUpProject(store, options)),
    codexWaiting: store.found.codexWaiting || undefined,
  });
  return options.dryRun ? openStore(workspace, project).then(work) : withStore(workspace, project, work);
}

async function catchUpProject(store: Store, options: PassOptions): Promise<Pass> {
  const sessions = store.sessions.length;
  const keeping = options.dryRun ? 'plan' : 'write';
  const lastPass = await openLastPass(store);
  const isAskedForMore = Boolean(options.restore) || Boolean(options.refiner);
  if (!isAskedForMore && (await lastPass.stillHolds())) return { sessions, deleted: lastPass.deleted };

  const isTooSoon = options.automatic && lastPass.waitedFor < AUTOMATIC_PASS_INTERVAL;
  if (!options.pages || isTooSoon) {
    const unkept = store.unkept.map(({ id }) => id);
    await store.keep(unkept, keeping);
    return { sessions, quests: [...store.written] };
  }
  const { isWaiting, ...done } = await writeDue(store, await store.facts({}, keeping), options);
  if (done.held) store.workspace.run.warn(done.held);
  else if (!options.dryRun && !done.unread)
    await lastPass.record({ isWaiting: isWaiting ?? false, deleted: done.deleted ?? 0 });
  return { sessions, quests: [...store.written], ...done };
}

/** Notes come before the decision pages that link to them. No log is written unasked. */
async function writeDue(
  store: Store,
  sessions: readonly Facts[],
  { dryRun, restore, since: refiningSince }: PassOptions,
): Promise<Pass & { isWaiting?: boolean }> {
  const { calendar, machine, settings } = store.workspace;
  const heldForFiles = whichFilesAreOutOfReach(store);
  if (heldForFiles) return { held: heldForFiles };
  const starts = sessions.map(({ start }) => start).filter((start) => start > 0);
  if (starts.length === 0) return {};

  const since = calendar.dayOf(starts.reduce((first, start) => Math.min(first, start)));
  const request = { range: { since }, onlyFinished: true };
  const gathered = await gather(store, sessions, request.range);
  const heldForHistory = await whichHistoryIsOutOfReach(store, gathered);
  if (heldForHistory) return { held: heldForHistory };

  const choices: NoteChoices = { anyway: restore ? ['deleted'] : [] };
  const finished = sessions.filter(({ end }) => end <= machine.now() - settings.gapHours * HOUR);
  const planNotes = async () => (await planGathered(store, gathered, request)).choose(choices);
  const planPages = () => planDecisionsOf(store, finished, { range: {}, withoutLog: true }, { restore });
  if (refiningSince !== undefined) {
    const sources = [
      ...tickedNotes(await planNotes()).flatMap((note) => note.sessions),
      ...(await planPages()).records.map(({ entry }) => entry.source.id),
    ];
    const due = unreadAmong(sessions.filter(({ id }) => sources.includes(id)));
    const all = [...new Set([...due, ...unreadAmong(finished.filter(({ end }) => end >= refiningSince))])];
    if (all.length > 0) return { unread: { due, all } };
  }

  const preview = dryRun ? await planNotes() : undefined;
  const { plan, written } = preview
    ? { plan: preview, written: tickedNotes(preview) }
    : await writeGathered(store, gathered, request, choices);

  const pages = await planPages();
  const inProgress = plan.skips.filter(({ isInProgress }) => isInProgress).length;
  const unwritten = plan.notes.flatMap(({ hold, place }) => (hold && !place ? hold : []));
  const isOurs = (path?: string) => gathered.notes.some((note) => note.path === path && note.record);
  return {
    notes: written.map(({ path }) => path),
    decisions: dryRun ? plannedPaths(pages) : await writePlan(store, pages),
    inProgress,
    deleted: unwritten.filter(({ kind }) => kind === 'deleted').length + (restore ? 0 : pages.deleted),
    doubtful: unwritten.filter(({ kind, path }) => kind === 'covered' && isOurs(path)).length || undefined,
    isWaiting: inProgress > 0 || finished.length < sessions.length,
  };
}

const unreadAmong = (sessions: readonly Facts[]): string[] =>
  sessions.filter(({ prose, turnCount }) => turnCount > 0 && !prose?.isComplete).map(({ id }) => id);

/** Each project writes its own pages, so work that two of them claim is told twice. */
async function warnOfOverlaps(workspace: Workspace, projects: readonly Project[]): Promise<void> {
  const { machine, run } = workspace;
  const owners = new Map<string, string>();
  const everyProject = new Map(
    [...workspace.settings.projects, ...projects].map((project) => [project.slug, project]),
  );
  for (const project of everyProject.values()) {
    const mapped = project.transcriptFolders.map((folder) => expandHome(folder, machine.home));
    for (const folder of [...(await repositoriesOf(workspace, project)), ...mapped]) {
      const other = owners.get(folder) ?? project.slug;
      owners.set(folder, other);
      if (other === project.slug) continue;
      run.warn(
        `The projects ${other} and ${project.slug} overlap: both have ${collapseHome(folder, machine.home)}, so its work is written twice. Remove it from one of them.`,
      );
    }
  }
}
