import type { TreeNode } from '../core/analysis/detours/tree';
import type { TurnId } from '../core/session/session';
import type { Canvas } from './canvas/canvas';
import type { Drawer } from './drawer';
import type { Row } from './layout/rows';
import type { Picture } from './picture';

/** The row that the keys act on. While the drawer is open, it shows the selected turn. */
export class Selection {
  /** A row's key, since rows are replaced whenever the picture changes. */
  key?: string;

  constructor(
    private readonly picture: Picture,
    private readonly canvas: Canvas,
    private readonly drawer: Drawer,
    private readonly onChange: (node: TreeNode | undefined) => void,
  ) {}

  get isOpen(): boolean {
    return this.drawer.isOpen;
  }

  get isOnScreen(): boolean {
    return this.canvas.isOnScreen(this.row);
  }

  get node(): TreeNode | undefined {
    const step = this.row?.step;
    return step?.kind === 'turn' ? step.node : undefined;
  }

  private get row(): Row | undefined {
    return this.picture.rows.find(({ step }) => step.key === this.key);
  }

  /** Opens or folds a capsule, or shows a turn in the drawer. */
  activate(row = this.row): void {
    if (!row) return;
    this.select(row);
    if (row.step.kind === 'run') return this.picture.toggle(row.step);
    if (this.drawer.isOpen) return;
    this.drawer.open(row.step.node);
    this.picture.redraw(this.key);
    this.select(this.row);
  }

  /** Opens a turn wherever it is, and draws the eye to it. */
  visit(id: TurnId): void {
    const row = this.picture.reveal(id);
    if (!row) return;
    const wasOnScreen = this.canvas.isOnScreen(row);
    this.activate(row);
    if (!wasOnScreen && this.row) this.canvas.centre(this.row);
    this.canvas.emphasise({ pulsing: id });
  }

  close(): void {
    this.drawer.close();
    this.picture.redraw(this.key);
    this.canvas.focus();
  }

  /** With nothing selected, it starts from what is on the screen. */
  move(by: 1 | -1): void {
    const { row } = this;
    const { rows } = this.picture;
    this.select(row ? rows[rows.indexOf(row) + by] : rows.find((other) => this.canvas.isOnScreen(other)));
  }

  /** To the first row or the last. */
  jump(place: 0 | -1): void {
    this.select(this.picture.rows.at(place));
  }

  unfold(): void {
    const step = this.row?.step;
    if (step?.kind === 'run' && !step.isOpen) this.activate();
  }

  /** From a turn inside an open capsule, too. */
  fold(): void {
    const step = this.row?.step;
    const key = step?.kind === 'turn' ? step.parent : step?.isOpen && step.key;
    const capsule = this.picture.rows.find((row) => row.step.key === key);
    if (capsule) this.activate(capsule);
  }

  /** Catches up with a new tree. */
  refresh(): void {
    const { node } = this;
    if (node && this.drawer.isOpen) this.drawer.open(node);
    this.onChange(this.row?.step.nodes[0]);
  }

  private select(row: Row | undefined): void {
    if (!row) return;
    const { step } = row;
    this.key = step.key;
    if (step.kind === 'turn') this.picture.reveal(step.node.turn.id);
    else this.picture.hold();
    this.canvas.emphasise({ selected: step.key });
    this.canvas.bringIntoView(row);
    this.refresh();
  }
}
