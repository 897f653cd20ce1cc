import * as blocking from 'node:fs';
import * as background from 'node:fs/promises';
import type { Machine } from '../ports/machine';
import { codeOf } from './file-errors';

/** The calls of Node's file system that we use. */
export interface Disk {
  readonly readdir: (folder: string, options: { withFileTypes: true }) => Promise<blocking.Dirent[]>;
  readonly stat: (path: string) => Promise<blocking.Stats>;
  readonly realpath: (path: string) => Promise<string>;
  readonly readFile: (path: string) => Promise<Uint8Array>;
  readonly open: (path: string, flags: string, mode?: number) => Promise<OpenFile>;
  readonly appendFile: (path: string, text: string) => Promise<void>;
  readonly mkdir: (folder: string, options: { recursive: true; mode?: number }) => Promise<unknown>;
  readonly link: (existing: string, path: string) => Promise<void>;
  readonly rename: (from: string, to: string) => Promise<void>;
  readonly rm: (path: string, options: { force: true }) => Promise<void>;
}

interface OpenFile {
  read(
    buffer: Uint8Array,
    offset: number,
    length: number,
    position: number | null,
  ): Promise<{ bytesRead: number }>;
  writeFile(content: string | Uint8Array): Promise<void>;
  sync(): Promise<void>;
  close(): Promise<void>;
}

/** For the app, which must go on painting while a slow disk answers. */
export const backgroundDisk = (): Disk => background;

/** For the command line, which has nothing else to do. A call then costs no trip to another thread and back. */
export function blockingDisk(): Disk {
  const open = (path: string, flags: string, mode?: number): OpenFile => {
    const file = blocking.openSync(path, flags, mode);
    return {
      read: promised((buffer, offset, length, position) => ({
        bytesRead: blocking.readSync(file, buffer, offset, length, position),
      })),
      writeFile: promised((content) => blocking.writeFileSync(file, content)),
      sync: promised(() => blocking.fsyncSync(file)),
      close: promised(() => blocking.closeSync(file)),
    };
  };
  return {
    readdir: promised((folder, options) => blocking.readdirSync(folder, options)),
    stat: promised((path) => blocking.statSync(path)),
    realpath: promised((path) => blocking.realpathSync.native(path)),
    readFile: promised((path) => blocking.readFileSync(path)),
    open: promised(open),
    appendFile: promised(blocking.appendFileSync),
    mkdir: promised((folder, options) => blocking.mkdirSync(folder, options)),
    link: promised(blocking.linkSync),
    rename: promised(blocking.renameSync),
    rm: promised(blocking.rmSync),
  };
}

const HELD = new Set(['EPERM', 'EACCES', 'EBUSY']);
const PAUSES_MS = [10, 30, 60, 100, 200, 400, 600, 600];

/** For Windows, where a file cannot be renamed or removed while a virus scanner or a sync client has it open. */
export async function retryWhileHeld(call: () => Promise<void>, sleep: Machine['sleep']): Promise<void> {
  for (const pause of PAUSES_MS) {
    try {
      return await call();
    } catch (error) {
      if (!HELD.has(codeOf(error))) throw error;
    }
    await sleep(pause);
  }
  return call();
}

export const retryingWhileHeld = (disk: Disk, sleep: Machine['sleep']): Disk => ({
  ...disk,
  rename: (from, to) => retryWhileHeld(() => disk.rename(from, to), sleep),
  rm: (path, options) => retryWhileHeld(() => disk.rm(path, options), sleep),
});

const promised =
  <Args extends unknown[], Result>(call: (...args: Args) => Result) =>
  (...args: Args): Promise<Result> =>
    new Promise((resolve) => resolve(call(...args)));
