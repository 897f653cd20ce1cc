// What a repository's own files tell, as gitrepository-layout(5) describes them. Far cheaper than starting Git.
import { basename, dirname, join, resolve } from 'node:path';
import { hash } from '../../core/text/hash';
import { type Files, readText } from '../../ports/files';
import type { Location } from '../../ports/git';

interface Layout {
  readonly checkout: string;
  /** The folder that all worktrees share, usually the main checkout's `.git`. */
  readonly shared: string;
  readonly isWorktree: boolean;
}

/** Of the nearest checkout at or above a folder, which must be given by its real path. */
export async function findLayout(files: Files, folder: string): Promise<Layout | undefined> {
  const own = await gitFolderOf(files, folder);
  if (!own) return dirname(folder) === folder ? undefined : findLayout(files, dirname(folder));
  const shared = await followPointer(files, join(own, 'commondir'));
  return { checkout: folder, shared: shared ?? own, isWorktree: shared !== undefined };
}

export async function locate(files: Files, folder: string): Promise<Location> {
  const real = await files.realPath(folder);
  if (!real) return { kind: 'missing' };
  const layout = await findLayout(files, real);
  if (!layout) return { kind: 'no-repository' };

  const { checkout, shared, isWorktree } = layout;
  // The worktrees of a bare repository have no main checkout, so the repository's own folder names them.
  const main = basename(shared) === '.git' ? dirname(shared) : shared;
  const pointers = (await worktreeFolders(files, shared)).map((own) =>
    followPointer(files, join(own, 'gitdir')),
  );
  const worktrees = (await Promise.all(pointers)).flatMap((dotGit) => (dotGit ? [dirname(dotGit)] : []));
  return { kind: 'repository', root: isWorktree ? main : checkout, checkout, worktrees };
}

/** A checkout, or else the folder itself when it is a bare repository. */
export async function layoutAt(files: Files, folder: string): Promise<Layout | undefined> {
  const real = await files.realPath(folder);
  if (!real) return undefined;
  const isBare = (await files.stat(join(real, 'HEAD'))) && (await files.stat(join(real, 'objects')));
  return isBare ? { checkout: real, shared: real, isWorktree: false } : findLayout(files, real);
}

export async function fingerprint(files: Files, folder: string): Promise<string> {
  const layout = await layoutAt(files, folder);
  if (!layout) return '';
  const { shared } = layout;
  const heads = [shared, ...(await worktreeFolders(files, shared))].flatMap((own) => [
    join(own, 'HEAD'),
    join(own, 'reftable', 'tables.list'),
  ]);
  const small = [
    ...heads,
    join(shared, 'refs', 'notes', 'pai'),
    ...(await filesBelow(files, join(shared, 'refs', 'heads'))),
  ];
  const large = ['packed-refs', 'shallow', 'config'].map((name) => join(shared, name));
  const states = await Promise.all([
    ...small.map(async (path) => [path, await readLines(files, path)]),
    ...large.map((path) => files.stat(path)),
  ]);
  return hash(JSON.stringify(states));
}

/** The oldest commits of a shallow clone, which seem to add every file. */
export const shallowEdge = async (files: Files, { shared }: Layout): Promise<Set<string>> =>
  new Set(await readLines(files, join(shared, 'shallow')));

async function gitFolderOf(files: Files, checkout: string): Promise<string | undefined> {
  const dotGit = join(checkout, '.git');
  const found = await files.stat(dotGit);
  const folder = found?.isFolder ? dotGit : found?.size && (await followPointer(files, dotGit));
  return folder && (await files.stat(join(folder, 'HEAD'))) ? files.realPath(folder) : undefined;
}

/** The path that a one-line file names, which may be relative to that file and need not exist. */
async function followPointer(files: Files, path: string): Promise<string | undefined> {
  const [line] = await readLines(files, path);
  if (!line) return undefined;
  const target = resolve(dirname(path), line.replace(/^gitdir: /, ''));
  return (await files.realPath(target)) ?? target;
}

async function worktreeFolders(files: Files, shared: string): Promise<string[]> {
  const entries = await files.list(join(shared, 'worktrees'));
  return entries.filter(({ isFolder }) => isFolder).map(({ name }) => join(shared, 'worktrees', name));
}

async function filesBelow(files: Files, folder: string): Promise<string[]> {
  const entries = await files.list(folder);
  const paths = entries.map(async ({ name, isFolder }) =>
    isFolder ? filesBelow(files, join(folder, name)) : [join(folder, name)],
  );
  return (await Promise.all(paths)).flat();
}

const readLines = async (files: Files, path: string) => (await readText(files, path))?.split('\n') ?? [];
