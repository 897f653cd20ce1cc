import type { AgentTurn, Session, SessionCommit, Task, ToolCall, Turn, TurnId } from './session';

/** A tool call, with its place among the session's turns. */
export interface PlacedCall {
  readonly call: ToolCall;
  readonly turn: AgentTurn;
  readonly index: number;
}

/** The agent's own calls, without those of its subagents. */
export function placedCalls(turns: readonly Turn[]): PlacedCall[] {
  const placed: PlacedCall[] = [];
  turns.forEach((turn, index) => {
    if (turn.role === 'agent') for (const call of turn.calls) placed.push({ call, turn, index });
  });
  return placed;
}

export const isShell = ({ kind }: ToolCall): boolean => kind === 'shell';
export const isSearch = ({ kind }: ToolCall): boolean => kind === 'search';

/** The call tried to change its target file. */
export const isEdit = ({ kind }: ToolCall): boolean => kind === 'edit';

/** The call did change it. */
export const hasEdited = (call: ToolCall): boolean => isEdit(call) && call.status === 'ok';

/** The call edited a file or made a commit. */
export const hasChanged = (call: ToolCall): boolean => hasEdited(call) || call.commits !== undefined;

/** The edits and commits of a subagent count as those of the turn that started it. Its failures do not. */
export function callsIn(turns: readonly Turn[]): ToolCall[] {
  // Nearly every rule calls this, and `flatMap` is several times as slow.
  const calls: ToolCall[] = [];
  for (const turn of turns) {
    if (turn.role !== 'agent') continue;
    for (const call of turn.calls) {
      calls.push(call);
      if (call.subagent) calls.push(...call.subagent.calls.filter(hasChanged));
    }
  }
  return calls;
}

/** The agent's task list as it stands after these turns, in the order in which the tasks came up. */
export function taskList(turns: readonly Turn[]): Task[] {
  const changes = callsIn(turns).flatMap(({ tasks }) => tasks ?? []);
  const latest = new Map(changes.map((task) => [task.id, task]));
  return [...latest.values()].filter(({ text, status }) => text !== '' && status !== 'dropped');
}

export const commitsIn = (turns: readonly Turn[]): SessionCommit[] =>
  callsIn(turns).flatMap(({ commits }) => commits ?? []);

export const hasEdits = (turn: Turn): boolean => callsIn([turn]).some(hasEdited);

/** Words without a call hand the work back to the user. */
export const isReport = ({ text, calls }: AgentTurn): boolean => text !== '' && calls.length === 0;

export function firstReportOfEdits(turns: readonly AgentTurn[]): AgentTurn | undefined {
  const firstEdit = turns.findIndex(hasEdits);
  return firstEdit < 0 ? undefined : turns.slice(firstEdit).find(isReport);
}

/** Once for each edit. Without the agent's own plans and memories, which are no part of the project. */
export const editedFiles = (turns: readonly Turn[]): string[] =>
  callsIn(turns)
    .filter(hasEdited)
    .map(({ target }) => target.replaceAll('\\', '/'))
    .filter((path) => !/(?:^~|\.claude)\/(?:\.claude|plans|projects)\//.test(path));

/** The turns that count as a session's work: not replayed from an earlier session, and not rewound. */
export const liveTurns = ({ turns }: Session, replayed?: ReadonlySet<TurnId>): Turn[] =>
  turns.filter((turn) => !replayed?.has(turn.id) && !turn.abandoned);

/** `mcp__browser__take_screenshot` reads as `browser take_screenshot`. */
export const toolName = ({ tool }: ToolCall): string => tool.replace(/^mcp__/, '').replace('__', ' ');

/** Paths under the session's folder are relative. */
export const isInProject = (path: string): boolean => !/^(?:[~/]|\w:)/.test(path);

export const editedFile = (turn: Turn): string | undefined => callsIn([turn]).find(hasEdited)?.target;
