import type { TreeNode } from '../../core/analysis/detours/tree';
import { byFrequency } from '../../core/collections';
import { isEdit, isSearch, isShell, toolName } from '../../core/session/calls';
import type { ToolCall } from '../../core/session/session';
import { mainSteps } from '../../core/session/shell';
import { baseName } from '../../core/text/file-name';
import { oneLine, plural } from '../../core/text/wording';
import type { MarkKind } from '../parts/glyphs';
import { kindOf, rangeOf } from '../parts/wording';
import type { Size } from './frame';
import { callsOf, isCompaction, type Mark, findMarks, type RunStep, type Step } from './steps';
import { clip, type Measure, wrap } from './text-fit';

export const LINE_HEIGHT = 16;
export const LABEL_PADDING = { x: 8, y: 3 };
export const MARK_WIDTH = 17;
export const CAPSULE_HEIGHT = 20;

const CAPTION_GAP = 7;
const CAPSULE_PADDING = 11;

/** A mark, a caption and words, in that order. Each may be missing. */
export interface Line {
  readonly mark?: MarkKind;
  readonly caption: string;
  readonly text: string;
  /** Where the words begin. */
  readonly indent: number;
}

export interface Label extends Size {
  readonly lines: readonly Line[];
}

export interface Capsule extends Size {
  readonly range: string;
  /** ` · 7 turns · edited cart.ts` */
  readonly rest: string;
}

interface Room {
  readonly width: number;
  readonly lines: number;
  readonly measure: Measure;
}

export function capsuleOf(step: RunStep, { width, measure }: Omit<Room, 'lines'>): Capsule {
  const range = rangeOf(step.nodes);
  const fixed = measure(range, 'caption') + 2 * CAPSULE_PADDING;
  const parts = ['', plural(step.nodes.length, 'turn'), step.isOpen ? 'fold' : topicOf(step)];
  const rest = clip(parts.join(' · ').replace(/ · $/, ''), width - fixed, 'note', measure);
  return { range, rest, width: fixed + measure(rest, 'note'), height: CAPSULE_HEIGHT };
}

/** A turn's words and marks, or the marks of a capsule's turns. Undefined when there is nothing to say. */
export function labelOf(step: Step, room: Room): Label | undefined {
  const inner = { ...room, width: room.width - 2 * LABEL_PADDING.x };
  const lines = step.kind === 'turn' ? turnLines(step.node, inner) : runLines(step, inner);
  if (lines.length === 0) return undefined;
  const widest = Math.max(...lines.map(({ indent, text }) => indent + room.measure(text, 'words')));
  return {
    lines,
    width: widest + 2 * LABEL_PADDING.x,
    height: lines.length * LINE_HEIGHT + 2 * LABEL_PADDING.y,
  };
}

const runLines = (step: RunStep, room: Room): Line[] =>
  step.isOpen ? [] : findMarks(step.nodes).map((mark) => markLine(mark, room));

function turnLines(node: TreeNode, room: Room): Line[] {
  const marks = findMarks([node]);
  const callMarks = marks.filter(({ kind }) => kind !== 'decision' && kind !== 'compaction');
  const markLines = callMarks.map((mark) => markLine(mark, room));
  const isAllMarks = node.class === 'normal' && callMarks.length > 0;
  return isAllMarks ? markLines : [...wordLines(node, room), ...markLines];
}

function wordLines(node: TreeNode, room: Room): Line[] {
  const mark = isCompaction(node) ? 'compaction' : node.decision ? 'decision' : undefined;
  const head = lineHead(mark, captionOf(node), room);
  const widths = Array.from({ length: room.lines }, (_, line) => room.width - (line === 0 ? head.indent : 0));
  return wrap(oneLine(node.highlight), widths, 'words', room.measure).map((text, line) =>
    line === 0 ? { ...head, text } : { caption: '', indent: 0, text },
  );
}

function captionOf(node: TreeNode): string {
  if (node.class !== 'normal' || node.doubtful) return `${node.turn.id} ${kindOf(node)}`;
  return node.turn.abandoned ? `${node.turn.id} abandoned` : node.turn.id;
}

function markLine({ kind, caption, text }: Mark, room: Room): Line {
  const head = lineHead(kind, caption, room);
  return { ...head, text: clip(oneLine(text), room.width - head.indent, 'words', room.measure) };
}

function lineHead(
  mark: MarkKind | undefined,
  fullCaption: string,
  { width, measure }: Room,
): Omit<Line, 'text'> {
  const around = (mark ? MARK_WIDTH : 0) + CAPTION_GAP;
  const caption = clip(fullCaption, width - around, 'caption', measure);
  return { mark, caption, indent: around + measure(caption, 'caption') };
}

interface Activity {
  readonly verb: string;
  readonly covers: (call: ToolCall) => boolean;
  readonly subjectOf: (call: ToolCall) => string;
}

const fileOf = ({ target }: ToolCall): string => baseName(target);

/** `git status` from `cd app && git status -s`. */
function programOf({ target }: ToolCall): string {
  const [step] = mainSteps(target);
  const verb = step?.args[0]?.match(/^[a-z][a-z:-]*$/)?.[0];
  return [step?.program, verb].filter(Boolean).join(' ');
}

/** The first of these that occurs in a run names it. */
const ACTIVITIES: readonly Activity[] = [
  { verb: 'edited', covers: isEdit, subjectOf: fileOf },
  { verb: 'ran', covers: isShell, subjectOf: programOf },
  { verb: 'read', covers: ({ kind }) => kind === 'read', subjectOf: fileOf },
  { verb: 'searched', covers: isSearch, subjectOf: ({ target }) => oneLine(target) },
  { verb: 'used', covers: () => true, subjectOf: toolName },
];

/** What a capsule's turns were mostly about, such as `edited cart.ts +2`. */
export function topicOf({ nodes, wasted }: RunStep): string {
  if (wasted) return `searching for ${oneLine(wasted.topic)}`;
  const calls = nodes.flatMap(callsOf);
  for (const { verb, covers, subjectOf } of ACTIVITIES) {
    const [commonest, ...others] = byFrequency(calls.filter(covers).map(subjectOf).filter(Boolean));
    if (commonest) return `${verb} ${commonest[0]}${others.length > 0 ? ` +${others.length}` : ''}`;
  }
  const messages = nodes.filter(({ turn }) => turn.role === 'user').length;
  return messages > 0 ? `${plural(messages, 'message')} of yours` : '';
}
