import type { TurnClass } from '../../core/analysis/detours/tree';
import type { TurnId } from '../../core/session/session';
import type { Frame } from './frame';
import type { Row } from './rows';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Edge {
  readonly kind: 'spine' | 'wasted' | 'flow' | 'back-edge' | 'backtrack';
  readonly from: Row;
  readonly to: Row;
  /** The corners of its course, which are rounded when it is drawn. */
  readonly points: readonly Point[];
  /** Gives the colour. */
  readonly class: TurnClass;
  /** The earlier turn that it points at. */
  readonly ref?: TurnId;
}

/** How far from its lane an edge runs back up, clear of the nodes there. */
const RAIL_OFFSET = 15;

/** From the bottom layer to the top. */
export function edgesOf(rows: readonly Row[], rowOf: ReadonlyMap<TurnId, Row>, frame: Frame): Edge[] {
  const spine = spineEdges(rows);
  return [
    ...spine.filter(({ kind }) => kind === 'spine'),
    ...flowEdges(rows),
    ...spine.filter(({ kind }) => kind === 'wasted'),
    ...rows.flatMap((row) => backEdges(row, rowOf, frame)),
  ];
}

/** The straight way, which detours are seen to leave. It is thick where the agent searched in vain. */
function spineEdges(rows: readonly Row[]): Edge[] {
  return rows.flatMap((to, index) => {
    const from = rows[index - 1];
    if (!from) return [];
    const kind = isWasted(from) || isWasted(to) ? 'wasted' : 'spine';
    return [{ kind, from, to, points: [onSpine(from), onSpine(to)], class: 'normal' }];
  });
}

/** An abandoned branch leads nowhere: the flow goes on from the last row before it. */
function flowEdges(rows: readonly Row[]): Edge[] {
  let lastKept: Row | undefined;
  return rows.flatMap((to, index) => {
    const from = to.step.isAbandoned ? rows[index - 1] : lastKept;
    if (!to.step.isAbandoned) lastKept = to;
    if (!from) return [];
    if (from.x === to.x && from === rows[index - 1]) return [flow(from, to, [from, to], to)];
    const fork = { x: 0, y: (from.y + to.y) / 2 };
    if (from.x === 0 || to.x === 0) {
      return [flow(from, to, [from, onSpine(from), onSpine(to), to], to.x === 0 ? from : to)];
    }
    return [flow(from, to, [from, onSpine(from), fork], from), flow(from, to, [fork, onSpine(to), to], to)];
  });
}

/** The way out to a detour, and back from it, has the detour's colour. */
function flow(from: Row, to: Row, points: readonly Point[], { step }: Row): Edge {
  const turnClass = step.isAbandoned ? 'backtrack' : step.kind === 'turn' ? step.node.class : 'normal';
  return { kind: 'flow', from, to, points, class: turnClass };
}

const onSpine = ({ y }: Row): Point => ({ x: 0, y });

const isWasted = ({ step }: Row): boolean => step.kind === 'run' && step.wasted !== undefined;

function backEdges(from: Row, rowOf: ReadonlyMap<TurnId, Row>, frame: Frame): Edge[] {
  if (from.step.kind === 'run' || from.step.node.class === 'normal') return [];
  const { refs, class: turnClass } = from.step.node;
  const targets = new Map(refs.map((ref) => [rowOf.get(ref), ref]));
  const kind = turnClass === 'backtrack' ? 'backtrack' : 'back-edge';
  return [...targets].flatMap(([to, ref]) =>
    to && to.y < from.y ? [{ kind, from, to, ref, class: turnClass, points: wayBack(from, to, frame) }] : [],
  );
}

/** Up a rail beside the lane, on the side that has no labels, and into the earlier row's shape. */
function wayBack(from: Row, to: Row, { isWide }: Frame): Point[] {
  const rail = from.x + (isWide && from.x < 0 ? RAIL_OFFSET : -RAIL_OFFSET);
  const bend = Math.min(RAIL_OFFSET, (from.y - to.y) / 2);
  const start = [from, { x: rail, y: from.y - bend }];
  const [left, right] = [to.shape.x - 2, to.shape.x + to.shape.width + 2];
  if (to.x === from.x) {
    return [...start, { x: rail, y: to.y + bend }, { x: to.x + Math.sign(rail - to.x) * 7, y: to.y + 7 }];
  }
  if (rail > left - 4 && rail < right + 4)
    return [...start, { x: rail, y: to.shape.y + to.shape.height + 1 }];
  return [...start, { x: rail, y: to.y }, { x: rail < left ? left : right, y: to.y }];
}
