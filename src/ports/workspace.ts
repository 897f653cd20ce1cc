import { join } from 'node:path';
import { memoizeWeak } from '../core/collections';
import type { Settings } from '../core/formats/settings';
import { createMasker, type Masker } from '../core/text/mask';
import type { Calendar } from '../core/time/calendar';
import type { Content } from './files';
import type { Machine } from './machine';
import type { Run } from './run';

/** What reading one transcript needs. */
export interface ReadingContext {
  readonly machine: Pick<Machine, 'files' | 'home'>;
  readonly settings: { readonly secretPatterns: readonly string[] };
  readonly run: Run;
}

/** What work on loose transcripts needs. */
export interface Context {
  readonly machine: Machine;
  readonly settings: Settings;
  readonly calendar: Calendar;
  readonly run: Run;
  /** Replaces the agents' folders that are searched for sessions. */
  readonly roots?: readonly string[];
  readonly worker?: SessionWorker;
}

/** What work on a vault needs. */
export interface Workspace extends Context {
  readonly vault: Vault;
  /** Hears from the store that a quest file or a verdict has changed, or that a page was written. */
  readonly onChange?: (change: 'sessions' | 'pages') => void;
}

export const onDisk = ({ vault }: { readonly vault: Pick<Vault, 'root'> }, vaultPath: string): string =>
  join(vault.root, vaultPath);

export const maskerFor = ({ settings, machine }: ReadingContext): Masker =>
  createMasker({ patterns: settings.secretPatterns, home: machine.home });

/** Changes to the vault, by vault path, made so that an open app sees them at once. Reading goes through Files. */
export interface Vault {
  readonly root: string;
  /** The name of the app's configuration folder. */
  readonly configFolder: string;
  /** Makes parent folders. False when the name is taken. */
  create(path: string, content: Content): Promise<boolean>;
  /** Only link repair edits a page. */
  edit(path: string, change: (text: string) => string): Promise<void>;
  /** Only for files that stay ours, never for a page. */
  remove(path: string): Promise<void>;
}

/** Another thread, which reads and analyses sessions. The store knows what its orders and answers hold. */
export interface SessionWorker {
  /** Rejects when the thread cannot be had. */
  readonly ask: (order: unknown) => Promise<unknown>;
  /** Gives the thread's memory back. The next order starts another. */
  readonly rest?: () => void;
  /** Fewer bytes of transcripts than this are not worth starting it for. */
  readonly leastBytes: number;
  /** Whether the main thread takes orders too while it waits. The app's must stay free to paint. */
  readonly sharesWork: boolean;
}

/** Makes a look-up happen once in a run, however many projects ask. The next run looks afresh. */
export function oncePerRun<Value, Given extends Pick<Context, 'run'> = Context>(
  lookUp: (context: Given, key: string) => Promise<Value>,
): (context: Given, key: string) => Promise<Value> {
  const knownIn = memoizeWeak<Run, Map<string, Promise<Value>>>(() => new Map());
  return (context, key) => {
    const known = knownIn(context.run);
    const value = known.get(key) ?? lookUp(context, key);
    known.set(key, value);
    return value;
  };
}
