import { utimesSync } from 'node:fs';
import { expect, it } from 'vitest';
import { writeFiles } from '../builders/folders.js';
import { startApp } from './app.js';
import { button, startOnSample } from './sample-app.js';
import { describeInBrowser } from './suite.js';

const QUESTS = /\.quest$/;

async function showSessions(app) {
  await app.runCommand('Show sessions');
  await app.page.getByRole('treeitem').first().waitFor();
  return app.page.locator('.questlog-sidebar');
}

describeInBrowser('the sidebar', (browser) => {
  it("warns of sessions that expire soon by the user's own cleanup period, and keeps them", async () => {
    const prepare = ({ home, sample }) => {
      writeFiles(home, { '.claude/settings.json': '{"cleanupPeriodDays": 10}' });
      const lastUsed = new Date('2026-03-02T11:00:00Z');
      utimesSync(sample.sessions.firstList.path, lastUsed, lastUsed);
    };
    const app = await startOnSample(browser(), { prepare });
    const sidebar = await showSessions(app);

    await sidebar.getByText('Not kept, expires in 3 days').waitFor();
    await sidebar.getByText('will soon delete 1 session').waitFor();
    await sidebar
      .getByLabel(/Not kept in the vault/)
      .first()
      .click({ button: 'right' });
    await app.screenshot('sidebar-menu');
    await app.page.locator('.menu').getByText('Keep in the vault').click();
    await sidebar.locator('[data-tone="kept"]').waitFor();
    await app.screenshots('sidebar');
    expect(app.paths(QUESTS)).toHaveLength(1);

    await button(sidebar, 'Keep all sessions').click();
    await app.modal.getByText('Wrote 6 quest files.').waitFor();
    await sidebar.getByText('will soon delete').waitFor({ state: 'detached' });
    expect(await sidebar.locator('[data-tone="kept"]').count()).toBe(7);
    expect(app.paths(/^Notes/)).toEqual([]);
  });

  it('is walked, folded and opened by keyboard, and remembers its folds over a restart', async () => {
    const app = await startOnSample(browser());
    const sidebar = await showSessions(app);
    const focused = () => sidebar.locator(':focus').textContent();
    const press = async (...keys) => {
      for (const key of keys) await app.page.keyboard.press(key);
    };

    await sidebar.getByLabel('Add projects').focus();
    await press('Tab');
    expect(await focused()).toBe('larder7 sessions');
    await press('End', 'ArrowLeft', 'ArrowLeft');
    expect(await focused()).toBe('2026-03-02 Mon');
    await press('Shift+F10');
    await app.page.getByText('Reconstruct this day…').waitFor();
    await press('Escape', 'ArrowUp', 'Enter');
    await app.page.locator('[data-type="questlog-quest"] svg text').first().waitFor();

    await app.restart();
    expect(await sidebar.getByRole('treeitem', { name: '2026-03-02' }).getAttribute('aria-expanded')).toBe(
      'false',
    );
  });

  it('marks the session that is open, until another page comes to the front', async () => {
    const app = await startOnSample(browser());
    const sidebar = await showSessions(app);
    const marked = sidebar.locator('.is-active[aria-current]');

    for (const index of [0, 2]) {
      const row = sidebar.locator('.questlog-sidebar-session').nth(index);
      await row.click();
      await row.and(marked).waitFor();
      expect(await marked.count()).toBe(1);
    }
    await app.screenshot('sidebar-open-session');
    await sidebar.getByText('Overview and lessons').click();
    await marked.waitFor({ state: 'detached' });
  });

  it('leads to the overview and to the notes of one day, and forgets a session', async () => {
    const app = await startOnSample(browser());
    const sidebar = await showSessions(app);
    const choose = async (row, title) => {
      await row.click({ button: 'right' });
      await app.page.locator('.menu').getByText(title).click();
    };

    await choose(sidebar.getByText('2026-03-03'), 'Reconstruct this day…');
    await button(app.modal, 'Write 2 notes').waitFor();
    await app.page.keyboard.press('Escape');

    await choose(sidebar.getByRole('treeitem').last(), 'Forget session…');
    await button(app.modal, 'Forget').click();
    await sidebar.getByText('6 sessions').waitFor();

    await sidebar.getByText('Overview and lessons').click();
    await app.page.locator('[data-type="questlog-overview"]').waitFor();
  });

  it('offers to add projects while the vault has none', async () => {
    const app = await startApp(browser());

    await app.runCommand('Show sessions');
    await app.page.getByText('No projects yet').waitFor();
    await app.screenshot('sidebar-empty');
    await app.page.getByText('Add projects').click();
    await app.modal.getByText('No projects found').waitFor();
  });
});
