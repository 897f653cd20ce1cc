import type { Task, ToolCall } from '../../session/session';
import { asList, asObject, asText, isObject, type JsonObject, parseJson } from '../../text/json';
import { type FilePatch, parsePatch, PATCH_START, reportedChanges } from './patch';

/** A call as the rollout tells it, unmasked. Its end may come in several records, in any order. */
export interface RawCall {
  readonly tool: string;
  readonly input: JsonObject;
  readonly isExternal?: boolean;
  /** A command line. A script may hold several. */
  commands: readonly string[];
  files: readonly FilePatch[];
  output: string;
  status: ToolCall['status'];
  tasks?: readonly Task[];
  /** Set once the output is known to be whole, so that later polls add nothing. */
  hasEnded?: true;
}

const COMMAND_TOOLS = new Set(['shell', 'local_shell', 'container.exec', 'shell_command', 'exec_command']);
/** The tool that runs JavaScript, which calls the other tools. */
export const SCRIPT_TOOL = 'exec';
const STRING = String.raw`"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'|\x60(?:[^\x60\\]|\\[^])*\x60`;
const SCRIPTED_COMMAND = new RegExp(String.raw`\bcmd["']?\s*:\s*(${STRING})`, 'g');
const SCRIPTED_PATCH = new RegExp(String.raw`(?=["'\x60]\s?\*\*\* Begin Patch)(${STRING})`, 'g');
const LONGEST_SCRIPT = 200_000;

/** `item` is a `function_call`, a `custom_tool_call` or the like. */
export function rawCallOf(item: JsonObject): RawCall {
  const tool = asText(item.name) || asText(item.type).replace(/_call$/, '');
  const input = asObject(
    item.action ?? (typeof item.arguments === 'string' ? parseJson(item.arguments) : item.arguments),
  );
  const text = asText(item.input ?? input.input ?? input.patch);
  const isExternal = asText(item.namespace).startsWith('mcp') || tool.includes('__');
  const raw: RawCall = { tool, input, isExternal, commands: [], files: [], output: '', status: 'unknown' };

  if (tool === 'apply_patch') return { ...raw, files: parsePatch(text) };
  if (tool === SCRIPT_TOOL) {
    const literals = (pattern: RegExp) =>
      [...text.slice(0, LONGEST_SCRIPT).matchAll(pattern)].map(([, literal = '']) => unquoted(literal));
    return {
      ...raw,
      commands: literals(SCRIPTED_COMMAND),
      files: literals(SCRIPTED_PATCH).flatMap(parsePatch),
    };
  }
  if (!COMMAND_TOOLS.has(tool)) return raw;
  const command = commandLine(input.cmd ?? input.command);
  const isPatch = /\bapply_?patch\b/.test(command) && command.includes(PATCH_START);
  return isPatch ? { ...raw, files: parsePatch(command) } : { ...raw, commands: [command] };
}

const unquoted = (literal: string): string =>
  literal
    .slice(1, -1)
    .replace(/\\([^])/g, (_, escaped: string) => ({ n: '\n', t: '\t', r: '' })[escaped] ?? escaped);

/** `["bash", "-lc", "make"]` is `make`. */
export function commandLine(command: unknown): string {
  if (!Array.isArray(command)) return asText(command);
  const words = command.map(asText);
  return /^(?:-l?c|-Command|\/c)$/i.test(words.at(-2) ?? '') ? (words.at(-1) ?? '') : words.join(' ');
}

/** Content is a string, or a list of parts. */
export const textsOf = (content: unknown): string[] =>
  typeof content === 'string'
    ? [content]
    : asList(content)
        .map((part) => asText(asObject(part).text))
        .filter(Boolean);

const PREAMBLE =
  /^(?:(?:Chunk ID|Wall time|Exit code|Process |Original token count|Total output lines|Script |Command:).*\n)+Output:\n?/;
const EXIT_CODE = /^(?:Exit code:|Process exited with code) (-?\d+)/m;
const STILL_RUNNING = /^(?:Process running with session|Script running with cell) ID (\S+)/m;
const LONGEST_OUTPUT = 200_000;

/** These come in place of a command's output, or beside a failure. */
const REFUSALS: readonly (readonly [RegExp, ToolCall['status']])[] = [
  [/\brejected by user\b/, 'declined'],
  [/^aborted(?: by user|$)|\naborted by user after/, 'cancelled'],
  [/Command blocked by PreToolUse hook|Sandbox\(Denied|failed in sandbox/, 'denied'],
];
const TOOL_FAILURE =
  /^(?:apply_patch verification failed|error:|\w+ failed\b|failed to parse|unsupported call|Script (?:failed|error)|execution error)/i;

/** Adds a call's output, or that of a poll of it. Returns the id under which it goes on running, if it does. */
export function addOutput(raw: RawCall, content: unknown): string | undefined {
  if (raw.hasEnded) return undefined;
  const whole = textsOf(isObject(content) ? content.content : content).join('');
  const wrapped =
    whole.startsWith('{"output"') || whole.startsWith('{"metadata"') ? asObject(parseJson(whole)) : {};
  const [preamble = ''] = PREAMBLE.exec(whole) ?? [];
  const text = 'output' in wrapped ? asText(wrapped.output) : whole.slice(preamble.length);
  const exitCode = asObject(wrapped.metadata).exit_code ?? EXIT_CODE.exec(preamble)?.[1];
  const running = STILL_RUNNING.exec(preamble)?.[1];

  raw.output = raw.output.length < LONGEST_OUTPUT ? raw.output + text : raw.output;
  if (running !== undefined) return running;
  // A script that completes proves nothing of the commands that it ran.
  const isDone = exitCode !== undefined || raw.commands.length === 0;
  end(
    raw,
    exitCode === undefined ? undefined : Number(exitCode),
    exitCode === undefined && TOOL_FAILURE.test(whole),
    isDone,
  );
  return undefined;
}

/** Takes the event or item in which Codex reports the end of a command or a patch. */
export function addReport(raw: RawCall, report: JsonObject): void {
  const { aggregated_output: output, stdout, stderr, exit_code: exitCode, status, success } = report;
  const files = reportedChanges(report.changes);
  if (files.length > 0) raw.files = files;
  raw.output = asText(output) || asText(stdout) + asText(stderr) || raw.output;
  end(
    raw,
    typeof exitCode === 'number' ? exitCode : undefined,
    success === false || status === 'failed',
    true,
  );
  if (status === 'declined') raw.status = 'declined';
}

function end(raw: RawCall, exitCode: number | undefined, hasFailed: boolean, isDone: boolean): void {
  const refusal =
    exitCode === 0 ? undefined : REFUSALS.find(([wording]) => wording.test(raw.output.slice(0, 300)));
  const isTrouble = Boolean(exitCode) || hasFailed;
  // Only a tool's own words can be a refusal: a file that was fetched may quote the same ones.
  const isRefused =
    refusal && (isTrouble || raw.commands.length + raw.files.length > 0 || raw.output.length < 100);
  raw.status = isRefused ? refusal[1] : isTrouble ? 'failed' : isDone ? 'ok' : 'unknown';
  if (exitCode && raw.status === 'failed' && raw.files.length === 0)
    raw.output = `Exit code ${exitCode}\n${raw.output}`;
  raw.hasEnded = true;
}
