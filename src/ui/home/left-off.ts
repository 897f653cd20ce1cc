import type { App } from 'obsidian';
import { OPEN_END_LABELS } from '../../core/analysis/work/still-open';
import type { LastSession, LeftOff, OpenItem } from '../../core/pages/review/left-off';
import type { Project } from '../../core/projects/project';
import { addDays } from '../../core/time/calendar';
import { tickOff } from '../../workflows/resume';
import { openOverview } from '../overview/overview-view';
import { addButton, addLink } from '../parts/controls';
import { addLongList } from '../parts/lists';
import { copyFrom, notifyProblem } from '../parts/messages';
import { addBlank, addSection, shortDay } from '../parts/sections';
import { editStoredProject } from '../projects/project-modal';
import { addTurnLink } from '../quest/open-session';
import type { DigestContext } from './digest';

const SHOWN_PROJECTS = 4;
const SHOWN_ENDS = 3;

export interface Card extends LeftOff {
  readonly stored: Project;
}

/** `ticked` holds what was ticked off in this view. It stays in its place, so that a slip can be undone. */
export function drawLeftOff(
  parent: HTMLElement,
  cards: readonly Card[],
  ticked: Set<string>,
  context: DigestContext,
): void {
  const { body } = addSection(parent, 'Where I left off');
  addLongList(body, cards, SHOWN_PROJECTS, (el, card) => drawCard(el, card, ticked, context)).addClass(
    'questlog-cards',
  );
}

function drawCard(el: HTMLElement, card: Card, ticked: Set<string>, context: DigestContext): void {
  const { project, stored, last, open } = card;
  const { services } = context;
  const head = el.createDiv('questlog-card-head');
  addLink(head.createEl('h3'), project, () => void openOverview(services.app, stored)).setAttr(
    'title',
    'Open the overview',
  );
  const figures = head.createSpan('questlog-figures');
  if (!last) {
    addBlank(el, 'No sessions were found in this project’s folders.');
    addButton(head, { label: 'Edit project…', run: () => editStoredProject(services, stored) });
    return;
  }

  const { command, branch, end } = last;
  figures.setText(
    `${describeDay(end, context)} ${context.calendar.clockOf(end)}${branch ? ` · on ${branch}` : ''}`,
  );
  if (command) {
    const run = () => copyFrom(el, 'the resume command', command).catch(notifyProblem);
    addButton(head, { label: 'Copy resume command', run }).buttonEl.setAttr('title', command);
  }
  addTurnLink(el.createDiv('questlog-card-goal'), services.app, last.goal, { ...last, project });
  drawLastWords(el, project, last, services.app);
  if (open.length === 0) addBlank(el, 'Nothing is open.');
  else addLongList(el, open, SHOWN_ENDS, (row, item) => drawOpenEnd(row, stored, item, ticked, context));
}

function drawLastWords(el: HTMLElement, project: string, last: LastSession, app: App): void {
  const words = last.recap ?? last.asked;
  if (!words) return;
  const bubble = el.createDiv({ cls: 'questlog-said', attr: { 'data-by': last.recap ? 'agent' : 'user' } });
  bubble.createSpan({ text: last.recap ? 'agent’s recap' : 'you said' });
  addTurnLink(bubble, app, words.text, { ...last, project, turn: words.turn });
}

function drawOpenEnd(
  row: HTMLElement,
  project: Project,
  item: OpenItem,
  ticked: Set<string>,
  context: DigestContext,
): void {
  const { id, kind, text, time } = item;
  row.addClass('questlog-open-end');
  const box = row.createEl('input', { type: 'checkbox', attr: { 'aria-label': `Tick off: ${text}` } });
  const words = row.createDiv();
  addTurnLink(words, context.services.app, text, { ...item, project: project.slug });
  words.createDiv({
    cls: 'questlog-source',
    text: `${OPEN_END_LABELS[kind]} · ${describeDay(time, context)}`,
  });

  box.checked = ticked.has(id);
  box.addEventListener('change', () => {
    const isDone = box.checked;
    if (isDone) ticked.add(id);
    context.services
      .run((workspace) => tickOff(workspace, project, id, isDone))
      .then(() => isDone || ticked.delete(id))
      .catch((error: unknown) => {
        box.checked = !isDone;
        if (isDone) ticked.delete(id);
        notifyProblem(error);
      });
  });
}

function describeDay(time: number, { calendar, today }: DigestContext): string {
  const day = calendar.dayOf(time);
  if (day === today) return 'today';
  return day === addDays(today, -1) ? 'yesterday' : shortDay(day, today);
}
