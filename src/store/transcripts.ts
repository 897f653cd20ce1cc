import { join } from 'node:path';
import { rolloutIdsIn } from '../core/agents/codex/reader';
import { reachableFolder } from '../core/projects/paths';
import type { Files, FileStat } from '../ports/files';
import { warnOnProblem } from '../ports/run';
import { type Context, oncePerRun } from '../ports/workspace';
import { type Cache, cachePath, openCache, stampOf } from './cache';
import { readTranscriptHead, type TranscriptHead } from './read-transcript';
import { listRollouts, rolloutFolders, sessionIdOf } from './rollouts';
import { claudeRoots, closedFolders } from './roots';
import { subagentFilesIn } from './subagent-files';

/** A transcript with a conversation in it, known by its first records alone. */
export interface TranscriptFile extends FileStat, TranscriptHead {
  readonly id: string;
  readonly path: string;
  /** The transcript folder, also for a file that PAI moved into its `sessions/`. */
  readonly folder: string;
  /** The files in the session's own folder. A subagent in the background works on while the transcript rests. */
  readonly subagents: readonly (FileStat & { readonly path: string })[];
}

const TRANSCRIPT_EXTENSION = /\.jsonl(\.gz)?$/i;
const NOT_A_SESSION = /^agent-|^\.|\.orphaned-|^(?:history|session_index)\.jsonl$/;
type Head = TranscriptHead | null;

interface Scan {
  readonly transcripts: readonly TranscriptFile[];
  /** The folder or those of its files that could not be read, and so may hold any session. */
  readonly unreadable: readonly string[];
}

/** The folders below the roots, and the roots that cannot be listed. `-` holds PAI's own runs. */
const foldersUnderRoots = oncePerRun(async (context) => {
  const folders: string[] = [];
  const closedRoots = await closedFolders(context);
  for (const { projectsFolder } of await claudeRoots(context)) {
    const entries = await warnOnProblem(context.run, context.machine.files.list(projectsFolder));
    if (!entries) closedRoots.push(projectsFolder);
    for (const { isFolder, name } of entries ?? [])
      if (isFolder && name !== '-') folders.push(join(projectsFolder, name));
  }
  return { folders: [...new Set([...folders, ...(await rolloutFolders(context))])], closedRoots };
});

/** Every transcript under the roots, of whichever project. */
export async function allTranscripts(context: Context): Promise<TranscriptFile[]> {
  const { folders } = await foldersUnderRoots(context, '');
  const found: (readonly TranscriptFile[])[] = [];
  for (const folder of folders) {
    context.run.progress('Finding sessions', found.length, folders.length);
    found.push(await transcriptsIn(context, folder));
  }
  return found.flat();
}

export const transcriptsIn = async (context: Context, folder: string): Promise<readonly TranscriptFile[]> =>
  (await scan(context, folder)).transcripts;

/** What could not be read of the roots, of `named` folders, and of the folders under the roots that pass the test. */
export async function unreadableTranscripts(
  context: Context,
  named: readonly string[],
  concerns: (folder: string) => boolean,
): Promise<string[]> {
  const { folders, closedRoots } = await foldersUnderRoots(context, '');
  const scans = await Promise.all(
    [...new Set([...named, ...folders.filter(concerns)])].map((folder) => scan(context, folder)),
  );
  return [...closedRoots, ...scans.flatMap(({ unreadable }) => unreadable)];
}

const scan = oncePerRun(async (context, folder): Promise<Scan> => {
  const { machine, run } = context;
  const listed = await warnOnProblem(run, listFiles(machine.files, folder));
  if (!listed?.length) return { transcripts: [], unreadable: listed ? [] : [folder] };

  const heads = await openCache<Head>(machine, cachePath(machine, folder));
  const transcripts: TranscriptFile[] = [];
  const unreadable: string[] = [];
  const stats = await Promise.all(listed.map(({ path }) => warnOnProblem(run, machine.files.stat(path))));
  const ownFolders = await warnOnProblem(run, machine.files.list(folder));
  const hasFolder = new Set(ownFolders?.map(({ name }) => name));
  for (const [index, { id, path }] of listed.entries()) {
    await run.yieldToUi();
    const stat = stats[index];
    const head = stat && (await headOf(context, heads, path, stampOf(stat)));
    if (head === undefined && (await isUnreadable(machine.files, path))) unreadable.push(path);
    if (!stat || !head || head.cwd.includes('ClaudeProbe')) continue;
    const subagents = hasFolder.has(id)
      ? await warnOnProblem(run, subagentsIn(machine.files, join(folder, id)))
      : [];
    const cwd = reachableFolder(head.cwd, path);
    transcripts.push({ id, path, folder, ...stat, ...head, cwd, subagents: subagents ?? [] });
  }
  const paths = new Set(listed.map(({ path }) => path));
  await heads.save((path) => paths.has(path));
  return { transcripts, unreadable };
});

async function listFiles(files: Files, folder: string): Promise<{ id: string; path: string }[]> {
  const rollouts = (await listRollouts(files, folder)).map((path) => ({ id: sessionIdOf(path), path }));
  return [...(await listTranscripts(files, folder)).filter(({ id }) => !rolloutIdsIn(id)), ...rollouts];
}

async function subagentsIn(files: Files, folder: string): Promise<TranscriptFile['subagents']> {
  const found = (await subagentFilesIn(files, folder)).map(async ({ path }) => {
    const stat = await files.stat(path);
    return stat ? [{ path, ...stat }] : [];
  });
  return (await Promise.all(found)).flat();
}

/** As opposed to gone, or readable but holding nothing that we understand. */
async function isUnreadable(files: Files, path: string): Promise<boolean> {
  try {
    if (await files.stat(path)) for await (const chunk of files.chunks(path, 1)) return chunk.length === 0;
    return false;
  } catch {
    return true;
  }
}

/** Null for a file without a conversation. Undefined for one that gave only warnings: it is tried, and reported, again next time. */
async function headOf(
  context: Context,
  heads: Cache<Head>,
  path: string,
  stamp: string,
): Promise<Head | undefined> {
  const known = heads.get(path, stamp);
  if (known !== undefined) return known;
  const warnings: string[] = [];
  const run = { ...context.run, warn: (message: string) => void warnings.push(message) };
  const head = (await readTranscriptHead({ ...context, run }, path)) ?? null;
  for (const message of warnings) context.run.warn(message);
  if (warnings.length === 0) heads.set(path, stamp, head);
  return head ?? (warnings.length === 0 ? null : undefined);
}

/** By name alone. Subagents and set-aside copies are left out. */
export async function listTranscripts(files: Files, folder: string): Promise<{ id: string; path: string }[]> {
  const listIn = async (parent: string) =>
    (await files.list(parent))
      .filter(
        ({ name, isFolder }) => !isFolder && TRANSCRIPT_EXTENSION.test(name) && !NOT_A_SESSION.test(name),
      )
      .map(({ name }) => ({ id: name.replace(TRANSCRIPT_EXTENSION, ''), path: join(parent, name) }));
  return (await Promise.all([listIn(folder), listIn(join(folder, 'sessions'))])).flat();
}
