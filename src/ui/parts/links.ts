import { type App, type HoverParent, Keymap } from 'obsidian';
import { addLink } from './controls';
import { notifyProblem } from './messages';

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

/** A view stays where it is: what it links to opens in a tab of its own, unless a modifier key asks otherwise. */
export const paneFor = (event: MouseEvent | KeyboardEvent) => Keymap.isModEvent(event) || 'tab';

export function openPage({ workspace }: App, path: string, event: MouseEvent | KeyboardEvent): void {
  workspace.openLinkText(path, '', paneFor(event)).catch(notifyProblem);
}

export function addPageLink(parent: HTMLElement, app: App, text: string, path: string): HTMLElement {
  const link = addLink(parent, text, (event) => openPage(app, path, event));
  previewOnHover(app, link, path);
  return link;
}
