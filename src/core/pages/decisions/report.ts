import { CATEGORIES, type Decision } from '../../analysis/decisions/decision';
import { type Signal, SIGNALS } from '../../analysis/decisions/significance';
import { sumBy } from '../../collections';
import { plural } from '../../text/wording';
import { type DayRange, describeDays } from '../../time/calendar';
import { tally } from './entries';
import type { DecisionPlan } from './plan';

export const REPORT_TITLE = 'Session Decisions Extraction Complete';

/** What a run looked at and what it found. */
export interface DecisionReport {
  /** A project's slug, or a count of files. */
  readonly scope: string;
  readonly range: DayRange;
  readonly sessions: readonly { readonly signal: Signal }[];
  readonly decisions: readonly Decision[];
}

export const reportOf = ({ evidence, scanned, found }: DecisionPlan): DecisionReport => ({
  scope: evidence.project.slug,
  range: evidence.request.range,
  sessions: scanned,
  decisions: found.filter(({ isTicked }) => isTicked).map(({ decision }) => decision),
});

/** The closing report, as labels with their values. */
export function reportRows({ scope, range, sessions, decisions }: DecisionReport): [string, string][] {
  const [high, ...lower] = tally(sessions, SIGNALS, ({ signal }) => signal);
  const categories = tally(decisions, CATEGORIES, ({ category }) => category);
  return [
    ['Sessions scanned', `${sessions.length} (${scope}, ${describeDays(range)})`],
    [
      'Decision-rich sessions',
      `${high?.count} (the others: ${lower.map(({ key, count }) => `${count} ${key}`).join(', ')})`,
    ],
    ['Decisions extracted', String(decisions.length)],
    ['Categories', categories.map(({ key, count }) => `${key}(${count})`).join(', ')],
  ];
}

/** Why there is nothing to report, if so. */
export function describeEmpty(sessionCount: number, decisionCount: number): string | undefined {
  if (sessionCount === 0) return 'No sessions found. Check project name or date range.';
  if (decisionCount > 0) return undefined;
  return `Scanned ${sessionCount} sessions but found no significant technical decisions.`;
}

/** Why a plan with decisions has no page. */
export function describeNothingNew(plans: readonly DecisionPlan[]): string {
  const found = plans.flatMap((plan) => plan.found);
  const deleted = sumBy(plans, (plan) => plan.deleted);
  const unticked = found.filter(({ isTicked }) => !isTicked).length;
  const parts = [
    { count: found.length - unticked - deleted, state: 'already written' },
    { count: deleted, state: 'on a page that was deleted or moved' },
    { count: unticked, state: 'unticked' },
  ].filter(({ count }) => count > 0);
  return `Nothing new: ${parts.map(({ count, state }) => `${plural(count, 'decision')} ${state}`).join(', ')}.`;
}

/** `1 log, 4 decision pages` */
export function describePages(plans: readonly DecisionPlan[]): string {
  const counts = {
    log: plans.filter(({ log }) => log).length,
    'STAR page': plans.filter(({ star }) => star).length,
    'decision page': plans.flatMap(({ records }) => records).length,
  };
  return Object.entries(counts)
    .flatMap(([name, count]) => (count > 0 ? plural(count, name) : []))
    .join(', ');
}
