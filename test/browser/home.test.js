import { expect, it } from 'vitest';
import { readFiles, writeFiles } from '../builders/folders.js';
import { LAST_SESSION, RECAP, workedWeek } from '../builders/worked-week.js';
import { startApp } from './app.js';
import { button, startOnSample } from './sample-app.js';
import { describeInBrowser } from './suite.js';

const SOON = { timeout: 30_000 };
const block = (options = '') => `\`\`\`questlog\n${options}\n\`\`\`\n`;

async function startOnWeek(browser, notes = {}) {
  const { home, vault, projects, blog } = workedWeek();
  writeFiles(vault, notes);
  const app = await startApp(browser, { home, vault, settings: { projects }, now: '2026-03-06T18:00:00Z' });
  return Object.assign(app, { blog, view: app.page.locator('.questlog-home') });
}

describeInBrowser('the home', (browser) => {
  it('leads a new user to their projects and first notes, then shows last week and saves it', async () => {
    const context = { viewport: { width: 1280, height: 1100 } };
    const app = await startOnSample(browser(), { settings: undefined, context });
    const view = app.page.locator('.questlog-home');

    await app.userEnable();
    await view.getByText('Start with your projects').waitFor();
    await app.screenshot('home-welcome');
    await button(view, 'Find my projects').click();
    await button(app.modal, 'Add 1 project').click();
    await button(view, 'Preview my first notes').click();
    await app.modal.getByRole('button', { name: /^Write \d+ notes$/ }).click();
    await button(app.modal, 'Done').click();
    await button(view, 'Preview my first notes').waitFor({ state: 'detached' });
    await view.getByText('Last week · Mar 2 – 8, 2026').waitFor();
    await app.screenshots('home');

    await button(view, 'Save as page').click();
    await expect.poll(app.activeFile, SOON).toBe('Questlog/Reviews/Review 2026-03-02 to 2026-03-08.md');
    await app.screenshot('review-page');
    expect(await app.page.locator('.internal-link').count()).toBeGreaterThan(0);
    expect(await app.page.locator('.is-unresolved').count()).toBe(0);
    await app.page.getByLabel('Open Questlog').dblclick();
    await button(view, 'Open page').waitFor();
    expect(await view.count()).toBe(1);
  });

  it('copies the resume command and a running week, and ticks an open end off by keyboard for good', async () => {
    const app = await startOnWeek(browser());
    const { view, page } = app;

    await page.getByLabel('Open Questlog').click();
    await view.getByText(RECAP).waitFor();
    expect(await view.locator('.questlog-search-box input:focus').count()).toBe(1);
    await app.screenshot('home-two');
    await button(view, 'Copy resume command').click();
    await expect.poll(app.clipboard, SOON).toBe(`cd ~/shop && claude --resume ${LAST_SESSION}`);
    await button(view, 'Copy').click();
    await expect.poll(app.clipboard, SOON).toMatch(/^# Week of Mar 2 – 8, 2026/);
    await button(view, 'Save as page').click();
    await app.modal.getByText('The week is not over').waitFor();
    await button(app.modal, 'Cancel').click();

    await button(view, 'Earlier week').press('Enter');
    await view.getByText('No sessions or commits in this week').waitFor();
    expect(await view.locator(':focus').getAttribute('aria-label')).toBe('Earlier week');
    await button(view, 'Later week').press('Enter');
    await view.getByText('This week · Mar 2 – 8, 2026').waitFor();
    await view.getByLabel('Tick off: npm test').press('Space');
    await expect.poll(() => readFiles(app.vault)['Questlog/shop/state.md'], SOON).toContain('"done":true');
    await page.setViewportSize({ width: 660, height: 1100 });
    await app.screenshots('home-narrow');
    expect(await view.evaluate((el) => el.scrollWidth - el.clientWidth)).toBe(0);

    await app.restart();
    await view.getByText('Nothing is open.').waitFor();
    await view.getByText(RECAP).click();
    await page.locator('.questlog-drawer:visible').getByText(RECAP).waitFor();
  });
});

describeInBrowser('a questlog code block', (browser) => {
  it('shows the day of its note, keeps up with new work, explains a slip, and changes no note', async () => {
    const notes = {
      '2026-03-03.md': `A slow morning.\n\n${block()}`,
      'Friday.md': `---\ndate: 2026-03-06\n---\n${block('project: blog')}`,
      'Plans.md': block() + block('week: this\nproject: shed'),
    };
    const app = await startOnWeek(browser(), notes);
    const shown = app.page.locator('.questlog-block:visible');

    await app.openLink('2026-03-03.md');
    await shown.getByText('round the total once').waitFor();
    expect(await shown.innerText()).not.toContain('coupons');
    await app.screenshots('code-block');

    await app.openLink('Friday.md');
    await shown.getByText('No sessions or commits for Mar 6, 2026.').waitFor();
    app.blog.commit('Add a feed', { at: '2026-03-06T17:00:00Z', files: { 'feed.js': 'feed' } });
    await app.fireIntervals();
    await shown.getByText('Add a feed').waitFor();

    await app.openLink('Plans.md');
    await shown.getByText('This note has no day in its name').waitFor();
    await shown.getByText('There is no project "shed". Choose from shop, blog.').waitFor();
    expect(readFiles(app.vault)).toMatchObject(notes);
  });
});
