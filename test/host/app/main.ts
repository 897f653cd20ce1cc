// Starts the app in the page, and gives the driver its handle, `window.host`.
import type * as api from 'obsidian';
import { connected, machine } from '../node/bridge';
import { running } from '../node/child-process';
import { installModules, openedPaths } from '../node/modules';
import { App, Plugin, Scope } from '../obsidian';
import { scopes } from '../obsidian/keymap';
import { openModals } from '../obsidian/modal';
import type { Layout } from '../obsidian/workspace';
import { FileExplorer } from './explorer';
import { fireIntervals, heldByPlugin, PLUGIN_SOURCE } from './leaks';
import { CommandPalette } from './palette';
import { activateMainWindow, adoptWindow, onKey, openWindow, openWindows } from './windows';

const PLUGIN_FOLDER = '.obsidian/plugins/questlog';
const SCAN_INTERVAL = 1000;
const FIRST_LAYOUT: Layout = [
  { area: 'left', tabs: [{ state: { type: 'file-explorer' }, title: 'Files', isFront: true }] },
  { area: 'main', tabs: [{ state: { type: 'empty' }, title: 'New tab', isFront: true }] },
];

const realNow = Date.now;
Date.now = () => realNow() + machine.clockOffset;
adoptWindow(window);

const require = installModules();
const app = new App();
const { vault, workspace, metadataCache } = app;
const previews: string[] = [];
// Page preview shows links only from the sources that are registered.
(workspace as api.Events).on('hover-link', (hover) => {
  const { source, linktext } = hover as { source: string; linktext: string };
  if (app.hoverSources.has(source)) previews.push(linktext);
});
const subscriptions = () => [vault, workspace, metadataCache].flatMap((events) => [...events.subscriptions]);
const ownSubscriptions = new Set(subscriptions());
let plugin: Plugin | undefined;

app.viewTypes.set('file-explorer', (leaf) => new FileExplorer(leaf));
document.body.append(workspace.containerEl, app.statusBarEl);
onKey((event) => {
  const scope = [...scopes].at(-1) ?? workspace.focusedLeaf?.view.scope ?? app.scope;
  return scope instanceof Scope ? scope.handleKey(event) : undefined;
});
// As in the app, Escape leaves a tab that is not for navigating, unless its view claims the key.
app.scope.register([], 'Escape', () => {
  const leaf = workspace.focusedLeaf;
  const other = leaf && [...leaf.group.leaves].findLast(({ view }) => view.navigation);
  if (other && !leaf.view.navigation) workspace.setActiveLeaf(other);
});

async function loadPlugin(): Promise<Plugin> {
  const read = (name: string) => vault.adapter.read(`${PLUGIN_FOLDER}/${name}`);
  const manifest = { ...(JSON.parse(await read('manifest.json')) as api.PluginManifest), dir: PLUGIN_FOLDER };
  const source = `document.currentScript.run = function (require, module, exports) {${await read('main.js')}\n}\n//# sourceURL=${PLUGIN_SOURCE}`;
  document.head.createEl('style', { text: await read('styles.css') });

  const module = { exports: { default: Plugin } };
  performance.mark('evaluate');
  const script: HTMLScriptElement & { run?: (...args: unknown[]) => void } = createEl('script', {
    text: source,
  });
  document.head.append(script);
  script.run?.(require, module, module.exports);
  performance.measure('evaluate', 'evaluate');
  const loaded = new module.exports.default(app, manifest);
  await loaded.noticeDataChange();
  performance.mark('onload');
  await Promise.resolve(loaded.load());
  performance.measure('onload', 'onload');
  return loaded;
}

async function noticeChanges(): Promise<void> {
  await vault.scan();
  await metadataCache.indexed;
  await plugin?.noticeDataChange();
}

async function keepNoticing(): Promise<void> {
  while (plugin) {
    await sleep(SCAN_INTERVAL);
    // A scan fails when the page is going away.
    await noticeChanges().catch(() => undefined);
  }
}

function leftBehind(): string[] {
  const elements = openWindows().flatMap(({ document }) => document.body.findAll('[class*="questlog"]'));
  return [
    ...heldByPlugin(),
    ...elements.map(({ className }) => `an element of class ${className}`),
    ...subscriptions().flatMap((each) => (ownSubscriptions.has(each) ? [] : [`a handler of ${each.name}`])),
    ...[...running.values()].map(() => 'a running program'),
  ];
}

const host = {
  /** In the app's order: plugins load, then the vault reports every file as created, then the layout is ready. */
  async start() {
    await connected;
    plugin = await loadPlugin();
    await noticeChanges();
    const layout = app.loadLocalStorage('layout') as Layout | null;
    await workspace.restoreLayout(layout ?? FIRST_LAYOUT);
    activateMainWindow();
    void keepNoticing();
  },

  quit() {
    app.saveLocalStorage('layout', workspace.saveLayout());
    plugin?.unload();
    for (const win of openWindows()) if (win !== window) win.close();
  },

  async disablePlugin() {
    for (const modal of openModals) modal.close();
    for (const { document } of openWindows())
      document.body.findAll('.notice, .menu').forEach((el) => el.detach());
    for (const tab of app.settingTabs) {
      tab.hide();
      tab.containerEl.detach();
    }
    plugin?.unload();
    plugin = undefined;
    for (const leaf of workspace.leaves) await leaf.defer();
    for (let tries = 0; tries < 50 && leftBehind().length > 0; tries += 1) await sleep(100);
    return leftBehind().map((what) => `The unloaded plugin left ${what}`);
  },

  openSettings() {
    const win = openWindow();
    for (const tab of app.settingTabs) {
      win.document.body.append(tab.containerEl);
      win.addEventListener('pagehide', () => {
        tab.hide();
        tab.containerEl.detach();
      });
      tab.renderTab();
    }
  },

  openPalette() {
    activateMainWindow();
    new CommandPalette(app).open();
  },

  setTheme(theme: 'light' | 'dark') {
    for (const { document } of openWindows()) document.body.className = `theme-${theme}`;
    workspace.trigger('css-change');
  },

  popOut() {
    const leaf = workspace.getMostRecentLeaf();
    if (leaf) workspace.popOut(leaf);
  },

  userEnable: () => plugin?.onUserEnable(),
  commands: () => new CommandPalette(app).getItems().map(({ name }) => name),
  openLink: (link: string, where: api.PaneType | false) => workspace.openLinkText(link, '', where),
  activeFile: () => workspace.getActiveFile()?.path,
  openedPaths: () => openedPaths,
  lastPreview: () => previews.at(-1),
  noticeChanges,
  fireIntervals,
};

Object.assign(window, { app, host });
