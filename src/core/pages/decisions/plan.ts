import type { Facts } from '../../analysis/analyse';
import { type Category, type Decision, isSignificant, isUserDriven } from '../../analysis/decisions/decision';
import type { State } from '../../formats/state';
import { namerFor } from '../../projects/file-names';
import type { Project } from '../../projects/project';
import { type Calendar, type Day, type DayRange, isInRange, reachesInto } from '../../time/calendar';
import type { ExistingNote } from '../notes/existing';
import { type DecisionPageKind, KINDS, type Written } from './coverage';
import { byRank, byTime, entriesIn, type Entry } from './entries';
import { storiesOf, type Story } from './stories';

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
  readonly ticks?: ReadonlyMap<string, boolean>;
  readonly categories?: ReadonlyMap<string, Category>;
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
  /** Every decision that the request means, by rank. */
  readonly found: readonly Candidate[];
  /** Those that some page has yet to tell, ticked or not: the review list. */
  readonly open: readonly Candidate[];
  /** How many ticked decisions were on a page that is gone. */
  readonly deleted: number;
  /** Oldest first, so that a page is written before any that links to it. */
  readonly records: readonly { readonly path: string; readonly entry: Entry }[];
  readonly log?: { readonly path: string; readonly entries: readonly Entry[] };
  readonly star?: { readonly path: string; readonly stories: readonly Story[] };
}

export function planPages(evidence: Evidence, choices: DecisionChoices = {}): DecisionPlan {
  const { project, request, calendar, now, written } = evidence;
  const statusOf = (kind: DecisionPageKind, { decision }: Entry) =>
    belongsOn(kind, decision, request) ? written.statusOf(kind, decision) : undefined;
  const isDue = (kind: DecisionPageKind) => (entry: Entry) => {
    const status = statusOf(kind, entry);
    return status === 'new' || (status === 'deleted' && Boolean(choices.restore));
  };

  const found = candidatesIn(evidence, choices).sort(byRank);
  const ticked = found.filter(({ isTicked }) => isTicked);
  const unlogged = ticked.filter(isDue('log'));
  const stories = request.star ? storiesOf(ticked).filter(({ actions }) => actions.some(isDue('star'))) : [];
  const records = ticked.filter(isDue('decision')).sort(byTime);
  const told = new Set([...unlogged, ...records, ...stories.flatMap(({ actions }) => actions)]);
  const isOpen = (candidate: Candidate) =>
    candidate.isTicked ? told.has(candidate) : KINDS.some((kind) => isDue(kind)(candidate));

  const namer = namerFor(project, evidence.takenNames);
  const dated = (name: string) => namer.dated(name, calendar.dayOf(now), calendar.clockOf(now));
  const named = (entry: Entry) => ({
    entry,
    path: namer.record(entry.decision.title, calendar.dayOf(entry.decision.time)),
  });
  return {
    evidence,
    scanned: evidence.facts.filter((session) => reachesInto(session, request.range, calendar)),
    found,
    open: found.filter(isOpen),
    deleted: ticked.filter((entry) => KINDS.some((kind) => statusOf(kind, entry) === 'deleted')).length,
    records: records.map(named),
    log: unlogged.length > 0 ? { path: dated('session-decisions'), entries: unlogged } : undefined,
    star: stories.length > 0 ? { path: dated('star-resume'), stories } : undefined,
  };
}

function belongsOn(kind: DecisionPageKind, decision: Decision, request: DecisionsRequest): boolean {
  if (kind === 'decision') return isSignificant(decision);
  return kind === 'log' ? !request.withoutLog : Boolean(request.star);
}

function candidatesIn(
  { facts, request, calendar, verdicts }: Evidence,
  choices: DecisionChoices,
): Candidate[] {
  return entriesIn(facts)
    .filter(({ decision }) => isRequested(decision, request, calendar))
    .map(({ decision, source }) => ({
      source,
      decision: { ...decision, category: choices.categories?.get(decision.id) ?? decision.category },
      isTicked: choices.ticks?.get(decision.id) ?? verdicts.get(decision.id)?.wanted ?? true,
    }));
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
