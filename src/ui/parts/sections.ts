// What the home, the code block and the overview are laid out with.
import { dateOf } from '../../core/pages/review/period';
import type { Day } from '../../core/time/calendar';

/** `head` takes the section's buttons. */
export function addSection(
  parent: HTMLElement,
  title: string,
  summary = '',
): { body: HTMLElement; head: HTMLElement } {
  const body = parent.createEl('section', { attr: { 'data-section': title } });
  const head = body.createDiv('questlog-section-head');
  head.createEl('h2', { text: title });
  head.createSpan({ cls: 'questlog-muted', text: summary });
  return { body, head };
}

export const addBlank = (parent: HTMLElement, text: string): HTMLElement =>
  parent.createEl('p', { cls: 'questlog-blank', text });

/** `Feb 17`, with the year unless it is this one. */
export const shortDay = (day: Day, today: Day): string =>
  day.slice(0, 4) === today.slice(0, 4) ? dateOf(day) : `${dateOf(day)}, ${day.slice(0, 4)}`;
