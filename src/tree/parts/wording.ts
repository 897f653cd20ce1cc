import type { TreeNode, TurnClass } from '../../core/analysis/detours/tree';
import type { PullRequest, Turn, TurnId } from '../../core/session/session';
import { plural } from '../../core/text/wording';

export const CLASS_NAMES: Readonly<Record<TurnClass, string>> = {
  normal: 'normal',
  correction: 'correction',
  retry: 'retry',
  reversal: 'reversal',
  'dead-end': 'dead end',
  backtrack: 'backtrack',
  'self-correction': 'self-correction',
};

function speakerOf(turn: Turn): string {
  if (turn.role === 'event') return turn.kind;
  return turn.role === 'user' ? 'you' : 'agent';
}

/** A detour goes by its class, any other turn by its speaker. */
export function kindOf(node: TreeNode): string {
  if (node.doubtful) return `possible ${CLASS_NAMES[node.doubtful]}`;
  return node.class === 'normal' ? speakerOf(node.turn) : CLASS_NAMES[node.class];
}

/** `T12–T18` */
export const rangeOf = (nodes: readonly TreeNode[]): string =>
  [...new Set([nodes[0]?.turn.id, nodes.at(-1)?.turn.id])].join('–');

/** `T12–T18 · 7 turns` */
export const spanOf = (nodes: readonly TreeNode[]): string =>
  `${rangeOf(nodes)} · ${plural(nodes.length, 'turn')}`;

export const describePullRequest = ({ number, title = '' }: PullRequest): string =>
  `#${number} ${title}`.trim();

/** The turn that the end of a link names, as in `#T12`. */
export function turnIdIn(fragment: string): TurnId | undefined {
  const digits = /\bT(\d{1,9})$/i.exec(fragment.trim())?.[1];
  return digits === undefined ? undefined : `T${Number(digits)}`;
}
