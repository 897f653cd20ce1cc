import { latestFirst, type LeftOff, leftOffIn } from '../core/pages/review/left-off';
import { UsageProblem } from '../core/problem';
import type { Project } from '../core/projects/project';
import { warnOnProblem } from '../ports/run';
import type { Workspace } from '../ports/workspace';
import { appendState } from '../store/state';
import { openStore } from '../store/store';
import { gather } from './plan-notes';

/** Where each project stands, the one last worked on first. Open ends in `listed` stay although ticked off. */
export async function readLeftOff(
  workspace: Workspace,
  projects: readonly Project[],
  listed: ReadonlySet<string> = new Set(),
): Promise<LeftOff[]> {
  const found: LeftOff[] = [];
  for (const project of projects) {
    const leftOff = await warnOnProblem(workspace.run, readProject(workspace, project, listed));
    if (leftOff) found.push(leftOff);
  }
  return latestFirst(found);
}

async function readProject(
  workspace: Workspace,
  project: Project,
  listed: ReadonlySet<string>,
): Promise<LeftOff> {
  const { calendar, machine } = workspace;
  const store = await openStore(workspace, project);
  const sessions = await store.facts();
  // Only a commit since the oldest open end can have closed one.
  const oldest = sessions
    .flatMap(({ openEnds }) => openEnds.filter(({ closedAt }) => closedAt === undefined))
    .reduce((first, { time }) => Math.min(first, time), machine.now());
  const { evidence, notes } = await gather(store, sessions, { since: calendar.dayOf(oldest) });
  const done = new Set([...store.state.done].filter((id) => !listed.has(id)));
  return leftOffIn({ project: project.slug, evidence, notes, done });
}

/** Remembers that an open end is done with or, after all, not. */
export const tickOff = (workspace: Workspace, project: Project, id: string, done: boolean): Promise<void> =>
  appendState(workspace, project, [{ fact: 'open-end', id, done }]);

/** Ticks off the open ends whose ids begin as typed. If one of them cannot be told, none is ticked. */
export async function tickOffNamed(
  workspace: Workspace,
  projects: readonly Project[],
  typed: readonly string[],
  done: boolean,
): Promise<void> {
  const known: { project: Project; id: string }[] = [];
  for (const project of projects) {
    const sessions = await (await openStore(workspace, project)).facts();
    known.push(...sessions.flatMap(({ openEnds }) => openEnds.map(({ id }) => ({ project, id }))));
  }
  const named = typed.map((start) => {
    const [match, ...others] = known.filter(({ id }) => id.startsWith(start));
    if (match && others.every(({ id }) => id === match.id)) return match;
    const fault = match ? 'More than one open end has' : 'No open end has';
    throw new UsageProblem(`${fault} the id "${start}". Copy one from the list that questlog resume shows.`);
  });
  for (const { project, id } of named) await tickOff(workspace, project, id, done);
}
