import { addDays, type Day, type DayRange } from '../../time/calendar';

/** A range of days with both of its ends. */
export type Period = Required<DayRange>;

const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

const daysSinceMonday = (day: Day): number => (new Date(day).getUTCDay() + 6) % 7;

/** From Monday to Sunday. */
export function weekOf(day: Day): Period {
  const since = addDays(day, -daysSinceMonday(day));
  return { since, until: addDays(since, 6) };
}

export const weekBefore = (day: Day): Period => weekOf(addDays(day, -7));

/** Without a range, the last finished week. An end alone closes seven days, and a start alone runs until today. */
export function periodOf({ since, until }: DayRange, today: Day): Period {
  if (until) return { since: since ?? addDays(until, -6), until };
  return since ? { since, until: since > today ? since : today } : weekBefore(today);
}

export const isWeek = ({ since, until }: Period): boolean =>
  daysSinceMonday(since) === 0 && until === addDays(since, 6);

export const weekdayOf = (day: Day): string => WEEKDAYS[daysSinceMonday(day)] ?? '';

/** `Mar 2` */
export const dateOf = (day: Day): string => `${MONTHS[Number(day.slice(5, 7)) - 1]} ${Number(day.slice(8))}`;

/** `Mar 2 – 8, 2026`, saying a month or a year only once. */
export function describePeriod({ since, until }: Period): string {
  const year = until.slice(0, 4);
  if (since === until) return `${dateOf(since)}, ${year}`;
  if (!since.startsWith(year)) return `${dateOf(since)}, ${since.slice(0, 4)} – ${dateOf(until)}, ${year}`;
  const isOneMonth = since.slice(0, 7) === until.slice(0, 7);
  return `${dateOf(since)} – ${isOneMonth ? Number(until.slice(8)) : dateOf(until)}, ${year}`;
}

/** Within a week, a day goes by its name. */
export const dayIn = ({ since, until }: Period, day: Day): string =>
  until <= addDays(since, 6) ? weekdayOf(day) : dateOf(day);
