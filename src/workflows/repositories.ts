import { groupBy } from '../core/collections';
import { type Commit, type LoggedCommit, splitMessage } from '../core/history/commit';
import { twinFinder } from '../core/history/parse-log';
import { type LeftTodo, todosLeft } from '../core/history/todos';
import { isRecoverable } from '../core/problem';
import { collapseHome } from '../core/projects/paths';
import { printable } from '../core/text/encoding';
import type { Masker } from '../core/text/mask';
import { shorten } from '../core/text/wording';
import type { RepositoryLog, RepositoryReader } from '../ports/git';
import { type Context, maskerFor } from '../ports/workspace';

const BODY_LIMIT = 10_000;

/** A project's repositories as one history. */
export interface Logs {
  /** Masked, each hash once, oldest first. */
  readonly commits: readonly Commit[];
  /** From the hash of a commit to that of the earlier copy which it replaces. */
  readonly replaces: ReadonlyMap<string, string>;
  readonly repositories: readonly (RepositoryLog & { readonly folder: string })[];
}

export async function readLogs(
  context: Context,
  folders: readonly string[],
  isWanted: (time: number) => boolean,
): Promise<Logs> {
  const masker = maskerFor(context);
  const findTwin = twinFinder();
  const commits = new Map<string, Commit>();
  const replaces = new Map<string, string>();
  const repositories = [];

  for (const [index, folder] of folders.entries()) {
    context.run.progress('Reading Git history', index, folders.length);
    const log = await fromRepository(context, folder, (reader) => reader.log(isWanted));
    if (!log) continue;
    repositories.push({ ...log, folder });
    for (const logged of log.commits) {
      await context.run.yieldToUi();
      if (commits.has(logged.hash)) continue;
      commits.set(logged.hash, commitOf(logged, folder, masker));
      const twin = findTwin(logged);
      if (twin) replaces.set(logged.hash, twin);
    }
  }
  return { commits: [...commits.values()].sort((a, b) => a.time - b.time), replaces, repositories };
}

/** Authors stay as Git has them: they are compared, never shown. */
export function commitOf(
  { hash, time, author, parents, message }: LoggedCommit,
  repository: string,
  masker: Masker,
): Commit {
  const { subject, body } = splitMessage(masker.mask(printable(message)));
  return {
    hash,
    repository,
    time,
    author,
    subject,
    body: shorten(body, BODY_LIMIT),
    isMerge: parents.length > 1,
  };
}

export async function addFiles(context: Context, commits: readonly Commit[]): Promise<Commit[]> {
  const masker = maskerFor(context);
  const changes = await byHash(context, commits, (reader, hashes) => reader.changes(hashes));
  const complete: Commit[] = [];
  for (const commit of commits) {
    await context.run.yieldToUi();
    const files = changes
      .get(commit.hash)
      ?.map((file) => ({ ...file, path: masker.mask(printable(file.path)) }));
    complete.push(files ? { ...commit, files } : commit);
  }
  return complete;
}

/** Asks each repository once about its own commits. */
async function byHash<Answer>(
  context: Context,
  commits: readonly Commit[],
  ask: (reader: RepositoryReader, hashes: readonly string[]) => Promise<Map<string, Answer>>,
): Promise<Map<string, Answer>> {
  const answers = new Map<string, Answer>();
  for (const [folder, own] of groupBy(commits, ({ repository }) => repository)) {
    const hashes = own.map(({ hash }) => hash);
    const answered = await fromRepository(context, folder, (reader) => ask(reader, hashes));
    for (const [hash, answer] of answered ?? []) answers.set(hash, answer);
  }
  return answers;
}

async function fromRepository<Result>(
  { machine, run }: Context,
  folder: string,
  read: (reader: RepositoryReader) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await read(await machine.git.open(folder, run));
  } catch (error) {
    if (!isRecoverable(error)) throw error;
    run.warn(`The Git history of ${collapseHome(folder, machine.home)} was not read: ${error.message}`);
    return undefined;
  }
}

/** For each group of commits, oldest first, the TODO and FIXME lines that it added and left. Pass all groups at once. */
export async function readTodos(
  context: Context,
  groups: readonly (readonly Commit[])[],
): Promise<LeftTodo[][]> {
  const masker = maskerFor(context);
  const masked = (todo: LeftTodo) => ({
    ...todo,
    path: masker.mask(printable(todo.path)),
    text: masker.mask(printable(todo.text)),
  });
  const changes = await byHash(context, groups.flat(), (reader, hashes) => reader.todos(hashes));
  const left: LeftTodo[][] = [];
  for (const commits of groups) {
    await context.run.yieldToUi();
    const steps = commits.map(({ hash }) => ({ hash, added: [], removed: [], ...changes.get(hash) }));
    left.push(todosLeft(steps).map(masked));
  }
  return left;
}
