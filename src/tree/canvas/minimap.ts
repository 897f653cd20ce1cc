import { laneOf } from '../layout/frame';
import type { Layout } from '../layout/layout';
import { addHtml, addSvg, setAttributes } from '../parts/dom';
import { glyphOf } from '../parts/glyphs';
import { pointIn, wheelDistance } from './gestures';

const WIDTH = 20;

/** The whole picture as a strip of ticks, shown while some of it is off the screen. It scrolls like a scrollbar. */
export class Minimap {
  private readonly element: HTMLElement;
  private readonly svg: SVGSVGElement;
  private readonly lens: SVGRectElement;
  private readonly ticks: SVGGElement;
  private height = 0;

  constructor(parent: Element, goTo: (y: number) => void, scroll: (pixels: number) => void) {
    this.element = addHtml(parent, 'div', { class: 'questlog-minimap', 'aria-hidden': true, hidden: true });
    this.svg = addSvg(this.element, 'svg', { preserveAspectRatio: 'none' });
    this.lens = addSvg(this.svg, 'rect', { class: 'questlog-lens', x: -WIDTH / 2, width: WIDTH });
    this.ticks = addSvg(this.svg, 'g');

    const follow = (event: PointerEvent) => {
      if (!this.svg.hasPointerCapture(event.pointerId)) return;
      goTo((pointIn(this.svg, event).y / this.svg.clientHeight) * this.height);
    };
    this.svg.addEventListener('pointerdown', (event) => {
      this.svg.setPointerCapture(event.pointerId);
      follow(event);
    });
    this.svg.addEventListener('pointermove', follow);
    this.svg.addEventListener('wheel', (event) => scroll(wheelDistance(event)), { passive: true });
  }

  draw({ rows, height }: Layout): void {
    this.height = height;
    setAttributes(this.svg, { viewBox: `${-WIDTH / 2} 0 ${WIDTH} ${height}` });
    const paths = new Map([['run', `M0 0V${height}`]]);
    for (const { step, y } of rows) {
      if (step.kind === 'run' || glyphOf(step.node) === 'agent') continue;
      const [glyph, lane] = [glyphOf(step.node), laneOf(step)];
      const tick = lane === 0 ? `M-1 ${y}H1` : `M${lane * 3} ${y}H${lane * 7}`;
      paths.set(glyph, (paths.get(glyph) ?? '') + tick);
    }
    this.ticks.replaceChildren();
    for (const [glyph, d] of paths) addSvg(this.ticks, 'path', { 'data-class': glyph, d });
  }

  frame(top: number, bottom: number): void {
    this.element.hidden = top <= 1 && bottom >= this.height - 1;
    setAttributes(this.lens, { y: top, height: bottom - top });
  }
}
