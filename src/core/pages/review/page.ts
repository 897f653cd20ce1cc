import { readProperties, splitPage } from '../../text/properties';
import { wikilink } from '../../text/quote';
import { renderPage } from '../../text/template';
import type { Calendar, Day } from '../../time/calendar';
import { describePeriod, isWeek, type Period } from './period';
import { type Link, projectView } from './project-view';
import { figuresOf, type Review } from './review';
import text from './review.md?raw';

const REVIEW_TYPE = 'review';

export interface ReviewSetup {
  readonly template: string;
  readonly calendar: Calendar;
  readonly today: Day;
  /** The slug of the one project that was asked for. */
  readonly only?: string;
}

export function renderReview(review: Review, setup: ReviewSetup): string {
  const { period, projects } = review;
  return renderPage(setup.template, viewOf(review, setup, wikilink), {
    type: REVIEW_TYPE,
    ...period,
    project: setup.only,
    projects: projects.map(({ project }) => project),
    tags: ['questlog', 'review'],
    questlog_format: 1,
  });
}

/** For pasting elsewhere: without the properties, and without the links that only the vault can follow. */
export const reviewAsText = (review: Review, setup: ReviewSetup): string =>
  splitPage(renderPage(setup.template, viewOf(review, setup), { type: REVIEW_TYPE })).body.trim();

/** What a page stands for. Two that share a key are the same review, however they were asked for. */
export const keysOf = ({ since, until }: Period, projects: readonly string[], only?: string): string[] => [
  `${since}..${until} for ${only ?? '*'}`,
  `${since}..${until} of ${projects.toSorted().join('/')}`,
];

/** Empty for a page that is no review of ours. */
export function keysOfPage(page: string): string[] {
  const { text: property, list } = readProperties(page);
  const [since, until] = [property('since'), property('until')];
  const isOurs = property('type') === REVIEW_TYPE && property('questlog_format') !== undefined;
  return isOurs && since && until ? keysOf({ since, until }, list('projects'), property('project')) : [];
}

function viewOf(review: Review, { calendar, today }: ReviewSetup, link?: Link) {
  const { period, projects } = review;
  return {
    title: `${isWeek(period) ? 'Week' : 'Work'} of ${describePeriod(period)}`,
    ...period,
    today,
    isRunning: period.until >= today,
    figures: figuresOf(projects),
    projects: projects.map((project) => projectView(project, review, calendar, link)),
  };
}

const example: ReturnType<typeof viewOf> = {
  title: '',
  since: '',
  until: '',
  today: '',
  isRunning: false,
  figures: '',
  projects: [
    {
      name: '',
      figures: '',
      isOneOfSeveral: true,
      summary: [''],
      shipped: [''],
      pullRequests: [''],
      decisions: [''],
      open: [''],
      longest: [''],
      sections: [{ heading: '', items: [''] }],
      notes: '',
    },
  ],
};

export const REVIEW_TEMPLATE = { text, example };
