import type { QuestTree } from '../core/analysis/detours/tree';
import type { TurnId } from '../core/session/session';
import type { Canvas } from './canvas/canvas';
import { measureIn } from './canvas/measure';
import { type Arrangement, arrangeToFit, layOut, type Layout } from './layout/layout';
import type { Row } from './layout/rows';
import type { RunStep } from './layout/steps';

/**
 * Keeps a canvas showing a tree, and remembers what is folded. The fold is fitted to the screen afresh
 * only until the user takes hold of the picture; from then on nothing moves unless they move it.
 */
export class Picture {
  private arrangement?: Arrangement;
  private layout?: Layout;
  private isHeld = false;

  constructor(
    private readonly canvas: Canvas,
    private tree: QuestTree,
  ) {}

  /** Empty until the canvas has had a size, which it lacks in a background tab. */
  get rows(): readonly Row[] {
    return this.layout?.rows ?? [];
  }

  hold(): void {
    this.isHeld = true;
  }

  /** The row with the key `anchor` keeps its place on the screen. */
  redraw(anchor?: string, tree = this.tree): void {
    this.tree = tree;
    const { size, element, isAtHome } = this.canvas;
    if (size.width === 0 || size.height === 0) return;
    const measure = measureIn(element);
    if (!this.arrangement || (isAtHome && !this.isHeld)) this.arrangement = arrangeToFit(tree, size, measure);
    this.layout = layOut(tree, this.arrangement, size.width, measure);
    this.canvas.show(this.layout, anchor);
  }

  /** The turn's own row. It is lifted out of its capsule if need be, and stays out. */
  reveal(id: TurnId): Row | undefined {
    const row = this.layout?.rowOf.get(id);
    if (!row || !this.arrangement) return undefined;
    this.hold();
    if (row.step.kind === 'turn' && row.step.parent) return row;
    this.arrangement = { ...this.arrangement, pinned: new Set([...this.arrangement.pinned, id]) };
    if (row.step.kind === 'run') this.redraw();
    return this.layout?.rowOf.get(id);
  }

  toggle({ key, nodes, isOpen }: RunStep): void {
    if (!this.arrangement) return;
    const opened = new Set(this.arrangement.opened);
    for (const { turn } of nodes) {
      if (isOpen) opened.delete(turn.id);
      else opened.add(turn.id);
    }
    this.arrangement = { ...this.arrangement, opened };
    this.hold();
    this.redraw(key);
  }
}
