import { basename, dirname, join } from 'node:path';
import { type HistoryBase, rolloutIdsIn } from '../core/agents/codex/reader';
import { asObject, asText, parseJson } from '../core/text/json';
import { type Files, readText } from '../ports/files';
import { warnOnProblem } from '../ports/run';
import { type Context, oncePerRun, type ReadingContext } from '../ports/workspace';
import { agentFolders } from './roots';

// Where Codex keeps its rollouts, and what a rollout needs of the files around it.

const ROLLOUT_FOLDERS = ['sessions', 'archived_sessions'];
const DATED_FOLDER = /^\d{2,4}$/;
/** A thread that was reverted this often is a cycle. */
const LONGEST_CHAIN = 100;

const withoutExtension = (path: string): string =>
  basename(path).replace(/(?:\.jsonl?)?(?:\.gz|\.zst)?$/i, '');

export const rolloutIdsOf = (path: string): ReturnType<typeof rolloutIdsIn> =>
  rolloutIdsIn(withoutExtension(path));

/** The file's name without its extension. A thread of Codex's can span files, and goes by the id in their names. */
export const sessionIdOf = (path: string): string => rolloutIdsOf(path)?.thread ?? withoutExtension(path);

/** The folders that hold Codex's rollouts on this machine. None when Codex is switched off. */
export async function rolloutFolders(context: Context): Promise<string[]> {
  const { machine, settings, run } = context;
  if (settings.codex === false) return [];
  const homes = agentFolders(context, [machine.environment.CODEX_HOME ?? '', '~/.codex']);
  const candidates = homes.flatMap((home) => [home, ...ROLLOUT_FOLDERS.map((name) => join(home, name))]);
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
    isFolder ? DATED_FOLDER.test(name) : rolloutIdsOf(name),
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
    const isRollout = /\.jsonl(?:\.gz|\.zst)?$/.test(name) && rolloutIdsOf(name);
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
interface Ancestor {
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
  const ancestors: Ancestor[] = [];
  for (let base = await baseOf(path); base && ancestors.length < LONGEST_CHAIN;) {
    const { rollout, end } = base;
    const home = homeOf(path);
    const folders = [dirname(path), ...ROLLOUT_FOLDERS.map((name) => join(home, name))];
    const rollouts = (
      await Promise.all(folders.map((folder) => listRollouts(context.machine.files, folder)))
    ).flat();
    const found = rollouts.find((file) => rolloutIdsOf(file)?.rollout === rollout && file !== path);
    if (!found)
      context.run.warn(
        `${path} goes on from the rollout ${rollout}, which is gone. Only its own turns were read.`,
      );
    if (!found || ancestors.some((known) => known.path === found)) break;
    ancestors.unshift({
      path: found,
      end,
      isSameThread: rolloutIdsOf(found)?.thread === rolloutIdsOf(path)?.thread,
    });
    base = await baseOf(found);
  }
  return ancestors;
}

const namesIn = oncePerRun(async ({ machine, run }: ReadingContext, index) => {
  const text = (await warnOnProblem(run, readText(machine.files, index))) ?? '';
  const rows = text.split('\n').map((line) => asObject(parseJson(line)));
  return new Map(rows.map(({ id, thread_name: name }) => [asText(id), asText(name)]));
});

/** The name in Codex's index, where the last line about a thread wins. Empty when it has none. */
export async function threadNameOf(context: ReadingContext, path: string): Promise<string> {
  const names = await namesIn(context, join(homeOf(path), 'session_index.jsonl'));
  return names.get(sessionIdOf(path)) ?? '';
}
