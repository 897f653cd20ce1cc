import type { Quest } from '../core/analysis/refinement/refinement';
import { decodeQuest, encodeQuest, readQuestHeader } from '../core/formats/quest-file';
import type { State } from '../core/formats/state';
import { Problem } from '../core/problem';
import { isNamedFor, questName } from '../core/projects/file-names';
import { type Project, questsFolder } from '../core/projects/project';
import { baseName, nameKey } from '../core/text/file-name';
import { isLinkable } from '../core/text/quote';
import type { FileStat } from '../ports/files';
import { type Run, warnOnProblem } from '../ports/run';
import { onDisk, type ReadingContext, type Vault, type Workspace } from '../ports/workspace';
import { type Cache, cachePath, openCache, stampOf } from './cache';
import { appendState, linkFromState } from './state';

/** A quest file, known by its header alone. */
export interface QuestFile extends FileStat {
  /** In the vault. */
  readonly path: string;
  readonly id: string;
  readonly start: number;
}

type QuestIdentity = Pick<QuestFile, 'id' | 'start'>;

/** What a project's Quests folder holds. */
export interface QuestFolder {
  readonly files: readonly QuestFile[];
  /** Names of quest files that a sync tool has yet to download. */
  readonly awaited: readonly string[];
  /** Names of quest files that are damaged or of a newer format. */
  readonly unreadable: readonly string[];
  /** The `nameKey` of every file there. */
  readonly names: ReadonlySet<string>;
  readonly headers: Cache<QuestIdentity>;
}

const ICLOUD_PLACEHOLDER = /^\.(.+\.quest)\.icloud$/;

export async function listQuestFiles(workspace: Workspace, project: Project): Promise<QuestFolder> {
  const { machine, run } = workspace;
  const folder = questsFolder(project);
  const listed = (await machine.files.list(onDisk(workspace, folder))).map(({ name }) => name);
  const present = listed.filter((name) => name.endsWith('.quest') && !name.startsWith('.'));
  const awaited = listed
    .flatMap((name) => ICLOUD_PLACEHOLDER.exec(name)?.[1] ?? [])
    .filter((name) => !present.includes(name));
  const stats = await Promise.all(
    present.map((name) => warnOnProblem(run, machine.files.stat(onDisk(workspace, `${folder}/${name}`)))),
  );

  const headers = await openCache<QuestIdentity>(machine, cachePath(machine, onDisk(workspace, folder)));
  const files: QuestFile[] = [];
  const unreadable: string[] = [];
  for (const [index, name] of present.entries()) {
    const stat = stats[index];
    if (!stat?.size) {
      awaited.push(name);
      continue;
    }
    await run.yieldToUi();
    const path = `${folder}/${name}`;
    const known = headers.get(name, stampOf(stat));
    // A file that iCloud has evicted keeps its name and size, and only fails to be read.
    const bytes = known ? undefined : await warnOnProblem(run, readQuestBytes(workspace, path));
    const header =
      known ??
      (bytes &&
        (await warnOnProblem(
          run,
          Promise.resolve().then(() => readQuestHeader(bytes, path)),
        )));
    if (header) {
      const { id, start } = header;
      headers.set(name, stampOf(stat), { id, start });
      files.push({ path, ...stat, id, start });
    } else (bytes ? unreadable : awaited).push(name);
  }
  const names = new Set([...present, ...awaited].map(nameKey));
  await headers.save((name) => names.has(nameKey(name)));

  for (const name of awaited) {
    run.warn(`${folder}/${name} is empty or not downloaded yet. Let your sync tool fetch it.`);
  }
  return { files, awaited, unreadable, names, headers };
}

export async function readQuest(workspace: Workspace, path: string): Promise<Quest> {
  return decodeQuest(await readQuestBytes(workspace, path), path, workspace.run);
}

export async function readQuestBytes(
  workspace: Pick<ReadingContext, 'machine'> & { readonly vault: Pick<Vault, 'root'> },
  path: string,
): Promise<Uint8Array> {
  const bytes = await workspace.machine.files.read(onDisk(workspace, path));
  if (!bytes) throw new Problem(`${path} is no longer there.`);
  return bytes;
}

/** A quest file that has yet to be written. */
export interface PackedQuest extends QuestIdentity {
  readonly bytes: Uint8Array;
}

export async function packQuest(quest: Quest, run: Run): Promise<PackedQuest> {
  const { id, start } = quest.session;
  return { id, start, bytes: await encodeQuest(quest, run) };
}

/** Names, writes and removes the files of one Quests folder, and keeps them safe. Use it while holding the lock. */
export class QuestWriter {
  readonly #names: Set<string>;
  readonly #newNames = new Map<string, string>();
  readonly #linked: Set<string>;

  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
    private readonly found: QuestFolder,
    { linked }: State,
  ) {
    this.#names = new Set(found.names);
    this.#linked = new Set(linked);
  }

  /** The path that a session's first quest file gets. Writes nothing. */
  pathFor(id: string, goal: string): string {
    const name = this.#newNames.get(id) ?? questName(goal, id, this.#names);
    this.#newNames.set(id, name);
    this.#names.add(nameKey(name));
    return `${questsFolder(this.project)}/${name}`;
  }

  async write({ id, start, bytes }: PackedQuest, path: string, isReplacing: boolean): Promise<QuestFile> {
    const { machine, vault, onChange } = this.workspace;
    await this.#ignoreInGit();
    if (isReplacing) await machine.files.replace(onDisk(this.workspace, path), bytes);
    else if (!(await vault.create(path, bytes))) throw new Problem(`${path} appeared just now. Run again.`);
    onChange?.('sessions');
    await this.#link([path]);

    const stat = await machine.files.stat(onDisk(this.workspace, path));
    if (!stat) throw new Problem(`${path} vanished just after it was written. Run again.`);
    this.found.headers.set(baseName(path), stampOf(stat), { id, start });
    return { ...stat, path, id, start };
  }

  async remove(id: string): Promise<void> {
    const { files, unreadable } = this.found;
    const damaged = unreadable
      .filter((name) => isNamedFor(id, name))
      .map((name) => `${questsFolder(this.project)}/${name}`);
    for (const path of [...files.filter((file) => file.id === id).map((file) => file.path), ...damaged]) {
      await this.workspace.vault.remove(path);
    }
  }

  /** Makes up for what a killed run, a sync tool or an earlier version left undone. */
  async protect(): Promise<void> {
    if (this.found.names.size > 0) await this.#ignoreInGit();
    await this.#link(this.found.files.map(({ path }) => path));
  }

  /**
   * Many vaults are repositories, and quest files hold every prompt. Obsidian Sync does not carry the .gitignore, so a
   * missing one is always written again. A user who wants the files in Git empties it.
   */
  async #ignoreInGit(): Promise<void> {
    const { workspace, project } = this;
    const path = onDisk(workspace, `${questsFolder(project)}/.gitignore`);
    if (await workspace.machine.files.stat(path)) return;
    await appendState(workspace, project, []);
    await workspace.machine.files.create(path, '*\n');
  }

  async #link(paths: readonly string[]): Promise<void> {
    const unlinked = paths.filter((path) => isLinkable(path) && !this.#linked.has(baseName(path)));
    if (unlinked.length > 0) await linkFromState(this.workspace, this.project, unlinked);
    for (const path of unlinked) this.#linked.add(baseName(path));
  }
}
