import { dirname, join, resolve } from 'node:path';
import { parseSettings } from '../../core/formats/settings';
import { Problem, UsageProblem } from '../../core/problem';
import { collapseHome, expandHome } from '../../core/projects/paths';
import type { Project } from '../../core/projects/project';
import { calendarFor, type Day } from '../../core/time/calendar';
import type { Files } from '../../ports/files';
import type { Machine } from '../../ports/machine';
import type { Context, Vault, Workspace } from '../../ports/workspace';
import { isCodexHome } from '../../store/rollouts';
import { readSettings } from '../../store/settings';
import { listTranscripts } from '../../store/transcripts';
import { diskVault } from '../../system/disk-vault';
import { defaultProject, resolveProject } from '../../workflows/projects/resolve';
import { projectsOfVault } from '../../workflows/projects/vault-projects';
import type { Arguments } from './arguments';

/** What a command is given: its arguments, and the vault and project that the common options mean. */
export interface Shell extends Arguments {
  readonly today: Day;
  /** For work that writes nothing to a vault. Outside one, it has the default settings and an empty vault. */
  readonly readOnlyWorkspace: Workspace;
  /** A Problem outside a vault. */
  readonly workspace: () => Workspace;
  /** `implied` is a project that the operands point to. */
  readonly project: (implied?: Project) => Promise<Project>;
  /** The one that --project names, or else every project of the vault. */
  readonly projects: () => Promise<Project[]>;
  /** A typed path as an absolute one. */
  readonly path: (typed: string) => string;
}

export async function openShell(
  args: Arguments,
  { machine, run, worker }: Pick<Context, 'machine' | 'run' | 'worker'>,
  currentFolder: string,
): Promise<Shell> {
  const path = (typed: string) => resolve(currentFolder, expandHome(typed, machine.home));
  const folders = (option: string) =>
    Promise.all(args.values(option).map((typed) => existingFolder(machine, option, path(typed))));

  const [root] = await folders('vault');
  const vault = root ? await vaultAt(machine.files, root) : await nearestVault(machine.files, currentFolder);
  const settings = vault ? await readSettings(machine, vault) : parseSettings(undefined, '');
  const { roots, wholeFolders } = await sortTranscriptFolders(machine, await folders('transcripts'));
  const calendar = calendarFor(machine.zone, settings.dayStartHour);
  const context: Context = {
    machine,
    settings,
    calendar,
    run,
    worker,
    roots: args.has('transcripts') ? roots : undefined,
  };
  const readOnlyWorkspace = {
    ...context,
    vault: vault ?? (await vaultAt(machine.files, join(machine.cacheFolder, 'no-vault'))),
  };

  function workspace(): Workspace {
    if (vault) return readOnlyWorkspace;
    throw new Problem(
      `There is no vault at or above ${currentFolder}. Name one with --vault DIR; any folder will do.`,
    );
  }

  async function project(implied?: Project): Promise<Project> {
    const typed = args.value('project');
    const found =
      implied ??
      (await (typed
        ? resolveProject(readOnlyWorkspace, typed, currentFolder)
        : defaultProject(readOnlyWorkspace, currentFolder)));
    return { ...found, transcriptFolders: [...found.transcriptFolders, ...wholeFolders] };
  }

  async function projects(): Promise<Project[]> {
    const all = args.has('project') ? [] : await projectsOfVault(readOnlyWorkspace);
    if (all.length <= 1) return [all[0] && wholeFolders.length === 0 ? all[0] : await project()];
    if (wholeFolders.length === 0) return all;
    throw new UsageProblem(
      `${wholeFolders.join(', ')} can belong to only one project. Name it with --project.`,
    );
  }

  const today = calendar.dayOf(machine.now());
  return { ...args, today, readOnlyWorkspace, workspace, project, projects, path };
}

async function existingFolder({ files }: Machine, option: string, folder: string): Promise<string> {
  const stat = await files.stat(folder);
  if (stat?.isFolder) return folder;
  throw new Problem(
    `--${option}: ${folder} ${stat ? 'is a file' : 'does not exist'}. Give an existing folder.`,
  );
}

/** A folder that itself holds transcripts belongs to the project whole; any other is searched. */
async function sortTranscriptFolders({ files, home }: Machine, folders: readonly string[]) {
  const roots: string[] = [];
  const wholeFolders: string[] = [];
  for (const folder of folders) {
    const isWhole =
      !(await files.stat(join(folder, 'projects'))) &&
      !(await isCodexHome(files, folder)) &&
      (await listTranscripts(files, folder)).length > 0;
    if (isWhole) wholeFolders.push(collapseHome(folder, home));
    else roots.push(folder);
  }
  return { roots, wholeFolders };
}

const USUAL_CONFIG_FOLDER = '.obsidian';

/** Any folder serves. A user can rename the app's configuration folder, so look for the one that holds the plugin. */
async function vaultAt(files: Files, root: string): Promise<Vault> {
  const hidden = (await files.list(root)).filter(({ name, isFolder }) => isFolder && name.startsWith('.'));
  for (const name of [USUAL_CONFIG_FOLDER, ...hidden.map((entry) => entry.name)]) {
    const plugin = join(root, name, 'plugins', 'questlog');
    const manifest = await files.stat(join(plugin, 'manifest.json')).catch(() => undefined);
    if (manifest || (name === USUAL_CONFIG_FOLDER && (await files.stat(plugin))))
      return diskVault(files, root, name);
  }
  return diskVault(files, root, USUAL_CONFIG_FOLDER);
}

async function nearestVault(files: Files, folder: string): Promise<Vault | undefined> {
  const config = await files.stat(join(folder, USUAL_CONFIG_FOLDER)).catch(() => undefined);
  if (config?.isFolder) return vaultAt(files, folder);
  return folder === dirname(folder) ? undefined : nearestVault(files, dirname(folder));
}
