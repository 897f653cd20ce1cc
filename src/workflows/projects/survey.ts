import { basename } from 'node:path';
import { collapseHome, expandHome, transcriptFolderName } from '../../core/projects/paths';
import type { Project } from '../../core/projects/project';
import { plural } from '../../core/text/wording';
import { type Day, describeDays } from '../../core/time/calendar';
import type { Context, Workspace } from '../../ports/workspace';
import { openStore } from '../../store/store';
import { allTranscripts } from '../../store/transcripts';

/** What was found for a project. Folders are written with `~`. */
export interface Survey {
  readonly project: Project;
  readonly sessions: number;
  /** When the first and the last session began. */
  readonly firstDay?: Day;
  readonly lastDay?: Day;
  /** The transcript folders that hold its sessions. */
  readonly foundIn: readonly string[];
  /** Those of the project's folders that this machine lacks. */
  readonly missingFolders: readonly string[];
}

export async function surveyProject(workspace: Workspace, project: Project): Promise<Survey> {
  const { machine, calendar } = workspace;
  const { sessions: entries } = await openStore(workspace, project);
  const days = entries.filter(({ start }) => start > 0).map(({ start }) => calendar.dayOf(start));
  const folders = entries.flatMap(({ transcript }) =>
    transcript ? collapseHome(transcript.folder, machine.home) : [],
  );

  const missingFolders: string[] = [];
  for (const folder of [...project.repositories, ...project.transcriptFolders]) {
    const stat = await machine.files.stat(expandHome(folder, machine.home)).catch(() => undefined);
    if (!stat) missingFolders.push(folder);
  }
  return {
    project,
    sessions: entries.length,
    firstDay: days[0],
    lastDay: days.at(-1),
    foundIn: [...new Set(folders)].sort(),
    missingFolders,
  };
}

export function describeSessions({
  sessions,
  firstDay,
  lastDay,
}: Pick<Survey, 'sessions' | 'firstDay' | 'lastDay'>): string {
  if (sessions === 0) return 'no sessions';
  const days = firstDay && describeDays({ since: firstDay, until: lastDay });
  return [plural(sessions, 'session'), days].filter(Boolean).join(', ');
}

interface FolderSuggestion {
  /** With `~`. */
  readonly folder: string;
  /** Where its first session began, which reads better than the folder's own name. */
  readonly cwd: string;
  readonly sessions: number;
}

/** Transcript folders whose name or working folder holds the fragment, fullest first. */
export async function suggestTranscriptFolders(
  context: Context,
  fragment: string,
): Promise<FolderSuggestion[]> {
  const wanted = fragment.trim().toLowerCase();
  // Other scripts become bare dashes in a folder's name, and would match anything there.
  const encoded = /^[ -~]*$/.test(wanted) ? transcriptFolderName(wanted) : wanted;
  const suggestions = new Map<string, FolderSuggestion>();
  for (const transcript of await allTranscripts(context)) {
    // One folder holds the rollouts of every project.
    if (transcript.agent === 'codex') continue;
    const folder = collapseHome(transcript.folder, context.machine.home);
    if (!basename(folder).toLowerCase().includes(encoded) && !transcript.cwd.toLowerCase().includes(wanted)) {
      continue;
    }
    const known = suggestions.get(folder) ?? {
      folder,
      cwd: collapseHome(transcript.cwd, context.machine.home),
      sessions: 0,
    };
    suggestions.set(folder, { ...known, sessions: known.sessions + 1 });
  }
  return [...suggestions.values()].sort((a, b) => b.sessions - a.sessions);
}
