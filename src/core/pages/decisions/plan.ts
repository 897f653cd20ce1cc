import { type Facts, underVerdict, type Verdict } from '../../analysis/analyse';
import { type Category, type Decision, deservesPage, isUserDriven } from '../../analysis/decisions/decision';
import type { State } from '../../formats/state';
import { namerFor } from '../../projects/file-names';
import type { Project } from '../../projects/project';
import type { Masker } from '../../text/mask';
import { type Calendar, type Day, type DayRange, isInRange, reachesInto } from '../../time/calendar';
import type { ExistingNote } from '../notes/existing';
import { type Coverage, doubtMarks, storyMarks, type Written } from './coverage';
import { byRank, byTime, entriesIn, type Entry } from './entries';
import { type Account, accountsOf, storyCoverage, type Gap, gapIn } from './stories';

export interface DecisionsRequest {
  /** Of the decision's first message. */
  readonly range: DayRange;
  /** Also what the agent proposed or decided alone. */
  readonly all?: boolean;
  readonly star?: boolean;
  /** A dated log is written only when someone asks for one. */
  readonly withoutLog?: boolean;
  /** Ids of the only sessions to read. */
  readonly only?: ReadonlySet<string>;
}

/** What the user changed in the review, by decision id. */
export interface DecisionChoices {
  /** True confirms and false dismisses. A doubtful decision that is merely left unticked has no entry. */
  readonly ticks?: ReadonlyMap<string, boolean>;
  readonly categories?: ReadonlyMap<string, Category>;
  readonly titles?: ReadonlyMap<string, string>;
  /** Write again what the user has deleted. */
  readonly restore?: boolean;
}

/** What was read of a project. Plans are made from it without further reading. */
export interface Evidence {
  readonly project: Project;
  readonly request: DecisionsRequest;
  readonly calendar: Calendar;
  readonly now: number;
  /** Also those outside the range, since a reversal may reach across its ends. */
  readonly facts: readonly Facts[];
  readonly verdicts: State['decisions'];
  /** For a title that the user types. */
  readonly masker: Masker;
  readonly written: Written;
  readonly takenNames: ReadonlySet<string>;
  readonly noteOf: (session: string, time: number) => ExistingNote | undefined;
}

export interface Candidate extends Entry {
  readonly isTicked: boolean;
}

export interface DecisionPlan {
  readonly evidence: Evidence;
  /** The sessions that reach into the range. */
  readonly scanned: readonly Facts[];
  /** All of the project's, as the user's choices leave them. */
  readonly decisions: readonly Decision[];
  /** Every decision that the request means, by rank. */
  readonly found: readonly Candidate[];
  /** Those that some page has yet to tell, ticked or not: the review list. */
  readonly open: readonly Candidate[];
  /** How many ticked decisions were on a page that is gone. */
  readonly deleted: number;
  readonly deletedStories: number;
  /** Oldest first, so that a page is written before any that links to it. */
  readonly records: readonly { readonly path: string; readonly entry: Entry }[];
  readonly log?: {
    readonly path: string;
    readonly entries: readonly Entry[];
    readonly doubtful: readonly Entry[];
  };
  readonly star?: { readonly path: string; readonly stories: readonly Account[] };
  /** For each problem that makes no story, what it lacks. */
  readonly gaps: readonly Gap[];
}

export function planPages(evidence: Evidence, choices: DecisionChoices = {}): DecisionPlan {
  const { project, request, calendar, now, written } = evidence;
  const isDue = (coverage: Coverage) =>
    coverage === 'new' || (coverage === 'deleted' && Boolean(choices.restore));
  const entries = entriesIn(evidence.facts).map(({ decision, source }) => ({
    source,
    decision: underVerdict(decision, verdictOn(decision, evidence, choices)),
  }));
  const found = entries
    .filter(({ decision }) => isRequested(decision, request, calendar))
    .map((entry) => ({ ...entry, isTicked: entry.decision.sure }))
    .sort(byRank);
  const ticked = found.filter(({ isTicked }) => isTicked);

  /** The places that a decision has or would get, if ticked. */
  const placesOf = ({ decision }: Entry) => ({
    log: request.withoutLog ? undefined : written.statusOf('log', decision),
    page: deservesPage({ ...decision, sure: true }) ? written.statusOf('decision', decision) : undefined,
  });
  const needs = (place: 'log' | 'page') => (entry: Entry) => {
    const coverage = placesOf(entry)[place];
    return coverage !== undefined && isDue(coverage);
  };
  const unlogged = ticked.filter(needs('log'));
  const records = ticked.filter(needs('page')).sort(byTime);
  const doubtful = found
    .filter((entry) => isDoubtful(entry.decision) && needs('log')(entry))
    .filter(({ decision }) => isDue(written.statusOfMarks('log', doubtMarks(decision))))
    .sort(byTime);

  const accounts = accountsOf(request.star ? evidence.facts : [], ticked).filter(({ time }) =>
    isInRange(calendar.dayOf(time), request.range),
  );
  const complete = accounts.filter((account) => !gapIn(account));
  const stories = complete.filter((account) => isDue(storyCoverage(account, written)));

  const namer = namerFor(project, evidence.takenNames);
  const dated = (name: string) => namer.dated(name, calendar.dayOf(now), calendar.clockOf(now));
  const named = (entry: Entry) => ({
    entry,
    path: namer.record(entry.decision.title, calendar.dayOf(entry.decision.time)),
  });
  return {
    evidence,
    scanned: evidence.facts.filter((session) => reachesInto(session, request.range, calendar)),
    decisions: entries.map(({ decision }) => decision),
    found,
    open: found.filter((entry) => needs('log')(entry) || needs('page')(entry)),
    deleted: ticked.filter((entry) => Object.values(placesOf(entry)).includes('deleted')).length,
    deletedStories: complete.filter((account) => storyCoverage(account, written) === 'deleted').length,
    records: records.map(named),
    log: unlogged.length > 0 ? { path: dated('session-decisions'), entries: unlogged, doubtful } : undefined,
    star: stories.length > 0 ? { path: dated('star-resume'), stories } : undefined,
    gaps: accounts.flatMap((account) => gapIn(account) ?? []),
  };
}

export const isDoubtful = ({ sure, verdict }: Decision): boolean => !sure && !verdict;

/** What the choices say of a decision, over what was said before. Undefined when they say nothing. */
export function verdictOn(
  { id, sure }: Decision,
  { verdicts, masker }: Evidence,
  { ticks, categories, titles }: DecisionChoices,
): Verdict | undefined {
  const [tick, category, title] = [ticks?.get(id), categories?.get(id), titles?.get(id)];
  const before = verdicts.get(id);
  // Filing a doubtful decision under another category neither confirms nor dismisses it.
  const wanted = tick ?? before?.wanted ?? (sure ? true : undefined);
  if (wanted === undefined || (tick ?? category ?? title) === undefined) return undefined;
  return {
    wanted,
    category: category ?? before?.category,
    title: title ? masker.mask(title) : before?.title,
  };
}

/** Equal for two plans that would write the same things. */
export function outlineOf({ records, log, star }: DecisionPlan): string {
  const named = ({ decision }: Entry) => [decision.id, decision.title];
  return JSON.stringify([
    records.map(({ entry }) => named(entry)),
    log?.entries.toSorted(byTime).map(named),
    log?.doubtful.map(named),
    star?.stories.map(storyMarks),
  ]);
}

export const isRequested = (decision: Decision, request: DecisionsRequest, calendar: Calendar): boolean =>
  (Boolean(request.all) || isUserDriven(decision)) && isInRange(calendar.dayOf(decision.time), request.range);

/** Each decision that the planned pages tell, once. */
export function entriesToWrite({ records, log, star }: DecisionPlan): Entry[] {
  const inStories = star?.stories.flatMap(({ actions }) => actions) ?? [];
  return [...new Set([...records.map(({ entry }) => entry), ...(log?.entries ?? []), ...inStories])];
}

/** The days on which a decision to be written has no session note to link to, in order. */
export function daysWithoutNote(plan: DecisionPlan): Day[] {
  const { noteOf, calendar } = plan.evidence;
  const lacking = entriesToWrite(plan).filter(({ decision }) => !noteOf(decision.session, decision.time));
  return [...new Set(lacking.map(({ decision }) => calendar.dayOf(decision.time)))].sort();
}

export const plannedPaths = ({ records, log, star }: DecisionPlan): string[] =>
  [log, star, ...records].flatMap((page) => page?.path ?? []);
