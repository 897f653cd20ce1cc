import { decisionsIn } from '../core/analysis/analyse';
import type { Decision } from '../core/analysis/decisions/decision';
import { type Signal, signalOf } from '../core/analysis/decisions/significance';
import { type Fact, NO_STATE, type State } from '../core/formats/state';
import {
  type ExistingPage,
  messageHashes,
  recognisePage,
  type Written,
  writtenIn,
} from '../core/pages/decisions/coverage';
import { type CrossReferences, crossReferences } from '../core/pages/decisions/cross-references';
import { type DecisionDigest, digestOf, type Entry } from '../core/pages/decisions/entries';
import { renderRecord } from '../core/pages/decisions/entry-view';
import { renderLog } from '../core/pages/decisions/log';
import {
  type DecisionChoices,
  type DecisionPlan,
  type DecisionsRequest,
  entriesToWrite,
  type Evidence,
  isRequested,
  planPages,
} from '../core/pages/decisions/plan';
import type { DecisionReport } from '../core/pages/decisions/report';
import { renderStar } from '../core/pages/decisions/star';
import { noteFinder } from '../core/pages/notes/existing';
import { decisionsFolder, type Project } from '../core/projects/project';
import { plural } from '../core/text/wording';
import { reachesInto } from '../core/time/calendar';
import type { Context, Workspace } from '../ports/workspace';
import { withLock } from '../store/lock';
import { repositoriesOf } from '../store/ownership';
import { loadTemplate, type Page, readProjectPages, takenNames, writePage } from '../store/pages';
import { type FileToRead, readAhead } from '../store/read-ahead';
import { readState, appendState } from '../store/state';
import { type LoadedSession, readSessions } from '../store/store';
import { readHistory } from './history';
import { readNotes } from './notes-folder';

/** Writes nothing. To try other choices, call `planPages` with the plan's evidence. */
export async function planDecisions(
  workspace: Workspace,
  project: Project,
  request: DecisionsRequest,
  choices?: DecisionChoices,
): Promise<DecisionPlan> {
  const state = await readState(workspace, project);
  const digests: DecisionDigest[] = [];
  for await (const loaded of readSessions(workspace, project, { only: request.only })) {
    digests.push(decisionDigest(loaded, state));
  }
  return planPages(await gatherEvidence(workspace, project, { request, digests, state }), choices);
}

async function gatherEvidence(
  workspace: Workspace,
  project: Project,
  { request, digests, state }: Pick<Evidence, 'request' | 'digests'> & { readonly state: State },
): Promise<Evidence> {
  return {
    project,
    request,
    digests,
    calendar: workspace.calendar,
    now: workspace.machine.now(),
    verdicts: state.decisions,
    written: await readWritten(workspace, project, state),
    takenNames: await takenNames(workspace, decisionsFolder(project)),
    noteOf: noteFinder(await readNotes(workspace, project), workspace.calendar),
  };
}

export const decisionDigest = (
  { quest, questPath, isCurrent, replayed }: LoadedSession,
  state: State,
): DecisionDigest => ({
  ...digestOf(quest.session, decisionsIn(quest, state), replayed),
  questPath: isCurrent ? questPath : undefined,
});

/** Finds the decision pages, logs and STAR pages by their content, wherever they lie in the project's folder. */
export async function readWritten(workspace: Workspace, project: Project, state?: State): Promise<Written> {
  const pages: ExistingPage[] = [];
  for await (const { path, text } of readProjectPages(workspace, project)) {
    const page = recognisePage(path, text);
    if (page) pages.push(page);
  }
  return writtenIn(pages, (state ?? (await readState(workspace, project))).pages);
}

/**
 * The pages of the user's significant decisions in sessions that ended by then, and no log.
 * Write the session notes before planning, so that the pages link to them.
 */
export async function planDuePages(
  workspace: Workspace,
  project: Project,
  digests: readonly DecisionDigest[],
  { endedBefore, restore }: { readonly endedBefore: number; readonly restore?: boolean },
): Promise<DecisionPlan> {
  const state = await readState(workspace, project);
  const finished = digests.filter(({ end }) => end <= endedBefore);
  const request = { range: {}, withoutLog: true };
  const evidence = await gatherEvidence(workspace, project, { request, digests: finished, state });
  return planPages(evidence, { restore });
}

export interface DecisionsResult {
  readonly plan: DecisionPlan;
  /** Vault paths, in the order of writing. */
  readonly written: readonly string[];
}

/** Plans afresh under the lock, remembers the user's choices, and writes. */
export function writeDecisions(
  workspace: Workspace,
  project: Project,
  request: DecisionsRequest,
  choices: DecisionChoices = {},
): Promise<DecisionsResult> {
  return withLock(workspace, async () => {
    const plan = await planDecisions(workspace, project, request, choices);
    const verdicts = verdictsIn(plan, choices);
    if (verdicts.length > 0) await appendState(workspace, project, verdicts);
    return { plan, written: await writePlan(workspace, plan) };
  });
}

function verdictsIn({ found, evidence }: DecisionPlan, { categories }: DecisionChoices): Fact[] {
  return found.flatMap(({ decision: { id }, isTicked }) => {
    const before = evidence.verdicts.get(id);
    const category = categories?.get(id) ?? before?.category;
    const isNews = isTicked !== (before?.wanted ?? true) || category !== before?.category;
    return isNews ? [{ fact: 'decision', id, wanted: isTicked, category }] : [];
  });
}

/** Whatever a page links to is written before it, so no interruption leaves a dead link. Hold the lock. */
export async function writePlan(workspace: Workspace, plan: DecisionPlan): Promise<string[]> {
  const { records, log, star, evidence } = plan;
  const entries = entriesToWrite(plan);
  if (entries.length === 0) return [];

  const templates = {
    record: await loadTemplate(workspace, 'decision'),
    log: log ? await loadTemplate(workspace, 'log') : '',
    star: star ? await loadTemplate(workspace, 'star') : '',
  };
  const references = await prepareReferences(workspace, plan, entries);
  const total = records.length + [log, star].filter(Boolean).length;
  const written: string[] = [];
  async function write(page: Omit<Page, 'covers'>, told: readonly Entry[]): Promise<void> {
    workspace.run.progress('Writing pages', written.length, total);
    const covers = told.flatMap(({ decision }) => messageHashes(decision));
    if (await writePage(workspace, evidence.project, { ...page, covers })) written.push(page.path);
  }

  for (const { path, entry } of records) {
    const content = renderRecord(templates.record, entry.decision, evidence, references);
    await write({ kind: 'decision', path, content }, [entry]);
  }
  if (log) {
    const content = renderLog(templates.log, log, plan, references);
    await write({ kind: 'log', path: log.path, content }, log.entries);
  }
  if (star) {
    const content = renderStar(templates.star, star.stories, evidence, references);
    const actions = star.stories.flatMap((story) => story.actions);
    await write({ kind: 'star', path: star.path, content }, actions);
  }
  return written;
}

/** Reads the commits that followed the entries, and writes the quest files that they will link to. */
async function prepareReferences(
  workspace: Workspace,
  plan: DecisionPlan,
  entries: readonly Entry[],
): Promise<CrossReferences> {
  const { project, digests, calendar } = plan.evidence;
  const sources = [...new Set(entries.map(({ source }) => source))];
  // The range has no end: a revert may come at any later time.
  const [since] = sources.map(({ start }) => calendar.dayOf(start)).sort();
  const traces = digests.map(({ trace }) => trace);
  const history = await readHistory(workspace, await repositoriesOf(workspace, project), { since }, traces);

  const quests = new Map(
    digests.flatMap(({ session, questPath }) => (questPath ? [[session, questPath]] : [])),
  );
  const only = new Set(sources.map(({ session }) => session).filter((session) => !quests.has(session)));
  for await (const kept of only.size > 0 ? readSessions(workspace, project, { only, keep: true }) : []) {
    if (kept.isCurrent) quests.set(kept.quest.session.id, kept.questPath);
  }
  return crossReferences(plan, history, quests);
}

/** The decisions in some transcripts. Needs no vault or repository, and holds one session at a time. */
export async function decisionsInFiles(
  context: Context,
  files: readonly FileToRead[],
  request: DecisionsRequest,
): Promise<DecisionReport> {
  const { calendar, run } = context;
  const sessions: { signal: Signal }[] = [];
  const decisions: Decision[] = [];
  const read = readAhead(context, files);
  for (const [index, { path }] of files.entries()) {
    run.progress('Reading sessions', index, files.length);
    await run.yieldToUi();
    const session = await read(path);
    if (!session || !reachesInto(session, request.range, calendar)) continue;
    const found = decisionsIn({ session }, NO_STATE);
    sessions.push({ signal: signalOf(session, found) });
    // A piece of a string keeps the whole alive; a copy lets the session go.
    decisions.push(...structuredClone(found.filter((decision) => isRequested(decision, request, calendar))));
  }
  return { scope: plural(files.length, 'file'), range: request.range, sessions, decisions };
}
