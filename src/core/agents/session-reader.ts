import type { Damage } from '../jsonl/json-lines';
import type { Session } from '../session/session';

/** Raise this when the same transcript would read differently, so that cached results are made again. */
export const READER_VERSION = 3;

export interface ReadResult {
  /** Undefined when the transcript holds no conversation. */
  readonly session: Session | undefined;
  readonly damage: readonly Damage[];
}

/** What is known of a session before all of it has been read. Folders are unmasked, and empty until a record names one. */
export interface Outline {
  /** True once someone has spoken. Most stubs never get that far. */
  readonly hasBegun: boolean;
  readonly cwd: string;
  readonly lastCwd: string;
  /** The agent's cleanup spares this session. */
  readonly neverExpires: boolean;
}

/** Makes a session of one agent's transcript, which it takes in chunks of UTF-8 that may be cut anywhere. */
export interface SessionReader {
  readonly outline: Outline;
  readonly damage: readonly Damage[];
  push(chunk: Uint8Array): void;
  /** Leaves out an unfinished last line, so that more can be pushed afterwards. */
  soFar(): ReadResult;
  finish(): ReadResult;
}

/** Keeps Git branches in the order of their last use. */
export function noteBranch(branches: Set<string>, branch: string): void {
  if (branch === '' || branch === 'HEAD') return;
  branches.delete(branch);
  branches.add(branch);
}
