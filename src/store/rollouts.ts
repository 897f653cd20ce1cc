import { basename, dirname, join } from 'node:path';
import { type HistoryBase, rolloutIdsIn } from '../core/agents/codex/reader';
import { memoizeWeak } from '../core/collections';
import { expandHome } from '../core/projects/paths';
import { asObject, asText, parseJson } from '../core/text/json';
import { type Files, readText } from '../ports/files';
import { type Run, warnOnProblem } from '../ports/run';
import type { Context, ReadingContext } from '../ports/workspace';

// Where Codex keeps its rollouts, and what a rollout needs of the files around it.

const ROLLOUT_FOLDERS = ['sessions', 'archived_sessions'];
const DATED_FOLDER = /^\d{2,4}$/;
/** A thread that was reverted this often is a cycle. */
const LONGEST_CHAIN = 100;

export const withoutExtension = (path: string): string =>
  basename(path).replace(/(?:\.jsonl?)?(?:\.gz|\.zst)?$/i, '');

/** The folders that hold Codex's rollouts on this machine. None when Codex is switched off. */
export async function rolloutFolders({ machine, settings, roots, run }: Context): Promise<string[]> {
  if (settings.codex === false) return [];
  const homes = (roots ?? [machine.environment.CODEX_HOME ?? '', '~/.codex', ...settings.roots]).filter(
    Boolean,
  );
  const candidates = homes
    .map((home) => expandHome(home, machine.home))
    .flatMap((home) => [home, ...ROLLOUT_FOLDERS.map((name) => join(home, name))]);
  const found = new Set<string>();
  for (const folder of candidates.filter((path) => ROLLOUT_FOLDERS.includes(basename(path)))) {
    if (await warnOnProblem(run, holdsRollouts(machine.files, folder)))
      found.add((await machine.files.realPath(folder)) ?? folder);
  }
  return [...found];
}

/** Claude Code and PAI have folders called `sessions` too. */
const holdsRollouts = async (files: Files, folder: string): Promise<boolean> =>
  (await files.list(folder)).some(({ name, isFolder }) =>
    isFolder ? DATED_FOLDER.test(name) : rolloutIdsIn(withoutExtension(name)),
  );

export async function isCodexHome(files: Files, folder: string): Promise<boolean> {
  return (
    await Promise.all(ROLLOUT_FOLDERS.map((name) => holdsRollouts(files, join(folder, name))))
  ).includes(true);
}

/** The rollouts in a folder and in its folders of years, months and days. A plain file outranks its compressed twin. */
export async function listRollouts(files: Files, folder: string, depth = 3): Promise<string[]> {
  const entries = await files.list(folder);
  const names = new Set(entries.map(({ name }) => name));
  const found = entries.map(async ({ name, isFolder }) => {
    if (isFolder)
      return depth > 0 && DATED_FOLDER.test(name) ? listRollouts(files, join(folder, name), depth - 1) : [];
    const isRollout = /\.jsonl(?:\.gz|\.zst)?$/.test(name) && rolloutIdsIn(withoutExtension(name));
    return isRollout && !(name.endsWith('.zst') && names.has(name.slice(0, -'.zst'.length)))
      ? [join(folder, name)]
      : [];
  });
  return (await Promise.all(found)).flat();
}

/** The Codex home of a rollout, or else its own folder. */
function homeOf(path: string): string {
  let folder = dirname(path);
  while (DATED_FOLDER.test(basename(folder))) folder = dirname(folder);
  return ROLLOUT_FOLDERS.includes(basename(folder)) ? dirname(folder) : dirname(path);
}

/** An earlier file whose start a rollout has by reference. */
export interface Ancestor {
  readonly path: string;
  readonly end: number;
  readonly isSameThread: boolean;
}

/** Oldest first. `baseOf` reads a file's header. */
export async function ancestorsOf(
  context: ReadingContext,
  path: string,
  baseOf: (path: string) => Promise<HistoryBase | undefined>,
): Promise<Ancestor[]> {
  const idsOf = (file: string) => rolloutIdsIn(withoutExtension(file));
  const ancestors: Ancestor[] = [];
  for (let base = await baseOf(path); base && ancestors.length < LONGEST_CHAIN;) {
    const { rollout, end } = base;
    const home = homeOf(path);
    const folders = [dirname(path), ...ROLLOUT_FOLDERS.map((name) => join(home, name))];
    const rollouts = (
      await Promise.all(folders.map((folder) => listRollouts(context.machine.files, folder)))
    ).flat();
    const found = rollouts.find((file) => idsOf(file)?.rollout === rollout && file !== path);
    if (!found)
      context.run.warn(
        `${path} goes on from the rollout ${rollout}, which is gone. Only its own turns were read.`,
      );
    if (!found || ancestors.some((known) => known.path === found)) break;
    ancestors.unshift({ path: found, end, isSameThread: idsOf(found)?.thread === idsOf(path)?.thread });
    base = await baseOf(found);
  }
  return ancestors;
}

const namesIn = memoizeWeak<Run, Map<string, Promise<Map<string, string>>>>(() => new Map());

/** The name in Codex's index, where the last line about a thread wins. Empty when it has none. */
export async function threadNameOf(
  { machine, run }: ReadingContext,
  path: string,
  thread: string,
): Promise<string> {
  const index = join(homeOf(path), 'session_index.jsonl');
  async function read(): Promise<Map<string, string>> {
    const rows = ((await warnOnProblem(run, readText(machine.files, index))) ?? '')
      .split('\n')
      .map((line) => asObject(parseJson(line)));
    return new Map(rows.map(({ id, thread_name: name }) => [asText(id), asText(name)]));
  }
  const names = namesIn(run).get(index) ?? read();
  namesIn(run).set(index, names);
  return (await names).get(thread) ?? '';
}
