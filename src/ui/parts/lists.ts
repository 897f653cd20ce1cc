import { type App, type Component, Keymap, MarkdownRenderer } from 'obsidian';
import { splitPage } from '../../core/text/properties';
import { keepPosition } from './carry-over';
import { addLink } from './controls';

const GROWTH = 5;

/** Draws the first `shown` items, and a button that draws more. Returns the list. */
export function addLongList<Item>(
  parent: HTMLElement,
  items: readonly Item[],
  shown: number,
  draw: (el: HTMLElement, item: Item) => void,
): HTMLElement {
  const list = parent.createEl('ul', 'questlog-list');
  const more = parent.createEl('button', 'questlog-more');

  function extend(count: number): Element | undefined {
    const from = list.childElementCount;
    for (const item of items.slice(from, from + count)) draw(list.createEl('li'), item);
    const left = items.length - list.childElementCount;
    more.setText(`Show more (${left})`);
    more.toggle(left > 0);
    return list.children[from];
  }

  extend(shown);
  keepPosition(list, {
    get: () => list.childElementCount,
    set: (count) => extend(Math.max(0, count - list.childElementCount)),
  });
  more.addEventListener('click', () => {
    const firstNew = extend(GROWTH * shown);
    firstNew?.querySelector<HTMLElement>('a, button, input')?.focus();
  });
  return list;
}

export const pageName = (path: string): string => path.slice(path.lastIndexOf('/') + 1).replace(/\.md$/, '');

/** A page that is not written yet, as reading view will show it. `owner` is unloaded when the preview goes. */
export function previewPage(parent: HTMLElement, app: App, page: string, owner: Component): Promise<void> {
  const el = parent.createDiv({ cls: 'questlog-preview markdown-rendered', attr: { tabindex: 0 } });
  return MarkdownRenderer.render(app, splitPage(page).body, el, '', owner);
}

/** Links to pages that a run has written. `onOpen` lets a modal get out of the way. */
export function listPages(parent: HTMLElement, app: App, paths: readonly string[], onOpen: () => void): void {
  const list = parent.createEl('ul', 'questlog-pages');
  for (const path of paths) {
    addLink(list.createEl('li'), pageName(path), (event) => {
      onOpen();
      void app.workspace.openLinkText(path, '', Keymap.isModEvent(event));
    });
  }
}
