import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { lockFolder } from '../../src/store/lock';
import { nodeFiles } from '../../src/system/files';
import { readFiles, writeFiles } from '../builders/folders.js';
import { checkoutAt } from '../builders/repository.js';
import { transcript } from '../builders/transcript.js';
import { startApp } from './app.js';
import { button, LARDER, startOnSample } from './sample-app.js';
import { describeInBrowser } from './suite.js';

const NOTES = /^Notes\/.*\.md$/;
const RECONSTRUCT = 'Reconstruct session notes';

const addOlderProject = ({ home }) =>
  writeFiles(home, {
    '.claude/projects/-old-blog/b1.jsonl': transcript({
      id: 'b1',
      cwd: join(home, 'old/blog'),
      start: '2026-01-05T09:00:00Z',
    })
      .user('Add an RSS feed to the blog')
      .agent('Added.')
      .jsonl(),
  });

function makeRepository({ vault }) {
  const repository = checkoutAt(vault);
  repository.git('init', '--quiet');
  repository.git('config', 'user.name', 'Dev');
  repository.git('config', 'user.email', 'dev@example.com');
}

describeInBrowser('reconstructing notes in the app', (browser) => {
  it('goes from first use through a preview and writing to a second run that writes nothing', async () => {
    const app = await startOnSample(browser(), { settings: undefined, prepare: addOlderProject });
    const { modal } = app;
    const untouched = readFiles(app.vault);

    await app.runCommand(RECONSTRUCT);
    await modal.getByText('7 sessions, 2026-03-02 to 2026-03-08 · notes in Notes/').waitFor();
    await modal.getByText('Not on this machine').waitFor();
    await app.screenshots('first-use');
    expect(readFiles(app.vault)).toEqual(untouched);
    await button(modal, 'Add 1 project').click();

    await button(modal, 'Write 7 notes').waitFor();
    expect(app.storedSettings().projects).toEqual([{ ...LARDER, transcriptFolders: [] }]);
    await modal.getByText(/all your prompts.*Git ignores them/).waitFor();
    await app.screenshots('plan');
    await modal.getByLabel(/^Title of 2026-03-02/).fill('Where It All Began');
    await button(modal, 'Preview').first().click();
    await modal.getByRole('heading', { name: 'Session: Where It All Began' }).waitFor();
    await app.screenshots('preview');
    expect(app.paths(/^(Notes|Questlog)/)).toEqual([]);

    await button(modal, 'Write 7 notes').click();
    await modal.getByText('Wrote 7 session notes').waitFor();
    await button(modal, 'No thanks').waitFor();
    await app.screenshots('written');
    await modal.getByText('0001 - 2026-03-02 - Where It All Began').click();
    await expect.poll(app.activeFile).toBe('Notes/2026/03/0001 - 2026-03-02 - Where It All Began.md');
    expect(app.paths(NOTES)).toHaveLength(7);
    expect(app.paths(/\.gitignore$/)).toEqual(['Questlog/larder/Quests/.gitignore']);
    await app.screenshots('note');

    const written = readFiles(app.vault);
    await app.runCommand(RECONSTRUCT);
    await modal.getByText('Nothing to write').waitFor();
    await app.screenshots('second-run');
    expect(readFiles(app.vault)).toEqual(written);

    await button(modal, 'Write from the conversations').click();
    await modal
      .getByText(/conversation only/)
      .first()
      .waitFor();
  });

  it('renumbers as notes are unticked, and offers a covered day without ticking it', async () => {
    const mine = `# My own note\n\n## Work Done\n\n${'- Sketched the first list by hand.\n'.repeat(20)}`;
    const prepare = ({ vault }) => writeFiles(vault, { 'Notes/2026/03/0041 - 2026-03-02 - Mine.md': mine });
    const app = await startOnSample(browser(), { prepare, now: '2026-03-08T13:00:00Z' });
    const numbers = () => app.modal.locator('.questlog-note-number').allTextContents();

    await app.runCommand(RECONSTRUCT);
    await app.modal.getByText('note already exists: 0041').waitFor();
    await app.modal.getByText('In progress', { exact: true }).waitFor();
    await app.screenshots('plan-marks');
    expect((await numbers()).slice(0, 3)).toEqual(['', '0042', '0043']);

    await app.modal
      .getByLabel(/^Write the note/)
      .nth(1)
      .uncheck();
    expect((await numbers()).slice(0, 3)).toEqual(['', '', '0042']);
    await app.modal.getByLabel('7 notes').check();
    await app.modal.getByLabel('7 notes').uncheck();
    expect(await button(app.modal, 'Write 0 notes').isDisabled()).toBe(true);

    await app.modal
      .getByLabel(/^Write the note/)
      .first()
      .check();
    await button(app.modal, 'Write 1 note').click();
    await app.modal.getByText('Wrote 1 session note').waitFor();
    expect(app.paths(NOTES).map((path) => path.slice(14, 31))).toEqual([
      '0041 - 2026-03-02',
      '0042 - 2026-03-02',
    ]);
    expect(readFiles(app.vault)['Notes/2026/03/0041 - 2026-03-02 - Mine.md']).toBe(mine);
  });

  it('takes two dates, says when they are the wrong way round, and commits only the new notes', async () => {
    const app = await startOnSample(browser(), { prepare: makeRepository });
    const { modal } = app;

    await app.runCommand(RECONSTRUCT);
    await modal.getByLabel('Days').selectOption('Between dates');
    await modal.getByLabel('Until').fill('2026-03-01');
    await modal.getByText('Since (2026-03-02) is after Until (2026-03-01). Swap them.').waitFor();
    await app.screenshot('bad-range');
    await modal.getByLabel('Until').fill('2026-03-02');
    await modal.getByLabel('Commit the new notes').check();
    await button(modal, 'Write 1 note').click();
    await modal.getByText(/^Committed/).waitFor();

    expect(checkoutAt(app.vault).git('log', '--name-only', '--format=%s').split('\n')).toEqual([
      'docs: reconstruct session notes for 2026-03-02 to 2026-03-02',
      '',
      ...app.paths(NOTES),
    ]);
  });

  it('keeps a typed title, an unticked note and the wish to commit when the range changes', async () => {
    const app = await startOnSample(browser());
    const { modal } = app;

    await app.runCommand(RECONSTRUCT);
    await modal.getByLabel(/^Title of 2026-03-02/).fill('Where It All Began');
    await modal.getByLabel(/^Write the note of 2026-03-04/).uncheck();
    await modal.getByLabel('Commit the new notes').check();
    await modal.getByLabel('Days').selectOption('Everything');
    await button(modal, 'Write 6 notes').waitFor();

    expect(await modal.getByLabel(/^Title of 2026-03-02/).inputValue()).toBe('Where It All Began');
    expect(await modal.getByLabel(/^Write the note of 2026-03-04/).isChecked()).toBe(false);
    expect(await modal.getByLabel('Commit the new notes').isChecked()).toBe(true);
  });

  it('writes nothing unseen when commits arrive during the preview, and keeps the choices', async () => {
    const app = await startOnSample(browser());
    const { modal } = app;
    await app.runCommand(RECONSTRUCT);
    await modal.getByLabel(/^Write the note of 2026-03-08/).uncheck();
    const repository = checkoutAt(app.sample.repository);
    repository.commit('Add a dark theme', { at: '2026-03-09T07:00Z', files: { 'dark.css': 'a {}' } });

    await button(modal, 'Write 6 notes').click();
    await modal.getByText('The project changed while the preview was open').waitFor();
    await button(modal, 'Write 7 notes').waitFor();
    await app.screenshots('plan-outdated');
    expect(app.paths(NOTES)).toEqual([]);
    await button(modal, 'Write 7 notes').click();
    await modal.getByText('Wrote 7 session notes').waitFor();
    expect(app.paths(/2026-03-0[89].*\.md$/)).toEqual([expect.stringContaining('2026-03-09')]);
  });

  it('commits the notes from before a cancel with the rest, and keeps an open overview fresh', async () => {
    const app = await startOnSample(browser(), { prepare: makeRepository });
    const { modal, page } = app;
    await page.evaluate(() => {
      const { vault } = window.app;
      const create = vault.create.bind(vault);
      vault.create = (path, text) => {
        if (path.includes('/0002 - ')) document.querySelector('.modal .questlog-progress button').click();
        return create(path, text);
      };
    });
    await app.runCommand('Open project overview');

    await app.runCommand(RECONSTRUCT);
    await modal.getByLabel('Commit the new notes').check();
    await button(modal, 'Write 7 notes').click();
    await modal.getByText(/^Cancelled/).waitFor();
    expect(app.paths(NOTES)).toHaveLength(2);
    await button(modal, 'Try again').click();
    await modal.getByText(/^Committed 7 notes/).waitFor();
    await modal.getByText('Wrote 7 session notes').waitFor();
    expect(checkoutAt(app.vault).git('ls-files').split('\n')).toEqual(app.paths(NOTES));
    await page.getByRole('button', { name: /^Mar 8 .*0007/ }).waitFor();
  });

  it('shows a refused commit as a problem, and keeps the notes', async () => {
    const app = await startOnSample(browser());

    await app.runCommand(RECONSTRUCT);
    await app.modal.getByLabel('Commit the new notes').check();
    await button(app.modal, 'Write 7 notes').click();
    expect(await app.modal.getByRole('alert').textContent()).toMatch(/not committed|repository/i);
    await app.screenshots('commit-refused');
    expect(app.paths(NOTES)).toHaveLength(7);
  });

  it('takes a double click on the home’s button, or on Write, for one click', async () => {
    const app = await startOnSample(browser());

    await app.runCommand('Open home');
    await button(app.page, 'Reconstruct…').dblclick();
    await app.modal.getByLabel(/^Write the note of 2026-03-04/).uncheck();
    expect(await app.page.locator('.modal').count()).toBe(1);
    await button(app.modal, 'Write 6 notes').dblclick({ delay: 50 });
    await app.modal.getByText('Wrote 6 session notes').waitFor();

    await app.page.mouse.click(5, 400);
    expect(await app.page.locator('.modal').count()).toBe(0);
  });

  it('says why a range is empty and widens it on request', async () => {
    const app = await startOnSample(browser(), { now: '2026-06-01T10:00:00Z' });

    await app.runCommand(RECONSTRUCT);
    await app.modal.getByText('There are no commits or sessions in this range.').waitFor();
    await button(app.modal, 'Look at everything').click();
    await button(app.modal, 'Write 7 notes').waitFor();
  });

  it("asks before it makes a notes folder beside PAI's central one", async () => {
    const prepare = ({ sample }) =>
      writeFiles(sample.transcriptFolder, {
        'Notes/0007 - 2026-02-01 - Earlier.md': `## Work Done\n\n${'- Work.\n'.repeat(60)}`,
      });
    const app = await startOnSample(browser(), { prepare, vaultName: 'code/larder' });

    await app.runCommand(RECONSTRUCT);
    await app.modal.getByLabel('Create the folder anyway').waitFor();
    expect(await button(app.modal, 'Write 7 notes').isDisabled()).toBe(true);
    await app.screenshots('pai-caution');
    await app.modal.getByLabel('Create the folder anyway').check();
    await button(app.modal, 'Write 7 notes').click();
    await app.modal.getByText(/^0008 - 2026-03-02/).waitFor();
  });

  it('shows that it waits for another writer, can be cancelled, and finishes on the next try', async () => {
    const app = await startOnSample(browser());
    const device = { files: nodeFiles(), configFolder: join(app.home, '.config/questlog') };
    const claim = 'elsewhere-1-1-claim';
    const locks = writeFiles(await lockFolder(device, app.vault), { [claim]: '' });

    await app.runCommand(RECONSTRUCT);
    await button(app.modal, 'Write 7 notes').click();
    await app.modal.getByText('Waiting for another Questlog run').waitFor();
    await app.screenshots('progress');
    await button(app.modal, 'Cancel').click();
    await app.modal.getByText(/^Cancelled/).waitFor();
    expect(app.paths(NOTES)).toEqual([]);

    rmSync(join(locks, claim));
    await button(app.modal, 'Try again').click();
    await app.modal.getByText('Wrote 7 session notes').waitFor();
  });

  it('leaves no half page when the disk fills up, and names the cause', async () => {
    const app = await startOnSample(browser());
    await app.page.evaluate(() => {
      const { adapter } = window.app.vault;
      const write = adapter.write.bind(adapter);
      adapter.write = async (path, text) => {
        if (!path.includes('/0002 - ')) return write(path, text);
        await write(path, text.slice(0, 100));
        throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
      };
    });

    await app.runCommand(RECONSTRUCT);
    await button(app.modal, 'Write 7 notes').click();
    await app.modal.getByText(/Could not write Notes.*the disk is full/).waitFor();
    await app.screenshots('problem');
    expect(app.paths(NOTES)).toHaveLength(1);
  });

  it('says where it looked when the machine has no transcripts, and takes another Claude folder', async () => {
    const app = await startApp(browser());
    const cwd = join(app.home, 'shop');
    writeFiles(app.home, {
      'other-claude/projects/-shop/s1.jsonl': transcript({ cwd }).user('Add a basket').jsonl(),
    });

    await app.runCommand(RECONSTRUCT);
    await app.modal.getByText('~/.claude and ~/.config/claude').waitFor();
    await app.screenshots('no-projects');
    await button(app.modal, 'Look in another folder').click();
    await app.page.keyboard.type('"~/other-claude/"\n');
    await app.modal.getByText('~/shop').waitFor();
  });
});
