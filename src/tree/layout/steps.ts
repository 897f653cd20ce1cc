import type { QuestTree, TreeNode, WastedSegment } from '../../core/analysis/detours/tree';
import { callsIn } from '../../core/session/calls';
import type { SessionCommit, ToolCall, TurnId } from '../../core/session/session';
import { plural } from '../../core/text/wording';
import type { MarkKind } from '../parts/glyphs';
import { describePullRequest } from '../parts/wording';
import { weigh } from './weights';

/** What takes one place on the way down: a turn, or a run of normal turns in a capsule. */
export type Step = TurnStep | RunStep;

interface StepBase {
  /** Stays the same while the session grows. */
  readonly key: string;
  readonly nodes: readonly TreeNode[];
  readonly isAbandoned: boolean;
}

interface TurnStep extends StepBase {
  readonly kind: 'turn';
  readonly node: TreeNode;
  /** The key of the open capsule that it came out of. */
  readonly parent?: string;
}

export interface RunStep extends StepBase {
  readonly kind: 'run';
  /** An open capsule is followed by its turns. */
  readonly isOpen: boolean;
  readonly wasted?: WastedSegment;
}

export interface Fold {
  /** Turns lighter than this are folded. */
  readonly lightestShown: number;
  /** Turns that stay in view whatever their weight. */
  readonly pinned: ReadonlySet<TurnId>;
  /** A capsule is open when it holds one of these. */
  readonly opened: ReadonlySet<TurnId>;
}

interface Group {
  readonly nodes: TreeNode[];
  readonly isFolded: boolean;
  readonly isAbandoned: boolean;
  readonly wasted?: WastedSegment;
}

export function foldIntoSteps(tree: QuestTree, fold: Fold): Step[] {
  return groupsOf(tree, fold).flatMap(({ nodes, isAbandoned, wasted }): Step[] => {
    const turns = (parent?: string) =>
      nodes.map((node): Step => ({
        kind: 'turn',
        key: node.turn.id,
        node,
        nodes: [node],
        isAbandoned,
        parent,
      }));
    if (nodes.length === 1) return turns();
    const key = `from-${nodes[0]?.turn.id}`;
    const isOpen = nodes.some(({ turn }) => fold.opened.has(turn.id));
    return [{ kind: 'run', key, nodes, isAbandoned, isOpen, wasted }, ...(isOpen ? turns(key) : [])];
  });
}

/** A run ends at a turn that is shown, and at either end of an abandoned branch or a wasted segment. */
function groupsOf(tree: QuestTree, { lightestShown, pinned }: Fold): Group[] {
  const weights = weigh(tree.nodes);
  const segments = new Map(tree.wasted.map((segment) => [segment.from, segment]));
  const groups: Group[] = [];
  let wasted: WastedSegment | undefined;
  tree.nodes.forEach((node, index) => {
    const { id, abandoned: isAbandoned = false } = node.turn;
    wasted = segments.get(id) ?? wasted;
    const weight = wasted && node.class === 'normal' ? 0 : (weights[index] ?? 0);
    const isFolded = weight < lightestShown && !pinned.has(id);
    const last = groups.at(-1);
    if (isFolded && last?.isFolded && last.isAbandoned === isAbandoned && last.wasted === wasted) {
      last.nodes.push(node);
    } else {
      groups.push({ nodes: [node], isFolded, isAbandoned, wasted });
    }
    if (wasted?.to === id) wasted = undefined;
  });
  return groups;
}

/** A landmark, which shows even while its turn is folded. */
export interface Mark {
  readonly kind: MarkKind;
  readonly caption: string;
  readonly text: string;
}

export const callsOf = ({ turn }: TreeNode): readonly ToolCall[] => (turn.role === 'agent' ? turn.calls : []);

export const commitsOf = (node: TreeNode): SessionCommit[] =>
  callsIn([node.turn]).flatMap(({ commits = [] }) => commits);

export const isCompaction = ({ turn }: TreeNode): boolean =>
  turn.role === 'event' && turn.kind === 'compaction';

const subagentTasksOf = (node: TreeNode): string[] =>
  callsOf(node).flatMap(({ kind, target }) => (kind === 'subagent' ? [target] : []));

const pullRequestsOf = ({ turn }: TreeNode): string[] =>
  (turn.role === 'agent' && turn.pullRequests?.map(describePullRequest)) || [];

/** One mark for each kind that occurs in these turns, with the words of its latest instance. */
export function findMarks(nodes: readonly TreeNode[]): Mark[] {
  const instances: readonly [MarkKind, readonly string[]][] = [
    ['commit', nodes.flatMap(commitsOf).map(({ subject }) => subject)],
    ['pull request', nodes.flatMap(pullRequestsOf)],
    ['decision', nodes.flatMap(({ decision }) => decision ?? [])],
    ['compaction', nodes.filter(isCompaction).map(() => '')],
    ['subagent', nodes.flatMap(subagentTasksOf)],
  ];
  return instances
    .filter(([, texts]) => texts.length > 0)
    .map(([kind, texts]) => ({
      kind,
      caption: texts.length > 1 ? plural(texts.length, kind) : kind,
      text: texts.at(-1) ?? '',
    }));
}
