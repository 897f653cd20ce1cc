import type { App, HoverParent } from 'obsidian';

export const SIDEBAR_VIEW = 'questlog-sessions';

export async function showSidebar({ workspace }: App): Promise<void> {
  await workspace.ensureSideLeaf(SIDEBAR_VIEW, 'right', { active: true });
}

/** Our entry in the settings of the app's Page preview. */
export const HOVER_SOURCE = 'questlog';

/** Lets Page preview show the note that an element leads to. */
export function previewOnHover({ workspace }: App, targetEl: HTMLElement, path: string): void {
  const hoverParent: HoverParent = { hoverPopover: null };
  targetEl.addEventListener('mouseover', (event) =>
    workspace.trigger('hover-link', {
      event,
      source: HOVER_SOURCE,
      hoverParent,
      targetEl,
      linktext: path,
      sourcePath: '',
    }),
  );
}
