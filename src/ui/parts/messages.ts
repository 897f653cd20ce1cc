import { Notice, setIcon } from 'obsidian';
import { Cancelled, messageOf, Problem } from '../../core/problem';
import { plural } from '../../core/text/wording';
import { withTilde } from '../../system/machine';
import { type Action, addButtons } from './controls';

const MOST_LINES_SHOWN = 200;
const PROBLEM_NOTICE_MS = 15_000;
const ICONS = { info: 'info', caution: 'alert-triangle', problem: 'alert-circle' } as const;

/** Returns the element that holds the text, for more to be added. */
export function showMessage(parent: HTMLElement, tone: keyof typeof ICONS, text: string): HTMLElement {
  const box = parent.createDiv({ cls: 'questlog-message', attr: { 'data-tone': tone } });
  if (tone === 'problem') box.setAttr('role', 'alert');
  setIcon(box.createSpan('questlog-message-icon'), ICONS[tone]);
  return box.createDiv({ text: withTilde(text) });
}

/** Anything but a Problem is a bug, so its stack goes to the console as well. */
export function describeFailure(error: unknown): string {
  if (error instanceof Problem) return withTilde(error.message);
  console.error(error);
  return `Something unexpected went wrong: ${messageOf(error)}. The developer console has the details.`;
}

export const showProblem = (parent: HTMLElement, error: unknown): HTMLElement =>
  showMessage(parent, error instanceof Cancelled ? 'info' : 'problem', describeFailure(error));

/** For work that has no place of its own to report in: `work.catch(notifyProblem)`. */
export function notifyProblem(error: unknown): void {
  if (!(error instanceof Cancelled)) new Notice(`Questlog: ${describeFailure(error)}`, PROBLEM_NOTICE_MS);
}

/** Lines behind a summary that unfolds them. Nothing when there are none. */
export function showFolded(
  parent: HTMLElement,
  summary: string,
  lines: readonly string[],
): HTMLElement | undefined {
  if (lines.length === 0) return undefined;
  const details = parent.createEl('details', 'questlog-folded');
  details.createEl('summary', { text: summary });
  const list = details.createEl('ul');
  const draw = (some: readonly string[]) =>
    some.forEach((text) => list.createEl('li', { text: withTilde(text) }));
  draw(lines.slice(0, MOST_LINES_SHOWN));
  details.addEventListener('toggle', () => draw(lines.slice(MOST_LINES_SHOWN)), { once: true });
  return details;
}

/** A lone warning is spelled out, and several are folded. */
export function showWarnings(parent: HTMLElement, warnings: readonly string[]): void {
  const [first, second] = warnings;
  if (second) showFolded(parent, plural(warnings.length, 'warning'), warnings)?.addClass('questlog-warnings');
  else if (first) showMessage(parent, 'caution', first);
}

export const addBadge = (parent: HTMLElement, text: string, { isWarning = false } = {}): HTMLElement =>
  parent.createSpan({ cls: isWarning ? 'questlog-badge mod-warning' : 'questlog-badge', text });

/** Says why there is nothing, and what to try. */
export function showEmpty(
  parent: HTMLElement,
  title: string,
  text: string,
  actions: readonly Action[] = [],
): void {
  const box = parent.createDiv('questlog-empty');
  box.createDiv({ cls: 'questlog-empty-title', text: title });
  box.createDiv({ text });
  addButtons(box, actions);
}

/** The clipboard answers only in the window that has the focus, which may be a pop-out. */
export async function copyFrom(el: HTMLElement, what: string, text: string): Promise<void> {
  await el.win.navigator.clipboard.writeText(text);
  new Notice(`Copied ${what}.`);
}
