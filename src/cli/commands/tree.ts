import { commitsOfTree } from '../../core/analysis/analyse';
import type { QuestTree } from '../../core/analysis/detours/tree';
import { Problem, UsageProblem } from '../../core/problem';
import { plural } from '../../core/text/wording';
import { warnOnProblem } from '../../ports/run';
import { exportFolder, openInBrowser } from '../../system/export';
import { exportInto, exportTo } from '../../workflows/trees/export';
import { openTree, sourceNamed } from '../../workflows/trees/open-tree';
import type { Command } from '../shell/command';
import type { Shell } from '../shell/shell';

export const tree: Command = {
  name: 'tree',
  summary: 'Draw sessions as quest trees, in the browser',
  operands: '(FILE | SESSION-ID)...',
  options: {
    out: { value: 'FILE.html', help: 'write one page there, not in the temporary folder' },
    'no-open': { help: 'do not open the browser' },
  },
  async run(shell) {
    if (shell.operands.length === 0) {
      throw new UsageProblem('Name a transcript, a quest file or a session id.');
    }
    const out = shell.value('out');
    // Also keeps a slip of the hand from replacing a transcript or a note.
    if (out !== undefined && !/\.html?$/i.test(out)) {
      throw new UsageProblem(`--out: ${out} must end in .html.`);
    }

    const trees = await readTrees(shell);
    const pages = await writePages(shell, trees, out);
    if (!shell.has('json') && !shell.has('no-open')) await openPages(shell, pages);
    return {
      json: { trees: trees.map(asJson), pages },
      text: [...trees.map(describe), ...pages].join('\n'),
    };
  },
};

/** Among several, a session that cannot be read is a warning. */
async function readTrees(shell: Shell): Promise<QuestTree[]> {
  const { readOnlyWorkspace: workspace, operands } = shell;
  const projects = shell.has('project') ? [await shell.project()] : undefined;
  const read = async (typed: string) =>
    openTree(workspace, await sourceNamed(workspace, typed, shell.path(typed), projects), projects);
  const trees: QuestTree[] = [];
  for (const typed of new Set(operands)) {
    workspace.run.progress('Reading sessions', trees.length, operands.length);
    const opened = await (operands.length === 1 ? read(typed) : warnOnProblem(workspace.run, read(typed)));
    if (opened) trees.push(opened.tree);
  }
  if (trees.length === 0) throw new Problem('None of those sessions could be read.');
  return trees;
}

async function writePages(
  shell: Shell,
  trees: readonly QuestTree[],
  out: string | undefined,
): Promise<string[]> {
  const context = shell.readOnlyWorkspace;
  if (out !== undefined) {
    await exportTo(context, trees, shell.path(out));
    return [shell.path(out)];
  }
  if (shell.has('json')) return [];
  const folder = await exportFolder(context.machine.environment);
  const pages: string[] = [];
  for (const each of trees) pages.push(await exportInto(context, each, folder));
  return pages;
}

async function openPages({ readOnlyWorkspace: { machine, run } }: Shell, pages: readonly string[]) {
  for (const page of pages) {
    if (!(await openInBrowser(machine.programs, page))) {
      run.warn(`No browser could be started. Open ${page} yourself.`);
    }
  }
}

function describe({ goal, nodes }: QuestTree): string {
  const detours = nodes.filter((node) => node.class !== 'normal');
  return `${goal}: ${plural(nodes.length, 'turn')}, ${plural(detours.length, 'detour')}`;
}

const asJson = (tree: QuestTree) => ({
  session: tree.session.id,
  goal: tree.goal,
  nodes: tree.nodes.map(({ turn: { id, role, lines, text, abandoned }, ...verdict }) => ({
    id,
    role,
    lines,
    text,
    abandoned,
    ...verdict,
  })),
  wasted: tree.wasted,
  commits: commitsOfTree(tree).map(({ hash, subject, lines }) => ({ hash, subject, lines })),
});
