import { Notice, TextAreaComponent } from 'obsidian';
import {
  describeCost,
  describeHolding,
  fileOf,
  type Holding,
  isWanted,
  type Lesson,
  NO_LESSONS,
  type Verdict,
} from '../../core/pages/lessons/lesson';
import { plural } from '../../core/text/wording';
import { glyphIcon } from '../../tree/parts/glyphs';
import { CLASS_NAMES } from '../../tree/parts/wording';
import { judgeLesson, writeLessons } from '../../workflows/lessons';
import { addButton, addButtons, addLink } from '../parts/controls';
import { addLongList } from '../parts/lists';
import { addBadge, notifyProblem } from '../parts/messages';
import { addBlank, addSection, shortDay } from '../parts/sections';
import { openTurn, type Panel } from './panel';

const SHOWN = 5;

export function drawLessons(parent: HTMLElement, panel: Panel): void {
  const { lessons } = panel.overview;
  const wanted = lessons.filter(isWanted);
  const dismissed = lessons.filter(({ verdict }) => verdict === 'dismissed');
  const { body, head } = addSection(parent, 'Lessons', wanted.length > 0 ? `for ${fileOf(wanted)}` : '');

  if (wanted.length > 0) {
    addButton(head, { label: 'Save as page', run: () => savePage(panel).catch(notifyProblem) });
    addLongList(body, wanted, SHOWN, (el, lesson) => drawLessonCard(el, lesson, panel));
  } else {
    addBlank(body, NO_LESSONS);
  }

  if (dismissed.length === 0) return;
  const fold = body.createEl('details', 'questlog-folded');
  fold.createEl('summary', { text: plural(dismissed.length, 'dismissed lesson') });
  addLongList(fold, dismissed, SHOWN, (el, lesson) => drawLessonCard(el, lesson, panel));
}

async function savePage({ services, project }: Panel): Promise<void> {
  const { page, lessons } = await services.run((workspace) =>
    writeLessons(workspace, project, { replacesMissing: true }),
  );
  if (page) await services.app.workspace.openLinkText(page, '', 'tab');
  else if (lessons.some(isWanted)) new Notice('An earlier page already holds these lessons.');
  else new Notice('Every lesson is dismissed, so there is nothing to save.');
}

interface Card {
  readonly el: HTMLElement;
  readonly lesson: Lesson;
  readonly panel: Panel;
}

/** Draws into `el`, and again after each verdict. A dismissed lesson stays in place as one line, to be restored. */
function drawLessonCard(el: HTMLElement, lesson: Lesson, panel: Panel): void {
  const card = { el, lesson, panel };
  const glyph = lesson.class === 'request' ? 'correction' : lesson.class;
  el.empty();
  el.addClass('questlog-lesson');
  el.setAttr('data-class', glyph);
  el.toggleClass('is-dismissed', lesson.verdict === 'dismissed');

  const head = el.createDiv('questlog-lesson-head');
  glyphIcon(head, glyph);
  head.createEl('h3', { text: lesson.title });
  if (lesson.verdict === 'dismissed') {
    addButton(head, { label: 'Restore', run: () => judge(card, { verdict: 'restored' }) });
    return;
  }

  el.createDiv({
    cls: 'questlog-source',
    text: `${lesson.class === 'request' ? 'Request' : CLASS_NAMES[glyph]} · ${describeCost(lesson, panel.calendar)}`,
  });
  const body = el.createDiv();
  body.createEl('pre', { cls: 'questlog-lesson-snippet', text: lesson.snippet });
  const row = addButtons(body, [
    { label: 'Copy', run: () => copy(card).catch(notifyProblem) },
    { label: 'Edit', run: () => edit(card, body) },
    { label: 'Dismiss', run: () => judge(card, { verdict: 'dismissed' }) },
  ]);
  drawBadges(row, lesson);
  drawQuotes(card);
}

function drawBadges(row: HTMLElement, { verdict, modelWritten, held }: Lesson): void {
  if (verdict) addBadge(row, verdict);
  if (modelWritten) addBadge(row, 'model-written');
  if (!held) return;
  addBadge(row, `already in ${held.file}`);
  addBadge(row, describeRelapses(held), { isWarning: held.relapses > 0 });
}

const describeRelapses = ({ relapses }: Holding): string =>
  relapses > 0 ? `came back ${plural(relapses, 'time')} since` : 'has not come back';

function drawQuotes({ el, lesson: { quotes, held }, panel }: Card): void {
  const fold = el.createEl('details', 'questlog-lesson-quotes');
  fold.createEl('summary', { text: 'Where it happened' });
  const list = fold.createEl('ul', 'questlog-list');
  for (const quote of quotes) {
    const item = list.createEl('li');
    addLink(item, `“${quote.text}”`, (event) => openTurn(panel, quote, event));
    item.createDiv({ cls: 'questlog-source', text: shortDay(panel.calendar.dayOf(quote.time), panel.today) });
  }
  if (held) list.createEl('li', { text: `${describeHolding(held, panel.calendar)}: “${held.line}”` });
}

async function copy(card: Card): Promise<void> {
  await card.el.win.navigator.clipboard.writeText(card.lesson.snippet);
  await judge(card, { verdict: 'copied' });
}

function edit(card: Card, body: HTMLElement): void {
  body.empty();
  const editor = new TextAreaComponent(body).setValue(card.lesson.snippet);
  const row = body.createDiv('questlog-buttons');
  const run = () => judge(card, { verdict: 'edited', text: editor.getValue().trim() });
  const save = addButton(row, { label: 'Save', isPrimary: true, run });
  addButton(row, { label: 'Cancel', run: () => redraw(card, card.lesson) });
  editor.onChange((text) => void save.setDisabled(text.trim() === ''));
  editor.inputEl.setAttr('aria-label', 'Wording of the lesson');
  editor.inputEl.addEventListener('keydown', ({ key }) => key === 'Escape' && redraw(card, card.lesson));
  editor.inputEl.focus();
}

function judge(card: Card, verdict: Verdict): Promise<void> {
  const { services, project } = card.panel;
  return services
    .run((workspace) => judgeLesson(workspace, project, card.lesson, verdict))
    .then((judged) => redraw(card, judged), notifyProblem);
}

function redraw({ el, panel }: Card, lesson: Lesson): void {
  drawLessonCard(el, lesson, panel);
  el.querySelector('button')?.focus();
}
