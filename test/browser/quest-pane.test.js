import { appendFileSync, existsSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { keepSession } from '../../src/store/store';
import { addRounds, COUPONS, couponSession } from '../builders/coupon-session.js';
import { readFiles, writeFiles } from '../builders/folders.js';
import { transcript } from '../builders/transcript.js';
import { project, world } from '../builders/workspace.js';
import { startApp } from './app.js';
import { button, startOnSample } from './sample-app.js';
import { describeInBrowser } from './suite.js';
import { middleOf, misfitsOf, treeOn } from './tree-on.js';

const SHOP = project({ slug: 'shop', repositories: ['/work/shop'] });
const LOGIN = 'beef0000-0000-4000-8000-000000000002';

const soon = (read) => expect.poll(read, { timeout: 15_000 });

describeInBrowser('the quest pane', (browser) => {
  /** A project of two sessions. Only the later one, on coupons, has a quest file. */
  async function open({ files = {}, log = couponSession() } = {}) {
    const place = world();
    const login = transcript({ id: LOGIN, cwd: '/work/shop', start: '2026-03-01T09:00:00Z' });
    const loginPath = place.addTranscript(
      login.cwd,
      LOGIN,
      login.user('Fix the login form').agent('Fixed.').jsonl(),
    );
    utimesSync(loginPath, new Date('2026-03-01'), new Date('2026-03-01'));
    const path = place.addTranscript(log.cwd, log.id, log.jsonl());
    const settings = { projects: [SHOP] };
    const { questPath } = await keepSession(await place.workspace({ settings }), SHOP, log.id);
    writeFiles(place.vault, files);
    const context = { viewport: { width: 1500, height: 900 } };
    const app = await startApp(browser(), { home: place.home, vault: place.vault, settings, context });
    const grow = (more) => {
      const written = log.jsonl().length;
      appendFileSync(path, more(log).jsonl().slice(written));
      return app.fireIntervals();
    };
    const goal = () => treeOn(app.page).root.getByRole('heading', { level: 1 }).textContent();
    return { app, tree: treeOn(app.page), place, path, questPath, grow, goal };
  }

  async function pick(app, text) {
    await app.runCommand('Open a session');
    await app.page.locator('.suggestion-item').first().waitFor();
    await app.page.keyboard.insertText(text);
    await app.page.keyboard.press('Enter');
  }

  it('opens a link at its turn, also when the transcript is gone and when the file is already open', async () => {
    const { app, tree, path, questPath } = await open();
    rmSync(path);

    await app.openLink(`${questPath}#T5`);
    expect(await tree.heading()).toBe('T5 agent');
    await app.openLink(`${questPath}#T19`);
    expect(await tree.heading()).toBe('T19 correction');
    await app.openLink(`${questPath}#T999`);
    expect(await tree.status()).toBe('This session has no turn T999');
  });

  it('comes back after a restart, in front or deferred, with or without a quest file', async () => {
    const { app, tree, questPath, goal } = await open();
    await pick(app, 'login');
    await soon(goal).toBe('Fix the login form');
    await app.openLink(questPath, 'tab');

    await app.restart();
    await tree.row('T8').waitFor();
    await app.page.locator('.workspace-tab-header', { hasText: 'Fix the login form' }).click();
    await soon(goal).toBe('Fix the login form');
    await tree.row('T2').waitFor();
  });

  it('works in a pop-out window and in a narrow split', async () => {
    const { app, questPath } = await open();
    await app.openLink(questPath);

    const popOut = treeOn(await app.popOut());
    await popOut.page.setViewportSize({ width: 360, height: 800 });
    await soon(async () => (await popOut.viewBox())[2]).toBeLessThanOrEqual(360);
    expect(await misfitsOf(popOut)).toEqual([]);
    await popOut.click('T8');
    await popOut.page.keyboard.press('n');
    expect(await popOut.heading()).toBe('T9 retry');
    await popOut.button('Copy resume command').click();
    await soon(popOut.clipboard).toContain('claude --resume');
  });

  it('follows the theme', async () => {
    const { app, tree, questPath } = await open();
    await app.openLink(questPath);
    const ink = () =>
      tree
        .row('T1')
        .locator('text')
        .first()
        .evaluate((text) => getComputedStyle(text).fill);
    const light = await ink();

    await app.setTheme('dark');
    expect(await ink()).not.toBe(light);
  });

  it('says what is wrong with a damaged or newer file, and leaves it alone', async () => {
    const newer = gzipSync(`${JSON.stringify({ format: 'questlog-quest', version: 99 })}\n`);
    const { app } = await open({ files: { 'torn.quest': 'not a quest', 'newer.quest': newer } });

    await app.openLink('torn.quest');
    expect(await app.page.getByRole('alert').textContent()).toMatch(/torn\.quest is damaged/);
    await app.openLink('newer.quest');
    expect(await app.page.getByRole('alert').textContent()).toMatch(/newer\.quest.* newer Questlog/);
    expect(readFileSync(join(app.vault, 'torn.quest'), 'utf8')).toBe('not a quest');
  });

  it('grows with a running session, and keeps the selection and the view', async () => {
    const { app, tree, questPath, grow } = await open();
    await app.openLink(`${questPath}#T9`);
    await tree.drawer.waitFor();
    await app.page.keyboard.press('+');
    const before = await middleOf(tree.shape('T9'));

    await grow((log) => addRounds(log, 12));
    await tree.root.getByText('88 turns').waitFor();
    expect(await tree.heading()).toBe('T9 retry');
    expect(await middleOf(tree.shape('T9'))).toEqual({
      x: expect.closeTo(before.x),
      y: expect.closeTo(before.y),
    });
  });

  it('keeps a selected row in view as the session grows, also with the drawer closed', async () => {
    const { app, tree, questPath, grow } = await open();
    await app.openLink(`${questPath}#T9`);
    await tree.button('Close').click();
    const before = await middleOf(tree.shape('T9'));

    await grow((log) => addRounds(log, 12));
    await tree.root.getByText('88 turns').waitFor();
    expect((await middleOf(tree.shape('T9'))).y).toBeCloseTo(before.y);
  });

  it('keeps the drawer scrolled and unfolded when its own turn changes', async () => {
    const lines = Array.from({ length: 80 }, (_, line) => `Rule ${line}`).join('\n');
    const log = transcript({ id: COUPONS, cwd: '/work/shop' }).user('Add coupons').agent(lines).read('a.ts');
    const { app, tree, questPath, grow } = await open({ log });
    await app.openLink(`${questPath}#T2`);
    const body = tree.drawer.locator('.questlog-drawer-body');
    await tree.drawer.locator('summary').click();
    await body.evaluate((el) => el.scrollTo({ top: 200 }));

    await grow(() => log.rewind().user('Add vouchers'));
    await tree.drawer.getByText('abandoned').first().waitFor();
    expect(await body.evaluate((el) => el.scrollTop)).toBe(200);
    expect(await tree.drawer.locator('details[open]').count()).toBe(0);
  });

  it('opens another session while the first is still being read', async () => {
    const { app, questPath, goal } = await open({ files: { 'Note.md': 'Prose.' } });
    await app.page.evaluate(() => {
      const { sendToNode } = window;
      const held = new Promise((release) => Object.assign(window, { release }));
      window.sendToNode = (message) =>
        message.includes('.quest') ? held.then(() => sendToNode(message)) : sendToNode(message);
    });

    await app.openLink(questPath);
    await app.page.getByText('Reading the session').waitFor();
    await app.openLink('Note.md');
    expect(await app.activeFile()).toBe('Note.md');
    await app.page.evaluate(() => window.release());
    await pick(app, 'login');
    await soon(goal).toBe('Fix the login form');
  });

  it('goes on following a session whose quest file is renamed', async () => {
    const { app, tree, questPath, grow } = await open();
    await app.openLink(questPath);
    await tree.row('T8').waitFor();

    await app.page.evaluate((path) => {
      const { vault } = window.app;
      return vault.rename(vault.getFileByPath(path), path.replace(/[^/]+$/, 'Coupons.quest'));
    }, questPath);
    await grow((log) => addRounds(log, 12));
    await tree.root.getByText('88 turns').waitFor();
  });

  it('stays with the end of a running session while the end is being watched', async () => {
    const { app, tree, questPath, grow } = await open();
    await app.openLink(questPath);
    await tree.row('T8').waitFor();

    await grow((log) => addRounds(log, 30));
    await tree.row('T178').waitFor();
    const canvas = await tree.canvas.boundingBox();
    expect((await middleOf(tree.shape('T178'))).y).toBeLessThan(canvas.y + canvas.height);
  });

  it('remembers a class that the user corrects', async () => {
    const { app, tree, questPath } = await open();
    await app.openLink(`${questPath}#T9`);

    await tree.drawer.getByRole('combobox', { name: 'Class' }).selectOption('normal');
    await soon(tree.heading).toBe('T9 agent');
    await app.restart();
    await app.openLink(`${questPath}#T9`);
    expect(await tree.drawer.textContent()).toContain('You set this class.');
    expect(await tree.heading()).toBe('T9 agent');
  });

  it('saves a class on Enter, not on each arrow key, and keeps the focus in the menu', async () => {
    const { app, tree, questPath } = await open();
    await app.openLink(`${questPath}#T9`);
    const menu = tree.drawer.getByRole('combobox', { name: 'Class' });

    await menu.focus();
    for (const key of ['ArrowDown', 'ArrowDown']) await app.page.keyboard.press(key);
    await tree.button('Set class').waitFor();
    await app.page.keyboard.press('Enter');
    await soon(tree.heading).toBe('T9 dead end');
    expect(
      readFileSync(join(app.vault, 'Questlog/shop/state.md'), 'utf8').match(/"fact":"class"/g),
    ).toHaveLength(1);
    expect(await menu.evaluate((select) => select === document.activeElement)).toBe(true);
  });

  it('empties the pane of a session that is forgotten in the sidebar', async () => {
    const { app, tree, goal } = await open();
    await pick(app, 'login');
    await soon(goal).toBe('Fix the login form');

    await app.runCommand('Show sessions');
    await app.page.locator('.questlog-sidebar-session', { hasText: 'login' }).click({ button: 'right' });
    await app.page.getByText('Forget session…').click();
    await app.modal.getByRole('button', { name: 'Forget' }).dblclick();
    await app.page.getByText('It has been forgotten.').waitFor();
    expect(await tree.root.count()).toBe(0);
    expect(await app.page.locator('.workspace-tab-header', { hasText: 'login' }).count()).toBe(0);
  });

  it('writes no quest file for looking, but does for a link, which then opens', async () => {
    const { app, tree, goal } = await open();
    const questPath = 'Questlog/shop/Quests/fix-the-login-form-beef0000.quest';
    await pick(app, 'lgn frm');
    await soon(goal).toBe('Fix the login form');
    expect(existsSync(join(app.vault, questPath))).toBe(false);

    await tree.click('T2');
    await tree.button('Copy link').click();
    await soon(tree.clipboard).toBe(`[[${questPath}#T2|Fix the login form (T2)]]`);
    await app.openLink(`${questPath}#T1`, 'tab');
    await soon(tree.heading).toBe('T1 you');
  });

  it('offers to refine its session, and shows first what would be sent', async () => {
    const { app, tree, questPath } = await open();
    await app.openLink(questPath);

    await tree.button('Refine with your model').click();
    await app.modal.getByText('Add coupons to the shopping cart').first().waitFor();
    expect(await app.modal.textContent()).not.toContain('Fix the login form');
  });

  it('exports a private page and hands it to the browser', async () => {
    const { app, tree, questPath } = await open();
    await app.openLink(questPath);

    await tree.button('Export').click();
    await soon(app.openedPaths).toEqual([
      expect.stringMatching(/reflect-tree.add-coupons-shopping-cart\.html$/),
    ]);
    const [page] = await app.openedPaths();
    expect(readFileSync(page, 'utf8')).toContain('keep prices in cents');
    if (process.platform !== 'win32') expect(statSync(page).mode & 0o077).toBe(0);
  });

  it('forgets a session only once that is confirmed', async () => {
    const { app, tree, path, questPath } = await open();
    await app.openLink(questPath);

    await tree.button('Forget session').dblclick();
    await app.modal.getByRole('button', { name: 'Cancel' }).click();
    expect(existsSync(join(app.vault, questPath))).toBe(true);
    await tree.button('Forget session').click();
    await app.modal.getByRole('button', { name: 'Forget' }).click();
    await tree.root.waitFor({ state: 'detached' });
    expect([existsSync(join(app.vault, questPath)), existsSync(path)]).toEqual([false, true]);
    await app.runCommand('Open a session');
    await soon(() => app.page.locator('.suggestion-item').allTextContents()).toEqual([
      'Fix the login formshop · 2026-03-01 09:00 · 0 detours',
    ]);
  });

  it('opens the latest session, one by its id, and a stranger’s transcript by its path', async () => {
    const { app, tree, place, goal } = await open();
    const stranger = transcript({ cwd: '/elsewhere' }).user('Tune the garden lights').agent('Tuned.');
    writeFiles(place.home, { 'Downloads/lights.jsonl': stranger.jsonl() });

    await app.runCommand('Open the latest session');
    await soon(goal).toContain('coupons');
    await pick(app, 'beef0000');
    await soon(goal).toBe('Fix the login form');
    await pick(app, '"~/Downloads/lights.jsonl"');
    await soon(goal).toBe('Tune the garden lights');
    expect(await tree.button('Forget session').count()).toBe(0);
    await pick(app, '~/Downloads/missing.jsonl');
    expect(await app.notices.last().textContent()).toContain('~/Downloads/missing.jsonl does not exist');
    await pick(app, 'missing.jsonl.zst');
    await soon(() => app.notices.last().textContent()).toContain('missing.jsonl.zst does not exist');
  });

  it('leads from an empty picker to the projects of this machine, and back', async () => {
    const place = world();
    const log = couponSession();
    place.addTranscript(log.cwd, log.id, log.jsonl());
    const app = await startApp(browser(), { home: place.home, vault: place.vault });

    await app.runCommand('Open a session');
    await app.page.getByText('No sessions yet. Add projects…').click();
    await app.modal.getByRole('button', { name: 'Add 1 project' }).click();
    await app.page.locator('.suggestion-item', { hasText: 'coupons' }).click();
    await treeOn(app.page).row('T8').waitFor();
  });

  it('raises no notices while the settings are damaged, and offers another session when its file goes', async () => {
    const { app, tree, questPath } = await open();
    await app.openLink(questPath);
    await tree.row('T8').waitFor();

    writeFiles(app.vault, { '.obsidian/plugins/questlog/data.json': '{' });
    await app.fireIntervals();
    rmSync(join(app.vault, questPath));
    await app.page.getByRole('button', { name: 'Open a session' }).waitFor();
    expect(await app.notices.count()).toBe(0);
  });

  it('leads from a turn to its decision page and its note, and previews them', async () => {
    const app = await startOnSample(browser(), { catchUp: 'off' });
    await app.runCommand('Catch up');
    await button(app.modal, 'Done').click();
    const pages = readFiles(app.vault);
    const decision = app.paths(/Decisions\//).find((path) => pages[path].includes('\ndecided_at:'));
    const [, turn] = /\[\[([^[|]+\.quest#T\d+)/.exec(pages[decision]);

    await app.noticeChanges();
    await app.openLink(turn);
    const links = treeOn(app.page).drawer.getByRole('navigation').getByRole('link');
    await links.nth(1).hover();
    expect(pages[decision]).toContain((await app.lastPreview()).replace(/\.md$/, ''));
    await app.screenshots('drawer-pages');
    await links.first().click();
    await soon(app.activeFile).toBe(decision);
  });

  it('opens the sessions of the open note', async () => {
    const note = (ids) => `---\nsessions: [${ids.join(', ')}]\n---\nA day’s work.\n`;
    const files = { 'One.md': note([LOGIN]), 'Two.md': note([LOGIN, COUPONS]), 'None.md': 'Prose.' };
    const { app, goal } = await open({ files });

    await app.openLink('None.md');
    expect((await app.commands()).join()).not.toContain('sessions of this note');
    await app.openLink('One.md');
    await app.runCommand('Open the sessions of this note');
    await soon(goal).toBe('Fix the login form');
    await app.openLink('Two.md');
    await app.runCommand('Open the sessions of this note');
    await app.page.locator('.suggestion-item', { hasText: 'coupons' }).click();
    await soon(goal).toContain('coupons');
  });
});
