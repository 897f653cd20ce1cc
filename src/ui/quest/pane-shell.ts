import { shell } from 'electron';
import { Notice, type WorkspaceLeaf } from 'obsidian';
import type { QuestTree, TreeNode, TurnClass } from '../../core/analysis/detours/tree';
import { Problem } from '../../core/problem';
import type { Project } from '../../core/projects/project';
import type { TurnId } from '../../core/session/session';
import { wikilink } from '../../core/text/quote';
import type { Calendar } from '../../core/time/calendar';
import { appendState } from '../../store/state';
import { forgetSession, keepSession } from '../../store/store';
import { exportFolder } from '../../system/export';
import type { Tool } from '../../tree/parts/dom';
import type { TreeShell } from '../../tree/tree-view';
import { exportInto } from '../../workflows/trees/export';
import type { OpenTree } from '../../workflows/trees/open-tree';
import type { Services } from '../app/services';
import { askFirst } from '../parts/controls';
import { notifyProblem } from '../parts/messages';
import { openRefine } from '../refine/refine-modal';
import { pagesOfTurn } from './turn-pages';

/** What the app can do for a tree. Verdicts, links and forgetting need a project to be recorded in. */
export function paneShell(
  services: Services,
  calendar: Calendar,
  { project, tree }: OpenTree,
  latest: () => QuestTree,
  leaf: WorkspaceLeaf,
): TreeShell {
  // The clipboard answers only in the window that has the focus, which may be a pop-out.
  const copy = (text: string) => leaf.view.containerEl.win.navigator.clipboard.writeText(text);
  const exportTool: Tool = {
    icon: 'export',
    title: 'Export as a web page',
    run: () => void exportAndOpen(services, latest()).catch(notifyProblem),
  };
  if (!project) return { calendar, copy, tools: [exportTool] };

  const { id } = tree.session;
  const refineTool: Tool = {
    icon: 'refine',
    title: 'Refine with your model',
    run: () => openRefine(services, project, { sessions: [id] }),
  };
  const forgetTool: Tool = {
    icon: 'forget',
    title: 'Forget session',
    run: () => askToForget(services, project, { id, goal: latest().goal }, () => leaf.detach()),
  };
  return {
    calendar,
    copy,
    tools: [exportTool, refineTool, forgetTool],
    linkTo: (turn) => linkTo(services, project, tree, turn),
    // A page may go while it is being read, and the drawer does well without its links.
    pagesOf: (turn) => pagesOfTurn(services.app, calendar, id, turn).catch(() => []),
    reclassify: (node, turnClass) => void reclassify(services, project, node, turnClass).catch(notifyProblem),
  };
}

async function exportAndOpen(services: Services, tree: QuestTree): Promise<void> {
  const path = await services.run(async (workspace) =>
    exportInto(workspace, tree, await exportFolder(workspace.machine.environment)),
  );
  const failure = await shell.openPath(path);
  if (failure) throw new Problem(`No browser could be started (${failure}). Open ${path} yourself.`);
  new Notice(`Exported to ${path}`);
}

/** The quest file is brought up to date first, so that the link is never dead. */
async function linkTo(services: Services, project: Project, { session, goal }: QuestTree, turn: TurnId) {
  const { questPath } = await services.run((workspace) => keepSession(workspace, project, session.id));
  return wikilink(questPath, `${goal} (${turn})`, turn);
}

async function reclassify(services: Services, project: Project, { turn }: TreeNode, turnClass: TurnClass) {
  await services.run((workspace) =>
    appendState(workspace, project, [{ fact: 'class', turn: turn.key, class: turnClass }]),
  );
}

export function askToForget(
  services: Services,
  project: Project,
  { id, goal }: { id: string; goal: string },
  onForgotten?: () => void,
): void {
  async function forget(): Promise<void> {
    await services.run((workspace) => forgetSession(workspace, project, id));
    onForgotten?.();
  }

  const consequences = [
    `The quest file of “${goal}” is deleted for good, and the session is left out of every later run.`,
    'Its transcript stays, and so do the notes and decision pages that quote it. Their links to this tree will lead nowhere.',
  ];
  askFirst(services.app, 'Forget this session?', consequences, {
    label: 'Forget',
    run: () => forget().catch(notifyProblem),
  });
}
