import type { AgentTurn, ToolCall, Turn } from './session';

/** A tool call, with its place among the session's turns. */
export interface PlacedCall {
  readonly call: ToolCall;
  readonly turn: AgentTurn;
  readonly index: number;
}

export function placedCalls(turns: readonly Turn[]): PlacedCall[] {
  const placed: PlacedCall[] = [];
  turns.forEach((turn, index) => {
    if (turn.role === 'agent') for (const call of turn.calls) placed.push({ call, turn, index });
  });
  return placed;
}

const SHELLS = new Set(['Bash', 'PowerShell']);
const EDITORS = new Set(['Edit', 'MultiEdit', 'Write', 'NotebookEdit']);
const FINDERS = new Set(['Grep', 'Glob', 'LS', 'WebSearch']);

export const isShell = ({ tool }: ToolCall): boolean => SHELLS.has(tool);
export const isEdit = ({ tool }: ToolCall): boolean => EDITORS.has(tool);
export const isFinder = ({ tool }: ToolCall): boolean => FINDERS.has(tool);

/** `mcp__browser__take_screenshot` reads as `browser take_screenshot`. */
export const toolName = ({ tool }: ToolCall): string => tool.replace(/^mcp__/, '').replace('__', ' ');

/** Paths under the session's folder are relative. */
export const isInProject = (path: string): boolean => !/^(?:[~/]|\w:)/.test(path);

export const editedFile = (turn: Turn): string | undefined =>
  turn.role === 'agent' ? turn.calls.find((call) => isEdit(call) && call.status === 'ok')?.target : undefined;

/** An edit's input holds its first differing lines, as in a diff. */
export function changedLine({ input }: ToolCall, sign: '-' | '+'): string | undefined {
  const line = input.split('\n').find((line) => line.startsWith(`${sign} `));
  return line?.slice(2).trim();
}
