import type { TreeNode } from '../../core/analysis/detours/tree';
import { isPlan } from '../../core/analysis/work/plans';
import type { Turn } from '../../core/session/session';

/** How much a turn adds to the story. When room is short, the lightest turns fold first. */
export const WEIGHT = {
  always: 100,
  decision: 80,
  outcome: 70,
  doubtful: 60,
  request: 50,
  reply: 30,
  aside: 20,
  milestone: 2,
  narration: 1,
  routine: 0,
} as const;

/** A message this short is a nod or a routine order. */
const SHORT_MESSAGE = 12;

/** The agent's words are a milestone once this many turns have passed since the last. */
const MILESTONE_SPACING = 4;

/** Between 0 and 10. It ranks turns of one kind, so that they fold one by one and not all at once. */
const lengthBonus = ({ text }: Turn): number => (10 * text.length) / (text.length + 200);

/** One weight for each node. */
export function weigh(nodes: readonly TreeNode[]): number[] {
  const opening = nodes.find(({ turn }) => turn.role === 'user' || isPlan(turn));
  const outcome = nodes.findLast(({ turn }) => turn.role === 'agent' && turn.text !== '');
  let sinceWeighty = 0;

  function weightOf(node: TreeNode, next: TreeNode | undefined): number {
    const { turn } = node;
    if (node.class !== 'normal' || node === opening) return WEIGHT.always;
    if (node === outcome) return WEIGHT.outcome;
    if (turn.role === 'event') return isPlan(turn) ? WEIGHT.decision : WEIGHT.aside;
    if (turn.role === 'user') {
      if (node.decision) return WEIGHT.decision + lengthBonus(turn);
      if (node.doubtful) return WEIGHT.doubtful + lengthBonus(turn);
      return (turn.text.length > SHORT_MESSAGE ? WEIGHT.request : WEIGHT.aside) + lengthBonus(turn);
    }
    if (turn.text === '') return WEIGHT.routine;
    if (node.decision || next?.turn.role === 'user') return WEIGHT.reply + lengthBonus(turn);
    return sinceWeighty >= MILESTONE_SPACING ? WEIGHT.milestone + lengthBonus(turn) : WEIGHT.narration;
  }

  return nodes.map((node, index) => {
    const weight = weightOf(node, nodes[index + 1]);
    sinceWeighty = weight < WEIGHT.milestone ? sinceWeighty + 1 : 0;
    return weight;
  });
}
