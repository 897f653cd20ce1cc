import { join } from 'node:path';
import type { State } from '../core/formats/state';
import { type ExistingNote, parseNote, placeholderNote } from '../core/pages/notes/existing';
import type { PaiSetting } from '../core/pages/notes/summary';
import { messageOf } from '../core/problem';
import { collapseHome, contains } from '../core/projects/paths';
import { isInsideVault, type Project, vaultPath } from '../core/projects/project';
import { downloadedName, nameKey } from '../core/text/file-name';
import { readText } from '../ports/files';
import { onDisk, type Workspace } from '../ports/workspace';
import { readState } from '../store/state';
import { bridgedPath, otherNotesFolders, isPaiFolder, wouldSwitchPai } from './projects/pai';

/** Hidden folders other than PAI's archive, PAI's generated pages, and what is never anyone's notes. */
const PASSED_OVER = /^(?:\.(?!archive$).*|_topics|node_modules|Questlog)$/;

/** The session notes of a project: those in its notes folder, then PAI's others. */
export const readNotes = async (
  workspace: Workspace,
  project: Project,
  state?: State,
): Promise<ExistingNote[]> =>
  (await readNotesFolders(workspace, project, state ?? (await readState(workspace, project)))).notes;

export async function readNotesFolders(workspace: Workspace, project: Project, state: State) {
  const root = onDisk(workspace, project.notesFolder);
  const local = await notesBelow(workspace, root, project.notesFolder);
  let notes = local.concat(await notesLeftBehind(workspace, project, state));
  const own = notes.length;
  const elsewhere: { folder: string; count: number }[] = [];
  const others = await otherNotesFolders(workspace, project);
  for (const folder of others) {
    const path = await bridgedPath(workspace, project, folder);
    const found = await notesBelow(workspace, folder, path);
    notes = notes.concat(found);
    if (!path && found.length > 0) {
      elsewhere.push({ folder: collapseHome(folder, workspace.machine.home), count: found.length });
    }
  }

  const wouldSwitch = elsewhere.length > 0 && (await wouldSwitchPai(workspace, project));
  const isBridged = notes.length > own && elsewhere.length === 0;
  const isInUse = wouldSwitch || isBridged || (await isPaiFolder(workspace, root));
  const pai: PaiSetting = { isInUse, elsewhere, wouldSwitch, local };
  return { notes, pai };
}

/** The project's notes in the folders that it used before, so that numbering goes on and none counts as deleted. */
async function notesLeftBehind(
  workspace: Workspace,
  { slug, notesFolder }: Project,
  { pages }: State,
): Promise<ExistingNote[]> {
  const folders = new Set(
    pages.flatMap(({ kind, path }) => (kind === 'note' ? path.split('/').slice(0, -3).join('/') : [])),
  );
  const isRead = (path = '') => notesFolder === '' || contains(nameKey(notesFolder), nameKey(path));
  const notes: ExistingNote[] = [];
  for (const folder of [...folders].filter((former) => isInsideVault(former) && !isRead(former))) {
    const found = await notesBelow(workspace, onDisk(workspace, folder), folder);
    notes.push(...found.filter(({ record, path }) => record?.project === slug && !isRead(path)));
  }
  return notes;
}

/** `linkRoot` is the root's vault path, if it has one. */
async function notesBelow(
  workspace: Workspace,
  root: string,
  linkRoot: string | undefined,
): Promise<ExistingNote[]> {
  const { machine, run } = workspace;
  const notes: ExistingNote[] = [];
  const visited = new Set<string | undefined>();
  const folders = [''];
  for (const folder of folders) {
    // A link may lead back to a folder above it.
    const real = await machine.files.realPath(join(root, folder));
    if (visited.has(real)) continue;
    visited.add(real);

    for (const { name, isFolder } of await machine.files.list(join(root, folder))) {
      await run.yieldToUi();
      if (isFolder && !PASSED_OVER.test(name)) folders.push(vaultPath(folder, name));
      const note = isFolder ? undefined : await noteAt(workspace, root, linkRoot, folder, name);
      if (note) notes.push(note);
    }
  }
  return notes;
}

async function noteAt(
  { machine, run }: Workspace,
  root: string,
  linkRoot: string | undefined,
  folder: string,
  entry: string,
) {
  const fileName = downloadedName(entry);
  if (!/^[^.].*\.md$/i.test(fileName)) return undefined;
  const isReachable = linkRoot !== undefined && !folder.split('/').includes('.archive');
  const path = isReachable ? vaultPath(linkRoot, folder, fileName) : undefined;
  const file = { name: fileName.slice(0, -'.md'.length), folder, path };

  let trouble = 'it is not downloaded yet';
  try {
    const page = await readText(machine.files, join(root, folder, fileName));
    if (page !== undefined) return parseNote(file, page);
  } catch (error) {
    trouble = messageOf(error);
  }
  const note = placeholderNote(file);
  if (note) {
    run.warn(`${path ?? fileName} cannot be read (${trouble}), so it is taken to cover its whole day.`);
  }
  return note;
}
