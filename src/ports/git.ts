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
  /** The hash of the commit that a hash, a tag or `HEAD~2` names. Undefined when it names none. */
  resolve(revision: string): Promise<string | undefined>;
  commits(hashes: readonly string[]): Promise<LoggedCommit[]>;
  /** The committed files, those changed lately first. Here and below, a path starts at the checkout. */
  paths(): Promise<string[]>;
  /** Undefined when the last commit has no such file. */
  committedText(path: string): Promise<string | undefined>;
  /** The latest commits that changed a file, newest first, through renames. */
  fileHistory(path: string, most: number): Promise<Revision[]>;
  /** Likewise for a line of the committed text. The first is the last to have changed more than its spaces or place. */
  lineHistory(path: string, line: number, most: number): Promise<Revision[]>;
}

export interface Revision {
  readonly hash: string;
  /** What the file was called then. */
  readonly path: string;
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
