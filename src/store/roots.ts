import { basename, dirname, join } from 'node:path';
import * as v from 'valibot';
import { expandHome } from '../core/projects/paths';
import { parseJsonAs } from '../core/text/json';
import { DAY } from '../core/time/calendar';
import { readText } from '../ports/files';
import { warnOnProblem } from '../ports/run';
import { type Context, oncePerRun, type Workspace } from '../ports/workspace';
import type { TranscriptFile } from './transcripts';

const DEFAULT_CLEANUP_DAYS = 30;

/** One of Claude Code's configuration folders. */
interface Root {
  /** Holds history.jsonl and settings.json. Undefined for a bare folder of transcript folders. */
  readonly configFolder?: string;
  readonly projectsFolder: string;
}

/** An agent's usual folders and those of the settings, unless the run names its own. They need not exist. */
export const agentFolders = ({ machine, settings, roots }: Context, usual: readonly string[]): string[] =>
  (roots ?? [...usual, ...settings.roots]).filter(Boolean).map((folder) => expandHome(folder, machine.home));

/** Where Claude Code's sessions are looked for. */
export const searchedFolders = (context: Context): string[] =>
  agentFolders(context, [
    context.machine.environment.CLAUDE_CONFIG_DIR ?? '',
    '~/.claude',
    '~/.config/claude',
  ]);

export async function claudeRoots(context: Context): Promise<Root[]> {
  const roots = new Map<string, Root>();
  for (const folder of searchedFolders(context)) {
    const root = await warnOnProblem(context.run, rootAt(context, folder));
    if (root) roots.set(root.projectsFolder, root);
  }
  return [...roots.values()];
}

/** The searched folders that are there but cannot be entered, and so may hold any session. */
export async function closedFolders(context: Context): Promise<string[]> {
  const closed: string[] = [];
  for (const folder of searchedFolders(context))
    await rootAt(context, folder).catch(() => closed.push(folder));
  return closed;
}

const rootAt = oncePerRun(async ({ machine: { files } }, given): Promise<Root | undefined> => {
  const folder = await files.realPath(given);
  if (!folder) return undefined;
  const projectsFolder = join(folder, 'projects');
  const isConfigFolder =
    (await files.stat(projectsFolder)) ?? (await files.stat(join(folder, 'history.jsonl')));
  if (isConfigFolder) {
    return { configFolder: folder, projectsFolder: (await files.realPath(projectsFolder)) ?? projectsFolder };
  }
  return {
    configFolder: basename(folder) === 'projects' ? dirname(folder) : undefined,
    projectsFolder: folder,
  };
});

const ClaudeSettingsSchema = v.object({ cleanupPeriodDays: v.pipe(v.number(), v.gtValue(0)) });

/** How many idle days Claude Code leaves the transcripts of a configuration folder. */
const cleanupDays = oncePerRun(async ({ machine }, configFolder): Promise<number> => {
  const text = await readText(machine.files, join(configFolder, 'settings.json')).catch(() => '');
  return parseJsonAs(ClaudeSettingsSchema, text)?.cleanupPeriodDays ?? DEFAULT_CLEANUP_DAYS;
});

/** When Claude Code may delete a transcript. */
export async function expiryOf(
  workspace: Workspace,
  transcript: TranscriptFile | undefined,
): Promise<number | undefined> {
  if (!transcript || transcript.neverExpires) return undefined;
  const configFolder = dirname(dirname(transcript.folder));
  return transcript.modified + (await cleanupDays(workspace, configFolder)) * DAY;
}
