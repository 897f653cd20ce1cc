import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { questlog } from '../builders/cli.js';
import { readFiles } from '../builders/folders.js';
import { shop } from '../builders/shop.js';
import { project } from '../builders/workspace.js';
import { startApp } from './app.js';
import { describeInBrowser } from './suite.js';

const LOG = 'Questlog/shop/Decisions/2026-06-01-session-decisions.md';

describeInBrowser('the decision review', (browser) => {
  async function start(place, command = 'Extract decisions') {
    const { vault, home, settings } = place;
    const app = await startApp(browser(), { vault, home, settings, now: '2026-06-01T12:00:00Z' });
    await app.runCommand(command);
    const rows = app.page.locator('.questlog-decision');
    return {
      app,
      rows,
      row: (words) => rows.filter({ has: app.page.locator('label', { hasText: words }) }),
      press: (name) => app.page.getByRole('button', { name }).click(),
      flip: (name) =>
        app.page.locator('.setting-item', { hasText: name }).locator('.checkbox-container').click(),
      see: (text) => app.page.getByText(text).first().waitFor(),
    };
  }

  it('says why a decision was picked, writes what is ticked, and remembers the choices', async () => {
    const place = shop();
    const { app, rows, row, press, see } = await start(place);
    await see('3 of 3 decisions ticked');
    await row('Postgres').getByText('Why?').click();
    expect(await row('Postgres').innerText()).toMatch(/one small machine[^]*\+\d\.\d[^]*Significance/);
    await row('MySQL').getByRole('checkbox').uncheck();
    await row('Postgres').getByLabel('Category').selectOption('Problem-Solving');
    await see('2 of 3 decisions ticked');
    await app.screenshots('decisions-review');

    await press(/^Write \d pages/);
    await see('Session Decisions Extraction Complete');
    await app.screenshot('decisions-report');
    expect(readFiles(place.vault)[LOG]).toMatch(/### PS-1: .*SQLite/);
    expect(readFiles(place.vault)[LOG]).not.toContain('MySQL');
    await app.page.getByRole('link', { name: 'session-decisions' }).click();
    await expect.poll(() => app.activeFile()).toBe(LOG);
    await app.screenshot('decisions-log');

    await app.runCommand('Extract decisions');
    await see('0 of 1 decision ticked');
    expect(await rows.innerText()).toContain('MySQL');
  });

  it('confirms, dismisses and renames by key', async () => {
    const place = shop();
    const { app, row, press, see } = await start(place);
    await row('MySQL').getByRole('checkbox').press('n');
    await see('2 of 3 decisions ticked');
    expect(await row('MySQL').innerText()).toMatch(/Dismissed/);
    expect(await row('MySQL').innerText()).not.toContain('Gets its own page');
    await row('MySQL').getByRole('checkbox').press('y');
    await see('3 of 3 decisions ticked');
    await row('Postgres').getByRole('checkbox').press('e');
    await app.page.getByLabel('Title', { exact: true }).fill('One file holds any order');
    await app.page.keyboard.press('Enter');
    await press(/^Write \d pages/);
    await see('Extraction Complete');
    expect(readFiles(place.vault)[LOG]).toContain(': One file holds any order');
  });

  it('shows the new list when a decision arrived after the old one', async () => {
    const place = shop();
    const { press, see } = await start(place);
    await see('3 of 3 decisions ticked');
    const late = place.session('d', '2026-05-01T08:00:00Z');
    place.add(late.user('Use Redis instead of Memcached for the carts, because it persists.'));
    await press(/^Write \d pages/);
    await see('so nothing was written');
    await see('4 of 4 decisions ticked');
    expect(readFiles(place.vault)[LOG]).toBeUndefined();
  });

  it('keeps an unticked decision out of the notes that are reconstructed first', async () => {
    const place = shop();
    const { row, press, see } = await start(place);
    await row('in memory').getByRole('checkbox').uncheck();
    await press('Reconstruct notes first…');
    await press(/^(Write|Create) \d notes?/);
    await press('Done');
    await see('2 of 3 decisions ticked');
    const [, note] = Object.entries(readFiles(place.vault)).find(([path]) => path.includes('0002 - '));
    expect(note).not.toContain('Key Decisions');
  });

  it('follows the project, the dates and the switches', async () => {
    const place = shop();
    place.settings.projects.push(project({ slug: 'blog', notesFolder: 'Blog' }));
    const { app, flip, see } = await start(place);
    await flip('Include what the agent');
    await see('4 of 4 decisions ticked');
    await flip('STAR');
    await see('1 STAR page');

    const field = app.page.getByLabel('Project', { exact: true });
    await field.fill('BLO');
    await see('No sessions found. Check project name or date range.');
    await field.fill('nowhere');
    await see('No project matches "nowhere".');
    await field.fill('');
    await see('shop · 2026-03-02');
    await app.page.getByLabel('Days', { exact: true }).selectOption('Today and the last 7 days');
    await see('No sessions found.');
  });

  it('offers to reconstruct missing notes first, and then links to them', async () => {
    const place = shop();
    const { app, press, see } = await start(place);
    await see('lacks session notes on 3 days');
    await press('Reconstruct notes first…');
    await press(/^(Write|Create) \d notes/);
    await press('Done');
    await see('lacks session notes on 1 day');
    await press(/^Write \d pages/);
    await app.page.getByRole('link', { name: 'session-decisions' }).waitFor();
    expect(readFiles(place.vault)[LOG]).toContain('[[Notes/2026/03/0001 - ');
  });

  const inVault = (place, ...args) =>
    questlog([...args, '--vault', place.vault, '--project', place.repo.folder, '--json'], place);

  it('offers to write a deleted page again', async () => {
    const place = shop();
    const [page] = (await inVault(place, 'decisions')).json.written;
    rmSync(join(place.vault, page));
    const { flip, press, see } = await start(place);
    await see('Nothing new');
    await see('Refine with your model…');
    await flip('Write deleted pages again');
    await press('Write 1 page');
    await see('Extraction Complete');
    expect(readFiles(place.vault)[page]).toContain('type: decision');
  });

  it('repairs links after a preview', async () => {
    const place = shop();
    await inVault(place, 'reconstruct', '--all');
    const [page] = (await inVault(place, 'decisions')).json.written;
    const [first, second] = Object.keys(readFiles(place.vault)).map((path) => join(place.vault, path));
    renameSync(first, first.replace('0001 - ', '0042 - '));
    rmSync(second);

    const { app, press, see } = await start(place, 'Repair links');
    await see('not found again');
    await app.screenshot('repair-links');
    expect(readFiles(place.vault)[page]).toContain('0001 - ');
    await press('Repair 2 links in 2 pages');
    await see('Repaired 2 links in 2 pages');
    expect(readFiles(place.vault)[page]).toContain('0042 - ');
  });
});
