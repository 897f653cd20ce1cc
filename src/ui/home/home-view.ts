import { type App, ItemView, Menu, type WorkspaceLeaf } from 'obsidian';
import type { Period } from '../../core/pages/review/period';
import type { Day } from '../../core/time/calendar';
import type { Workspace } from '../../ports/workspace';
import { projectsOfVault } from '../../workflows/projects/vault-projects';
import { readLeftOff } from '../../workflows/resume';
import type { Services } from '../app/services';
import { pickFile } from '../ask/file-picker';
import { SearchBox } from '../ask/search-box';
import { openCatchUp } from '../catch-up/catch-up-modal';
import { openDecisions } from '../decisions/decisions-modal';
import { addButtons, addIconButton, addMenuItem } from '../parts/controls';
import { showEmpty, showMessage } from '../parts/messages';
import { claimEscape, showSidebar } from '../parts/views';
import { openDiscovery } from '../projects/discovery-modal';
import { pickSession } from '../quest/session-picker';
import { openReconstruct } from '../reconstruct/reconstruct-modal';
import { openRepairLinks } from '../repair-links/repair-links-modal';
import { openCheckSetUp } from '../settings/check-set-up';
import { Digest, type DigestContext } from './digest';
import { type Card, drawLeftOff } from './left-off';
import { drawWeek, readWeek, type Week } from './week';

export const HOME_VIEW = 'questlog-home';
export const HOME_ICON = 'scroll-text';

interface Home {
  readonly cards: readonly Card[];
  readonly week: Week;
}

/** Search, then where the user left off, then the week. */
export class HomeView extends ItemView {
  override icon = HOME_ICON;
  readonly #search: SearchBox;
  readonly #digest: Digest<Home>;
  readonly #ticked = new Set<string>();
  #week?: Period;

  constructor(leaf: WorkspaceLeaf, services: Services) {
    super(leaf);
    this.contentEl.addClasses(['questlog-home', 'questlog-tokens']);
    const page = this.contentEl.createDiv('questlog-home-page');
    drawHeader(page.createEl('header'), services);
    this.#search = this.addChild(
      new SearchBox(page, services, (isSearching) => this.#digest.el.toggle(!isSearching)),
    );
    this.#digest = this.addChild(
      new Digest(page, services, {
        read: (workspace, today) => this.#read(workspace, today),
        draw: (el, home, context) => this.#draw(el, home, context),
      }),
    );
    this.registerDomEvent(page, 'click', ignoreSecondClick, true);
    // Escape clears the search.
    claimEscape(this);
  }

  getViewType(): string {
    return HOME_VIEW;
  }

  getDisplayText(): string {
    return 'Questlog';
  }

  override onload(): void {
    this.addAction('refresh-cw', 'Refresh', () => this.#refresh());
    // Whoever comes back to the home has usually been working meanwhile.
    this.registerEvent(
      this.app.workspace.on('active-leaf-change', (leaf) => leaf === this.leaf && this.#refresh()),
    );
  }

  #refresh(): void {
    void this.#digest.refresh();
  }

  focusSearch(): void {
    this.#search.focus();
  }

  async #read(workspace: Workspace, today: Day): Promise<Home> {
    const projects = await projectsOfVault(workspace);
    const cards = (await readLeftOff(workspace, projects, this.#ticked)).flatMap((leftOff) =>
      projects.filter(({ slug }) => slug === leftOff.project).map((stored) => ({ ...leftOff, stored })),
    );
    const week = await readWeek(workspace, projects, today, this.#week);
    return { cards, week };
  }

  #draw(el: HTMLElement, { cards, week }: Home, context: DigestContext): void {
    const { services } = context;
    if (cards.length === 0) return drawWelcome(el, services);
    const [latest] = cards;
    if (latest?.last && !cards.some(({ hasNotes }) => hasNotes)) {
      const offer = showMessage(
        el,
        'info',
        'This vault has no session notes yet. You see each one before it is written.',
      );
      const run = () => openReconstruct(services, latest.stored);
      addButtons(offer, [{ label: 'Preview my first notes', run, isPrimary: true }]);
    }
    drawLeftOff(el, cards, this.#ticked, context);
    const choose = (chosen: Period) => {
      this.#week = chosen;
      this.#refresh();
    };
    drawWeek(el, week, choose, context);
  }
}

/** A double click on a button would open two dialogs. Only the arrows are meant to be clicked in a row. */
function ignoreSecondClick(event: MouseEvent): void {
  const isButton = (event.target as Element).closest('button:not(.clickable-icon)');
  if (isButton && event.detail > 1) event.stopPropagation();
}

function drawWelcome(el: HTMLElement, services: Services): void {
  showEmpty(
    el,
    'Start with your projects',
    'Questlog turns your coding agents’ sessions and your commits into notes, decisions and a record that you can search. It reads them on this device.',
    [{ label: 'Find my projects', run: () => openDiscovery(services), isPrimary: true }],
  );
}

function drawHeader(el: HTMLElement, services: Services): void {
  el.createEl('h1', { text: 'Questlog' });
  addButtons(el, [
    { label: 'Catch up', run: () => openCatchUp(services) },
    { label: 'Reconstruct…', run: () => openReconstruct(services) },
    { label: 'Story of a file…', run: () => pickFile(services) },
  ]);
  const more = addIconButton(el, 'more-vertical', {
    label: 'More',
    run() {
      const { left, bottom } = more.getBoundingClientRect();
      moreMenu(services).showAtPosition({ x: left, y: bottom }, more.doc);
    },
  });
}

function moreMenu(services: Services): Menu {
  const menu = new Menu();
  addMenuItem(menu, 'signpost', { label: 'Extract decisions…', run: () => openDecisions(services) });
  addMenuItem(menu, 'git-branch', { label: 'Open a session…', run: () => pickSession(services) });
  addMenuItem(menu, 'history', { label: 'Show sessions', run: () => showSidebar(services.app) });
  menu.addSeparator();
  addMenuItem(menu, 'plus', { label: 'Add projects…', run: () => openDiscovery(services) });
  addMenuItem(menu, 'link', { label: 'Repair links…', run: () => openRepairLinks(services) });
  addMenuItem(menu, 'circle-check', { label: 'Check set-up', run: () => openCheckSetUp(services) });
  return menu;
}

/** There is one home, which is brought forward if it is open. */
export async function openHome({ workspace }: App): Promise<void> {
  const [open] = workspace.getLeavesOfType(HOME_VIEW);
  const leaf = open ?? workspace.getLeaf('tab');
  if (!open) await leaf.setViewState({ type: HOME_VIEW, active: true });
  await workspace.revealLeaf(leaf);
  workspace.setActiveLeaf(leaf);
  if (leaf.view instanceof HomeView) leaf.view.focusSearch();
}
