import { basename, dirname, isAbsolute, join, relative } from 'node:path';
import * as v from 'valibot';
import { collapseHome, expandHome, transcriptFolderName } from '../../core/projects/paths';
import { isValidSlug, type Project, slugFor } from '../../core/projects/project';
import { parseJsonAs } from '../../core/text/json';
import { readText } from '../../ports/files';
import { type Context, onDisk, type Workspace } from '../../ports/workspace';
import { repositoriesOf } from '../../store/ownership';
import { claudeRoots } from '../../store/roots';

/** Where PAI looks for a project's notes, in its order. */
const LOCAL_NOTES = ['Notes', 'notes', '.claude/Notes'];
const MARKER_SLUG = /^[ \t]+slug:[ \t]*["']?([^"'\n]*)/m;

const asSlug = (name: string): string => (isValidSlug(name) ? name : slugFor(name));

const realRootOf = async ({ machine, vault }: Workspace): Promise<string> =>
  (await machine.files.realPath(vault.root)) ?? vault.root;

/** The slug that PAI.md gives a notes folder. */
export async function markerSlug({ machine }: Context, notesFolder: string): Promise<string | undefined> {
  const marker = await readText(machine.files, join(notesFolder, 'PAI.md')).catch(() => undefined);
  const slug = MARKER_SLUG.exec(marker ?? '')?.[1]?.trim();
  return slug ? asSlug(slug) : undefined;
}

/** The real path of the notes folder that PAI would use inside a project's folder. */
export async function localNotesFolder({ machine }: Context, folder: string): Promise<string | undefined> {
  for (const name of LOCAL_NOTES) {
    const path = await machine.files.realPath(join(folder, name)).catch(() => undefined);
    if (path) return path;
  }
  return undefined;
}

/** The vault path of a real path, unless it lies outside the vault or in a folder that the app hides. */
export async function asVaultPath(workspace: Workspace, realPath: string): Promise<string | undefined> {
  const path = relative(await realRootOf(workspace), realPath).replaceAll('\\', '/');
  return isAbsolute(path) || /(^|\/)\./.test(path) ? undefined : path;
}

/** The projects that a vault's own shape shows: it is a notes folder, holds one, or links to several. */
export async function projectsInLayout(workspace: Workspace): Promise<Project[]> {
  const { files } = workspace.machine;
  const root = await realRootOf(workspace);
  if (await files.stat(join(root, 'PAI.md'))) return [await projectOfNotes(workspace, root, '')];

  const projects: Project[] = [];
  for (const { name, isFolder } of await files.list(root)) {
    if (!isFolder || /^[._]/.test(name)) continue;
    const project = await projectInFolder(workspace, root, name).catch(() => undefined);
    if (project) projects.push(project);
  }
  return projects;
}

async function projectInFolder(
  workspace: Workspace,
  root: string,
  name: string,
): Promise<Project | undefined> {
  const { files } = workspace.machine;
  if (LOCAL_NOTES.includes(name)) {
    const notes = await files.realPath(join(root, name));
    return notes && (await markerSlug(workspace, notes)) ? projectOfNotes(workspace, notes, name) : undefined;
  }
  // A bridge vault links <slug>/notes to the project's notes and <slug>/sessions to the central ones. Once, <slug> was the link.
  for (const path of [name, `${name}/notes`, `${name}/sessions`]) {
    const target = await files.realPath(join(root, path));
    const isLink =
      target !== undefined && (await asVaultPath(workspace, target))?.toLowerCase() !== path.toLowerCase();
    if (isLink && LOCAL_NOTES.includes(basename(target))) {
      return { ...(await projectOfNotes(workspace, target, path)), slug: asSlug(name) };
    }
  }
  return undefined;
}

/** Whether a real path lies directly in one of Claude Code's transcript folders. */
const isCentralNotes = (notes: string): boolean =>
  basename(dirname(dirname(notes))) === 'projects' && /^([a-z]-)?-/i.test(basename(dirname(notes)));

async function projectOfNotes(context: Context, notes: string, notesFolder: string): Promise<Project> {
  const parent = dirname(notes);
  const owner = basename(parent) === '.claude' ? dirname(parent) : parent;
  const slug = (await markerSlug(context, notes)) ?? slugFor(basename(owner));
  const folders = [collapseHome(owner, context.machine.home)];
  const isCentral = isCentralNotes(notes);
  return {
    slug,
    repositories: isCentral ? [] : folders,
    transcriptFolders: isCentral ? folders : [],
    notesFolder,
  };
}

export async function isPaiFolder(workspace: Workspace, root: string): Promise<boolean> {
  const real = await workspace.machine.files.realPath(root);
  return real !== undefined && (isCentralNotes(real) || (await markerSlug(workspace, real)) !== undefined);
}

/**
 * PAI's other notes of this project, which share a number space with its notes folder: the central ones beside the
 * transcripts, and the repository's own where the vault keeps notes elsewhere. Real paths of folders that exist.
 */
export async function otherNotesFolders(workspace: Workspace, project: Project): Promise<string[]> {
  const { files, home } = workspace.machine;
  const roots = await claudeRoots(workspace);
  const repositories = await repositoriesOf(workspace, project);
  const names = [...repositories, ...project.repositories.map((folder) => expandHome(folder, home))].map(
    transcriptFolderName,
  );
  const candidates = [
    ...roots.flatMap(({ projectsFolder }) => names.map((name) => join(projectsFolder, name, 'Notes'))),
    ...project.transcriptFolders.map((folder) => join(expandHome(folder, home), 'Notes')),
  ];
  for (const repository of repositories) {
    const local = await localNotesFolder(workspace, repository);
    if (local && (await markerSlug(workspace, local))) candidates.push(local);
  }

  const own = await files.realPath(onDisk(workspace, project.notesFolder));
  const real = await Promise.all(candidates.map((folder) => files.realPath(folder).catch(() => undefined)));
  return [...new Set(real)].filter((folder) => folder !== undefined).filter((folder) => folder !== own);
}

/** A bridge vault shows the central notes as `<slug>/sessions`, beside `<slug>/notes`. */
export async function bridgedPath(
  workspace: Workspace,
  { notesFolder }: Project,
  folder: string,
): Promise<string | undefined> {
  const path = notesFolder.replace(/\/notes$/, '/sessions');
  return (await workspace.machine.files.realPath(onDisk(workspace, path))) === folder ? path : undefined;
}

/** PAI prefers a folder in the repository to the central one, as soon as there is one. */
export async function wouldSwitchPai(workspace: Workspace, project: Project): Promise<boolean> {
  const planned = join(await realRootOf(workspace), project.notesFolder);
  for (const repository of await repositoriesOf(workspace, project)) {
    const isLocal = LOCAL_NOTES.includes(relative(repository, planned).replaceAll('\\', '/'));
    if (isLocal && !(await localNotesFolder(workspace, repository))) return true;
  }
  return false;
}

const RegistrySchema = v.array(v.object({ slug: v.string(), root_path: v.string() }));

/** PAI's registry, by way of its own program. Empty where PAI is not installed. */
export async function registeredWithPai({
  machine,
  run,
}: Context): Promise<{ slug: string; folder: string }[]> {
  const result = await machine.programs.run(['pai', 'project', 'names', '--all', '--json'], {
    signal: run.signal,
  });
  if (result.kind === 'missing') return [];
  const listed = result.kind === 'exited' && parseJsonAs(RegistrySchema, result.output);
  if (listed) return listed.map(({ slug, root_path: folder }) => ({ slug, folder }));
  run.warn('`pai project names --all --json` gave no list of projects, so PAI’s registry was passed over.');
  return [];
}
