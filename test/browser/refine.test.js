import { expect, it, vi } from 'vitest';
import { SECRET } from '../../scripts/sample/index.mjs';
import { isAlive } from '../../src/system/program';
import { barePath } from '../builders/cli';
import { readFiles, temporaryFolder, writeFiles } from '../builders/folders';
import { standInModel } from '../builders/model';
import { copySample } from '../setup/sample';
import { startApp } from './app';
import { describeInBrowser } from './suite';

const SHARING_DAY = '2026-03-05';

const answerWell = ({ cite }) => ({
  decisions: [
    {
      ...cite('invite links instead of accounts'),
      attribution: 'user-directed',
      category: 'PS',
      title: 'Share by <b>link</b>',
    },
    { turn: 'T1', quote: 'never said', attribution: 'user-directed', category: 'AD', title: 'Invented' },
  ],
});

describeInBrowser('refining', (browser) => {
  async function start(model) {
    const home = temporaryFolder();
    const { slug, repository } = copySample(home);
    writeFiles(home, { '.config/questlog/device.json': JSON.stringify({ modelCommand: model.path }) });
    const settings = { projects: [{ slug, repositories: [repository] }] };
    const app = await startApp(browser(), {
      home,
      settings,
      now: '2026-03-09T12:00Z',
      env: { PATH: barePath() },
    });
    const press = (name) => app.modal.locator('button').getByText(name, { exact: true }).click();
    return { app, press };
  }

  /** Opens the modal from the decision review, with only the session about sharing ticked. */
  async function openRefine(model, firstCommand) {
    const { app, press } = await start(model);
    if (firstCommand) await app.runCommand(firstCommand);
    await app.runCommand('Extract decisions');
    await press('Refine with your model…');
    await app.modal.getByText(/^7 sessions, 7 calls/).waitFor();
    const rows = app.modal.locator('.questlog-rows > li');
    for (const row of await rows.filter({ hasNotText: SHARING_DAY }).all())
      await row.getByRole('checkbox').uncheck();
    return { app, press, row: rows.filter({ hasText: SHARING_DAY }) };
  }
  const questFiles = (app) => Object.keys(readFiles(app.vault)).filter((path) => path.endsWith('.quest'));

  it('sends what the user has read, marks the result in the review, and discards it again', async () => {
    const model = standInModel(answerWell);
    const { app, press, row } = await openRefine(model);
    await row.getByText('Read what is sent').click();
    const shown = await row.locator('pre').textContent();
    await app.screenshots('refine-plan');
    expect(model.calls()).toEqual([]);

    await press('Send');
    await app.modal.getByText('Kept 1 proposal, and dropped 1').waitFor();
    await app.screenshots('refine-result');
    expect(model.calls()).toMatchObject([{ prompt: shown }]);
    expect(shown).not.toContain(SECRET);

    await press('Done');
    await app.modal.getByText('Share by <b>link</b> (model-written)').waitFor();

    await press('Refine with your model…');
    expect(await row.getByRole('checkbox').isDisabled()).toBe(true);
    await app.screenshots('refine-again');
    await press('Discard');
    await app.modal.getByText(/^7 sessions, 7 calls/).waitFor();
    await press('Cancel');
    await app.modal
      .getByText(/invite links instead of accounts/)
      .first()
      .waitFor();
    expect(await app.modal.getByText('model-written').count()).toBe(0);
  });

  it('refines the session of the open tree, which then shows the marked result', async () => {
    const retitle = ({ turns: [first] }) => ({
      classes: [],
      title: { turn: first.id, quote: first.text, text: 'Invite links' },
    });
    const { app, press } = await start(standInModel(retitle));
    await app.runCommand('Open the latest session');
    await app.page.getByRole('button', { name: 'Refine with your model' }).click();
    await app.modal.getByText(/^1 session, 1 call/).waitFor();
    await press('Send');
    await press('Done');
    await expect
      .poll(() => app.page.locator('.view-content').last().textContent(), { timeout: 60_000 })
      .toContain('Invite links (model-written)');
  });

  it('sends once on a double click, and keeps an open overview fresh through Send and Discard', async () => {
    const model = standInModel(answerWell);
    const { app, press, row } = await openRefine(model, 'Open project overview');
    const proposal = app.page.locator('.questlog-overview').getByText('Share by <b>link</b>');

    await app.modal.getByRole('button', { name: 'Send' }).dblclick();
    await app.modal.getByText('Kept 1 proposal').waitFor();
    expect(model.calls()).toHaveLength(1);
    await proposal.waitFor({ state: 'attached' });

    await press('Back to the sessions');
    await row.getByRole('button', { name: 'Discard' }).click();
    await proposal.waitFor({ state: 'detached' });
  });

  it('shows the result in the preview of the notes, and offers once to refine before writing', async () => {
    const summarise = ({ turns: [{ id }] }) => ({
      notes: [{ title: 'Told by the model', summary: [{ text: 'Work was done.', cites: [id] }] }],
    });
    const { app, press } = await start(standInModel(summarise));
    await app.runCommand('Reconstruct session notes');
    await press('Refine with your model…');
    await press('Send');
    await app.modal.getByText('with secrets masked. They go to the command below').waitFor();
    await app.screenshots('refine-offer');
    await press('Refine before writing');
    await app.modal.getByText('Pages now wait for your model.').waitFor();
    await press('Done');

    const titles = () => app.modal.locator('input').evaluateAll((all) => all.map(({ value }) => value));
    await expect.poll(titles, { timeout: 60_000 }).toContain('Told by the Model');
    await app.screenshots('refine-preview');
  });

  it('says why the model failed, and changes nothing', async () => {
    const { app, press } = await openRefine(standInModel(() => 'Not logged in · Please run /login'));
    await press('Send');
    expect(await app.modal.getByRole('alert').textContent()).toContain('is not logged in');
    await app.screenshots('refine-failure');
    expect(questFiles(app)).toEqual([]);
  });

  it('ends the model when the user cancels', async () => {
    const model = standInModel(() => void setInterval(() => {}, 1000));
    const { app, press } = await openRefine(model);
    await press('Send');
    await vi.waitFor(() => expect(model.calls()).toHaveLength(1), 60_000);

    await press('Cancel');
    await app.modal.getByText('Cancelled.').waitFor();
    expect([isAlive(model.calls()[0].pid), questFiles(app)]).toEqual([false, []]);
  });
});
