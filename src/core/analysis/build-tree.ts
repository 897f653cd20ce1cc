import type { Session, Turn, TurnId } from '../session/session';
import { markIf, oneLine, shorten, shownTitle } from '../text/wording';
import { findCorrections } from './conversation/corrections';
import type { Decision } from './decisions/decision';
import { findDetours, type Findings } from './detours/find';
import { highlightOf } from './detours/highlight';
import type { Insight, QuestTree, TreeNode, TurnClass, UserClasses } from './detours/tree';
import { findWasted } from './detours/wasted';
import { adviceFor, explain } from './insights/explain';
import { sessionInsights } from './insights/session-insights';
import { correctionInsight, decisionInsight } from './insights/user-insight';
import type { ProposedClass, ProposedInsight, Quest } from './refinement/refinement';
import { goalOf } from './work/goal';

interface TreeOptions {
  readonly classes?: UserClasses;
  readonly decisions?: readonly Decision[];
}

export function buildTree(whole: Session, { classes, decisions = [] }: TreeOptions = {}): QuestTree {
  const { turns, ...session } = whole;
  const findings = findDetours(whole);
  // A rewind that abandons work is a backtrack, even when its words correct the agent.
  const detours = new Map(
    [...correctionNodes(whole), ...agentNodes(findings)].map((node) => [node.turn, node]),
  );
  const judged = turns.map((turn) =>
    overruled(detours.get(turn) ?? normalNode(turn), classes?.get(turn.key)?.class),
  );

  const wasted = findWasted(judged);
  const carrying = sessionInsights(whole, findings.calls, wasted);
  const decided = new Map(decisions.map((decision) => [decision.messages[0]?.turn, decision]));
  const nodes = judged.map((node) => {
    const decision = decided.get(node.turn.id);
    const insight = node.insight ?? carrying.get(node.turn) ?? (decision && decisionInsight(decision));
    return insight || decision ? { ...node, insight, decision: decision?.title } : node;
  });
  return { session, goal: goalOf(whole), nodes, wasted };
}

const normalNode = (turn: Turn): TreeNode => ({
  turn,
  class: 'normal',
  judgedBy: 'rules',
  refs: [],
  evidence: '',
  highlight: highlightOf(turn),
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
  return findCorrections(session).flatMap(({ turn: id, refs, evidence }) => {
    const turn = turnAt(id);
    if (!turn) return [];
    const insight = correctionInsight(turn, turnAt(refs.at(-1)), turnAt(id, 1));
    return { ...normalNode(turn), class: 'correction', refs, evidence, insight };
  });
}

/** What the rules had to say for another class no longer applies. */
function overruled(node: TreeNode, chosen: TurnClass | undefined): TreeNode {
  if (!chosen) return node;
  if (chosen === node.class) return { ...node, judgedBy: 'user' };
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

const EVIDENCE_LIMIT = 200;

/** The user's classes outrank the model's, and the model's outrank the rules'. */
export function refinedTree(
  { session, refinement }: Quest,
  classes: UserClasses,
  decisions: readonly Decision[],
): QuestTree {
  if (!refinement) return buildTree(session, { classes, decisions });
  const verdicts = new Map(refinement.classes.map((verdict) => [verdict.turn, verdict]));
  const insights = new Map(refinement.insights.map((insight) => [insight.turn, insight]));
  const modelClasses = session.turns.flatMap(({ id, key }) => {
    const verdict = verdicts.get(id);
    return verdict ? [[key, verdict] as const] : [];
  });

  const tree = buildTree(session, {
    classes: new Map<string, Pick<TreeNode, 'class'>>([...modelClasses, ...classes]),
    decisions: decisions.map((decision) => ({ ...decision, title: shownTitle(decision) })),
  });
  const nodes = tree.nodes.map((node) => {
    const verdict = verdicts.get(node.turn.id);
    const insight = insights.get(node.turn.id);
    const isUsers = classes.has(node.turn.key);
    // What the model wrote about a turn no longer applies once the user has given it another class.
    if (isUsers && verdict?.class !== node.class) return node;
    const judged = verdict && !isUsers ? judgedByModel(node, verdict) : node;
    return insight ? { ...judged, insight: insightOf(insight) } : judged;
  });
  const [title] = refinement.titles;
  return { ...tree, nodes, goal: title ? markIf(true, title.text) : tree.goal };
}

function judgedByModel(node: TreeNode, { quote, refs }: ProposedClass): TreeNode {
  if (node.class === 'normal') return { ...node, judgedBy: 'model' };
  return {
    ...node,
    judgedBy: 'model',
    refs: refs.length > 0 ? refs : node.refs,
    evidence: `“${shorten(oneLine(quote), EVIDENCE_LIMIT)}”`,
  };
}

const insightOf = ({ lines, snippet }: ProposedInsight): Insight => ({
  lines,
  snippet: snippet && { form: snippet.form, text: `- ${snippet.text}` },
  modelWritten: true,
});
