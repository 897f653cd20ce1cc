import { memoizeWeak } from '../collections';
import { refinedTree } from './build-tree';
import type { Category, Decision } from './decisions/decision';
import { findDecisions } from './decisions/find';
import type { QuestTree, UserClasses } from './detours/tree';
import { refinedDecisions } from './refinement/decisions';
import type { Quest } from './refinement/refinement';

/** Notes, logs and trees share this one reading of a session: the rules' findings, under a model's, under the user's. */

/** A catch-up asks once for a session's note and again for its pages. */
const foundIn = memoizeWeak(findDecisions);

/** Unticked decisions are included, since the review list must be able to show them. */
export const decisionsIn = (quest: Quest, state: Verdicts): Decision[] =>
  refinedDecisions(foundIn(quest.session), quest).map((decision) => ({
    ...decision,
    category: state.decisions.get(decision.id)?.category ?? decision.category,
  }));

/** Without those that the user unticked. */
export const wantedDecisionsIn = (quest: Quest, state: Verdicts): Decision[] =>
  decisionsIn(quest, state).filter(({ id }) => state.decisions.get(id)?.wanted !== false);

export const treeOf = (quest: Quest, state: Verdicts): QuestTree =>
  refinedTree(quest, state.classes, wantedDecisionsIn(quest, state));

/** What the user has said of turns and decisions. It outranks the rules and a model. */
interface Verdicts {
  /** By turn key. */
  readonly classes: UserClasses;
  /** By decision id. */
  readonly decisions: ReadonlyMap<string, { readonly wanted: boolean; readonly category?: Category }>;
}
