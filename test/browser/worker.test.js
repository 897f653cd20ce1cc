import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, win32 } from 'node:path';
import { expect, it } from 'vitest';
import { pathModule } from '../../src/ui/app/web-worker';
import { temporaryFolder, writeFiles } from '../builders/folders.js';
import { transcript } from '../builders/transcript.js';
import { startApp } from './app.js';
import { describeInBrowser } from './suite.js';

it.each([
  [posix, ['/a.jsonl', '/home/dev/a.jsonl']],
  [win32, ['C:\\a.jsonl', 'C:\\Users\\dev\\a.jsonl', '\\\\wsl.localhost\\Debian\\home\\a.jsonl']],
])('takes paths apart in the worker as Node does (%#)', (node, paths) => {
  const nextTo = ({ basename, dirname, join }, path) => join(dirname(path), 'subagents', basename(path));
  for (const path of paths) expect(nextTo(pathModule(node.sep), path)).toBe(nextTo(node, path));
});

/** Runs in the page. */
function watchWorkers(isRefused) {
  window.prepared = 0;
  window.Worker = class extends Worker {
    constructor(...args) {
      if (isRefused) throw new Error('No workers here.');
      super(...args);
      this.addEventListener('message', ({ data }) => (window.prepared += data.answer?.prepared ? 1 : 0));
    }
  };
}

describeInBrowser('the worker', (browser) => {
  async function catchUp(folder, { isRefused }) {
    const settings = { projects: [{ slug: 'app', repositories: [], transcriptFolders: [folder] }] };
    const app = await startApp(browser(), { settings });
    await app.page.evaluate(watchWorkers, isRefused);
    await app.runCommand('Catch up');
    await app.page.locator('.questlog-report').first().waitFor();
    const written = readdirSync(app.vault, { recursive: true })
      .filter((name) => /\.quest$|Decisions.*\.md$/.test(name))
      .sort()
      .map((name) => [name, readFileSync(join(app.vault, name))]);
    return { app, written, prepared: await app.page.evaluate(() => window.prepared) };
  }

  it('writes what the main thread writes when no worker can start, and ends with the plugin', async () => {
    const folder = temporaryFolder();
    const main = transcript({ id: 'cache' })
      .user('Use SQLite instead of Redis for the cache, because it has to work offline. Grüße')
      .think('.'.repeat(1_500_000))
      .call('Agent', { prompt: 'Move the cache' }, { output: 'Moved.', detail: { agentId: 'a1' } })
      .agent('Done.');
    const helper = transcript({ id: 'helper' }).user('Move the cache').edit('cache.ts', 'redis', 'sqlite');
    writeFiles(folder, { 'cache.jsonl': main.jsonl(), 'cache/subagents/agent-a1.jsonl': helper.jsonl() });

    const alone = await catchUp(folder, { isRefused: true });
    const helped = await catchUp(folder, { isRefused: false });
    expect([alone.prepared, helped.prepared]).toEqual([0, 1]);
    expect(helped.written.map(([name]) => name)).toContainEqual(expect.stringMatching(/\.quest$/));
    expect(helped.written).toEqual(alone.written);

    const [worker] = helped.app.page.workers();
    const ended = new Promise((resolve) => worker.on('close', resolve));
    await helped.app.page.evaluate(() => window.host.disablePlugin());
    await ended;
  });
});
