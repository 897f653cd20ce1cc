import type { App } from 'obsidian';
import { shortHash } from '../../core/history/commit';
import { plural } from '../../core/text/wording';
import type { Calendar } from '../../core/time/calendar';
import type { Story, StoryChange, StoryDecision, Tie, WrongTurn } from '../../core/why/story';
import { decisionLabel, describeTie, REQUEST_LABELS, STANDINGS } from '../../core/why/wording';
import { glyphIcon, type GlyphName } from '../../tree/parts/glyphs';
import { CLASS_NAMES } from '../../tree/parts/wording';
import { addPageLink } from '../parts/links';
import { pageName } from '../parts/lists';
import { addBadge } from '../parts/messages';
import { addTurnLink } from '../quest/open-session';

interface StoryContext {
  readonly app: App;
  /** A slug. */
  readonly project: string;
  readonly calendar: Calendar;
}

const UNFOLDED_WRONG_TURNS = 2;

export function drawTimeline(parent: HTMLElement, story: Story, context: StoryContext): void {
  const header = parent.createEl('header');
  header.createEl('h1', { text: story.subject });
  if (story.line) header.createEl('pre', { text: story.line });
  const count = `${story.hasMore ? 'the latest ' : ''}${plural(story.changes.length, 'change')}`;
  header.createDiv({ cls: 'questlog-muted', text: `${context.project} · ${count}` });
  const list = parent.createEl('ol', 'questlog-timeline');
  for (const change of story.changes) {
    drawChange(list.createEl('li', { cls: 'questlog-change', attr: { tabindex: -1 } }), change, context);
  }
}

function drawChange(el: HTMLElement, change: StoryChange, context: StoryContext): void {
  const { time, commit, reason, formerPath, request, tie, note } = change;
  el.createEl('time', { text: time === undefined ? 'Now' : context.calendar.dayOf(time) });
  el.createDiv({ cls: 'questlog-change-mark', attr: { 'data-tied': tie !== undefined } });
  const body = el.createDiv('questlog-change-body');
  body.createEl('h2', { text: commit?.subject ?? 'Not committed yet' });
  if (change.revertedBy) addBadge(body, `Reverted by ${shortHash(change.revertedBy)}`, { isWarning: true });
  if (reason) body.createEl('p', { cls: 'questlog-change-reason', text: reason });

  if (request) {
    const glyph = request.kind === 'plan' ? 'event' : 'user';
    addTurn(addStep(body, glyph, REQUEST_LABELS[request.kind]), `“${request.text}”`, request, context);
  }
  for (const decision of change.decisions) drawDecision(body, decision, context);
  drawWrongTurns(body, change.wrongTurns, context);

  const sources = body.createDiv('questlog-change-sources');
  if (commit?.url) sources.createEl('a', { text: shortHash(commit.hash), href: commit.url, cls: 'mod-code' });
  else if (commit) sources.createSpan({ text: shortHash(commit.hash), cls: 'mod-code' });
  if (tie) addTurn(sources, describeTie(change), tie, context);
  else sources.createSpan({ text: describeTie(change) });
  if (formerPath) sources.createSpan({ text: `Then named ${formerPath}` });
  if (note) addPage(sources, `Note: ${pageName(note)}`, note, context);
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

function drawDecision(parent: HTMLElement, decision: StoryDecision, context: StoryContext): void {
  const { title, status, rationale, replacedBy, page } = decision;
  const el = addStep(parent, 'decision', decisionLabel(decision));
  addTurn(el, title, decision, context);
  el.appendText(' ');
  addBadge(el, STANDINGS[status], { isWarning: status !== 'accepted' });
  if (rationale && !title.includes(rationale))
    el.createDiv({ cls: 'questlog-step-more', text: `“${rationale}”` });
  if (replacedBy) {
    const since = el.createDiv({
      cls: 'questlog-step-more',
      text: `Since ${context.calendar.dayOf(replacedBy.time)}: `,
    });
    addTurn(since, replacedBy.title, replacedBy, context);
  }
  if (page) addPage(el.createDiv('questlog-step-more'), 'Decision page', page, context);
}

function drawWrongTurns(parent: HTMLElement, turns: readonly WrongTurn[], context: StoryContext): void {
  const draw = (el: HTMLElement, turn: WrongTurn) =>
    addTurn(addStep(el, turn.class, CLASS_NAMES[turn.class]), turn.text, turn, context);
  for (const turn of turns.slice(0, UNFOLDED_WRONG_TURNS)) draw(parent, turn);
  const rest = turns.slice(UNFOLDED_WRONG_TURNS);
  if (rest.length === 0) return;
  const folded = parent.createEl('details');
  folded.createEl('summary', { text: plural(rest.length, 'more wrong turn') });
  for (const turn of rest) draw(folded, turn);
}

const addTurn = (el: HTMLElement, text: string, place: Omit<Tie, 'by'>, { app, project }: StoryContext) =>
  addTurnLink(el, app, text, { ...place, project });

const addPage = (el: HTMLElement, text: string, path: string, { app }: StoryContext) =>
  addPageLink(el, app, text, path).addClass('mod-page');
