// Makes the pictures in docs/images from the sample project, in the tests' stand-in for Obsidian.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { launchBrowser } from '../test/browser/browser.js';
import { treeOn } from '../test/browser/tree-on.js';
import { CLI } from '../test/builders/cli.js';
import { openApp } from '../test/host/driver.js';
import './build.mjs';
import { buildSample } from './sample/index.mjs';

const LAST_DAY = '2026-03-15';
const CONTEXT = { viewport: { width: 1660, height: 1000 }, deviceScaleFactor: 1.25, timezoneId: 'UTC' };

function save(target, name) {
  const path = fileURLToPath(new URL(`../docs/images/${name}.png`, import.meta.url));
  console.log(`docs/images/${name}.png`);
  return target.screenshot({ path, animations: 'disabled' });
}

async function picturePane(app, questPath) {
  const tree = treeOn(app.page);
  await app.openLink(questPath);
  await tree.row('T1').waitFor();
  await save(tree.root, 'quest-tree');
  await app.setTheme('dark');
  await save(tree.root, 'quest-tree-dark');
  await app.setTheme('light');
  await tree.canvas
    .getByRole('treeitem', { name: /· dead end/ })
    .first()
    .locator('.questlog-label')
    .click();
  await app.page.mouse.move(0, 0);
  await save(tree.root, 'quest-tree-drawer');
}

async function pictureHome(app) {
  const home = app.page.locator('.questlog-home');
  await app.page.setViewportSize({ width: 1340, height: 1000 });
  await app.runCommand('Open home');
  await home.getByText('Shipped').first().waitFor();
  await app.page.mouse.move(0, 0);
  await save(home, 'home');
}

async function pictureExport(browser, path) {
  const page = await browser.newPage({
    ...CONTEXT,
    viewport: { width: 1340, height: 900 },
    colorScheme: 'dark',
  });
  await page.goto(pathToFileURL(path).href);
  await save(page, 'quest-tree-export');
}

const home = realpathSync(mkdtempSync(join(tmpdir(), 'questlog-screenshots-')));
const browser = await launchBrowser();
try {
  const { slug, repository, days, sessions } = buildSample({ home, lastDay: LAST_DAY, offset: 'Z' });
  const vault = join(home, 'vault');
  mkdirSync(vault);
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home, TZ: 'UTC' };
  const questlog = (...args) =>
    execFileSync(process.execPath, [CLI, ...args, '--vault', vault], { cwd: home, env });
  questlog('reconstruct', '--project', repository, '--since', days[0]);
  questlog('tree', sessions.showcase.id, '--out', 'tree.html', '--no-open');

  const quests = `Questlog/${slug}/Quests`;
  const name = readdirSync(join(vault, quests)).find((file) =>
    file.includes(sessions.showcase.id.slice(0, 8)),
  );
  const settings = { projects: [{ slug, repositories: [repository] }] };
  const app = await openApp(browser, {
    vault,
    home,
    settings,
    now: `${LAST_DAY}T23:00:00Z`,
    context: CONTEXT,
  });
  await picturePane(app, `${quests}/${name}`)
    .then(() => pictureHome(app))
    .finally(() => app.close());
  await pictureExport(browser, join(home, 'tree.html'));
} finally {
  await browser.close();
  rmSync(home, { recursive: true, force: true });
}
