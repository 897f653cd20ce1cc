import { isEdit, isSearch, isShell, type PlacedCall } from '../../session/calls';
import type { ToolCall, Turn } from '../../session/session';
import {
  culpritOf,
  isInstall,
  isLooking,
  mainSteps,
  onlyLooks,
  operandsOf,
  type ShellStep,
  parseSteps,
  writesFile,
} from '../../session/shell';
import { baseName } from '../../text/file-name';
import { CHECK_COMMAND } from '../failures/catalogue';
import { type Failure, failureOf, isRefusal } from '../failures/failure';
import { announcesRetry, says } from './remarks';

/** A call that failed, and the next call made for the same purpose. */
export interface Setback {
  readonly at: PlacedCall;
  readonly failure: Failure;
  readonly retry?: PlacedCall;
}

/** How many turns of looking around may lie between a failure and the next attempt. */
const RETRY_WINDOW = { edit: 14, other: 6 };
const MOST_CALLS_AHEAD = 60;

export function findSetbacks(calls: readonly PlacedCall[], turns: readonly Turn[]): Map<PlacedCall, Setback> {
  const setbacks = new Map<PlacedCall, Setback>();
  const announced = new Set(
    turns.filter((turn) => turn.role === 'agent' && turn.calls.some(isShell) && announcesRetry(turn)),
  );
  calls.forEach((at, position) => {
    const found = failureOf(at.call);
    if (!found && (announced.size === 0 || !isShell(at.call))) return;
    // Calls of the same turn were made before the failure was known.
    const reach = at.index + (isEdit(at.call) ? RETRY_WINDOW.edit : RETRY_WINDOW.other);
    const later = calls
      .slice(position, position + MOST_CALLS_AHEAD)
      .filter(({ index }) => index > at.index && index <= reach);
    const setback = found
      ? shownSetback(at, found, later, turns[at.index + 1])
      : silentSetback(at, later, announced);
    if (setback) setbacks.set(at, setback);
  });
  return setbacks;
}

function shownSetback(
  at: PlacedCall,
  found: Failure,
  later: readonly PlacedCall[],
  next: Turn | undefined,
): Setback {
  const failure = withAgentsView(found, next);
  const retry = nextAttempt(at, failure, later);
  const isObstacle = failure.blame === 'unknown' && isRefusal(failure, at.call) && goesAround(at, later);
  return {
    at,
    retry,
    failure: isObstacle ? { blame: 'environment', cause: 'unknown', line: failure.line } : failure,
  };
}

/** An error that the catalogue lacks is the environment's if the agent goes on to say so. */
function withAgentsView(failure: Failure, next: Turn | undefined): Failure {
  const isBlamed = failure.blame === 'unknown' && next?.role === 'agent' && says(next, 'obstacle');
  return isBlamed ? { blame: 'environment', cause: 'configuration', line: failure.line } : failure;
}

/** A fault in the code is answered with an edit, and an obstacle with another command. */
function goesAround({ call: failed }: PlacedCall, later: readonly PlacedCall[]): boolean {
  const next = later.find(({ call }) => isEdit(call) || (isShell(call) && !onlyLooks(call)))?.call;
  return next !== undefined && isShell(next) && next.target !== failed.target;
}

const SILENT_FAILURE: Failure = { blame: 'unknown', cause: 'unknown', line: '' };

/** No error shows, as when a command ran in the background, but the agent varies it and calls that a retry. */
function silentSetback(
  at: PlacedCall,
  later: readonly PlacedCall[],
  announced: ReadonlySet<Turn>,
): Setback | undefined {
  if (!later.some(({ turn }) => announced.has(turn)) || !['ok', 'failed'].includes(at.call.status))
    return undefined;
  const [step] = mainSteps(at.call.target).filter((step) => !isLooking(step));
  const next = later.find(({ call }) => isEdit(call) || (step && isShell(call) && resembles(step, call)));
  const isRetry =
    next && isShell(next.call) && announced.has(next.turn) && next.call.target !== at.call.target;
  return isRetry ? { at, failure: SILENT_FAILURE, retry: next } : undefined;
}

/** The first of the later calls that attempts what a failed one did. */
function nextAttempt(at: PlacedCall, failure: Failure, later: readonly PlacedCall[]): PlacedCall | undefined {
  const failed = at.call;
  if (isEdit(failed)) return later.find(({ call }) => changesFile(call, failed.target));
  if (!isShell(failed)) return later.find(({ call, index }) => repeatsTool(failed, call, index - at.index));

  // Once the code has changed, running it again is the ordinary loop of test and fix.
  const isSetup = failure.blame === 'environment' && failure.cause !== 'missing-module';
  const firstEdit = isSetup ? -1 : later.findIndex(({ call }) => isEdit(call));
  const commands = later.slice(0, firstEdit < 0 ? undefined : firstEdit).filter(({ call }) => isShell(call));
  return nextCommand(at, failure, commands);
}

function nextCommand(
  at: PlacedCall,
  failure: Failure,
  commands: readonly PlacedCall[],
): PlacedCall | undefined {
  const { target } = at.call;
  const culprit = culpritOf(target, failure.line);
  if (!culprit) return undefined;
  const atOnce = commands.filter(({ index }) => index <= at.index + 2);
  const isAlike = ({ call }: PlacedCall) => resembles(culprit, call);
  // An error that nothing explains may be the program's own answer, so only a prompt variation counts.
  if (failure.blame === 'unknown') return atOnce.find((next) => next.call.target !== target && isAlike(next));
  // Where `cd` or a filter failed, the attempt shows in the steps that it served.
  const served = culprit.isFilter || culprit.program === 'cd' ? mainSteps(target) : [culprit];
  const hasSameAim = ({ call }: PlacedCall) =>
    mainSteps(call.target).some((step) => served.some((aim) => sharesAim(aim, step)));
  const standIn =
    isUnknownProgram(failure) && checksCode(at) ? atOnce.slice(0, 1).find(checksCode) : undefined;
  return commands.find(isAlike) ?? atOnce.find(hasSameAim) ?? standIn;
}

/** Asking a program for its help is not yet a new attempt. */
const resembles = (failed: ShellStep, { target }: ToolCall): boolean =>
  parseSteps(target).some((step) => !step.args.includes('--help') && likeness(failed, step) >= 0.6);

const isUnknownProgram = ({ cause }: Failure): boolean =>
  cause === 'missing-program' || cause === 'unknown-subcommand';

/** One checker stands in for another that is missing, although they share no word. */
const checksCode = ({ call }: PlacedCall): boolean =>
  mainSteps(call.target).some(
    (step) => CHECK_COMMAND.test(step.text) && !isLooking(step) && !isInstall(step),
  );

function changesFile(call: ToolCall, path: string): boolean {
  if (isEdit(call)) return baseName(call.target) === baseName(path);
  return isShell(call) && writesFile(call.target, baseName(path));
}

function repeatsTool(failed: ToolCall, next: ToolCall, distance: number): boolean {
  if (failed.kind === 'job') return false;
  if (failed.kind === 'read') return readsInstead(failed.target, next, distance);
  if (next.tool === failed.tool) return distance <= 3;
  const mayStandIn = isShell(next) ? isSearch(failed) || isOnWeb(failed) : isOnWeb(failed) && isOnWeb(next);
  return mayStandIn && distance <= 2 && shared(wordsOf(failed.target), wordsOf(next.target)) > 0;
}

/** MCP servers name their tools freely, so the name is all that tells. */
const isOnWeb = ({ kind, tool }: ToolCall): boolean =>
  kind === 'fetch' || /fetch|web_?search|navigate/i.test(tool);

/** The same file elsewhere or in parts, a namesake with another extension, or a listing of what was a folder. */
function readsInstead(path: string, next: ToolCall, distance: number): boolean {
  const stem = (file: string) =>
    baseName(file)
      .replace(/(?<=.)\.\w+$/, '')
      .toLowerCase();
  if (next.kind === 'read' && stem(next.target) === stem(path)) return true;
  if (distance > 2) return false;
  if (isSearch(next)) return distance === 1 && `${next.target} ${next.input}`.includes(baseName(path));
  return isShell(next) && next.target.includes(baseName(path)) && (distance === 1 || onlyLooks(next));
}

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}_]{2,}/gu));
const shared = (a: Set<string>, b: Set<string>): number => [...a].filter((word) => b.has(word)).length;

/** Folders are left out, since a moved path is the commonest variation and a shared one proves nothing. */
const stepWords = ({ program, args }: ShellStep): Set<string> =>
  wordsOf([program, ...args.map((arg) => (/\s/.test(arg) ? arg : baseName(arg)))].join(' '));

/** From 0 to 1. A look at a command's file, or installing its program, shares its words but is no new attempt. */
function likeness(failed: ShellStep, next: ShellStep): number {
  if (isLooking(next) && next.program !== failed.program) return 0;
  if (isInstall(next) && !isInstall(failed)) return 0;
  const [a, b] = [stepWords(failed), stepWords(next)];
  const isWrapped = shared(a, b) === a.size && !isLooking(failed) && failed.program !== 'cd';
  return isWrapped ? 1 : (2 * shared(a, b)) / Math.max(1, a.size + b.size);
}

/** The same program and verb with other arguments, or another program with the same file or task. */
const sharesAim = (failed: ShellStep, next: ShellStep): boolean => shared(aimsOf(failed), aimsOf(next)) > 0;

function aimsOf(step: ShellStep): Set<string> {
  const operands = operandsOf(step);
  const verb = operands.slice(0, 2).find((operand) => /^[a-z-]+$/.test(operand)) ?? '';
  const isAim = (operand: string, position: number) =>
    /\w\.\w/.test(operand) || position === operands.length - 1;
  const objects = isLooking(step) || isInstall(step) ? [] : operands.filter(isAim);
  return new Set([`${step.program} ${verb}`, ...objects.map(baseName)]);
}
