import { describeChange, editOf } from '../../session/edits';
import { excerpt } from '../../session/excerpts';
import type { CallKind, PullRequest, Task, ToolCall } from '../../session/session';
import { hash } from '../../text/hash';
import { asList, asObject, asText, type JsonObject } from '../../text/json';
import type { Masker } from '../../text/mask';
import { cut } from '../../text/wording';
import { firstQuestion, KEEP, maskedCommits, relativeTo, TASK_STATUS_BY_WORD } from '../calls';
import { commitsOf, pullRequestAt, pullRequestsOf } from '../shell-output';
import type { FilePatch } from './patch';
import type { RawCall } from './raw-call';

/** Codex's tool names stop here. */
const KINDS: Readonly<Record<string, CallKind>> = {
  update_plan: 'tasks',
  request_user_input: 'question',
  request_user_input_async: 'question',
  spawn_agent: 'subagent',
  view_image: 'read',
  read_file: 'read',
  list_dir: 'search',
  grep_files: 'search',
  web_search: 'search',
  write_stdin: 'job',
  wait: 'job',
};
const TARGET_ARGUMENTS = ['url', 'query', 'pattern', 'path', 'file_path', 'title', 'message'];

/** A call as a session keeps it: a call for each file that it patched and each command that it ran. */
export function describeCalls(raw: RawCall, cwd: string, masker: Masker): ToolCall[] {
  const { commands, files } = raw;
  if (commands.length + files.length === 0) return [otherCall(raw, cwd, masker)];
  return [
    ...files.map((file) => editCall(raw, file, cwd, masker)),
    // A script prints one output for all of its commands.
    ...commands.map((command, index) => shellCall(raw, command, index === commands.length - 1, masker)),
  ];
}

function editCall(
  { status: reported, output, hasEnded }: RawCall,
  { path, changes }: FilePatch,
  cwd: string,
  masker: Masker,
): ToolCall {
  // A patch that fails stops its script.
  const status = reported === 'unknown' && hasEnded ? 'ok' : reported;
  return {
    kind: 'edit',
    tool: 'apply_patch',
    target: excerpt(relativeTo(cwd, path), KEEP.target, masker),
    input: changes[0] ? describeChange(changes[0], masker) : '',
    status,
    output: status === 'ok' ? '' : excerpt(output, KEEP.failure, masker),
    ...(status === 'ok' && { edits: changes.map(editOf) }),
  };
}

function shellCall(
  { input, status, output, commands }: RawCall,
  command: string,
  hasOutput: boolean,
  masker: Masker,
): ToolCall {
  // Without an exit code, only Git's own line shows a commit.
  const commits = hasOutput ? commitsOf(commands.join('\n'), { text: output, isError: status !== 'ok' }) : [];
  const isFine = status === 'ok' || status === 'unknown';
  return {
    kind: 'shell',
    tool: 'shell',
    target: excerpt(command, KEEP.target, masker),
    input: excerpt(asText(input.justification), KEEP.line, masker),
    status,
    output:
      hasOutput && status !== 'declined' ? excerpt(output, isFine ? KEEP.shell : KEEP.failure, masker) : '',
    ...(commits.length > 0 && { commits: maskedCommits(commits, masker) }),
  };
}

function otherCall(
  { tool, input, isExternal, status, output, tasks }: RawCall,
  cwd: string,
  masker: Masker,
): ToolCall {
  const own = Object.hasOwn(KINDS, tool) ? KINDS[tool] : undefined;
  const kind =
    tool === 'web_search' && 'url' in input ? 'fetch' : (own ?? (isExternal ? 'external' : 'other'));
  const target = TARGET_ARGUMENTS.map((name) => asText(input[name])).find(Boolean) ?? firstQuestion(input);
  const isBookkeeping = kind === 'tasks' || kind === 'question';
  return {
    kind,
    tool: cut(tool.replace(/^_/, ''), KEEP.line.head),
    target: excerpt(relativeTo(cwd, target), KEEP.target, masker),
    input: '',
    status,
    output:
      status === 'ok' && isBookkeeping
        ? ''
        : excerpt(output, status === 'ok' ? KEEP.report : KEEP.failure, masker),
    ...(tasks && {
      tasks: tasks.map((task) => ({ ...task, text: excerpt(task.text, KEEP.report, masker) })),
    }),
  };
}

export function pullRequestsIn({ tool, input, commands, output }: RawCall): PullRequest[] {
  if (!tool.endsWith('create_pull_request')) return pullRequestsOf(commands.join('\n'), output);
  const opened = pullRequestAt(/https?:[^\s"\\]+\/pull\/\d+/.exec(output)?.[0] ?? '');
  return opened ? [{ ...opened, ...(asText(input.title) !== '' && { title: asText(input.title) }) }] : [];
}

/** Codex sends its whole checklist each time, and names an item only by its words. */
export const checklistOf = ({ plan }: JsonObject): Task[] =>
  asList(plan)
    .map(asObject)
    .map(({ step, status }) => ({
      id: hash(asText(step)).slice(0, 8),
      text: asText(step),
      status: TASK_STATUS_BY_WORD.get(status) ?? 'pending',
    }));
