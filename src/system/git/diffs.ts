import type { FileChange, TodoChanges } from '../../core/history/commit';
import { parseChanges } from '../../core/history/parse-log';
import { parseTodos } from '../../core/history/todos';
import { inBatches, type OpenRepository, reasonIn } from './command';

/** Plumbing, which a user's `diff.*` and `log.*` settings do not reach. */
const DIFF = ['diff-tree', '--stdin', '-r', '--root', '-M', '--no-ext-diff', '--no-textconv', '--no-color'];

/** Other people's code, and generated code. */
const NOT_OURS = ['**/node_modules/**', '**/vendor/**', '**/third_party/**', '**/dist/**', '**/*.min.*'];

/** `hashes` are oldest first. They are asked for newest first, since a partial clone holds only recent files. */
export async function readChanges(
  repository: OpenRepository,
  hashes: readonly string[],
): Promise<Map<string, FileChange[]>> {
  const changes = new Map<string, FileChange[]>();
  for (const input of inBatches(hashes.toReversed())) {
    const { output, failure } = await repository.git([...DIFF, '--always', '--numstat', '-z'], input);
    for (const [hash, files] of parseChanges(output)) {
      // Git may fail after naming a commit and before listing its files.
      if (!failure || files.length > 0) changes.set(hash, files);
      await repository.run.yieldToUi();
    }
    if (failure) {
      repository.run.warn(
        `Some commits of ${repository.name} come without their files, as in a partial clone. Nothing was fetched. Git said: ${reasonIn(failure)}`,
      );
      break;
    }
  }
  return changes;
}

/** Missing objects were reported with the changes, so here a failure only ends the search. */
export async function readTodos(
  repository: OpenRepository,
  hashes: readonly string[],
): Promise<Map<string, TodoChanges>> {
  const search = [
    '--patch',
    '--unified=0',
    '-GTODO|FIXME',
    '--',
    ...NOT_OURS.map((glob) => `:(exclude,glob)${glob}`),
  ];
  const todos = new Map<string, TodoChanges>();
  for (const input of inBatches(hashes.toReversed())) {
    // A file over this size counts as binary, which keeps the lines of data files out of memory.
    const { output } = await repository.git([...DIFF, ...search], input, ['core.bigFileThreshold=1m']);
    for (const [hash, changes] of parseTodos(output)) {
      todos.set(hash, changes);
      await repository.run.yieldToUi();
    }
  }
  return todos;
}
