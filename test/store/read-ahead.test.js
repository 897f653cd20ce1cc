import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readAhead } from '../../src/store/read-ahead';
import { questlog } from '../builders/cli';
import { writeFiles } from '../builders/folders';
import { transcript } from '../builders/transcript';
import { world } from '../builders/workspace';

const MEGABYTE = 1024 * 1024;

const session = (name, bulk = 0) =>
  transcript({ id: name })
    .user(`Use SQLite instead of Redis for the ${name} cache, as ACME-4711 says`)
    .think('.'.repeat(bulk))
    .agent('On it.')
    .jsonl();

/** Small files that claim a size, and a second reader that notes its orders. */
async function reading(sizes, answer) {
  const { addTranscript, workspace } = world();
  const files = sizes.map((size, index) => ({
    path: addTranscript('/app', `s${index}`, session(`s${index}`)),
    size: size * MEGABYTE,
  }));
  const orders = [];
  const secondReader = {
    read({ path }) {
      orders.push(files.findIndex((file) => file.path === path));
      return answer(path);
    },
    rest: () => orders.push('rest'),
  };
  const context = { ...(await workspace()), secondReader };
  const read = readAhead(context, files);
  return { orders, run: context.run, read: (index) => read(files[index].path) };
}

const fromThread = async (path) => ({ session: { id: 'from the thread' }, warnings: [`about ${path}`] });

describe('reading ahead', () => {
  it('orders only the next few files, and passes on a warning when its file is asked for', async () => {
    const { orders, run, read } = await reading(Array(40).fill(1), fromThread);
    expect(await read(0)).toEqual({ id: 'from the thread' });
    expect(orders).toEqual([...Array(12).keys()]);
    expect(run.warnings).toEqual([expect.stringContaining('s0.jsonl')]);
    await read(1);
    expect(orders).toHaveLength(13);
  });

  it('starts no thread for little work, and keeps a huge file off it', async () => {
    const little = await reading([5, 5], fromThread);
    expect((await little.read(0)).id).toBe('s0');
    expect(little.orders).toEqual([]);

    const mixed = await reading([600, 20, 20], fromThread);
    expect((await mixed.read(0)).id).toBe('s0');
    expect(mixed.orders).toEqual([1, 2]);
  });

  it('lets the thread rest after the last file', async () => {
    const { orders, read } = await reading([20, 20], fromThread);
    await read(0);
    expect(orders).toEqual([0, 1]);
    await read(1);
    expect(orders).toEqual([0, 1, 'rest']);
  });

  it('reads the file itself when the thread fails', async () => {
    const { read } = await reading([20, 20], () => Promise.reject(new Error('out of memory')));
    expect([(await read(0)).id, (await read(1)).id]).toEqual(['s0', 's1']);
  });

  it('gives the command line the same decisions, masks and warnings as one file at a time', async () => {
    const { home, vault, addTranscript } = world();
    writeFiles(vault, {
      [join('.obsidian', 'plugins', 'questlog', 'data.json')]: JSON.stringify({
        secretPatterns: ['ACME-\\d+'],
      }),
    });
    const files = ['first', 'second', 'third'].map((name) =>
      addTranscript('/app', name, `{"cut short\n${session(name, 12 * MEGABYTE)}`),
    );
    const decisionsIn = async (paths) =>
      (await questlog(['decisions', ...paths, '--vault', vault, '--dry-run', '--json'], { home })).json;

    const together = await decisionsIn(files);
    const singly = await Promise.all(files.map((file) => decisionsIn([file])));
    expect(together.decisions).toEqual(singly.flatMap(({ decisions }) => decisions));
    expect(together.warnings).toEqual(singly.flatMap(({ warnings }) => warnings));
    expect(together.warnings).toHaveLength(3);
    expect(together.decisions[2].quote).toContain('third cache, as ‹masked› says');
  });
});
