import { CATEGORIES, CATEGORY_NAMES } from '../../core/analysis/decisions/decision';
import type { DecisionMark } from '../../core/pages/overview/overview';
import { addLink } from '../parts/controls';
import { addPageLink } from '../parts/links';
import { addLongList } from '../parts/lists';
import { addBlank, addSection, shortDay } from '../parts/sections';
import { openTurn, type Panel } from './panel';

const SHOWN_DECISIONS = 4;

/** A bar for each category, which unfolds into its decisions. */
export function drawDecisions(parent: HTMLElement, panel: Panel): void {
  const { decisions } = panel.overview;
  const counts = CATEGORIES.map((category) => decisions[category].length);
  const all = CATEGORIES.flatMap((category) => decisions[category]);
  const total = all.length;
  const accepted = all.filter(({ status }) => status === 'accepted').length;
  const standing = accepted < total ? `, ${accepted} still standing` : '';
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
  if (pagePath) addPageLink(source, panel.services.app, 'Open page', pagePath);
}
