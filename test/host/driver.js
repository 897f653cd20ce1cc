// Drives the built plugin in a stand-in for Obsidian. Scripts use it too, so it knows nothing of Vitest.
import { copyFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { hostAssets } from './assets.js';
import { startBridge } from './bridge/server.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const TAKES_SCREENSHOTS = Boolean(process.env.QUESTLOG_SCREENSHOTS);

/**
 * Installs the built plugin in a vault and opens the app on it.
 *
 * @param browser from `launchBrowser`
 * @param options.vault the vault's folder
 * @param options.home the user's home folder
 * @param options.folders further folders that the plugin may reach, such as repositories
 * @param options.settings written to the plugin's data.json first
 * @param options.env added to the app's environment
 * @param options.now the time at which the app's clock starts
 * @param options.build the folder of the built plugin, if not the repository
 * @param options.context for Playwright's `newContext`: viewport, time zone (UTC), scale and so on
 */
export async function openApp(browser, options) {
  const { vault, home, folders = [], settings, env, now, theme = 'light' } = options;
  install(options.build ?? ROOT, vault, settings);
  const temporary = realpathSync(mkdtempSync(join(tmpdir(), 'questlog-app-')));
  const bridge = await startBridge({
    folders: [vault, home, temporary, ...folders],
    home,
    assets: await hostAssets(),
  });
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    timezoneId: 'UTC',
    locale: 'en-US',
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options.context,
  });
  context.setDefaultTimeout(60_000);
  await context.addInitScript((machine) => Object.assign(window, { machine }), {
    vault,
    home,
    temporary,
    platform: process.platform,
    pid: process.pid,
    uid: process.getuid?.(),
    env: {
      PATH: process.env.PATH,
      SystemRoot: process.env.SystemRoot,
      HOME: home,
      USERPROFILE: home,
      TMPDIR: temporary,
      QUESTLOG_PROGRAM_FOLDERS: '',
      ...env,
    },
    clockOffset: now === undefined ? 0 : new Date(now).getTime() - Date.now(),
  });

  const page = await context.newPage();
  await listenForCalls(page, bridge.call);
  const app = new App(page, bridge.url, async () => {
    await context.close();
    await bridge.close();
    rmSync(temporary, { recursive: true, force: true, maxRetries: 3 });
  });
  await app.start(theme);
  return app;
}

/** Saves test-results/<name>.png of a window or a locator, if QUESTLOG_SCREENSHOTS is set. */
export async function screenshot(name, target) {
  if (!TAKES_SCREENSHOTS) return;
  await target.screenshot({ path: resolve(ROOT, 'test-results', `${name}.png`), animations: 'disabled' });
}

/** A bare binding, since Playwright's `exposeFunction` costs several times as much for each of the many file calls. */
async function listenForCalls(page, call) {
  const session = await page.context().newCDPSession(page);
  session.on('Runtime.bindingCalled', ({ payload }) => call(...JSON.parse(payload)));
  await session.send('Runtime.enable');
  await session.send('Runtime.addBinding', { name: 'sendToNode' });
}

function install(build, vault, settings) {
  const folder = join(vault, '.obsidian/plugins/questlog');
  mkdirSync(folder, { recursive: true });
  for (const name of ['main.js', 'manifest.json', 'styles.css'])
    copyFileSync(join(build, name), join(folder, name));
  if (settings) writeFileSync(join(folder, 'data.json'), JSON.stringify(settings));
}

class App {
  /** The main window, as a Playwright page. In `page.evaluate`, `app` is Obsidian's App. */
  page;
  /** Uncaught errors, console errors and network requests of every window. `close` throws if any are left. */
  errors = [];
  #url;
  #release;
  #theme;

  constructor(page, url, release) {
    this.page = page;
    this.#url = url;
    this.#release = release;
    const context = page.context();
    context.on('weberror', (event) => this.errors.push(event.error().stack ?? String(event.error())));
    context.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
    context.on('request', (request) => {
      if (/^http/.test(request.url()) && new URL(request.url()).origin !== new URL(url).origin) {
        this.errors.push(`Network request: ${request.url()}`);
      }
    });
  }

  /** The topmost modal of the main window. */
  get modal() {
    return this.page.locator('.modal').last();
  }

  get notices() {
    return this.page.locator('.notice');
  }

  #host(method, ...args) {
    return this.page.evaluate(([method, args]) => window.host[method](...args), [method, args]);
  }

  async #newWindow(method) {
    const [popup] = await Promise.all([this.page.waitForEvent('popup'), this.#host(method)]);
    return popup;
  }

  async start(theme) {
    await this.page.goto(this.#url);
    await this.setTheme(theme);
    await this.#host('start');
  }

  /** Quits and starts again with the same layout. Tabs that are not in front come back deferred. */
  async restart() {
    await this.#host('quit');
    await this.start(this.#theme);
  }

  /** Tells the plugin that the user has just switched it on. */
  userEnable = () => this.#host('userEnable');

  /** The names that the command palette offers now. */
  commands = () => this.#host('commands');

  /** Picks a command in the palette, by its name without "Questlog: ". */
  async runCommand(name) {
    await this.#host('openPalette');
    await this.page.locator('.prompt-input').last().fill(name);
    await this.page.getByText(`Questlog: ${name}`, { exact: true }).click();
  }

  /** Follows a link such as `a.quest#T3`. `where` is `tab`, `split` or `window`. */
  openLink = (link, where = false) => this.#host('openLink', link, where);

  /** The settings have a window of their own, which this returns. */
  openSettings = () => this.#newWindow('openSettings');

  /** Moves the active tab to a window of its own, and returns that. */
  popOut = () => this.#newWindow('popOut');

  activeFile = () => this.#host('activeFile');

  /** What the plugin handed to the system to open. */
  openedPaths = () => this.#host('openedPaths');

  /** The note that Page preview was last asked to show. */
  lastPreview = () => this.#host('lastPreview');

  /** Deletes a file as the user would, which takes along the attachments that only it links to. */
  trash = (path) =>
    this.page.evaluate(
      (path) => window.app.fileManager.trashFile(window.app.vault.getFileByPath(path)),
      path,
    );

  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());

  /** Waits until the vault has noticed what was written behind its back. */
  noticeChanges = () => this.#host('noticeChanges');

  /** Runs each of the plugin's intervals now, as if its time had come. */
  fireIntervals = () => this.#host('fireIntervals');

  async setTheme(theme) {
    this.#theme = theme;
    await this.#host('setTheme', theme);
  }

  screenshot = (name, target = this.page) => screenshot(name, target);

  /** Saves <name>-light.png and <name>-dark.png. */
  async screenshots(name, target = this.page) {
    if (!TAKES_SCREENSHOTS) return;
    for (const theme of this.#theme === 'light' ? ['dark', 'light'] : ['light', 'dark']) {
      await this.setTheme(theme);
      await this.screenshot(`${name}-${theme}`, target);
    }
  }

  /** Disables the plugin and closes the app. Throws if a window had an error or the plugin left anything behind. */
  async close() {
    if (this.page.isClosed()) return;
    try {
      const faults = [...(await this.#host('disablePlugin')), ...this.errors];
      if (faults.length > 0) throw new Error(`The app saw faults:\n${faults.join('\n')}`);
    } finally {
      await this.#release();
    }
  }
}
