import { Setting } from 'obsidian';
import type { Category } from '../../core/analysis/decisions/decision';
import { sumBy } from '../../core/collections';
import { byRank, type Entry } from '../../core/pages/decisions/entries';
import {
  daysWithoutNote,
  type DecisionChoices,
  type DecisionPlan,
  type Evidence,
  isDoubtful,
  plannedPaths,
  planPages,
} from '../../core/pages/decisions/plan';
import { describeNothingNew, describePages } from '../../core/pages/decisions/report';
import { plural } from '../../core/text/wording';
import type { DayRange } from '../../core/time/calendar';
import { type Action, addButton, addFooter, addTotal } from '../parts/controls';
import { addLongList } from '../parts/lists';
import { showEmpty, showMessage } from '../parts/messages';
import { drawReviewRow, KEYS_HINT } from './review-row';

const ROWS_SHOWN = 50;

/** The user's choices so far. They outlast a change of dates, and are remembered on writing. */
export interface Choices extends DecisionChoices {
  readonly ticks: Map<string, boolean>;
  readonly categories: Map<string, Category>;
  readonly titles: Map<string, string>;
  restore: boolean;
}

interface ReviewOptions {
  readonly evidence: readonly Evidence[];
  readonly choices: Choices;
  readonly onWrite: (shown: readonly DecisionPlan[]) => void;
  /** Offered beside writing, and also when there is nothing to write. */
  readonly otherActions: readonly Action[];
  readonly onReconstruct: (evidence: Evidence, range: DayRange) => void;
}

/** The decisions that no page tells yet, what matters most first, and what writing them would make. */
export function showReview(el: HTMLElement, review: ReviewOptions): void {
  const { evidence, choices } = review;
  const plan = () => evidence.map((each) => planPages(each, choices));
  let plans = plan();

  el.empty();
  offerRestoring(el, plans, choices, () => showReview(el, review));
  if (plans.every(({ open, star }) => open.length === 0 && !star)) {
    return showEmpty(el, 'Up to date', describeNothingNew(plans), review.otherActions);
  }
  for (const each of plans) offerNotes(el, each, review);

  addRows(
    el,
    () => plans,
    choices,
    () => sumUp((plans = plan())),
  );
  const footer = addFooter(el);
  const total = addTotal(footer);
  for (const action of review.otherActions) addButton(footer, action);
  const button = addButton(footer, { label: '', run: () => review.onWrite(plans), isPrimary: true });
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
  current: () => readonly DecisionPlan[],
  choices: Choices,
  onChange: () => void,
): void {
  const plans = current();
  const ranked = plans
    .flatMap(({ open, evidence }) => open.map((candidate) => ({ ...candidate, evidence })))
    .sort((a, b) => Number(b.isTicked) - Number(a.isTicked) || byRank(a, b));
  if (ranked.length > 0) parent.createEl('p', { cls: 'questlog-muted', text: KEYS_HINT });

  addLongList(parent, ranked, ROWS_SHOWN, (row, { evidence, ...candidate }) => {
    const { id, time } = candidate.decision;
    const isThis = ({ decision }: Entry) => decision.id === id;
    const beganInDoubt = candidate.source.decisions.some((each) => each.id === id && isDoubtful(each));
    const day = evidence.calendar.dayOf(time);
    const choose =
      <Value>(change: (value: Value) => unknown) =>
      (value: Value) => {
        change(value);
        onChange();
      };
    drawReviewRow(row, {
      place: plans.length > 1 ? `${evidence.project.slug} · ${day}` : day,
      current: () => ({
        ...(current()
          .flatMap(({ found }) => found)
          .find(isThis) ?? candidate),
        getsPage: current().some(({ records }) => records.some(({ entry }) => isThis(entry))),
      }),
      // Unticking puts a doubtful decision back in doubt. Only dismissing says that it was none.
      onTick: choose((isTicked) =>
        beganInDoubt && !isTicked ? choices.ticks.delete(id) : choices.ticks.set(id, isTicked),
      ),
      onDismiss: choose<void>(() => choices.ticks.set(id, false)),
      onCategory: choose((category) => choices.categories.set(id, category)),
      onTitle: choose((title) => {
        choices.titles.set(id, title);
        choices.ticks.set(id, true);
      }),
    });
  }).addClass('questlog-rows');
}

function offerRestoring(
  el: HTMLElement,
  plans: readonly DecisionPlan[],
  choices: Choices,
  onChange: () => void,
): void {
  const deleted = sumBy(plans, (plan) => plan.deleted);
  const stories = sumBy(plans, (plan) => plan.deletedStories);
  if (deleted + stories === 0) return;
  const told = deleted > 0 ? plural(deleted, 'decision') : plural(stories, 'story', 'stories');
  new Setting(el)
    .setName('Write deleted pages again')
    .setDesc(`A page that told ${told} was deleted or moved away.`)
    .addToggle((toggle) =>
      toggle.setValue(choices.restore).onChange((restore) => {
        choices.restore = restore;
        onChange();
      }),
    );
}

function offerNotes(el: HTMLElement, plan: DecisionPlan, { onReconstruct }: ReviewOptions): void {
  const { project } = plan.evidence;
  const days = daysWithoutNote(plan);
  if (days.length === 0) return;
  const text = `${project.slug} lacks session notes on ${plural(days.length, 'day')} with decisions. A page links only to notes that exist when it is written.`;
  const message = showMessage(el, 'info', text);
  message.addClass('questlog-decisions-offer');
  addButton(message, {
    label: 'Reconstruct notes first…',
    run: () => onReconstruct(plan.evidence, { since: days[0], until: days.at(-1) }),
  });
}
