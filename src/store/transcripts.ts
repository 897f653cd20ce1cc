import { join } from 'node:path';
import type { Session } from '../core/session/session';
import type { Files, FileStat } from '../ports/files';
import { warnOnProblem } from '../ports/run';
import { type Context, oncePerRun } from '../ports/workspace';
import { type Cache, cachePath, openCache, stampOf } from './cache';
import { readPromptHistory, readTranscriptHead, type TranscriptHead } from './read-transcript';
import { claudeRoots, type Root } from './roots';

/** A transcript with a conversation in it, known by its first records alone. */
export interface TranscriptFile extends FileStat {
  readonly id: string;
  readonly path: string;
  /** The transcript folder, also for a file that PAI moved into its `sessions/`. */
  readonly folder: string;
  /** The first working folder, as written. */
  readonly cwd: string;
  readonly start: number;
}

const TRANSCRIPT_EXTENSION = /\.jsonl(\.gz)?$/i;
const NOT_A_SESSION = /^agent-|^\.|\.orphaned-|^history\.jsonl$/;
type Head = TranscriptHead | null;

/** The folders below a root. `-` holds PAI's own runs. */
async function transcriptFoldersOf({ machine, run }: Context, root: Root): Promise<string[]> {
  const entries = (await warnOnProblem(run, machine.files.list(root.projectsFolder))) ?? [];
  return entries
    .filter(({ isFolder, name }) => isFolder && name !== '-')
    .map(({ name }) => join(root.projectsFolder, name));
}

/** Every transcript under the roots, of whichever project. */
export async function allTranscripts(context: Context): Promise<TranscriptFile[]> {
  const roots = await claudeRoots(context);
  const folders = (await Promise.all(roots.map((root) => transcriptFoldersOf(context, root)))).flat();
  const found: (readonly TranscriptFile[])[] = [];
  for (const folder of folders) {
    context.run.progress('Finding sessions', found.length, folders.length);
    found.push(await transcriptsIn(context, folder));
  }
  return found.flat();
}

export const transcriptsIn = oncePerRun(async (context, folder): Promise<readonly TranscriptFile[]> => {
  const { machine, run } = context;
  const listed = (await warnOnProblem(run, listTranscripts(machine.files, folder))) ?? [];
  if (listed.length === 0) return [];

  const heads = await openCache<Head>(machine, cachePath(machine, folder));
  const stats = await Promise.all(listed.map(({ path }) => warnOnProblem(run, machine.files.stat(path))));
  const transcripts: TranscriptFile[] = [];
  for (const [index, { id, path }] of listed.entries()) {
    const stat = stats[index];
    if (!stat) continue;
    await run.yieldToUi();
    const head = await headOf(context, heads, path, stampOf(stat));
    if (head && !head.cwd.includes('ClaudeProbe')) transcripts.push({ id, path, folder, ...stat, ...head });
  }
  const paths = new Set(listed.map(({ path }) => path));
  await heads.save((path) => paths.has(path));
  return transcripts;
});

/** Null for a file without a conversation. One that gave a warning is tried, and reported, again next time. */
async function headOf(context: Context, heads: Cache<Head>, path: string, stamp: string): Promise<Head> {
  const known = heads.get(path, stamp);
  if (known !== undefined) return known;
  const warnings: string[] = [];
  const run = { ...context.run, warn: (message: string) => void warnings.push(message) };
  const head = (await readTranscriptHead({ ...context, run }, path)) ?? null;
  for (const message of warnings) context.run.warn(message);
  if (warnings.length === 0) heads.set(path, stamp, head);
  return head;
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

/** A session as history.jsonl knows it. That file outlives the cleanup, but holds only the prompts. */
export interface PromptRecord {
  readonly id: string;
  readonly path: string;
  readonly cwd: string;
  readonly start: number;
  readonly end: number;
}

const readOnce = oncePerRun(readPromptHistory);

export async function allPromptRecords(context: Context): Promise<PromptRecord[]> {
  const found: (readonly PromptRecord[] | undefined)[] = [];
  for (const { configFolder } of await claudeRoots(context)) {
    if (configFolder) {
      found.push(await warnOnProblem(context.run, recordsIn(context, join(configFolder, 'history.jsonl'))));
    }
  }
  return found.flatMap((records) => records ?? []);
}

const recordsIn = oncePerRun(async (context, path): Promise<readonly PromptRecord[]> => {
  const stat = await context.machine.files.stat(path);
  if (!stat) return [];
  const cache = await openCache<Omit<PromptRecord, 'path'>[]>(
    context.machine,
    cachePath(context.machine, path),
  );
  const index = await cache.recall(path, stampOf(stat), async () =>
    (await readOnce(context, path)).map(({ cwd, session: { id, start, end } }) => ({ id, cwd, start, end })),
  );
  await cache.save();
  return index.map((record) => ({ ...record, path }));
});

export async function readPrompts(
  context: Context,
  { path, id }: PromptRecord,
): Promise<Session | undefined> {
  return (await readOnce(context, path)).find(({ session }) => session.id === id)?.session;
}
