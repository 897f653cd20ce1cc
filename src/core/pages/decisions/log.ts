import {
  ATTRIBUTIONS,
  CATEGORIES,
  CATEGORY_NAMES,
  type Decision,
  deservesPage,
} from '../../analysis/decisions/decision';
import { SIGNALS } from '../../analysis/decisions/significance';
import { isInProject } from '../../session/calls';
import { codeSpan, inline, wikilink } from '../../text/quote';
import { renderPage } from '../../text/template';
import { plural, shorten } from '../../text/wording';
import { describeDays } from '../../time/calendar';
import { doubtMarks, PAGE_TYPES } from './coverage';
import type { CrossReferences } from './cross-references';
import { type Entry, frequencies, tagsFor, tally, technologiesOf } from './entries';
import { entryView, EXAMPLE_ENTRY, said } from './entry-view';
import text from './log.md?raw';
import type { DecisionPlan } from './plan';

const TOP = { most: 10, worthListingFrom: 4 };
const LONGEST_DOUBT = 240;
const MOST_THEMES = 4;
const GENERIC_FOLDER = /^((src|lib|app)\/)?$/;

type Log = NonNullable<DecisionPlan['log']>;

export function renderLog(
  template: string,
  log: Log,
  plan: DecisionPlan,
  references: CrossReferences,
): string {
  const { project, calendar, now } = plan.evidence;
  const view = logView(log, plan, references);
  return renderPage(template, view, {
    date: calendar.dayOf(now),
    type: PAGE_TYPES.log,
    tags: tagsFor(PAGE_TYPES.log, project.slug),
    status: 'draft',
    project: project.slug,
    date_range: `${view.from} to ${view.to}`,
    sessions_analyzed: plan.scanned.length,
    decisions_found: log.entries.length,
  });
}

function logView({ path, entries, doubtful }: Log, plan: DecisionPlan, references: CrossReferences) {
  const { project, calendar, request } = plan.evidence;
  const days = entries.map(({ decision }) => calendar.dayOf(decision.time)).sort();
  const { since: from = days[0] ?? '', until: to = days.at(-1) ?? '' } = request.range;

  const numbers = new Map<string, number>();
  const views = entries.map((entry) => {
    const { decision } = entry;
    const number = (numbers.get(decision.category) ?? 0) + 1;
    numbers.set(decision.category, number);
    return {
      ...entryView(entry, references, calendar),
      label: `${decision.category}-${number}`,
      page: references.pageLink(decision, 'Decision page'),
    };
  });

  const top = views
    .filter((_, index) => entries[index] && deservesPage(entries[index].decision))
    .slice(0, TOP.most);

  return {
    project: inline(project.slug),
    from,
    to,
    dateRange: describeDays({ since: from, until: to }),
    ...summaryOf(entries, plan),
    hasTop: top.length > 0 && views.length >= TOP.worthListingFrom,
    top: top.map((view, index) => ({
      ...view,
      rank: index + 1,
      entry: wikilink(path, view.label, view.blockId),
    })),
    categories: CATEGORIES.map((code) => ({
      name: CATEGORY_NAMES[code],
      entries: views.filter(({ category }) => category === CATEGORY_NAMES[code]),
    })).filter((category) => category.entries.length > 0),
    hasDoubtful: doubtful.length > 0,
    doubtfulCount: doubtful.length,
    doubtful: doubtful.map(({ decision, source }) => ({
      words: said({ ...decision.quote, text: shorten(decision.quote.text, LONGEST_DOUBT) }, source.agent),
      date: calendar.dayOf(decision.time),
      turn: references.turnLink({ session: source.id, turn: decision.quote.turn }),
      blockId: `^${doubtMarks(decision)[0] ?? ''}`,
    })),
  };
}

function summaryOf(entries: readonly Entry[], { found, scanned }: DecisionPlan) {
  const decisions = entries.map(({ decision }) => decision);
  const listed = (counts: readonly { key: string; count: number }[]) =>
    counts.flatMap(({ key, count }) => (count > 0 ? `${key} (${count})` : [])).join(', ');
  return {
    count: entries.length,
    sessionsScanned: plural(scanned.length, 'session'),
    loggedBefore: found.filter(({ isTicked }) => isTicked).length - entries.length,
    categoryCounts: listed(
      tally(decisions, Object.values(CATEGORY_NAMES), ({ category }) => CATEGORY_NAMES[category]),
    ),
    attributionCounts: listed(tally(decisions, ATTRIBUTIONS, ({ attribution }) => attribution)),
    signalCounts: listed(tally(scanned, SIGNALS, ({ signal }) => signal)),
    themes: themesOf(entries),
  };
}

/** What recurs: the technologies that the decisions name, and the folders that they changed. */
function themesOf(entries: readonly Entry[]): string {
  const foldersOf = ({ files }: Decision) =>
    files.filter(isInProject).map((path) => path.slice(0, path.lastIndexOf('/') + 1));
  const recurring = (namesOf: (decision: Decision) => string[], show: (name: string) => string) =>
    frequencies(entries, namesOf)
      .filter(([name, count]) => count > 1 && !GENERIC_FOLDER.test(name))
      .slice(0, MOST_THEMES)
      .map(([name, count]) => `${show(name)} (${count})`);
  return [...recurring(technologiesOf, inline), ...recurring(foldersOf, codeSpan)].join(', ');
}

const logEntry = { ...EXAMPLE_ENTRY, label: 'TS-1', page: '[[Use SQLite|Decision page]]' };
const example: ReturnType<typeof logView> = {
  project: 'shop',
  from: '2026-03-01',
  to: '2026-03-31',
  dateRange: '2026-03-01 to 2026-03-31',
  count: 12,
  sessionsScanned: '9 sessions',
  loggedBefore: 0,
  categoryCounts: 'Architecture Decisions (8), Technology Selection (4)',
  attributionCounts: 'user-directed (9), user-rejected (3)',
  signalCounts: 'high (2), low (7)',
  themes: 'SQLite (3), `src/store/` (2)',
  hasTop: true,
  top: [{ ...logEntry, rank: 1, entry: '[[2026-04-01-session-decisions#^d-3f2a9c01be|TS-1]]' }],
  categories: [{ name: CATEGORY_NAMES.TS, entries: [logEntry] }],
  hasDoubtful: true,
  doubtfulCount: 1,
  doubtful: [
    {
      words: '“Maybe one table is enough.” (you)',
      date: '2026-03-14',
      turn: EXAMPLE_ENTRY.turn,
      blockId: '^q-9b1c04e7aa',
    },
  ],
};

export const LOG_TEMPLATE = { text, example };
