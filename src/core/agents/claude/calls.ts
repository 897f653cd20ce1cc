import { type TextChange, describeChange, editOf } from '../../session/edits';
import { type Allowance, excerpt, PLAN } from '../../session/excerpts';
import type { ToolCall } from '../../session/session';
import { asList, asObject, asText, type JsonObject } from '../../text/json';
import type { Masker } from '../../text/mask';
import { cut } from '../../text/wording';
import { firstQuestion, KEEP, maskedCommits, relativeTo } from '../calls';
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
  return /(?:Read|Grep|Glob|LS)$/.test(tool) ? KEEP.listing : KEEP.report;
}

/** Goes by the arguments rather than the tool's name, so that an MCP server's editing tools count too. */
function changesOf({ tool, input }: ToolUse, detail: Detail): TextChange[] {
  if (Array.isArray(input.edits)) return asList(input.edits).map(asObject).flatMap(replacementOf);
  if (typeof input.content !== 'string' || !/write|create_(?:text_)?file/i.test(tool)) {
    return replacementOf(input);
  }
  const kind = detail.type === 'create' ? 'create' : 'overwrite';
  return [{ kind, before: asText(detail.originalFile), after: input.content }];
}

function replacementOf(input: JsonObject): TextChange[] {
  const before = input.old_string ?? input.oldText ?? input.old_str;
  if (typeof before !== 'string') return [];
  return [{ kind: 'replace', before, after: asText(input.new_string ?? input.newText ?? input.new_str) }];
}
