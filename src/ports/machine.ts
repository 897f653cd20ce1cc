import { delimiter, isAbsolute } from 'node:path';
import type { TimeZone } from '../core/time/calendar';
import type { Files } from './files';
import type { Git } from './git';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Machine {
  readonly files: Files;
  readonly git: Git;
  readonly programs: Programs;
  readonly home: string;
  readonly environment: Environment;
  /** Where this device's settings and disposable caches live. */
  readonly configFolder: string;
  readonly cacheFolder: string;
  readonly zone: TimeZone;
  readonly now: () => number;
  /** Ends early, without an error, when the signal fires. */
  readonly sleep: (milliseconds: number, signal?: AbortSignal) => Promise<void>;
  readonly process: ProcessTable;
}

/** Lets a lock tell whether its holder is still there. */
export interface ProcessTable {
  readonly id: number;
  /** Tells this start of the program from an earlier one: reloading the app keeps the process id. */
  readonly started: number;
  /** Names the computer or sandbox within which process ids mean something. */
  readonly scope: string;
  readonly isAlive: (id: number) => boolean;
}

/** Other programs on this machine, run without a shell in an empty temporary folder. */
export interface Programs {
  /** Trouble is a value. A program that is cut short is ended. */
  run(command: readonly string[], options?: ProgramOptions): Promise<ProgramResult>;
  /** Starts a program that may outlive us, such as a browser. False when it could not be started. */
  launch(command: readonly string[]): Promise<boolean>;
}

export interface ProgramOptions {
  readonly input?: string;
  /** Milliseconds; 10 seconds unless given. */
  readonly timeout?: number;
  /** Bytes of standard output and error together; 4 MB unless given. */
  readonly outputLimit?: number;
  readonly signal?: AbortSignal;
}

export type ProgramResult =
  /** `code` is null when a signal ended the program. */
  | {
      readonly kind: 'exited';
      readonly code: number | null;
      readonly output: string;
      readonly errors: string;
    }
  | { readonly kind: 'not-started'; readonly reason: string }
  | { readonly kind: 'missing' | 'timed-out' | 'flooded' | 'cancelled' };

/** The folders of PATH. A relative one would mean the folder that a program runs in, which we do not trust. */
export const searchPath = (environment: Environment): string[] =>
  (environment.PATH ?? environment.Path ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
