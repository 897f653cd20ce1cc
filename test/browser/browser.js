// Finds and starts a browser that is already installed. Scripts use it too, so it knows nothing of Vitest.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_PROGRAMS = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];
const OFFLINE_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
/** Each new window would otherwise draw an address bar's pop-ups, which costs more than most tests do. */
const NEEDLESS_FEATURES = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'PreloadTopChromeWebUI',
  'SpareRendererForSitePerProcess',
  // Our list replaces Playwright's, of which these matter here.
  'AimEnabled',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
];

export const NO_BROWSER =
  'No Chromium, Chrome or Edge was found. Install one, or set QUESTLOG_BROWSER to its path.';

function candidates({ platform, env }) {
  const within = (folders, names) =>
    folders.filter(Boolean).flatMap((folder) => names.map((name) => join(folder, name)));
  if (platform === 'win32') {
    return within([env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA], WINDOWS_PROGRAMS);
  }
  const apps = MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`);
  return [...(platform === 'darwin' ? apps : []), ...within(env.PATH?.split(delimiter) ?? [], COMMANDS)];
}

/** The path of the browser to test with, if there is one. */
export const findBrowser = (system = process) =>
  system.env.QUESTLOG_BROWSER || candidates(system).find((path) => existsSync(path));

/** A headless Playwright browser, which the caller closes. */
export function launchBrowser() {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error(NO_BROWSER);
  return chromium.launch({
    executablePath,
    args: [...OFFLINE_FLAGS, `--disable-features=${NEEDLESS_FEATURES.join()}`],
  });
}
