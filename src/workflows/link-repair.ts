import { addTo } from '../core/collections';
import { messageHashes } from '../core/pages/decisions/coverage';
import {
  type DeadLink,
  leadsToProject,
  type DecisionMoment,
  noteLinksIn,
  planRepairs,
  type Repair,
  retarget,
} from '../core/pages/link-repair';
import type { ExistingNote } from '../core/pages/notes/existing';
import { type Project, REVIEWS_FOLDER } from '../core/projects/project';
import { nameKey } from '../core/text/file-name';
import { readProperties } from '../core/text/properties';
import { warnOnProblem } from '../ports/run';
import { onDisk, type Workspace } from '../ports/workspace';
import { withLock } from '../store/lock';
import { readPagesIn, readProjectPages } from '../store/pages';
import { readState } from '../store/state';
import { planDecisions } from './decisions';
import { readNotes } from './notes-folder';

/** Finds our dead links to session notes, and what has become of each note. Writes nothing. */
export async function planLinkRepairs(workspace: Workspace, project: Project): Promise<Repair[]> {
  const notes = await readNotes(workspace, project);
  const isAlive = linkChecker(workspace, notes);
  const deadLinks: DeadLink[] = [];
  const moments = new Map<string, DecisionMoment>();
  const { pages: recorded } = await readState(workspace, project);
  for await (const { path, text } of readProjectPages(workspace, project)) {
    for (const link of noteLinksIn(path, text)) {
      if (!(await isAlive(link.target))) deadLinks.push({ ...link, page: path });
    }
    for (const [mark, moment] of momentsIn(text)) moments.set(mark, moment);
  }
  for await (const { path, text } of readPagesIn(workspace, REVIEWS_FOLDER)) {
    for (const { target } of noteLinksIn(path, text)) {
      if (leadsToProject(target, project.notesFolder, recorded) && !(await isAlive(target)))
        deadLinks.push({ target, page: path });
    }
  }
  if (deadLinks.length === 0) return [];

  // A minor decision has no page to say when it was made; its session does.
  if (deadLinks.some(({ mark }) => mark && !moments.has(mark))) {
    const { found } = await planDecisions(workspace, project, { range: {}, all: true });
    for (const { decision } of found) for (const mark of messageHashes(decision)) moments.set(mark, decision);
  }
  return planRepairs(deadLinks, { notes, recorded, moments, calendar: workspace.calendar });
}

function momentsIn(page: string): [string, DecisionMoment][] {
  const { text, list } = readProperties(page);
  const session = text('session');
  const time = Date.parse(text('decided_at') ?? '');
  return session && time ? list('messages').map((mark) => [mark, { session, time }]) : [];
}

/** The app also resolves a link by the last parts of a path, and in any letter case. */
function linkChecker(
  workspace: Workspace,
  notes: readonly ExistingNote[],
): (target: string) => Promise<boolean> {
  const endings = new Set(
    notes.flatMap(({ path = '' }) =>
      path.split('/').map((_, index, parts) => nameKey(parts.slice(index).join('/'))),
    ),
  );
  return async (target) => {
    const path = target.endsWith('.md') ? target : `${target}.md`;
    return (
      endings.has(nameKey(path)) ||
      (await workspace.machine.files.stat(onDisk(workspace, path))) !== undefined
    );
  };
}

/**
 * Plans afresh under the lock and changes the targets of the links whose note was found.
 * Each repair that comes back with a new target names only the pages that were changed.
 */
export function repairLinks(workspace: Workspace, project: Project): Promise<Repair[]> {
  const { vault, run } = workspace;
  return withLock(workspace, async () => {
    const repairs = await planLinkRepairs(workspace, project);
    const byPage = new Map<string, [string, string][]>();
    for (const { from, to, pages } of repairs) {
      if (to) for (const page of pages) addTo(byPage, page, [from, to]);
    }

    const changed = new Set<string>();
    async function edit(page: string, targets: ReadonlyMap<string, string>): Promise<void> {
      await vault.edit(page, (text) => retarget(text, targets));
      changed.add(page);
    }
    for (const [page, targets] of byPage) {
      run.progress('Repairing links', changed.size, byPage.size);
      await run.yieldToUi();
      await warnOnProblem(run, edit(page, new Map(targets)));
    }
    return repairs
      .map((repair) =>
        repair.to ? { ...repair, pages: repair.pages.filter((page) => changed.has(page)) } : repair,
      )
      .filter(({ pages }) => pages.length > 0);
  });
}
