import { isRecoverable } from '../core/problem';

/** One piece of work that the user asked for, as its shell follows it. */
export interface Run {
  /** Something skipped or recovered, with its place and reason. The run goes on. */
  warn(message: string): void;
  progress(activity: string, done: number, total: number): void;
  /** Call between small steps: it lets the app paint, and throws Cancelled once the user has cancelled. */
  yieldToUi(): Promise<void>;
  readonly signal: AbortSignal;
}

/** One bad file never stops a run: its problem becomes a warning. */
export async function warnOnProblem<Result>(run: Run, work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (!isRecoverable(error)) throw error;
    run.warn(error.message);
    return undefined;
  }
}
