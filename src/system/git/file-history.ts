import { isFullHash } from '../../core/history/commit';
import { Problem } from '../../core/problem';
import type { Revision } from '../../ports/git';
import { type OpenRepository, reasonIn } from './command';
import { LOG } from './log';

// Only commits are read. To look at a working file, Git would run the filters that the repository names.

const NO_PROGRAMS = ['--no-ext-diff', '--no-textconv'];
const LOG_OF_NAMES = [...LOG.filter((option) => option !== '--no-patch'), ...NO_PROGRAMS, '--name-only'];
const RECENT_COMMITS = 200;

async function outputOf(repository: OpenRepository, args: readonly string[]): Promise<string> {
  const { output, failure } = await repository.git(args);
  if (failure) throw new Problem(`Git cannot read the history of ${repository.name}: ${reasonIn(failure)}`);
  return output;
}

const fieldsOf = (output: string): string[] =>
  output
    .split('\0')
    .map((field) => field.replace(/^\n/, ''))
    .filter(Boolean);

export async function resolve(repository: OpenRepository, revision: string): Promise<string | undefined> {
  if (revision.startsWith('-')) return undefined;
  const { output, failure } = await repository.git(['rev-parse', '--verify', `${revision}^{commit}`]);
  if (failure && !/Needed a single revision|log for .* only has|no upstream/.test(failure)) {
    throw new Problem(`Git cannot read ${repository.name}: ${reasonIn(failure)}`);
  }
  return isFullHash(output.trim()) ? output.trim() : undefined;
}

export async function readPaths(repository: OpenRepository): Promise<string[]> {
  if (!(await resolve(repository, 'HEAD'))) return [];
  const all = new Set(fieldsOf(await outputOf(repository, ['ls-tree', '-r', '-z', '--name-only', 'HEAD'])));
  const recent = await repository.git([
    ...LOG_OF_NAMES,
    '--format=',
    '--no-renames',
    `-${RECENT_COMMITS}`,
    'HEAD',
    '--',
  ]);
  return [...new Set([...fieldsOf(recent.output).filter((path) => all.has(path)), ...all])];
}

export async function readCommittedText(
  repository: OpenRepository,
  path: string,
): Promise<string | undefined> {
  const { output, failure } = await repository.git(['cat-file', 'blob', `HEAD:${path}`]);
  return failure ? undefined : output;
}

export async function readFileHistory(
  repository: OpenRepository,
  path: string,
  most: number,
): Promise<Revision[]> {
  if (!(await resolve(repository, 'HEAD'))) return [];
  const following = ['--format=%H', '--follow', '--root', `-${most}`, 'HEAD', '--', `:(literal)${path}`];
  const fields = fieldsOf(await outputOf(repository, [...LOG_OF_NAMES, ...following]));
  return fields.flatMap((hash, index) => {
    const name = fields[index + 1];
    return isFullHash(hash) && name && !isFullHash(name) ? { hash, path: name } : [];
  });
}

export async function readLineHistory(
  repository: OpenRepository,
  path: string,
  line: number,
  most: number,
): Promise<Revision[]> {
  // A list of commits to pass over is often configured for all repositories, and fails in those that lack it.
  const blaming = ['blame', '--porcelain', '-w', '-M', '-C', '--no-textconv', '--no-ignore-revs-file'];
  const blame = await outputOf(repository, [...blaming, `-L${line},${line}`, 'HEAD', '--', path]);
  const [hash = '', lineThen] = blame.split(' ', 2);
  // A name that Git has to quote is taken to be the present one.
  const pathThen = /^filename ([^"].*)$/m.exec(blame)?.[1] ?? path;
  const range = `-L${lineThen},${lineThen}:${pathThen}`;
  const { output } = await repository.git([
    ...LOG,
    ...NO_PROGRAMS,
    '--format=%H',
    '-M',
    `-${most}`,
    range,
    hash,
  ]);
  const hashes = new Set([hash, ...fieldsOf(output).filter(isFullHash)]);
  return [...hashes].slice(0, most).map((each) => ({ hash: each, path: pathThen }));
}
