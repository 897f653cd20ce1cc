import { CATEGORIES, CATEGORY_NAMES } from '../../core/analysis/decisions/decision';
import { shortHash } from '../../core/history/commit';
import type { DecisionMark, OpenIssue } from '../../core/pages/overview/overview';
import { addLink } from '../parts/controls';
import { addLongList } from '../parts/lists';
import { addBlank, addPageLink, addSection, openTurn, type Panel, reconstruct, shortDay } from './panel';

const SHOWN_DECISIONS = 4;

/** A bar for each category, which unfolds into its decisions. */
export function drawDecisions(parent: HTMLElement, panel: Panel): void {
  const { decisions } = panel.overview;
  const counts = CATEGORIES.map((category) => decisions[category].length);
  const total = counts.reduce((sum, count) => sum + count);
  const undone = CATEGORIES.flatMap((category) => decisions[category]).filter(
    ({ status }) => status !== 'accepted',
  ).length;
  const standing = undone > 0 ? `, ${total - undone} still standing` : '';
  const { body } = addSection(parent, 'Decisions', total > 0 ? `${total} of your own${standing}` : '');
  if (total === 0) {
    addBlank(
      body,
      'None yet. One appears when you choose between options, turn a proposal down or set a rule.',
    );
    return;
  }

  const most = Math.max(...counts);
  CATEGORIES.forEach((category, index) => {
    const marks = decisions[category];
    const fold = marks.length > 0 ? body.createEl('details') : undefined;
    const row = fold?.createEl('summary') ?? body.createDiv();
    row.addClass('questlog-category');
    row.createSpan({ text: CATEGORY_NAMES[category] });
    row.createSpan('questlog-category-bar').setCssProps({ '--amount': String(marks.length / most) });
    row.createSpan({ cls: 'questlog-count', text: String(marks.length) });
    if (!fold) return;
    fold.open = index === counts.indexOf(most);
    addLongList(fold, marks, SHOWN_DECISIONS, (el, mark) => drawDecision(el, mark, panel));
  });
}

function drawDecision(el: HTMLElement, mark: DecisionMark, panel: Panel): void {
  const { title, time, pagePath, modelWritten, status } = mark;
  addLink(status === 'accepted' ? el : el.createEl('s'), title, (event) => openTurn(panel, mark, event));
  const source = el.createDiv({
    cls: 'questlog-source',
    text: shortDay(panel.calendar.dayOf(time), panel.today),
  });
  if (status !== 'accepted') source.createSpan({ text: status });
  if (modelWritten) source.createSpan({ text: 'model-written' });
  if (pagePath) addPageLink(source, panel, 'Open page', pagePath);
}

const SHOWN_ISSUES = 5;

export function drawIssues(parent: HTMLElement, panel: Panel): void {
  const { issues } = panel.overview;
  const { body } = addSection(parent, 'Known issues', issues.length > 0 ? `${issues.length} still open` : '');
  if (issues.length > 0) addLongList(body, issues, SHOWN_ISSUES, (el, issue) => drawIssue(el, issue, panel));
  else addBlank(body, 'None open: no session has left anything unfinished, and no commit has left a TODO.');
}

function drawIssue(el: HTMLElement, { text, time, source, notePath }: OpenIssue, panel: Panel): void {
  const day = panel.calendar.dayOf(time);
  const writeNote = () =>
    reconstruct(
      panel,
      panel.overview.days.filter((work) => work.day === day),
    );
  if ('turn' in source) addLink(el, text, (event) => openTurn(panel, source, event));
  else
    (notePath ? addPageLink(el, panel, text, notePath) : addLink(el, text, writeNote)).addClass(
      'questlog-todo',
    );

  const line = el.createDiv({ cls: 'questlog-source', text: shortDay(day, panel.today) });
  if ('file' in source) line.createSpan({ text: `${source.file} in ${shortHash(source.commit)}` });
  else if (notePath) addPageLink(line, panel, 'Open note', notePath);
}
