import { expandHome } from '../../core/projects/paths';
import type { Project } from '../../core/projects/project';
import type { Workspace } from '../../ports/workspace';
import { isFormerLocation } from '../../store/former-locations';
import { ownerOf, placeOf } from '../../store/ownership';
import { allPromptRecords } from '../../store/prompt-records';
import { allTranscripts, type TranscriptFile } from '../../store/transcripts';
import { registeredWithPai } from './pai';
import { proposeProject } from './propose';
import { projectsKnownToVault } from './vault-projects';

/**
 * Every project that the vault or this machine knows of: the vault's own first, then the others, latest work first.
 * Each has a slug and a notes folder that clash with none before it.
 */
export async function discoverProjects(workspace: Workspace): Promise<Project[]> {
  const projects = await projectsKnownToVault(workspace);
  const mapped = projects.flatMap(({ transcriptFolders }) =>
    transcriptFolders.map((folder) => expandHome(folder, workspace.machine.home)),
  );
  const transcripts = (await allTranscripts(workspace)).filter(({ folder }) => !mapped.includes(folder));
  const registered = await registeredWithPai(workspace);

  for (const cwd of await workingFolders(workspace, transcripts, registered)) {
    await workspace.run.yieldToUi();
    if (await isAccountedFor(workspace, projects, cwd, transcripts)) continue;
    const place = await placeOf(workspace, cwd);
    const slug = registered.find(({ folder }) => folder === cwd || folder === place.repository)?.slug;
    const project = await proposeProject(workspace, place.repository ?? place.path, projects, slug);
    const index = projects.findIndex((known) => known.slug === project.slug);
    if (index < 0) projects.push(project);
    else projects[index] = project;
  }
  return projects;
}

/** Those that are gone come last, shortest first, so that a removed worktree finds its repository already listed. */
async function workingFolders(
  workspace: Workspace,
  transcripts: readonly TranscriptFile[],
  registered: readonly { folder: string }[],
): Promise<string[]> {
  const sessions = [...transcripts, ...(await allPromptRecords(workspace))].sort((a, b) => b.start - a.start);
  const withTranscripts = new Set(transcripts.map(({ cwd }) => cwd));
  const present: string[] = [];
  const gone: string[] = [];
  for (const folder of new Set([
    ...sessions.map(({ cwd }) => cwd),
    ...registered.map((entry) => entry.folder),
  ])) {
    if ((await placeOf(workspace, folder)).exists) present.push(folder);
    else if (folder && withTranscripts.has(folder)) gone.push(folder);
  }
  return [...present, ...gone.sort((a, b) => a.length - b.length)];
}

async function isAccountedFor(
  workspace: Workspace,
  projects: readonly Project[],
  cwd: string,
  transcripts: readonly TranscriptFile[],
): Promise<boolean> {
  if (await ownerOf(workspace, projects, cwd)) return true;
  for (const project of projects) {
    if (await isFormerLocation(workspace, project, cwd, transcripts)) return true;
  }
  return false;
}
