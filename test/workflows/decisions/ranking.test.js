import { expect, it } from 'vitest';
import { writeDecisions } from '../../../src/workflows/decisions';
import { readFiles } from '../../builders/folders';
import { shop } from '../../builders/shop';

const MAY = { since: '2026-05-01' };
const inMay = (place, day) =>
  place.session(day.toString(16), `2026-05-${String(day).padStart(2, '0')}T08:00:00Z`);

it('opens a heavy month with the ten that matter, led by the one that work followed', async () => {
  const place = shop();
  const decide = (day) =>
    inMay(place, day).user(`Use Redis instead of Memcached in service ${day}, because it persists.`);
  for (const day of [1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 14]) place.add(decide(day));
  place.add(decide(15).write('src/cache.ts', '').commit('Move to Redis'));

  const workspace = await place.workspace({ settings: place.settings });
  const { plan } = await writeDecisions(workspace, place.project, { range: MAY });
  const log = readFiles(place.vault)[plan.log.path];
  expect(log.match(/^### [A-Z]{2}-\d+: /gm)).toHaveLength(12);
  expect(log.match(/^\d+\. /gm)).toHaveLength(10);
  expect(log).toMatch(/^1\. .*service 15/m);
});
