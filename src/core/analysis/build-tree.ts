import type { Session, Turn, TurnId } from '../session/session';
import { markIf, shownTitle } from '../text/wording';
import { findCorrections } from './conversation/corrections';
import { quoted } from './conversation/plain-text';
import type { Decision } from './decisions/decision';
import { standingsOf } from './decisions/reversals';
import type { Findings } from './detours/find';
import { highlightOf } from './detours/highlight';
import type { Insight, QuestTree, TreeNode, TurnClass, UserClasses } from './detours/tree';
import { findWasted } from './detours/wasted';
import { adviceFor, explain } from './insights/explain';
import { sessionInsights } from './insights/session-insights';
import { correctionInsight, decisionInsight, modelsRuleInsight, ruleInsights } from './insights/user-insight';
import type { ProposedClass, ProposedInsight, ProposedVerdict, Quest } from './refinement/refinement';
import { goalOf } from './work/goal';

/** All that a tree adds to its session's turns. */
export interface TreeFacts extends Pick<QuestTree, 'goal' | 'wasted'> {
  /** Only the turns of which there is something to say. */
  readonly nodes: readonly (Omit<TreeNode, 'turn'> & { readonly id: TurnId })[];
}

export function treeOf({ turns, ...session }: Session, { goal, nodes, wasted }: TreeFacts): QuestTree {
  const marked = new Map(nodes.map(({ id, ...node }) => [id, node]));
  const nodeOf = (turn: Turn): TreeNode => {
    const node = { ...normalNode(turn), ...marked.get(turn.id) };
    return { ...node, highlight: node.highlight || highlightOf(turn) };
  };
  return { session, goal, nodes: turns.map(nodeOf), wasted };
}

export const treeFactsOf = ({ goal, nodes, wasted }: JudgedTurns): TreeFacts => ({
  goal,
  wasted,
  nodes: nodes
    .filter(
      (node) =>
        node.class !== 'normal' ||
        node.judgedBy !== 'rules' ||
        node.doubtful ||
        node.insight ||
        node.decision,
    )
    .map(({ turn, ...node }) => ({ id: turn.id, ...node })),
});

type JudgedTurns = Omit<QuestTree, 'session'>;

/** The user's classes outrank the model's, and the model's outrank the rules'. */
export function judgeTurns(
  { session, refinement }: Quest,
  findings: Findings,
  classes: UserClasses,
  decisions: readonly Decision[],
): JudgedTurns {
  const onMessages = new Map(refinement?.verdicts?.map((verdict) => [verdict.turn, verdict]));
  const insights = new Map(refinement?.insights.map((insight) => [insight.turn, insight]));
  // A rewind that abandons work is a backtrack, even when its words correct the agent.
  const detours = new Map(
    [...correctionNodes(session), ...agentNodes(findings)].map((node) => [node.turn, node]),
  );
  const corrections = session.turns.flatMap((turn) =>
    classChange(detours.get(turn), onMessages.get(turn.id)),
  );
  const verdicts = new Map([...corrections, ...(refinement?.classes ?? [])].map((each) => [each.turn, each]));
  const classed = session.turns.map((turn) =>
    overruled(detours.get(turn) ?? normalNode(turn), (classes.get(turn.key) ?? verdicts.get(turn.id))?.class),
  );
  const wasted = findWasted(classed);
  const milestones = sessionInsights(session, findings.calls, wasted);
  const rules = ruleInsights(session);
  const standings = standingsOf(decisions);
  const decided = new Map(
    decisions.map((decision) => [decision.messages[0]?.turn, { ...decision, title: shownTitle(decision) }]),
  );

  function withInsight(node: TreeNode): TreeNode {
    const decision = decided.get(node.turn.id);
    const told =
      node.insight ??
      milestones.get(node.turn) ??
      (decision && decisionInsight(decision, standings.get(decision.id)?.status === 'accepted'));
    const verdict = onMessages.get(node.turn.id);
    const ours = verdict?.attribution === 'none' ? undefined : rules.get(node.turn);
    const rule = verdict?.rule ? modelsRuleInsight(node.turn, verdict.rule) : ours;
    const insight = rule ? { ...rule, lines: told?.lines ?? rule.lines } : told;
    return insight || decision ? { ...node, insight, decision: decision?.title } : node;
  }

  function withModelsWork(node: TreeNode): TreeNode {
    const [verdict, insight] = [verdicts.get(node.turn.id), insights.get(node.turn.id)];
    const isUsers = classes.has(node.turn.key);
    // What the model wrote about a turn no longer applies once the user has given it another class.
    if (isUsers && verdict?.class !== node.class) return node;
    const judged = verdict && !isUsers ? judgedByModel(node, verdict) : node;
    return insight ? { ...judged, insight: insightOf(insight) } : judged;
  }

  const title = refinement?.titles[0]?.text ?? refinement?.notes?.[0]?.title;
  return {
    goal: title ? markIf(true, title) : goalOf(session),
    nodes: classed.map(withInsight).map(withModelsWork),
    wasted,
  };
}

const normalNode = (turn: Turn): TreeNode => ({
  turn,
  class: 'normal',
  judgedBy: 'rules',
  refs: [],
  evidence: '',
  highlight: '',
});

function agentNodes(findings: Findings): TreeNode[] {
  const advice = adviceFor(findings);
  return [...findings.detours].map(([turn, detour]) => {
    const { refs, evidence, insight } = explain(turn, detour, findings, advice);
    const highlight = highlightOf(turn, detour);
    return {
      turn,
      class: detour.class,
      judgedBy: 'rules',
      refs: refs.map(({ id }) => id),
      evidence,
      highlight,
      insight,
    };
  });
}

function correctionNodes(session: Session): TreeNode[] {
  const { turns } = session;
  const positions = new Map<TurnId | undefined, number>(turns.map(({ id }, index) => [id, index]));
  const turnAt = (id: TurnId | undefined, offset = 0) => turns[(positions.get(id) ?? -Infinity) + offset];
  return findCorrections(session).flatMap(({ turn: id, refs, evidence, sure }): TreeNode | [] => {
    const turn = turnAt(id);
    if (!turn) return [];
    if (!sure) return { ...normalNode(turn), doubtful: 'correction', refs, evidence };
    const insight = correctionInsight(turn, turnAt(refs.at(-1)), turnAt(id, 1));
    return { ...normalNode(turn), class: 'correction', refs, evidence, insight };
  });
}

/** What the rules had to say for another class no longer applies. */
function overruled(node: TreeNode, chosen: TurnClass | undefined): TreeNode {
  if (!chosen) return node;
  if (chosen === node.class && !node.doubtful) return { ...node, judgedBy: 'user' };
  const isDetour = chosen !== 'normal';
  return {
    ...normalNode(node.turn),
    class: chosen,
    judgedBy: 'user',
    refs: isDetour ? node.refs : [],
    evidence: isDetour ? 'You gave this turn its class.' : '',
    insight: chosen === 'correction' ? correctionInsight(node.turn, undefined, undefined) : undefined,
  };
}

/** A verdict says only whether a message is a correction, and so leaves a rewind's backtrack alone. */
function classChange(ours: TreeNode | undefined, verdict: ProposedVerdict | undefined): ProposedClass[] {
  if (verdict?.correction === undefined || ours?.class === 'backtrack') return [];
  if (!verdict.correction && !ours) return [];
  const { turn, quote, correction } = verdict;
  return [{ turn, quote, class: correction ? 'correction' : 'normal', refs: [] }];
}

function judgedByModel(node: TreeNode, { quote, refs }: ProposedClass): TreeNode {
  if (node.class === 'normal') return { ...node, judgedBy: 'model' };
  return {
    ...node,
    judgedBy: 'model',
    refs: refs.length > 0 ? refs : node.refs,
    evidence: quote ? quoted(quote) : 'Your model gave this turn its class.',
  };
}

const insightOf = ({ lines, snippet }: ProposedInsight): Insight => ({
  lines,
  snippet: snippet && { form: snippet.form, text: `- ${snippet.text}` },
  modelWritten: true,
});
