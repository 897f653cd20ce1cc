import { expect, it } from 'vitest';
import { readFiles } from '../builders/folders.js';
import { button, startOnSample } from './sample-app.js';
import { describeInBrowser } from './suite.js';

describeInBrowser('checking the set-up', (browser) => {
  it('tries escapes and links in the app, writes nothing, and copies a report without private text', async () => {
    const app = await startOnSample(browser());
    const { page } = app;
    await app.runCommand('Catch up');
    await button(page, 'Done').click();
    await app.noticeChanges();
    const before = readFiles(app.vault, 'latin1');

    await app.runCommand('Check set-up');
    await button(page, 'Copy report').click();
    await app.screenshot('check-set-up');
    const report = await app.clipboard();
    expect(report).toMatch(
      /OK Git[^]*OK Project larder: 7 sessions, 7 kept[^]*OK Quoted text[^]*OK Links to turns/,
    );
    expect(report).not.toMatch(/\.quest|~\/|shopping/);
    expect(readFiles(app.vault, 'latin1')).toEqual(before);
  });
});
