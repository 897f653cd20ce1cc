import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { Cancelled, Problem } from '../../src/core/problem';
import { diskVault } from '../../src/system/disk-vault';
import { catchUp } from '../../src/workflows/catch-up';
import { questlog, startQuestlog } from '../builders/cli';
import { readFiles } from '../builders/folders';
import { workedProject } from '../builders/worked-project';
import { project } from '../builders/workspace';

const app = project({ repositories: ['~/app'] });

/** Pages and quest files. state.md may hold its facts in another order. */
const recordIn = (vault) =>
  Object.fromEntries(
    Object.entries(readFiles(vault, 'latin1')).filter(
      ([path]) => /\.(md|quest)$/.test(path) && !path.endsWith('state.md'),
    ),
  );

function reset({ home, vault }) {
  for (const name of readdirSync(vault)) rmSync(join(vault, name), { recursive: true });
  rmSync(join(home, '.cache'), { recursive: true, force: true });
}

async function undisturbed(days) {
  const here = workedProject(days);
  await catchUp(await here.workspace(), [app], { pages: true });
  return { ...here, expected: recordIn(here.vault) };
}

describe('a run that is cut short leaves only whole files, and the next one finishes the job', () => {
  it.each([
    ['the disk fills up', () => new Problem('The disk is full.')],
    ['the user cancels', () => new Cancelled()],
  ])('when %s, at whichever write', async (_, fault) => {
    const here = await undisturbed(2);
    let interruptions = 0;
    for (let allowed = 0; allowed === interruptions; allowed++) {
      reset(here);
      const workspace = await here.workspace();
      let writes = 0;
      const failing =
        (write) =>
        (...args) =>
          writes++ < allowed ? write(...args) : Promise.reject(fault());
      const { create, append } = workspace.machine.files;
      const files = { ...workspace.machine.files, create: failing(create), append: failing(append) };
      const faulty = {
        ...workspace,
        machine: { ...workspace.machine, files },
        vault: diskVault(files, here.vault, ''),
      };
      await catchUp(faulty, [app], { pages: true }).catch((error) => expect(error).toBeInstanceOf(Cancelled));
      if (writes > allowed) interruptions++;

      expect(here.expected).toMatchObject(recordIn(here.vault));
      await catchUp(await here.workspace(), [app], { pages: true });
      expect(recordIn(here.vault), `after ${allowed} writes`).toEqual(here.expected);
    }
    expect(interruptions).toBeGreaterThan(10);
  });

  it.each(['Questlog/app/Quests', 'Notes', 'Questlog/app/Decisions'])(
    'when it is killed as %s appears',
    async (folder) => {
      const here = await undisturbed(8);
      reset(here);
      const args = ['sync', '--vault', here.vault, '--project', '~/app'];
      const { child, finished } = startQuestlog(args, here);
      while (!existsSync(join(here.vault, folder)) && child.exitCode === null) await sleep(1);
      child.kill('SIGKILL');
      await finished;

      expect(here.expected).toMatchObject(recordIn(here.vault));
      expect((await questlog(args, here)).code).toBe(0);
      expect(recordIn(here.vault)).toEqual(here.expected);
      expect(readdirSync(here.vault).sort()).toEqual(['Notes', 'Questlog']);
    },
  );
});

it('several commands at once write each note once, under its own number', async () => {
  const here = workedProject(8);
  const commands = [
    ['sync'],
    ['reconstruct', '--since', '2026-03-01'],
    ['sync'],
    ['reconstruct', '--since', '2026-03-01'],
  ];
  const results = await Promise.all(
    commands.map((args) => questlog([...args, '--vault', here.vault, '--project', '~/app'], here)),
  );

  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(readdirSync(join(here.vault, 'Notes/2026/03')).map((name) => name.slice(0, 17))).toEqual(
    [1, 2, 3, 4, 5, 6, 7, 8].map((day) => `000${day} - 2026-03-0${day}`),
  );
  expect(readdirSync(join(here.vault, 'Questlog/app/Quests'))).toHaveLength(9);
});
