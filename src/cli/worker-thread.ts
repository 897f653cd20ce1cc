import { availableParallelism, homedir } from 'node:os';
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { type MessagePort, Worker } from 'node:worker_threads';
import type { SessionWorker } from '../ports/workspace';
import { blockingDisk } from '../system/disk';
import { nodeFiles } from '../system/files';
import { connect, serve } from '../system/worker';

/** Node's default of 48 MB for short-lived objects makes reading no faster. */
const LIMITS = { maxYoungGenerationSizeMb: 16 };
/** Less than this is done before a thread has started and warmed up. */
const LEAST_BYTES = 32 * 1024 * 1024;

/** Undefined on a single core. `script` must call `serveOrders` when it runs as a worker. */
export function workerThread(script: string): SessionWorker | undefined {
  if (availableParallelism() < 2) return undefined;
  const { ask, rest } = connect(({ onAnswer, onFailure }) => {
    const worker = new Worker(script, { resourceLimits: LIMITS })
      .on('message', onAnswer)
      .on('error', onFailure);
    return {
      post: (order) => worker.postMessage(order),
      end: () => void worker.removeAllListeners('message').terminate(),
    };
  });
  return { ask, rest, leastBytes: LEAST_BYTES, sharesWork: true };
}

export function serveOrders(port: MessagePort): void {
  const machine = { files: nodeFiles(blockingDisk()), home: homedir() };
  port.on(
    'message',
    serve(machine, (answer) => port.postMessage(answer)),
  );
}

const CURB_FROM_BYTES = 32 * 1024 * 1024;

let isCurbed = false;

/**
 * V8 lets its heap grow to four times what is in use before it collects. That is the faster way for most runs,
 * but with two threads and hundreds of sessions it means a hundred megabytes of garbage. The flag binds both threads.
 */
export function curbHeapGrowth(): void {
  if (isCurbed || getHeapStatistics().used_heap_size < CURB_FROM_BYTES) return;
  isCurbed = true;
  setFlagsFromString('--heap-growing-percent=30');
}
