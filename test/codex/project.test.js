import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readTranscript } from '../../src/store/read-transcript';
import { openStore } from '../../src/store/store';
import { catchUp } from '../../src/workflows/catch-up';
import { writeFiles } from '../builders/folders';
import { journal } from '../builders/journal';
import { rollout, THREAD } from '../builders/rollout';

const DAY_FOLDER = '.codex/sessions/2026/03/10';

function setUp() {
  const here = journal();
  const begun = (options) =>
    rollout({ cwd: here.cwd, start: '2026-03-10T09:10:00Z', ...options })
      .user('Label the jars in the pantry view')
      .agent('Labelled.');
  const save = (built, name = built.name, content = built.jsonl()) =>
    join(writeFiles(here.home, { [`${DAY_FOLDER}/${name}`]: content }), DAY_FOLDER, name);
  async function sessions(circumstances) {
    const store = await openStore(await here.workspace(circumstances), here.project);
    return (await Promise.all(store.sessions.map(({ id }) => store.load(id)))).map(
      ({ quest }) => quest.session,
    );
  }
  const sync = async (circumstances, options) =>
    (await catchUp(await here.workspace(circumstances), [here.project], { pages: true, ...options }))[0];
  return { ...here, begun, save, sessions, sync };
}

/** A Zstandard frame of one raw block, which needs no compressor. */
function zstd(text) {
  const bytes = Buffer.from(text);
  const block = Buffer.alloc(3);
  block.writeUIntLE((bytes.length << 3) | 1, 0, 3);
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x58]), block, bytes]);
}

describe('a project in which Codex worked', () => {
  it('gets one note for a block of both agents', async () => {
    const here = setUp();
    const claude = here.session('10T09:00', (talk) =>
      talk.user('Add an export button to the toolbar').agent('Done.'),
    );
    const hash = here.commit('10T09:11', 'feat: label the jars');
    here.save(
      here
        .begun()
        .run('git commit -am "feat: label the jars"', `[main ${hash.slice(0, 7)}] feat: label the jars`),
    );
    await here.sync();

    const [note, ...others] = Object.values(here.notes());
    expect(others).toEqual([]);
    expect(note).toContain(`sessions: [${claude}, ${THREAD}]`);
    expect(note).toMatch(/· Claude Code[^]*· Codex/);
    expect(note).toMatch(/label the jars[^]*Label the jars in the pantry view[^]*Add an export button/);
  });

  it('finds a session that was archived or compressed, with its name, and writes nothing twice', async () => {
    const here = setUp();
    const built = here.begun();
    const path = here.save(built);
    writeFiles(here.home, {
      '.codex/session_index.jsonl': `${JSON.stringify({ id: THREAD, thread_name: 'Jar labels' })}\n`,
    });
    await here.sync();

    mkdirSync(join(here.home, '.codex/archived_sessions'));
    const archived = join(here.home, '.codex/archived_sessions', `${built.name}.zst`);
    renameSync(path, archived);
    writeFileSync(archived, zstd(built.user('Now the shelves').jsonl()));
    expect(await here.sessions()).toMatchObject([
      { id: THREAD, title: 'Jar labels', turns: [{ id: 'T1' }, { id: 'T2' }, { text: 'Now the shelves' }] },
    ]);
  });

  it('leaves out subagents, other projects and, when it is switched off, all of Codex', async () => {
    const here = setUp();
    here.save(here.begun());
    here.save(here.begun({ id: 'helper', header: { source: { subagent: 'review' } } }));
    here.save(here.begun({ id: 'elsewhere', cwd: '/w/blog' }));
    expect((await here.sessions()).map(({ id }) => id)).toEqual([THREAD]);
    expect(await here.sessions({ settings: { codex: false } })).toEqual([]);
  });

  it('joins a reverted thread’s files into one session', async () => {
    const here = setUp();
    const first = here.begun({ isPaginated: true });
    const end = first.records.length;
    here.save(first.user('Paint them red').agent('Painted.'));
    const header = { history_base: { thread_id: THREAD, end_ordinal_exclusive: end } };
    const second = rollout({
      cwd: here.cwd,
      start: '2026-03-10T09:30:00Z',
      isPaginated: true,
      turnPrefix: 'again',
      header,
    }).user('Paint them blue');
    here.save(second, second.name.replace('.jsonl', '_second.jsonl'));

    const [{ turns }, ...others] = await here.sessions();
    expect(others).toEqual([]);
    expect(turns.slice(2)).toMatchObject([
      { text: 'Paint them red', abandoned: true },
      { abandoned: true },
      { text: 'Paint them blue', replaces: 'T3' },
    ]);
  });

  it('hears the person who forks a script’s thread', async () => {
    const here = setUp();
    const script = here.begun({ isPaginated: true, header: { source: 'exec' } });
    here.save(script);
    const header = { history_base: { thread_id: THREAD, end_ordinal_exclusive: script.records.length } };
    const start = '2026-03-10T09:30:00Z';
    here.save(
      rollout({ id: 'fork', cwd: here.cwd, start, isPaginated: true, header })
        .user('Paint them blue')
        .agent('Painted.'),
    );

    const { turns } = (await here.sessions()).find(({ id }) => id === 'fork');
    expect(turns.map(({ role }) => role)).toEqual(['event', 'agent', 'user', 'agent']);
  });

  it('asks a project of an earlier version first, and then tells no commit twice', async () => {
    const here = setUp();
    here.session('10T09:00', (talk) => talk.user('Add an export button to the toolbar').agent('Done.'));
    const hash = here.commit('10T09:11', 'feat: label the jars');
    await here.sync();
    const state = join(here.vault, 'Questlog/app/state.md');
    writeFileSync(state, readFileSync(state, 'utf8').replace(',"codex":true', ''));
    here.save(here.begun().run('git commit -am x', `[main ${hash.slice(0, 7)}] feat: label the jars`));

    expect(await here.sync()).toMatchObject({ sessions: 1, notes: [], codexWaiting: 1 });
    expect(await here.sync({ settings: { codex: true } })).toMatchObject({ sessions: 2, notes: [] });
    expect(await here.sync()).toMatchObject({ sessions: 2, notes: [], codexWaiting: undefined });
  });

  it('reports a rollout whose prompts it cannot read as an unknown format', async () => {
    const here = setUp();
    const path = here.save(rollout().event('person_said', { words: 'Hello' }).agent('Hi.'));
    const workspace = await here.workspace();
    expect(await readTranscript(workspace, path)).toBeUndefined();
    expect(workspace.run.warnings).toEqual([expect.stringContaining('format that Questlog does not know')]);
  });
});

describe('a rollout that was saved again', () => {
  const built = rollout().user('캐시를 넣어\u2028줘\tnow').run('ls', 'a.ts').agent('On it.');
  const clean = built.jsonl();
  async function reading(content, name = built.name) {
    const here = setUp();
    const workspace = await here.workspace();
    const { turns } = await readTranscript(workspace, here.save(built, name, content));
    return {
      turns: turns.map(({ role, text, calls }) => ({ role, text, calls })),
      warnings: workspace.run.warnings.length,
    };
  }

  it.each([
    ['a byte order mark and CRLF', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le')],
    ['indentation', built.records.map((record) => JSON.stringify(record, null, 2)).join('\n')],
    ['all records in one list', JSON.stringify(built.records, null, 2)],
    ['raw tabs and runs of NUL', clean.replaceAll('\\t', '\t').replaceAll('\n', '\n\0\0')],
    ['another name', clean, 'copy.jsonl'],
  ])('with %s reads the same', async (_, content, name) => {
    expect(await reading(content, name)).toEqual(await reading(clean));
  });

  it('gives the record behind a torn one, and says so', async () => {
    const torn = clean.replace(
      /\{"timestamp":"[^"]*","type":"event_msg","payload":\{"type":"user_message"/,
      '{"timestamp":"2026-03-02T09:00:00Z","ty$&',
    );
    expect(await reading(torn)).toEqual({ ...(await reading(clean)), warnings: 1 });
  });
});
