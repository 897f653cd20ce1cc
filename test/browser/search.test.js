import { expect, it } from 'vitest';
import { transcript } from '../builders/transcript.js';
import { project, world } from '../builders/workspace.js';
import { startApp } from './app.js';
import { startOnSample } from './sample-app.js';
import { describeInBrowser } from './suite.js';

const soon = (read) => expect.poll(read, { timeout: 30_000 });

async function showSearch(app) {
  await app.runCommand('Open home');
  const box = app.page.getByRole('search');
  const hits = box.locator('.questlog-match');
  return { box, hits, field: box.locator('input'), selected: box.locator('[aria-selected="true"]') };
}

describeInBrowser('the search box', (browser) => {
  it('marks the match in its sentence as you type, and Enter opens the tree at that turn', async () => {
    const app = await startOnSample(browser());
    const { box, hits, field, selected } = await showSearch(app);

    await field.pressSequentially('offline');
    await soon(() => hits.first().locator('mark').allTextContents()).toEqual(['offline']);
    await app.screenshots('search');
    await app.page.setViewportSize({ width: 640, height: 800 });
    expect(await box.evaluate((el) => el.scrollWidth - el.clientWidth)).toBe(0);
    await app.screenshots('search-narrow');
    await app.page.setViewportSize({ width: 1280, height: 800 });

    await field.press('ArrowDown');
    expect(await selected.textContent()).toBe(await hits.nth(1).textContent());
    await field.fill('pocket twen');
    await soon(() => hits.locator('mark').allTextContents()).toEqual(['twen', 'pocket']);
    await field.press('Enter');
    await app.page.locator('.questlog-drawer').getByText('closes the tab in my pocket').first().waitFor();
  });

  it('filters, shows more, keeps markup as text, and says why there is nothing', async () => {
    const { home, vault, addTranscript } = world();
    const shop = transcript({ id: 'shop-1', cwd: '/work/shop', start: '2026-01-05T09:00:00Z' });
    for (let row = 1; row <= 15; row++) shop.user(`Is invoice ${row} paid?`).agent(`Invoice ${row} is paid.`);
    const blog = transcript({ id: 'blog-1', cwd: '/work/blog' }).user(
      'Why does <b>invoice</b> show in bold?',
    );
    for (const built of [shop, blog]) addTranscript(built.cwd, built.id, built.jsonl());
    const projects = ['shop', 'blog'].map((slug) =>
      project({ slug, repositories: [`/work/${slug}`], notesFolder: slug }),
    );
    const app = await startApp(browser(), {
      home,
      vault,
      settings: { projects },
      now: '2026-03-03T09:00:00Z',
    });
    const { box, hits, field } = await showSearch(app);
    const choose = (name, label) => box.getByLabel(name, { exact: true }).selectOption({ label });

    await field.fill('invoice');
    await box.getByText('31 turns').waitFor();
    await box.getByRole('button', { name: 'Show more (11)' }).click();
    await soon(() => hits.count()).toBe(31);
    await choose('Speaker', 'You');
    await box.getByText('16 turns').waitFor();
    await choose('Days', 'Last 7 days');
    await soon(() => hits.locator('.questlog-match-text').allTextContents()).toEqual([
      'Why does <b>invoice</b> show in bold?',
    ]);
    await choose('Project', 'shop');
    await box.getByText('Nothing passes the filters. Without them, 31 turns match.').waitFor();
    await app.screenshot('search-empty');

    await field.fill('?!');
    await box.getByText('Give a word or a number').waitFor();
    await field.press('Escape');
    expect(await box.getByLabel('Speaker').isVisible()).toBe(false);
  });
});
