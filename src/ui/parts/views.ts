import { type App, Scope, type View } from 'obsidian';

export const SIDEBAR_VIEW = 'questlog-sessions';

export async function showSidebar({ workspace }: App): Promise<void> {
  await workspace.ensureSideLeaf(SIDEBAR_VIEW, 'right', { active: true });
}

/** Unless a view claims Escape for its own fields, the app also goes back to the last note. */
export function claimEscape(view: View): void {
  view.scope = new Scope(view.app.scope);
  view.scope.register([], 'Escape', () => true);
}
