import type { Overview, WorkDay } from '../../core/pages/overview/overview';
import type { Project } from '../../core/projects/project';
import type { TurnId } from '../../core/session/session';
import type { Calendar, Day } from '../../core/time/calendar';
import type { Services } from '../app/services';
import { keepPosition } from '../parts/carry-over';
import { addIconButton } from '../parts/controls';
import { followLink } from '../quest/open-session';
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

export function openTurn(
  { services, project, overview }: Panel,
  { session, turn }: Place,
  event: MouseEvent,
): void {
  const questPath = overview.sessions.find(({ id }) => id === session)?.questPath;
  followLink(services.app, { project: project.slug, session, turn, questPath }, event);
}

/** Previews the notes of the days from the first to the last. A day without commits is written from its conversations. */
export function reconstruct({ services, project }: Panel, days: readonly WorkDay[]): void {
  openReconstruct(services, project, {
    range: { since: days.at(0)?.day, until: days.at(-1)?.day },
    conversations: days.some(({ commits }) => commits === 0),
  });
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
