import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readFiles, writeFiles } from '../builders/folders.js';
import { standInModel } from '../builders/model.js';
import { rollout } from '../builders/rollout.js';
import { transcript } from '../builders/transcript.js';
import { button, startOnSample } from './sample-app.js';
import { describeInBrowser } from './suite.js';

const NOTES = /^Notes\/.*\.md$/;
const QUESTS = /\.quest$/;
const SLOWLY = { timeout: 60_000, interval: 250 };

const caughtUp = (app) => app.page.getByLabel(/^Questlog caught up at/);
const summarise = ({ turns: [{ id }] }) => ({
  notes: [{ title: 'Told by the model', summary: [{ text: 'Work was done.', cites: [id] }] }],
});

describeInBrowser('what the user is asked once', (browser) => {
  function startWith(model, device, more) {
    function prepare(place) {
      const stored = { modelCommand: model.path, ...device(place.vault) };
      writeFiles(place.home, { '.config/questlog/device.json': JSON.stringify(stored) });
      more?.(place);
    }
    return startOnSample(browser(), { prepare });
  }
  const consenting = (refiningLimit) => (vault) => ({
    catchUp: { [vault]: 'everything' },
    refining: { [vault]: { larder: 0 } },
    refiningLimit,
  });

  it.each([
    ['fails', () => 'Not logged in · Please run /login', 20, 'is not logged in'],
    ['reaches its limit', summarise, 1, 'The limit of 1 session a day is reached'],
  ])(
    'keeps sessions when the model %s, and writes without it on request',
    async (_, behave, limit, reason) => {
      const model = standInModel(behave);
      const app = await startWith(model, consenting(limit));
      const status = app.page.getByText('Pages wait for your model');
      await status.click();
      await app.modal.getByRole('alert').filter({ hasText: reason }).waitFor();
      await app.screenshots('waiting-for-model');
      expect([app.paths(QUESTS).length, app.paths(NOTES)]).toEqual([7, []]);

      await button(app.modal, 'Write without the model').click();
      await app.modal.getByText(/^Wrote 7 session notes/).waitFor();
      await caughtUp(app).waitFor({ timeout: 20_000 });
      expect(model.calls()).toHaveLength(1);
    },
  );

  it('sends nothing until a project’s toggle is on, and nothing once it is off again', async () => {
    const model = standInModel(summarise);
    const app = await startWith(model, (vault) => ({ catchUp: { [vault]: 'quests' } }));
    await caughtUp(app).waitFor();
    const tab = await app.openSettings();
    await tab.getByText('Refine before writing', { exact: true }).click();
    const toggle = tab.locator('.setting-item', { hasText: 'Refine larder' }).locator('.checkbox-container');
    const consent = () => app.deviceSettings().refining?.[app.vault]?.larder;
    await toggle.click();
    await expect.poll(consent).toBeGreaterThan(0);
    await app.screenshots('consent-toggles', tab);
    expect(model.calls()).toEqual([]);

    await app.runCommand('Catch up');
    await app.modal.getByText(/7 session notes/).waitFor();
    expect(app.paths(NOTES).filter((path) => path.includes('Told by the Model'))).not.toEqual([]);
    const sent = model.calls().length;

    await toggle.click();
    await expect.poll(consent).toBe(false);
    const later = transcript({ id: 'later', cwd: app.sample.repository, start: '2026-03-09T05:00:00Z' });
    later.user('Use Postgres instead of SQLite for the orders database, because we need it to scale.');
    writeFiles(app.sample.transcriptFolder, { 'later.jsonl': later.agent('Ok.').jsonl() });
    await app.page.keyboard.press('Escape');
    await app.runCommand('Catch up');
    await app.modal.getByText(/^Wrote .*1 decision page/).waitFor();
    expect(model.calls()).toHaveLength(sent);
  });

  it('writes a decision as superseded when the model says that a later message reverses it', async () => {
    const judge = ({ turns }) => {
      const [first, second] = turns.filter(({ text = '' }) => text.includes('sticker'));
      const said = { attribution: 'user-directed', category: 'AD', major: true };
      const verdicts = second && [
        { ...said, turn: first.id, title: 'Print a sticker for each jar' },
        { ...said, turn: second.id, title: 'Write on the lids', reverses: first.id },
      ];
      return { verdicts: verdicts ?? [] };
    };
    const app = await startWith(standInModel(judge), consenting(20), ({ sample }) => {
      const built = transcript({ id: 'jars', cwd: sample.repository, start: '2026-03-09T05:00:00Z' });
      built.user('A sticker goes on each jar').agent('Done.').user('No sticker holds, the lids will do');
      writeFiles(sample.transcriptFolder, { 'jars.jsonl': built.agent('Done.').jsonl() });
    });
    await caughtUp(app).waitFor();

    const pageOf = (title) => readFiles(app.vault)[app.paths(new RegExp(`Decisions/.*${title}`))[0]];
    expect(pageOf('Print a sticker')).toContain('status: superseded');
    expect(pageOf('Write on the lids')).toMatch(/Reverses \[\[.*Print a sticker/);
  });

  it.each([
    ['Add Codex sessions', true, 8],
    ['Leave them out', false, 7],
  ])('offers Codex’s sessions to an older vault until the user says “%s”', async (answer, codex, kept) => {
    const app = await startOnSample(browser(), { catchUp: 'everything' });
    await caughtUp(app).waitFor();
    const state = join(app.vault, 'Questlog/larder/state.md');
    writeFileSync(state, readFileSync(state, 'utf8').replace(',"codex":true', ''));
    const built = rollout({ cwd: app.sample.repository }).user('Sort the pantry').agent('Sorted.');
    writeFiles(app.home, { [`.codex/sessions/2026/03/02/${built.name}`]: built.jsonl() });
    await app.fireIntervals();

    await app.page.getByText('Codex sessions found').click();
    await app.modal.getByText('Codex has 1 session in your projects').waitFor();
    await app.screenshots('codex-offer');
    expect(app.paths(QUESTS)).toHaveLength(7);
    await button(app.modal, answer).click();
    await caughtUp(app).waitFor();
    await expect.poll(() => app.paths(QUESTS).length, SLOWLY).toBe(kept);
    expect(app.storedSettings().codex).toBe(codex);

    await app.page.keyboard.press('Escape');
    await caughtUp(app).click();
    await app.modal.getByText('Since Obsidian started').waitFor();
    expect(await app.modal.getByText('Codex has').count()).toBe(0);
  });
});
