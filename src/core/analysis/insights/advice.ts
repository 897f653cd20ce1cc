import type { ChoreCues } from '../../language/pack';
import { isShell, type PlacedCall } from '../../session/calls';
import { baseName } from '../../text/file-name';
import { code, quoted } from '../conversation/plain-text';
import type { Findings } from '../detours/find';
import type { Setback } from '../detours/setbacks';
import type { Failure } from '../failures/failure';
import { bareError } from '../failures/wording';
import { isOneOff } from './snippet';

/** A line for CLAUDE.md that would have prevented a setback. */
export interface Advice {
  /** The same for the same trouble in any session. Lesson ids derive from it. */
  readonly subject: string;
  readonly text: string;
  /** What the line warns against, and what it recommends. */
  readonly avoid?: string;
  readonly prefer?: string;
  /** The upkeep that the line asks for. */
  readonly chore?: keyof ChoreCues;
  /** True of the project or the machine tomorrow too, so that once is reason enough to write it down. */
  readonly isLasting: boolean;
  /** Not fit to paste. It still counts towards its subject, and keeps the id of a lesson that the user has judged. */
  readonly isWeak?: true;
}

export const misplaced = (guess: string, path: string): Advice => ({
  subject: `path ${path}`,
  text: `${code(baseName(path))} is at ${code(path)}, not ${code(guess)}.`,
  prefer: path,
  isLasting: false,
  isWeak: path === baseName(path) || !/^[\w@./-]+$/.test(path) || undefined,
});

/** How a setback ended. */
export interface Remedy {
  /** The attempt that got past it. */
  readonly fix?: PlacedCall;
  /** The retries, the fix included. */
  readonly attempts: readonly PlacedCall[];
  /** Every call between the failure and the last attempt. */
  readonly between: readonly PlacedCall[];
  /** The calls that led up to the failure. */
  readonly before: readonly PlacedCall[];
  /** All the session's calls, any of which may show that what seemed missing is there. */
  readonly all: readonly PlacedCall[];
}

const REMEMBERED_CALLS = 80;
/** A longer chain is polling, and its end says nothing about its start. */
const MOST_ATTEMPTS = 12;

export function remedyOf(setback: Setback, { calls, setbacks }: Findings): Remedy {
  const attempts: PlacedCall[] = [];
  let standing: Setback | undefined = setback;
  while (standing?.retry && attempts.length < MOST_ATTEMPTS) {
    attempts.push(standing.retry);
    const next: Setback | undefined = setbacks.get(standing.retry);
    // A program that refuses for a reason of its own has at least been reached.
    standing =
      next?.failure.cause === 'refused' && setback.failure.blame === 'environment' ? undefined : next;
  }
  const last = attempts.at(-1);
  const position = calls.indexOf(setback.at);
  return {
    fix: last && !standing && hasRun(last) ? last : undefined,
    attempts,
    between: last ? calls.slice(position + 1, calls.indexOf(last, position)) : [],
    before: calls.slice(Math.max(0, position - REMEMBERED_CALLS), position),
    all: calls,
  };
}

/** A command that goes on to report failing tests has still got past whatever stopped it. */
const hasRun = ({ call }: PlacedCall): boolean =>
  call.status === 'ok' || (call.status === 'failed' && isShell(call));

const LONGEST_ERROR = 90;

/** The error in quotation marks, without the parts between its colons that name one day's files and ids. */
export function errorOf(failure: Failure): string {
  const error = bareError(failure);
  const fits = (part: string) => part.length <= LONGEST_ERROR && !isOneOff(part);
  const telling = (part: string) => fits(part) && part.includes(' ');
  return quoted(fits(error) ? error : (error.split(/: |\. /).findLast(telling) ?? error), LONGEST_ERROR);
}
