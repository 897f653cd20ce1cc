import { shortHash } from '../../core/history/commit';
import type { OpenIssue } from '../../core/pages/overview/overview';
import { addLink } from '../parts/controls';
import { addPageLink } from '../parts/links';
import { addLongList } from '../parts/lists';
import { addBlank, addSection, shortDay } from '../parts/sections';
import { openTurn, type Panel, reconstruct } from './panel';

const SHOWN_ISSUES = 5;

export function drawIssues(parent: HTMLElement, panel: Panel): void {
  const { issues } = panel.overview;
  const { body } = addSection(parent, 'Known issues', issues.length > 0 ? `${issues.length} still open` : '');
  if (issues.length > 0) addLongList(body, issues, SHOWN_ISSUES, (el, issue) => drawIssue(el, issue, panel));
  else addBlank(body, 'None open: no session has left anything unfinished, and no commit has left a TODO.');
}

function drawIssue(el: HTMLElement, { text, time, source, notePath }: OpenIssue, panel: Panel): void {
  const day = panel.calendar.dayOf(time);
  const { app } = panel.services;
  const days = panel.overview.days.filter((work) => work.day === day);
  if ('turn' in source) addLink(el, text, (event) => openTurn(panel, source, event));
  else if (notePath) addPageLink(el, app, text, notePath).addClass('questlog-todo');
  else addLink(el, text, () => reconstruct(panel, days)).addClass('questlog-todo');

  const line = el.createDiv({ cls: 'questlog-source', text: shortDay(day, panel.today) });
  if ('file' in source) line.createSpan({ text: `${source.file} in ${shortHash(source.commit)}` });
  else if (notePath) addPageLink(line, app, 'Open note', notePath);
}
