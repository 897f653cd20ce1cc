import { join } from 'node:path';
import { sumBy } from '../core/collections';
import { expandHome } from '../core/projects/paths';
import { questsFolder } from '../core/projects/project';
import { DEFAULT_MODEL_COMMAND, splitCommand } from '../core/refine/plan';
import { baseName } from '../core/text/file-name';
import { plural } from '../core/text/wording';
import { DAY } from '../core/time/calendar';
import { readText } from '../ports/files';
import { searchPath } from '../ports/machine';
import { warnOnProblem } from '../ports/run';
import { type Context, onDisk, type Workspace } from '../ports/workspace';
import { transcriptsOf } from '../store/merge-sources';
import { gitRepositoriesOf, repositoriesOf } from '../store/ownership';
import { readTranscript } from '../store/read-transcript';
import { readDeviceSettings } from '../store/settings';
import { expectedRepositories } from '../store/state';
import { openStore, type Store } from '../store/store';
import { allTranscripts, unreadableTranscripts } from '../store/transcripts';
import { projectsOfVault } from './projects/vault-projects';

/** One finding about the set-up. It holds counts and project names, but no path and no word of a session. */
export interface Check {
  readonly name: string;
  readonly status: 'ok' | 'warn' | 'fail';
  /** What was found and, unless all is well, how to mend it. */
  readonly text: string;
}

const SOON = 7 * DAY;

/** Writes nothing to the vault, and never runs the model's program. */
export async function checkSetUp(workspace: Workspace): Promise<Check[]> {
  const { modelCommand, gitPath } = await readDeviceSettings(workspace.machine);
  // Warnings name files, and a quest file is named after a prompt. So they are only counted.
  const warnings = new Set<string>();
  const quiet = {
    ...workspace,
    run: { ...workspace.run, warn: (message: string) => void warnings.add(message) },
  };

  const checks = [await checkGit(quiet, gitPath), await checkTranscripts(quiet)];
  const projects = await projectsOfVault(quiet);
  const stores: Store[] = [];
  for (const project of projects) {
    const store = await warnOnProblem(quiet.run, openStore(quiet, project));
    checks.push({
      name: `Project ${project.slug}`,
      ...(store ? await checkProject(store) : UNREADABLE_STATE),
    });
    if (store) stores.push(store);
  }
  if (projects.length === 0) {
    checks.push({
      name: 'Projects',
      status: 'warn',
      text: 'This vault has none yet. Add them in the settings, or run `questlog sync --all`.',
    });
  }
  return [
    ...checks,
    await checkModel(quiet, modelCommand),
    await checkExpiry(stores),
    await checkSyncing(stores),
    checkRecords(warnings.size),
  ];
}

export const describeChecks = (checks: readonly Check[]): string =>
  checks.map(({ name, status, text }) => `- ${status.toUpperCase()} ${name}: ${text}`).join('\n');

async function checkGit({ machine, run }: Context, gitPath: string): Promise<Check> {
  const result = await machine.programs.run([expandHome(gitPath, machine.home) || 'git', '--version'], {
    signal: run.signal,
  });
  const found = result.kind === 'exited' && /^git version \S+/.exec(result.output)?.[0];
  if (found) return { name: 'Git', status: 'ok', text: `Found ${found}.` };
  return {
    name: 'Git',
    status: 'fail',
    text: 'Git was not found or does not run, so catching up writes no pages. Install it, or give its path in the settings.',
  };
}

async function checkTranscripts(context: Context): Promise<Check> {
  const name = 'Transcript folders';
  const transcripts = await allTranscripts(context);
  const closed = (await unreadableTranscripts(context, [], () => true)).length;
  if (closed > 0) {
    return {
      name,
      status: 'fail',
      text: `${plural(closed, 'file or folder', 'files or folders')} cannot be read. Catch up to see which, and check the permissions.`,
    };
  }
  if (transcripts.length > 0)
    return { name, status: 'ok', text: `Found ${plural(transcripts.length, 'transcript')}.` };
  return {
    name,
    status: 'warn',
    text: 'No transcripts were found. If your agent keeps them elsewhere, add that folder in the settings, or name it with --transcripts.',
  };
}

type Finding = Omit<Check, 'name'>;

const UNREADABLE_STATE: Finding = {
  status: 'fail',
  text: 'Its state.md is of a newer Questlog or cannot be read. Update Questlog, or let your sync tool fetch the file.',
};

async function checkProject(store: Store): Promise<Finding> {
  const { workspace, project } = store;
  // A cached session gives no warnings, so each transcript is read again for them.
  for (const { path } of store.sessions.flatMap(transcriptsOf)) await readTranscript(workspace, path);
  const sessions = await store.list();
  const kept = sessions.filter(({ questPath }) => questPath).length;
  const counts = `${plural(sessions.length, 'session')}, ${kept} kept in the vault.`;

  const repositories = await gitRepositoriesOf(workspace, project);
  for (const folder of repositories) {
    const log = workspace.machine.git.open(folder, workspace.run).then((reader) => reader.log(() => false));
    if (await warnOnProblem({ ...workspace.run, warn: () => undefined }, log)) continue;
    return {
      status: 'fail',
      text: `${counts} Git cannot read its history, so its pages wait. Run \`git log\` there to see why.`,
    };
  }
  const isMissing =
    project.repositories.length > 0 && (await repositoriesOf(workspace, project)).length === 0;
  if (isMissing || repositories.length < expectedRepositories(project, store.state.project)) {
    return {
      status: 'warn',
      text: `${counts} Its repository is missing on this machine. Mount it, or give the project its new folder.`,
    };
  }
  if (sessions.length === 0)
    return { status: 'warn', text: 'No sessions were found. Check its folders in the settings.' };
  return {
    status: 'ok',
    text:
      repositories.length > 0 ? counts : `${counts} It has no Git repository, so its notes list no commits.`,
  };
}

async function checkModel({ machine }: Context, command: string): Promise<Check> {
  const name = 'Model';
  const [program = ''] = splitCommand(command.trim() || DEFAULT_MODEL_COMMAND);
  const places = /[\\/]/.test(program)
    ? [expandHome(program, machine.home)]
    : searchPath(machine.environment).map((folder) => join(folder, program));
  for (const path of places.flatMap((place) => [place, `${place}.exe`])) {
    const stat = await machine.files.stat(path).catch(() => undefined);
    if (stat?.isFolder === false)
      return { name, status: 'ok', text: `Found the program ${baseName(program)}. It was not run.` };
  }
  return {
    name,
    status: 'warn',
    text: `The program ${baseName(program)} was not found. Only refining needs it: install it, or set another model command.`,
  };
}

async function checkExpiry(stores: readonly Store[]): Promise<Check> {
  const name = 'Sessions about to expire';
  let count = 0;
  for (const store of stores) {
    const deadline = store.workspace.machine.now() + SOON;
    count += (await store.list()).filter(
      ({ isCurrent, expires = Infinity }) => !isCurrent && expires < deadline,
    ).length;
  }
  if (count === 0)
    return { name, status: 'ok', text: 'No session that the vault lacks expires within a week.' };
  return {
    name,
    status: 'warn',
    text: `Claude Code may delete ${plural(count, 'session')} within a week that the vault has not kept. Catch up now (\`questlog sync\`).`,
  };
}

async function checkSyncing(stores: readonly Store[]): Promise<Check> {
  const counts = { exposed: 0, awaited: 0, damaged: 0, copies: 0 };
  for (const { workspace, project, found, sessions } of stores) {
    const ignored = await readText(
      workspace.machine.files,
      onDisk(workspace, `${questsFolder(project)}/.gitignore`),
    );
    if (!/^\*$/m.test(ignored ?? '')) counts.exposed += found.questFolder.names.size;
    counts.awaited += found.questFolder.awaited.length;
    counts.damaged += found.questFolder.unreadable.length;
    counts.copies += sumBy(sessions, ({ quests }) => Math.max(0, quests.length - 1));
  }
  const troubles = [
    [
      counts.exposed,
      'not ignored by Git, although they hold every prompt. Catching up writes a missing .gitignore',
    ],
    [counts.awaited, 'not downloaded. Let your sync tool fetch them'],
    [counts.damaged, 'damaged or of a newer Questlog. Restore them from a backup, or update'],
    [counts.copies, 'conflict copies. Catch up to merge them, and then delete them'],
  ] as const;
  const text = troubles
    .flatMap(([count, trouble]) => (count > 0 ? `${plural(count, 'quest file')}: ${trouble}.` : []))
    .join(' ');
  return {
    name: 'Sync and ignore files',
    status: text ? 'warn' : 'ok',
    text: text || 'Every quest file is here, readable and ignored by Git.',
  };
}

const checkRecords = (warnings: number): Check => ({
  name: 'Unreadable records',
  status: warnings > 0 ? 'warn' : 'ok',
  text:
    warnings > 0
      ? `Reading gave ${plural(warnings, 'warning')}, such as for a damaged line. The rest was read. Catching up names each file and line when it first reads them.`
      : 'Every record of these projects’ transcripts was read.',
});
