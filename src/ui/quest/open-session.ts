import { resolve } from 'node:path';
import type { App, PaneType, TFile } from 'obsidian';
import { expandHome } from '../../core/projects/paths';
import type { TurnId } from '../../core/session/session';
import { latestSession } from '../../workflows/trees/choices';
import { sourceNamed, type TreeSource } from '../../workflows/trees/open-tree';
import type { Services } from '../app/services';
import { addLink } from '../parts/controls';
import { paneFor } from '../parts/links';
import { notifyProblem } from '../parts/messages';

export const QUEST_VIEW = 'questlog-quest';

interface SessionAddress {
  /** The project's slug. */
  readonly project: string;
  readonly session: string;
  readonly questPath?: string;
  readonly turn?: TurnId;
}

/** Opens a session's tree, whether or not it has a quest file. */
export function openSession(app: App, address: SessionAddress, where?: PaneType | boolean): Promise<void> {
  const { project, session, questPath, turn } = address;
  const isKept = questPath !== undefined && app.vault.getFileByPath(questPath) !== null;
  return openSource(app, isKept ? { quest: questPath } : { project, session }, where, turn);
}

export function followLink(app: App, address: SessionAddress, event: MouseEvent | KeyboardEvent): void {
  openSession(app, address, paneFor(event)).catch(notifyProblem);
}

export const addTurnLink = (parent: HTMLElement, app: App, text: string, address: SessionAddress) =>
  addLink(parent, text, (event) => followLink(app, address, event));

function openSource(
  app: App,
  source: TreeSource,
  where: PaneType | boolean = false,
  turn?: TurnId,
): Promise<void> {
  const file = 'quest' in source ? app.vault.getFileByPath(source.quest) : null;
  const state = file ? { file: file.path } : { file: null, source };
  const place = turn && { subpath: `#${turn}` };
  return app.workspace.getLeaf(where).setViewState({ type: QUEST_VIEW, state, active: true }, place);
}

/** By a session id, or by a path, which is taken from the vault's folder. */
export async function openNamed(
  services: Services,
  typed: string,
  where?: PaneType | boolean,
): Promise<void> {
  const source = await services.run((workspace) => {
    const path = resolve(workspace.vault.root, expandHome(typed, workspace.machine.home));
    return sourceNamed(workspace, typed, path);
  });
  await openSource(services.app, source, where);
}

export const openLatestSession = (services: Services): Promise<void> =>
  services
    .run(latestSession)
    .then((source) => openSource(services.app, source))
    .catch(notifyProblem);

/** Session notes have the property `sessions`, and decision pages `session`. */
export function sessionsNamedBy({ metadataCache }: App, file: TFile | null): string[] {
  const properties: Record<string, unknown> = (file && metadataCache.getFileCache(file)?.frontmatter) ?? {};
  return [properties.sessions, properties.session].flat().filter((id) => typeof id === 'string');
}

export const sessionsOfOpenNote = (app: App): string[] => sessionsNamedBy(app, app.workspace.getActiveFile());
