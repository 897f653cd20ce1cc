import type { Decision } from '../analysis/decisions/decision';
import type { Standing } from '../analysis/decisions/reversals';
import { isQuotable, type WorkRequest } from '../analysis/work/requests';
import { maxBy } from '../collections';
import { changeOf } from '../history/change';
import type { Commit } from '../history/commit';
import { CLOCK_SKEW, isEditOf } from '../history/links';
import { squashedSubjects } from '../history/subject';
import type { TracedCommit, TracedEdit } from '../history/trace';
import { causeFinder } from '../pages/notes/cause';
import type { Evidence } from '../pages/notes/evidence';
import { HOUR } from '../time/calendar';
import type { LineEdit } from './lines';
import type { Tie } from './story';

/** All that a project's record knows. */
export interface ProjectRecord extends Pick<Evidence, 'sessions' | 'history' | 'causeOf'> {
  readonly standings: ReadonlyMap<string, Standing>;
  /** The commit that reverts each one, by the hash of the reverted. */
  readonly revertedBy: ReadonlyMap<string, Commit>;
  readonly pageOf: (decision: Decision) => string | undefined;
  readonly noteOf: (session: string, time: number) => string | undefined;
}

/** What Git and the edits show of one change. */
export interface Lead {
  readonly commit?: Commit;
  /** The file that was asked about, by its name at the time. */
  readonly path?: string;
  /** When the commit before changed that file. */
  readonly since?: number;
  /** For a line, the edit that wrote it. For uncommitted work on a file, the last edit. */
  readonly edit?: LineEdit & { readonly by: 'line' | 'part' | 'edit' };
}

export interface Origin {
  readonly tie?: Tie;
  readonly request?: WorkRequest;
}

const NEARBY = 4 * HOUR;
/** With fewer content words, a message is a "go on" or a "yes, please". */
const FEWEST_WORDS = 3;

/** The session that a change came from, and the request that led to it. */
export function originOf(lead: Lead, record: ProjectRecord): Origin {
  const ofCommit = lead.commit ? originOfCommit(lead.commit, lead, record) : {};
  const edit = lead.edit ?? (ofCommit.tie ? undefined : editBefore(lead, record));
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

/** A commit made by hand may hold much else, and still this file as a session had just left it. */
function editBefore({ commit, path, since = 0 }: Lead, { sessions, history }: ProjectRecord): Lead['edit'] {
  if (!commit || history.leftOut.some((other) => other.commit.hash === commit.hash)) return undefined;
  const isPending = ({ time }: { time: number }, from: number) => time > from && time <= commit.time;
  const edits = [...sessions.values()].flatMap(({ trace }) =>
    editsTo(path, trace.edits).filter(
      (edit) =>
        isPending(edit, Math.max(since, commit.time - NEARBY)) &&
        !trace.commits.some((made) => isPending(made, edit.time)),
    ),
  );
  const last = maxBy(edits, ({ time }) => time);
  return last && { ...last, by: 'edit' };
}

const saysSomething = (request: WorkRequest): boolean =>
  request.kind === 'plan' || (isQuotable(request) && request.words.length >= FEWEST_WORDS);

function originOfCommit(commit: Commit, { path }: Lead, record: ProjectRecord): Origin {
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
  const listed = new Set(squashedSubjects(commit));
  if (!path || listed.size === 0) return undefined;
  const parts = [...sessions.values()].flatMap(({ trace }) =>
    trace.commits.flatMap((made, index) => {
      if (!listed.has(made.subject) || made.time > commit.time + CLOCK_SKEW) return [];
      const since = trace.commits[index - 1]?.time ?? -Infinity;
      const edits = editsTo(path, trace.edits).filter(({ time }) => time > since && time <= made.time);
      return edits.length > 0 ? made : [];
    }),
  );
  return maxBy(parts, ({ time }) => time);
}

export const editsTo = (path: string | undefined, edits: readonly TracedEdit[]): TracedEdit[] =>
  path ? edits.filter((edit) => isEditOf(edit, path)) : [];
