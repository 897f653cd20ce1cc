import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Cancelled } from '../../src/core/problem';
import { prepare } from '../../src/store/prepare';
import { factsOfFiles } from '../../src/store/read-ahead';
import { withStore } from '../../src/store/store';
import { startRun } from '../../src/system/run';
import { questlog } from '../builders/cli';
import { writeFiles } from '../builders/folders';
import { transcript } from '../builders/transcript';
import { world } from '../builders/workspace';

const MEGABYTE = 1024 * 1024;

const built = (name, bulk = 0) =>
  transcript({ id: name })
    .user(`Use SQLite instead of Redis for the ${name} cache, as ACME-4711 says`)
    .think('.'.repeat(bulk))
    .agent('On it.');
const session = (name, bulk) => built(name, bulk).jsonl();

/** A worker on this thread, whose orders and answers are copied as between threads. `hold` delays an answer. */
function workerIn(context, { hold = async () => {}, ...traits } = {}) {
  const log = [];
  async function ask(order) {
    log.push(/(\w+)\.jsonl$/.exec(order.transcripts[0])?.[1]);
    await hold();
    return structuredClone(await prepare(context, structuredClone(order)));
  }
  return { log, worker: { ask, rest: () => log.push('rest'), leastBytes: 0, sharesWork: false, ...traits } };
}

async function reading(count, traits, overrides) {
  const { addTranscript, workspace } = world();
  const names = Array.from({ length: count }, (_, index) => `s${index}`);
  const files = names.map((name) => ({
    path: addTranscript('/app', name, `{"cut short\n${session(name)}`),
    size: MEGABYTE,
  }));
  const context = { ...(await workspace()), ...overrides };
  const { log, worker } = workerIn(context, traits);
  async function ids() {
    const found = [];
    for await (const { id } of factsOfFiles({ ...context, worker }, files)) found.push(id);
    return found;
  }
  return { names, log, ids, run: context.run };
}

describe('reading ahead', () => {
  it('gives facts and warnings in the order of the files, and then lets the worker rest', async () => {
    const { names, log, ids, run } = await reading(9);
    expect(await ids()).toEqual(names);
    expect(run.warnings).toEqual(names.map((name) => expect.stringContaining(`${name}.jsonl`)));
    expect(log.slice(0, 10)).toEqual([...names, 'rest']);
  });

  it('starts no thread for little work', async () => {
    const { names, log, ids } = await reading(2, { leastBytes: 3 * MEGABYTE });
    expect(await ids()).toEqual(names);
    expect(log).toEqual([]);
  });

  it('takes later files itself while it waits, where the main thread shares the work', async () => {
    const hold = () => new Promise((resolve) => setTimeout(resolve, 50));
    const { names, log, ids, run } = await reading(9, { hold, sharesWork: true });
    expect(await ids()).toEqual(names);
    expect(log).not.toContain('s4');
    expect(run.warnings).toEqual(names.map((name) => expect.stringContaining(`${name}.jsonl`)));
  });

  it('reads the files itself when the thread fails', async () => {
    const { names, ids } = await reading(6, { hold: () => Promise.reject(new Error('out of memory')) });
    expect(await ids()).toEqual(names);
  });

  it('does not wait for the worker once it is cancelled', async () => {
    const cancellation = new AbortController();
    const run = startRun({ signal: cancellation.signal, pause: async () => {} });
    const hold = () => new Promise(() => setTimeout(() => cancellation.abort()));
    const { ids } = await reading(2, { hold }, { run });
    await expect(ids()).rejects.toThrow(Cancelled);
  });

  it('gives the store the same facts and quest files with a worker, for new, forked and grown sessions', async () => {
    async function keptBy(hasWorker) {
      const { vault, addTranscript, workspace } = world();
      const first = built('first');
      const path = addTranscript('/app', 'first', first.jsonl());
      addTranscript('/app', 'fork', first.jsonl() + built('fork').wait(5).user('Add a test').jsonl());
      const project = { slug: 'app', repositories: [], transcriptFolders: [join(path, '..')] };
      const orders = [];
      async function keep() {
        const context = await workspace();
        const { log, worker } = workerIn(context);
        const facts = await withStore({ ...context, ...(hasWorker && { worker }) }, project, (store) =>
          store.facts({}, 'write'),
        );
        orders.push(...log.filter((name) => name !== 'rest'));
        return facts;
      }
      const before = await keep();
      addTranscript('/app', 'first', first.user('Now drop the old table').agent('Dropped.').jsonl());
      const after = await keep();
      const quests = readdirSync(vault, { recursive: true })
        .filter((name) => name.endsWith('.quest'))
        .map((name) => [name, readFileSync(join(vault, name))]);
      return { orders, kept: { before, after, quests } };
    }
    const [alone, helped] = [await keptBy(false), await keptBy(true)];
    expect(helped.orders).toEqual(['first', 'fork', 'first']);
    expect(helped.kept.quests).toHaveLength(2);
    expect(helped.kept.before[1].replayed).not.toEqual([]);
    expect(helped.kept).toEqual(alone.kept);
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
