import type { QuestTree, TreeNode, TurnClass } from '../core/analysis/detours/tree';
import { messageOf } from '../core/problem';
import { taskList } from '../core/session/calls';
import type { Task, Turn, TurnId } from '../core/session/session';
import type { Calendar } from '../core/time/calendar';
import { Canvas, ZOOM_STEP } from './canvas/canvas';
import { Drawer, type PageLink } from './drawer';
import { Finder } from './finder';
import { Header } from './header';
import { listenForKeys } from './keys';
import { addHtml, addTool, type Tool } from './parts/dom';
import { Picture } from './picture';
import { Selection } from './selection';

/** What the place around a tree can do for it. A control whose ability is missing is not drawn. */
export interface TreeShell {
  readonly calendar: Calendar;
  /** Further buttons for the header. */
  readonly tools: readonly Tool[];
  readonly copy: (text: string) => Promise<void>;
  readonly linkTo?: (turn: TurnId) => Promise<string>;
  readonly pagesOf?: (turn: Turn) => Promise<readonly PageLink[]>;
  /** The shell stores the verdict, and then hands over a new tree. */
  readonly reclassify?: (node: TreeNode, turnClass: TurnClass) => void;
}

/** Copies the text and tells the user, by the name given, that it is done. */
export type Copy = (name: string, text: string | Promise<string>) => void;

/** One session's quest tree with its header and drawer: the whole of the pane, and of the exported page. */
export class TreeView {
  private readonly root: HTMLElement;
  private readonly header: Header;
  private readonly finder: Finder;
  private readonly canvas: Canvas;
  private readonly picture: Picture;
  private readonly selection: Selection;
  private readonly status: HTMLElement;
  private sizeWatcher?: ResizeObserver;
  /** Asked for while there was no room to draw. */
  private awaitedTurn?: TurnId;

  constructor(
    parent: Element,
    private shown: QuestTree,
    private readonly shell: TreeShell,
  ) {
    const { copy } = this;
    const follow = (ref: TurnId) => this.follow(ref);
    this.root = addHtml(parent, 'div', { class: 'questlog-tree questlog-tokens', tabindex: -1 });
    this.header = new Header(this.root, shown, shell, copy);
    this.finder = new Finder(this.header.element, {
      filter: (matches) => this.canvas.emphasise({ matches }),
      visit: ({ turn }) => this.selection.visit(turn.id),
    });
    const body = addHtml(this.root, 'div', { class: 'questlog-body' });
    this.canvas = new Canvas(body, this.header.goalId, {
      activate: (row) => this.selection.activate(row),
      follow,
    });
    const drawer = new Drawer(body, shell, {
      copy,
      follow,
      close: () => this.selection.close(),
      tasksAfter: (node) => tasksAfter(this.shown, node),
    });
    this.status = addHtml(this.root, 'div', { class: 'questlog-status', role: 'status' });
    this.picture = new Picture(this.canvas, shown);
    this.selection = new Selection(this.picture, this.canvas, drawer, (node) => this.finder.setCurrent(node));

    const { canvas, finder, selection } = this;
    listenForKeys(this.root, { canvas, finder, selection, copyInsight: () => this.copyInsight() });
    addZoomTools(finder.element, canvas);
    this.update(shown);
    this.watchSize();
  }

  get tree(): QuestTree {
    return this.shown;
  }

  /** Takes a later state of the session. The view stays put, unless it was watching the end with no row chosen. */
  update(tree: QuestTree): void {
    const isWatchingEnd = this.canvas.showsEnd && !this.selection.isOpen && !this.selection.isOnScreen;
    this.shown = tree;
    this.header.show(tree);
    this.finder.show(tree.nodes);
    this.picture.redraw(this.selection.key, tree);
    this.selection.refresh();
    const last = this.picture.rows.at(-1);
    if (isWatchingEnd && last && !this.canvas.isOnScreen(last)) this.canvas.bringIntoView(last);
  }

  /** An observer reports only while its own window paints, so call this again after a move to another. */
  watchSize(): void {
    const ownWindow = this.root.ownerDocument.defaultView;
    this.sizeWatcher?.disconnect();
    if (!ownWindow) return;
    this.sizeWatcher = new ownWindow.ResizeObserver(() => {
      if (this.canvas.isResized) this.redraw();
    });
    this.sizeWatcher.observe(this.canvas.element);
  }

  /** For a change of fonts. */
  redraw(): void {
    this.picture.redraw(this.selection.key);
    if (this.awaitedTurn) this.showTurn(this.awaitedTurn);
  }

  showTurn(id: TurnId): void {
    this.awaitedTurn = this.picture.rows.length === 0 ? id : undefined;
    if (this.awaitedTurn) return;
    this.selection.visit(id);
    if (this.selection.key !== id) this.announce(`This session has no turn ${id}`);
  }

  focus(): void {
    this.canvas.focus();
  }

  destroy(): void {
    this.sizeWatcher?.disconnect();
    this.root.remove();
  }

  /** The drawer stays with the detour, so that the two can be compared. */
  private follow(ref: TurnId): void {
    const row = this.picture.reveal(ref);
    if (!row) return;
    this.canvas.centre(row);
    this.canvas.emphasise({ pulsing: ref });
  }

  private copyInsight(): void {
    const snippet = this.selection.node?.insight?.snippet;
    if (snippet) this.copy('the insight', snippet.text);
    else this.announce('No insight to copy here');
  }

  private readonly copy: Copy = (name, text) => {
    Promise.resolve(text)
      .then(this.shell.copy)
      .then(
        () => this.announce(`Copied ${name}`),
        (error: unknown) => this.announce(`Could not copy ${name}: ${messageOf(error)}`),
      );
  };

  private announce(message: string): void {
    this.status.replaceChildren();
    addHtml(this.status, 'span', {}, message);
  }
}

function tasksAfter({ nodes }: QuestTree, { turn }: TreeNode): Task[] {
  const earlier = nodes
    .slice(0, nodes.findIndex((node) => node.turn.id === turn.id) + 1)
    .map((node) => node.turn);
  return taskList(earlier.filter(({ abandoned }) => !abandoned || turn.abandoned));
}

function addZoomTools(parent: Element, canvas: Canvas): void {
  const tools = addHtml(parent, 'div', { class: 'questlog-zoom' });
  addTool(tools, { icon: 'minus', title: 'Zoom out (-)', run: () => canvas.zoom(1 / ZOOM_STEP) });
  addTool(tools, { icon: 'plus', title: 'Zoom in (+)', run: () => canvas.zoom(ZOOM_STEP) });
  addTool(tools, { icon: 'reset', title: 'Reset the view (0)', run: () => canvas.reset() });
}
