import { dirname, relative, sep } from 'node:path';
import type { Files } from '../../ports/files';
import type { CommitOutcome } from '../../ports/git';
import { type GitAnswer, reasonIn } from './command';
import { findLayout } from './layout';

type GitIn = (checkout: string, args: readonly string[], input?: string) => Promise<GitAnswer>;

/** Thousands of paths would not fit on a command line. */
const PATHS_FROM_INPUT = ['--pathspec-from-file=-', '--pathspec-file-nul'];

export async function commitFiles(
  files: Files,
  gitIn: GitIn,
  paths: readonly string[],
  message: string,
): Promise<CommitOutcome> {
  const real = (await Promise.all(paths.map((path) => files.realPath(path)))).filter(
    (path) => path !== undefined,
  );
  if (!real[0]) return refused('there is nothing new to commit.');
  const checkout = (await findLayout(files, dirname(real[0])))?.checkout;
  if (!checkout) return refused('the notes are not inside a Git repository.');

  const inside = real.map((path) => relative(checkout, path).replaceAll(sep, '/'));
  const pathspecs = inside.map((path) => `:(literal)${path}\0`).join('');
  const onPaths = (...args: string[]) => gitIn(checkout, [...args, ...PATHS_FROM_INPUT], pathspecs);

  const ignored = await gitIn(
    checkout,
    ['check-ignore', '-z', '--stdin'],
    inside.map((path) => `./${path}\0`).join(''),
  );
  if (ignored.output) return refused(`Git ignores the notes in ${checkout}.`);

  const failure =
    (await onPaths('add')).failure ?? (await onPaths('commit', '--only', `--message=${message}`)).failure;
  if (failure !== undefined) {
    await onPaths('reset', '--quiet');
    return refused(`Git or one of its hooks refused: ${reasonIn(failure)}`);
  }
  const { output } = await gitIn(checkout, ['rev-parse', 'HEAD']);
  return { kind: 'committed', repository: checkout, hash: output.trim() };
}

export const refused = (cause: string): CommitOutcome => ({
  kind: 'not-committed',
  reason: `The notes were kept but not committed: ${cause}`,
});
