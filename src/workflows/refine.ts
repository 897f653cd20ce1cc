import type { Facts } from '../core/analysis/analyse';
import { treeOf } from '../core/analysis/build-tree';
import { isUserDriven } from '../core/analysis/decisions/decision';
import { findDecisions } from '../core/analysis/decisions/find';
import { signalOf } from '../core/analysis/decisions/significance';
import { countOf, joinProposals, type Quest } from '../core/analysis/refinement/refinement';
import { verify } from '../core/analysis/refinement/verify';
import { goalOf } from '../core/analysis/work/goal';
import { sumBy } from '../core/collections';
import { isRecoverable } from '../core/problem';
import type { Project } from '../core/projects/project';
import type { Answer } from '../core/refine/answer';
import {
  bySignal,
  type Candidate,
  DEFAULT_MODEL_COMMAND,
  hasUnseenTurns,
  type RefinePlan,
  type RefineResult,
  splitCommand,
  topUnrefined,
} from '../core/refine/plan';
import { promptsFor } from '../core/refine/prompt';
import type { DayRange } from '../core/time/calendar';
import { maskerFor, type Workspace } from '../ports/workspace';
import { readDeviceSettings } from '../store/settings';
import { keepSession, openStore } from '../store/store';
import { askModel, type Model, ModelUnavailable } from './model';

export interface RefineRequest {
  /** The user's own pick, in place of the ten with the highest signal. */
  readonly sessions?: readonly string[];
  readonly range?: DayRange;
  /** In place of this device's setting. */
  readonly command?: string;
}

/** Sends nothing and writes nothing. */
export async function planRefinement(
  workspace: Workspace,
  project: Project,
  request: RefineRequest,
): Promise<RefinePlan> {
  const { modelCommand } = await readDeviceSettings(workspace.machine);
  const command = request.command ?? (modelCommand.trim() || DEFAULT_MODEL_COMMAND);
  // A command that cannot run is refused before any session is read.
  splitCommand(command);

  const store = await openStore(workspace, project);
  const only = request.sessions && new Set(request.sessions);
  const candidates: Candidate[] = [];
  for (const facts of (await store.facts(request.range)).filter(({ id }) => only?.has(id) ?? true)) {
    const loaded = await store.load(facts.id);
    if (loaded?.sources.isBlocked) {
      workspace.run.warn(
        `Session ${facts.id} is not refined, since its quest file could not keep the result.`,
      );
    } else if (loaded) {
      candidates.push(candidateOf(loaded.quest, facts));
    }
  }
  candidates.sort(bySignal);
  return { command, candidates, chosen: only ? candidates.filter(hasUnseenTurns) : topUnrefined(candidates) };
}

function candidateOf(quest: Quest, { replayed, tree }: Facts): Candidate {
  const { session, refinement } = quest;
  const seen = new Set([...replayed, ...(refinement?.seen ?? [])]);
  const turns = session.turns.map(({ id }) => id).filter((id) => !seen.has(id));
  // Ranked by the rules alone, so that refining one session does not reorder the ten.
  const decisions = findDecisions(session).filter(isUserDriven);
  return {
    session: session.id,
    goal: goalOf(session),
    start: session.start,
    signal: signalOf(session, decisions),
    weight: sumBy(decisions, ({ significance }) => significance),
    isRefined: refinement !== undefined,
    turns,
    prompts: turns.length > 0 ? promptsFor(treeOf(session, tree).nodes, new Set(turns)) : [],
  };
}

/** Failures cost tokens too, so a model that keeps failing is not asked about every session. */
const FAILURES_IN_A_ROW = 2;

/**
 * Sends exactly the prompts of the plan. A session is saved as soon as all its parts are answered, or else not at all.
 * The lock is held only for saving, since a model may take minutes.
 */
export async function refine(
  workspace: Workspace,
  project: Project,
  chosen: readonly Candidate[],
  model: Model,
): Promise<RefineResult[]> {
  const results: RefineResult[] = [];
  let failures = 0;
  for (const [index, candidate] of chosen.entries()) {
    const { session, goal } = candidate;
    const reason =
      failures >= FAILURES_IN_A_ROW
        ? 'The run stopped after the failure above.'
        : await whyNotNow(workspace, project, candidate);
    if (reason) {
      results.push({ session, goal, status: 'not-sent', reason });
      continue;
    }
    workspace.run.progress('Waiting for the model', index, chosen.length);
    try {
      const answers: Answer[] = [];
      for (const prompt of candidate.prompts) answers.push(await askModel(workspace, model, prompt));
      const counts = await keepAnswers(workspace, project, candidate, answers);
      results.push({ session, goal, status: 'refined', ...counts });
      failures = 0;
    } catch (error) {
      if (!isRecoverable(error)) throw error;
      results.push({ session, goal, status: 'failed', reason: error.message });
      failures = error instanceof ModelUnavailable ? Infinity : failures + 1;
    }
  }
  return results;
}

/** A plan may have waited a long time for the user's yes. */
async function whyNotNow(workspace: Workspace, project: Project, { session, turns }: Candidate) {
  const current = await (await openStore(workspace, project)).load(session);
  if (!current || current.sources.isBlocked) return 'The session can no longer be read.';
  const seen = new Set(current.quest.refinement?.seen);
  return turns.some((turn) => seen.has(turn)) ? 'It has been refined in the meantime.' : undefined;
}

async function keepAnswers(
  workspace: Workspace,
  project: Project,
  candidate: Candidate,
  answers: readonly Answer[],
) {
  const masker = maskerFor(workspace);
  const proposed = joinProposals(answers.map(({ proposals }) => proposals));
  let kept = 0;
  await keepSession(workspace, project, candidate.session, ({ session, refinement }) => {
    const verified = verify(proposed, session, masker);
    kept = countOf(verified);
    const seen = [...(refinement?.seen ?? []), ...candidate.turns];
    const all = refinement ? verify(joinProposals([refinement, verified]), session, masker) : verified;
    return { session, refinement: { seen, ...all } };
  });
  const malformed = sumBy(answers, (answer) => answer.malformed);
  return { kept, dropped: malformed + countOf(proposed) - kept };
}

/** Pages that were written meanwhile stay as they are. */
export async function discardRefinement(workspace: Workspace, project: Project, id: string): Promise<void> {
  await keepSession(workspace, project, id, ({ session }) => ({ session }));
}
