/** A local date, `YYYY-MM-DD`. Days compare as strings. */
export type Day = string;

/** Both ends count; a missing end is open. */
export interface DayRange {
  readonly since?: Day;
  readonly until?: Day;
}

/** A stretch of time. Both ends count. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Minutes east of UTC at an instant. */
export type TimeZone = (time: number) => number;

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Reads instants as the user's wall clock does. */
export interface Calendar {
  /** The working day, which may start some hours after midnight. */
  readonly dayOf: (time: number) => Day;
  /** `14:05` */
  readonly clockOf: (time: number) => string;
  /** `2026-03-14T14:05:09+01:00` */
  readonly stampOf: (time: number) => string;
}

export function calendarFor(zone: TimeZone, dayStartHour = 0): Calendar {
  const wallClock = (time: number, hoursBack = 0) =>
    new Date(time + zone(time) * MINUTE - hoursBack * HOUR).toISOString();
  return {
    dayOf: (time) => wallClock(time, dayStartHour).slice(0, 10),
    clockOf: (time) => wallClock(time).slice(11, 16),
    stampOf: (time) => wallClock(time).slice(0, 19) + formatOffset(zone(time)),
  };
}

function formatOffset(minutes: number): string {
  const clock = new Date(Math.abs(minutes) * MINUTE).toISOString().slice(11, 16);
  return (minutes < 0 ? '-' : '+') + clock;
}

export const addDays = (day: Day, count: number): Day =>
  new Date(Date.parse(day) + count * DAY).toISOString().slice(0, 10);

export const isInRange = (day: Day, { since, until }: DayRange): boolean =>
  (since === undefined || day >= since) && (until === undefined || day <= until);

export const reachesInto = ({ start, end }: Span, { since, until }: DayRange, { dayOf }: Calendar): boolean =>
  isInRange(dayOf(end), { since }) && isInRange(dayOf(start), { until });

/** `Date.parse` alone would roll 30 February over into March. */
export const isRealDay = (text: string): boolean =>
  /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text;

/** `09:10–11:45` */
export const hoursOf = ({ start, end }: Span, { clockOf }: Calendar): string =>
  [...new Set([clockOf(start), clockOf(end)])].join('–');

export function describeDays({ since, until }: DayRange): string {
  if (since && until) return since === until ? since : `${since} to ${until}`;
  if (since) return `from ${since}`;
  return until ? `until ${until}` : 'all dates';
}

const EARLIEST = Date.UTC(2020, 0, 1);
const LATEST = Date.UTC(2100, 0, 1);
const ISO_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/;
const ENDS_WITH_ZONE = /(?:Z|[+-]\d\d:?\d\d)$/i;

/** Reads ISO text (UTC unless it names a zone) or epoch time. 0 for anything that no session can be dated at. */
export function timeOf(stamp: unknown): number {
  const time = typeof stamp === 'string' ? fromText(stamp) : typeof stamp === 'number' ? fromEpoch(stamp) : 0;
  return time >= EARLIEST && time < LATEST ? time : 0;
}

function fromText(text: string): number {
  if (!ISO_TIME.test(text)) return fromEpoch(Number(text));
  return Date.parse(text.endsWith('Z') || ENDS_WITH_ZONE.test(text) ? text : `${text}Z`);
}

const fromEpoch = (count: number): number => Math.round(count < LATEST / 1000 ? count * 1000 : count);
