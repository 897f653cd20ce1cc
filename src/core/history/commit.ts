import type { TurnId } from '../session/session';

/** A commit as the work it records. Its text is already masked. */
export interface Commit {
  readonly hash: string;
  /** The folder of the repository that holds it. */
  readonly repository: string;
  /** Author time, in epoch milliseconds. */
  readonly time: number;
  readonly author: Author;
  /** The first line of the message. */
  readonly subject: string;
  readonly body: string;
  readonly isMerge: boolean;
  /** Undefined when Git could not tell, as in a partial clone or at the edge of a shallow one. */
  readonly files?: readonly FileChange[];
}

export interface Author {
  readonly name: string;
  readonly email: string;
}

export interface FileChange {
  readonly path: string;
  /** Lines; both are 0 for a binary file. */
  readonly added: number;
  readonly removed: number;
}

/** A line with a TODO or FIXME marker, from the marker to its end. */
export interface TodoLine {
  readonly path: string;
  readonly line: number;
  readonly text: string;
}

/** A commit as Git lists it: not yet masked, and without its files. */
export interface LoggedCommit {
  readonly hash: string;
  readonly parents: readonly string[];
  readonly time: number;
  readonly author: Author;
  readonly message: string;
}

export interface TodoChanges {
  readonly added: readonly TodoLine[];
  readonly removed: readonly TodoLine[];
}

export const shortHash = (hash: string): string => hash.slice(0, 7);

/** SHA-1 or SHA-256. */
export const isFullHash = (text: string): boolean => /^[0-9a-f]{40}([0-9a-f]{24})?$/.test(text);

/** Git's own subject is the first paragraph; ours is the first line. */
export function splitMessage(message: string): Pick<Commit, 'subject' | 'body'> {
  const [subject = '', ...body] = message.trim().split(/\r?\n/);
  return { subject: subject.trimEnd(), body: body.join('\n').trim() };
}

/** A project's commits in a range of days. */
export interface History {
  /** The user's work, each piece once, oldest first. */
  readonly commits: readonly Commit[];
  /** By hash. A commit that no session accounts for has none. */
  readonly links: ReadonlyMap<string, CommitLink>;
  readonly leftOut: readonly LeftOut[];
  /** No author could be told to be the user, so every author's commits count. */
  readonly everyAuthor: boolean;
  /** Those that could be read, each with its address on a known host. */
  readonly repositories: readonly { readonly folder: string; readonly web?: string }[];
}

export interface CommitLink {
  readonly session: string;
  /** The turn that made the commit or, for `files`, edited one of its files. PAI's notes name no turn. */
  readonly turn?: TurnId;
  readonly by: 'hash' | 'note' | 'subject' | 'files';
}

export interface LeftOut {
  readonly commit: Commit;
  readonly reason: 'merge' | 'bot' | 'twin' | 'other-author';
}
