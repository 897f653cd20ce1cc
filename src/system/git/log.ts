import type { Author, LoggedCommit } from '../../core/history/commit';
import { logFormat, parseLog } from '../../core/history/parse-log';
import { Problem } from '../../core/problem';
import type { RepositoryLog } from '../../ports/git';
import { inBatches, type OpenRepository, reasonIn } from './command';

/** Branches on which tools keep checkpoints and data. */
const TOOL_BRANCHES = ['entire/*', 'git-annex', 'synced/git-annex', 'beads-sync', 'beads-metadata'];

/** Overrides whatever a configuration could change in the output, or run for it. */
export const LOG = [
  'log',
  '-z',
  '--encoding=UTF-8',
  '--no-show-signature',
  '--no-color',
  '--no-notes',
  '--no-patch',
];

/** `--since` would go by the committer's date, so every commit is listed briefly and only the wanted ones in full. */
export async function readLog(
  repository: OpenRepository,
  isWanted: (time: number) => boolean,
): Promise<RepositoryLog> {
  const config = await readConfig(repository);
  const excluded = [...TOOL_BRANCHES, ...config.all('questlog.excludebranch')];
  const authors = new Map<string, Author>();
  const wanted: string[] = [];
  for (const { hash, time, author } of parseLog(await listCommits(repository, excluded))) {
    authors.set(`${author.name}\0${author.email}`, author);
    if (isWanted(time)) wanted.push(hash);
    await repository.run.yieldToUi();
  }
  wanted.reverse();

  return {
    commits: await readCommits(repository, wanted),
    authors: [...authors.values()],
    user: {
      name: config.last('author.name') ?? config.last('user.name') ?? '',
      email: config.last('author.email') ?? config.last('user.email') ?? '',
    },
    remote: config.last('remote.origin.url') ?? config.firstRemote,
    notedSessions: await readNotedSessions(repository, wanted),
  };
}

async function listCommits(repository: OpenRepository, excludedBranches: readonly string[]): Promise<string> {
  const branches = [...excludedBranches.map((pattern) => `--exclude=${pattern}`), '--branches'];
  const heads = await detachedHeads(repository);
  const list = (options: readonly string[]) =>
    repository.git([...LOG, logFormat(''), ...options, ...branches, ...heads, '--']);

  const sorted = await list(['--date-order']);
  if (!sorted.failure) return sorted.output;
  // Sorting needs the whole history first. Unsorted, Git prints what it can reach before it fails.
  // Broken branches are passed over only now, or a repository without its objects would seem empty.
  const { output } = await list(['--ignore-missing']);
  if (!output) throw new Problem(reasonIn(sorted.failure));
  repository.run.warn(
    `Part of the history of ${repository.name} cannot be read: ${reasonIn(sorted.failure)}`,
  );
  return output;
}

/** Any other worktree is on a branch, which counts or not like every branch. */
async function detachedHeads(repository: OpenRepository): Promise<string[]> {
  const { output } = await repository.git(['worktree', 'list', '--porcelain']);
  return output.match(/(?<=^HEAD )[0-9a-f]{40,64}(?=\ndetached$)/gm) ?? [];
}

export const readCommits = (repository: OpenRepository, hashes: readonly string[]): Promise<LoggedCommit[]> =>
  show(repository, hashes, [logFormat('%B')]);

async function show(
  repository: OpenRepository,
  hashes: readonly string[],
  options: readonly string[],
): Promise<LoggedCommit[]> {
  const commits: LoggedCommit[] = [];
  for (const input of inBatches(hashes)) {
    const { output, failure } = await repository.git(
      [...LOG, ...options, '--no-walk=unsorted', '--stdin', '--'],
      input,
    );
    if (failure) throw new Problem(reasonIn(failure));
    for (const commit of parseLog(output)) {
      commits.push(commit);
      await repository.run.yieldToUi();
    }
  }
  return commits;
}

async function readNotedSessions(
  repository: OpenRepository,
  hashes: readonly string[],
): Promise<Map<string, string>> {
  const notes = await show(repository, hashes, ['--notes=refs/notes/pai', logFormat('%N')]);
  const sessions = new Map<string, string>();
  for (const { hash, message } of notes) {
    const session = /^pai-session: ?([\w-]{1,100})/m.exec(message)?.[1];
    if (session) sessions.set(hash, session);
  }
  return sessions;
}

async function readConfig(repository: OpenRepository) {
  const { output } = await repository.git(['config', '--list', '--null']);
  const entries = output.split('\0').map((entry) => entry.split('\n'));
  const all = (key: string) => entries.flatMap(([name, value]) => (name === key && value ? [value] : []));
  return {
    all,
    last: (key: string) => all(key).at(-1),
    firstRemote: entries.find(([name = '']) => name.startsWith('remote.') && name.endsWith('.url'))?.[1],
  };
}
