import type { Standing } from '../analysis/decisions/reversals';
import type { DetourClass } from '../analysis/detours/tree';
import type { WorkRequest } from '../analysis/work/requests';
import type { Commit, CommitLink } from '../history/commit';
import type { TurnRef } from '../session/session';

/** Why a file, a line or a commit is as it is. All its text is masked. */
export interface Story {
  /** `src/app.ts`, `src/app.ts:12` or a short hash. */
  readonly subject: string;
  /** The line that was asked about. */
  readonly line?: string;
  /** Newest first. */
  readonly changes: readonly StoryChange[];
  /** Earlier changes were left out. */
  readonly hasMore: boolean;
}

/** A commit or, without one, work that is not committed yet. What the evidence does not show is left out. */
export interface StoryChange {
  readonly time?: number;
  readonly commit?: Pick<Commit, 'hash' | 'subject'> & { readonly url?: string };
  /** From the commit's message. */
  readonly reason?: string;
  /** The hash of a later commit that reverts it. */
  readonly revertedBy?: string;
  /** What the file was called then, if not what it is now. */
  readonly formerPath?: string;
  readonly tie?: Tie;
  readonly request?: Cited & Pick<WorkRequest, 'kind'> & { readonly text: string };
  readonly decisions: readonly StoryDecision[];
  readonly wrongTurns: readonly WrongTurn[];
  /** The vault path of the note that covers it. */
  readonly note?: string;
}

export interface Cited extends TurnRef {
  /** In the vault, when the session is kept. */
  readonly questPath?: string;
}

/**
 * How a change is known to be a session's. Beyond the ways of a commit's link: `squash` lists a commit that the
 * session made, `line` is the edit that wrote the line, `edit` an edit to the file, and `words` only a likeness.
 */
export interface Tie extends Omit<Cited, 'turn'>, Pick<CommitLink, 'turn'> {
  readonly by: CommitLink['by'] | 'squash' | 'line' | 'part' | 'edit' | 'words';
}

export interface StoryDecision extends Cited {
  readonly title: string;
  readonly by: 'user' | 'agent';
  readonly sure: boolean;
  readonly rationale?: string;
  readonly status: Standing['status'] | 'reverted';
  readonly replacedBy?: Cited & { readonly title: string; readonly time: number };
  /** The vault path of its page. */
  readonly page?: string;
}

export interface WrongTurn extends Cited {
  readonly class: DetourClass;
  readonly text: string;
}
