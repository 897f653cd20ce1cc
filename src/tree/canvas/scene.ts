import type { TreeNode } from '../../core/analysis/detours/tree';
import type { Edge, Point } from '../layout/edges';
import type { Layout } from '../layout/layout';
import type { Row } from '../layout/rows';
import { addSvg, setAttributes } from '../parts/dom';
import { drawEdge, drawRow } from './draw';

/** What stands out. Rows are named by their keys. */
export interface Emphasis {
  readonly selected?: string;
  readonly hovered?: string;
  readonly pulsing?: string;
  /** While a filter or a search is on, the turns that pass it. */
  readonly matches?: ReadonlySet<TreeNode>;
}

/** Drawn beyond the screen's edges, in pixels of the picture. */
const OVERSCAN = 120;

/** The part of a layout that is near the screen, as elements. A long session costs no more than a short one. */
export class Scene {
  private readonly content: SVGGElement;
  private readonly edgeLayer: SVGGElement;
  private readonly rowLayer: SVGGElement;
  private readonly rows = new Map<Row, SVGGElement>();
  private readonly edges = new Map<Edge, SVGGElement>();
  private emphasis: Emphasis = {};

  constructor(private readonly svg: SVGSVGElement) {
    this.content = addSvg(svg, 'g', { role: 'none' });
    this.edgeLayer = addSvg(this.content, 'g', { 'aria-hidden': true });
    this.rowLayer = addSvg(this.content, 'g', { role: 'none' });
  }

  draw({ rows, edges }: Layout, top: number, bottom: number): void {
    const isNear = (from: number, to: number) => to > top - OVERSCAN && from < bottom + OVERSCAN;
    const nearRows = rows.filter(
      (row) => isNear(row.y, row.bottom) || row.step.key === this.emphasis.selected,
    );
    const nearEdges = edges.filter(({ from, to }) => isNear(Math.min(from.y, to.y), Math.max(from.y, to.y)));
    reconcile(this.rows, nearRows, (row) =>
      this.emphasiseRow(row, drawRow(this.rowLayer, row, rows.indexOf(row) + 1, rows.length)),
    );
    reconcile(this.edges, nearEdges, (edge) => this.emphasiseEdge(edge, drawEdge(this.edgeLayer, edge)));
  }

  /** Shifts all that is drawn, which the browser does without laying it out or painting it again. */
  slide({ x, y }: Point): void {
    this.content.classList.toggle('is-sliding', x !== 0 || y !== 0);
    this.content.style.transform = `translate(${x}px, ${y}px)`;
  }

  emphasise(change: Emphasis): void {
    this.emphasis = { ...this.emphasis, ...change };
    for (const [row, element] of this.rows) this.emphasiseRow(row, element);
    for (const [edge, element] of this.edges) this.emphasiseEdge(edge, element);
  }

  rowAt(target: EventTarget | null): Row | undefined {
    return itemAt(this.rows, target);
  }

  edgeAt(target: EventTarget | null): Edge | undefined {
    return itemAt(this.edges, target);
  }

  private emphasiseRow(row: Row, element: SVGGElement): SVGGElement {
    const { selected, hovered, pulsing } = this.emphasis;
    const { key } = row.step;
    element.classList.toggle('is-hovered', key === hovered);
    element.classList.toggle('is-pulsing', key === pulsing);
    element.classList.toggle('is-dimmed', !this.isMatch(row));
    setAttributes(element, { 'aria-selected': key === selected });
    if (key === selected) setAttributes(this.svg, { 'aria-activedescendant': element.id });
    return element;
  }

  private emphasiseEdge({ from, to, ref }: Edge, element: SVGGElement): SVGGElement {
    const { selected, hovered } = this.emphasis;
    element.classList.toggle(
      'is-incident',
      [from, to].some(({ step }) => step.key === (hovered ?? selected)),
    );
    element.classList.toggle('is-dimmed', !(this.isMatch(from) && (ref !== undefined || this.isMatch(to))));
    return element;
  }

  private isMatch({ step }: Row): boolean {
    const { matches } = this.emphasis;
    return !matches || step.nodes.some((node) => matches.has(node));
  }
}

/** Leaves exactly the wanted items drawn, in their order, and touches none that already is. */
function reconcile<Item>(
  drawn: Map<Item, SVGGElement>,
  wanted: readonly Item[],
  draw: (item: Item) => SVGGElement,
) {
  const kept = new Set(wanted);
  for (const [item, element] of drawn) {
    if (kept.has(item)) continue;
    element.remove();
    drawn.delete(item);
  }
  let next: SVGGElement | undefined;
  for (const item of wanted.toReversed()) {
    const element = drawn.get(item) ?? draw(item);
    if (!drawn.has(item)) next?.before(element);
    drawn.set(item, element);
    next = element;
  }
}

function itemAt<Item>(drawn: ReadonlyMap<Item, SVGGElement>, target: EventTarget | null): Item | undefined {
  // `instanceof Node` is false for a node of another window.
  return [...drawn].find(([, element]) => element.contains(target as Node | null))?.[0];
}
