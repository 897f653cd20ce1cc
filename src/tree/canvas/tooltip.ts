import type { Point } from '../layout/edges';
import type { Size } from '../layout/frame';
import { topicOf } from '../layout/labels';
import { findMarks, type Step } from '../layout/steps';
import { addHtml } from '../parts/dom';
import { kindOf, spanOf } from '../parts/wording';

const joined = (parts: readonly (string | false | undefined)[]): string => parts.filter(Boolean).join(' · ');

/** For the tooltip and the screen reader: all that shape, colour and place say to the eye. */
export function describeStep(step: Step): { heading: string; summary: string } {
  const marks = findMarks(step.nodes).map(({ caption }) => caption);
  const abandoned = step.isAbandoned && 'abandoned';
  if (step.kind === 'run') {
    const heading = joined([spanOf(step.nodes), step.wasted && 'wasted', abandoned, ...marks]);
    return { heading, summary: topicOf(step) };
  }
  const { turn, refs, highlight, judgedBy } = step.node;
  const kinds = new Set([kindOf(step.node), ...marks]);
  const backTo = refs.length > 0 && `back to ${refs.join(', ')}`;
  return {
    heading: joined([turn.id, ...kinds, backTo, abandoned, judgedBy === 'model' && 'judged by a model']),
    summary: highlight,
  };
}

const OFFSET = 14;

export class Tooltip {
  private readonly element: HTMLElement;

  constructor(parent: Element) {
    this.element = addHtml(parent, 'div', { class: 'questlog-tooltip', role: 'tooltip', hidden: true });
  }

  /** Beside the pointer, and never beyond the screen's edge. */
  show(step: Step, at: Point, screen: Size): void {
    const { heading, summary } = describeStep(step);
    this.element.replaceChildren();
    addHtml(this.element, 'strong', {}, heading);
    this.element.append(summary);
    this.element.hidden = false;
    const { offsetWidth, offsetHeight } = this.element;
    const x = Math.max(0, Math.min(at.x + OFFSET, screen.width - offsetWidth - OFFSET));
    const hasRoomBelow = at.y + OFFSET + offsetHeight < screen.height;
    const y = hasRoomBelow ? at.y + OFFSET : at.y - OFFSET - offsetHeight;
    this.element.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
  }

  hide(): void {
    this.element.hidden = true;
  }
}
