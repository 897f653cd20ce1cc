import { dirname, join } from 'node:path';
import type { Content, Files, FileStat, FolderEntry, WriteOptions } from '../ports/files';
import { backgroundDisk, type Disk } from './disk';
import { codeOf, fileProblem, explained, unlessMissing } from './file-errors';
import { isAlive } from './program';

const CHUNK_SIZE = 1024 * 1024;
const DRAFT_NAME = /^\.questlog-(\d+)-\w+\.tmp$/;

export function nodeFiles(disk: Disk = backgroundDisk()): Files {
  const sweep = sweeper(disk);
  const throughDraft = drafter(disk, sweep);

  /** A file that is only ever added to began as a draft too. */
  async function append(path: string, text: string): Promise<void> {
    await sweep(dirname(path));
    await disk.appendFile(path, text);
  }

  return {
    list: (folder) => explained('read', folder, list(disk, folder)),
    stat: (path) => explained('read', path, statOf(disk, path)),
    realPath: (path) => explained('read', path, unlessMissing(disk.realpath(path))),
    read: (path) => explained('read', path, unlessMissing(disk.readFile(path))),
    chunks: chunker(disk),
    create: (path, content, options) =>
      throughDraft(path, content, { ...options }, (draft) => claimName(disk, draft, path)),
    // The old content is given up, so the new must be on the disk first, in case the power fails.
    replace: (path, content, options) =>
      throughDraft(path, content, { ...options, flush: !options?.isDisposable }, (draft) =>
        disk.rename(draft, path),
      ),
    append: (path, text) => explained('write', path, append(path, text)),
    remove: (path) => explained('remove', path, disk.rm(path, { force: true })),
  };
}

async function statOf(disk: Disk, path: string): Promise<FileStat | undefined> {
  const found = await unlessMissing(disk.stat(path));
  return found && { isFolder: found.isDirectory(), size: found.size, modified: found.mtimeMs };
}

async function list(disk: Disk, folder: string): Promise<FolderEntry[]> {
  const entries: FolderEntry[] = [];
  for (const entry of (await unlessMissing(disk.readdir(folder, { withFileTypes: true }))) ?? []) {
    const target = entry.isSymbolicLink()
      ? await disk.stat(join(folder, entry.name)).catch(() => entry)
      : entry;
    // Opening a pipe or a device could block for ever.
    if (target.isDirectory() || target.isFile() || target.isSymbolicLink()) {
      entries.push({ name: entry.name, isFolder: target.isDirectory() });
    }
  }
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** One file after another reuses the buffer: a fresh megabyte for each would keep the garbage collector busy. */
function chunker(disk: Disk): Files['chunks'] {
  const spareBuffers: Buffer[] = [];
  return async function* (path, chunkSize = CHUNK_SIZE, start = 0) {
    const file = await explained('read', path, disk.open(path, 'r'));
    const buffer = spareBuffers.pop() ?? Buffer.allocUnsafe(CHUNK_SIZE);
    try {
      for (let position = start; ;) {
        // A pipe has no positions.
        const from = start > 0 ? position : null;
        const { bytesRead } = await file.read(buffer, 0, Math.min(chunkSize, CHUNK_SIZE), from);
        if (bytesRead === 0) return;
        position += bytesRead;
        yield buffer.subarray(0, bytesRead);
      }
    } catch (error) {
      throw fileProblem('read', path, error);
    } finally {
      spareBuffers.push(buffer);
      await file.close();
    }
  };
}

interface DraftOptions extends WriteOptions {
  readonly flush?: boolean;
}

/** Content goes to a hidden draft first, so that no reader and no killed run ever meets half a file. */
function drafter(disk: Disk, sweep: (folder: string) => Promise<void>) {
  async function publishDraft<Result>(
    folder: string,
    content: Content,
    options: DraftOptions,
    publish: (draft: string) => Promise<Result>,
  ) {
    await disk.mkdir(folder, { recursive: true, mode: options.private ? 0o700 : undefined });
    await sweep(folder);

    const draft = join(folder, `.questlog-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
    try {
      await write(disk, draft, content, options);
      return await publish(draft);
    } finally {
      await disk.rm(draft, { force: true });
    }
  }

  return <Result>(
    path: string,
    content: Content,
    options: DraftOptions,
    publish: (draft: string) => Promise<Result>,
  ) => explained('write', path, publishDraft(dirname(path), content, options, publish));
}

async function write(disk: Disk, path: string, content: Content, options: DraftOptions): Promise<void> {
  const file = await disk.open(path, 'wx', options.private ? 0o600 : 0o666);
  try {
    await file.writeFile(content);
    if (options.flush) await file.sync();
  } finally {
    await file.close();
  }
}

/** A hard link, unlike a rename, fails when the name is taken. */
async function claimName(disk: Disk, draft: string, path: string): Promise<boolean> {
  try {
    await disk.link(draft, path);
  } catch (error) {
    if (codeOf(error) === 'EEXIST' || (await statOf(disk, path))) return false;
    // FAT drives and some cloud folders have no hard links. There the lock has to do.
    await disk.rename(draft, path);
  }
  return true;
}

/** Removes the drafts that killed writers left in a folder, once. */
function sweeper(disk: Disk): (folder: string) => Promise<void> {
  const swept = new Set<string>();
  return async (folder) => {
    if (!swept.has(folder)) await removeOrphanedDrafts(disk, folder);
    swept.add(folder);
  };
}

async function removeOrphanedDrafts(disk: Disk, folder: string): Promise<void> {
  for (const { name } of await list(disk, folder)) {
    const writer = DRAFT_NAME.exec(name)?.[1];
    if (writer && !isAlive(Number(writer))) await disk.rm(join(folder, name), { force: true });
  }
}
