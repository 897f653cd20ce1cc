import { join } from 'node:path';
import { repository } from './repository';
import { transcript } from './transcript';
import { project, world } from './workspace';

export const WEEK = { since: '2026-03-02', until: '2026-03-08' };
export const LAST_SESSION = 'bbbbbbbb-0000-4000-8000-000000000002';
export const RECAP = 'Coupons work in the basket, but not at the till.';

/** Two projects with work in `WEEK`. The shop's last session has a recap, and leaves its tests failing. */
export function workedWeek() {
  const here = world();
  const [shop, blog] = ['shop', 'blog'].map((name) => repository(join(here.home, name)));
  const subject = 'feat(basket): keep the basket in SQLite';
  const hash = shop.commit(subject, { at: '2026-03-03T09:01:00Z', files: { 'basket.js': 'sqlite' } });
  shop.commit('fix(basket): round the total once', {
    at: '2026-03-03T15:00:00Z',
    files: { 'basket.js': 'round' },
  });
  blog.commit('docs: write about **baskets** and [[tills]]', {
    at: '2026-03-05T10:00:00Z',
    files: { 'post.md': 'post' },
  });

  const sessions = [
    transcript({
      id: 'aaaaaaaa-0000-4000-8000-000000000001',
      cwd: shop.folder,
      start: '2026-03-03T09:00:00Z',
    })
      .user('Store the basket in SQLite instead of Redis, because it has to work offline.')
      .write('basket.js', 'sqlite')
      .commit(subject, hash)
      .wait(15)
      .bash('gh pr create --title "Offline baskets" --body x', 'https://github.com/example/shop/pull/7')
      .wait(15)
      .agent('It is committed.'),
    transcript({ id: LAST_SESSION, cwd: shop.folder, branch: 'coupons', start: '2026-03-06T14:00:00Z' })
      .user('Check whether expired coupons are refused at the till.')
      .fail('npm test', 'FAIL till.test.js\nAssertionError: expected 5 to be 0')
      .agent('That is how it stands.')
      .record({ type: 'system', subtype: 'away_summary', content: RECAP }),
  ];
  for (const built of sessions) here.addTranscript(built.cwd, built.id, built.jsonl());
  const projects = Object.entries({ shop, blog }).map(([slug, { folder }]) =>
    project({ slug, repositories: [folder], notesFolder: `${slug}/Notes` }),
  );
  return { ...here, shop, blog, projects };
}
