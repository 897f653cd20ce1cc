import type * as api from 'obsidian';
import type { App } from './app';
import { Events } from './component';
import { addIconButton, setIcon, setTooltip } from './icons';
import { standIn } from './stand-in';
import { DeferredView, ItemView, type View } from './views';

export type Area = 'main' | 'left' | 'right' | 'window';

/** Tabs, of which one is in front. */
export class TabGroup {
  readonly el = createDiv('workspace-tabs');
  readonly headersEl = this.el.createDiv('workspace-tab-header-container');
  readonly leaves = new Set<WorkspaceLeaf>();
  front?: WorkspaceLeaf;

  constructor(
    readonly area: Area,
    parent: HTMLElement,
  ) {
    parent.append(this.el);
  }

  add(leaf: WorkspaceLeaf): void {
    this.leaves.add(leaf);
    this.headersEl.append(leaf.tabEl);
    this.el.append(leaf.el);
    this.show(this.front ?? leaf);
  }

  remove(leaf: WorkspaceLeaf): void {
    this.leaves.delete(leaf);
    leaf.tabEl.detach();
    leaf.el.detach();
    if (this.front === leaf) this.show([...this.leaves].at(-1));
    void this.front?.loadIfDeferred();
  }

  show(front: WorkspaceLeaf | undefined): void {
    this.front = front;
    for (const leaf of this.leaves) {
      leaf.el.toggle(leaf === front);
      leaf.tabEl.toggleClass('is-active', leaf === front);
    }
  }
}

export class WorkspaceLeaf extends standIn<api.WorkspaceLeaf, typeof Events>(Events) {
  readonly el = createDiv('workspace-leaf');
  readonly tabEl = createDiv('workspace-tab-header');
  override view: View;
  #isSettingState = false;

  constructor(
    readonly app: App,
    public group: TabGroup,
  ) {
    super();
    this.view = new DeferredView(this);
    this.el.addEventListener('pointerdown', () => app.workspace.setActiveLeaf(this), true);
    this.tabEl.addEventListener('click', () => {
      app.workspace.setActiveLeaf(this);
      void this.loadIfDeferred();
    });
    new ResizeObserver(() => this.view.onResize()).observe(this.el);
    group.add(this);
    this.#drawTitle();
  }

  override get isDeferred(): boolean {
    return this.view instanceof DeferredView && this.view.getViewType() !== 'empty';
  }

  override async loadIfDeferred(): Promise<void> {
    if (this.isDeferred) await this.setViewState(this.getViewState());
  }

  override getViewState(): api.ViewState {
    return { type: this.view.getViewType(), state: this.view.getState() };
  }

  /** As in the app, a call is ignored while an earlier one is under way. */
  override async setViewState(state: api.ViewState, ephemeral?: unknown): Promise<void> {
    if (this.#isSettingState) return;
    this.#isSettingState = true;
    await this.#setViewState(state, ephemeral).finally(() => (this.#isSettingState = false));
  }

  async #setViewState({ type, state = {}, active }: api.ViewState, ephemeral?: unknown): Promise<void> {
    if (this.isDeferred || type !== this.view.getViewType()) {
      const create = this.app.viewTypes.get(type);
      if (!create) throw new Error(`No view of type ${type} is registered`);
      await this.#replace(create(this) as View);
    }
    if (active) this.app.workspace.setActiveLeaf(this);
    await this.view.setState(state, { history: false });
    if (ephemeral) this.setEphemeralState(ephemeral);
    this.#drawTitle();
    this.app.workspace.layoutChanged();
  }

  override async openFile(
    file: api.TFile,
    { state, eState, active = true }: api.OpenViewState = {},
  ): Promise<void> {
    const type = this.app.extensions.get(file.extension);
    if (!type) throw new Error(`No view opens ${file.path}`);
    await this.setViewState({ type, state: { ...state, file: file.path }, active }, eState);
  }

  override getEphemeralState(): unknown {
    return this.view.getEphemeralState();
  }

  override setEphemeralState(state: unknown): void {
    this.view.setEphemeralState(state);
  }

  override getDisplayText(): string {
    return this.view.getDisplayText();
  }

  override detach(): void {
    this.app.workspace.removeLeaf(this);
    void this.view.close();
  }

  /** Closes the view and keeps its place. */
  async defer(state = this.getViewState(), title = this.getDisplayText()): Promise<void> {
    await this.#replace(new DeferredView(this, state, title));
    this.#drawTitle();
  }

  async #replace(view: View): Promise<void> {
    const old = this.view;
    this.view = view;
    await old.close();
    await view.open(this.el);
  }

  #drawTitle(): void {
    const title = this.getDisplayText();
    if (this.view instanceof ItemView) this.view.titleEl.setText(title);
    this.tabEl.empty();
    setTooltip(this.tabEl, title);
    setIcon(this.tabEl.createDiv('workspace-tab-header-inner-icon'), this.view.getIcon());
    this.tabEl.createDiv({ cls: 'workspace-tab-header-inner-title', text: title });
    addIconButton(this.tabEl, 'x', 'Close tab', (event) => {
      event.stopPropagation();
      this.detach();
    });
  }
}
