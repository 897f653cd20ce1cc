import { homedir } from 'node:os';
import { join, sep } from 'node:path';
import { expandHome } from '../core/projects/paths';
import type { Machine } from '../ports/machine';
import { readDeviceSettings } from '../store/settings';
import { backgroundDisk, type Disk, retryingWhileHeld } from './disk';
import { nodeFiles } from './files';
import { nodeGit } from './git/git';
import { nodePrograms, thisProcess } from './program';
import { withUsualPlaces } from './usual-places';

/** The app's timers are its window's; the command line's are Node's. */
interface Timers<Handle> {
  setTimeout(callback: () => void, milliseconds: number): Handle;
  clearTimeout(handle: Handle): void;
}

/** Reads this device's settings, since they say which Git to run. */
export async function thisMachine<Handle>(
  timers: Timers<Handle>,
  disk: Disk = backgroundDisk(),
): Promise<Machine> {
  const sleep: Machine['sleep'] = (milliseconds, signal) => wait(timers, milliseconds, signal);
  const files = nodeFiles(process.platform === 'win32' ? retryingWhileHeld(disk, sleep) : disk);
  const home = homedir();
  const environment = await withUsualPlaces(process.env, home, files);
  // An app opened from the desktop lacks the shell's XDG variables, and both shells must read one file.
  const configFolder = join(home, '.config', 'questlog');
  const { gitPath } = await readDeviceSettings({ files, configFolder });
  return {
    files,
    git: nodeGit(expandHome(gitPath, home), environment, files),
    programs: nodePrograms(environment, sleep),
    home,
    environment,
    configFolder,
    cacheFolder: join(home, '.cache', 'questlog'),
    zone: (time) => -new Date(time).getTimezoneOffset(),
    now: () => Date.now(),
    sleep,
    process: await thisProcess(files),
  };
}

function wait<Handle>(timers: Timers<Handle>, milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      timers.clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = timers.setTimeout(wake, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener('abort', wake);
  });
}

/** Messages name files by their whole path, and people know the home folder as `~`. */
export function withTilde(text: string): string {
  const home = homedir();
  return home.length > 1 ? text.replaceAll(home + sep, `~${sep}`) : text;
}
