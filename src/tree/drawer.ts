import { DETOUR_CLASSES, type DetourClass, type Insight, type TreeNode } from '../core/analysis/detours/tree';
import type { Task, TurnId } from '../core/session/session';
import { addButton, addHtml, addTool } from './parts/dom';
import { glyphIcon, glyphOf } from './parts/glyphs';
import { CLASS_NAMES, kindOf } from './parts/wording';
import type { Copy, TreeShell } from './tree-view';
import { addSection, addTurnContent } from './turn-content';

interface DrawerEvents {
  readonly copy: Copy;
  follow(ref: TurnId): void;
  close(): void;
  tasksAfter(node: TreeNode): readonly Task[];
}

/** A page that tells of a turn. */
export interface PageLink {
  readonly kind: string;
  readonly name: string;
  /** Makes the element lead there. */
  readonly attach: (link: HTMLElement) => void;
}

const JUDGES = { rules: '', model: 'Judged by a model.', user: 'You set this class.' };

/** All that is known of one turn. */
export class Drawer {
  private readonly element: HTMLElement;
  private shown?: TreeNode;
  private pages?: HTMLElement;

  constructor(
    parent: Element,
    private readonly shell: TreeShell,
    private readonly events: DrawerEvents,
  ) {
    this.element = addHtml(parent, 'aside', { class: 'questlog-drawer', tabindex: -1, hidden: true });
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  close(): void {
    this.element.hidden = true;
  }

  /** A later state of the same turn is shown as the last was left: scrolled, unfolded and focused. */
  open(node: TreeNode): void {
    this.element.hidden = false;
    if (JSON.stringify(node) !== JSON.stringify(this.shown)) this.redraw(node);
    const { pages } = this;
    if (pages) void this.shell.pagesOf?.(node.turn).then((links) => showPages(pages, links));
  }

  private redraw(node: TreeNode): void {
    const { shown } = this;
    this.shown = node;
    const restore = shown?.turn.id === node.turn.id ? saveState(this.element) : undefined;
    // Focus inside would be lost with the content, and the keys with it.
    if (this.element.contains(this.element.ownerDocument.activeElement)) this.element.focus();
    this.draw(node);
    restore?.();
  }

  private draw(node: TreeNode): void {
    this.element.replaceChildren();
    this.addHeading(node);
    const body = addHtml(this.element, 'div', { class: 'questlog-drawer-body', tabindex: 0 });
    addHtml(body, 'p', { class: 'questlog-highlight', dir: 'auto' }, node.highlight);
    if (node.decision) addHtml(addSection(body, 'Decision'), 'p', {}, node.decision);
    if (node.insight) this.addInsight(body, node.insight);
    this.addVerdict(body, node);
    addTurnContent(body, node.turn, this.events.tasksAfter(node));
    // Below the part that scrolls, since the links arrive a moment later.
    this.pages = addHtml(this.element, 'nav', { class: 'questlog-drawer-pages' });
  }

  private addHeading(node: TreeNode): void {
    const { id, time, abandoned } = node.turn;
    const { calendar, linkTo } = this.shell;
    const bar = addHtml(this.element, 'div', { class: 'questlog-drawer-bar', 'data-class': glyphOf(node) });
    glyphIcon(bar, glyphOf(node));
    addHtml(bar, 'h2', {}, `${id} ${kindOf(node)}`);
    const notes = [time > 0 && calendar.clockOf(time), abandoned && 'abandoned'];
    addHtml(bar, 'span', {}, notes.filter(Boolean).join(' · '));
    if (linkTo) {
      const run = () => this.events.copy(`a link to ${id}`, linkTo(id));
      addTool(bar, { icon: 'link', title: 'Copy link to this turn', run });
    }
    addTool(bar, { icon: 'close', title: 'Close (Esc)', run: () => this.events.close() });
  }

  private addInsight(parent: Element, { lines, snippet, modelWritten }: Insight): void {
    const section = addSection(parent, modelWritten ? 'Insight (model-written)' : 'Insight');
    for (const line of lines) addProse(section, line);
    if (!snippet) return;
    const box = addHtml(section, 'div', { class: 'questlog-snippet' });
    addHtml(box, 'pre', {}, snippet.text);
    addHtml(box, 'span', {}, snippet.form);
    const primary = { class: 'questlog-button questlog-primary' };
    addButton(box, primary, 'Copy insight', () => this.events.copy('the insight', snippet.text));
  }

  private addVerdict(parent: Element, node: TreeNode): void {
    const { reclassify } = this.shell;
    const isSaidAbove = [node.highlight, ...(node.insight?.lines ?? [])].includes(node.evidence);
    const reason = [
      JUDGES[node.judgedBy],
      node.doubtful && describeDoubt(node.doubtful),
      !isSaidAbove && node.evidence,
    ]
      .filter(Boolean)
      .join(' ');
    if (!reason && node.refs.length === 0 && !reclassify) return;
    const section = addSection(parent, 'Verdict');
    if (reason) addProse(section, reason);
    const controls = addHtml(section, 'div', { class: 'questlog-refs' });
    if (node.refs.length > 0) controls.append('Refers to');
    for (const ref of node.refs) {
      addButton(controls, { class: 'questlog-button questlog-chip' }, ref, () => this.events.follow(ref));
    }
    if (reclassify) addClassPicker(controls, node, reclassify);
  }
}

function showPages(parent: HTMLElement, links: readonly PageLink[]): void {
  if (parent.textContent === links.map(({ kind, name }) => kind + name).join('')) return;
  parent.replaceChildren();
  for (const { kind, name, attach } of links) {
    addHtml(parent, 'h3', {}, kind);
    attach(addHtml(parent, 'a', { href: '#' }, name));
  }
}

const describeDoubt = (doubtful: DetourClass): string =>
  `This may be a ${CLASS_NAMES[doubtful]}, but the evidence is too weak to count it as one.`;

/** Returns the way to put the state back after a new drawing. A turn only grows, so its parts keep their order. */
function saveState(drawer: HTMLElement): () => void {
  const all = (selector: string) => [...drawer.querySelectorAll<HTMLElement>(selector)];
  const folds = all('details').map((fold) => fold.hasAttribute('open'));
  const scrollTop = all('.questlog-drawer-body')[0]?.scrollTop;
  const [focused] = all(':focus');
  const alike = () => (focused ? all(focused.tagName) : []);
  const place = alike().findIndex((other) => other === focused);
  return () => {
    all('details').forEach((fold, index) =>
      fold.toggleAttribute('open', folds[index] ?? fold.hasAttribute('open')),
    );
    all('.questlog-drawer-body')[0]?.scrollTo({ top: scrollTop });
    alike()[place]?.focus({ preventScroll: true });
  };
}

/** Plain text, with what stands between backticks set as code. */
function addProse(parent: Element, text: string): void {
  const paragraph = addHtml(parent, 'p', { dir: 'auto' });
  text.split(/`([^`]{1,300})`/).forEach((part, index) => {
    if (index % 2 === 0) paragraph.append(part);
    else addHtml(paragraph, 'code', {}, part);
  });
}

function addClassPicker(
  parent: Element,
  node: TreeNode,
  reclassify: Required<TreeShell>['reclassify'],
): void {
  // Only the user's words can be a correction.
  const classes = (['normal', ...DETOUR_CLASSES] as const).filter(
    (name) => name !== 'correction' || node.turn.role === 'user',
  );
  const select = addHtml(addHtml(parent, 'label', {}, 'Class'), 'select', { class: 'dropdown' });
  for (const value of classes) addHtml(select, 'option', { value }, CLASS_NAMES[value]);
  select.value = node.class;
  const chosen = () => classes[select.selectedIndex] ?? node.class;
  // A doubtful turn is normal already, so keeping it so needs the button as well.
  const isUnsettled = () => chosen() !== node.class || node.doubtful !== undefined;
  const save = () => {
    select.focus();
    if (isUnsettled()) reclassify(node, chosen());
  };
  const button = addButton(parent, { class: 'questlog-button questlog-chip' }, 'Set class', save);
  button.hidden = !isUnsettled();

  // A closed menu reports a change for each arrow key or letter, which is only a step on the way.
  let isStepping = false;
  select.addEventListener('keydown', (event) => {
    isStepping = event.key !== 'Enter';
    if (isStepping || chosen() === node.class) return;
    event.preventDefault();
    save();
  });
  select.addEventListener('pointerdown', () => (isStepping = false));
  select.addEventListener('change', () => {
    if (isStepping) button.hidden = !isUnsettled();
    else save();
  });
}
