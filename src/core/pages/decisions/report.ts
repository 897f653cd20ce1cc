import { CATEGORIES, type Decision, isUserDriven } from '../../analysis/decisions/decision';
import { type Signal, SIGNALS } from '../../analysis/decisions/significance';
import { sumBy } from '../../collections';
import { plural } from '../../text/wording';
import { type DayRange, describeDays } from '../../time/calendar';
import { tally } from './entries';
import { type DecisionPlan, isDoubtful, isRequested } from './plan';
import { describeGaps, type Gap } from './stories';

export const REPORT_TITLE = 'Session Decisions Extraction Complete';

/** What a run looked at and what it found. */
export interface DecisionReport {
  /** A project's slug, or a count of files. */
  readonly scope: string;
  readonly range: DayRange;
  readonly sessions: readonly { readonly signal: Signal }[];
  /** All in the range, whoever made them and however sure. */
  readonly decisions: readonly Decision[];
  readonly all?: boolean;
  /** Where stories were asked for: how many are new, and what the problems that make none lack. */
  readonly stories?: { readonly count: number; readonly gaps: readonly Gap[] };
}

export function reportOf({ evidence, scanned, decisions, star, gaps }: DecisionPlan): DecisionReport {
  const { project, request, calendar } = evidence;
  return {
    scope: project.slug,
    range: request.range,
    sessions: scanned,
    decisions: decisions.filter((decision) => isRequested(decision, { ...request, all: true }, calendar)),
    all: request.all,
    stories: request.star ? { count: star?.stories.length ?? 0, gaps } : undefined,
  };
}

export const requestedIn = ({ decisions, all }: DecisionReport): Decision[] =>
  decisions.filter((decision) => Boolean(all) || isUserDriven(decision));

/** The closing report, as labels with their values. */
export function reportRows(report: DecisionReport): [string, string][] {
  const { scope, range, sessions, stories } = report;
  const requested = requestedIn(report);
  const decisions = requested.filter(({ sure }) => sure);
  const doubtful = requested.filter(isDoubtful).length;
  const ofPlans = report.all ? 0 : report.decisions.filter((each) => each.plan && !isUserDriven(each)).length;
  const [high, ...lower] = tally(sessions, SIGNALS, ({ signal }) => signal);
  const categories = tally(decisions, CATEGORIES, ({ category }) => category);
  const rows: [string, string][] = [
    ['Sessions scanned', `${sessions.length} (${scope}, ${describeDays(range)})`],
    [
      'Decision-rich sessions',
      `${high?.count} (the others: ${lower.map(({ key, count }) => `${count} ${key}`).join(', ')})`,
    ],
    ['Decisions extracted', String(decisions.length)],
    ['Categories', categories.map(({ key, count }) => `${key}(${count})`).join(', ')],
  ];
  if (doubtful > 0) rows.push(['Doubtful', `${doubtful} more, to confirm or dismiss in the plugin’s review`]);
  if (ofPlans > 0) rows.push(['In accepted plans', `${plural(ofPlans, 'decision')} that --all would add`]);
  if (stories) {
    const leftOut = stories.gaps.length > 0 ? `; left out: ${describeGaps(stories.gaps)}` : '';
    rows.push(['New stories', `${stories.count}${leftOut}`]);
  }
  return rows;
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
  const doubtful = found.filter(({ decision }) => isDoubtful(decision)).length;
  const parts = [
    { count: found.length - unticked - deleted, state: 'already written' },
    { count: deleted, state: 'on a page that was deleted or moved' },
    { count: doubtful, state: 'in doubt' },
    { count: unticked - doubtful, state: 'unticked' },
  ].filter(({ count }) => count > 0);
  if (parts.length === 0) return 'Nothing new.';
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
