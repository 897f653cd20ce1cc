import { type Change, describeChange, editOf } from '../../session/edits';
import { type Allowance, excerpt, PLAN } from '../../session/excerpts';
import type { ToolCall } from '../../session/session';
import { asList, asObject, asText, type JsonObject } from '../../text/json';
import type { Masker } from '../../text/mask';
import { cut } from '../../text/wording';
import { KEEP, maskedCommits, relativeTo } from '../calls';
import { commitsOf } from '../shell-output';
import type { Detail, ToolResult, ToolUse } from './record';
import { statusOf } from './results';
import { kindOfTool } from './tools';
import { withoutAttachments } from './user-text';

const PATH_ARGUMENTS = ['file_path', 'notebook_path', 'path', 'relative_path'];
/** The first of these that a call has is its target. */
const TARGET_ARGUMENTS = [
  'command',
  'pattern',
  ...PATH_ARGUMENTS,
  'url',
  'query',
  'skill',
  'subject',
  'description',
];
const MOST_ARGUMENTS = 8;
const BOOKKEEPING_TOOLS = new Set(['TodoWrite', 'EnterPlanMode', 'ExitPlanMode', 'AskUserQuestion']);

/** A call as a session keeps it. `result` is undefined when the transcript has none. */
export function describeCall(
  use: ToolUse,
  result: ToolResult | undefined,
  cwd: string,
  masker: Masker,
): ToolCall {
  const status = result ? statusOf(result) : 'unknown';
  const detail = result?.detail ?? {};
  const changes = changesOf(use, detail);
  const targetName = TARGET_ARGUMENTS.find((name) => typeof use.input[name] === 'string') ?? '';
  const target = targetName === '' ? firstQuestion(use.input) : argumentOf(use.input, targetName, cwd);
  const isWritten = status === 'ok' && changes.length > 0 && detail.staged !== true;
  const kind = kindOfTool(use.tool, changes.length > 0);
  // Newer versions keep the plan in a file, and only the result quotes it.
  const plan = kind === 'plan' ? asText(use.input.plan) || asText(detail.plan) : '';
  const call: ToolCall = {
    kind,
    tool: cut(use.tool, KEEP.line.head),
    target: excerpt(target, KEEP.target, masker),
    input: changes[0]
      ? describeChange(changes[0], masker)
      : plan !== ''
        ? excerpt(plan, PLAN, masker)
        : describeArguments(use, targetName, cwd, masker),
    status,
    output: result && !isWritten ? outputOf(use, result, status, masker) : '',
  };
  if (isWritten) return { ...call, edits: changes.map(editOf) };
  const reported = asText(asObject(asObject(detail.gitOperation).commit).sha);
  const commits = result && targetName === 'command' ? commitsOf(target, result, reported) : [];
  return commits.length > 0 ? { ...call, commits: maskedCommits(commits, masker) } : call;
}

const firstQuestion = (input: JsonObject): string => asText(asObject(asList(input.questions)[0]).question);

/** Lists and objects are left out: they are bulky, and no analysis reads them. */
function argumentOf(input: JsonObject, name: string, cwd: string): string {
  const value = input[name];
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return PATH_ARGUMENTS.includes(name) ? relativeTo(cwd, asText(value)) : asText(value);
}

function describeArguments({ input }: ToolUse, targetName: string, cwd: string, masker: Masker): string {
  if (targetName === 'command') return excerpt(asText(input.description), KEEP.line, masker);
  const lines: string[] = [];
  for (const name of Object.keys(input).sort().slice(0, MOST_ARGUMENTS)) {
    const value = name === targetName ? '' : argumentOf(input, name, cwd);
    if (value !== '') lines.push(excerpt(`${name}: ${value}`, KEEP.line, masker));
  }
  return lines.join('\n');
}

function outputOf(use: ToolUse, result: ToolResult, status: ToolCall['status'], masker: Masker): string {
  if (status === 'declined' || (status === 'ok' && BOOKKEEPING_TOOLS.has(use.tool))) return '';
  const text = result.text.includes('<system-reminder>') ? withoutAttachments(result.text) : result.text;
  if (status !== 'ok') return excerpt(text, KEEP.failure, masker);
  return excerpt(text, allowanceFor(use), masker);
}

function allowanceFor({ tool, input }: ToolUse): Allowance {
  if ('command' in input || /^(?:Bash|Task)Output$/.test(tool)) return KEEP.shell;
  return /(?:Read|Grep|Glob|LS)$/.test(tool) ? KEEP.change : KEEP.report;
}

interface OpenCall<Turn> {
  readonly use: ToolUse;
  readonly turn: Turn;
  readonly calls: ToolCall[];
  readonly index: number;
}

const AWAITED: ToolCall = { kind: 'other', tool: '', target: '', input: '', status: 'unknown', output: '' };

/** Results come within a few records, so the oldest of this many open calls is not going to get one. */
const MOST_OPEN = 200;

/** Pairs calls with their results, which come later and in any order, or never. */
export class OpenCalls<Turn> {
  private readonly byId = new Map<string, OpenCall<Turn>>();

  constructor(private readonly describe: (use: ToolUse, result: ToolResult | undefined) => ToolCall) {}

  /** Reserves the call's place at the end of `calls`. */
  open(use: ToolUse, turn: Turn, calls: ToolCall[]): void {
    this.close(use.id);
    if (this.byId.size >= MOST_OPEN) this.close(this.byId.keys().next().value ?? '');
    this.byId.set(use.id, { use, turn, calls, index: calls.push(AWAITED) - 1 });
  }

  /** Fills the call's place. Undefined when no such call is open. */
  close(id: string, result?: ToolResult): OpenCall<Turn> | undefined {
    const call = this.byId.get(id);
    if (!call) return undefined;
    this.byId.delete(id);
    call.calls[call.index] = this.describe(call.use, result);
    return call;
  }

  /** Fills the place of each call that has no result so far. It stays open for one. */
  describeOpen(): void {
    for (const { use, calls, index } of this.byId.values()) calls[index] = this.describe(use, undefined);
  }
}

/** Goes by the arguments rather than the tool's name, so that an MCP server's editing tools count too. */
function changesOf({ tool, input }: ToolUse, detail: Detail): Change[] {
  if (Array.isArray(input.edits)) return asList(input.edits).map(asObject).flatMap(replacementOf);
  if (typeof input.content !== 'string' || !/write|create_(?:text_)?file/i.test(tool)) {
    return replacementOf(input);
  }
  const kind = detail.type === 'create' ? 'create' : 'overwrite';
  return [{ kind, before: asText(detail.originalFile), after: input.content }];
}

function replacementOf(input: JsonObject): Change[] {
  const before = input.old_string ?? input.oldText ?? input.old_str;
  if (typeof before !== 'string') return [];
  return [{ kind: 'replace', before, after: asText(input.new_string ?? input.newText ?? input.new_str) }];
}
