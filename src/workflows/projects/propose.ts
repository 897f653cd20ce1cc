import { dirname, join } from 'node:path';
import { collapseHome, folderName } from '../../core/projects/paths';
import { isValidSlug, type Project, slugFor } from '../../core/projects/project';
import { nameKey } from '../../core/text/file-name';
import { readProperties } from '../../core/text/properties';
import { readText } from '../../ports/files';
import { onDisk, type Workspace } from '../../ports/workspace';
import { repositoriesOf } from '../../store/ownership';
import { asVaultPath, localNotesFolder, markerSlug } from './pai';

const NOTES_SAMPLED = 20;

/** The project that a folder would become, beside the projects that the vault has. */
export async function proposeProject(
  workspace: Workspace,
  folder: string,
  others: readonly Project[],
  registeredSlug?: string,
): Promise<Project> {
  const notes = await localNotesFolder(workspace, folder);
  const named = (notes && (await markerSlug(workspace, notes))) ?? registeredSlug;
  const wanted = named && isValidSlug(named) ? named : slugFor(folderName(folder));
  const repositories = [collapseHome(folder, workspace.machine.home)];

  const namesake = others.find(({ slug }) => nameKey(slug) === nameKey(wanted));
  const isSameProject = namesake && (wanted === named || (await hasMoved(workspace, namesake)));
  if (isSameProject) return { ...namesake, repositories: [...repositories, ...namesake.repositories] };

  const slug = namesake ? freeSlug(slugFor(`${folderName(dirname(folder))}-${wanted}`), others) : wanted;
  return placeBeside(workspace, { slug, repositories, transcriptFolders: [], notesFolder: '' }, others);
}

/** Gives a new project the notes folder that PAI's layout shows, or else one that the others leave free. */
export async function placeBeside(
  workspace: Workspace,
  project: Project,
  others: readonly Project[],
): Promise<Project> {
  const [folder] = await repositoriesOf(workspace, project);
  const notes = folder && (await localNotesFolder(workspace, folder));
  const reachable = notes && (await asVaultPath(workspace, notes));
  return {
    ...project,
    notesFolder: reachable ?? (await defaultNotesFolder(workspace, project.slug, others)),
  };
}

/** A project of the vault whose folders are all gone is taken to live on under the same name. */
async function hasMoved(workspace: Workspace, project: Project): Promise<boolean> {
  return (await repositoriesOf(workspace, project)).length === 0;
}

function freeSlug(wanted: string, others: readonly Project[]): string {
  const taken = new Set(others.map(({ slug }) => nameKey(slug)));
  let slug = wanted;
  for (let count = 2; taken.has(nameKey(slug)); count++) slug = `${wanted}-${count}`;
  return slug;
}

/** `Notes`, unless the settings, its marker or its notes give it to another project. */
async function defaultNotesFolder(
  workspace: Workspace,
  slug: string,
  others: readonly Project[],
): Promise<string> {
  const isTaken = others.some(({ notesFolder }) => nameKey(notesFolder) === 'notes');
  const folder = onDisk(workspace, 'Notes');
  const owner = (await markerSlug(workspace, folder)) ?? (await projectNamedByNotes(workspace, folder));
  return isTaken || (owner && nameKey(owner) !== nameKey(slug)) ? `${slug}/Notes` : 'Notes';
}

async function projectNamedByNotes(
  { machine: { files } }: Workspace,
  notesFolder: string,
): Promise<string | undefined> {
  const queue = [notesFolder];
  let sampled = 0;
  for (const folder of queue) {
    for (const { name, isFolder } of (await files.list(folder)).reverse()) {
      if (isFolder && /^\d{2,4}$/.test(name) && queue.length < NOTES_SAMPLED) queue.push(join(folder, name));
      if (!/^\d{3,} - .*\.md$/.test(name) || sampled++ >= NOTES_SAMPLED) continue;
      const text = await readText(files, join(folder, name)).catch(() => undefined);
      const project = text && readProperties(text).text('project');
      if (project) return project;
    }
  }
  return undefined;
}
