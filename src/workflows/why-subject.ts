import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { Problem, UsageProblem } from '../core/problem';
import { cleanPath, expandHome } from '../core/projects/paths';
import type { Project } from '../core/projects/project';
import type { Workspace } from '../ports/workspace';
import { gitRepositoriesOf, ownerOf, placeOf } from '../store/ownership';
import { resolveProject } from './projects/resolve';
import { projectsKnownToVault } from './projects/vault-projects';

interface InRepository {
  readonly project: Project;
  /** The folder of the repository, or of one of its worktrees. */
  readonly checkout: string;
}

export interface FileSubject extends InRepository {
  /** From the checkout, with forward slashes. */
  readonly path: string;
  readonly line?: number;
}

interface CommitSubject extends InRepository {
  readonly hash: string;
}

/** What a story is told of. */
export type Subject = FileSubject | CommitSubject;

/** Editors and stack traces add a column, and hosts write `#L12`. */
const WITH_LINE = /^(.+?)(?::(-?\d+)(?:[:-]\d+)?|#L(\d+))$/;

/**
 * `typed` is FILE, FILE:LINE or a commit. A file is looked for from the current folder, then in the projects.
 * `named` is the project that the user chose, if any.
 */
export async function subjectNamed(
  workspace: Workspace,
  typed: string,
  currentFolder: string,
  named?: Project,
): Promise<Subject> {
  const { files, git, home } = workspace.machine;
  const [, name = typed, ...numbers] = WITH_LINE.exec(typed.trim()) ?? [];
  const line = numbers.filter(Boolean).map(Number)[0];
  if (line !== undefined && line < 1) throw new UsageProblem(`There is no line ${line}: lines count from 1.`);

  const path = expandHome(cleanPath(name), home);
  const here = await git.locate(currentFolder);
  const known = named ? [named] : await projectsKnownToVault(workspace);
  const elsewhere = (await Promise.all(known.map((project) => gitRepositoriesOf(workspace, project)))).flat();
  const isHereOurs = here.kind === 'repository' && (!named || elsewhere.includes(here.root));
  const checkouts = [...new Set([...(isHereOurs ? [here.checkout] : []), ...elsewhere])];
  const projectAt = async (checkout: string) =>
    (await ownerOf(workspace, known, checkout)) ?? resolveProject(workspace, checkout, currentFolder);
  const fileAt = async (file: string): Promise<FileSubject> => {
    const place = await placeInRepository(workspace, file);
    return { ...place, line, project: await projectAt(place.checkout) };
  };

  const nearest = named && !isHereOurs ? [] : [currentFolder, ...(isHereOurs ? [here.checkout] : [])];
  const existingIn = async (folders: readonly string[]) => {
    const paths = [...new Set(folders.map((folder) => resolve(folder, path)))];
    const stats = await Promise.all(paths.map((each) => files.stat(each).catch(() => undefined)));
    return paths.filter((_, index) => stats[index]);
  };
  const [near] = await existingIn(nearest);
  const [file, rival] = near ? [near] : await existingIn(elsewhere);
  if (rival) throw new Problem(`Both ${file} and ${rival} exist. Choose a project with --project.`);
  if (file) return fileAt(file);

  for (const checkout of checkouts) {
    const reader = await git.open(checkout, workspace.run);
    const hash = line === undefined ? await reader.resolve(typed.trim()) : undefined;
    if (hash) return { checkout, hash, project: await projectAt(checkout) };
    // A deleted file still has a story.
    const base = isHereOurs && checkout === here.checkout ? currentFolder : checkout;
    const inside = relative(checkout, resolve(base, path));
    const isInside = inside !== '' && !inside.startsWith('..') && !isAbsolute(inside);
    if (isInside && (await reader.fileHistory(inside, 1)).length > 0) return fileAt(join(checkout, inside));
  }
  throw new Problem(
    checkouts.length > 0
      ? `"${typed}" is neither a file nor a commit of ${checkouts.length > 1 ? 'any project' : checkouts[0]}. Check the spelling, or try: questlog search ${name}`
      : `"${typed}" is no file here, and ${missingRepository(known)}. Run this inside the repository, or name its folder with --project.`,
  );
}

function missingRepository(projects: readonly Project[]): string {
  const [folder] = projects.flatMap(({ repositories }) => repositories);
  return folder ? `there is no Git repository at ${folder}` : 'this folder is in no Git repository';
}

async function placeInRepository(workspace: Workspace, file: string) {
  const { files, git } = workspace.machine;
  if ((await files.stat(file))?.isFolder) throw new Problem(`${file} is a folder. Name one of its files.`);
  const real = join((await placeOf(workspace, dirname(file))).path, basename(file));
  let folder = dirname(real);
  while (!(await files.stat(folder))) folder = dirname(folder);
  const location = await git.locate(folder);
  if (location.kind !== 'repository') {
    throw new Problem(
      `${file} is in no Git repository, so it has no history. For what sessions said of it, try: questlog search ${basename(file)}`,
    );
  }
  return { checkout: location.checkout, path: relative(location.checkout, real).replaceAll('\\', '/') };
}
