import type { TemplateName } from '../core/formats/settings';
import type { PageKind } from '../core/formats/state';
import { TEMPLATES } from '../core/pages/templates';
import { Problem } from '../core/problem';
import { isInsideVault, type Project, projectFolder, stateFile, vaultPath } from '../core/projects/project';
import { downloadedName, nameKey } from '../core/text/file-name';
import { templateFault } from '../core/text/template';
import { readText } from '../ports/files';
import { warnOnProblem } from '../ports/run';
import { onDisk, type Workspace } from '../ports/workspace';
import { appendState } from './state';

export interface Page {
  readonly kind: PageKind;
  /** In the vault. */
  readonly path: string;
  readonly content: string;
  /** What the page stands for, as state.md should remember it. */
  readonly covers: readonly string[];
}

/** Writes a page and records it. False, with a warning, when its name is taken. Call while holding the lock. */
export async function writePage(workspace: Workspace, project: Project, page: Page): Promise<boolean> {
  const { kind, path, content, covers } = page;
  if (!isInsideVault(path)) throw new Problem(`${path} is outside the vault, so it was not written.`);
  await workspace.run.yieldToUi();

  if (!(await workspace.vault.create(path, content))) {
    workspace.run.warn(`${path} already exists and was left as it is.`);
    return false;
  }
  await appendState(workspace, project, [{ fact: 'page', kind, path, covers: [...covers] }]);
  return true;
}

/** The `nameKey` of everything in a folder, counting files that iCloud has not downloaded. Plans choose names outside it. */
export async function takenNames(workspace: Workspace, folder: string): Promise<Set<string>> {
  const entries = await workspace.machine.files.list(onDisk(workspace, folder));
  return new Set(entries.map(({ name }) => nameKey(downloadedName(name))));
}

/** The user's template for a kind of page, or else the built-in one. A page is written once, so a faulty template stops the run. */
export async function loadTemplate(workspace: Workspace, name: TemplateName): Promise<string> {
  const path = workspace.settings.templates[name];
  if (!path) return TEMPLATES[name].text;
  const fault = (cause: string) =>
    new Problem(`The ${name} template ${path} ${cause}. Mend it, or choose another in Questlog's settings.`);

  const template = await readText(workspace.machine.files, onDisk(workspace, path));
  if (template === undefined) throw fault('is missing');
  const cause = templateFault(template, TEMPLATES[name].example);
  if (cause) throw fault(cause);
  return template;
}

/** Links are followed, so a link to a parent folder must not lead on for ever. */
const DEEPEST = 4;

/** The Markdown pages below a project's own folder, one at a time, by vault path. */
export const readProjectPages = (workspace: Workspace, project: Project): ReturnType<typeof readPagesIn> =>
  readPagesIn(workspace, projectFolder(project), stateFile(project));

export async function* readPagesIn(
  workspace: Workspace,
  folder: string,
  except?: string,
): AsyncGenerator<{ path: string; text: string }> {
  const { machine, run } = workspace;
  for (const path of await pagePathsIn(workspace, folder, DEEPEST)) {
    if (path === except) continue;
    await run.yieldToUi();
    const text = await warnOnProblem(run, readText(machine.files, onDisk(workspace, path)));
    if (text !== undefined) yield { path, text };
  }
}

async function pagePathsIn(workspace: Workspace, folder: string, depth: number): Promise<string[]> {
  const entries = await workspace.machine.files.list(onDisk(workspace, folder));
  const paths: string[][] = [];
  for (const { name, isFolder } of entries.filter((entry) => !entry.name.startsWith('.'))) {
    if (isFolder && depth > 0) paths.push(await pagePathsIn(workspace, vaultPath(folder, name), depth - 1));
    else if (!isFolder && name.endsWith('.md')) paths.push([vaultPath(folder, name)]);
  }
  return paths.flat();
}
