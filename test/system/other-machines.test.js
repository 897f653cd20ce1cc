import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { exportFolder } from '../../src/system/export';
import { nodeFiles } from '../../src/system/files';
import { committingEnvironment } from '../../src/system/git/command';
import { nodePrograms } from '../../src/system/program';
import { withUsualPlaces } from '../../src/system/usual-places';
import { temporaryFolder, writeFiles } from '../builders/folders';

/** A home folder with a program in each of these folders, which prints the name of its folder. */
function homeWith(...folders) {
  const home = temporaryFolder();
  for (const folder of folders) {
    writeFiles(home, { [`${folder}/questlog-probe`]: `#!/bin/sh\nprintf '${folder}'\n` });
    chmodSync(join(home, folder, 'questlog-probe'), 0o755);
  }
  return home;
}

async function probe(home, given = {}) {
  const environment = await withUsualPlaces({ PATH: join(home, 'short'), ...given }, home, nodeFiles());
  const wait = (milliseconds, signal) => sleep(milliseconds, undefined, { signal }).catch(() => {});
  const { kind, output } = await nodePrograms(environment, wait).run(['questlog-probe']);
  return output ?? kind;
}

describe.skipIf(process.platform === 'win32')('with a short PATH', () => {
  it.each(['.local/bin', '.volta/bin', '.bun/bin'])('a program is found in ~/%s', async (folder) => {
    expect(await probe(homeWith(folder))).toBe(folder);
  });

  it("the newest of nvm's versions is taken", async () => {
    const [older, newer] = ['v9.11.2', 'v22.1.0'].map((version) => `.nvm/versions/node/${version}/bin`);
    expect(await probe(homeWith(older, newer))).toBe(newer);
  });

  it('PATH itself comes first', async () => {
    expect(await probe(homeWith('.local/bin', 'short'))).toBe('short');
  });

  it('the usual places can be switched off', async () => {
    expect(await probe(homeWith('.local/bin'), { QUESTLOG_PROGRAM_FOLDERS: '' })).toBe('missing');
  });

  it('commit hooks get the longer one', async () => {
    const { PATH } = committingEnvironment(await withUsualPlaces({ PATH: '/bin' }, '/home/dev', nodeFiles()));
    expect(PATH.split(delimiter)).toEqual(expect.arrayContaining(['/bin', '/home/dev/.volta/bin']));
  });
});

it('exports go where a Snap browser can see them, if the user has one', async () => {
  const [HOME, TMPDIR] = [temporaryFolder(), temporaryFolder()];
  expect(await exportFolder({ HOME, TMPDIR })).toBe(join(TMPDIR, 'reflect-tree'));
  writeFiles(HOME, { 'snap/firefox/common/profile': '' });
  expect(await exportFolder({ HOME, TMPDIR })).toBe(join(HOME, 'reflect-tree'));
});
