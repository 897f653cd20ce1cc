import { Problem } from '../../core/problem';
import type { Files } from '../../ports/files';
import type { Git, RepositoryReader } from '../../ports/git';
import type { Environment } from '../../ports/machine';
import type { Run } from '../../ports/run';
import { committingEnvironment, gitRunner, type OpenRepository, readingEnvironment } from './command';
import { commitFiles, refused } from './commit';
import { readChanges, readTodos } from './diffs';
import { readCommittedText, readFileHistory, readLineHistory, readPaths, resolve } from './file-history';
import { fingerprint, layoutAt, locate, shallowEdge } from './layout';
import { readCommits, readLog } from './log';

/** Git starts a file-system monitor whenever it loads the index, which a diff does to look up attributes. */
const READING_CONFIG = ['core.fsmonitor=', 'core.quotePath=false'];

/** `gitPath` is the user's setting, and may be empty. Git is looked for when it is first needed. */
export function nodeGit(gitPath: string, environment: Environment, files: Files): Git {
  const runGit = gitRunner(gitPath, environment, files);

  async function open(repository: string, run: Run): Promise<RepositoryReader> {
    const layout = await layoutAt(files, repository);
    if (!layout) throw new Problem('It is not a Git repository.');
    const call = {
      folder: layout.checkout,
      environment: readingEnvironment(environment),
      signal: run.signal,
    };
    const opened: OpenRepository = {
      name: repository,
      run,
      git: (args, input, config = []) =>
        runGit(args, { ...call, input, config: [...READING_CONFIG, ...config] }),
    };
    const edge = await shallowEdge(files, layout);
    const withParents = (hashes: readonly string[]) => hashes.filter((hash) => !edge.has(hash));
    return {
      log: (isWanted) => readLog(opened, isWanted),
      changes: (hashes) => readChanges(opened, withParents(hashes)),
      todos: (hashes) => readTodos(opened, withParents(hashes)),
      resolve: (revision) => resolve(opened, revision),
      commits: (hashes) => readCommits(opened, hashes),
      paths: () => readPaths(opened),
      committedText: (path) => readCommittedText(opened, path),
      fileHistory: (path, most) => readFileHistory(opened, path, most),
      lineHistory: (path, line, most) => readLineHistory(opened, path, line, most),
    };
  }

  const gitIn = (folder: string, args: readonly string[], input?: string) =>
    runGit(args, { folder, input, environment: committingEnvironment(environment) });

  return {
    locate: (folder) => locate(files, folder),
    // A folder that is closed to us must not stop its sessions from being kept. Reading its history tells why.
    fingerprint: (folder) =>
      fingerprint(files, folder).catch((error: unknown) => {
        if (error instanceof Problem) return '';
        throw error;
      }),
    open,
    commit: (paths, message) =>
      commitFiles(files, gitIn, paths, message).catch((error: unknown) => {
        if (error instanceof Problem) return refused(error.message);
        throw error;
      }),
  };
}
