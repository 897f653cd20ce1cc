import { dirname, isAbsolute, join, relative } from 'node:path';
import {
  collapseHome,
  contains,
  expandHome,
  homeRelative,
  looksLikeWorktreeOf,
  pathKey,
} from '../core/projects/paths';
import type { Project } from '../core/projects/project';
import { type Context, oncePerRun } from '../ports/workspace';

/** What a folder named in a transcript or in the settings is on this machine, today. */
export interface Place {
  /** With links resolved, as far as the path still exists. */
  readonly path: string;
  readonly exists: boolean;
  /** It is there, but cannot be entered. */
  readonly isClosed?: true;
  /** The main checkout of the repository that holds the folder, or held it. */
  readonly repository?: string;
  readonly worktrees: readonly string[];
}

export const placeOf = oncePerRun(async (context, written): Promise<Place> => {
  const { machine } = context;
  const folder = spelledForThisSystem(written);
  const existing = isLocal(folder) ? await nearestExisting(context, folder) : undefined;
  if (!existing) return { path: written, exists: false, worktrees: [] };

  const path = join(existing.real, relative(existing.path, folder));
  const place = { path, exists: existing.path === folder, worktrees: [] };
  const checkout = await machine.git.locate(existing.real).catch(() => undefined);
  if (!checkout) return { ...place, isClosed: true };
  if (checkout.kind !== 'repository') return place;
  // Dotfiles kept in Git must not make one project of everything in the home folder.
  if (checkout.root === (await machine.files.realPath(machine.home)) && path !== checkout.root) return place;
  return { ...place, repository: checkout.root, worktrees: checkout.worktrees };
});

/** WSL reaches `C:\x` as `/mnt/c/x`, and Windows the reverse. */
function spelledForThisSystem(folder: string): string {
  const key = pathKey(folder);
  if (!/^[a-z]:/.test(key)) return folder;
  const rest = folder.replace(/^.*?(?:[a-z]:|\/mnt\/[a-z])/i, '').replaceAll('\\', '/');
  return isAbsolute('c:/') ? join(key.slice(0, 2), rest) : `/mnt/${key.charAt(0)}${rest}`;
}

/** A transcript must not make us call on a server. WSL's share is this machine. */
const isLocal = (folder: string): boolean => isAbsolute(folder) && !pathKey(folder).startsWith('//');

async function nearestExisting({ machine }: Context, folder: string) {
  for (let path = folder; path !== dirname(path); path = dirname(path)) {
    const real = await machine.files.realPath(path).catch(() => undefined);
    if (real) return { path, real };
  }
  return undefined;
}

/** The project that a session begun in `cwd` belongs to. The closest folder wins, and then the first project. */
export async function ownerOf(
  context: Context,
  projects: readonly Project[],
  cwd: string,
): Promise<Project | undefined> {
  if (!cwd) return undefined;
  const visited = await placeOf(context, cwd);
  let best: { project?: Project; closeness: number } = { closeness: 0 };
  for (const project of projects) {
    for (const folder of project.repositories) {
      const closeness = await closenessOf(context, expandHome(folder, context.machine.home), cwd, visited);
      if (closeness > best.closeness) best = { project, closeness };
    }
  }
  return best.project;
}

/** The length of the project's folder that holds the visited one; 0 when none does. */
async function closenessOf(context: Context, folder: string, cwd: string, visited: Place): Promise<number> {
  const own = await placeOf(context, folder);
  const ownKeys = [folder, own.path, ...own.worktrees].map(pathKey);
  const visitedKeys = [cwd, visited.path].map(pathKey);
  const repository = own.exists ? own.repository : undefined;

  if (repository && repository === visited.repository) return repository.length;
  // A repository of its own, though it may lie inside ours.
  if (visited.exists && visited.repository) return 0;

  const tilde = (key: string) => homeRelative(collapseHome(key, pathKey(context.machine.home)));
  const holds = (ownKey: string, key: string) => {
    if (tilde(ownKey) === '~') return ownKey === key;
    if (visited.exists) return contains(ownKey, key);
    return (
      contains(ownKey, key) ||
      contains(tilde(ownKey), tilde(key)) ||
      looksLikeWorktreeOf(tilde(ownKey), tilde(key))
    );
  };
  return Math.max(
    0,
    ...ownKeys.filter((ownKey) => visitedKeys.some((key) => holds(ownKey, key))).map(({ length }) => length),
  );
}

/** The project's folders that this machine has, each repository once. */
export async function repositoriesOf(context: Context, project: Project): Promise<string[]> {
  const folders = new Set<string>();
  for (const folder of project.repositories) {
    const place = await placeOf(context, expandHome(folder, context.machine.home));
    if (place.exists) folders.add(place.repository ?? place.path);
  }
  return [...folders];
}

/** Those of the project's folders that are in Git. */
export async function gitRepositoriesOf(context: Context, project: Project): Promise<string[]> {
  const places = await Promise.all(
    (await repositoriesOf(context, project)).map((folder) => placeOf(context, folder)),
  );
  return places.flatMap(({ repository }) => repository ?? []);
}
