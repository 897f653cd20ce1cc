import { type Fact, formatFact, parseState, type State, STATE_HEADER, stateOf } from '../core/formats/state';
import { Problem } from '../core/problem';
import { type Project, projectFolder, stateFile } from '../core/projects/project';
import { readText } from '../ports/files';
import { onDisk, type Workspace } from '../ports/workspace';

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
  for (const name of [...copies, 'state.md']) {
    const path = `${projectFolder(project)}/${name}`;
    const parsed = parseState((await readText(machine.files, onDisk(workspace, path))) ?? '', path);
    for (const line of parsed.damagedLines) {
      run.warn(`${path}:${line}: this line is damaged and was passed over.`);
    }
    facts = facts.concat(parsed.facts);
    await run.yieldToUi();
  }
  return stateOf(facts);
}

/** Adds facts to state.md. Appending is safe beside another writer, so a verdict need not wait for the lock. */
export async function appendState(
  workspace: Workspace,
  project: Project,
  facts: readonly Fact[],
): Promise<void> {
  const { files } = workspace.machine;
  const path = onDisk(workspace, stateFile(project));
  if (!(await files.stat(path))) {
    const { repositories, notesFolder } = project;
    const enrolment = formatFact({ fact: 'project', repositories: [...repositories], notesFolder });
    await workspace.vault.create(stateFile(project), STATE_HEADER + enrolment);
  }
  if (facts.length === 0) return;
  await files.append(path, facts.map(formatFact).join(''));
  workspace.onChange?.(facts.some(({ fact }) => fact === 'page') ? 'pages' : 'sessions');
}
