import { debounce, ItemView, type ViewStateResult, type WorkspaceLeaf } from 'obsidian';
import * as v from 'valibot';
import { Cancelled } from '../../core/problem';
import { plural } from '../../core/text/wording';
import { MINUTE } from '../../core/time/calendar';
import { warnOnProblem } from '../../ports/run';
import type { Workspace } from '../../ports/workspace';
import { listSessions } from '../../store/store';
import { projectsOfVault } from '../../workflows/projects/vault-projects';
import type { Services } from '../app/services';
import { openCatchUp } from '../catch-up/catch-up-modal';
import { openDecisions } from '../decisions/decisions-modal';
import { addButtons, addIconButton } from '../parts/controls';
import { showEmpty, showMessage, showProblem, showWarnings } from '../parts/messages';
import { SIDEBAR_VIEW } from '../parts/views';
import { openDiscovery } from '../projects/discovery-modal';
import { QuestView } from '../quest/quest-view';
import { openReconstruct } from '../reconstruct/reconstruct-modal';
import { Outline } from './outline';
import { daysLeft, type Listing, projectItem } from './sidebar-items';

const SETTLING_MS = 300;
const SavedState = v.object({ folds: v.array(v.tuple([v.string(), v.boolean()])) });

/** Projects, their days and their sessions. It is read again in the background, and keeps its place meanwhile. */
export class SidebarView extends ItemView {
  override icon = 'scroll-text';
  readonly #services: Services;
  readonly #buttonsEl = this.contentEl.createDiv('nav-header').createDiv('nav-buttons-container');
  readonly #bodyEl = this.contentEl.createDiv('questlog-sidebar-body');
  readonly #remarksEl = this.#bodyEl.createDiv();
  readonly #outline = new Outline(
    this.#bodyEl,
    () => this.app.workspace.requestSaveLayout(),
    () => this.#openSessionId(),
  );
  readonly #loaded = new AbortController();
  #reading = Promise.resolve();
  #isRefreshDue = false;
  /** What is on show, as text: drawing the same again would close what the user has unfolded. */
  #shown = '';

  constructor(leaf: WorkspaceLeaf, services: Services) {
    super(leaf);
    this.#services = services;
  }

  getViewType(): string {
    return SIDEBAR_VIEW;
  }

  getDisplayText(): string {
    return 'Questlog sessions';
  }

  override getState(): Record<string, unknown> {
    return { folds: [...this.#outline.folds] };
  }

  override setState(state: unknown, result: ViewStateResult): Promise<void> {
    if (v.is(SavedState, state))
      for (const [key, isFolded] of state.folds) this.#outline.folds.set(key, isFolded);
    return super.setState(state, result);
  }

  override onload(): void {
    const services = this.#services;
    this.contentEl.addClass('questlog-sidebar');
    this.#addButton('scroll-text', 'Reconstruct session notes', () => openReconstruct(services));
    this.#addButton('signpost', 'Extract decisions', () => openDecisions(services));
    this.#addButton('refresh-cw', 'Catch up', () => openCatchUp(services));
    this.#addButton('plus', 'Add projects', () => openDiscovery(services));

    const refreshSoon = debounce(() => this.#refresh(), SETTLING_MS, true);
    this.registerEvent(services.on('settings', refreshSoon));
    this.registerEvent(services.on('sessions', refreshSoon));
    this.registerEvent(this.app.vault.on('delete', ({ path }) => path.endsWith('.quest') && refreshSoon()));
    this.registerEvent(services.on('tree', () => this.#outline.markOpen()));
    this.registerEvent(this.app.workspace.on('active-leaf-change', () => this.#outline.markOpen()));
    this.registerInterval(window.setInterval(() => this.contentEl.isShown() && refreshSoon(), MINUTE));
    this.register(() => {
      refreshSoon.cancel();
      this.#loaded.abort();
    });
    this.app.workspace.onLayoutReady(() => this.#refresh());
  }

  #addButton(icon: string, label: string, run: () => void): void {
    addIconButton(this.#buttonsEl, icon, { label, run }).addClass('nav-action-button');
  }

  #openSessionId(): string | undefined {
    const view = this.app.workspace.getMostRecentLeaf()?.view;
    return view instanceof QuestView ? view.sessionId : undefined;
  }

  /** A first reading can take a while, so a change waits for it instead of starting it again. */
  #refresh(): void {
    if (this.#isRefreshDue) return;
    this.#isRefreshDue = true;
    this.#reading = this.#reading.then(() => {
      this.#isRefreshDue = false;
      return this.#read();
    });
  }

  async #read(): Promise<void> {
    const warnings: string[] = [];
    const progress = this.#shown ? undefined : this.#remarksEl.createDiv('questlog-progress');
    try {
      const listings = await this.#services.run(readListings, {
        signal: this.#loaded.signal,
        onWarning: (warning) => warnings.push(warning),
        onProgress: (activity, done, total) => progress?.setText(`${activity}: ${done} of ${total}`),
      });
      this.#show(listings, warnings);
    } catch (error) {
      if (!(error instanceof Cancelled)) this.#showFailure(error);
    }
  }

  #showFailure(error: unknown): void {
    this.#shown = '';
    this.#remarksEl.empty();
    this.#outline.show([]);
    showProblem(this.#remarksEl, error);
  }

  #show(listings: readonly Listing[], warnings: readonly string[]): void {
    const services = this.#services;
    const el = this.#remarksEl;
    const expiries = listings.flatMap(({ sessions, now }) =>
      sessions.flatMap((session) => daysLeft(session, now) ?? []),
    );
    const shown = JSON.stringify([
      listings.map(({ project, sessions }) => [project, sessions]),
      expiries,
      warnings,
    ]);
    if (shown === this.#shown) return;
    this.#shown = shown;

    el.empty();
    showWarnings(el, warnings);
    if (listings.length === 0) {
      const add = { label: 'Add projects', run: () => openDiscovery(services), isPrimary: true };
      showEmpty(el, 'No projects yet', 'Choose from those that Claude Code has worked on.', [add]);
    }
    if (expiries.length > 0) {
      const message = showMessage(
        el,
        'caution',
        `Claude Code will soon delete ${plural(expiries.length, 'session')} that this vault lacks.`,
      );
      addButtons(message, [
        { label: 'Keep all sessions', run: () => openCatchUp(services, { pages: false }) },
      ]);
    }

    this.#outline.show(listings.map((listing) => projectItem(services, listing)));
  }
}

async function readListings(workspace: Workspace): Promise<Listing[]> {
  const listings: Listing[] = [];
  for (const project of await projectsOfVault(workspace)) {
    const sessions = (await warnOnProblem(workspace.run, listSessions(workspace, project))) ?? [];
    listings.push({ project, sessions, calendar: workspace.calendar, now: workspace.machine.now() });
  }
  return listings;
}
