import { type App, Keymap } from 'obsidian';
import { shortHash } from '../../core/history/commit';
import { plural } from '../../core/text/wording';
import type { Calendar } from '../../core/time/calendar';
import type { Story, StoryChange, StoryDecision, Tie, WrongTurn } from '../../core/why/story';
import { decisionLabel, describeTie, REQUEST_LABELS, STANDINGS } from '../../core/why/wording';
import { glyphIcon, type GlyphName } from '../../tree/parts/glyphs';
import { CLASS_NAMES } from '../../tree/parts/wording';
import { addLink } from '../parts/controls';
import { pageName } from '../parts/lists';
import { addBadge, notifyProblem } from '../parts/messages';
import { previewOnHover } from '../parts/views';
import { openSession } from '../quest/open-session';

interface Setting {
  readonly app: App;
  /** A slug. */
  readonly project: string;
  readonly calendar: Calendar;
}

const UNFOLDED_WRONG_TURNS = 2;

export function drawTimeline(parent: HTMLElement, story: Story, setting: Setting): void {
  const header = parent.createEl('header');
  header.createEl('h1', { text: story.subject });
  if (story.line) header.createEl('pre', { text: story.line });
  const count = `${story.hasMore ? 'the latest ' : ''}${plural(story.changes.length, 'change')}`;
  header.createDiv({ cls: 'questlog-muted', text: `${setting.project} · ${count}` });
  const list = parent.createEl('ol', 'questlog-timeline');
  for (const change of story.changes) {
    drawChange(list.createEl('li', { cls: 'questlog-change', attr: { tabindex: -1 } }), change, setting);
  }
}

function drawChange(el: HTMLElement, change: StoryChange, setting: Setting): void {
  const { time, commit, reason, formerPath, request, tie, note } = change;
  el.createEl('time', { text: time === undefined ? 'Now' : setting.calendar.dayOf(time) });
  el.createDiv({ cls: 'questlog-change-mark', attr: { 'data-tied': tie !== undefined } });
  const body = el.createDiv('questlog-change-body');
  body.createEl('h2', { text: commit?.subject ?? 'Not committed yet' });
  if (change.revertedBy) addBadge(body, `Reverted by ${shortHash(change.revertedBy)}`, { isWarning: true });
  if (reason) body.createEl('p', { cls: 'questlog-change-reason', text: reason });

  if (request) {
    const glyph = request.kind === 'plan' ? 'event' : 'user';
    addTurnLink(addStep(body, glyph, REQUEST_LABELS[request.kind]), `“${request.text}”`, request, setting);
  }
  for (const decision of change.decisions) drawDecision(body, decision, setting);
  drawWrongTurns(body, change.wrongTurns, setting);

  const sources = body.createDiv('questlog-change-sources');
  if (commit?.url) sources.createEl('a', { text: shortHash(commit.hash), href: commit.url, cls: 'mod-code' });
  else if (commit) sources.createSpan({ text: shortHash(commit.hash), cls: 'mod-code' });
  if (tie) addTurnLink(sources, describeTie(change), tie, setting);
  else sources.createSpan({ text: describeTie(change) });
  if (formerPath) sources.createSpan({ text: `Then named ${formerPath}` });
  if (note) addPageLink(sources, `Note: ${pageName(note)}`, note, setting);
}

/** Returns the element for what follows the label. */
function addStep(parent: HTMLElement, glyph: GlyphName, label: string): HTMLElement {
  const step = parent.createDiv('questlog-step');
  glyphIcon(step, glyph);
  const text = step.createDiv();
  text.createSpan({ cls: 'questlog-step-label', text: label, attr: { 'data-class': glyph } });
  text.appendText(' ');
  return text;
}

function drawDecision(parent: HTMLElement, decision: StoryDecision, setting: Setting): void {
  const { title, status, rationale, replacedBy, page } = decision;
  const el = addStep(parent, 'decision', decisionLabel(decision));
  addTurnLink(el, title, decision, setting);
  el.appendText(' ');
  addBadge(el, STANDINGS[status], { isWarning: status !== 'accepted' });
  if (rationale && !title.includes(rationale))
    el.createDiv({ cls: 'questlog-step-more', text: `“${rationale}”` });
  if (replacedBy) {
    const since = el.createDiv({
      cls: 'questlog-step-more',
      text: `Since ${setting.calendar.dayOf(replacedBy.time)}: `,
    });
    addTurnLink(since, replacedBy.title, replacedBy, setting);
  }
  if (page) addPageLink(el.createDiv('questlog-step-more'), 'Decision page', page, setting);
}

function drawWrongTurns(parent: HTMLElement, turns: readonly WrongTurn[], setting: Setting): void {
  const draw = (el: HTMLElement, turn: WrongTurn) =>
    addTurnLink(addStep(el, turn.class, CLASS_NAMES[turn.class]), turn.text, turn, setting);
  for (const turn of turns.slice(0, UNFOLDED_WRONG_TURNS)) draw(parent, turn);
  const rest = turns.slice(UNFOLDED_WRONG_TURNS);
  if (rest.length === 0) return;
  const folded = parent.createEl('details');
  folded.createEl('summary', { text: plural(rest.length, 'more wrong turn') });
  for (const turn of rest) draw(folded, turn);
}

/** The story stays where it is: evidence opens in a tab of its own, unless a modifier key asks otherwise. */
const paneFor = (event: MouseEvent) => Keymap.isModEvent(event) || 'tab';

function addTurnLink(
  parent: HTMLElement,
  text: string,
  place: Omit<Tie, 'by'>,
  { app, project }: Setting,
): void {
  addLink(parent, text, (event) => {
    openSession(app, { ...place, project }, paneFor(event)).catch(notifyProblem);
  });
}

function addPageLink(parent: HTMLElement, text: string, path: string, { app }: Setting): void {
  const link = addLink(parent, text, (event) => {
    app.workspace.openLinkText(path, '', paneFor(event)).catch(notifyProblem);
  });
  link.addClass('mod-page');
  previewOnHover(app, link, path);
}
