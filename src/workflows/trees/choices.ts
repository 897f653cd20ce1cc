import { Problem } from '../../core/problem';
import type { Workspace } from '../../ports/workspace';
import { searchedFolders } from '../../store/roots';
import { listSessions, openStore } from '../../store/store';
import { allTranscripts } from '../../store/transcripts';
import { projectsOfVault } from '../projects/vault-projects';
import type { TreeSource } from './open-tree';

export interface SessionChoice {
  readonly project: string;
  readonly session: string;
  readonly questPath?: string;
  readonly goal: string;
  readonly start: number;
  /** `2026-03-14 14:05` */
  readonly when: string;
  readonly detours: number;
}

/** The sessions of all the vault's projects, latest first. */
export async function sessionChoices(workspace: Workspace): Promise<SessionChoice[]> {
  const { dayOf, clockOf } = workspace.calendar;
  const choices: SessionChoice[] = [];
  for (const project of await projectsOfVault(workspace)) {
    for (const { id, questPath, goal, start, detours } of await listSessions(workspace, project)) {
      const when = `${dayOf(start)} ${clockOf(start)}`;
      choices.push({ project: project.slug, session: id, questPath, goal, start, when, detours });
    }
  }
  return choices.sort((a, b) => b.start - a.start);
}

/** The session that was written to last. A vault without projects looks at the whole machine. */
export async function latestSession(workspace: Workspace): Promise<TreeSource> {
  const projects = await projectsOfVault(workspace);
  const found: { source: TreeSource; time: number }[] = [];
  for (const project of projects) {
    for (const { id, transcript, start } of (await openStore(workspace, project)).sessions) {
      found.push({ source: { project: project.slug, session: id }, time: transcript?.modified ?? start });
    }
  }
  for (const { path, modified } of projects.length === 0 ? await allTranscripts(workspace) : []) {
    found.push({ source: { transcript: path }, time: modified });
  }
  const latest = found.sort((a, b) => a.time - b.time).at(-1);
  if (latest) return latest.source;
  throw new Problem(
    `No session was found in ${searchedFolders(workspace).join(', ')}. Check the projects in the settings.`,
  );
}
