import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { numberDrafts, numberingOf } from '../../../src/core/pages/notes/draft';
import { parseNote } from '../../../src/core/pages/notes/existing';
import { parseNoteName } from '../../../src/core/pages/notes/identity';
import { nameKey } from '../../../src/core/text/file-name';

const numbering = (names) =>
  numberingOf(
    'Notes',
    names.flatMap((name) => parseNote({ name, folder: '' }, 'Tuned the cache.') ?? []),
  );
const draft = (day, title, more) => ({ id: `${day} ${title}`, day, title, ...more });
const paths = (...args) => numberDrafts(...args).map(({ place }) => place?.path);

describe('numbering', () => {
  it('goes on from the highest number in any of the forms in use', () => {
    const names = ['0007 - 2026-03-01 - A', '041 - 2026-01-05 - B', '0012_2026-02-02_c', '0009 - Undated'];
    expect(paths([draft('2026-03-10', 'Add a Cache')], numbering(names), {})).toEqual([
      'Notes/2026/03/0042 - 2026-03-10 - Add a Cache.md',
    ]);
  });

  it('takes no year for a number', () => {
    expect(
      numbering(['2026-12-25-session-decisions', '2026 - Plans', '2026_review', '404 pages']).highestNumber,
    ).toBe(0);
  });

  it('marks a day’s second and third note whatever their titles', () => {
    const drafts = [draft('2026-03-10', 'B'), draft('2026-03-10', 'C'), draft('2026-03-11', 'C')];
    expect(paths(drafts, numbering(['0001 - 2026-03-10 - A']), {})).toEqual([
      'Notes/2026/03/0002 - 2026-03-10 - B (2).md',
      'Notes/2026/03/0003 - 2026-03-10 - C (3).md',
      'Notes/2026/03/0004 - 2026-03-11 - C.md',
    ]);
  });

  it('leaves a held note out until it is ticked, and falls back from an emptied title', () => {
    const held = draft('2026-03-10', 'A', { hold: { kind: 'deleted' } });
    expect(paths([held], numbering([]), { anyway: ['covered'] })).toEqual([undefined]);
    expect(
      paths([held], numbering([]), { ticks: new Map([[held.id, true]]), titles: new Map([[held.id, ' ']]) }),
    ).toEqual(['Notes/2026/03/0001 - 2026-03-10 - A.md']);
  });

  it('never repeats a number or a name, leaves no gap, and reads its own names back', () => {
    const day = fc.constantFrom('2026-02-28', '2026-03-01', '2026-03-02');
    const title = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('Café', 'Cafe\u0301', 'CAFÉ', '../x', 'A (2)'),
    );
    const existing = fc.array(
      fc.tuple(fc.integer({ min: 1, max: 10_050 }), day, fc.constantFrom(' - ', '_')),
    );
    const wanted = fc.array(fc.tuple(day, title, fc.boolean()));

    const property = fc.property(existing, wanted, (old, asked) => {
      const names = old.map(([number, on, gap]) => [String(number).padStart(3, '0'), on, 'Café'].join(gap));
      const drafts = asked.map(([on, words], id) => ({ id: String(id), day: on, title: words }));
      const ticks = new Map(asked.map(([, , isTicked], id) => [String(id), isTicked]));
      const placed = numberDrafts(drafts, numbering(names), { ticks }).filter(({ place }) => place);

      const highest = Math.max(0, ...old.map(([number]) => number));
      expect(placed).toHaveLength(asked.filter(([, , isTicked]) => isTicked).length);
      placed.forEach(({ day: on, place }, index) => {
        const [top, year, month, file, ...deeper] = place.path.split('/');
        const name = file.replace(/\.md$/, '');
        expect([top, `${year}-${month}`, deeper]).toEqual(['Notes', on.slice(0, 7), []]);
        expect(parseNoteName(name)).toMatchObject({ number: highest + 1 + index, day: on });
        expect(names.map(nameKey)).not.toContain(nameKey(name));
      });
    });
    fc.assert(property, { seed: 2026 });
  });
});
