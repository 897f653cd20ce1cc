import { type Box, type Frame, labelSideOf, laneOf, type Side } from './frame';
import {
  type Capsule,
  CAPSULE_HEIGHT,
  capsuleOf,
  type Label,
  LABEL_PADDING,
  labelOf,
  type Line,
  LINE_HEIGHT,
} from './labels';
import { callsOf, type Step } from './steps';
import type { Measure } from './text-fit';

export interface Spacing {
  /** Between one shape and the next. */
  readonly gap: number;
  /** How many lines the words of a turn may take. */
  readonly lines: number;
}

/** A step in its place. Rows descend, and no two of their shapes and labels overlap. */
export interface Row {
  readonly step: Step;
  /** Where edges meet it. */
  readonly x: number;
  readonly y: number;
  /** The node or the capsule. */
  readonly shape: Box;
  readonly capsule?: Capsule;
  readonly label?: Label & Box;
  readonly bottom: number;
}

export const PAGE_MARGIN = 14;
export const NODE_SIZE = 10;

const DETOUR_SIZE = 18;
const LABEL_GAP = 3;
const MOST_LINES = 3;

/** A label's first line is level with its node. */
const LABEL_RISE = LINE_HEIGHT / 2 + LABEL_PADDING.y;

/**
 * Each row moves up until it meets something in a column that it uses: the middle, the left or the right.
 * So a capsule on the spine takes no more height while the words beside it run on.
 */
export function placeRows(steps: readonly Step[], frame: Frame, spacing: Spacing, measure: Measure): Row[] {
  const free = { middle: PAGE_MARGIN, left: PAGE_MARGIN, right: PAGE_MARGIN };
  return steps.map((step) => {
    const column = labelSideOf(step, frame) < 0 ? 'left' : 'right';
    const level = rowAtZero(step, frame, linesFor(step, spacing), measure);
    const usesColumn = reachesLabels(level, frame);
    const y = Math.max(free.middle - level.shape.y, usesColumn ? free[column] + LABEL_RISE : 0);
    const row = lowered(level, y);
    free.middle = row.shape.y + row.shape.height + spacing.gap;
    if (usesColumn) free[column] = row.bottom + Math.max(LABEL_GAP, spacing.gap / 2);
    return row;
  });
}

/** Gives labels further lines where their column has room to spare. Nothing moves. */
export function withFullerLabels(rows: readonly Row[], frame: Frame, measure: Measure): Row[] {
  const bottom = heightOf(rows) - PAGE_MARGIN;
  const floors = new Map<Side, number>();
  const fuller = rows.toReversed().map((row) => {
    if (!reachesLabels(row, frame)) return row;
    const side = labelSideOf(row.step, frame);
    const spareLines = Math.floor(((floors.get(side) ?? bottom) - row.bottom) / LINE_HEIGHT);
    floors.set(side, row.y - LABEL_RISE - LABEL_GAP);
    if (!row.label || spareLines < 1 || row.capsule) return row;
    const lines = Math.min(MOST_LINES, row.label.lines.filter(isWords).length + spareLines);
    return lowered(rowAtZero(row.step, frame, lines, measure), row.y);
  });
  return fuller.reverse();
}

const isWords = ({ mark }: Line, index: number): boolean => index === 0 || !mark;

const reachesLabels = ({ label, shape }: Row, { labelStart }: Frame): boolean =>
  label !== undefined || shape.x + shape.width > labelStart;

function rowAtZero(step: Step, frame: Frame, lines: number, measure: Measure): Row {
  const x = laneOf(step) * frame.lane;
  const isCentred = frame.isWide && x === 0;
  const capsuleWidth = isCentred ? frame.capsuleWidth : frame.labelStart + frame.labelWidth - x;
  const capsule = step.kind === 'run' ? capsuleOf(step, { width: capsuleWidth, measure }) : undefined;
  const { width, height } = capsule ?? nodeSize(step);
  const shape = { x: x - (isCentred ? width : height) / 2, y: -height / 2, width, height };

  const words = labelOf(step, { width: frame.labelWidth, lines, measure });
  const label = words && {
    ...words,
    x: labelSideOf(step, frame) < 0 ? -frame.labelStart - words.width : frame.labelStart,
    y: capsule && !isCentred ? CAPSULE_HEIGHT / 2 : -LABEL_RISE,
  };
  return { step, x, y: 0, shape, capsule, label, bottom: label ? label.y + label.height : height / 2 };
}

function nodeSize(step: Step) {
  const size = step.nodes[0]?.class === 'normal' ? NODE_SIZE : DETOUR_SIZE;
  return { width: size, height: size };
}

/** The agent at work gets one line. A correction keeps two however tight it gets: the user will reread it. */
function linesFor(step: Step, { lines }: Spacing): number {
  if (step.kind === 'run') return 1;
  if (step.node.class === 'correction') return Math.max(2, lines);
  return step.node.class === 'normal' && callsOf(step.node).length > 0 ? 1 : lines;
}

function lowered(row: Row, y: number): Row {
  const lower = <Part extends Box>(part: Part): Part => ({ ...part, y: part.y + y });
  return { ...row, y, shape: lower(row.shape), label: row.label && lower(row.label), bottom: row.bottom + y };
}

export const heightOf = (rows: readonly Row[]): number =>
  rows.reduce((lowest, { bottom }) => Math.max(lowest, bottom), 0) + PAGE_MARGIN;
