import { appendFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { questlog } from '../../builders/cli';
import { readFiles, writeFiles } from '../../builders/folders';
import { repository } from '../../builders/repository';
import { rollout, THREAD } from '../../builders/rollout';
import { transcript } from '../../builders/transcript';
import { world } from '../../builders/workspace';

const KEY = `ghp_${'Zx81Kq0Lm4'.repeat(4).slice(0, 36)}`;

/** Two projects in one vault, of which only the quest files are left. */
async function keptProjects() {
  const { home, vault, addTranscript } = world();
  const [shop, blog] = ['shop', 'blog'].map((name) => repository(join(home, name)).folder);
  const sessions = [
    transcript({ id: 'aaaaaaaa-0000-4000-8000-000000000001', cwd: shop })
      .user(`Why is the basket slow? The token is ${KEY}`)
      .agent('The basket asks Redis for every row.')
      .fail('npm run migrate', 'Error: relation "baskets" does not exist')
      .user('Store the basket in SQLite instead of Redis, because it has to work offline.')
      .write('src/basket-store.js', 'export {};'),
    transcript({ id: 'bbbbbbbb-0000-4000-8000-000000000002', cwd: blog, start: '2026-04-10T09:00:00Z' })
      .user('What is Redis good at?')
      .agent('Here is a draft.'),
  ];
  for (const built of sessions) addTranscript(built.cwd, built.id, built.jsonl());
  const run = (...args) => questlog([...args, '--vault', vault], { home });
  for (const folder of [shop, blog]) await run('sync', '--project', folder);
  rmSync(join(home, '.claude'), { recursive: true });
  rmSync(join(home, '.cache'), { recursive: true });
  const found = async (...args) =>
    (await run('search', ...args, '--json')).json.hits.map(({ project, turn }) => `${project} ${turn}`);
  return { home, vault, run, found };
}

describe('questlog search', () => {
  it('finds turns of every project in quest files alone, decisions and the user first, and filters them', async () => {
    const { run, found } = await keptProjects();

    expect(await found('redis')).toEqual(['shop T3', 'blog T1', 'shop T2']);
    expect(await found('redis', '--project', 'blog')).toEqual(['blog T1']);
    expect(await found('redis', '--until', '2026-03-31', '--speaker', 'agent')).toEqual(['shop T2']);
    expect(await found('redis', '--class', 'decision')).toEqual(['shop T3']);
    expect((await run('search', 'offline', 'sqlite', '--json')).json.hits).toMatchObject([
      {
        session: 'aaaaaaaa-0000-4000-8000-000000000001',
        role: 'user',
        text: 'Store the basket in SQLite instead of Redis, because it has to work offline.',
      },
    ]);
    expect((await run('search', '"does not exist"')).stdout).toBe(
      '2026-03-02 shop aaaaaaaa#T2 agent, error\n  Error: relation "baskets" does not exist\n',
    );
  });

  it('says that a turn was taken back, and dates a fork’s copy by its original', async () => {
    const { home, vault } = world();
    const cwd = repository(join(home, 'shop')).folder;
    const work = (options) =>
      rollout({ cwd, turnPrefix: THREAD, ...options })
        .user('Is Redis running?')
        .agent('Yes.');
    const parent = work().user('Try Mongo').agent('Trying.').event('thread_rolled_back', { num_turns: 1 });
    const fork = work({ id: 'fork', start: '2026-03-20T09:00:00Z', header: { forked_from_id: THREAD } });
    for (const { name, jsonl } of [parent, fork])
      writeFiles(home, { [`.codex/archived_sessions/${name}`]: jsonl() });
    const search = (...args) => questlog(['search', ...args, '--vault', vault, '--project', cwd], { home });

    expect((await search('mongo')).stdout).toContain('#T3 user, abandoned');
    expect((await search('redis', '--since', '2026-03-10', '--json')).json.hits).toEqual([]);
  });

  it('points a new vault to sync', async () => {
    const { home, vault } = world();
    expect((await questlog(['search', 'redis', '--vault', vault], { home })).stderr).toContain('sync --all');
  });

  it('keeps no secret in its cache, and nothing of a session that is forgotten', async () => {
    const { home, vault, found } = await keptProjects();
    const cached = () =>
      Object.values(readFiles(join(home, '.cache')))
        .join()
        .toLowerCase();

    expect(await found(KEY)).toEqual([]);
    expect(cached()).toContain('for every row');
    expect(cached()).not.toContain(KEY.slice(4).toLowerCase());

    const quests = join(vault, 'Questlog/shop/Quests');
    for (const name of readdirSync(quests)) rmSync(join(quests, name));
    expect(await found('basket')).toEqual([]);
    expect(cached()).not.toContain('for every row');
  });

  it('counts a replayed turn once, finds what a session has gained, and writes nothing', async () => {
    const { home, vault, addTranscript } = world();
    const { folder } = repository(join(home, 'app'));
    const built = transcript({ cwd: folder }).user('Make the importer resumable').agent('Done.');
    const path = addTranscript(folder, built.id, built.jsonl());
    addTranscript(folder, 'the-fork', built.jsonl());
    const search = async (word) =>
      (await questlog(['search', word, '--vault', vault, '--json'], { home, cwd: folder })).json;

    expect((await search('resumable')).hits).toMatchObject([{ session: built.id }]);
    const before = built.jsonl();
    appendFileSync(path, built.user('Now throttle it').jsonl().slice(before.length));
    expect((await search('throttle')).total).toBe(1);
    expect(readdirSync(vault)).toEqual([]);
  });

  it('says what is wrong with a query or a result, and what to try', async () => {
    const { run } = await keptProjects();
    const refusal = async (...args) => {
      const { code, stderr } = await run('search', ...args);
      return `${code} ${stderr}`;
    };

    expect(await refusal()).toMatch(/^2 .*Give the words/);
    expect(await refusal('?!')).toMatch(/^2 .*Give a word or a number/);
    expect(await refusal('redis', '--limit', '0')).toMatch(/^2 .*--limit: "0"/);
    expect(await refusal('redis', '--speaker', 'me')).toMatch(/^2 .*Choose from user, agent/);
    expect(await run('search', 'redis', 'kafka')).toMatchObject({
      code: 0,
      stdout: 'No turn holds all of these. Without “kafka”, 3 turns match.\n',
    });
    expect((await run('search', 'basket', '--since', '2026-04-01')).stdout).toContain('passes the filters');
  });
});
