// Both ends of a worker, whatever kind of thread carries their messages. Answers come in the order of the orders.
import type { ReadingContext, SessionWorker } from '../ports/workspace';
import { type Answer, type Order, prepare } from '../store/prepare';
import { startRun } from './run';

export interface Thread {
  post(order: unknown): void;
  end(): void;
}

interface Listeners {
  readonly onAnswer: (answer: unknown) => void;
  readonly onFailure: () => void;
}

interface Connection extends Required<Pick<SessionWorker, 'ask' | 'rest'>> {
  /** For good: whatever is asked afterwards is refused. */
  readonly end: () => void;
}

/** Starts a thread on first use. One that fails is not started again. */
export function connect(start: (listeners: Listeners) => Thread): Connection {
  const pending: { resolve: (answer: unknown) => void; reject: (error: Error) => void }[] = [];
  let thread: Thread | undefined;
  let hasEnded = false;

  function rest(): void {
    thread?.end();
    thread = undefined;
    for (const { reject } of pending.splice(0)) reject(new Error('The worker was stopped.'));
  }

  function end(): void {
    hasEnded = true;
    rest();
  }

  const ask = (order: unknown) =>
    new Promise((resolve, reject) => {
      if (hasEnded) throw new Error('The worker has ended.');
      thread ??= start({ onAnswer: (answer) => pending.shift()?.resolve(answer), onFailure: end });
      thread.post(order);
      pending.push({ resolve, reject });
    });
  return { ask, rest, end };
}

/** The worker's end. An order that throws gets an empty answer, so that the main thread meets the error itself. */
export function serve(
  machine: ReadingContext['machine'],
  send: (answer: Answer) => void,
): (order: Order) => void {
  let previous = Promise.resolve();
  return (order) => {
    const run = startRun({ signal: new AbortController().signal, pause: () => Promise.resolve() });
    previous = previous.then(() => prepare({ machine, run }, order)).then(send, () => send({ warnings: [] }));
  };
}
