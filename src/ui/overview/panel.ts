import { Keymap } from 'obsidian';
import type { Overview, WorkDay } from '../../core/pages/overview/overview';
import type { Project } from '../../core/projects/project';
import type { TurnId } from '../../core/session/session';
import type { Calendar, Day } from '../../core/time/calendar';
import type { Services } from '../app/services';
import { keepPosition } from '../parts/carry-over';
import { addIconButton, addLink } from '../parts/controls';
import { notifyProblem } from '../parts/messages';
import { previewOnHover } from '../parts/views';
import { openSession } from '../quest/open-session';
import { openReconstruct } from '../reconstruct/reconstruct-modal';

/** What each part of the overview is drawn from. */
export interface Panel {
  readonly services: Services;
  readonly project: Project;
  readonly overview: Overview;
  readonly calendar: Calendar;
  readonly today: Day;
}

interface Place {
  readonly session: string;
  readonly turn?: TurnId;
}

/** `head` takes the section's buttons. */
export function addSection(
  parent: HTMLElement,
  title: string,
  summary = '',
): { body: HTMLElement; head: HTMLElement } {
  const body = parent.createEl('section', { attr: { 'data-section': title } });
  const head = body.createDiv('questlog-section-head');
  head.createEl('h2', { text: title });
  head.createSpan({ cls: 'questlog-muted', text: summary });
  return { body, head };
}

export const addBlank = (parent: HTMLElement, text: string): HTMLElement =>
  parent.createEl('p', { cls: 'questlog-blank', text });

/** The overview stays where it is: evidence opens in a tab of its own, unless a modifier key asks otherwise. */
const paneFor = (event: MouseEvent | KeyboardEvent) => Keymap.isModEvent(event) || 'tab';

export function openTurn(
  { services, project, overview }: Panel,
  { session, turn }: Place,
  event: MouseEvent,
): void {
  const questPath = overview.sessions.find(({ id }) => id === session)?.questPath;
  openSession(services.app, { project: project.slug, session, turn, questPath }, paneFor(event)).catch(
    notifyProblem,
  );
}

export function openPage({ services }: Panel, path: string, event: MouseEvent | KeyboardEvent): void {
  services.app.workspace.openLinkText(path, '', paneFor(event)).catch(notifyProblem);
}

export function addPageLink(parent: HTMLElement, panel: Panel, text: string, path: string): HTMLElement {
  const link = addLink(parent, text, (event) => openPage(panel, path, event));
  previewOnHover(panel.services.app, link, path);
  return link;
}

/** Previews the notes of the days from the first to the last. A day without commits is written from its conversations. */
export function reconstruct({ services, project }: Panel, days: readonly WorkDay[]): void {
  openReconstruct(services, project, {
    range: { since: days.at(0)?.day, until: days.at(-1)?.day },
    conversations: days.some(({ commits }) => commits === 0),
  });
}

/** `Feb 17`, with the year unless it is this one. */
export function shortDay(day: Day, today: Day): string {
  const year = day.slice(0, 4) === today.slice(0, 4) ? undefined : 'numeric';
  return new Date(day).toLocaleDateString('en-US', { timeZone: 'UTC', month: 'short', day: 'numeric', year });
}

/** Shows the latest `size` items in `stage`, and puts buttons for earlier and later ones in `head`. */
export function addPager<Item>(
  head: HTMLElement,
  stage: HTMLElement,
  { items, size, noun }: { readonly items: readonly Item[]; readonly size: number; readonly noun: string },
  draw: (shown: readonly Item[]) => void,
): void {
  let end = items.length;
  const addArrow = (icon: string, label: string, step: number) => {
    const run = () => show(Math.min(items.length, Math.max(size, end + step)));
    const arrow = addIconButton(head, icon, { label: `${label} ${noun}`, run });
    arrow.toggle(items.length > size);
    return arrow;
  };
  const earlier = addArrow('chevron-left', 'Earlier', -size);
  const later = addArrow('chevron-right', 'Later', size);

  function show(until: number): void {
    end = until;
    // Not `disabled`, which would take the keyboard's focus away.
    earlier.setAttr('aria-disabled', end <= size);
    later.setAttr('aria-disabled', end >= items.length);
    stage.empty();
    draw(items.slice(Math.max(0, end - size), end));
  }
  show(end);
  // Whoever is looking at the latest items goes on doing so.
  keepPosition(stage, {
    get: () => (end < items.length ? end : Infinity),
    set: (until) => until < end && show(until),
  });
}
