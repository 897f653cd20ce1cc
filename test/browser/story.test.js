import { expect, it } from 'vitest';
import { questlog } from '../builders/cli.js';
import { startApp } from './app.js';
import { startOnSample } from './sample-app.js';
import { describeInBrowser } from './suite.js';

async function pick(app, typed) {
  await app.runCommand('Show the story of a file');
  await app.page.locator('.suggestion-item').first().waitFor();
  await app.page.keyboard.insertText(typed);
  await app.page.locator('.suggestion-item').first().getByText(typed).waitFor();
  await app.page.keyboard.press('Enter');
  return app.page.locator('.questlog-story').last();
}

describeInBrowser('the story of a file', (browser) => {
  it('is a timeline that leads to the turns and the notes, and fits a narrow pane', async () => {
    const app = await startOnSample(browser());
    await questlog(['sync', '--vault', app.vault], { home: app.home });
    await app.noticeChanges();
    const story = await pick(app, 'web/outbox.ts');

    const change = story.locator('.questlog-change', { hasText: 'queue changes in an outbox' });
    await change.getByText('A tick now survives a closed tab.').waitFor();
    expect(await change.textContent()).toMatch(/Asked “.+”.*Decided .*outbox.*The session shows this commit/);
    const days = await story.locator('time').allTextContents();
    expect(days).toEqual(days.toSorted().reverse());
    await app.screenshots('story');

    await app.page.setViewportSize({ width: 640, height: 800 });
    expect(await story.evaluate((el) => el.scrollWidth - el.clientWidth)).toBe(0);
    await app.screenshots('story-narrow');
    await app.page.setViewportSize({ width: 1280, height: 800 });

    await change.getByRole('link', { name: /^Note: / }).hover();
    expect(await app.lastPreview()).toMatch(/^Notes\/2026\/03\//);
    await change
      .getByRole('link', { name: /an outbox in IndexedDB/ })
      .last()
      .press('Enter');
    await app.page
      .locator('.questlog-drawer')
      .getByText('the server should stay plain SQL')
      .first()
      .waitFor();
    expect(await app.activeFile()).toMatch(/\.quest$/);
  });

  it('tells a line, comes back after a restart, and says when a line is past the end', async () => {
    const app = await startOnSample(browser());
    const story = await pick(app, 'web/outbox.ts:1');

    await story.getByText('The session’s edit wrote this line').waitFor();
    await app.restart();
    expect(await story.getByRole('heading', { level: 1 }).textContent()).toBe('web/outbox.ts:1');
    await (
      await pick(app, 'web/outbox.ts:9000')
    )
      .getByRole('alert')
      .getByText('line 9000 is past its end')
      .waitFor();
  });

  it('says so when no project has a repository', async () => {
    const app = await startApp(browser());
    await app.runCommand('Show the story of a file');
    await app.page.keyboard.insertText('a');

    await expect
      .poll(() => app.page.locator('.prompt').textContent())
      .toContain('No project has a Git repository');
  });
});
