// The script of an exported page. Its trees lie beside it as JSON, and its address names a turn: #T12, or #2/T12.
import type { QuestTree } from '../../core/analysis/detours/tree';
import { calendarFor } from '../../core/time/calendar';
import { addHtml } from '../parts/dom';
import { turnIdIn } from '../parts/wording';
import { type TreeShell, TreeView } from '../tree-view';

const { body, documentElement } = document;
const trees = JSON.parse(document.querySelector('#trees')?.textContent ?? '[]') as readonly QuestTree[];

function toggleTheme(): void {
  const { theme = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light' } =
    documentElement.dataset;
  documentElement.dataset.theme = theme === 'dark' ? 'light' : 'dark';
}

const shellFor = (place: number): TreeShell => ({
  calendar: calendarFor((time) => -new Date(time).getTimezoneOffset()),
  tools: [{ icon: 'theme', title: 'Toggle theme', run: toggleTheme }],
  copy: (text) => navigator.clipboard.writeText(text),
  linkTo: (turn) =>
    Promise.resolve(new URL(place > 1 ? `#${place}/${turn}` : `#${turn}`, location.href).href),
});

const picker = addHtml(body, 'select', { title: 'Session' });
picker.hidden = trees.length < 2;
for (const { goal } of trees) addHtml(picker, 'option', {}, goal);
const main = addHtml(body, 'main');
let view: TreeView | undefined;

function followAddress(): void {
  const named = Number.parseInt(location.hash.slice(1));
  const place = trees[named - 1] ? named : 1;
  const tree = trees[place - 1];
  if (!tree) return;
  picker.selectedIndex = place - 1;
  view?.destroy();
  view = new TreeView(main, tree, shellFor(place));
  view.focus();
  const turn = turnIdIn(location.hash);
  if (turn) view.showTurn(turn);
}

picker.addEventListener('change', () => location.assign(`#${picker.selectedIndex + 1}`));
addEventListener('hashchange', followAddress);
followAddress();
