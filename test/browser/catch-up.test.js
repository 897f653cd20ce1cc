import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readFiles, writeFiles } from '../builders/folders.js';
import { transcript } from '../builders/transcript.js';
import { button, startOnSample } from './sample-app.js';
import { describeInBrowser } from './suite.js';

const NOTES = /^Notes\/.*\.md$/;
const QUESTS = /\.quest$/;
const SLOWLY = { timeout: 60_000, interval: 250 };

const caughtUp = (app) => app.page.getByLabel(/^Questlog caught up at/);

describeInBrowser('catching up in the app', (browser) => {
  it('keeps every quest file when all notes and decision pages are deleted', async () => {
    const app = await startOnSample(browser(), { catchUp: 'off' });
    await app.runCommand('Catch up');
    await app.modal.getByText(/^Wrote 7 quest files, 7 session notes/).waitFor();
    await app.noticeChanges();

    for (const path of app.paths(/^(Notes|Questlog\/larder\/Decisions)\/.*\.md$/)) await app.trash(path);
    expect(app.paths(/\.md$/)).toEqual(['Questlog/larder/state.md']);
    expect(app.paths(QUESTS)).toHaveLength(7);
  });

  it('does not vouch for links in the user’s own pages when it finds nothing to repair', async () => {
    const prepare = ({ vault }) => writeFiles(vault, { 'Mine.md': '[[0009 - 2026-03-01 - Gone|A note]]' });
    const app = await startOnSample(browser(), { prepare });

    await app.runCommand('Repair links');
    expect(await app.modal.getByText(/^Nothing to repair/).textContent()).toMatch(
      /Only the links from Questlog’s .* were checked/,
    );
  });

  it('writes what is due, then nothing, and brings back a deleted note only when asked', async () => {
    const app = await startOnSample(browser(), { catchUp: 'off' });
    const { modal } = app;
    const catchUp = async () => {
      await app.page.keyboard.press('Escape');
      await app.runCommand('Catch up');
    };

    await catchUp();
    await modal.getByText(/^Wrote 7 quest files, 7 session notes and \d+ decision pages/).waitFor();
    await app.screenshots('catch-up');
    const written = readFiles(app.vault);
    await catchUp();
    await modal.getByText('Up to date, with 7 sessions.').waitFor();
    expect(readFiles(app.vault)).toEqual(written);

    rmSync(join(app.vault, app.paths(NOTES)[0]));
    await catchUp();
    await modal.getByText('1 page that you deleted').waitFor();
    await app.screenshot('catch-up-deleted');
    expect(app.paths(NOTES)).toHaveLength(6);
    await button(modal, 'Bring back 1 page').click();
    await modal.getByText('Wrote 1 session note.').waitFor();
  });

  it('does nothing until this device opts in, then keeps sessions as they appear, and only that', async () => {
    const app = await startOnSample(browser());
    await app.fireIntervals();
    const tab = await app.openSettings();
    await tab.getByText('7 sessions').waitFor();
    expect(app.paths(/^Questlog/)).toEqual([]);
    expect(await app.page.locator('.questlog-status-item').isVisible()).toBe(false);

    await tab.getByRole('combobox').selectOption('Quest files only');
    await caughtUp(app).waitFor();
    expect(app.paths(QUESTS)).toHaveLength(7);
    expect(app.deviceSettings().catchUp).toEqual({ [app.vault]: 'quests' });

    const fresh = transcript({ id: 'fresh', cwd: app.sample.repository, start: '2026-03-09T09:00:00Z' }).user(
      'Sort the list by aisle',
    );
    writeFiles(app.sample.transcriptFolder, { 'fresh.jsonl': fresh.jsonl() });
    await app.fireIntervals();
    await expect.poll(() => app.paths(QUESTS).length, SLOWLY).toBe(8);
    expect(app.paths(NOTES)).toEqual([]);
    expect(await app.page.locator('.notice, .modal').count()).toBe(0);
  });

  it('starts keeping sessions when the offer of first use is taken', async () => {
    const app = await startOnSample(browser(), { settings: undefined });

    await app.runCommand('Reconstruct session notes');
    await button(app.modal, 'Keep sessions automatically').click();
    await caughtUp(app).waitFor();
    expect(app.paths(QUESTS)).toEqual([]);
    await button(app.modal, 'Add 1 project').click();
    await expect.poll(() => app.paths(QUESTS).length, SLOWLY).toBe(7);
  });

  it('writes pages after start-up, tells what it did on a click, and shows trouble in the status bar', async () => {
    const app = await startOnSample(browser(), { catchUp: 'everything' });

    await caughtUp(app).click();
    await app.modal.getByText('0001 - 2026-03-02').waitFor();
    await app.page.keyboard.press('Escape');
    rmSync(join(app.vault, app.paths(NOTES)[0]));
    await app.restart();
    await caughtUp(app).waitFor();
    expect(app.paths(NOTES)).toHaveLength(6);

    writeFiles(app.vault, { '.obsidian/plugins/questlog/data.json': '{' });
    await app.fireIntervals();
    await app.page.getByText('Questlog could not catch up').click();
    await app.modal.getByText('is damaged').waitFor();
    await app.screenshot('status-trouble');
  });
});
