import { DETOUR_CLASSES, type TreeNode, type TurnClass } from '../core/analysis/detours/tree';
import { memoizeWeak } from '../core/collections';
import type { ToolCall } from '../core/session/session';
import { plural } from '../core/text/wording';
import { callsOf } from './layout/steps';
import { addButton, addHtml, addTool, setAttributes } from './parts/dom';
import { glyphIcon } from './parts/glyphs';
import { CLASS_NAMES } from './parts/wording';

interface Query {
  readonly text: string;
  /** Empty for every class. */
  readonly classes: ReadonlySet<TurnClass>;
}

const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

const wordsOf = ({ tool, target, input, output, subagent }: ToolCall): string[] => [
  tool,
  target,
  input,
  output,
  ...(subagent ? [subagent.report, ...subagent.calls.flatMap(wordsOf)] : []),
];

const searchTextOf = memoizeWeak((node: TreeNode): string => {
  const { turn, highlight, decision } = node;
  const summary = turn.role === 'agent' ? turn.recap : turn.role === 'event' ? turn.summary : undefined;
  return folded([turn.text, summary, highlight, decision, ...callsOf(node).flatMap(wordsOf)].join('\n'));
});

/** The turns of the chosen classes that hold every word, or have the id typed. Undefined for an empty query. */
function matchesOf(nodes: readonly TreeNode[], { text, classes }: Query): Set<TreeNode> | undefined {
  const words = folded(text).split(/\s+/).filter(Boolean);
  if (words.length === 0 && classes.size === 0) return undefined;
  const holds = (node: TreeNode, word: string) =>
    folded(node.turn.id) === word || searchTextOf(node).includes(word);
  const chosen = nodes.filter((node) => classes.size === 0 || classes.has(node.class));
  return new Set(chosen.filter((node) => words.every((word) => holds(node, word))));
}

/** The nearest wanted turn after (1) or before (-1) a place, going round at the ends. */
function nextAmong(
  nodes: readonly TreeNode[],
  from: TreeNode | undefined,
  direction: 1 | -1,
  isWanted: (node: TreeNode) => boolean,
): TreeNode | undefined {
  const inOrder = direction > 0 ? nodes : nodes.toReversed();
  const start = from ? inOrder.indexOf(from) + 1 : 0;
  return inOrder.slice(start).find(isWanted) ?? inOrder.find(isWanted);
}

interface FinderEvents {
  filter(matches: ReadonlySet<TreeNode> | undefined): void;
  visit(node: TreeNode): void;
}

interface Chip {
  readonly button: HTMLButtonElement;
  readonly count: HTMLElement;
}

/** The filter chips, the search box, and the buttons that step through what those leave: detours, at first. */
export class Finder {
  readonly element: HTMLElement;
  private readonly chips = new Map<TurnClass, Chip>();
  private readonly classes = new Set<TurnClass>();
  private readonly input: HTMLInputElement;
  private readonly tally: HTMLElement;
  private nodes: readonly TreeNode[] = [];
  private matches?: ReadonlySet<TreeNode>;
  private current?: TreeNode;

  constructor(
    parent: Element,
    private readonly events: FinderEvents,
  ) {
    this.element = addHtml(parent, 'div', { class: 'questlog-finder' });
    const chips = addHtml(this.element, 'div', {
      class: 'questlog-chips',
      role: 'group',
      title: 'Filter by class',
    });
    for (const turnClass of ['normal', ...DETOUR_CLASSES] as const) this.addChip(chips, turnClass);

    const search = addHtml(this.element, 'div', { class: 'questlog-search', role: 'search' });
    this.input = addHtml(search, 'input', {
      type: 'search',
      placeholder: 'Search',
      title: 'Search turns (/)',
    });
    this.input.addEventListener('input', () => this.filter());
    this.input.addEventListener('keydown', ({ key, shiftKey, isComposing }) => {
      if (key === 'Enter' && !isComposing) this.step(shiftKey ? -1 : 1);
    });
    this.tally = addHtml(search, 'span', { class: 'questlog-tally', 'aria-live': 'polite' });
    addTool(search, { icon: 'up', title: 'Previous detour or match (P)', run: () => this.step(-1) });
    addTool(search, { icon: 'down', title: 'Next detour or match (N)', run: () => this.step(1) });
  }

  show(nodes: readonly TreeNode[]): void {
    this.nodes = nodes;
    for (const [turnClass, { button, count }] of this.chips) {
      const total = nodes.filter((node) => node.class === turnClass).length;
      count.textContent = String(total);
      button.classList.toggle('is-empty', total === 0);
    }
    this.filter();
  }

  setCurrent(node: TreeNode | undefined): void {
    this.current = node;
    const stops = this.nodes.filter(this.isStop);
    const total = this.matches ? plural(stops.length, 'match', 'matches') : plural(stops.length, 'detour');
    const place = node ? stops.indexOf(node) + 1 : 0;
    this.tally.textContent = place > 0 ? `${place} of ${total}` : total;
  }

  step(direction: 1 | -1): void {
    const node = nextAmong(this.nodes, this.current, direction, this.isStop);
    if (node) this.events.visit(node);
  }

  focus(): void {
    this.input.select();
    this.input.focus();
  }

  clear(): void {
    this.input.value = '';
    this.classes.clear();
    this.filter();
  }

  private readonly isStop = (node: TreeNode): boolean => this.matches?.has(node) ?? node.class !== 'normal';

  private addChip(parent: Element, turnClass: TurnClass): void {
    const attributes = { class: 'questlog-button questlog-chip', 'data-class': turnClass };
    const button = addButton(parent, attributes, '', () => {
      if (!this.classes.delete(turnClass)) this.classes.add(turnClass);
      this.filter();
    });
    glyphIcon(button, turnClass);
    addHtml(button, 'span', {}, CLASS_NAMES[turnClass]);
    this.chips.set(turnClass, { button, count: addHtml(button, 'b') });
  }

  private filter(): void {
    this.matches = matchesOf(this.nodes, { text: this.input.value, classes: this.classes });
    for (const [turnClass, { button }] of this.chips) {
      setAttributes(button, { 'aria-pressed': this.classes.has(turnClass) });
    }
    this.setCurrent(this.current);
    this.events.filter(this.matches);
  }
}
