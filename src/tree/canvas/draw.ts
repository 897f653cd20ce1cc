import type { Edge, Point } from '../layout/edges';
import type { Box } from '../layout/frame';
import {
  type Capsule,
  type Label,
  LABEL_PADDING,
  type Line,
  LINE_HEIGHT,
  MARK_WIDTH,
} from '../layout/labels';
import type { Row } from '../layout/rows';
import { TEXT_STYLES, type TextStyle } from '../layout/text-fit';
import { addSvg, freshId } from '../parts/dom';
import { drawGlyph, glyphOf } from '../parts/glyphs';
import { describeStep } from './tooltip';

const HALO = 4;

/** From the middle of a line down to the baseline that its fonts share. */
const BASELINE = 4.2;

const fontOf = (style: TextStyle) => ({
  'font-size': TEXT_STYLES[style].size,
  'font-weight': TEXT_STYLES[style].weight,
  'data-family': TEXT_STYLES[style].family,
});

/** Only rows near the screen are drawn, so each tells a screen reader its place among them all. */
export function drawRow(parent: Element, row: Row, position: number, count: number): SVGGElement {
  const { step, shape, capsule, label } = row;
  const id = freshId();
  const group = addSvg(parent, 'g', {
    id,
    class: 'questlog-row',
    role: 'treeitem',
    'aria-labelledby': `${id}-name`,
    'aria-level': step.kind === 'turn' && step.parent ? 2 : 1,
    'aria-posinset': position,
    'aria-setsize': count,
    'aria-expanded': step.kind === 'run' ? step.isOpen : undefined,
    'data-key': step.key,
    'data-class': step.kind === 'turn' ? glyphOf(step.node) : step.wasted ? 'wasted' : 'run',
    'data-abandoned': step.isAbandoned || undefined,
  });
  // Not aria-label, which Obsidian takes for a tooltip.
  addSvg(group, 'desc', { id: `${id}-name` }, Object.values(describeStep(step)).join(': '));
  if (label) drawLeader(group, row, label);
  drawBox(group, 'questlog-halo', grown(shape, HALO), shape.height / 2 + HALO);
  if (capsule) drawCapsule(group, capsule, shape);
  if (step.kind === 'turn') drawGlyph(group, glyphOf(step.node), row.x, row.y);
  if (label) drawLabel(group, label);
  return group;
}

const grown = ({ x, y, width, height }: Box, by: number): Box => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

function drawBox(parent: Element, className: string, { x, y, width, height }: Box, radius: number): void {
  addSvg(parent, 'rect', { class: className, x, y, width, height, rx: radius, ry: radius });
}

/** Ties words to a shape that is some way off. */
function drawLeader(parent: Element, { shape, y }: Row, label: Box): void {
  const [from, to] = label.x < 0 ? [label.x + label.width, shape.x] : [shape.x + shape.width, label.x];
  if (to - from > 12) addSvg(parent, 'path', { class: 'questlog-leader', d: `M${from + 3} ${y}H${to - 3}` });
}

function drawCapsule(parent: Element, { range, rest }: Capsule, box: Box): void {
  const group = addSvg(parent, 'g', { class: 'questlog-capsule' });
  drawBox(group, 'questlog-pill', box, box.height / 2);
  const text = addSvg(group, 'text', {
    x: box.x + box.width / 2,
    y: box.y + box.height / 2 + BASELINE,
    ...fontOf('note'),
  });
  addSvg(text, 'tspan', { class: 'questlog-turn-range', ...fontOf('caption') }, range);
  text.append(rest);
}

function drawLabel(parent: Element, label: Label & Box): void {
  const group = addSvg(parent, 'g', { class: 'questlog-label' });
  drawBox(group, 'questlog-card', label, 6);
  label.lines.forEach((line, index) => {
    drawLine(group, line, label.x + LABEL_PADDING.x, label.y + LABEL_PADDING.y + (index + 0.5) * LINE_HEIGHT);
  });
}

function drawLine(parent: Element, { mark, caption, text, indent }: Line, x: number, y: number): void {
  if (mark) drawGlyph(parent, mark, x + 6, y);
  const line = addSvg(parent, 'text', { y: y + BASELINE, 'data-mark': mark, ...fontOf('words') });
  const captionX = mark ? x + MARK_WIDTH : x;
  if (caption)
    addSvg(line, 'tspan', { class: 'questlog-caption', x: captionX, ...fontOf('caption') }, caption);
  addSvg(line, 'tspan', { x: x + indent }, text);
}

const CORNER_RADIUS = 16;
const ARROW_LENGTH = 5.5;
const ARROW_SPREAD = 0.5;

const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
const distance = (a: Point, b: Point): number => Math.hypot(b.x - a.x, b.y - a.y);

export function drawEdge(parent: Element, edge: Edge): SVGGElement {
  const group = addSvg(parent, 'g', {
    class: 'questlog-edge',
    'data-kind': edge.kind,
    'data-class': edge.class,
    'data-ref': edge.ref,
  });
  const points = edge.points.filter(
    (point, index) => index === 0 || distance(point, edge.points[index - 1] ?? point) > 0,
  );
  // Drawn from its tip, so that the dashes of edges that end together coincide.
  const d = roundedPath(points.toReversed());
  addSvg(group, 'path', { class: 'questlog-course', d });
  if (edge.ref) {
    addSvg(group, 'path', { class: 'questlog-arrow', d: arrowHead(points) });
    addSvg(group, 'path', { class: 'questlog-hit', d });
  }
  return group;
}

function roundedPath(points: readonly Point[]): string {
  const commands = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before) return `M${at(point)}`;
    if (!after) return `L${at(point)}`;
    return `L${at(cornerEnd(point, before))}Q${at(point)} ${at(cornerEnd(point, after))}`;
  });
  return commands.join('');
}

/** Two corners may share a segment, so each takes half of it at most. */
function cornerEnd(corner: Point, towards: Point): Point {
  const share = Math.min(0.5, CORNER_RADIUS / distance(corner, towards));
  return { x: corner.x + (towards.x - corner.x) * share, y: corner.y + (towards.y - corner.y) * share };
}

function arrowHead(points: readonly Point[]): string {
  const [tail, tip] = points.slice(-2);
  if (!tail || !tip) return '';
  const backwards = Math.atan2(tail.y - tip.y, tail.x - tip.x);
  const barb = (angle: number) =>
    at({ x: tip.x + ARROW_LENGTH * Math.cos(angle), y: tip.y + ARROW_LENGTH * Math.sin(angle) });
  return `M${barb(backwards - ARROW_SPREAD)}L${at(tip)}L${barb(backwards + ARROW_SPREAD)}Z`;
}
