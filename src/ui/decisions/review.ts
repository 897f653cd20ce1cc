import { Setting } from 'obsidian';
import type { Category } from '../../core/analysis/decisions/decision';
import { byRank } from '../../core/pages/decisions/entries';
import {
  daysWithoutNote,
  type DecisionChoices,
  type DecisionPlan,
  type Evidence,
  plannedPaths,
  planPages,
} from '../../core/pages/decisions/plan';
import { describeNothingNew, describePages } from '../../core/pages/decisions/report';
import type { Project } from '../../core/projects/project';
import { plural } from '../../core/text/wording';
import type { DayRange } from '../../core/time/calendar';
import { type Action, addButton, addFooter, addTotal } from '../parts/controls';
import { addLongList } from '../parts/lists';
import { showEmpty, showMessage } from '../parts/messages';
import { drawReviewRow } from './review-row';

const ROWS_SHOWN = 50;

/** The user's choices so far. They outlast a change of dates, and are remembered on writing. */
export interface Choices extends DecisionChoices {
  readonly ticks: Map<string, boolean>;
  readonly categories: Map<string, Category>;
  restore: boolean;
}

interface Review {
  readonly evidence: readonly Evidence[];
  readonly choices: Choices;
  readonly onWrite: () => void;
  /** Offered beside writing, and also when there is nothing to write. */
  readonly otherActions: readonly Action[];
  readonly onReconstruct: (project: Project, range: DayRange) => void;
}

/** The decisions that no page tells yet, what matters most first, and what writing them would make. */
export function showReview(el: HTMLElement, review: Review): void {
  const { evidence, choices } = review;
  const plan = () => evidence.map((each) => planPages(each, choices));
  const plans = plan();

  el.empty();
  offerRestoring(el, plans, choices, () => showReview(el, review));
  if (plans.every(({ open }) => open.length === 0)) {
    return showEmpty(el, 'Up to date', describeNothingNew(plans), review.otherActions);
  }
  for (const each of plans) offerNotes(el, each, review);

  addRows(el, plans, choices, () => sumUp(plan()));
  const footer = addFooter(el);
  const total = addTotal(footer);
  for (const action of review.otherActions) addButton(footer, action);
  const button = addButton(footer, { label: '', run: review.onWrite, isPrimary: true });
  function sumUp(now: readonly DecisionPlan[]): void {
    const pages = now.flatMap(plannedPaths).length;
    const open = now.flatMap((each) => each.open);
    const ticked = `${open.filter(({ isTicked }) => isTicked).length} of ${plural(open.length, 'decision')} ticked`;
    total.setText(pages > 0 ? `${ticked}: ${describePages(now)}` : ticked);
    button.setButtonText(pages > 0 ? `Write ${plural(pages, 'page')}` : 'Remember choices');
    button.setDisabled(pages + choices.ticks.size + choices.categories.size === 0);
  }

  sumUp(plans);
}

function addRows(
  parent: HTMLElement,
  plans: readonly DecisionPlan[],
  choices: Choices,
  onChange: () => void,
): void {
  const ranked = plans
    .flatMap(({ open, evidence }) => open.map((candidate) => ({ ...candidate, evidence })))
    .sort(byRank);

  addLongList(parent, ranked, ROWS_SHOWN, (row, { evidence, ...candidate }) => {
    const { id, time } = candidate.decision;
    const day = evidence.calendar.dayOf(time);
    drawReviewRow(row, candidate, {
      place: plans.length > 1 ? `${evidence.project.slug} · ${day}` : day,
      onTick(isTicked) {
        choices.ticks.set(id, isTicked);
        onChange();
      },
      onCategory(category) {
        choices.categories.set(id, category);
        onChange();
      },
    });
  }).addClass('questlog-rows');
}

function offerRestoring(
  el: HTMLElement,
  plans: readonly DecisionPlan[],
  choices: Choices,
  onChange: () => void,
): void {
  const deleted = plans.reduce((sum, plan) => sum + plan.deleted, 0);
  if (deleted === 0) return;
  new Setting(el)
    .setName('Write deleted pages again')
    .setDesc(`A page that told ${plural(deleted, 'decision')} was deleted or moved away.`)
    .addToggle((toggle) =>
      toggle.setValue(choices.restore).onChange((restore) => {
        choices.restore = restore;
        onChange();
      }),
    );
}

function offerNotes(el: HTMLElement, plan: DecisionPlan, { onReconstruct }: Review): void {
  const { project } = plan.evidence;
  const days = daysWithoutNote(plan);
  if (days.length === 0) return;
  const text = `${project.slug} lacks session notes on ${plural(days.length, 'day')} with decisions. A page links only to notes that exist when it is written.`;
  const message = showMessage(el, 'info', text);
  message.addClass('questlog-decisions-offer');
  addButton(message, {
    label: 'Reconstruct notes first…',
    run: () => onReconstruct(project, { since: days[0], until: days.at(-1) }),
  });
}
