import type { QuestTree } from '../core/analysis/detours/tree';
import { allInsights } from '../core/analysis/insights/all-insights';
import { folderName } from '../core/projects/paths';
import { resumeCommand } from '../core/session/resume-command';
import { AGENT_NAMES } from '../core/session/session';
import { plural } from '../core/text/wording';
import { type Calendar, MINUTE } from '../core/time/calendar';
import type { Edge } from './layout/edges';
import { commitsOf } from './layout/steps';
import { addButton, addHtml, addIcon, addSvg, addTool, freshId } from './parts/dom';
import { glyphIcon, type GlyphName } from './parts/glyphs';
import type { Copy, TreeShell } from './tree-view';

/** The goal, the session's particulars, the legend, and what can be done with the whole session. */
export class Header {
  readonly element: HTMLElement;
  readonly goalId = freshId();
  private readonly goal: HTMLElement;
  private readonly particulars: HTMLElement;
  private readonly doubtful: HTMLElement;
  private readonly copyAll: HTMLButtonElement;
  private readonly resume: HTMLButtonElement;

  constructor(
    parent: Element,
    private tree: QuestTree,
    private readonly shell: TreeShell,
    copy: Copy,
  ) {
    this.element = addHtml(parent, 'header', { class: 'questlog-header' });
    const banner = addHtml(this.element, 'div', { class: 'questlog-banner' });
    addHtml(banner, 'span', { class: 'questlog-wordmark' }, 'Questlog');
    this.goal = addHtml(banner, 'h1', { class: 'questlog-goal', id: this.goalId });
    const tools = addHtml(banner, 'div', { class: 'questlog-tools' });
    this.copyAll = addButton(tools, {}, 'Copy all insights', () =>
      copy('all insights', allInsights(this.tree)),
    );
    this.resume = addTool(tools, {
      icon: 'resume',
      title: 'Copy resume command',
      run: () => copy('the resume command', resumeCommand(this.tree.session) ?? ''),
    });
    for (const tool of shell.tools) addTool(tools, tool);
    const key = addHtml(this.element, 'div', { class: 'questlog-key' });
    this.particulars = addHtml(key, 'p', { class: 'questlog-particulars' });
    this.doubtful = addShape(addLegend(key), 'doubtful', 'possible correction');
    this.doubtful.title = 'The evidence is too weak to be sure, so it is not counted as a detour';
    this.show(tree);
  }

  show(tree: QuestTree): void {
    this.tree = tree;
    this.goal.textContent = this.goal.title = tree.goal;
    this.particulars.textContent = particularsOf(tree, this.shell.calendar).join(' · ');
    this.particulars.title = [tree.session.id, tree.session.cwd, ...tree.session.models].join('\n');
    this.doubtful.hidden = !tree.nodes.some(({ doubtful }) => doubtful);
    this.copyAll.disabled = !tree.nodes.some(({ insight }) => insight?.snippet);
    this.resume.hidden = resumeCommand(tree.session) === undefined;
  }
}

function particularsOf({ session, nodes }: QuestTree, { stampOf, clockOf }: Calendar): string[] {
  const commits = nodes.flatMap(commitsOf).length;
  const branch = session.branches.at(-1);
  const parts = [
    AGENT_NAMES[session.agent],
    session.start > 0 && `${stampOf(session.start).slice(0, 10)} ${clockOf(session.start)}`,
    session.end - session.start >= MINUTE && durationOf(session.end - session.start),
    plural(nodes.length, 'turn'),
    commits > 0 && plural(commits, 'commit'),
    session.cwd && `in ${folderName(session.cwd)}`,
    branch && `on ${branch}`,
    session.maskedSecrets > 0 && `${plural(session.maskedSecrets, 'secret')} masked`,
    session.origin === 'history' && 'prompts only',
  ];
  return parts.flatMap((part) => part || []);
}

function durationOf(milliseconds: number): string {
  const minutes = Math.round(milliseconds / MINUTE);
  if (minutes < 60) return `${minutes} min`;
  if (minutes < 48 * 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return plural(Math.round(minutes / (24 * 60)), 'day');
}

const SHAPES: readonly [GlyphName, string][] = [
  ['user', 'you'],
  ['agent', 'agent'],
  ['decision', 'decision'],
];

const EDGES: readonly [Edge['kind'], string][] = [
  ['flow', 'flow'],
  ['back-edge', 'refers back'],
  ['backtrack', 'jumps back'],
  ['wasted', 'wasted'],
];

/** The shapes of the detours are explained by the filter chips, and the other marks by their captions. */
function addLegend(parent: Element): HTMLElement {
  const legend = addHtml(parent, 'ul', { class: 'questlog-legend', title: 'Legend' });
  for (const [glyph, name] of SHAPES) addShape(legend, glyph, name);
  for (const [kind, name] of EDGES) {
    const entry = addHtml(legend, 'li');
    const icon = addIcon(entry);
    const sample = addSvg(icon, 'g', { class: 'questlog-edge', 'data-kind': kind, 'data-class': 'normal' });
    addSvg(sample, 'path', { class: 'questlog-course', d: kind === 'wasted' ? 'M-4 0H4' : 'M-7 0H7' });
    if (kind === 'backtrack') addSvg(sample, 'path', { class: 'questlog-arrow', d: 'M-4-2.7-9 0-4 2.7Z' });
    entry.append(name);
  }
  return legend;
}

function addShape(legend: Element, glyph: GlyphName, name: string): HTMLElement {
  const entry = addHtml(legend, 'li');
  glyphIcon(entry, glyph);
  entry.append(name);
  return entry;
}
