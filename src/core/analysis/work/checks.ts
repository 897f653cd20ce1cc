import { callsIn, hasEdited, isShell } from '../../session/calls';
import type { ToolCall, Turn } from '../../session/session';
import { isInstall, isLooking, mainSteps, type ShellStep } from '../../session/shell';
import { CHECK_COMMAND } from '../failures/catalogue';
import { failureOf } from '../failures/failure';

/** These take a word such as `test` or `build` for a name or a message. */
const NO_CHECKERS = new Set('git gh jj rm mv cp mkdir touch sed awk curl docker kill pkill'.split(' '));
/** `| tail` hides an exit code, but not the runner's own count. */
const COUNTED_FAILURE = /\b[1-9]\d{0,5} (?:tests? )?fail(?:ed|ing|ures?)?\b|^(?:--- )?FAIL\b|\berror TS\d/m;
/** A program, a runner's `run` and the script. */
const NAMING_WORDS = 3;

const namingWords = ({ program, args }: ShellStep): string[] =>
  [program, ...args.filter((arg) => !arg.startsWith('-'))].slice(0, NAMING_WORDS);

/** `test` for both `npm test` and `pnpm run test src/a.ts`, so that a run in other words still counts as the same. */
function checkName(step: ShellStep): string | undefined {
  if (NO_CHECKERS.has(step.program) || isLooking(step) || (step.program !== 'make' && isInstall(step)))
    return undefined;
  const word = namingWords(step).find((each) => CHECK_COMMAND.test(each));
  return word && /test|spec/.test(word) ? 'test' : word;
}

/** The tests, linters and builds that a command line runs. */
export const checksNamedIn = (command: string): string[] =>
  CHECK_COMMAND.test(command) ? mainSteps(command).flatMap((step) => checkName(step) ?? []) : [];

export const checksIn = (call: ToolCall): string[] => (isShell(call) ? checksNamedIn(call.target) : []);

/** The last check of these turns, if it found a fault in the code and no edit has followed that may have mended it. */
export function lastFailedCheck(turns: readonly Turn[]): { turn: Turn; text: string } | undefined {
  for (const turn of turns.toReversed()) {
    const call = callsIn([turn]).findLast((each) => hasEdited(each) || checksIn(each).length > 0);
    if (call) {
      const text = isShell(call) ? failedCommand(call) : undefined;
      return text ? { turn, text } : undefined;
    }
  }
  return undefined;
}

function failedCommand(call: ToolCall): string | undefined {
  if (failureOf(call)) return undefined;
  const steps = mainSteps(call.target);
  const checks = steps.filter(checkName);
  // Among other steps, the exit code may be any one's.
  const hasFailed =
    COUNTED_FAILURE.test(call.output) || (call.status === 'failed' && checks.length === steps.length);
  return hasFailed ? checks.map(({ text }) => text).join(' && ') : undefined;
}
