import { Keymap, setIcon, setTooltip } from 'obsidian';
import { groupBy } from '../../core/collections';
import { weekdayOf } from '../../core/pages/review/period';
import type { Project } from '../../core/projects/project';
import { plural } from '../../core/text/wording';
import { type Calendar, DAY, type Day } from '../../core/time/calendar';
import type { SessionSummary } from '../../store/store';
import type { Services } from '../app/services';
import { openOverview, OVERVIEW_ICON } from '../overview/overview-view';
import { fillDayMenu, fillProjectMenu, fillSessionMenu, openSummary } from './menus';
import type { OutlineItem } from './outline';

const SOON_DAYS = 7;
const DAYS_UNFOLDED = 7;

/** One project's sessions, latest first, as they were at `now`. */
export interface Listing {
  readonly project: Project;
  readonly sessions: readonly SessionSummary[];
  readonly calendar: Calendar;
  readonly now: number;
}

/** Days until Claude Code deletes turns that no quest file holds. Undefined unless that is soon. */
export function daysLeft({ expires, isCurrent }: SessionSummary, now: number): number | undefined {
  const days = expires === undefined || isCurrent ? Infinity : Math.max(0, Math.floor((expires - now) / DAY));
  return days < SOON_DAYS ? days : undefined;
}

export function projectItem(services: Services, listing: Listing): OutlineItem {
  const { project, sessions, calendar } = listing;
  const days = groupBy(sessions, ({ start }) => calendar.dayOf(start));
  const overview: OutlineItem = {
    key: `${project.slug}/overview`,
    draw(row) {
      setIcon(row.createDiv('tree-item-icon questlog-sidebar-icon'), OVERVIEW_ICON);
      addTitle(row, 'Overview and lessons');
    },
    onOpen: () => void openOverview(services.app, project),
  };
  return {
    key: project.slug,
    draw(row) {
      addTitle(row, project.slug).addClass('questlog-sidebar-project');
      addFlair(row).createSpan({ cls: 'tree-item-flair', text: plural(sessions.length, 'session') });
    },
    children: () => [
      overview,
      ...[...days].map(([day, own], index) => dayItem(services, { ...listing, sessions: own }, day, index)),
    ],
    fillMenu: (menu) => fillProjectMenu(menu, services, project),
  };
}

function dayItem(services: Services, listing: Listing, day: Day, index: number): OutlineItem {
  const { project, sessions, now } = listing;
  const key = `${project.slug}/${day}`;
  return {
    key,
    startsFolded: index >= DAYS_UNFOLDED && sessions.every((session) => daysLeft(session, now) === undefined),
    draw(row) {
      addTitle(row, `${day} `).createSpan({ cls: 'questlog-sidebar-faint', text: weekdayOf(day) });
    },
    children: () => sessions.map((session) => sessionItem(services, listing, session)),
    fillMenu: (menu) => fillDayMenu(menu, services, project, day),
  };
}

function sessionItem(
  services: Services,
  { project, calendar, now }: Listing,
  session: SessionSummary,
): OutlineItem {
  const { goal, detours, start } = session;
  const { icon, tone, words } = keptStatusOf(session, now);
  return {
    key: `${project.slug}/${session.id}`,
    draw(row) {
      row.addClass('questlog-sidebar-session');
      setTooltip(row, `${goal}\n${calendar.clockOf(start)} · ${plural(detours, 'detour')}\n${words}`, {
        placement: 'left',
      });
      setIcon(
        row.createDiv({ cls: 'tree-item-icon questlog-sidebar-icon', attr: { 'data-tone': tone } }),
        icon,
      );
      const title = addTitle(row, '');
      title.createDiv({ cls: 'questlog-sidebar-goal', text: goal });
      if (tone === 'expiring') title.createDiv({ cls: 'questlog-sidebar-expiry', text: words });
      if (detours === 0) return;
      const flair = addFlair(row).createSpan({ cls: 'tree-item-flair', text: String(detours) });
      setIcon(flair.createSpan({ prepend: true }), 'git-branch');
    },
    target: session.id,
    onOpen: (event) => void openSummary(services, project, session, Keymap.isModEvent(event)),
    fillMenu: (menu) => fillSessionMenu(menu, services, project, session),
  };
}

function keptStatusOf(session: SessionSummary, now: number) {
  const days = daysLeft(session, now);
  const kept = session.questPath ? 'Partly kept' : 'Not kept';
  if (days !== undefined) {
    return {
      icon: 'hourglass',
      tone: 'expiring',
      words: `${kept}, expires ${days > 0 ? `in ${plural(days, 'day')}` : 'any time now'}`,
    };
  }
  if (!session.isCurrent)
    return { icon: 'circle-dashed', tone: 'loose', words: `${kept} in the vault so far` };
  return { icon: 'circle-check', tone: 'kept', words: 'Kept in the vault' };
}

const addTitle = (row: HTMLElement, text: string) => row.createDiv({ cls: 'tree-item-inner', text });
const addFlair = (row: HTMLElement) => row.createDiv('tree-item-flair-outer');
