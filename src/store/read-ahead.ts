import type { DecisionFacts } from '../core/analysis/analyse';
import { sumBy } from '../core/collections';
import { Cancelled } from '../core/problem';
import type { Run } from '../ports/run';
import type { Context } from '../ports/workspace';
import { type Answer, type Order, prepare } from './prepare';

export interface FileToRead {
  readonly path: string;
  readonly size: number;
}

/** An order, and the bytes of transcript that it will read. */
export interface Job {
  readonly order: Order;
  readonly size: number;
}

/** Enough orders for the worker to go on with while this thread is too busy to give it more. */
const MOST_WITH_WORKER = 4;
/** Bounds the answers that wait in memory behind one long session. */
const MOST_AHEAD = 48;

/**
 * Prepares sessions on the worker, ahead of the caller, who must ask for each in this order. The answer is undefined
 * where there is no worker or it has failed, and the caller then does the work. Results are the same either way.
 */
export function readAhead(context: Context, jobs: readonly Job[]): (job: Job) => Promise<Answer | undefined> {
  const { worker, run } = context;
  if (!worker || sumBy(jobs, ({ size }) => size) < worker.leastBytes) return () => Promise.resolve(undefined);

  const waiting = [...jobs];
  const begun = new Map<Job, Promise<Answer | undefined>>();
  const withWorker = new Set<Job>();
  const nextJob = () => (begun.size < MOST_AHEAD && !run.signal.aborted ? waiting.shift() : undefined);

  const feedWorker = (): void => {
    for (let next; withWorker.size < MOST_WITH_WORKER && (next = nextJob());) {
      const job = next;
      withWorker.add(job);
      const answer = (worker.ask(job.order) as Promise<Answer>).catch(() => undefined);
      begun.set(job, answer);
      void answer.then(() => {
        withWorker.delete(job);
        feedWorker();
      });
    }
  };

  return async (job) => {
    feedWorker();
    for (let other; worker.sharesWork && withWorker.has(job) && (other = nextJob());) {
      begun.set(other, Promise.resolve(await prepare(context, other.order)));
      await run.yieldToUi();
    }
    const answer = await unlessCancelled(begun.get(job), run.signal);
    begun.delete(job);
    if (waiting.length + withWorker.size === 0) worker.rest?.();
    return reportWarnings(answer, run);
  };
}

/** The decisions of transcripts that no store holds, one transcript at a time. */
export async function* factsOfFiles(
  context: Context,
  files: readonly FileToRead[],
): AsyncIterable<DecisionFacts> {
  const { settings, run } = context;
  const loose = {
    vault: { root: '' },
    quests: [],
    secretPatterns: settings.secretPatterns,
    onlyDecisions: true,
  } as const;
  const jobs = files.map(({ path, size }) => ({ size, order: { ...loose, transcripts: [path] } }));
  const take = readAhead(context, jobs);
  for (const [index, job] of jobs.entries()) {
    run.progress('Reading sessions', index, jobs.length);
    await run.yieldToUi();
    const decided =
      (await take(job))?.decided ?? reportWarnings(await prepare(context, job.order), run)?.decided;
    if (decided) yield decided;
  }
}

function reportWarnings(answer: Answer | undefined, run: Run): Answer | undefined {
  for (const warning of answer?.warnings ?? []) run.warn(warning);
  return answer;
}

/** A huge session keeps the worker for many seconds, and nobody should wait for that after cancelling. */
function unlessCancelled<Value>(work: Promise<Value> | undefined, signal: AbortSignal) {
  return new Promise<Value | undefined>((resolve, reject) => {
    const cancel = () => reject(new Cancelled());
    if (signal.aborted) return cancel();
    signal.addEventListener('abort', cancel);
    void Promise.resolve(work)
      .then(resolve)
      .finally(() => signal.removeEventListener('abort', cancel));
  });
}
