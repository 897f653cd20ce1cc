import { isInventedId } from '../core/agents/claude/prompt-history';
import { groupBy } from '../core/collections';
import { isNamedFor } from '../core/projects/file-names';
import { expandHome } from '../core/projects/paths';
import type { Project } from '../core/projects/project';
import { MINUTE } from '../core/time/calendar';
import { warnOnProblem } from '../ports/run';
import type { Workspace } from '../ports/workspace';
import { isFormerLocation } from './former-locations';
import { ownerOf } from './ownership';
import { listQuestFiles, type QuestFile, type QuestFolder } from './quest-files';
import {
  allPromptRecords,
  allTranscripts,
  type PromptRecord,
  type TranscriptFile,
  transcriptsIn,
} from './transcripts';

/** Where one session can be read from. It has at least one source. */
export interface SessionSources {
  readonly id: string;
  readonly start: number;
  /** The largest file of this id. */
  readonly transcript?: TranscriptFile;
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
}

/** Finds a project's sessions without opening a file that it has seen before. */
export async function findSources(
  workspace: Workspace,
  project: Project,
  forgotten: ReadonlySet<string>,
): Promise<ProjectSources> {
  const questFolder = await listQuestFiles(workspace, project);

  // Sync tools name a conflict copy by adding to the original's name.
  const originalsFirst = questFolder.files.toSorted((a, b) => a.path.length - b.path.length);
  const quests = groupBy(originalsFirst, ({ id }) => id);

  const everyTranscript = await allTranscripts(workspace);
  const mapped = await mappedTranscripts(workspace, project);
  const settled = new Set([...quests.keys(), ...mapped.map(({ id }) => id)]);
  const isOurs = membership(workspace, project, settled, everyTranscript);
  const transcripts = largestOfEach([...mapped, ...(await isOurs(everyTranscript))]);
  const hasTranscript = new Set([...mapped, ...everyTranscript].map(({ id }) => id));
  // Prompts that name no session cannot be matched to one, so they count only from before the first that we have.
  const named = [...transcripts.values(), ...questFolder.files].filter(
    ({ id, start }) => start > 0 && !isInventedId(id),
  );
  const firstStart = named.reduce((first, { start }) => Math.min(first, start), Infinity);
  const leftovers = (await allPromptRecords(workspace)).filter(({ id, end }) =>
    isInventedId(id) ? end < firstStart - MINUTE : !hasTranscript.has(id),
  );
  const prompts = new Map((await isOurs(leftovers)).map((record) => [record.id, record]));

  const closed = [...questFolder.awaited, ...questFolder.unreadable];
  const sessions = [...new Set([...quests.keys(), ...transcripts.keys(), ...prompts.keys()])]
    .filter((id) => !forgotten.has(id))
    .map((id): SessionSources => {
      const sources = {
        transcript: transcripts.get(id),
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
  return { sessions: sessions.sort((a, b) => a.start - b.start || (a.id < b.id ? -1 : 1)), questFolder };
}

/** `settled` are the project's whatever their folder: a session that it has kept stays its own after a worktree is gone. */
function membership(
  workspace: Workspace,
  project: Project,
  settled: ReadonlySet<string>,
  transcripts: readonly TranscriptFile[],
) {
  const rivals = workspace.settings.projects.filter(({ slug }) => slug !== project.slug);
  async function owns(cwd: string): Promise<boolean> {
    await workspace.run.yieldToUi();
    const owner = await ownerOf(workspace, [project, ...rivals], cwd);
    if (owner) return owner === project;
    return isFormerLocation(workspace, project, cwd, transcripts);
  }

  const verdicts = new Map<string, boolean>();
  return async <Source extends { id: string; cwd: string }>(
    sources: readonly Source[],
  ): Promise<Source[]> => {
    for (const { id, cwd } of sources) {
      if (!settled.has(id) && !verdicts.has(cwd)) verdicts.set(cwd, await owns(cwd));
    }
    return sources.filter(({ id, cwd }) => settled.has(id) || verdicts.get(cwd));
  };
}

async function mappedTranscripts(workspace: Workspace, project: Project): Promise<TranscriptFile[]> {
  const { machine, run } = workspace;
  const found: (readonly TranscriptFile[])[] = [];
  for (const typed of project.transcriptFolders) {
    const folder = await warnOnProblem(run, machine.files.realPath(expandHome(typed, machine.home)));
    if (folder) found.push(await transcriptsIn(workspace, folder));
  }
  return found.flat();
}

function largestOfEach(transcripts: readonly TranscriptFile[]): Map<string, TranscriptFile> {
  return new Map(transcripts.toSorted((a, b) => a.size - b.size).map((file) => [file.id, file]));
}
