import { collapseHome, folderName } from '../../core/projects/paths';
import {
  isInsideVault,
  isValidSlug,
  type Project,
  projectFolder,
  questsFolder,
  REVIEWS_FOLDER,
  slugFor,
} from '../../core/projects/project';
import { nameKey } from '../../core/text/file-name';
import { warnOnProblem } from '../../ports/run';
import { onDisk, type Workspace } from '../../ports/workspace';
import { readState } from '../../store/state';
import { allTranscripts } from '../../store/transcripts';
import { projectsInLayout } from './pai';
import { placeBeside } from './propose';

/** The projects that the vault works on. */
export async function projectsOfVault(workspace: Workspace): Promise<Project[]> {
  const { projects, removedProjects } = workspace.settings;
  const known = await projectsKnownToVault(workspace);
  return known.filter((project) => projects.includes(project) || !removedProjects.includes(project.slug));
}

/** The projects in the settings, then those that PAI's layout shows, then those that the command line has written to. */
export async function projectsKnownToVault(workspace: Workspace): Promise<Project[]> {
  const projects = [...workspace.settings.projects];
  const isNew = (slug: string) => !projects.some((project) => nameKey(project.slug) === nameKey(slug));

  for (const project of await projectsInLayout(workspace)) {
    const isClaimed = projects.some(
      ({ notesFolder }) => nameKey(notesFolder) === nameKey(project.notesFolder),
    );
    if (isNew(project.slug) && !isClaimed) projects.push(project);
  }
  const unrecorded: Project[] = [];
  for (const { name, isFolder } of await workspace.machine.files.list(onDisk(workspace, 'Questlog'))) {
    if (!isFolder || !isValidSlug(name) || !isNew(name)) continue;
    const bare = { slug: name, repositories: [], transcriptFolders: [], notesFolder: '' };
    const recorded = await recordedProject(workspace, bare);
    if (recorded) projects.push(recorded);
    else if (!(await holdsOnlyReviews(workspace, bare))) unrecorded.push(bare);
  }
  for (const project of unrecorded) projects.push(await recoverProject(workspace, project, projects));
  return projects;
}

const holdsOnlyReviews = async (workspace: Workspace, bare: Project): Promise<boolean> =>
  nameKey(projectFolder(bare)) === nameKey(REVIEWS_FOLDER) &&
  !(await workspace.machine.files.stat(onDisk(workspace, questsFolder(bare))));

/** A project that has lost its state.md must find its folders again, or it would write its notes twice, and without commits. */
async function recoverProject(
  workspace: Workspace,
  bare: Project,
  others: readonly Project[],
): Promise<Project> {
  const visited = new Set((await allTranscripts(workspace)).map(({ cwd }) => cwd));
  const [folder, rival] = [...visited].filter((cwd) => slugFor(folderName(cwd)) === bare.slug);
  const repositories = folder && !rival ? [collapseHome(folder, workspace.machine.home)] : [];
  return placeBeside(workspace, { ...bare, repositories }, others);
}

async function recordedProject(workspace: Workspace, bare: Project): Promise<Project | undefined> {
  const recorded = (await warnOnProblem(workspace.run, readState(workspace, bare)))?.project;
  if (!recorded || !isInsideVault(recorded.notesFolder)) return undefined;
  const { repositories, notesFolder, transcriptFolders = [] } = recorded;
  return { ...bare, repositories, notesFolder, transcriptFolders };
}
