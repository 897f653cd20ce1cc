import type { QuestTree, TreeNode, TurnClass } from '../../core/analysis/detours/tree';
import type { Agent, PullRequest, Turn, TurnId } from '../../core/session/session';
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

export const AGENT_NAMES: Readonly<Record<Agent, string>> = { claude: 'Claude Code', codex: 'Codex' };

export function speakerOf(turn: Turn): string {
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

const PLAIN_ID = /^\w[\w.-]*$/;
const WINDOWS_PATH = /^(~\\|[a-z]:[\\/])/i;
const RESUME: Readonly<Record<Agent, string>> = { claude: 'claude --resume', codex: 'codex resume' };

/** PowerShell and the POSIX shells escape these differently, so a folder that has one is left out. */
const UNQUOTABLE = /['‘’‚‛\\\p{Cc}]/u;

/** A session is resumed from the folder where it began. Undefined when there is none to resume. */
export function resumeCommand({ id, agent, cwd, origin }: QuestTree['session']): string | undefined {
  if (origin === 'history' || !PLAIN_ID.test(id)) return undefined;
  const resume = `${RESUME[agent]} ${id}`;
  const isWindows = WINDOWS_PATH.test(cwd);
  const folder = isWindows ? cwd.replaceAll('\\', '/') : cwd;
  if (!/^(~$|~?\/|[a-z]:\/)/i.test(folder) || UNQUOTABLE.test(folder)) return resume;
  const isPlain = /^~?[\p{L}\p{N}_.:/-]*$/u.test(folder);
  // The PowerShell that comes with Windows has no &&.
  const then = isWindows ? ';' : ' &&';
  return `cd ${isPlain ? folder : folder.replace(/^(~\/)?(.*)$/s, "$1'$2'")}${then} ${resume}`;
}

/** The turn that the end of a link names, as in `#T12`. */
export function turnIdIn(fragment: string): TurnId | undefined {
  const digits = /\bT(\d{1,9})$/i.exec(fragment.trim())?.[1];
  return digits === undefined ? undefined : `T${Number(digits)}`;
}
