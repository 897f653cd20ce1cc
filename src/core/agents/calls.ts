import { type Allowance, excerpt } from '../session/excerpts';
import type { SessionCommit, Task } from '../session/session';
import { asList, asObject, asText, type JsonObject } from '../text/json';
import type { Masker } from '../text/mask';

/** How much of each part of a call a session keeps. */
export const KEEP = {
  line: { head: 200, tail: 0 },
  target: { head: 500, tail: 150 },
  listing: { head: 120, tail: 0 },
  failure: { head: 600, tail: 400, errors: true },
  shell: { head: 250, tail: 250, errors: true },
  report: { head: 300, tail: 0 },
} as const satisfies Record<string, Allowance>;

export const maskedName = (text: string, masker: Masker): string => excerpt(text, KEEP.line, masker);

export const firstQuestion = (input: JsonObject): string =>
  asText(asObject(asList(input.questions)[0]).question);

/** Paths under the session's folder are kept relative to it. */
export function relativeTo(cwd: string, path: string): string {
  if (cwd === '' || !path.startsWith(cwd)) return path;
  if (path === cwd) return '.';
  const separator = path[cwd.length];
  if (separator === '\\') return path.slice(cwd.length + 1).replaceAll('\\', '/');
  return separator === '/' ? path.slice(cwd.length + 1) : path;
}

export const maskedCommits = (commits: readonly SessionCommit[], masker: Masker): SessionCommit[] =>
  commits.map((commit) => ({ ...commit, subject: excerpt(commit.subject, KEEP.report, masker) }));

/** By the word that an agent's tool has for it. */
export const TASK_STATUS_BY_WORD = new Map<unknown, Task['status']>([
  ['pending', 'pending'],
  ['in_progress', 'in-progress'],
  ['completed', 'completed'],
  ['deleted', 'dropped'],
]);

/** For a tool that writes the whole task list each time, and knows its items only by their words. */
export function changedTasks(before: readonly Task[], after: readonly Task[]): Task[] {
  const dropped = before.filter(({ id }) => !after.some((task) => task.id === id));
  const changed = after.filter(
    ({ id, status }) => !before.some((task) => task.id === id && task.status === status),
  );
  return [...dropped.map((task): Task => ({ ...task, status: 'dropped' })), ...changed];
}
