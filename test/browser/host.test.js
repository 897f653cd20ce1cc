import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readFiles, temporaryFolder, writeFiles } from '../builders/folders.js';
import { startApp } from './app.js';
import { describeInBrowser } from './suite.js';

/** A plugin that hands its `require` to the test and runs `onload`. */
const probe = (onload = '') =>
  writeFiles(temporaryFolder(), {
    'manifest.json': readFileSync('manifest.json'),
    'styles.css': '',
    'main.js': `
      const obsidian = require('obsidian');
      window.require = require;
      exports.default = class extends obsidian.Plugin { onload() { ${onload} } };`,
  });

const PROBE_VIEW = `
  this.registerView('probe', (leaf) => new (class extends obsidian.FileView {
    getViewType() { return 'probe'; }
    async onLoadFile(file) { this.contentEl.setText('Showing ' + file.name); }
    setEphemeralState({ subpath }) { this.contentEl.appendText(subpath); }
  })(leaf));
  this.registerExtensions(['probe'], 'probe');`;

describeInBrowser('the stand-in for Obsidian', (browser) => {
  it('deletes with a note the attachments that only it links to', async () => {
    const vault = writeFiles(temporaryFolder(), {
      'One.md': '[[own.quest#T1|A turn]] [[shared.quest]] [[Two]]',
      'Two.md': '[[shared.quest]] `[[own.quest]]`',
      'own.quest': '',
      'shared.quest': '',
    });
    const app = await startApp(browser(), { vault, build: probe() });

    await app.trash('One.md');
    expect(Object.keys(readFiles(vault)).filter((path) => !path.startsWith('.'))).toEqual([
      'Two.md',
      'shared.quest',
    ]);
  });

  it('refuses a taken name, a clash of case, a missing parent and a name that Windows forbids', async () => {
    const vault = writeFiles(temporaryFolder(), { 'Note.md': 'mine' });
    const { page } = await startApp(browser(), { vault, build: probe() });
    const create = (path) =>
      page.evaluate((path) => window.app.vault.create(path, 'new').then(() => 'made'), path);

    await expect(create('Note.md')).rejects.toThrow('already exists');
    await expect(create('NOTE.md')).rejects.toThrow('already exists');
    await expect(create('missing/a.md')).rejects.toThrow('ENOENT');
    await expect(create('why?.md')).rejects.toThrow('Windows forbids');
    await create('Other.md');
    expect(readFiles(vault)).toMatchObject({ 'Note.md': 'mine', 'Other.md': 'new' });
  });

  it('throws for whatever it does not implement', async () => {
    const { page } = await startApp(browser(), { build: probe() });

    await expect(page.evaluate(() => window.app.secretStorage)).rejects.toThrow('App.secretStorage');
    await expect(page.evaluate(() => window.require('obsidian').requestUrl)).rejects.toThrow(
      'obsidian.requestUrl',
    );
    await expect(page.evaluate(() => window.require('node:net'))).rejects.toThrow('no module node:net');
  });

  it("reaches only the test's folders, and starts Git but no other installed program", async () => {
    const elsewhere = writeFiles(temporaryFolder(), { 'a.txt': 'text' });
    const build = probe();
    const { page } = await startApp(browser(), { build, folders: [] });
    const file = (name, ...args) =>
      page.evaluate(([name, args]) => window.require('fs/promises')[name](...args), [name, args]);
    const run = (command) =>
      page.evaluate((command) => {
        const child = window.require('child_process').spawn(command, ['--version']);
        return new Promise((resolve) => {
          child.stdout.setEncoding('utf8').on('data', resolve);
          child.on('error', ({ code }) => resolve(code));
        });
      }, command);

    await expect(file('readFile', join(elsewhere, 'a.txt'))).rejects.toThrow('ENOENT');
    await expect(file('writeFile', join(elsewhere, 'a.txt'), 'changed')).rejects.toThrow('EACCES');
    expect(await run('git')).toMatch(/^git version/);
    expect(await run('node')).toBe('ENOENT');
  });

  it('opens links at their subpath, defers background tabs after a restart, and pops a tab out', async () => {
    const vault = writeFiles(temporaryFolder(), {
      'a.probe': '',
      'Note.md':
        '---\ntype: note\n---\n# Title\n\nSee [[a.probe#T3|the turn]]. #tag\n\n> [!note]- Folded\n> Inside',
    });
    const app = await startApp(browser(), { vault, build: probe(PROBE_VIEW) });
    const isDeferred = () =>
      app.page.evaluate(() => window.app.workspace.getLeavesOfType('probe')[0].isDeferred);

    await app.openLink('Note');
    await app.page.getByText('the turn').click();
    await app.page.getByText('Showing a.probe#T3').waitFor();
    await app.openLink('Note', 'tab');
    await app.restart();
    expect(await isDeferred()).toBe(true);
    await app.screenshots('host');

    await app.page.getByLabel('a', { exact: true }).click();
    await (await app.popOut()).getByText('Showing a.probe').waitFor();
  });

  it('reports errors, and what an unloaded plugin left behind', async () => {
    const untidy = `
      window.setInterval(() => {}, 60000);
      document.addEventListener('click', () => {});
      document.body.createDiv('questlog-stray');
      this.app.vault.on('create', () => {});
      void Promise.reject(new Error('Nobody caught this'));`;
    const app = await startApp(browser(), { build: probe(untidy) });

    await expect(app.close()).rejects.toThrow(
      /interval[^]*click listener[^]*questlog-stray[^]*create[^]*Nobody caught/,
    );
  });
});
