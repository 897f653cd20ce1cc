import { isInventedId } from '../core/agents/claude/prompt-history';
import { groupBy } from '../core/collections';
import type { State } from '../core/formats/state';
import { isNamedFor } from '../core/projects/file-names';
import { expandHome } from '../core/projects/paths';
import type { Project } from '../core/projects/project';
import { MINUTE } from '../core/time/calendar';
import { warnOnProblem } from '../ports/run';
import type { Context, Workspace } from '../ports/workspace';
import { foldersOf, isFiledUnder, isFormerLocation, projectsWorkedIn } from './former-locations';
import { ownerOf, placeOf } from './ownership';
import { allPromptRecords, type PromptRecord } from './prompt-records';
import { listQuestFiles, type QuestFile, type QuestFolder } from './quest-files';
import { takesCodex } from './state';
import { allTranscripts, type TranscriptFile, transcriptsIn, unreadableTranscripts } from './transcripts';

/** Where one session can be read from. It has at least one source. */
export interface SessionSources {
  readonly id: string;
  readonly start: number;
  /** The largest file of this id. */
  readonly transcript?: TranscriptFile;
  /** Other files of this id, which may hold turns that the largest lacks. */
  readonly copies: readonly TranscriptFile[];
  /** Only where there is no transcript. */
  readonly prompts?: PromptRecord;
  /** The original first, then any conflict copies. */
  readonly quests: readonly QuestFile[];
  /** Its quest file exists but cannot be read here. A second one would bind the turn ids anew, so none is written. */
  readonly isBlocked: boolean;
}

export interface ProjectSources {
  /** Oldest first, without the forgotten ones. */
  readonly sessions: readonly SessionSources[];
  readonly questFolder: QuestFolder;
  /** Transcripts, or folders of them, that may be the project's and could not be read. */
  readonly unreadable: readonly string[];
  /** How many sessions of Codex's are left out until the user says whether they may join. */
  readonly codexWaiting: number;
}

/** Finds a project's sessions without opening a file that it has seen before. */
export async function findSources(
  workspace: Workspace,
  project: Project,
  { forgotten, project: recorded }: State,
): Promise<ProjectSources> {
  const questFolder = await listQuestFiles(workspace, project);

  // Sync tools name a conflict copy by adding to the original's name.
  const originalsFirst = questFolder.files.toSorted((a, b) => a.path.length - b.path.length);
  const quests = groupBy(originalsFirst, ({ id }) => id);

  const everyTranscript = await allTranscripts(workspace);
  const mappedFolders = await realFolders(workspace, project.transcriptFolders);
  const mapped = (await Promise.all(mappedFolders.map((folder) => transcriptsIn(workspace, folder)))).flat();
  const isOurs = membership(workspace, project, everyTranscript);
  const hasCodex = takesCodex(workspace.settings, recorded);
  const found = [...mapped, ...(await filterOneByOne(everyTranscript, isOurs))];
  const owned = found.filter(({ agent }) => hasCodex === true || agent !== 'codex');
  const waiting =
    hasCodex === undefined ? found.filter(({ id, agent }) => agent === 'codex' && !forgotten.has(id)) : [];
  const transcripts = groupBy(await withCopies(workspace, owned, quests, everyTranscript), ({ id }) => id);
  const hasTranscript = new Set([...mapped, ...everyTranscript].map(({ id }) => id));
  // Prompts that name no session cannot be matched to one, so they count only from before the first that we have.
  const named = [...owned, ...questFolder.files].filter(({ id, start }) => start > 0 && !isInventedId(id));
  const firstStart = named.reduce((first, { start }) => Math.min(first, start), Infinity);
  const leftovers = (await allPromptRecords(workspace)).filter(({ id, end }) =>
    isInventedId(id) ? end < firstStart - MINUTE : !hasTranscript.has(id),
  );
  const remembered = await filterOneByOne(
    leftovers,
    async (record) => quests.has(record.id) || isOurs(record),
  );
  const prompts = new Map(remembered.map((record) => [record.id, record]));

  const closed = [...questFolder.awaited, ...questFolder.unreadable];
  const sessions = [...new Set([...quests.keys(), ...transcripts.keys(), ...prompts.keys()])]
    .filter((id) => !forgotten.has(id))
    .map((id): SessionSources => {
      const [transcript, ...copies] = transcripts.get(id) ?? [];
      const sources = {
        transcript,
        copies,
        prompts: prompts.get(id),
        quests: quests.get(id) ?? [],
      };
      const start = (sources.quests[0] ?? sources.transcript ?? sources.prompts)?.start ?? 0;
      return {
        id,
        start,
        ...sources,
        isBlocked: !quests.has(id) && closed.some((name) => isNamedFor(id, name)),
      };
    });

  const folders = await foldersOf(workspace, project);
  const holdingOurs = new Set(owned.map(({ folder }) => folder));
  const concernsUs = (folder: string) =>
    holdingOurs.has(folder) || folders.some((own) => isFiledUnder(folder, own));
  return {
    sessions: sessions.sort((a, b) => a.start - b.start || (a.id < b.id ? -1 : 1)),
    questFolder,
    codexWaiting: new Set(waiting.map(({ id }) => id)).size,
    unreadable: await unreadableTranscripts(workspace, mappedFolders, concernsUs),
  };
}

/** A session belongs to the project in which it began, unless it did its work in others. */
function membership(workspace: Workspace, project: Project, transcripts: readonly TranscriptFile[]) {
  const projects = [project, ...workspace.settings.projects.filter(({ slug }) => slug !== project.slug)];
  async function beganHere(cwd: string): Promise<boolean> {
    const owner = await ownerOf(workspace, projects, cwd);
    return owner ? owner === project : isFormerLocation(workspace, project, cwd, transcripts);
  }

  const verdicts = new Map<string, boolean>();
  return async (source: TranscriptFile | PromptRecord): Promise<boolean> => {
    await workspace.run.yieldToUi();
    const workedIn = 'folder' in source ? await projectsWorkedIn(workspace, projects, source) : [];
    if (workedIn.length > 0) return workedIn.includes(project);
    const verdict = verdicts.get(source.cwd) ?? (await beganHere(source.cwd));
    verdicts.set(source.cwd, verdict);
    return verdict;
  };
}

/**
 * Adds the other files of the project's sessions, largest first: a session that it has kept stays its own after a
 * worktree is gone. Where two repositories each have a file of one id, each keeps its own.
 */
async function withCopies(
  context: Context,
  owned: readonly TranscriptFile[],
  kept: ReadonlyMap<string, unknown>,
  everyTranscript: readonly TranscriptFile[],
): Promise<TranscriptFile[]> {
  const ids = new Set(owned.map(({ id }) => id));
  const copies = await filterOneByOne(everyTranscript, async ({ id, cwd }) =>
    ids.has(id) ? !(await placeOf(context, cwd)).repository : kept.has(id),
  );
  // PAI archives a transcript as a link or a copy, and neither is worth reading twice.
  const distinct = new Map(
    [...owned, ...copies].reverse().map((file) => [[file.id, file.start, file.size].join(), file]),
  );
  return [...distinct.values()].sort((a, b) => b.size - a.size);
}

async function filterOneByOne<Item>(
  items: readonly Item[],
  test: (item: Item) => Promise<boolean>,
): Promise<Item[]> {
  const passed: Item[] = [];
  for (const item of items) if (await test(item)) passed.push(item);
  return passed;
}

async function realFolders({ machine, run }: Context, typed: readonly string[]): Promise<string[]> {
  const folders = typed.map((folder) =>
    warnOnProblem(run, machine.files.realPath(expandHome(folder, machine.home))),
  );
  return (await Promise.all(folders)).filter((folder) => folder !== undefined);
}
