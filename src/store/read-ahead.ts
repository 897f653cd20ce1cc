import { sumBy } from '../core/collections';
import type { Session } from '../core/session/session';
import type { Context, ReadResult } from '../ports/workspace';
import { readTranscript } from './read-transcript';

export type ReadTranscript = (path: string) => Promise<Session | undefined>;

export interface FileToRead {
  readonly path: string;
  readonly size: number;
}

const MEGABYTE = 1024 * 1024;
/** Less than this is read before a thread has started and warmed up. */
const LEAST_WORTH_A_THREAD = 32 * MEGABYTE;
/** A session is copied from thread to thread, and a huge one should not be in memory twice. */
const LARGEST_COPIED = 32 * MEGABYTE;
const MOST_AHEAD = 12;

/**
 * `readTranscript` for files that will be asked for in this order. Where there is a second reader, it reads the
 * next few while the caller analyses one. Sessions and warnings come out the same either way.
 */
export function readAhead(context: Context, files: readonly FileToRead[]): ReadTranscript {
  const { secondReader, settings, run } = context;
  const readHere: ReadTranscript = (path) => readTranscript(context, path);
  const suitable = files.filter(({ size }) => size <= LARGEST_COPIED);
  if (!secondReader || sumBy(suitable, ({ size }) => size) < LEAST_WORTH_A_THREAD) return readHere;

  const waiting = suitable.map(({ path }) => path);
  const ordered = new Map<string, Promise<ReadResult | undefined>>();
  return async (path) => {
    for (const next of waiting.splice(0, MOST_AHEAD - ordered.size)) {
      const order = secondReader.read({ path: next, secretPatterns: settings.secretPatterns });
      // A thread that fails costs only time: the file is then read here.
      ordered.set(
        next,
        order.catch(() => undefined),
      );
    }
    const reading = await ordered.get(path);
    ordered.delete(path);
    if (waiting.length + ordered.size === 0) secondReader.rest();
    if (!reading) return readHere(path);
    for (const warning of reading.warnings) run.warn(warning);
    return reading.session;
  };
}
