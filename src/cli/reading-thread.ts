import { homedir } from 'node:os';
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { type MessagePort, Worker } from 'node:worker_threads';
import type { ReadResult, ReadingOrder, SecondReader } from '../ports/workspace';
import { readTranscript } from '../store/read-transcript';
import { blockingDisk } from '../system/disk';
import { nodeFiles } from '../system/files';
import { startRun } from '../system/run';

/** Node's default of 48 MB for short-lived objects makes reading no faster. */
const LIMITS = { maxYoungGenerationSizeMb: 16 };

interface PendingReading {
  readonly resolve: (reading: ReadResult) => void;
  readonly reject: (error: Error) => void;
}

/** A second reader that starts on first use. `script` must call `serveReadings` when it runs as a worker. */
export function readingThread(script: string): SecondReader {
  const pending: PendingReading[] = [];
  let worker: Worker | undefined;

  function start(): Worker {
    curbInlining();
    return new Worker(script, { resourceLimits: LIMITS })
      .on('message', (reading: ReadResult) => pending.shift()?.resolve(reading))
      .on('error', rest);
  }

  function rest(): void {
    void worker?.removeAllListeners('message').terminate();
    worker = undefined;
    for (const { reject } of pending.splice(0)) reject(new Error('The reading thread has ended.'));
  }

  const read: SecondReader['read'] = (order) =>
    new Promise((resolve, reject) => {
      (worker ??= start()).postMessage(order);
      pending.push({ resolve, reject });
    });
  return { read, rest };
}

/** Answers each order, in the order in which they came. */
export function serveReadings(port: MessagePort): void {
  const machine = { files: nodeFiles(blockingDisk()), home: homedir() };
  let previous = Promise.resolve();

  async function answer({ path, secretPatterns }: ReadingOrder): Promise<void> {
    const run = startRun({ signal: new AbortController().signal, pause: () => Promise.resolve() });
    const session = await readTranscript({ machine, settings: { secretPatterns }, run }, path);
    port.postMessage({ session, warnings: run.warnings } satisfies ReadResult);
  }

  port.on('message', (order: ReadingOrder) => {
    previous = previous.then(() => answer(order));
  });
}

const ROOMY_HEAP = 128 * 1024 * 1024;

let isThrifty = false;

/**
 * V8 lets its heap grow to four times what is in use before it collects. That is the faster way for most runs,
 * but over years of sessions it means hundreds of megabytes of garbage.
 */
export function curbHeapGrowth(): void {
  if (isThrifty || getHeapStatistics().used_heap_size < ROOMY_HEAP) return;
  isThrifty = true;
  setFlagsFromString('--heap-growing-percent=30');
}

/**
 * V8 compiles on a spare core, and a second reader leaves a small machine none. Inlining only short functions
 * saves more compiling than it costs in speed.
 */
function curbInlining(): void {
  setFlagsFromString('--max-inlined-bytecode-size=60');
}
