import { analyse, type Facts } from '../core/analysis/analyse';
import type { Decision } from '../core/analysis/decisions/decision';
import type { Signal } from '../core/analysis/decisions/significance';
import type { Fact } from '../core/formats/state';
import {
  type ExistingPage,
  messageHashes,
  recognisePage,
  type Written,
  writtenIn,
} from '../core/pages/decisions/coverage';
import { type CrossReferences, crossReferences } from '../core/pages/decisions/cross-references';
import type { Entry } from '../core/pages/decisions/entries';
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
import { repositoriesOf } from '../store/ownership';
import { loadTemplate, type Page, readProjectPages, takenNames, writePage } from '../store/pages';
import { type FileToRead, readAhead } from '../store/read-ahead';
import { appendState } from '../store/state';
import { openStore, Store, withStore } from '../store/store';
import { readHistory } from './history';
import { readNotes } from './notes-folder';

/** Writes nothing. To try other choices, call `planPages` with the plan's evidence. */
export async function planDecisions(
  workspace: Workspace,
  project: Project,
  request: DecisionsRequest,
  choices?: DecisionChoices,
): Promise<DecisionPlan> {
  const store = await openStore(workspace, project);
  return planDecisionsOf(store, await store.facts(), request, choices);
}

/** Write the session notes before planning, so that the pages link to them. */
export async function planDecisionsOf(
  store: Store,
  sessions: readonly Facts[],
  request: DecisionsRequest,
  choices?: DecisionChoices,
): Promise<DecisionPlan> {
  const { workspace, project, state } = store;
  const evidence: Evidence = {
    project,
    request,
    facts: sessions.filter(({ id }) => request.only?.has(id) ?? true),
    calendar: workspace.calendar,
    now: workspace.machine.now(),
    verdicts: state.decisions,
    written: await readWritten(store),
    takenNames: await takenNames(workspace, decisionsFolder(project)),
    noteOf: noteFinder(await readNotes(workspace, project), workspace.calendar),
  };
  return planPages(evidence, choices);
}

/** Finds the decision pages, logs and STAR pages by their content, wherever they lie in the project's folder. */
export async function readWritten({ workspace, project, state }: Store): Promise<Written> {
  const pages: ExistingPage[] = [];
  for await (const { path, text } of readProjectPages(workspace, project)) {
    const page = recognisePage(path, text);
    if (page) pages.push(page);
  }
  return writtenIn(pages, state.pages);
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
  return withStore(workspace, project, async (store) => {
    const plan = await planDecisionsOf(store, await store.facts(), request, choices);
    const verdicts = verdictsIn(plan, choices);
    if (verdicts.length > 0) await appendState(workspace, project, verdicts);
    return { plan, written: await writePlan(store, plan) };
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
export async function writePlan(store: Store, plan: DecisionPlan): Promise<string[]> {
  const { workspace } = store;
  const { records, log, star, evidence } = plan;
  const entries = entriesToWrite(plan);
  if (entries.length === 0) return [];

  const templates = {
    record: await loadTemplate(workspace, 'decision'),
    log: log ? await loadTemplate(workspace, 'log') : '',
    star: star ? await loadTemplate(workspace, 'star') : '',
  };
  const references = await prepareReferences(store, plan, entries);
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
  store: Store,
  plan: DecisionPlan,
  entries: readonly Entry[],
): Promise<CrossReferences> {
  const { workspace, project } = store;
  const { facts, calendar } = plan.evidence;
  const sources = [...new Set(entries.map(({ source }) => source))];
  // The range has no end: a revert may come at any later time.
  const [since] = sources.map(({ start }) => calendar.dayOf(start)).sort();
  const traces = facts.map(({ trace }) => trace);
  const history = await readHistory(workspace, await repositoriesOf(workspace, project), { since }, traces);
  const kept = facts.filter((session) => session.questPath ?? sources.includes(session));
  return crossReferences(plan, history, await store.keep(kept.map(({ id }) => id)));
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
    const { signal, decisions: found } = analyse({ session });
    sessions.push({ signal });
    decisions.push(...found.filter((decision) => isRequested(decision, request, calendar)));
  }
  return { scope: plural(files.length, 'file'), range: request.range, sessions, decisions };
}
