import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { planBases, writeBases } from '../../src/workflows/bases';
import { writeDecisions } from '../../src/workflows/decisions';
import { readOverview } from '../../src/workflows/overview';
import { writeNotes } from '../../src/workflows/write-notes';
import { repository } from '../builders/repository';
import { transcript } from '../builders/transcript';
import { project, world } from '../builders/workspace';

function setUp() {
  const place = world();
  const cwd = join(place.home, 'app');
  repository(cwd).commit('Store the queue in SQLite', {
    at: '2026-03-02T09:05:00Z',
    files: { 'queue.js': 'x' },
  });
  const built = transcript({ cwd })
    .user('Add a job queue')
    .agent('I suggest Redis for the queue. Shall I add it?')
    .user('No, use SQLite instead of Redis, because it needs no server')
    .fail('sqlite3 app.db .tables', 'zsh: command not found: sqlite3')
    .edit('queue.js', 'redis', 'sqlite')
    .commit('Store the queue in SQLite');
  place.addTranscript(cwd, built.id, built.jsonl());
  return { ...place, session: built.id, app: project({ repositories: [cwd] }) };
}

describe('the overview', () => {
  it('misses no note on a day of which none could be written', async () => {
    const { workspace, app, addTranscript } = setUp();
    const [cwd] = app.repositories;
    addTranscript(
      cwd,
      'idle',
      transcript({ id: 'idle', cwd, start: '2026-03-05T09:00Z' }).user('ok').agent('Ready.').jsonl(),
    );
    expect((await readOverview(await workspace(), app)).days.at(-1)).toMatchObject({
      day: '2026-03-05',
      lacksNote: false,
    });
  });

  it('says which decisions still stand, and lists those first', async () => {
    const { workspace, app, addTranscript } = setUp();
    const [cwd] = app.repositories;
    const later = transcript({ id: 'later', cwd, start: '2026-03-05T09:00Z' });
    later.user('Use MySQL instead of SQLite for the queue, because two machines now share it.');
    addTranscript(cwd, 'later', later.jsonl());
    expect((await readOverview(await workspace(), app)).decisions.TS).toMatchObject([
      { session: 'later', status: 'accepted' },
      { status: 'superseded' },
    ]);
  });

  it('leads from each figure to its turn', async () => {
    const { workspace, app, session } = setUp();
    expect(await readOverview(await workspace(), app)).toMatchObject({
      days: [{ day: '2026-03-02', sessions: [session], commits: 1, lacksNote: true }],
      sessions: [
        {
          id: session,
          goal: 'Add a job queue',
          detours: { correction: ['T3'], 'dead-end': ['T4'], retry: [] },
        },
      ],
      decisions: { TS: [{ session, turn: 'T3' }], AD: [] },
      lessons: [{ quotes: [{ session, turn: 'T4' }] }],
    });
  });
});

describe('the bases', () => {
  it('select and show properties that the pages really have', async () => {
    const { workspace, app, vault } = setUp();
    const read = (path) => readFileSync(join(vault, path), 'utf8');
    const { written } = await writeNotes(await workspace(), app, { range: {} }, {});
    await writeDecisions(await workspace(), app, { range: {} });
    const { decisions } = await readOverview(await workspace(), app);
    const pages = [written[0].path, decisions.TS[0].pagePath].map((path) =>
      parse(read(path).split('---\n')[1]),
    );

    const bases = (await writeBases(await workspace(), app)).map(read);
    expect(bases).toHaveLength(2);
    bases.forEach((base, index) => {
      const page = pages[index];
      expect(parse(base).filters.and).toEqual([`type == "${page.type}"`, `project == "${page.project}"`]);
      for (const [, name] of base.matchAll(/\bnote\.(\w+)/g)) expect(page).toHaveProperty(name);
      for (const [, name] of base.matchAll(/\bformula\.(\w+)/g))
        expect(parse(base).formulas).toHaveProperty(name);
    });
  });

  it('are written once, even if the user deletes one', async () => {
    const { workspace, app, vault } = setUp();
    const [first] = await writeBases(await workspace(), app);
    rmSync(join(vault, first));
    expect(await planBases(await workspace(), app)).toEqual([]);
  });
});
