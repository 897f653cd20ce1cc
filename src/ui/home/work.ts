import type { App } from 'obsidian';
import { describeOpenEnd } from '../../core/analysis/work/still-open';
import { sumBy } from '../../core/collections';
import { addressOf } from '../../core/pages/notes/citations';
import { dayIn, isWeek, weekdayOf } from '../../core/pages/review/period';
import { describeSpent, figuresOf, type ProjectReview, type Review } from '../../core/pages/review/review';
import type { ShippedCommit, ShippedTheme } from '../../core/pages/review/shipped';
import { markIf, plural, shownTitle } from '../../core/text/wording';
import { addDays } from '../../core/time/calendar';
import { addPageLink } from '../parts/links';
import { addLongList, pageName } from '../parts/lists';
import { addTurnLink } from '../quest/open-session';
import type { DigestContext } from './digest';

const SHOWN = { themes: 5, commits: 2, others: 3 };

/** A day's or a week's work, for the home and for a code block. */
export function drawWork(parent: HTMLElement, review: Review, context: DigestContext): void {
  const summary = parent.createDiv('questlog-work-summary');
  summary.createDiv({ cls: 'questlog-figures', text: figuresOf(review.projects) });
  if (isWeek(review.period)) drawDays(summary, review, context);
  for (const own of review.projects) {
    const el = parent.createEl('section', 'questlog-work');
    const head = el.createDiv('questlog-card-head');
    head.createEl('h3', { text: own.project });
    head.createSpan({ cls: 'questlog-figures', text: review.projects.length > 1 ? figuresOf([own]) : '' });
    drawProject(el.createEl('dl'), own, review, context.services.app);
  }
}

function drawDays(parent: HTMLElement, { period, projects }: Review, { today }: DigestContext): void {
  const days = Array.from({ length: 7 }, (_, index) => addDays(period.since, index));
  const counts = days.map((day) => sumBy(projects, ({ commitsByDay }) => commitsByDay[day] ?? 0));
  const most = Math.max(...counts);
  if (most === 0) return;
  const chart = parent.createDiv('questlog-days');
  days.forEach((day, index) => {
    const count = counts[index] ?? 0;
    const label = `${weekdayOf(day)}: ${plural(count, 'commit')}`;
    const bar = chart.createDiv({ text: weekdayOf(day), attr: { role: 'img', 'aria-label': label } });
    bar.toggleClass('is-today', day === today);
    bar.setCssProps({ '--amount': String(count / most) });
  });
}

function drawProject(el: HTMLElement, own: ProjectReview, { period }: Review, app: App): void {
  const { project } = own;
  function addRow<Item>(
    name: string,
    items: readonly Item[],
    draw: (el: HTMLElement, item: Item) => void,
    shown = SHOWN.others,
  ) {
    if (items.length === 0) return;
    el.createEl('dt', { text: name });
    addLongList(el.createEl('dd'), items, shown, draw);
  }

  const sentences = own.sessions.flatMap((spent) =>
    spent.summary.map((sentence) => ({ ...spent, sentence })),
  );
  addRow(markIf(true, 'In short'), sentences, (row, { sentence, ...spent }) =>
    addTurnLink(row, app, sentence.text, { ...spent, project, turn: sentence.sources[0]?.turn }),
  );
  addRow('Shipped', own.themes, (row, theme) => drawTheme(row, project, theme, app), SHOWN.themes);
  addRow('Pull requests', own.pullRequests.toReversed(), (row, request) => {
    const href = addressOf(request);
    row.createEl(href ? 'a' : 'span', { cls: 'questlog-number', text: `#${request.number}`, href });
    if (request.title) addTurnLink(row, app, request.title, { ...request, project });
  });
  addRow('Decided', own.decisions, (row, decided) => {
    if (decided.pagePath) addPageLink(row, app, shownTitle(decided), decided.pagePath);
    else addTurnLink(row, app, shownTitle(decided), { ...decided, project });
  });
  addRow('Still open', own.open, (row, item) =>
    addTurnLink(row, app, describeOpenEnd(item), { ...item, project }),
  );
  addRow('Sessions', own.sessions, (row, spent) => {
    addTurnLink(row, app, spent.goal, { ...spent, project });
    row.createSpan({ cls: 'questlog-count', text: describeSpent(spent) });
  });
  addRow('Notes', own.notes, (row, { day, path }) => {
    const name = pageName(path).replace(/^\d+ - [\d-]{10} - /, '');
    addPageLink(row, app, name, path);
    if (period.since !== period.until) row.createSpan({ cls: 'questlog-count', text: dayIn(period, day) });
  });
}

function drawTheme(row: HTMLElement, project: string, { heading, commits }: ShippedTheme, app: App): void {
  function addCommit(el: HTMLElement, { text, place }: ShippedCommit): void {
    if (place) addTurnLink(el, app, text, { ...place, project });
    else el.createSpan({ text });
  }
  row.createEl('strong', { text: heading });
  // A fold is never made for a single commit.
  const shown = commits.length > SHOWN.commits + 1 ? SHOWN.commits : commits.length;
  commits.slice(0, shown).forEach((commit, index) => {
    if (index > 0) row.appendText('; ');
    addCommit(row, commit);
  });
  const rest = commits.slice(shown);
  if (rest.length === 0) return;
  const fold = row.createEl('details');
  fold.createEl('summary', { text: `${rest.length} more in ${heading}` });
  for (const commit of rest) addCommit(fold.createDiv(), commit);
}
