import type { Author, FileChange, LoggedCommit, TodoChanges } from '../core/history/commit';
import type { Run } from './run';

/** Git on this machine. A repository is named by the folder of a checkout. */
export interface Git {
  /** Runs no program, so it is cheap and works without Git. */
  locate(folder: string): Promise<Location>;
  /** Changes whenever a ref that counts as history moves. Runs no program. Empty outside a repository. */
  fingerprint(folder: string): Promise<string>;
  /** Reading never writes, fetches, or runs a program that the repository names. */
  open(repository: string, run: Run): Promise<RepositoryReader>;
  /** Commits these files alone, in the repository that really contains them. Never pushes. */
  commit(paths: readonly string[], message: string): Promise<CommitOutcome>;
}

/** Real paths throughout. */
export type Location =
  | {
      readonly kind: 'repository';
      /** The main checkout, which names the repository. */
      readonly root: string;
      /** The checkout that holds the folder: the root or a worktree. */
      readonly checkout: string;
      /** Linked worktrees, including those whose folder is gone. */
      readonly worktrees: readonly string[];
    }
  | { readonly kind: 'missing' | 'no-repository' };

/** Each method throws a Problem that gives Git's reason when Git is absent or refuses. Text is not yet masked. */
export interface RepositoryReader {
  /** The commits of local branches and worktrees whose author time passes the test. */
  log(isWanted: (time: number) => boolean): Promise<RepositoryLog>;
  /** By hash. A commit whose changes Git cannot tell is left out. */
  changes(hashes: readonly string[]): Promise<Map<string, readonly FileChange[]>>;
  /** The TODO and FIXME lines that commits added and removed, by hash. */
  todos(hashes: readonly string[]): Promise<Map<string, TodoChanges>>;
}

export interface RepositoryLog {
  /** Parents first; otherwise in the order in which they were committed. */
  readonly commits: readonly LoggedCommit[];
  /** Everyone in the whole history, once each. */
  readonly authors: readonly Author[];
  /** Who Git would name as the author of a commit made here. Empty where nobody is configured. */
  readonly user: Author;
  /** The address of `origin`, or else of the first remote. It may hold credentials. */
  readonly remote?: string;
  /** The session that PAI's git notes name, by hash. */
  readonly notedSessions: ReadonlyMap<string, string>;
}

export type CommitOutcome =
  | { readonly kind: 'committed'; readonly repository: string; readonly hash: string }
  /** The files are kept, and the index is as it was. `reason` is a sentence for the user. */
  | { readonly kind: 'not-committed'; readonly reason: string };
