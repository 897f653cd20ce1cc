import { describe, expect, it } from 'vitest';
import { parseBlock } from '../../../src/core/pages/review/block';
import { describePeriod, periodOf } from '../../../src/core/pages/review/period';

const TODAY = '2026-03-11';
const span = ({ since, until }) => `${since} ${until}`;

describe('the days of a review', () => {
  it.each([
    [{}, '2026-03-09', '2026-03-02 2026-03-08'],
    [{}, '2026-03-15', '2026-03-02 2026-03-08'],
    [{ until: '2026-03-04' }, TODAY, '2026-02-26 2026-03-04'],
    [{ since: '2026-03-04' }, TODAY, '2026-03-04 2026-03-11'],
  ])('%j on %s are %s', (range, today, days) => {
    expect(span(periodOf(range, today))).toBe(days);
  });

  it('are named with both years where they span two', () => {
    expect(describePeriod({ since: '2025-12-29', until: '2026-01-04' })).toBe('Dec 29, 2025 – Jan 4, 2026');
  });
});

describe('a questlog block', () => {
  it.each([
    ['', { name: '2026-03-04 Wednesday' }, '2026-03-04 2026-03-04'],
    ['', { name: '20260304' }, '2026-03-04 2026-03-04'],
    ['', { name: 'March 4th, 2026' }, '2026-03-04 2026-03-04'],
    ['', { name: '2026年3月4日' }, '2026-03-04 2026-03-04'],
    ['', { name: '2026-W01' }, '2025-12-29 2026-01-04'],
    ['', { name: 'Journal', date: '2026-03-04T08:30' }, '2026-03-04 2026-03-04'],
    ['week', { name: '2026-03-04' }, '2026-03-02 2026-03-08'],
    ['Week: last', { name: 'Plans' }, '2026-03-02 2026-03-08'],
    ['day: yesterday\nproject: shop', { name: '2026-03-04' }, '2026-03-10 2026-03-10'],
  ])('%j in %j shows %s', (source, note, days) => {
    expect(span(parseBlock(source, note, TODAY).period)).toBe(days);
  });

  it.each([
    ['', 'This note has no day'],
    ['month: 3', '"month" is not an option'],
    ['day: 2026-02-30', 'is not a day in the calendar'],
    ['week: 2026-W60', 'is not a week'],
    ['day: today\nweek: this', 'not both'],
    ['day: today\nday: today', 'given twice'],
  ])('refuses %j, and says why', (source, message) => {
    expect(() => parseBlock(source, { name: 'Plans' }, TODAY)).toThrow(message);
  });
});
