import { DAY, HOUR } from '../time/calendar';
import type { Session, Turn } from './session';

/** Times step backwards by seconds, or by minutes for a message that waited. */
const MOST_DISORDER = 6 * HOUR;
/** A longer pause before the last turn, or after the first, is no pause. */
const LONGEST_PAUSE = 180 * DAY;

export function timeSpanOf(turns: readonly Turn[]): Pick<Session, 'start' | 'end'> {
  let [start, end] = [0, 0];
  for (const { time } of turns) {
    if (time > 0 && (start === 0 || time < start)) start = time;
    end = Math.max(end, time);
  }
  return { start, end };
}

/** A turn from a wrong clock, whose neighbours agree with each other and not with it, takes a neighbour's time. */
export function withPlausibleTimes(turns: readonly Turn[]): Turn[] {
  const times = turns.map(({ time }) => time);
  const at = (index: number) => times[index] ?? 0;
  const isInOrder = (a: number, b: number) => at(b) >= at(a) - MOST_DISORDER;
  const follows = (a: number, b: number) => isInOrder(a, b) && at(b) - at(a) <= LONGEST_PAUSE;
  const last = times.length - 1;
  for (let index = 1; index < last; index++) {
    const isBetween = isInOrder(index - 1, index) && isInOrder(index, index + 1);
    if (!isBetween && follows(index - 1, index + 1)) times[index] = at(index - 1);
  }
  if (last >= 2 && !follows(0, 1) && follows(1, 2)) times[0] = at(1);
  if (last >= 2 && !follows(last - 1, last) && follows(last - 2, last - 1)) times[last] = at(last - 1);
  return turns.map((turn, index) => (turn.time === at(index) ? turn : { ...turn, time: at(index) }));
}
