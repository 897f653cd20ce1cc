import { isEdit, isShell } from '../../session/calls';
import type { ToolCall } from '../../session/session';
import { culpritOf, isLooking, mainSteps, type ShellStep, parseSteps } from '../../session/shell';
import { baseName } from '../../text/file-name';
import { CHECK_COMMAND, environmentError, isReport, type KnownFailure, misuseError } from './catalogue';
import { causeOfExit, CERTAIN_CAUSES } from './environment';

/** Why a call did not do its job, with the line of its output that says so. */
export type Failure =
  | KnownFailure
  | { readonly blame: 'call'; readonly cause: 'script'; readonly line: string }
  | { readonly blame: 'unknown' | 'environment'; readonly cause: 'unknown'; readonly line: string };

const LONGEST_LINE = 400;
const MOST_LINES = 80;
const NOISE =
  /^(?:Exit code \d+$|…$|### \w+$|\[?(?:warn(?:ing)?|info|debug|note|hint)\b)|level=(?:info|debug|warn)/i;
const SOME_PASS = /\b[1-9]\d{0,5} pass|\(pass\)/;
const MCP_ERROR = /^(?:### Error|(?:### Result\s+)?Error\b|\{\s*"error": ?["{])/;
const INLINE_SCRIPT = /\b(?:python3?|node|ruby|perl|php|bun|deno|tsx) (?:-[cepr] |--eval |eval |(?:- )?<<)/;

/** Nothing for a call that worked or was stopped, a search without a match, or a report of faults in the code. */
export function failureOf(call: ToolCall): Failure | undefined {
  if (call.status === 'denied') {
    return { blame: 'environment', cause: 'blocked', line: linesOf(call)[0] ?? '' };
  }
  if (call.status !== 'ok' && call.status !== 'failed') return undefined;
  if (!isShell(call)) return call.status === 'failed' ? toolFailure(call) : unflaggedFailure(call);
  const failure = call.status === 'ok' ? hiddenFailure(call) : shellFailure(call);
  return failure && !isAnAnswer(failure, call) ? failure : undefined;
}

function linesOf({ output }: ToolCall): string[] {
  return output
    .split('\n', MOST_LINES)
    .map((line) => line.slice(0, LONGEST_LINE).replace(/<\/?tool_use_error>/g, ''))
    .map((line) => line.trim())
    .filter((line) => line !== '' && !NOISE.test(line));
}

function toolFailure(call: ToolCall): Failure {
  // A failed edit goes on to quote the file, which may hold any words at all.
  const lines = linesOf(call).slice(0, isEdit(call) ? 1 : undefined);
  const line = lines[0] ?? '';
  const known = misuseError(lines) ?? environmentError(lines);
  if (known) return known;
  if (call.kind === 'fetch') return { blame: 'environment', cause: 'network', line };
  return { blame: 'unknown', cause: 'unknown', line };
}

/** Many MCP servers report an error as an ordinary result, and so does a background command. */
function unflaggedFailure(call: ToolCall): Failure | undefined {
  if (call.kind === 'external') return MCP_ERROR.test(call.output) ? toolFailure(call) : undefined;
  const hasFailed = call.kind === 'job' && call.output.includes('<status>failed');
  return hasFailed ? certainFailure(call) : undefined;
}

/** What stands even among a test's own output. */
function certainFailure(call: ToolCall): Failure | undefined {
  // Where some tests pass, the dependencies are installed, and an import that fails is the code's.
  const isInstalled = SOME_PASS.test(call.output);
  const isCertain = (cause: string) =>
    CERTAIN_CAUSES.has(cause) && !(isInstalled && cause === 'missing-module');
  const lines = linesOf(call);
  return (
    environmentError(lines, isCertain) ??
    misuseError(lines, (cause) => cause === 'bad-message' || (cause === 'no-tests' && !isInstalled))
  );
}

function shellFailure(call: ToolCall): Failure | undefined {
  if (isReport(call.output)) return certainFailure(call);
  const lines = linesOf(call);
  const known = environmentError(lines) ?? misuseError(lines);
  if (known) return known;
  const line = lines.findLast((line) => /error|fatal|failed/i.test(line)) ?? lines[0];
  const [exit = ''] = /^Exit code \d+/.exec(call.output) ?? [];
  const cause = causeOfExit(exit, call.target);
  if (cause) return { blame: 'environment', cause, line: line ?? exit };
  if (line === undefined) return undefined;
  if (INLINE_SCRIPT.test(call.target)) return { blame: 'call', cause: 'script', line };
  const isCheck = mainSteps(call.target).some(({ text }) => CHECK_COMMAND.test(text));
  return isCheck ? undefined : { blame: 'unknown', cause: 'unknown', line };
}

const REFUSAL =
  /\b(?:error|fatal|failed|cannot|can't|could not|unable|refus\w{1,3}|denied|forbid\w{0,3}|not)\b/i;
const OWN_FAULT = /Traceback|[a-z](?:Error|Exception)\b|[Cc]onflict|could not apply/;

/** A program says that it will not do the job, as opposed to code that crashes or a status that only means "no". */
export const isRefusal = ({ line }: Failure, { output }: ToolCall): boolean =>
  output.startsWith('Exit code') && REFUSAL.test(line) && !OWN_FAULT.test(output);

/** A line in which a program complains under its own name, as opposed to one that it merely prints. */
const COMPLAINT =
  /^(?:(?:\(eval\)|[\w./-]{1,60})(?::\w{1,12}){0,2}: (?!\d+:\d)|npm (?:error|ERR!)| ?ERR_PNPM|Cannot connect|'\S{1,60}' is not)/m;
const SOUNDS_BAD =
  /error|fatal|not |no |cannot|can't|denied|illegal|invalid|unknown|fail|nicht|keine|[\u3040-\ud7af]/i;
const VIEWERS = new Set('cat nl head tail grep rg sed awk jq less journalctl'.split(' '));

/** `| tail`, `|| true` and `; echo` all report success for a command that failed. */
function hiddenFailure(call: ToolCall): Failure | undefined {
  const { target, output } = call;
  if (!/[|;\n]/.test(target) || !SOUNDS_BAD.test(output)) return undefined;
  const capturesErrors = target.includes('2>&1');
  if (!capturesErrors && !COMPLAINT.test(output)) return undefined;
  const mayBeQuoted = mainSteps(target).some(showsText) && !/^usage: /im.test(output);
  const complaints = isReport(output) ? [] : linesOf(call).filter((line) => COMPLAINT.test(line));
  const own = mayBeQuoted ? complaints.filter((line) => isFromCommand(line, target)) : complaints;
  const isSuspect = capturesErrors && !mayBeQuoted && !SOME_PASS.test(output);
  return environmentError(own) ?? misuseError(own) ?? (isSuspect ? certainFailure(call) : undefined);
}

/** What a file or a log says is no failure of the command that shows it. */
const showsText = ({ program, args }: ShellStep): boolean =>
  VIEWERS.has(program) || args.slice(0, 2).some((arg) => /^(?:logs?|diff|show|view)$/.test(arg));

function isFromCommand(line: string, command: string): boolean {
  const speaker = baseName(line.slice(0, line.indexOf(':'))).replace(/^fatal$/, 'git');
  return /^\(eval\)$|sh$/.test(speaker) || parseSteps(command).some(({ program }) => program === speaker);
}

/** The agent asked whether something exists, or how the program that it is writing takes bad input. */
function isAnAnswer({ cause, line }: Failure, { target, status }: ToolCall): boolean {
  const culprit = culpritOf(target, line);
  if (!culprit) return false;
  const isOwnProgram = mainSteps(target).some(({ text }) => /^(?:\.\/(?!gradlew|mvnw)|\/tmp\/)/.test(text));
  if (cause === 'unknown-subcommand' || cause === 'bad-flag') {
    return isOwnProgram || culprit.args.includes('--help');
  }
  if (cause === 'missing-program') return /\b(?:which|where|command -v|Get-Command) /.test(target);
  if (!isLooking(culprit)) return false;
  // Without a star, zsh has stumbled over brackets in a real name.
  const isEmptyGlob = /no matches found: .{0,200}\*/.test(line);
  const expectsAbsence =
    target.includes('||') ||
    (status === 'ok' && (culprit.program === 'ls' || /2> ?\/dev\/null/.test(target)));
  return (
    cause === 'unknown' ||
    cause === 'missing-module' ||
    (cause === 'missing-path' && (expectsAbsence || isEmptyGlob))
  );
}
