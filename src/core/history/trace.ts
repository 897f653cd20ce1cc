import { callsIn, hasEdited } from '../session/calls';
import type { Session, SessionCommit, TurnId, TurnRef } from '../session/session';
import { MINUTE } from '../time/calendar';

/** The marks that a session left on a repository: small enough to keep for every session of a project. */
export interface SessionTrace {
  readonly commits: readonly TracedCommit[];
  readonly edits: readonly TracedEdit[];
}

export interface TracedCommit extends SessionCommit, TurnRef {
  readonly time: number;
  /** Picked or rebased, so its author may be someone else. */
  readonly isCopy: boolean;
}

export interface TracedEdit extends TurnRef {
  readonly time: number;
  readonly path: string;
  /** The path is known to start at the repository's root, as Git's do. */
  readonly isFromRoot?: boolean;
}

/** Further edits to a file within this time say nothing new about who changed it. */
const EDIT_INTERVAL = 10 * MINUTE;
const COPYING = /\bgit (cherry-pick|rebase|am)\b/;

/** Outside the session's folder, or in what may be a worktree inside it. */
const ELSEWHERE = /^(?:[~/]|\w:|\.\w[^/]*\/|(?:work)?trees\/)/;

/** For a session that began at its repository's root: `README.md` is then not `docs/README.md`. */
export const fromRoot = ({ commits, edits }: SessionTrace): SessionTrace => ({
  commits,
  edits: edits.map((edit) => ({ ...edit, isFromRoot: !ELSEWHERE.test(edit.path) })),
});

/** `replayed` turns belong to an earlier session. */
export function traceOf(session: Session, replayed?: ReadonlySet<TurnId>): SessionTrace {
  const commits: TracedCommit[] = [];
  const edits: TracedEdit[] = [];
  const lastEdited = new Map<string, number>();

  for (const turn of session.turns) {
    if (turn.role !== 'agent' || replayed?.has(turn.id)) continue;
    for (const call of callsIn([turn])) {
      const place = { session: session.id, turn: turn.id, time: call.time ?? turn.time };
      for (const commit of call.commits ?? []) {
        commits.push({ ...commit, ...place, isCopy: COPYING.test(call.target) });
      }
      const isRecent = place.time - (lastEdited.get(call.target) ?? -Infinity) < EDIT_INTERVAL;
      if (!hasEdited(call) || isRecent) continue;
      lastEdited.set(call.target, place.time);
      edits.push({ ...place, path: call.target.replaceAll('\\', '/') });
    }
  }
  return { commits, edits };
}
