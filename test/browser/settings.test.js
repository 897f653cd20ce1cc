import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readFiles, writeFiles } from '../builders/folders.js';
import { transcript } from '../builders/transcript.js';
import { button, LARDER, startOnSample } from './sample-app.js';
import { describeInBrowser } from './suite.js';

const DATA = '.obsidian/plugins/questlog/data.json';
const SLOWLY = { timeout: 10_000 };

const row = (tab, name) => tab.locator('.setting-item', { has: tab.getByText(name, { exact: true }) });

async function openTab(app) {
  const tab = await app.openSettings();
  await tab.getByText(/sessions, 2026/).waitFor();
  return tab;
}

describeInBrowser('the settings tab', (browser) => {
  it('shows what was found, and maps an old location that it suggests by a fragment', async () => {
    const old = transcript({ id: 'old', cwd: '/Volumes/Attic/pantry', start: '2025-11-03T09:00:00Z' }).user(
      'Start a pantry app',
    );
    const prepare = ({ home }) =>
      writeFiles(home, { '.claude/projects/-Volumes-Attic-pantry/old.jsonl': old.jsonl() });
    const settings = { projects: [{ ...LARDER, repositories: ['~/code/larder', '~/gone/larder'] }] };
    const app = await startOnSample(browser(), { prepare, settings });
    const tab = await openTab(app);
    await row(tab, 'larder').getByText('Not on this machine').waitFor();
    await app.screenshots('settings', tab);

    await tab.getByLabel('Edit larder').click();
    await tab.getByLabel('Remove this folder').nth(1).click();
    await tab.getByLabel('Transcript folder').pressSequentially('PANTRY');
    await tab.getByText('1 session in /Volumes/Attic/pantry').waitFor();
    await app.screenshots('project-suggestion', tab);
    await tab.keyboard.press('Enter');
    await tab.getByText('Found 8 sessions, 2025-11-03 to 2026-03-08').waitFor();
    await app.screenshots('project', tab);
    await button(tab, 'Save').click();

    await row(tab, 'larder').getByText('8 sessions').waitFor();
    expect(app.storedSettings().projects).toEqual([
      { ...LARDER, transcriptFolders: ['~/.claude/projects/-Volumes-Attic-pantry'] },
    ]);
  });

  it('adds a project by hand once its faults are mended, and removes one for good', async () => {
    const prepare = ({ vault }) => writeFiles(vault, { 'Questlog/larder/state.md': '' });
    const app = await startOnSample(browser(), { prepare });
    const tab = await openTab(app);

    await tab.getByLabel('Add projects').click();
    await button(tab, 'Enter a project by hand').click();
    await tab.getByLabel('Name', { exact: true }).fill('LARDER');
    await tab.getByLabel('Repository').fill('code/shop');
    await button(tab, 'Save').click();
    for (const fault of ['called larder already', 'is not a full path', 'larder keeps its notes there'])
      await tab.getByText(fault).waitFor();
    await app.screenshots('project-faults', tab);

    await tab.getByLabel('Name', { exact: true }).clear();
    await tab
      .getByLabel('Repository')
      .first()
      .fill(`"${join(app.home, 'code/My Shop')}/"`);
    await tab.getByLabel('Notes folder').fill('Shop/Notes/');
    await button(tab, 'Save').click();
    await row(tab, 'my-shop').waitFor();

    await row(tab, 'larder').getByLabel('Delete').click();
    await button(tab, 'Remove').click();
    await row(tab, 'larder').waitFor({ state: 'detached' });
    expect(app.storedSettings().projects).toEqual([
      { slug: 'my-shop', repositories: ['~/code/My Shop'], transcriptFolders: [], notesFolder: 'Shop/Notes' },
    ]);
    expect(existsSync(join(app.vault, 'Questlog/larder/state.md'))).toBe(true);
  });

  it('saves valid values while they are typed, keeps unknown keys, and keeps programs out of the vault', async () => {
    const app = await startOnSample(browser(), { settings: { projects: [LARDER], later: 'kept' } });
    const tab = await openTab(app);
    const field = (name) => row(tab, name).locator('input');

    await field('Start of the day').fill('25');
    await tab.getByText('Give a whole hour from 0 to 23.').waitFor();
    await field('Path to Git').fill('~/no/git');
    await tab.getByText('There is no program at this path.').waitFor();
    await field('Gap between work blocks').fill('1.5');
    await field('Model command').pressSequentially('local-model --quiet', { delay: 30 });

    await expect
      .poll(() => existsSync(join(app.home, '.config/questlog')) && app.deviceSettings(), SLOWLY)
      .toMatchObject({ modelCommand: 'local-model --quiet', gitPath: '' });
    expect(app.storedSettings()).toMatchObject({ gapHours: 1.5, dayStartHour: 0, later: 'kept' });
    expect(readFiles(app.vault)[DATA]).not.toContain('local-model');
  });

  it('takes a secret pattern only whole, and not one that would mask ordinary text', async () => {
    const app = await startOnSample(browser());
    const tab = await openTab(app);
    const submit = async (pattern) => {
      await tab.getByLabel('Secret patterns').fill(pattern);
      await button(tab, 'Add').click();
    };

    await row(tab, 'Secret patterns').click();
    await tab.getByLabel('Add a secret pattern').click();
    await submit('ACME-[');
    await tab.getByText('This is not a regular expression.').waitFor();
    await submit('\\w+');
    await tab.getByText('This would mask ordinary text, such as "Please".').waitFor();
    await app.screenshots('secret-pattern', tab);
    await submit('ACME-\\d+');
    await row(tab, 'ACME-\\d+').waitFor();
    expect(app.storedSettings().secretPatterns).toEqual(['ACME-\\d+']);

    await tab.getByLabel('Delete').click();
    await tab.getByText(/None added yet/).waitFor();
  });

  it('checks a template when it is chosen, and names the unknown field', async () => {
    const prepare = ({ vault }) =>
      writeFiles(vault, {
        'Bad.md': '# {{titel}}',
        'Blank.md': '---\nup: Index\n---\n',
        'List.md': '{{themes}}',
        'Good.md': '# {{title}}',
      });
    const app = await startOnSample(browser(), { prepare });
    const tab = await openTab(app);

    await row(tab, 'Templates').click();
    await row(tab, 'Session note').locator('input').fill('Bad.md');
    await tab.getByText('uses fields that do not exist: titel').waitFor();
    await app.screenshots('templates', tab);
    await row(tab, 'Session note').locator('input').fill('Blank.md');
    await tab.getByText('Blank.md is empty').waitFor();
    await row(tab, 'Session note').locator('input').fill('List.md');
    await tab.getByText('uses {{themes}} as plain text, but it is a list').waitFor();
    expect(app.storedSettings().templates).toBeUndefined();

    await row(tab, 'Session note').locator('input').fill('goo');
    await tab.locator('.suggestion-item', { hasText: 'Good.md' }).click();
    await expect.poll(() => app.storedSettings().templates, SLOWLY).toEqual({ note: 'Good.md' });
  });

  it.each([
    ['damaged', '{"projects": [', 'is damaged'],
    ['newer', '{"version": 99}', 'a newer Questlog'],
  ])('reports %s settings, never replaces them, and picks up the mended file', async (kind, text, report) => {
    const prepare = ({ vault }) => writeFiles(vault, { [DATA]: text });
    const app = await startOnSample(browser(), { prepare, settings: undefined });

    await app.runCommand('Reconstruct session notes');
    await app.notices.getByText(report).waitFor();
    const tab = await app.openSettings();
    await tab.getByText(report).waitFor();
    await app.screenshot(`settings-${kind}`, tab);
    expect(await tab.locator('input').count()).toBe(0);
    expect(readFiles(app.vault)[DATA]).toBe(text);

    writeFiles(app.vault, { [DATA]: JSON.stringify({ projects: [LARDER], gapHours: 5 }) });
    await tab.getByText('7 sessions').waitFor();
    expect(await row(tab, 'Gap between work blocks').locator('input').inputValue()).toBe('5');
  });
});
