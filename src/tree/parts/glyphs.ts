import type { DetourClass, TreeNode } from '../../core/analysis/detours/tree';
import { addIcon, addSvg } from './dom';

export type MarkKind = 'commit' | 'pull request' | 'decision' | 'compaction' | 'subagent';
export type GlyphName = DetourClass | MarkKind | 'user' | 'agent' | 'event' | 'normal' | 'doubtful';

const circle = (radius: number, x = 0, y = 0) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0Z`;
const diamond = (radius: number) => `M0 ${-radius}L${radius} 0 0 ${radius} ${-radius} 0Z`;

/** How a path is painted. `cutout` is a line in the background's colour, on top of a solid shape. */
type Paint = 'solid' | 'outline' | 'dashed' | 'line' | 'bold' | 'cutout' | 'backdrop';

/** Paths around the origin, within 10 pixels. The signs are drawn too, as fonts lack them or make them emoji. */
const GLYPHS: Readonly<Record<GlyphName, readonly (readonly [Paint, string])[]>> = {
  user: [['solid', circle(4.5)]],
  agent: [['outline', circle(4)]],
  normal: [['outline', circle(4)]],
  event: [['outline', 'M-4-2h8v4h-8Z']],
  correction: [
    ['solid', diamond(9)],
    ['cutout', 'M0-4v4.4M0 3.8v.1'],
  ],
  doubtful: [
    ['dashed', diamond(9)],
    ['line', 'M-2-1.8a2 2 0 1 1 3 1.7q-1 .5-1 1.4M0 3.8v.1'],
  ],
  retry: [
    ['outline', circle(9)],
    ['line', `${circle(6.6)}M3 1.2A3.2 3.2 0 1 1 2.4-2.2M2.9-3.7v2.1h-2.1`],
  ],
  reversal: [
    ['dashed', 'M-8-8h16v16h-16Z'],
    ['line', 'M-4-2.2h8m-2-2 2 2-2 2M4 2.2h-8m2-2-2 2 2 2'],
  ],
  'dead-end': [
    ['backdrop', circle(8)],
    ['bold', 'M-5-5 5 5M5-5-5 5'],
  ],
  backtrack: [
    ['backdrop', circle(10)],
    ['dashed', 'M-3-3h4.5a4.7 4.7 0 0 1 0 9.4H-5'],
    ['solid', 'M-7.5-3l4.5-3.4v6.8Z'],
  ],
  'self-correction': [
    ['solid', diamond(7.2)],
    ['cutout', 'M-2.7 0-.8 2 2.7-1.8'],
  ],
  commit: [['line', `${circle(2.8)}M-6.5 0h3.7M2.8 0h3.7`]],
  'pull request': [['line', `${circle(1.7, -4, -4)}${circle(1.7, 4, 4)}M-4-2.3V5.5M4 2.3V-2q0-2-2-2H.5`]],
  decision: [['solid', 'M-3.5 5V-4.5h7.5L2-2 4 .5h-7.5Z']],
  compaction: [['line', 'M-3.5-5 0-2l3.5-3M-3.5 5 0 2l3.5 3']],
  subagent: [['line', 'M-4-5V5M-4-3q0 4 4 4h5M2.5-1.5 5 1 2.5 3.5']],
};

export function glyphOf(node: TreeNode): GlyphName {
  if (node.doubtful) return 'doubtful';
  return node.class === 'normal' ? node.turn.role : node.class;
}

export function drawGlyph(parent: Element, name: GlyphName, x: number, y: number): void {
  const group = addSvg(parent, 'g', {
    class: 'questlog-glyph',
    'data-class': name,
    transform: `translate(${x} ${y})`,
  });
  for (const [paint, d] of GLYPHS[name]) addSvg(group, 'path', { class: `questlog-${paint}`, d });
}

/** A glyph to stand beside text. */
export function glyphIcon(parent: Element, name: GlyphName): SVGSVGElement {
  const icon = addIcon(parent);
  drawGlyph(icon, name, 0, 0);
  return icon;
}
