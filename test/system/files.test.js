import { spawnSync } from 'node:child_process';
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { backgroundDisk, retryingWhileHeld } from '../../src/system/disk';
import { nodeFiles } from '../../src/system/files';
import { readFiles, temporaryFolder, writeFiles } from '../builders/folders';

describe('files on disk', () => {
  it('give a name to exactly one of many writers', async () => {
    const folder = temporaryFolder();
    const writers = ['a', 'b', 'c', 'd'];
    const created = await Promise.all(
      writers.map((text) => nodeFiles().create(join(folder, 'new/page.md'), text)),
    );

    expect(created.filter(Boolean)).toHaveLength(1);
    expect(readFiles(folder)).toEqual({ 'new/page.md': writers[created.indexOf(true)] });
  });

  it.each(['create', 'append'])(
    '%s, and clear away the draft of a killed writer but not of a living one',
    async (write) => {
      const dead = spawnSync(process.execPath, ['-v']).pid;
      const living = `.questlog-${process.pid}-x.tmp`;
      const folder = writeFiles(temporaryFolder(), { [`.questlog-${dead}-x.tmp`]: 'half', [living]: 'busy' });
      await nodeFiles()[write](join(folder, 'page.md'), 'whole');

      expect(readFiles(folder)).toEqual({ [living]: 'busy', 'page.md': 'whole' });
    },
  );

  it('list a linked folder as a folder, and survive a link that leads nowhere', async () => {
    const folder = temporaryFolder();
    symlinkSync(temporaryFolder(), join(folder, 'linked'), 'junction');
    symlinkSync(join(folder, 'gone'), join(folder, 'dangling'), 'junction');

    expect(await nodeFiles().list(folder)).toEqual([
      { name: 'dangling', isFolder: false },
      { name: 'linked', isFolder: true },
    ]);
  });

  it('name the path and the cause when a write fails', async () => {
    const page = join(writeFiles(temporaryFolder(), { Notes: 'a file' }), 'Notes', 'page.md');
    await expect(nodeFiles().create(page, 'text')).rejects.toThrow(
      `Could not write ${page}: a file stands where`,
    );
  });

  it.runIf(existsSync('/dev/full'))('say so when the disk is full', async () => {
    await expect(nodeFiles().append('/dev/full', 'text')).rejects.toThrow('the disk is full');
  });
});

describe('a file that another program holds', () => {
  /** A disk on which each rename and removal is refused until that many milliseconds have been waited. */
  function heldFor(milliseconds, code = 'EBUSY') {
    const disk = backgroundDisk();
    const clock = { waited: 0 };
    const held =
      (call) =>
      (...args) =>
        clock.waited < milliseconds
          ? Promise.reject(Object.assign(new Error(code), { code }))
          : call(...args);
    const sleep = async (pause) => void (clock.waited += pause);
    return {
      clock,
      files: nodeFiles(retryingWhileHeld({ ...disk, rename: held(disk.rename), rm: held(disk.rm) }, sleep)),
    };
  }

  it.each(['EBUSY', 'EPERM', 'EACCES'])('is replaced and removed once %s has passed', async (code) => {
    const folder = writeFiles(temporaryFolder(), { kept: 'old', gone: '' });
    await heldFor(1500, code).files.replace(join(folder, 'kept'), 'new');
    await heldFor(1500, code).files.remove(join(folder, 'gone'));
    expect(readFiles(folder)).toEqual({ kept: 'new' });
  });

  it.each([
    ['EBUSY', 2000, 'another program holds it'],
    ['EROFS', 0, 'read-only'],
  ])('is given up with %s after %i ms', async (code, waited, cause) => {
    const { files, clock } = heldFor(Infinity, code);
    await expect(files.remove(join(temporaryFolder(), 'page.md'))).rejects.toThrow(cause);
    expect(clock.waited).toBe(waited);
  });
});
