import { FileView, type TAbstractFile, type TFile, type ViewStateResult, type WorkspaceLeaf } from 'obsidian';
import * as v from 'valibot';
import { Problem } from '../../core/problem';
import type { TurnId } from '../../core/session/session';
import type { Workspace } from '../../ports/workspace';
import { turnIdIn } from '../../tree/parts/wording';
import { TreeView } from '../../tree/tree-view';
import {
  followTree,
  openTree,
  type OpenTree,
  type TreeSource,
  TreeSourceSchema,
} from '../../workflows/trees/open-tree';
import type { Services } from '../app/services';
import { notifyProblem, showEmpty } from '../parts/messages';
import { Stage } from '../parts/stage';
import { QUEST_VIEW } from './open-session';
import { paneShell } from './pane-shell';
import { pickSession } from './session-picker';

const LOOK_EVERY_MS = 1500;

const StateSchema = v.object({ source: TreeSourceSchema, goal: v.optional(v.string()) });
const FocusSchema = v.object({ focus: v.literal(true) });
const PlaceSchema = v.object({ subpath: v.string() });

interface Shown {
  readonly view: TreeView;
  readonly nextTree: ReturnType<typeof followTree>;
}

/** The pane of one session: that of a quest file, or of a source kept in the pane's state. */
export class QuestView extends FileView {
  override allowNoFile = true;
  readonly #services: Services;
  readonly #stage: Stage;
  #source?: TreeSource;
  /** The tab's title where there is no file. It is saved, since a restored tab is titled before it is read. */
  #goal?: string;
  #shown?: Shown;
  /** A link's turn may arrive before its tree. */
  #awaitedTurn?: TurnId;

  constructor(leaf: WorkspaceLeaf, services: Services) {
    super(leaf);
    this.#services = services;
    this.contentEl.addClass('questlog-quest');
    this.#stage = new Stage(services, this.contentEl);
  }

  get sessionId(): string | undefined {
    return this.#shown?.view.tree.session.id;
  }

  override getViewType(): string {
    return QUEST_VIEW;
  }

  override getIcon(): string {
    return 'git-branch';
  }

  override getDisplayText(): string {
    return this.file?.basename ?? this.#goal ?? 'Quest tree';
  }

  override canAcceptExtension(extension: string): boolean {
    return extension === 'quest';
  }

  override onload(): void {
    super.onload();
    const follow = () => void this.#follow();
    this.registerInterval(window.setInterval(follow, LOOK_EVERY_MS));
    this.registerEvent(this.#services.on('sessions', follow));
    this.registerEvent(this.app.workspace.on('active-leaf-change', follow));
    this.registerEvent(this.app.workspace.on('css-change', () => this.#shown?.view.redraw()));
    this.register(this.contentEl.onWindowMigrated(() => this.#shown?.view.watchSize()));
    this.register(() => this.#clear());
    this.registerEvent(this.app.vault.on('rename', (file) => this.#followRename(file)));
  }

  override getState(): Record<string, unknown> {
    return this.file
      ? super.getState()
      : { ...super.getState(), file: null, source: this.#source, goal: this.#goal };
  }

  override async setState(state: unknown, result: ViewStateResult): Promise<void> {
    await super.setState(state, result);
    const named = v.is(StateSchema, state) ? state : undefined;
    const source = this.file ? { quest: this.file.path } : named?.source;
    if (!source || JSON.stringify(source) === JSON.stringify(this.#source)) return;
    result.history = true;
    this.#source = source;
    this.#goal = named?.goal;
    this.#awaitedTurn = undefined;
    // Not awaited: start-up waits for this method, and until it is done the leaf refuses to open anything else.
    this.app.workspace.onLayoutReady(() => void this.#load());
  }

  /** A view that may have no file can outlive the deletion of its file. */
  override onUnloadFile(file: TFile): Promise<void> {
    this.#showNothing('Its quest file is gone.');
    return super.onUnloadFile(file);
  }

  override setEphemeralState(state: unknown): void {
    super.setEphemeralState(state);
    const turn = v.is(PlaceSchema, state) ? turnIdIn(state.subpath) : undefined;
    if (turn && this.#shown) this.#shown.view.showTurn(turn);
    else if (turn) this.#awaitedTurn = turn;
    if (turn || v.is(FocusSchema, state)) this.#shown?.view.focus();
  }

  #followRename(file: TAbstractFile): void {
    if (file !== this.file) return;
    this.#source = { quest: file.path };
    void this.#load();
  }

  async #load(): Promise<void> {
    const source = this.#source;
    if (!source) return;
    this.#clear();
    await this.#stage.run(
      'Reading the session',
      (workspace) => openTree(workspace, source),
      (opened, _stage, workspace) => this.#show(opened, workspace),
    );
  }

  #show(opened: OpenTree, { calendar }: Workspace): void {
    const nextTree = followTree(opened);
    const shell = paneShell(this.#services, calendar, opened, () => view.tree, this.leaf);
    const view: TreeView = new TreeView(this.contentEl, opened.tree, shell);
    this.#shown = { view, nextTree };
    this.#goal = opened.tree.goal;
    this.#services.announce('tree');
    if (this.#awaitedTurn) view.showTurn(this.#awaitedTurn);
    this.#awaitedTurn = undefined;
    if (this.app.workspace.getActiveViewOfType(QuestView) === this) view.focus();
    this.#retitle();
  }

  /** A pane in the background waits until it is seen again. */
  async #follow(): Promise<void> {
    const shown = this.#shown;
    if (!shown || !this.contentEl.isShown()) return;
    try {
      const news = await this.#services.run(shown.nextTree);
      if (!news || shown !== this.#shown) return;
      if (news !== 'forgotten') return shown.view.update(news);
      this.#showNothing('It has been forgotten.');
      this.#retitle();
    } catch (error) {
      // Damaged settings would raise a notice at every look. Whatever the user does next reports them.
      if (!(error instanceof Problem)) notifyProblem(error);
    }
  }

  /** The app reads a tab's title when its state is set, and has no other public way to be told of a new one. */
  #retitle(): void {
    if (!this.file) void this.leaf.setViewState(this.leaf.getViewState());
  }

  #showNothing(reason: string): void {
    this.#clear();
    this.#source = this.#goal = undefined;
    const pick = { label: 'Open a session', run: () => pickSession(this.#services) };
    showEmpty(this.#stage.el, 'No session', reason, [pick]);
  }

  #clear(): void {
    this.#stage.clear();
    this.#shown?.view.destroy();
    this.#shown = undefined;
  }
}
