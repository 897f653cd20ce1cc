import { expect, it } from 'vitest';
import { planDecisions, writeDecisions } from '../../../src/workflows/decisions';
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

it('makes one story of the sessions on a feature branch, and another of other work', async () => {
  const place = shop();
  const decide = (day, branch, words) => place.add(Object.assign(inMay(place, day), { branch }).user(words));
  decide(1, 'feat/add-search', 'Use Elasticsearch instead of SQL for the search, because typos must match.');
  decide(2, 'main', 'Use Stripe instead of PayPal for payments, because the fees are lower.');
  decide(3, 'feat/add-search', 'Use Redis instead of files for recent queries, because they expire.');

  const workspace = await place.workspace({ settings: place.settings });
  const { star } = await planDecisions(workspace, place.project, { range: MAY, star: true });
  const told = star.stories.map(({ actions }) =>
    actions.map(({ decision }) => decision.quote.text.split(' ')[1]),
  );
  expect(told).toEqual([['Elasticsearch', 'Redis'], ['Stripe']]);
});

async function storyOf(build) {
  const place = shop();
  place.add(
    build(inMay(place, 1)).user('Use Redis instead of files for recent queries, because they expire.'),
  );
  const workspace = await place.workspace({ settings: place.settings });
  const { plan } = await writeDecisions(workspace, place.project, { range: MAY, star: true });
  return readFiles(place.vault)[plan.star.path];
}

it('takes the situation from the accepted plan, and marks it as Claude’s', async () => {
  const plan = (why) => `# Remember queries\n\n## Context\n\n${why} They go wrong in two ways:\n\n- one`;
  const story = await storyOf((log) =>
    log
      .user('Offer recent queries below the search field')
      .plan(plan('Nobody searches.'), 'Think again')
      .plan(plan('Shoppers type each query anew.')),
  );
  expect(story).toContain('“Shoppers type each query anew.” (Claude’s plan)\n\n### Task\n\n> Offer recent');
});

it('takes no opening errand for the task', async () => {
  const story = await storyOf((log) =>
    log.user('Rotate the staging certificates before Friday, they lapse on Saturday').agent('Rotated.'),
  );
  expect(story).toMatch(/### Task\n\nUse Redis/);
});
