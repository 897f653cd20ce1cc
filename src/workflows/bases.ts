import { PAGE_TYPES } from '../core/pages/decisions/coverage';
import { NOTE_TYPE } from '../core/pages/notes/identity';
import decisions from '../core/pages/overview/decisions.base?raw';
import notes from '../core/pages/overview/notes.base?raw';
import { type Project, projectFolder } from '../core/projects/project';
import { nameKey } from '../core/text/file-name';
import { renderTemplate } from '../core/text/template';
import type { Workspace } from '../ports/workspace';
import { withLock } from '../store/lock';
import { type Page, takenNames, writePage } from '../store/pages';
import { readState } from '../store/state';

const BASES = { 'Session notes.base': notes, 'Decisions.base': decisions };

/** The bases that were never written. One that the user has moved or deleted is not offered again. */
export async function planBases(workspace: Workspace, project: Project): Promise<Page[]> {
  const folder = projectFolder(project);
  const taken = await takenNames(workspace, folder);
  const { pages } = await readState(workspace, project);
  const written = new Set(pages.flatMap(({ kind, covers }) => (kind === 'base' ? covers : [])));
  // A slug holds no quotation mark, so it can stand in a filter as it is.
  const view = { project: project.slug, noteType: NOTE_TYPE, decisionType: PAGE_TYPES.decision };
  return Object.entries(BASES)
    .filter(([name]) => !written.has(name) && !taken.has(nameKey(name)))
    .map(([name, template]) => ({
      kind: 'base',
      path: `${folder}/${name}`,
      content: renderTemplate(template, view),
      covers: [name],
    }));
}

/** Returns the vault paths written. */
export function writeBases(workspace: Workspace, project: Project): Promise<string[]> {
  return withLock(workspace, async () => {
    const written: string[] = [];
    for (const page of await planBases(workspace, project)) {
      if (await writePage(workspace, project, page)) written.push(page.path);
    }
    return written;
  });
}
