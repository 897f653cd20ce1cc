import type { Quest } from '../core/analysis/refinement/refinement';
import { reverified } from '../core/analysis/refinement/verify';
import { decodeQuest, encodeQuest, readQuestHeader } from '../core/formats/quest-file';
import { Problem } from '../core/problem';
import { type Project, questsFolder } from '../core/projects/project';
import { mergeSessions, remask } from '../core/session/merge';
import type { Session } from '../core/session/session';
import { nameKey } from '../core/text/file-name';
import type { FileStat } from '../ports/files';
import { warnOnProblem } from '../ports/run';
import { maskerFor, onDisk, type Workspace } from '../ports/workspace';
import { cachePath, openCache, stampOf } from './cache';
import type { ReadTranscript } from './read-ahead';
import type { SessionSources } from './sources';
import { appendState } from './state';
import { readPrompts } from './transcripts';

/** A quest file, known by its header alone. */
export interface QuestFile extends FileStat {
  /** In the vault. */
  readonly path: string;
  readonly id: string;
  readonly start: number;
}

/** What a project's Quests folder holds. */
export interface QuestFolder {
  readonly files: readonly QuestFile[];
  /** Names of quest files that a sync tool has yet to download. */
  readonly awaited: readonly string[];
  /** Names of quest files that are damaged or of a newer format. */
  readonly unreadable: readonly string[];
  /** The `nameKey` of every file there. */
  readonly names: ReadonlySet<string>;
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

  const headers = await openCache<Pick<QuestFile, 'id' | 'start'>>(
    machine,
    cachePath(machine, onDisk(workspace, folder)),
  );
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
    const header = await warnOnProblem(
      run,
      headers.recall(name, stampOf(stat), () => readHeader(workspace, path)),
    );
    if (header) files.push({ path, ...stat, ...header });
    else unreadable.push(name);
  }
  const names = new Set([...present, ...awaited].map(nameKey));
  await headers.save((name) => names.has(nameKey(name)));

  for (const name of awaited) {
    run.warn(`${folder}/${name} is empty or not downloaded yet. Let your sync tool fetch it.`);
  }
  return { files, awaited, unreadable, names };
}

async function readHeader(workspace: Workspace, path: string) {
  const { id, start } = readQuestHeader(await bytesOf(workspace, path), path);
  return { id, start };
}

export async function readQuest(workspace: Workspace, path: string): Promise<Quest> {
  return decodeQuest(await bytesOf(workspace, path), path, workspace.run);
}

async function bytesOf(workspace: Workspace, path: string): Promise<Uint8Array> {
  const bytes = await workspace.machine.files.read(onDisk(workspace, path));
  if (!bytes) throw new Problem(`${path} is no longer there.`);
  return bytes;
}

interface StoredQuest {
  readonly path: string;
  readonly quest: Quest;
}

interface Merged {
  /** The very object of `original` when no other source adds to it. Undefined when none can be read. */
  readonly quest?: Quest;
  readonly original?: StoredQuest;
  /** False when a source could not be read, so that the result must not be taken as settled. */
  readonly isWhole: boolean;
}

/** Folds a session's sources into one quest: its file, a sync tool's copies of that, and its transcript. */
export async function mergeSources(
  workspace: Workspace,
  entry: SessionSources,
  isKnownCurrent: boolean,
  read: ReadTranscript,
): Promise<Merged> {
  const stored: StoredQuest[] = [];
  for (const { path } of entry.quests) {
    const quest = await warnOnProblem(workspace.run, readQuest(workspace, path));
    if (quest) stored.push({ path, quest });
  }
  const [original] = stored;
  if (original && isKnownCurrent) return { quest: original.quest, original, isWhole: true };

  const masker = maskerFor(workspace);
  const copies = stored.map(({ quest }) =>
    reverified(withSession(quest, remask(quest.session, masker)), masker),
  );
  const fresh = await readSource(workspace, entry, read);
  const [first, ...rest] = fresh ? [...copies, { session: fresh }] : copies;
  const isWhole = stored.length === entry.quests.length && (fresh !== undefined || !entry.transcript);
  return { quest: first && rest.reduce(mergeQuests, first), original, isWhole };
}

const withSession = (quest: Quest, session: Session): Quest =>
  session === quest.session ? quest : { ...quest, session };

function mergeQuests(quest: Quest, other: Quest): Quest {
  const merged = withSession(quest, mergeSessions(quest.session, other.session));
  return Object.keys(other).every((field) => field in merged) ? merged : { ...other, ...merged };
}

async function readSource(
  workspace: Workspace,
  { transcript, prompts }: SessionSources,
  read: ReadTranscript,
): Promise<Session | undefined> {
  if (transcript) return read(transcript.path);
  return prompts && readPrompts(workspace, prompts);
}

export async function writeQuest(workspace: Workspace, quest: Quest, questPath: string, isKept: boolean) {
  const { machine, vault, run } = workspace;
  const bytes = await encodeQuest(quest, run);
  if (isKept) {
    await machine.files.replace(onDisk(workspace, questPath), bytes);
  } else if (!(await vault.create(questPath, bytes))) {
    throw new Problem(`${questPath} appeared just now. Run again.`);
  }
  const stat = await machine.files.stat(onDisk(workspace, questPath));
  if (!stat) throw new Problem(`${questPath} vanished just after it was written. Run again.`);
  return stat;
}

/** Many vaults are repositories, and quest files hold every prompt. A user who deletes the .gitignore is obeyed. */
export async function prepareFolder(workspace: Workspace, project: Project): Promise<void> {
  const { files } = workspace.machine;
  if ((await files.list(onDisk(workspace, questsFolder(project)))).length > 0) return;
  await appendState(workspace, project, []);
  await files.create(onDisk(workspace, `${questsFolder(project)}/.gitignore`), '*\n');
}
