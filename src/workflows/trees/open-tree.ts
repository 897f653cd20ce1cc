import { dirname, relative, sep } from 'node:path';
import * as v from 'valibot';
import { analyseTree } from '../../core/analysis/analyse';
import type { QuestTree } from '../../core/analysis/detours/tree';
import { Problem } from '../../core/problem';
import { type Project, questsFolder, stateFile } from '../../core/projects/project';
import { warnOnProblem } from '../../ports/run';
import { onDisk, type Workspace } from '../../ports/workspace';
import { stampOf } from '../../store/cache';
import { readQuest } from '../../store/quest-files';
import { GrowingTranscript, type ReadTranscript } from '../../store/read-transcript';
import { readState } from '../../store/state';
import { openStore } from '../../store/store';
import { type TranscriptFile, transcriptsIn } from '../../store/transcripts';
import { findSession } from '../find-session';
import { projectsOfVault } from '../projects/vault-projects';

/** Plain JSON, so that a pane can keep it over a restart. */
export const TreeSourceSchema = v.union([
  /** A project's slug and a session's id. */
  v.object({ project: v.string(), session: v.string() }),
  /** A vault path. */
  v.object({ quest: v.string() }),
  /** An absolute path. */
  v.object({ transcript: v.string() }),
]);
export type TreeSource = v.InferOutput<typeof TreeSourceSchema>;

export interface OpenTree {
  readonly tree: QuestTree;
  /** Missing for a session that belongs to none of the vault's projects. */
  readonly project?: Project;
  /** Opens it again. */
  readonly source: TreeSource;
  /** The tree can change only when one of these does. */
  readonly files: readonly string[];
  /** Of the files, from just before they were read. */
  readonly stamp: string;
  /** By path: the transcripts that were read for it, ready to go on from where they ended. */
  readonly transcripts: Transcripts;
}

type Transcripts = Map<string, GrowingTranscript>;
type Opened = Omit<OpenTree, 'transcripts'>;

async function stampOfFiles({ machine }: Workspace, files: readonly string[]): Promise<string> {
  const stats = await Promise.all(files.map((path) => machine.files.stat(path)));
  return stats.map((stat) => stat && stampOf(stat)).join();
}

/** `path` is what the typed text would mean as a file. */
export async function sourceNamed(
  workspace: Workspace,
  typed: string,
  path: string,
  projects?: readonly Project[],
): Promise<TreeSource> {
  const stat = await workspace.machine.files.stat(path);
  if (stat?.isFolder) throw new Problem(`${path} is a folder. Name a transcript in it, or a session id.`);
  if (stat) {
    return path.endsWith('.quest')
      ? { quest: relative(workspace.vault.root, path).replaceAll(sep, '/') }
      : { transcript: path };
  }
  if (/[\\/]|\.(jsonl|gz|zst|quest)$/i.test(typed)) throw new Problem(`${path} does not exist.`);
  const found = await findSession(workspace, typed, projects);
  return found.project ? { project: found.project.slug, session: found.id } : { transcript: found.path };
}

/**
 * Writes nothing to the vault. However a project's session is named, its tree has the same turn ids,
 * the latest turns, and the user's verdicts. `projects` are those of the vault unless given.
 */
export async function openTree(
  workspace: Workspace,
  source: TreeSource,
  projects?: readonly Project[],
  transcripts: Transcripts = new Map(),
): Promise<OpenTree> {
  const read: ReadTranscript = async (path) => {
    const transcript = transcripts.get(path) ?? new GrowingTranscript(path);
    transcripts.set(path, transcript);
    return (await transcript.read(workspace))?.session;
  };
  const candidates = projects ?? (await projectsOfVault(workspace));
  return { ...(await openSource(workspace, source, candidates, read)), transcripts };
}

async function openSource(
  workspace: Workspace,
  source: TreeSource,
  candidates: readonly Project[],
  read: ReadTranscript,
): Promise<Opened> {
  if ('quest' in source) return openQuestFile(workspace, source.quest, candidates, read);
  if ('transcript' in source) return openTranscript(workspace, source.transcript, candidates, read);
  const named = candidates.filter(({ slug }) => slug === source.project);
  const opened = await openIn(workspace, named, source.session, read);
  if (opened) return opened;
  throw new Problem(
    `Session ${source.session} of ${source.project} cannot be read: it was forgotten, or its transcript is gone and no quest file was kept.`,
  );
}

async function openQuestFile(
  workspace: Workspace,
  path: string,
  projects: readonly Project[],
  read: ReadTranscript,
): Promise<Opened> {
  const files = [onDisk(workspace, path)];
  const stamp = await stampOfFiles(workspace, files);
  // Read first, so that a damaged file is reported even while its transcript could stand in.
  const quest = await readQuest(workspace, path);
  const home = projects.filter((project) => path.startsWith(`${questsFolder(project)}/`));
  const opened = await openIn(workspace, home, quest.session.id, read);
  return opened ?? { tree: analyseTree(quest), source: { quest: path }, files, stamp };
}

/** The file that was named is the one that is read, also where a project knows another copy of it. */
async function openTranscript(
  workspace: Workspace,
  path: string,
  projects: readonly Project[],
  read: ReadTranscript,
): Promise<Opened> {
  const source = { transcript: path };
  const neighbours = projects.length > 0 ? await transcriptsIn(workspace, dirname(path)) : [];
  const file = neighbours.find((neighbour) => neighbour.path === path);
  const opened = file && (await openIn(workspace, projects, file.id, read, file));
  if (opened) return { ...opened, source };

  const stamp = await stampOfFiles(workspace, [path]);
  const session = await read(path);
  if (!session) throw new Problem(`${path} holds no conversation that can be read.`);
  return { tree: analyseTree({ session }), source, files: [path], stamp };
}

async function openIn(
  workspace: Workspace,
  projects: readonly Project[],
  id: string,
  read: ReadTranscript,
  named?: TranscriptFile,
): Promise<Opened | undefined> {
  for (const project of projects) {
    const store = await openStore(workspace, project);
    const entry = store.sessions.find((candidate) => candidate.id === id);
    if (!entry || (named && named.path !== entry.transcript?.path)) continue;
    const { transcript } = entry;
    // A session without a quest file may get one, which changes the folder.
    const inVault = [entry.quests[0]?.path ?? questsFolder(project), stateFile(project)];
    const files = [
      ...(transcript ? [transcript, ...transcript.subagents] : []).map(({ path }) => path),
      ...inVault.map((path) => onDisk(workspace, path)),
    ];
    const stamp = await stampOfFiles(workspace, files);
    const session = await store.load(id, read);
    if (!session) continue;
    const tree = await store.treeOf(session);
    return { tree, project, source: { project: project.slug, session: id }, files, stamp };
  }
  return undefined;
}

type TreeUpdate = QuestTree | 'forgotten' | undefined;

/**
 * Returns a function to call now and then. It gives the session's new tree when one of its files has changed,
 * and otherwise costs a look at their sizes and times. A session that can no longer be read just stops growing.
 */
export function followTree(first: OpenTree): (workspace: Workspace) => Promise<TreeUpdate> {
  let known = first;
  let isReading = false;

  async function readIfChanged(workspace: Workspace): Promise<TreeUpdate> {
    const stamp = await stampOfFiles(workspace, known.files);
    if (stamp === known.stamp) return undefined;
    known = { ...known, stamp };
    const state = known.project && (await readState(workspace, known.project));
    if (state?.forgotten.has(known.tree.session.id)) return 'forgotten';
    known = await openTree(workspace, known.source, undefined, known.transcripts);
    return known.tree;
  }

  return async (workspace) => {
    if (isReading) return undefined;
    isReading = true;
    try {
      return await warnOnProblem(workspace.run, readIfChanged(workspace));
    } finally {
      isReading = false;
    }
  };
}
