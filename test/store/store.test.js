import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { DAY } from '../../src/core/time/calendar';
import { forgetSession, listSessions, openStore } from '../../src/store/store';
import { findSession } from '../../src/workflows/find-session';
import { writeFiles } from '../builders/folders';
import { transcript } from '../builders/transcript';
import { project, world } from '../builders/workspace';

const ID = 'a1b2c3d4-0000-4000-8000-000000000001';
const QUEST = 'Questlog/app/Quests/add-a-search-box-a1b2c3d4.quest';
const app = project({ repositories: ['/w/app'] });
const begun = (id = ID, options) =>
  transcript({ id, cwd: '/w/app', ...options })
    .user('Add a search box')
    .agent('It is in.');
const wordsOf = ({ quest }) =>
  quest.session.turns.filter(({ role }) => role === 'user').map(({ text }) => text);

function setUp(built = begun()) {
  const here = world();
  async function read({ keep, range } = { keep: true }, options) {
    const workspace = await here.workspace(options);
    const store = await openStore(workspace, app);
    const sessions = [];
    for (const { id, replayed, questPath } of await store.facts(range, keep ? 'write' : 'none')) {
      sessions.push({ ...(await store.load(id)), replayed, wasWritten: store.written.has(questPath) });
    }
    return { sessions, first: sessions[0], warnings: workspace.run.warnings };
  }
  const path = here.addTranscript('/w/app', ID, built.jsonl());
  return { ...here, read, path, questFile: join(here.vault, QUEST) };
}

describe('a kept session', () => {
  it('is named after its goal, in a folder that Git ignores, and is written once', async () => {
    const { read, questFile } = setUp();
    expect((await read()).first).toMatchObject({ questPath: QUEST, wasWritten: true });
    expect(readFileSync(join(dirname(questFile), '.gitignore'), 'utf8')).toBe('*\n');
    expect((await read()).first.wasWritten).toBe(false);
  });

  it('ends on the branch that it went back to', async () => {
    const built = begun().user('Try it on a branch', { gitBranch: 'search' });
    const { read, path } = setUp(built);
    expect((await read()).first.quest.session.branches).toEqual(['main', 'search']);
    writeFileSync(path, built.user('Back to main').jsonl());
    expect((await read()).first.quest.session.branches).toEqual(['search', 'main']);
  });

  it('gains what a subagent did while the transcript rested', async () => {
    const { read, path } = setUp(begun().call('Agent', {}, { detail: { agentId: 'a1' } }));
    const helper = transcript({ id: 'side', cwd: '/w/app' }).user('Index the titles').agent('Looking.');
    const save = () => writeFiles(dirname(path), { [`${ID}/subagents/agent-a1.jsonl`]: helper.jsonl() });
    save();
    await read();
    helper.edit('index.js', 'a', 'b').agent('Indexed.');
    save();
    const { wasWritten, quest } = (await read()).first;
    expect([wasWritten, quest.session.turns[1].calls[0].subagent.report]).toEqual([true, 'Indexed.']);
  });

  it('has no name that PAI would take for a numbered note', async () => {
    const { read } = setUp(transcript({ id: ID, cwd: '/w/app' }).user('404 page is blank'));
    expect((await read()).first.questPath).toBe(
      'Questlog/app/Quests/session-404-page-is-blank-a1b2c3d4.quest',
    );
  });

  it('is not written again when this device’s cache is lost', async () => {
    const { home, read } = setUp();
    await read();
    rmSync(join(home, '.cache'), { recursive: true });
    expect((await read()).first.wasWritten).toBe(false);
  });

  it('does not have its unchanged transcript opened again', async () => {
    const { read, workspace } = setUp();
    await read();
    const { files } = (await workspace()).machine;
    const opened = [];
    const { first } = await read(
      {},
      { files: { ...files, chunks: (path) => (opened.push(path), files.chunks(path)) } },
    );
    expect([opened, wordsOf(first)]).toEqual([[], ['Add a search box']]);
  });

  it('follows a growing transcript under the name that the user gave its file', async () => {
    const { read, path, questFile } = setUp();
    await read();
    renameSync(questFile, join(dirname(questFile), 'Search.quest'));
    writeFileSync(path, begun().user('Now sort the results').jsonl());

    const { first } = await read();
    expect([basename(first.questPath), wordsOf(first)]).toEqual([
      'Search.quest',
      ['Add a search box', 'Now sort the results'],
    ]);
    expect(existsSync(questFile)).toBe(false);
  });

  it.each([
    ['deleted', (path) => rmSync(path)],
    ['cut short', (path) => writeFileSync(path, begun().jsonl())],
  ])('stays whole when its transcript is %s', async (_, harm) => {
    const { read, path } = setUp(begun().user('Now sort the results'));
    const before = (await read()).first.quest;
    harm(path);
    expect((await read()).first.quest).toEqual(before);
  });

  it('takes in a sync tool’s conflict copy as the same session', async () => {
    const [here, there] = [setUp(), setUp(begun().user('Now sort the results'))];
    await Promise.all([here.read(), there.read()]);
    copyFileSync(there.questFile, here.questFile.replace('.quest', ' (conflicted copy).quest'));

    const { sessions } = await here.read();
    expect(sessions.map((session) => [session.questPath, wordsOf(session).length])).toEqual([[QUEST, 2]]);
  });

  it('has a new secret pattern applied to its file', async () => {
    const { read, path, questFile } = setUp(begun().user('The code word is ZEBRA-42'));
    await read();
    rmSync(path);
    await read({ keep: true }, { settings: { secretPatterns: ['ZEBRA-\\d+'] } });
    expect(gunzipSync(readFileSync(questFile)).toString()).toContain('The code word is ‹masked›');
  });

  it.each([
    ['damaged', (file) => writeFileSync(file, 'junk'), 'is damaged'],
    ['cut short', (file) => writeFileSync(file, readFileSync(file).subarray(0, -9)), 'is damaged'],
    [
      'not downloaded',
      (file) => renameSync(file, join(dirname(file), `.${basename(file)}.icloud`)),
      'not downloaded yet',
    ],
  ])('is reported, and not written anew, when its file is %s', async (_, harm, message) => {
    const { read, questFile } = setUp();
    await read();
    harm(questFile);
    const shelf = () =>
      readdirSync(dirname(questFile)).map((name) => [name, readFileSync(join(dirname(questFile), name))]);
    const before = shelf();

    const { first, warnings } = await read();
    expect([wordsOf(first), first.isKept, shelf()]).toEqual([['Add a search box'], false, before]);
    expect(warnings).toEqual([expect.stringContaining(message)]);
  });

  it('is gone for good once forgotten', async () => {
    const { read, workspace, questFile, path } = setUp();
    await read();
    await forgetSession(await workspace(), app, ID);
    expect([(await read()).sessions, existsSync(questFile), existsSync(path)]).toEqual([[], false, true]);
  });

  it('is found by the start of its id after its transcript is gone', async () => {
    const { read, workspace, path } = setUp();
    await read();
    rmSync(path);
    expect(await findSession(await workspace(), 'A1B2C3D4')).toMatchObject({
      id: ID,
      project: { slug: 'app' },
    });
  });
});

describe('a project’s sessions', () => {
  it('take the larger of two files of one id', async () => {
    const { read, path } = setUp();
    writeFiles(dirname(path), { [`sessions/${ID}.jsonl`]: begun().user('Now sort the results').jsonl() });
    expect((await read()).sessions.map(wordsOf)).toEqual([['Add a search box', 'Now sort the results']]);
  });

  it('mark the turns that a resumed session repeats', async () => {
    const { read, addTranscript } = setUp();
    addTranscript('/w/app', 'resumed', begun().user('Now sort the results').jsonl());
    expect((await read()).sessions.map(({ replayed }) => [...replayed])).toEqual([[], ['T1', 'T2']]);
  });

  it('do not take other words under the same record id for a repeat', async () => {
    const { read, addTranscript } = setUp();
    addTranscript(
      '/w/app',
      'converted',
      begun().jsonl().replace('Add a search box', 'Sort the list').replace('It is in', 'Sorted'),
    );
    expect((await read()).sessions.map(({ replayed }) => replayed.length)).toEqual([0, 0]);
  });

  it('are chosen by the days of their turns', async () => {
    const { read, addTranscript } = setUp(begun().at('2026-03-09T10:00Z').user('Back to this'));
    addTranscript('/w/app', 'early', begun('early').jsonl());
    const { sessions } = await read({ range: { since: '2026-03-09' } });
    expect(sessions.map(({ sources }) => sources.id)).toEqual([ID]);
  });

  it('come from history.jsonl only where the transcript is gone', async () => {
    const { home, read } = setUp();
    const row = (display, time, sessionId, folder = '/w/app') =>
      JSON.stringify({ display, timestamp: Date.parse(time), project: folder, sessionId });
    const rows = [
      row('From before there were ids', '2026-01-05T09:00Z'),
      row('From a deleted session', '2026-02-01T09:00Z', 'deleted'),
      row('From another project', '2026-02-02T09:00Z', 'other', '/w/blog'),
      row('Add a search box', '2026-03-02T09:00Z', ID),
      row('Add a search box', '2026-03-02T09:00Z'),
    ];
    writeFiles(home, { '.claude/history.jsonl': rows.join('\n') });

    expect(
      (await read()).sessions.map((session) => [session.quest.session.origin, ...wordsOf(session)]),
    ).toEqual([
      ['history', 'From before there were ids'],
      ['history', 'From a deleted session'],
      ['transcript', 'Add a search box'],
    ]);
  });

  it('are summarised with their detours and the day on which Claude Code would delete them', async () => {
    const { home, workspace, path } = setUp(begun().fail('rg box', 'bash: rg: command not found', 127));
    writeFiles(home, { '.claude/settings.json': '{"cleanupPeriodDays": 7}' });
    const context = await workspace();
    const { modified } = await context.machine.files.stat(path);

    expect(await listSessions(context, app)).toMatchObject([
      { id: ID, goal: 'Add a search box', detours: 1, questPath: undefined, expires: modified + 7 * DAY },
    ]);
  });
});
