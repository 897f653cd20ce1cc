import { Menu } from 'obsidian';
import type { WorkDay } from '../../core/pages/overview/overview';
import { plural } from '../../core/text/wording';
import { addDays, type Day } from '../../core/time/calendar';
import { addButton, addMenuItem } from '../parts/controls';
import { openPage, previewOnHover } from '../parts/links';
import { addSection, shortDay } from '../parts/sections';
import { type Marks, marksIn } from './marks';
import { addPager, type Panel, reconstruct } from './panel';

const MONTHS_SHOWN = 6;
const WEEKDAYS = ['M', 'T', 'W', 'T', 'F', 'S', 'S'];
const STATES = { noted: 'has a note', partial: 'partly noted', lacking: 'lacks a note' } as const;
/** The commits that fill a day's bar. */
const FULL_DAY = 20;

export function drawCalendar(parent: HTMLElement, panel: Panel): void {
  const { days } = panel.overview;
  const lacking = days.filter(({ lacksNote }) => lacksNote);
  const summary = lacking.length === 1 ? '1 day lacks a note' : `${lacking.length} days lack a note`;
  const { body, head } = addSection(parent, 'Work', lacking.length > 0 ? summary : 'Every day has its note');
  if (lacking.length > 0) addButton(head, { label: 'Reconstruct…', run: () => reconstruct(panel, lacking) });

  const stage = body.createDiv();
  const byDay = new Map(days.map((work) => [work.day, work]));
  const months = [...new Set(days.map(({ day }) => day.slice(0, 7)))];
  addPager(head, stage, { items: months, size: MONTHS_SHOWN, noun: 'months' }, (shown) => {
    const picture = stage.createDiv('questlog-months');
    const foot = stage.createDiv('questlog-chart-foot');
    const marks = marksIn(
      picture,
      foot.createDiv('questlog-readout'),
      'Choose a day to open its note, or to write it.',
    );
    for (const month of shown) drawMonth(picture.createDiv('questlog-month'), month, byDay, marks, panel);
    drawLegend(foot);
  });
}

function drawMonth(
  el: HTMLElement,
  month: string,
  byDay: ReadonlyMap<Day, WorkDay>,
  marks: Marks,
  panel: Panel,
): void {
  const first = new Date(`${month}-01`);
  el.createEl('h3', {
    text: first.toLocaleDateString('en-US', { timeZone: 'UTC', month: 'long', year: 'numeric' }),
  });
  for (const text of WEEKDAYS)
    el.createSpan({ cls: 'questlog-weekday', text, attr: { 'aria-hidden': true } });
  for (let blank = (first.getUTCDay() + 6) % 7; blank > 0; blank--) el.createSpan('questlog-weekday');

  for (let day = `${month}-01`; day.startsWith(month); day = addDays(day, 1)) {
    const work = byDay.get(day);
    const cell = work
      ? marks.add(el, describe(work, panel.today), (event) => choose(work, panel, event))
      : el.createSpan();
    cell.addClass('questlog-day');
    cell.createSpan({ text: String(Number(day.slice(8))), attr: { 'aria-hidden': true } });
    cell.toggleClass('is-weekend', new Date(day).getUTCDay() % 6 === 0);
    if (day === panel.today) cell.setAttr('aria-current', 'date');
    if (!work) continue;
    const [note, another] = work.notes;
    if (note?.path && !another) previewOnHover(panel.services.app, cell, note.path);
    cell.setAttr('data-state', stateOf(work));
    cell.setCssProps({ '--amount': String(Math.sqrt(Math.min(1, work.commits / FULL_DAY))) });
  }
}

function stateOf({ lacksNote, notes }: WorkDay): keyof typeof STATES {
  if (!lacksNote) return 'noted';
  return notes.length > 0 ? 'partial' : 'lacking';
}

function describe(work: WorkDay, today: Day): string {
  const { day, commits, sessions, notes, lacksNote } = work;
  const names = notes.map(({ name }) => name.replace(` - ${day}`, ''));
  const state = lacksNote ? [STATES[stateOf(work)]] : [];
  return [
    shortDay(day, today),
    plural(commits, 'commit'),
    plural(sessions.length, 'session'),
    ...state,
    ...names,
  ].join(' · ');
}

/** With one thing to do, does it; with several, asks which. */
function choose(work: WorkDay, panel: Panel, event: MouseEvent): void {
  const [first, second] = work.notes;
  if (!first) return reconstruct(panel, [work]);
  if (first.path && !second && !work.lacksNote) return openPage(panel.services.app, first.path, event);

  const menu = new Menu();
  for (const { name, path } of work.notes) {
    menu.addItem((item) => {
      item
        .setIcon('file')
        .setTitle(path ? name : `${name} (out of the vault’s reach)`)
        .setDisabled(!path);
      if (path) item.onClick((click) => openPage(panel.services.app, path, click));
    });
  }
  addMenuItem(menu, 'scroll-text', { label: 'Reconstruct this day…', run: () => reconstruct(panel, [work]) });
  // A key press has no pointer position.
  const cell = event.targetNode?.instanceOf(HTMLElement)
    ? event.targetNode.getBoundingClientRect()
    : undefined;
  menu.showAtPosition({ x: cell?.left ?? event.x, y: cell?.bottom ?? event.y }, event.doc);
}

function drawLegend(parent: HTMLElement): void {
  const legend = parent.createDiv({ cls: 'questlog-day-legend', attr: { 'aria-hidden': true } });
  for (const [state, text] of Object.entries({ ...STATES, commits: 'commits' })) {
    const entry = legend.createSpan();
    entry.createSpan({ cls: 'questlog-day', attr: { 'data-state': state } });
    entry.appendText(text);
  }
}
