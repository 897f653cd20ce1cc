import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { splitIntoBlocks } from '../../../src/core/pages/notes/coverage';
import { calendarFor, DAY, HOUR, MINUTE } from '../../../src/core/time/calendar';

/** Each with an instant at which its clocks change. Santiago's and Havana's do so at midnight, Lord Howe's by half an hour. */
const ZONES = [
  ['UTC', '2026-03-29T01:00Z'],
  ['Europe/Berlin', '2026-03-29T01:00Z'],
  ['Europe/Berlin', '2026-10-25T01:00Z'],
  ['America/Los_Angeles', '2026-11-01T09:00Z'],
  ['America/Santiago', '2026-04-05T03:00Z'],
  ['America/Havana', '2026-03-08T05:00Z'],
  ['Australia/Lord_Howe', '2026-04-04T15:00Z'],
  ['Asia/Kathmandu', '2026-03-29T01:00Z'],
  ['Pacific/Kiritimati', '2026-03-29T01:00Z'],
];

function zoneOf(timeZone) {
  const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  return (time) => {
    const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):(\d\d)$/.exec(format.format(time)) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  };
}

const at = (...stamps) => stamps.map((stamp) => ({ time: Date.parse(stamp) }));
const sizes = (blocks) => blocks.map(({ day, moments }) => [day, moments.length]);

describe('work blocks', () => {
  it('are split by a pause of more than the gap, and not by one of exactly the gap', () => {
    const moments = at('2026-03-10T08:00Z', '2026-03-10T11:00Z', '2026-03-10T14:00:01Z');
    expect(sizes(splitIntoBlocks(moments, calendarFor(zoneOf('UTC')), 3 * HOUR))).toEqual([
      ['2026-03-10', 2],
      ['2026-03-10', 1],
    ]);
  });

  it('run past midnight when the day starts later', () => {
    const moments = at('2026-03-10T23:30Z', '2026-03-11T01:00Z');
    expect(splitIntoBlocks(moments, calendarFor(zoneOf('UTC')), 3 * HOUR)).toHaveLength(2);
    expect(sizes(splitIntoBlocks(moments, calendarFor(zoneOf('UTC'), 4), 3 * HOUR))).toEqual([
      ['2026-03-10', 2],
    ]);
  });

  it('measure a pause in real time when the clocks go forward', () => {
    const moments = at('2026-03-29T01:30+01:00', '2026-03-29T05:00+02:00');
    expect(splitIntoBlocks(moments, calendarFor(zoneOf('Europe/Berlin')), 3 * HOUR)).toHaveLength(1);
  });

  it.each(ZONES)('hold each moment once, on its own day, in %s around %s', (timeZone, change) => {
    const calendar = calendarFor(zoneOf(timeZone));
    const localDay = new Intl.DateTimeFormat('sv-SE', { timeZone }).format;
    const time = fc
      .integer({ min: -DAY / MINUTE, max: DAY / MINUTE })
      .map((m) => Date.parse(change) + m * MINUTE);

    const property = fc.property(
      fc.array(time, { maxLength: 40 }),
      fc.integer({ min: 1, max: 8 }),
      (times, hours) => {
        const gap = hours * HOUR;
        const blocks = splitIntoBlocks(
          times.map((time) => ({ time })),
          calendar,
          gap,
        );
        const placed = blocks.flatMap((block) => block.moments.map(({ time }) => ({ time, block })));

        expect(placed.map(({ time }) => time)).toEqual(times.toSorted((a, b) => a - b));
        placed.forEach(({ time, block }, index) => {
          expect(block.day).toBe(localDay(time));
          const before = placed[index - 1];
          if (!before) return;
          const belongTogether = localDay(before.time) === localDay(time) && time - before.time <= gap;
          expect(before.block === block).toBe(belongTogether);
        });
      },
    );
    fc.assert(property, { seed: 2026, numRuns: 60 });
  });
});
