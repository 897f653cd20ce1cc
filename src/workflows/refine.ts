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
import { totalUsage } from '../core/refine/claude-code';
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
import { partsOf } from '../core/refine/prompt';
import type { TurnId } from '../core/session/session';
import type { DayRange } from '../core/time/calendar';
import { maskerFor, type Workspace } from '../ports/workspace';
import { readDeviceSettings } from '../store/settings';
import { keepSession, openStore } from '../store/store';
import { askModel, billingCaution, type Model, ModelUnavailable, type Reply } from './model';

export interface RefineRequest {
  /** The user's own pick, in place of the ten with the highest signal. */
  readonly sessions?: readonly string[];
  readonly range?: DayRange;
  /** Chooses every session of the range, since pages are about to be written from them. */
  readonly all?: boolean;
  /** In place of this device's settings. */
  readonly command?: string;
  readonly model?: string;
}

/** Sends nothing and writes nothing. */
export async function planRefinement(
  workspace: Workspace,
  project: Project,
  request: RefineRequest,
): Promise<RefinePlan> {
  const { modelCommand, modelName } = await readDeviceSettings(workspace.machine);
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
  return {
    command,
    model: request.model ?? modelName,
    caution: billingCaution(command, workspace.machine.environment),
    candidates,
    chosen: only || request.all ? candidates.filter(hasUnseenTurns) : topUnrefined(candidates),
  };
}

function candidateOf(quest: Quest, { replayed, tree }: Facts): Candidate {
  const { session, refinement } = quest;
  const seen = new Set([...replayed, ...(refinement?.seen ?? [])]);
  const turns = session.turns.map(({ id }) => id).filter((id) => !seen.has(id));
  // Ranked by the rules alone, so that refining one session does not reorder the ten.
  const decisions = findDecisions(session).filter(isUserDriven);
  const parts = turns.length > 0 ? partsOf(treeOf(session, tree).nodes, new Set(turns)) : [];
  return {
    session: session.id,
    goal: goalOf(session),
    start: session.start,
    signal: signalOf(session, decisions),
    weight: sumBy(decisions, ({ significance }) => significance),
    isRefined: refinement !== undefined,
    turns,
    prompts: parts.map(({ prompt }) => prompt),
    parts: parts.map((part) => part.turns),
  };
}

/** Failures cost tokens too, so a model that keeps failing is not asked about every session. */
const FAILURES_IN_A_ROW = 2;

/**
 * Sends exactly the prompts of the plan. Each answer is saved as it comes, so that none is paid for twice.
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
    const { result, isLasting } = await refineSession(workspace, project, candidate, model);
    results.push(result);
    failures = result.status === 'refined' ? 0 : failures + (isLasting ? FAILURES_IN_A_ROW : 1);
  }
  return results;
}

async function refineSession(
  workspace: Workspace,
  project: Project,
  { session, goal, prompts, parts }: Candidate,
  model: Model,
): Promise<{ result: RefineResult; isLasting?: boolean }> {
  const saved: (Pick<Reply, 'usage'> & { kept: number; dropped: number })[] = [];
  const common = () => ({ session, goal, usage: totalUsage(saved.map(({ usage }) => usage)) });
  try {
    for (const [index, prompt] of prompts.entries()) {
      const reply = await askModel(workspace, model, prompt);
      const counts = await keepAnswer(workspace, project, session, parts[index] ?? [], reply);
      saved.push({ ...counts, usage: reply.usage });
    }
  } catch (error) {
    if (!isRecoverable(error)) throw error;
    return {
      result: { ...common(), status: 'failed', reason: error.message, answered: saved.length },
      isLasting: error instanceof ModelUnavailable,
    };
  }
  const [kept, dropped] = [sumBy(saved, (part) => part.kept), sumBy(saved, (part) => part.dropped)];
  return { result: { ...common(), status: 'refined', kept, dropped } };
}

/** A plan may have waited a long time for the user's yes. */
async function whyNotNow(workspace: Workspace, project: Project, { session, turns }: Candidate) {
  const current = await (await openStore(workspace, project)).load(session);
  if (!current || current.sources.isBlocked) return 'The session can no longer be read.';
  const seen = new Set(current.quest.refinement?.seen);
  return turns.some((turn) => seen.has(turn)) ? 'It has been refined in the meantime.' : undefined;
}

async function keepAnswer(
  workspace: Workspace,
  project: Project,
  id: string,
  turns: readonly TurnId[],
  reply: Reply,
) {
  const counts = { kept: 0, dropped: 0 };
  await keepSession(workspace, project, id, ({ session, refinement }) => {
    const { proposals, dropped } = verify(reply.proposals, session, maskerFor(workspace));
    counts.kept = countOf(proposals);
    counts.dropped = dropped + reply.malformed;
    const seen = [...(refinement?.seen ?? []), ...turns];
    return { session, refinement: { seen, ...joinProposals(refinement, proposals) } };
  });
  return counts;
}

/** Pages that were written meanwhile stay as they are. */
export async function discardRefinement(workspace: Workspace, project: Project, id: string): Promise<void> {
  await keepSession(workspace, project, id, ({ session }) => ({ session }));
}
