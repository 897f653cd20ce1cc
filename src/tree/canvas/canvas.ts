import type { TurnId } from '../../core/session/session';
import type { Point } from '../layout/edges';
import type { Size } from '../layout/frame';
import type { Layout } from '../layout/layout';
import { PAGE_MARGIN, type Row } from '../layout/rows';
import { addHtml, addSvg, setAttributes } from '../parts/dom';
import { type Camera, centred, confined, homeOf, panned, showing, zoomed } from './camera';
import { listenForGestures } from './gestures';
import { Minimap } from './minimap';
import { type Emphasis, Scene } from './scene';
import { Tooltip } from './tooltip';

interface CanvasEvents {
  activate(row: Row): void;
  follow(ref: TurnId): void;
}

export const ZOOM_STEP = 1.25;

/** A window onto a layout: it pans, zooms, and says what was clicked. */
export class Canvas {
  readonly element: HTMLElement;
  private readonly svg: SVGSVGElement;
  private readonly scene: Scene;
  private readonly tooltip: Tooltip;
  private readonly minimap: Minimap;
  private layout?: Layout;
  private camera: Camera = { x: 0, y: 0, scale: 1 };
  /** The camera that the viewBox shows. */
  private framed = this.camera;
  private screen: Size = { width: 0, height: 0 };

  constructor(parent: Element, labelledBy: string, events: CanvasEvents) {
    this.element = addHtml(parent, 'div', { class: 'questlog-canvas' });
    this.svg = addSvg(this.element, 'svg', { role: 'tree', tabindex: 0, 'aria-labelledby': labelledBy });
    this.scene = new Scene(this.svg);
    this.minimap = new Minimap(
      this.element,
      (y) => this.move({ ...this.camera, y: y - this.visibleHeight / 2 }),
      (pixels) => this.pan({ x: 0, y: -pixels }),
    );
    this.tooltip = new Tooltip(this.element);

    listenForGestures(this.svg, {
      pan: (by) => this.glide(panned(this.camera, by)),
      settle: () => this.move(this.camera),
      zoom: (factor, at) => this.zoom(factor, at),
      hover: (target, at) => this.hover(this.scene.rowAt(target) ?? this.scene.edgeAt(target)?.from, at),
      tap: (target) => {
        const [row, ref] = [this.scene.rowAt(target), this.scene.edgeAt(target)?.ref];
        if (row) events.activate(row);
        else if (ref) events.follow(ref);
      },
    });
    this.svg.addEventListener('animationend', () => this.scene.emphasise({ pulsing: undefined }));
  }

  get size(): Size {
    return { width: this.element.clientWidth, height: this.element.clientHeight };
  }

  /** Whether its size has changed since it was last given a layout. */
  get isResized(): boolean {
    const { width, height } = this.size;
    return width !== this.screen.width || height !== this.screen.height;
  }

  get isAtHome(): boolean {
    const { x, y, scale } = this.camera;
    return !this.layout || (x === this.layout.frame.left && y === 0 && scale === 1);
  }

  get showsEnd(): boolean {
    return this.layout !== undefined && this.isOnScreen(this.layout.rows.at(-1));
  }

  /** The height of the picture that the screen shows. */
  private get visibleHeight(): number {
    return this.screen.height / this.camera.scale;
  }

  /** Shows a new layout without a jump: the row `anchor`, or else the first in view, keeps its place. */
  show(layout: Layout, anchor?: string): void {
    const { layout: before, camera } = this;
    const inView = before?.rows.filter((row) => this.isOnScreen(row)) ?? [];
    const from = inView.find(({ step }) => step.key === anchor) ?? inView[0];
    const to = from && successorOf(from, layout);
    const staysAtTop = camera.y === 0 && !anchor;
    this.layout = layout;
    this.screen = this.size;
    this.minimap.draw(layout);
    this.hover(undefined, camera);
    this.move({
      x: camera.x + (layout.frame.left - (before?.frame.left ?? 0)) / camera.scale,
      y: from && to && !staysAtTop ? camera.y + to.y - from.y : camera.y,
      scale: camera.scale,
    });
  }

  emphasise(change: Emphasis): void {
    this.scene.emphasise(change);
    this.move(this.camera);
  }

  focus(): void {
    this.svg.focus({ preventScroll: true });
  }

  pan(by: Point): void {
    this.move(panned(this.camera, by));
  }

  zoom(factor: number, at: Point = { x: this.screen.width / 2, y: this.screen.height / 2 }): void {
    this.move(zoomed(this.camera, factor, at));
  }

  reset(): void {
    if (this.layout) this.move(homeOf(this.layout));
  }

  bringIntoView(row: Row): void {
    this.move(showing(this.camera, row.shape.y - PAGE_MARGIN, row.bottom + PAGE_MARGIN, this.screen));
  }

  centre(row: Row): void {
    if (this.layout) this.move(centred(this.camera, row, this.layout, this.screen));
  }

  isOnScreen(row: Row | undefined): boolean {
    return row !== undefined && row.y >= this.camera.y && row.y <= this.camera.y + this.visibleHeight;
  }

  private hover(row: Row | undefined, at: Point): void {
    this.scene.emphasise({ hovered: row?.step.key });
    if (row) this.tooltip.show(row.step, at, this.screen);
    else this.tooltip.hide();
  }

  private move(camera: Camera): void {
    if (!this.layout) return;
    this.framed = confined(camera, this.layout, this.screen);
    const { x, y, scale } = this.framed;
    setAttributes(this.svg, {
      viewBox: `${x} ${y} ${this.screen.width / scale} ${this.screen.height / scale}`,
    });
    this.glide(this.framed);
  }

  /** A new viewBox has all text set again, which is too slow for every frame. So a pan under way leaves it be. */
  private glide(camera: Camera): void {
    if (!this.layout) return;
    this.camera = confined(camera, this.layout, this.screen);
    const { x, y } = this.camera;
    this.scene.slide({ x: this.framed.x - x, y: this.framed.y - y });
    this.scene.draw(this.layout, y, y + this.visibleHeight);
    this.minimap.frame(y, y + this.visibleHeight);
  }
}

/** The same step in a new layout, or the row that now holds its first turn. */
function successorOf({ step }: Row, { rows, rowOf }: Layout): Row | undefined {
  const [first] = step.nodes;
  return rows.find((row) => row.step.key === step.key) ?? (first && rowOf.get(first.turn.id));
}
