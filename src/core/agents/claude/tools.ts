import type { CallKind } from '../../session/session';

/** Claude Code's tool names stop here. */
const KINDS: Readonly<Record<string, CallKind>> = {
  Bash: 'shell',
  PowerShell: 'shell',
  BashOutput: 'job',
  TaskOutput: 'job',
  Edit: 'edit',
  MultiEdit: 'edit',
  Write: 'edit',
  NotebookEdit: 'edit',
  Read: 'read',
  Grep: 'search',
  Glob: 'search',
  LS: 'search',
  WebSearch: 'search',
  WebFetch: 'fetch',
  ExitPlanMode: 'plan',
  exit_plan_mode: 'plan',
  AskUserQuestion: 'question',
  TodoWrite: 'tasks',
  TaskCreate: 'tasks',
  TaskUpdate: 'tasks',
  Task: 'subagent',
  Agent: 'subagent',
  Workflow: 'subagent',
  Skill: 'skill',
};

/** An MCP server names its tools freely, so only a call's arguments show that it edits. */
export function kindOfTool(tool: string, changesFile: boolean): CallKind {
  if (changesFile) return 'edit';
  const own = Object.hasOwn(KINDS, tool) ? KINDS[tool] : undefined;
  return own ?? (tool.startsWith('mcp__') ? 'external' : 'other');
}
