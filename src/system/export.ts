import { chmod, lstat, mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Problem } from '../core/problem';
import type { Environment, Programs } from '../ports/machine';
import { explained } from './file-errors';

const NAME = 'reflect-tree';
const SNAP_BROWSERS = ['firefox', 'chromium', 'brave', 'opera', 'vivaldi'];

/**
 * Where exported trees go, closed to other users. The temporary folder may be shared, so one that
 * somebody else made, or a link, is passed over for one that bears our user id.
 */
export async function exportFolder({ HOME, TMPDIR, TMP, TEMP }: Environment): Promise<string> {
  const temporary = [TMPDIR, TMP, TEMP].find(Boolean) ?? '/tmp';
  const parent = HOME && (await usesSnapBrowser(HOME)) ? HOME : temporary;
  const user = process.getuid?.();
  for (const name of [NAME, `${NAME}-${user ?? 'own'}`]) {
    const folder = resolve(parent, name);
    if (await explained('write', folder, claim(folder, user))) return folder;
  }
  throw new Problem(
    `${resolve(parent, NAME)} is not a folder of yours. Set TMPDIR to one that is, or give --out FILE.html.`,
  );
}

const exists = (path: string): Promise<boolean> => lstat(path).then(Boolean, () => false);

/** A browser installed as a Snap has a /tmp of its own, and sees no dot folders in the home folder. */
async function usesSnapBrowser(home: string): Promise<boolean> {
  const found = await Promise.all(SNAP_BROWSERS.map((browser) => exists(join(home, 'snap', browser))));
  return found.includes(true);
}

/** Windows has no user ids, and a temporary folder for each user. */
async function claim(folder: string, user: number | undefined): Promise<boolean> {
  if (!(await exists(folder))) await mkdir(folder, { recursive: true, mode: 0o700 });
  const found = await lstat(folder);
  if (!found.isDirectory() || (user !== undefined && found.uid !== user)) return false;
  await chmod(folder, 0o700);
  return true;
}

const OPENERS: Partial<Record<NodeJS.Platform, readonly string[]>> = {
  darwin: ['open'],
  win32: ['explorer.exe'],
};

/** `wslview` reaches the Windows browser from WSL. */
const OTHER_OPENERS = ['xdg-open', 'wslview'];

/** False when this machine has no program for it. The path is absolute, so it cannot pass for an option. */
export async function openInBrowser(programs: Programs, path: string): Promise<boolean> {
  for (const opener of OPENERS[process.platform] ?? OTHER_OPENERS) {
    if (await programs.launch([opener, path])) return true;
  }
  return false;
}
