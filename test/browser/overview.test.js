import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeNotes } from '../../src/workflows/write-notes';
import { readFiles } from '../builders/folders.js';
import { checkoutAt, repository } from '../builders/repository.js';
import { project, world } from '../builders/workspace.js';
import { copySample } from '../setup/sample.js';
import { startApp } from './app.js';
import { describeInBrowser } from './suite.js';

const NOW = '2026-03-05T12:00:00Z';
const SOON = { timeout: 30_000 };

async function openOverview(browser, { home, vault }, projects) {
  const context = { viewport: { width: 1280, height: 1300 } };
  const app = await startApp(browser, { home, vault, settings: { projects }, now: NOW, context });
  await app.runCommand('Open project overview');
  const view = app.page.locator('.questlog-overview');
  await view.getByRole('heading', { level: 1 }).waitFor();
  return Object.assign(app, {
    view,
    section: (name) => view.locator(`[data-section="${name}"]`),
    day: (name) => view.locator('.questlog-months').getByRole('button', { name }),
    back: () => app.page.locator('.workspace-tab-header', { hasText: 'Overview of' }).click(),
  });
}

/** The sample week, with notes for February only. */
async function sampleOverview(browser, prepare = () => {}) {
  const place = world();
  const sample = copySample(place.home, '2026-03-03');
  const larder = project({ slug: sample.slug, repositories: [sample.repository] });
  prepare(checkoutAt(sample.repository));
  await writeNotes(await place.workspace({ now: NOW }), larder, { range: { until: '2026-02-28' } });
  return openOverview(browser, place, [larder]);
}

const drawerText = (app) => app.page.locator('.questlog-drawer:visible').innerText();

describeInBrowser('the overview', (browser) => {
  it('opens a day’s note, asks which of several, and reconstructs a day that lacks one', async () => {
    const app = await sampleOverview(browser());
    await app.screenshots('overview');
    expect(await app.section('Work').innerText()).toContain('4 days lack a note');

    await app.day('Feb 25').click();
    await expect.poll(app.activeFile, SOON).toMatch(/^Notes\/2026\/02\/0001 - 2026-02-25/);
    await app.back();
    await app.day('Feb 26').click();
    await app.page.locator('.menu-item', { hasText: '(2)' }).click();
    await expect.poll(app.activeFile, SOON).toMatch(/0003 - 2026-02-26/);

    await app.back();
    await app.day(/Mar 2 .*lacks a note/).click();
    await app.modal.getByRole('button', { name: /Write 1 note/ }).click();
    await app.modal.getByRole('link', { name: /0005 - 2026-03-02/ }).waitFor();
    await app.page.keyboard.press('Escape');
    await app.day(/Mar 2 .*0005/).waitFor();
    expect(await app.section('Work').innerText()).toContain('3 days lack a note');
  });

  it('leads from a bar, a decision, a quote and an issue to the turn, with or without a quest file', async () => {
    const app = await sampleOverview(browser());
    await app
      .section('Detours')
      .getByRole('button', { name: /× reversal/ })
      .first()
      .click();
    await expect.poll(() => drawerText(app), SOON).toMatch(/reversal/i);

    await app.back();
    await app
      .section('Decisions')
      .getByRole('link', { name: /plain SQL with/ })
      .click();
    await expect.poll(() => drawerText(app), SOON).toContain('No Prisma');

    await app.back();
    const lesson = app.view.locator('.questlog-lesson', { hasText: 'sqlite3' });
    await lesson.getByText('Where it happened').click();
    await lesson.getByRole('link').first().click();
    await expect.poll(() => drawerText(app), SOON).toContain('command not found');

    await app.back();
    expect(await app.section('Known issues').innerText()).toContain('TODO: let invites expire');
    await app
      .section('Known issues')
      .getByRole('link', { name: /join page/ })
      .click();
    await expect.poll(() => drawerText(app), SOON).toContain('The join page is broken');
  });

  it('copies, edits, dismisses and restores a lesson, and remembers that after a restart', async () => {
    const app = await sampleOverview(browser());
    const lesson = app.view.locator('.questlog-lesson', { hasText: 'sqlite3: command not found' });
    const press = (name) => lesson.getByRole('button', { name }).click();

    await press('Copy');
    await lesson.getByText('copied').waitFor();
    expect(await app.clipboard()).toBe(await lesson.locator('pre').innerText());

    await press('Edit');
    await lesson.getByRole('textbox').fill('- Query the database with `pnpm sql`.');
    await press('Save');
    await press('Dismiss');
    await lesson.getByRole('button', { name: 'Restore' }).waitFor();

    await app.restart();
    await app.view.getByText('1 dismissed lesson').click();
    await press('Restore');
    expect(await lesson.locator('pre').innerText()).toBe('- Query the database with `pnpm sql`.');
  });

  it('marks a lesson that CLAUDE.md holds, saves the lessons, and writes the bases once', async () => {
    const rule = '- Never mock the database in tests.\n';
    const app = await sampleOverview(browser(), (git) =>
      git.commit('Add instructions', { at: '2026-02-26T12:00Z', files: { 'CLAUDE.md': rule } }),
    );
    const badges = app.view.locator('.questlog-lesson', { hasText: /mock/ }).locator('.questlog-badge');
    expect(await badges.allInnerTexts()).toEqual([
      'already in CLAUDE.md',
      expect.stringMatching(/c[oa]me back/),
    ]);

    await app.view.getByRole('button', { name: 'Create bases' }).click();
    await app.section('Bases').getByRole('link', { name: 'Decisions.base' }).waitFor();
    expect(Object.keys(readFiles(app.vault))).toContain('Questlog/larder/Session notes.base');

    await app.view.getByRole('button', { name: 'Save as page' }).click();
    await expect.poll(app.activeFile, SOON).toMatch(/lessons.*\.md$/);
    expect(readFileSync(join(app.vault, await app.activeFile()), 'utf8')).toContain('pnpm sql');

    await app.back();
    await app.page.getByLabel('Refresh').click();
    await app.section('Bases').waitFor({ state: 'detached' });
    await app.section('Work').waitFor();
    expect(await app.section('Bases').count()).toBe(0);
  });

  it('stays in front when Escape leaves an editor, and shows the notes that Catch up writes', async () => {
    const app = await sampleOverview(browser());
    await app.day('Feb 25').click();
    await expect.poll(app.activeFile, SOON).toMatch(/0001/);
    await app.back();

    await app.view.getByRole('button', { name: 'Edit' }).first().click();
    await app.page.keyboard.press('Escape');
    expect([await app.view.isVisible(), await app.view.getByRole('textbox').count()]).toEqual([true, 0]);

    await app.day(/Mar 2 .*lacks a note/).waitFor();
    await app.runCommand('Catch up');
    await app.day(/Mar 2 .* 000\d - /).waitFor();
  });

  it('keeps its scroll, its folds and a half-typed lesson when new notes arrive', async () => {
    const app = await sampleOverview(browser());
    await app.page.setViewportSize({ width: 1280, height: 600 });
    const lessons = app.view.locator('.questlog-lesson');
    const folds = () => app.view.locator('details').evaluateAll((all) => all.map(({ open }) => open));
    const scroll = () => app.view.evaluate((el) => el.scrollTop);
    await app.section('Decisions').locator('details[open] summary').click();
    await lessons.nth(1).getByText('Where it happened').click();
    await lessons.first().getByRole('button', { name: 'Edit' }).click();
    await app.page.keyboard.insertText(' Half a thou');
    const before = [await folds(), await scroll()];
    expect(before[1]).toBeGreaterThan(0);

    await app.runCommand('Catch up');
    await app.day(/Mar 2 .* 000\d - /).waitFor();
    expect([await folds(), await scroll()]).toEqual(before);
    expect(await lessons.first().getByRole('textbox').inputValue()).toContain('Half a thou');
  });

  it('offers the note of a day to Page preview', async () => {
    const app = await sampleOverview(browser());
    await app.day('Feb 25').hover();
    expect(await app.lastPreview()).toMatch(/^Notes\/2026\/02\/0001 - 2026-02-25/);
  });

  it('works from the keyboard, and in a narrow pane', async () => {
    const app = await sampleOverview(browser());
    const { keyboard } = app.page;
    const readout = (name) => app.section(name).locator('.questlog-readout').innerText();

    await app.view.getByRole('button', { name: 'Reconstruct…' }).focus();
    for (const key of ['Tab', 'Home', 'ArrowRight']) await keyboard.press(key);
    expect(await readout('Work')).toMatch(/^Feb 26 · 3 commits · 2 sessions/);
    await keyboard.press('Tab');
    expect(await readout('Detours')).toMatch(/^\d+ turns · Mar 3/);
    await keyboard.press('ArrowUp');
    expect(await readout('Detours')).toMatch(/^\d+ × .* · Mar 3/);

    await app.page.setViewportSize({ width: 680, height: 1700 });
    expect(await app.view.evaluate((el) => el.scrollWidth - el.clientWidth)).toBe(0);
    await app.screenshots('overview-narrow', app.view);
    await keyboard.press('Enter');
    await app.page.locator('.questlog-drawer:visible').waitFor();
  });

  it('pages through a long project, and says what is missing from one that has only commits', async () => {
    const place = world();
    const git = repository(join(place.home, 'app'));
    for (let month = 1; month <= 8; month++) git.commit('Add a report', { at: `2025-0${month}-10T09:00Z` });
    const app = await openOverview(browser(), place, [project({ repositories: [git.folder] })]);
    const firstMonth = () => app.view.locator('.questlog-month h3').first().innerText();

    expect(await firstMonth()).toBe('March 2025');
    await app.view.getByLabel('Earlier months').click();
    expect(await firstMonth()).toBe('January 2025');
    expect(await app.section('Detours').innerText()).toContain('No transcript of this project was found');
    await app.screenshots('overview-commits-only');
  });

  it('says what to try when a project has no work', async () => {
    const app = await openOverview(browser(), world(), [project()]);
    await app.view.getByText('No work yet').waitFor();
    await app.view.getByRole('button', { name: 'Edit project…' }).click();
    await app.modal.getByText('Repositories').waitFor();
  });
});
