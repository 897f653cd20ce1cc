import type { Facts } from '../analysis/analyse';
import { type Decision, isUserDriven } from '../analysis/decisions/decision';
import type { Standing } from '../analysis/decisions/reversals';
import { isQuotable, type WorkRequest } from '../analysis/work/requests';
import { maxBy } from '../collections';
import { changeOf } from '../history/change';
import type { Commit } from '../history/commit';
import { isSameFile } from '../history/links';
import type { TracedCommit, TracedEdit } from '../history/trace';
import { commitUrl } from '../history/web-link';
import { causeFinder } from '../pages/notes/cause';
import type { Evidence } from '../pages/notes/evidence';
import type { TurnId, TurnRef } from '../session/session';
import { oneLine, shorten, shownTitle } from '../text/wording';
import { HOUR, MINUTE } from '../time/calendar';
import type { LineEdit } from './lines';
import type { Cited, StoryChange, StoryDecision, Tie, WrongTurn } from './story';

/** All that a project's record knows. */
export interface ProjectRecord extends Pick<Evidence, 'sessions' | 'history' | 'causeOf'> {
  readonly standings: ReadonlyMap<string, Standing>;
  readonly pageOf: (decision: Decision) => string | undefined;
  readonly noteOf: (session: string, time: number) => string | undefined;
}

/** What Git and the edits show of one change. */
export interface Lead {
  readonly commit?: Commit;
  /** The file that was asked about, by its name at the time. */
  readonly path?: string;
  /** For a line, the edit that wrote it. For uncommitted work on a file, the last edit. */
  readonly edit?: LineEdit & { readonly by: 'line' | 'edit' };
}

export const CLOCK_SKEW = 2 * MINUTE;
const NEARBY = 4 * HOUR;
const LONGEST_QUOTATION = 400;
/** With fewer content words, a message is a "go on" or a "yes, please". */
const FEWEST_WORDS = 3;

export function explain(lead: Lead, record: ProjectRecord): StoryChange {
  const { commit, edit } = lead;
  const { tie, request } = originOf(lead, record);
  const session = record.sessions.get(tie?.session ?? '');
  const time = commit?.time ?? edit?.time;
  const work = session && tie && time !== undefined ? workOn(lead, session, tie, request, time) : undefined;
  return {
    time,
    commit: commit && { hash: commit.hash, subject: commit.subject, url: commitUrl(record.history, commit) },
    reason: commit && reasonIn(commit),
    tie: tie && { ...tie, questPath: session?.questPath },
    request: request && { ...cite(request, record), kind: request.kind, text: wordsOf(request) },
    decisions: (work ? decisionsIn(work, lead, request) : []).map((decision) => tell(decision, record)),
    wrongTurns: work ? wrongTurnsIn(work, lead) : [],
    note: time === undefined ? undefined : record.noteOf(tie?.session ?? '', time),
  };
}

function originOf(lead: Lead, record: ProjectRecord): { tie?: Tie; request?: WorkRequest } {
  const { commit, edit } = lead;
  const ofCommit = commit ? originOfCommit(commit, lead, record) : {};
  if (!edit) return ofCommit;

  const asked = (record.sessions.get(edit.session)?.requests ?? []).filter(({ time }) => time <= edit.time);
  const isTask = (request: WorkRequest) => request.kind !== 'steer' && saysSomething(request);
  const cause = ofCommit.tie?.session === edit.session ? ofCommit.request : undefined;
  // One commit may serve several requests, and the line only the one under which it was written.
  const request =
    asked.slice(-1).find((latest) => latest.kind === 'ask' && isTask(latest)) ??
    cause ??
    asked.findLast(isTask) ??
    asked.findLast(isQuotable);
  return { tie: { session: edit.session, turn: edit.turn, by: edit.by }, request };
}

const saysSomething = (request: WorkRequest): boolean =>
  request.kind === 'plan' || (isQuotable(request) && request.words.length >= FEWEST_WORDS);

function originOfCommit(
  commit: Commit,
  { path }: Lead,
  record: ProjectRecord,
): { tie?: Tie; request?: WorkRequest } {
  const { sessions, history, causeOf } = record;
  const part = squashedPart(commit, path, sessions);
  if (part) {
    const link = { session: part.session, turn: part.turn, by: 'subject' } as const;
    const files = path ? commit.files?.filter((file) => file.path === path) : commit.files;
    const causeOfPart = causeFinder(sessions, new Map([[commit.hash, link]]));
    const request = causeOfPart(changeOf({ ...commit, subject: part.subject, files }), []);
    return { tie: { ...link, by: 'squash' }, request };
  }
  const nearby = [...sessions.values()].filter(
    ({ start, end }) => start <= commit.time && end >= commit.time - NEARBY,
  );
  const request = causeOf(changeOf(commit), nearby);
  const link = history.links.get(commit.hash);
  return { tie: link ?? (request && { session: request.session, turn: request.turn, by: 'words' }), request };
}

/** A squash lists its parts, which may be several sessions'. The one that matters changed the file. */
function squashedPart(
  commit: Commit,
  path: string | undefined,
  sessions: ProjectRecord['sessions'],
): TracedCommit | undefined {
  const listed = new Set(commit.body.match(/(?<=^(?:\* | {4}))\S.+/gm));
  if (listed.size === 0) return undefined;
  const parts = [...sessions.values()].flatMap(({ trace }) =>
    trace.commits.flatMap((made, index) => {
      if (!listed.has(made.subject) || made.time > commit.time + CLOCK_SKEW) return [];
      const since = trace.commits[index - 1]?.time ?? -Infinity;
      const edits = editsTo(path, trace.edits).filter(({ time }) => time > since && time <= made.time);
      return { made, hasEdited: edits.length > 0 };
    }),
  );
  return path
    ? maxBy(
        parts.filter(({ hasEdited }) => hasEdited),
        ({ made }) => made.time,
      )?.made
    : undefined;
}

export const editsTo = (path: string | undefined, edits: readonly TracedEdit[]): TracedEdit[] =>
  path ? edits.filter((edit) => isSameFile(edit.path, path)) : [];

/** The stretch of a session that made a change. */
interface Work {
  readonly session: Facts;
  readonly requests: readonly WorkRequest[];
  readonly holds: (turn: TurnId) => boolean;
}

/** Ids ascend, except for the rare turn that was stored late. */
const numberOf = (turn: TurnId): number => Number(turn.slice(1));

/** From the request, or the session's commit before, to the commit. */
function workOn(
  { edit }: Lead,
  session: Facts,
  tie: Tie,
  request: WorkRequest | undefined,
  time: number,
): Work {
  const { commits } = session.trace;
  const made =
    commits.find(({ turn }) => turn === tie.turn) ?? (edit && commits.find((each) => each.time >= edit.time));
  const end = made?.time ?? time + CLOCK_SKEW;
  const next = session.requests.find((later) => later.time > end);
  const previous = commits.findLast((each) => each.time < Math.min(end, edit?.time ?? time - CLOCK_SKEW));
  const first =
    request?.session === session.id ? numberOf(request.turn) : previous ? numberOf(previous.turn) + 1 : 0;
  const last = made ? numberOf(made.turn) : next ? numberOf(next.turn) - 1 : Infinity;
  const holds = (turn: TurnId) => numberOf(turn) >= first && numberOf(turn) <= last;
  return { session, holds, requests: session.requests.filter(({ turn }) => holds(turn)) };
}

/** Those that were followed by edits to other files only do not explain this one. The user's come first. */
function decisionsIn(
  { session, holds }: Work,
  { path, commit }: Lead,
  request: WorkRequest | undefined,
): Decision[] {
  const paths = path ? [path] : commit?.files?.map((file) => file.path);
  const touches = ({ files }: Decision) =>
    files.some((file) => paths?.some((own) => isSameFile(file, own)) ?? true);
  const isRequest = ({ messages }: Decision) => messages.some(({ turn }) => turn === request?.turn);
  const weightOf = (decision: Decision) =>
    [isUserDriven(decision), decision.sure, touches(decision), decision.major].reduce<number>(
      (weight, counts) => weight * 2 + Number(Boolean(counts)),
      0,
    );
  return session.decisions
    .filter(({ verdict, messages }) => verdict !== 'dismissed' && messages.some(({ turn }) => holds(turn)))
    .filter(
      (decision) =>
        touches(decision) || isRequest(decision) || (decision.files.length === 0 && decision.sure),
    )
    .sort((a, b) => weightOf(b) - weightOf(a));
}

function tell(decision: Decision, record: ProjectRecord): StoryDecision {
  const { status = 'accepted', replacedBy } = record.standings.get(decision.id) ?? {};
  const citeQuote = ({ session, quote }: Decision) => cite({ session, turn: quote.turn }, record);
  return {
    ...citeQuote(decision),
    title: shownTitle(decision),
    by: decision.attribution === 'claude-autonomous' ? 'agent' : 'user',
    sure: Boolean(decision.sure),
    rationale: decision.rationale && quotable(decision.rationale.text),
    status,
    replacedBy: replacedBy && {
      ...citeQuote(replacedBy),
      title: shownTitle(replacedBy),
      time: replacedBy.time,
    },
    page: record.pageOf(decision),
  };
}

/** A failed command says little of why the code is as it is; a correction or an edit taken back says most. */
const TELLING_FIRST = ['correction', 'reversal', 'backtrack', 'self-correction', 'dead-end', 'retry'];

function wrongTurnsIn({ session, requests, holds }: Work, { path }: Lead): WrongTurn[] {
  const isElsewhere = (turn: TurnId) => {
    const edits = requests.findLast((request) => numberOf(request.turn) <= numberOf(turn))?.edits ?? [];
    return path !== undefined && edits.length > 0 && !edits.some((edit) => isSameFile(edit, path));
  };
  return session.tree.nodes
    .flatMap(({ id, class: turnClass, highlight, evidence }): WrongTurn | [] => {
      if (turnClass === 'normal' || !holds(id) || isElsewhere(id)) return [];
      const said = requests.find(({ turn }) => turn === id);
      const text = (said && wordsOf(said)) || highlight || evidence;
      return { session: session.id, turn: id, questPath: session.questPath, class: turnClass, text };
    })
    .sort((a, b) => TELLING_FIRST.indexOf(a.class) - TELLING_FIRST.indexOf(b.class));
}

const cite = ({ session, turn }: TurnRef, { sessions }: ProjectRecord): Cited => ({
  session,
  turn,
  questPath: sessions.get(session)?.questPath,
});

const quotable = (text: string): string => shorten(oneLine(text), LONGEST_QUOTATION);

const wordsOf = ({ kind, plan, sentences }: WorkRequest): string =>
  quotable([kind === 'plan' && plan, sentences.join(' ')].filter(Boolean).join(': '));

const BOILERPLATE = /^(?:[\w-]+-(?:by|id|session|checkpoint): |\W*Generated with |-{3,}$|\(cherry picked)/i;

function reasonIn({ body }: Commit): string | undefined {
  const lines = body.split('\n').filter((line) => !BOILERPLATE.test(line.trim()));
  return quotable(lines.join('\n')) || undefined;
}
