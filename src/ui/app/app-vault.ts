import { type App, FileSystemAdapter, normalizePath } from 'obsidian';
import { messageOf, Problem } from '../../core/problem';
import type { Content } from '../../ports/files';
import type { Vault } from '../../ports/workspace';
import { retryWhileHeld } from '../../system/disk';
import { explained } from '../../system/file-errors';

export function vaultLocation({ vault }: App): Pick<Vault, 'root' | 'configFolder'> {
  if (!(vault.adapter instanceof FileSystemAdapter)) throw new Problem('Questlog needs the desktop app.');
  return { root: vault.adapter.getBasePath(), configFolder: vault.configDir };
}

/** The vault as the plugin changes it: through the app, which then shows each change at once. */
export function appVault(app: App): Vault {
  return {
    ...vaultLocation(app),
    create: (path, content) => explained('write', path, create(app, normalizePath(path), content)),
    edit: (path, change) => explained('write', path, edit(app, normalizePath(path), change)),
    remove: (path) => explained('remove', path, remove(app, normalizePath(path))),
  };
}

async function create(app: App, path: string, content: Content): Promise<boolean> {
  const { vault } = app;
  await makeParents(app, path);
  if (await vault.adapter.exists(path)) return false;
  try {
    if (typeof content === 'string') await vault.create(path, content);
    else await vault.createBinary(path, new Uint8Array(content).buffer);
    return true;
  } catch (error) {
    if (/already exists/i.test(messageOf(error))) return false;
    await removeRemnant(app, path, content);
    throw error;
  }
}

async function makeParents({ vault }: App, path: string): Promise<void> {
  const names = path.split('/');
  for (let depth = 1; depth < names.length; depth++) {
    const folder = names.slice(0, depth).join('/');
    // The disk is asked, since the app's index lags behind folders that were made outside it.
    if (!(await vault.adapter.exists(folder))) await vault.createFolder(folder);
  }
}

/** A full disk leaves the start of a file behind. Anything else at that path is someone else's, and stays. */
async function removeRemnant({ vault: { adapter } }: App, path: string, content: Content): Promise<void> {
  if ((await adapter.stat(path))?.type !== 'file') return;
  const intended = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  const found = new Uint8Array(await adapter.readBinary(path));
  if (found.every((byte, index) => byte === intended[index])) await adapter.remove(path);
}

async function edit({ vault }: App, path: string, change: (text: string) => string): Promise<void> {
  const file = vault.getFileByPath(path);
  if (!file) throw new Error('the app does not list it');
  await vault.process(file, change);
}

/** Not by way of the trash, where a forgotten session's prompts would live on. */
async function remove({ vault: { adapter } }: App, path: string): Promise<void> {
  if (await adapter.exists(path)) await retryWhileHeld(() => adapter.remove(path), sleep);
}
