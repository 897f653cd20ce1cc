import type { TurnClass } from '../../core/analysis/detours/tree';
import type { Step } from './steps';

/** Left or right of the spine, which is at x = 0. */
export type Side = -1 | 1;

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box extends Size {
  readonly x: number;
  readonly y: number;
}

/** The columns of the picture at one width. Distances are from the spine. */
export interface Frame {
  /** Wide: the user's words on the left, the agent's on the right. Narrow: every label on the right. */
  readonly isWide: boolean;
  readonly width: number;
  /** The x of the pane's left edge. */
  readonly left: number;
  /** Where detours sit. */
  readonly lane: number;
  readonly labelStart: number;
  readonly labelWidth: number;
  readonly capsuleWidth: number;
}

const WIDE_FROM = 760;
const NARROWEST = 260;
const WIDEST_LABEL = 560;

/** Leaves room for the minimap. */
const MARGIN = 30;

export function frameFor(paneWidth: number): Frame {
  const width = Math.max(paneWidth, NARROWEST);
  if (width < WIDE_FROM) {
    const right = width - 46 - MARGIN;
    return {
      isWide: false,
      width,
      left: -46,
      lane: 22,
      labelStart: 38,
      labelWidth: right - 38,
      capsuleWidth: right,
    };
  }
  const lane = Math.round(Math.min(176, 60 + width / 10));
  const labelStart = lane + 16;
  const labelWidth = Math.min(WIDEST_LABEL, width / 2 - labelStart - MARGIN);
  return {
    isWide: true,
    width,
    left: -width / 2,
    lane,
    labelStart,
    labelWidth,
    capsuleWidth: 2 * (lane - 24),
  };
}

const LANES: Readonly<Record<TurnClass, Side | 0>> = {
  normal: 0,
  correction: -1,
  reversal: -1,
  retry: 1,
  'dead-end': 1,
  backtrack: 1,
  'self-correction': 1,
};

/** 0 on the spine. An abandoned branch runs down the right lane, where its backtrack follows. */
export function laneOf(step: Step): Side | 0 {
  if (step.isAbandoned) return 1;
  return step.kind === 'turn' ? LANES[step.node.class] : 0;
}

export function labelSideOf(step: Step, { isWide }: Frame): Side {
  if (!isWide) return 1;
  return laneOf(step) || (step.kind === 'turn' && step.node.turn.role !== 'agent' ? -1 : 1);
}
