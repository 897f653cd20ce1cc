import type { App } from 'obsidian';

export const SIDEBAR_VIEW = 'questlog-sessions';

export async function showSidebar({ workspace }: App): Promise<void> {
  await workspace.ensureSideLeaf(SIDEBAR_VIEW, 'right', { active: true });
}
