import type { Damage } from '../jsonl/json-lines';
import type { Session } from '../session/session';

export interface Reading {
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
  push(chunk: Uint8Array): void;
  /** Leaves out an unfinished last line, so that more can be pushed afterwards. */
  soFar(): Reading;
  finish(): Reading;
}
