import type { Settings } from '../core/formats/settings';
import {
  type Fact,
  type FactOf,
  formatFact,
  formatQuestLink,
  linkedQuests,
  parseState,
  type State,
  STATE_HEADER,
  stateOf,
} from '../core/formats/state';
import { Problem } from '../core/problem';
import { type Project, projectFolder, stateFile } from '../core/projects/project';
import { readText } from '../ports/files';
import { oncePerRun, onDisk, type Workspace } from '../ports/workspace';
import { gitRepositoriesOf } from './ownership';

/** Also the copies that a sync tool makes on a conflict: their facts are as true as ours. */
const STATE_NAME = /^state\b.*\.md$/;
const STATE_PLACEHOLDER = '.state.md.icloud';

export async function readState(workspace: Workspace, project: Project): Promise<State> {
  const { machine, run } = workspace;
  const names = (await machine.files.list(onDisk(workspace, projectFolder(project)))).map(({ name }) => name);
  if (names.includes(STATE_PLACEHOLDER) && !names.includes('state.md')) {
    throw new Problem(`${stateFile(project)} is not downloaded yet. Download it and run again.`);
  }

  const copies = names.filter((name) => STATE_NAME.test(name) && name !== 'state.md');
  let facts: Fact[] = [];
  let linked: string[] = [];
  for (const name of [...copies, 'state.md']) {
    const path = `${projectFolder(project)}/${name}`;
    const text = (await readText(machine.files, onDisk(workspace, path))) ?? '';
    const parsed = parseState(text, path);
    // Only those of state.md itself, which comes last: the user may delete a copy.
    linked = linkedQuests(text);
    for (const line of parsed.damagedLines) {
      run.warn(`${path}:${line}: this line is damaged and was passed over.`);
    }
    facts = facts.concat(parsed.facts);
    await run.yieldToUi();
  }
  return stateOf(facts, linked);
}

/** Adds facts to state.md. Appending is safe beside another writer, so a verdict need not wait for the lock. */
export async function appendState(
  workspace: Workspace,
  project: Project,
  facts: readonly Fact[],
): Promise<void> {
  await appendLines(workspace, project, facts.map(formatFact));
  if (facts.length > 0)
    workspace.onChange?.(facts.some(({ fact }) => fact === 'page') ? 'pages' : 'sessions');
}

export const linkFromState = (
  workspace: Workspace,
  project: Project,
  questPaths: readonly string[],
): Promise<void> => appendLines(workspace, project, questPaths.map(formatQuestLink));

async function appendLines(workspace: Workspace, project: Project, lines: readonly string[]): Promise<void> {
  const { files } = workspace.machine;
  const path = onDisk(workspace, stateFile(project));
  if (await files.stat(path)) await refuseNewerFormat(workspace, path);
  else
    await workspace.vault.create(
      stateFile(project),
      STATE_HEADER + formatFact(await projectFact(workspace, project)),
    );
  if (lines.length > 0) await files.append(path, lines.join(''));
}

const refuseNewerFormat = oncePerRun(async ({ machine }, path) => {
  parseState((await readText(machine.files, path)) ?? '', path);
});

/** Keeps state.md's description of the project up to date, since it outlasts the settings. */
export async function recordProject(
  workspace: Workspace,
  project: Project,
  { project: recorded }: State,
): Promise<void> {
  if (!recorded) return;
  const fact = await projectFact(workspace, project, recorded);
  const plain = ({ repositories, notesFolder, transcriptFolders, inGit, codex }: FactOf<'project'>) =>
    JSON.stringify([repositories, notesFolder, transcriptFolders, inGit, codex]);
  if (plain(fact) !== plain(recorded)) await appendLines(workspace, project, [formatFact(fact)]);
}

async function projectFact(
  workspace: Workspace,
  project: Project,
  recorded?: FactOf<'project'>,
): Promise<FactOf<'project'>> {
  const { slug, repositories, notesFolder } = project;
  // Folders that were named for one run only are not the project's for good.
  const lasting =
    workspace.settings.projects.find((stored) => stored.slug === slug)?.transcriptFolders ??
    recorded?.transcriptFolders;
  const seen = (await gitRepositoriesOf(workspace, project)).length;
  const inGit = Math.max(seen, expectedRepositories(project, recorded));
  return {
    fact: 'project',
    repositories: [...repositories],
    notesFolder,
    transcriptFolders: lasting?.length ? [...lasting] : undefined,
    inGit: inGit || undefined,
    codex: takesCodex(workspace.settings, recorded),
  };
}

/** How many repositories the project is known to have. Changing its folders starts the count afresh. */
export const expectedRepositories = ({ repositories }: Project, recorded?: FactOf<'project'>): number =>
  recorded?.repositories.join() === repositories.join() ? (recorded.inGit ?? 0) : 0;

/** Undefined for a project that was begun before Codex could be read, until the user has said. */
export const takesCodex = ({ codex }: Settings, recorded?: FactOf<'project'>): boolean | undefined =>
  codex ?? (recorded ? recorded.codex : true);
