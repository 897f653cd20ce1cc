import { isInventedId } from '../core/agents/claude/prompt-history';
import type { Facts } from '../core/analysis/analyse';
import type { Decision } from '../core/analysis/decisions/decision';
import type { Signal } from '../core/analysis/decisions/significance';
import type { Fact, State } from '../core/formats/state';
import type { History } from '../core/history/commit';
import {
  doubtMarks,
  type ExistingPage,
  messageHashes,
  recognisePage,
  storyMarks,
  type Written,
  writtenIn,
} from '../core/pages/decisions/coverage';
import { type CrossReferences, crossReferences } from '../core/pages/decisions/cross-references';
import { entriesIn } from '../core/pages/decisions/entries';
import { renderRecord } from '../core/pages/decisions/entry-view';
import { renderLog } from '../core/pages/decisions/log';
import { type Outcomes, outcomesOf } from '../core/pages/decisions/outcomes';
import {
  type DecisionChoices,
  type DecisionPlan,
  type DecisionsRequest,
  entriesToWrite,
  type Evidence,
  isRequested,
  outlineOf,
  plannedPaths,
  planPages,
  verdictOn,
} from '../core/pages/decisions/plan';
import type { DecisionReport } from '../core/pages/decisions/report';
import { renderStar } from '../core/pages/decisions/star';
import { noteFinder } from '../core/pages/notes/existing';
import { decisionsFolder, type Project } from '../core/projects/project';
import { plural } from '../core/text/wording';
import { MINUTE, reachesInto } from '../core/time/calendar';
import { type Context, maskerFor, type Workspace } from '../ports/workspace';
import { repositoriesOf } from '../store/ownership';
import { loadTemplate, type Page, readProjectPages, takenNames, writePage } from '../store/pages';
import { factsOfFiles, type FileToRead } from '../store/read-ahead';
import { appendState } from '../store/state';
import { openStore, type Store, withStore } from '../store/store';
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
    masker: maskerFor(workspace),
    written: await readWritten(store, sessions),
    takenNames: await takenNames(workspace, decisionsFolder(project)),
    noteOf: noteFinder(await readNotes(workspace, project), workspace.calendar),
  };
  return planPages(evidence, choices);
}

/** Finds the decision pages, logs and STAR pages by their content, wherever they lie in the project's folder. */
export async function readWritten(
  { workspace, project, state }: Store,
  sessions: readonly Facts[] = [],
): Promise<Written> {
  const pages: ExistingPage[] = [];
  for await (const { path, text } of readProjectPages(workspace, project)) {
    const page = recognisePage(path, text) ?? recordedAt(path, state);
    if (page) pages.push(withRealSession(page, sessions));
  }
  return writtenIn(pages, state.pages, sessions);
}

/** A page that lies where it was written is not deleted, whatever an edit has done to its properties. */
function recordedAt(path: string, { pages }: State): ExistingPage | undefined {
  const { kind, covers = [] } = pages.findLast((page) => page.path === path) ?? {};
  return kind === 'decision' || kind === 'log' || kind === 'star' ? { kind, path, marks: covers } : undefined;
}

/** Early rows of history.jsonl name no session. Once their transcript turns up, a page made from them is its own. */
function withRealSession(page: ExistingPage, sessions: readonly Facts[]): ExistingPage {
  const { moment } = page;
  if (!moment || !isInventedId(moment.session)) return page;
  const real = sessions.find(
    ({ id, start, end }) => !isInventedId(id) && start - MINUTE <= moment.time && moment.time <= end,
  );
  return real ? { ...page, moment: { ...moment, session: real.id } } : page;
}

export interface DecisionsResult {
  readonly plan: DecisionPlan;
  /** Vault paths, in the order of writing. */
  readonly written: readonly string[];
  /** The plan is no longer the one that was shown, so nothing was written. */
  readonly hasChanged?: true;
}

/** Plans afresh under the lock, remembers the user's choices, and writes, unless that is not the plan `shown`. */
export function writeDecisions(
  workspace: Workspace,
  project: Project,
  request: DecisionsRequest,
  choices: DecisionChoices = {},
  shown?: DecisionPlan,
): Promise<DecisionsResult> {
  return withStore(workspace, project, async (store) => {
    const plan = await planDecisionsOf(store, await store.facts(), request, choices);
    if (shown && outlineOf(shown) !== outlineOf(plan)) return { plan, written: [], hasChanged: true };
    await rememberChoices(workspace, plan.evidence, choices);
    return { plan, written: await writePlan(store, plan) };
  });
}

export async function rememberChoices(
  workspace: Workspace,
  evidence: Evidence,
  choices: DecisionChoices,
): Promise<void> {
  const verdicts = entriesIn(evidence.facts).flatMap(({ decision }): Fact[] => {
    const verdict = verdictOn(decision, evidence, choices);
    const before = evidence.verdicts.get(decision.id);
    const isNews = (['wanted', 'category', 'title'] as const).some((key) => verdict?.[key] !== before?.[key]);
    return verdict && isNews ? [{ fact: 'decision', id: decision.id, ...verdict }] : [];
  });
  if (verdicts.length > 0) await appendState(workspace, evidence.project, verdicts);
}

/** Whatever a page links to is written before it, so no interruption leaves a dead link. Hold the lock. */
export async function writePlan(store: Store, plan: DecisionPlan): Promise<string[]> {
  const { workspace } = store;
  const { records, log, star, evidence } = plan;
  const total = plannedPaths(plan).length;
  if (total === 0) return [];

  const templates = {
    record: await loadTemplate(workspace, 'decision'),
    log: log ? await loadTemplate(workspace, 'log') : '',
    star: star ? await loadTemplate(workspace, 'star') : '',
  };
  const references = await prepareReferences(store, plan);
  const written: string[] = [];
  async function write(page: Page): Promise<void> {
    workspace.run.progress('Writing pages', written.length, total);
    if (await writePage(workspace, evidence.project, page)) written.push(page.path);
  }

  for (const { path, entry } of records) {
    const content = renderRecord(templates.record, entry, evidence, references);
    await write({ kind: 'decision', path, content, covers: messageHashes(entry.decision) });
  }
  if (log) {
    const content = renderLog(templates.log, log, plan, references);
    const covers = [
      ...log.entries.flatMap(({ decision }) => messageHashes(decision)),
      ...log.doubtful.flatMap(({ decision }) => doubtMarks(decision)),
    ];
    await write({ kind: 'log', path: log.path, content, covers });
  }
  if (star) {
    const content = renderStar(templates.star, star.stories, plan, references);
    await write({ kind: 'star', path: star.path, content, covers: star.stories.flatMap(storyMarks) });
  }
  return written;
}

/** Reads the commits that followed what the pages tell, and writes the quest files that they will link to. */
async function prepareReferences(store: Store, plan: DecisionPlan): Promise<CrossReferences> {
  const { evidence, star } = plan;
  const sources = new Set([...entriesToWrite(plan), ...(star?.stories ?? [])].map(({ source }) => source));
  const history = await historyAfter(store.workspace, evidence, [...sources]);
  const kept = evidence.facts.filter((session) => session.questPath ?? sources.has(session));
  return crossReferences(plan, history, await store.keep(kept.map(({ id }) => id)));
}

/** The range has no end: a revert may come at any later time. */
async function historyAfter(
  workspace: Workspace,
  { project, facts, calendar }: Evidence,
  sessions: readonly Facts[],
): Promise<History> {
  const [since] = sessions.map(({ start }) => calendar.dayOf(start)).sort();
  const traces = facts.map(({ trace }) => trace);
  return readHistory(workspace, await repositoriesOf(workspace, project), { since }, traces);
}

/** What became of the decisions that a plan found. */
export async function readOutcomes(workspace: Workspace, plan: DecisionPlan): Promise<Outcomes> {
  const sources = plan.found.map(({ source }) => source);
  const history = sources.length > 0 ? await historyAfter(workspace, plan.evidence, sources) : undefined;
  return outcomesOf(plan.decisions, history);
}

/** The decisions in some transcripts. Needs no vault or repository, and holds one session at a time. */
export async function decisionsInFiles(
  context: Context,
  files: readonly FileToRead[],
  request: DecisionsRequest,
): Promise<DecisionReport> {
  const { calendar } = context;
  const sessions: { signal: Signal }[] = [];
  const decisions: Decision[] = [];
  for await (const facts of factsOfFiles(context, files)) {
    if (!reachesInto(facts, request.range, calendar)) continue;
    const { signal, decisions: found } = facts;
    sessions.push({ signal });
    decisions.push(...found.filter((decision) => isRequested(decision, { ...request, all: true }, calendar)));
  }
  return { scope: plural(files.length, 'file'), range: request.range, sessions, decisions, all: request.all };
}
