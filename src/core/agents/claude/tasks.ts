import { excerpt } from '../../session/excerpts';
import type { Task } from '../../session/session';
import { hash } from '../../text/hash';
import { asList, asObject, asText, type JsonObject } from '../../text/json';
import type { Masker } from '../../text/mask';
import { changedTasks, KEEP, TASK_STATUS_BY_WORD } from '../calls';
import type { ToolResult, ToolUse } from './record';

/** Follows the agent's task list, so that each call can say in full what it changed. */
export class Tasks {
  private readonly numbered = new Map<string, Task>();
  private todos: readonly Task[] = [];

  constructor(private readonly masker: Masker) {}

  /** Takes the calls that succeeded, in order. */
  changedBy({ tool, input }: ToolUse, result: ToolResult): Task[] {
    if (tool === 'TodoWrite') return Array.isArray(input.todos) ? this.replaceTodos(input.todos) : [];
    if (result.detail.success === false) return [];
    if (tool === 'TaskUpdate') return this.update(idOf(input.taskId), input);
    const id = idOf(asObject(result.detail.task).id) || (/#(\w{1,40})/.exec(result.text)?.[1] ?? '');
    return this.update(id, { ...input, status: 'pending' });
  }

  private update(id: string, input: JsonObject): Task[] {
    const known = this.numbered.get(id);
    const text = excerpt(asText(input.subject), KEEP.report, this.masker) || (known?.text ?? '');
    const task = { id, text, status: TASK_STATUS_BY_WORD.get(input.status) ?? known?.status ?? 'pending' };
    if (id === '' || (known && isSame(known, task))) return [];
    this.numbered.set(id, task);
    return [task];
  }

  /** The older tool writes the whole list each time, and its items are known only by their words. */
  private replaceTodos(items: unknown): Task[] {
    const earlier = this.todos;
    this.todos = asList(items)
      .map(asObject)
      .map(({ content, status }) => ({
        id: hash(asText(content)),
        text: excerpt(asText(content), KEEP.report, this.masker),
        status: TASK_STATUS_BY_WORD.get(status) ?? 'pending',
      }));
    return changedTasks(earlier, this.todos);
  }
}

const idOf = (value: unknown): string => (typeof value === 'number' ? String(value) : asText(value));

const isSame = (a: Task, b: Task): boolean => a.text === b.text && a.status === b.status;
