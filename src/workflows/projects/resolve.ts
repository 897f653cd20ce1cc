import { resolve } from 'node:path';
import { Problem } from '../../core/problem';
import { cleanPath, contains, expandHome, folderName, pathKey } from '../../core/projects/paths';
import type { Project } from '../../core/projects/project';
import { nameKey } from '../../core/text/file-name';
import { listSome } from '../../core/text/wording';
import type { Workspace } from '../../ports/workspace';
import { ownerOf, placeOf } from '../../store/ownership';
import { allTranscripts } from '../../store/transcripts';
import { discoverProjects } from './discover';
import { placeBeside, proposeProject } from './propose';
import { projectsKnownToVault, projectsOfVault } from './vault-projects';

const MOST_NAMES_LISTED = 12;

/** The projects that a slug or part of a name means, in any letter case. An exact slug means only itself. */
export function projectsMatching(projects: readonly Project[], typed: string): Project[] {
  const wanted = nameKey(cleanPath(typed));
  const exact = projects.filter(({ slug }) => nameKey(slug) === wanted);
  const namesOf = ({ slug, repositories }: Project) => [slug, ...repositories.map(folderName)].map(nameKey);
  return exact.length > 0
    ? exact
    : projects.filter((project) => namesOf(project).some((name) => name.includes(wanted)));
}

/** `typed` is a slug, part of a name, or a repository folder. */
export async function resolveProject(
  workspace: Workspace,
  typed: string,
  currentFolder: string,
): Promise<Project> {
  const known = await projectsKnownToVault(workspace);
  const name = cleanPath(typed);
  const bySlug = known.find(({ slug }) => nameKey(slug) === nameKey(name));
  if (bySlug) return bySlug;

  const folder = resolve(currentFolder, expandHome(name, workspace.machine.home));
  const isFolder = (await workspace.machine.files.stat(folder))?.isFolder;
  if (isFolder) return projectAt(workspace, folder, known);
  if (/[\\/]/.test(name)) return projectOfVanished(workspace, folder, known);

  const near = projectsMatching(known, name);
  const all = await discoverProjects(workspace);
  const found = projectsMatching(all, name);
  const isExact = found.some(({ slug }) => nameKey(slug) === nameKey(name));
  const [project, ...rivals] = near.length > 0 && !isExact ? near : found;
  if (!project) {
    const remedy =
      all.length > 0 ? `Known projects: ${listSlugs(all)}.` : 'Give the folder of its repository.';
    throw new Problem(`No project matches "${typed}". ${remedy}`);
  }
  const isKnown = known.some(({ slug }) => slug === project.slug);
  if (rivals.length === 0) return isKnown ? project : placeBeside(workspace, project, known);
  throw new Problem(
    `"${typed}" is ambiguous: it matches ${listSlugs([project, ...rivals])}. Give one of those in full.`,
  );
}

/** The vault has no project, and the current folder is none. */
export class NoProject extends Problem {}

/** The current folder's project, or the vault's only one. */
export async function defaultProject(workspace: Workspace, currentFolder: string): Promise<Project> {
  const known = await projectsKnownToVault(workspace);
  const owner = await ownerOf(workspace, known, currentFolder);
  if (owner) return owner;

  // A vault that is kept in Git is no project for that.
  const here = await placeOf(workspace, currentFolder);
  const isInVault = contains(
    pathKey((await placeOf(workspace, workspace.vault.root)).path),
    pathKey(here.path),
  );
  const isProject = here.repository !== undefined || (await hasSessions(workspace, currentFolder));
  if (isProject && (!isInVault || known.length === 0)) return projectAt(workspace, currentFolder, known);

  const [only, ...others] = await projectsOfVault(workspace);
  if (only && others.length === 0) return only;
  if (only)
    throw new Problem(
      `This vault has several projects: ${listSlugs([only, ...others])}. Choose one with --project.`,
    );
  throw new NoProject(
    `${currentFolder} is no repository and has no sessions. Choose a project with --project; \`questlog projects\` lists them, and \`questlog sync --all\` takes them all.`,
  );
}

async function projectAt(workspace: Workspace, folder: string, known: readonly Project[]): Promise<Project> {
  const place = await placeOf(workspace, folder);
  return (
    (await ownerOf(workspace, known, folder)) ?? proposeProject(workspace, place.repository ?? folder, known)
  );
}

async function projectOfVanished(
  workspace: Workspace,
  folder: string,
  known: readonly Project[],
): Promise<Project> {
  const isListed = known.some(({ repositories }) =>
    repositories.some((own) => expandHome(own, workspace.machine.home) === folder),
  );
  if (isListed || (await hasSessions(workspace, folder))) return projectAt(workspace, folder, known);
  throw new Problem(
    `The project folder ${folder} does not exist. Check the path, or give a name from \`questlog projects\`.`,
  );
}

async function hasSessions(workspace: Workspace, folder: string): Promise<boolean> {
  const keys = [folder, (await placeOf(workspace, folder)).path].map(pathKey);
  return (await allTranscripts(workspace)).some(({ cwd }) => keys.includes(pathKey(cwd)));
}

function listSlugs(projects: readonly Project[]): string {
  const slugs = projects.map(({ slug }) => slug);
  return listSome(slugs, MOST_NAMES_LISTED);
}
