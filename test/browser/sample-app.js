import { join } from 'node:path';
import { readFiles, temporaryFolder, writeFiles } from '../builders/folders.js';
import { copySample } from '../setup/sample.js';
import { startApp } from './app.js';

export const LARDER = { slug: 'larder', repositories: ['~/code/larder'], notesFolder: 'Notes' };

/**
 * The app on an empty vault, the day after the sample week of 2 to 8 March 2026. The project is in the settings
 * unless `settings` says otherwise. `prepare` gets the folders before the app starts.
 */
export async function startOnSample(browser, { prepare, catchUp, vaultName = 'vault', ...options } = {}) {
  const home = temporaryFolder();
  const vault = writeFiles(join(home, vaultName), { '.obsidian/app.json': '{}' });
  const sample = copySample(home);
  if (catchUp)
    writeFiles(home, { '.config/questlog/device.json': JSON.stringify({ catchUp: { [vault]: catchUp } }) });
  prepare?.({ home, vault, sample });

  const app = await startApp(browser, {
    home,
    vault,
    settings: { projects: [LARDER] },
    now: '2026-03-09T10:00:00Z',
    ...options,
  });
  const json = (folder, name) => JSON.parse(readFiles(folder)[name] ?? 'null');
  return Object.assign(app, {
    sample,
    /** The vault's paths that match. */
    paths: (pattern) => Object.keys(readFiles(vault)).filter((path) => pattern.test(path)),
    storedSettings: () => json(join(vault, '.obsidian/plugins/questlog'), 'data.json'),
    deviceSettings: () => json(join(home, '.config/questlog'), 'device.json'),
  });
}

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
