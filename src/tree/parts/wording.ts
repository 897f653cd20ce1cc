import type { QuestTree, TreeNode, TurnClass } from '../../core/analysis/detours/tree';
import type { Turn, TurnId } from '../../core/session/session';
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

export function speakerOf(turn: Turn): string {
  if (turn.role === 'event') return turn.kind;
  return turn.role === 'user' ? 'you' : 'agent';
}

/** A detour goes by its class, any other turn by its speaker. */
export const kindOf = (node: TreeNode): string =>
  node.class === 'normal' ? speakerOf(node.turn) : CLASS_NAMES[node.class];

/** `T12–T18` */
export const rangeOf = (nodes: readonly TreeNode[]): string =>
  [...new Set([nodes[0]?.turn.id, nodes.at(-1)?.turn.id])].join('–');

/** `T12–T18 · 7 turns` */
export const spanOf = (nodes: readonly TreeNode[]): string =>
  `${rangeOf(nodes)} · ${plural(nodes.length, 'turn')}`;

const PLAIN_ID = /^\w[\w.-]*$/;
const WINDOWS_PATH = /^(~|[a-z]:)\\/i;

/** PowerShell and the POSIX shells escape these differently, so a folder that has one is left out. */
const UNQUOTABLE = /['‘’‚‛\\\p{Cc}]/u;

/** Claude Code finds a session only from the folder where it began. Undefined when there is none to resume. */
export function resumeCommand({ id, cwd, origin }: QuestTree['session']): string | undefined {
  if (origin === 'history' || !PLAIN_ID.test(id)) return undefined;
  const resume = `claude --resume ${id}`;
  const folder = WINDOWS_PATH.test(cwd) ? cwd.replaceAll('\\', '/') : cwd;
  if (!/^(~$|~?\/|[a-z]:\/)/i.test(folder) || UNQUOTABLE.test(folder)) return resume;
  const isPlain = /^~?[\p{L}\p{N}_.:/-]*$/u.test(folder);
  return `cd ${isPlain ? folder : folder.replace(/^(~\/)?(.*)$/s, "$1'$2'")} && ${resume}`;
}

/** The turn that the end of a link names, as in `#T12`. */
export function turnIdIn(fragment: string): TurnId | undefined {
  const digits = /\bT(\d{1,9})$/i.exec(fragment.trim())?.[1];
  return digits === undefined ? undefined : `T${Number(digits)}`;
}
