import { join } from 'node:path';
import type { Session } from '../core/session/session';
import { warnOnProblem } from '../ports/run';
import { type Context, oncePerRun } from '../ports/workspace';
import { cachePath, openCache, stampOf } from './cache';
import { readPromptHistory } from './read-transcript';
import { claudeRoots } from './roots';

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
  const { machine } = context;
  const stat = await machine.files.stat(path);
  if (!stat) return [];
  const cache = await openCache<Omit<PromptRecord, 'path'>[]>(machine, cachePath(machine, path));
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
