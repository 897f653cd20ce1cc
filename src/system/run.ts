import { Cancelled } from '../core/problem';
import type { Run } from '../ports/run';

/** Well under the 50 ms at which people notice that an app has stopped answering. */
const SLICE_MS = 12;

export interface RunOptions {
  readonly signal: AbortSignal;
  /** Hands the thread back to its event loop for a moment. */
  readonly pause: () => Promise<void>;
  readonly onProgress?: Run['progress'];
  readonly onWarning?: Run['warn'];
}

export interface ObservedRun extends Run {
  /** Each once, in the order in which they came. */
  readonly warnings: readonly string[];
}

export function startRun({ signal, pause, onProgress, onWarning }: RunOptions): ObservedRun {
  const warnings: string[] = [];
  const seen = new Set<string>();
  let sliceStart = performance.now();
  return {
    signal,
    warnings,
    warn(message) {
      if (seen.has(message)) return;
      seen.add(message);
      warnings.push(message);
      onWarning?.(message);
    },
    progress: (activity, done, total) => onProgress?.(activity, done, total),
    async yieldToUi() {
      if (performance.now() - sliceStart > SLICE_MS) {
        await pause();
        sliceStart = performance.now();
      }
      if (signal.aborted) throw new Cancelled();
    },
  };
}
