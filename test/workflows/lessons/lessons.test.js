import { readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openStore } from '../../../src/store/store';
import { judgeLesson, lessonsIn, planLessons, writeLessons } from '../../../src/workflows/lessons';
import { writeFiles } from '../../builders/folders';
import { transcript } from '../../builders/transcript';
import { project, world } from '../../builders/workspace';

const missingRunner = (built) =>
  built.fail('pytest -q', 'zsh: command not found: pytest').bash('uv run pytest -q');
const busyPort = (built) =>
  built.fail('npm run dev', 'Error: listen EADDRINUSE :::3000').bash('npm run dev -- --port 3001');
const corrected = (words) => (built) => built.edit('a.js', 'x', 'y').agent('Done.').user(words);

function setUp(changes) {
  const place = world();
  const cwd = join(place.home, 'app');
  const app = project({ repositories: [cwd], ...changes });
  writeFiles(cwd, { 'README.md': '' });
  const idOf = (day) => `5e5510${String(day).padStart(2, '0')}-0000-4000-8000-000000000000`;
  const session = (day) =>
    transcript({ id: idOf(day), cwd, start: Date.UTC(2026, 2, day, 9) }).user('Extend the importer');
  return {
    ...place,
    cwd,
    app,
    session,
    on: (day, story) => place.addTranscript(cwd, idOf(day), story(session(day)).jsonl()),
    lessons: async () => (await planLessons(await place.workspace(), app)).lessons,
    write: async (saving) => writeLessons(await place.workspace(), app, saving),
    judge: async (lesson, verdict) => judgeLesson(await place.workspace(), app, lesson, verdict),
    instruct(text, day) {
      const changed = new Date(Date.UTC(2026, 2, day));
      utimesSync(join(writeFiles(cwd, { 'CLAUDE.md': text }), 'CLAUDE.md'), changed, changed);
    },
  };
}

describe('lessons', () => {
  it('group one trouble across sessions and shells, the costliest first', async () => {
    const { on, lessons } = setUp();
    on(2, (built) => busyPort(missingRunner(built)));
    on(3, (built) => built.fail('pytest tests/a.py', 'bash: line 1: pytest: command not found'));
    on(4, (built) => busyPort(missingRunner(built)));
    const [first, second] = await lessons();
    expect(first).toMatchObject({
      count: 3,
      sessions: 3,
      snippet: expect.stringContaining('Use `uv run pytest`'),
    });
    expect(first.quotes.map(({ turn }) => turn)).toEqual(['T2', 'T2', 'T2']);
    expect(second).toMatchObject({ count: 2, snippet: expect.stringContaining('--port 3001') });
  });

  it('tell of a module that a one-off script lacked only when that happens again', async () => {
    const { on, lessons } = setUp();
    const oneOff = (built) =>
      built.fail('python3 -c "import toml"', "ModuleNotFoundError: No module named 'toml'");
    on(2, oneOff);
    expect(await lessons()).toEqual([]);
    on(3, oneOff);
    expect(await lessons()).toMatchObject([
      { count: 2, snippet: expect.stringContaining('has no `toml` module') },
    ]);
  });

  it('drop a missing program once a later session has run it, until it is missing again', async () => {
    const { on, lessons } = setUp();
    const missing = (built) => built.fail('gh pr create', 'bash: gh: command not found');
    on(1, (built) => built.bash('gh pr list'));
    on(2, missing);
    on(3, (built) => built.bash('gh pr list || true').bash('/opt/bin/gh pr list').bash('which gh'));
    expect(await lessons()).toHaveLength(1);
    on(4, (built) => built.bash('cd web && gh pr view 3'));
    expect(await lessons()).toEqual([]);
    on(5, missing);
    expect(await lessons()).toHaveLength(1);
  });

  it('group a correction however it was worded', async () => {
    const { on, lessons } = setUp();
    on(2, corrected("No, don't use default exports"));
    on(3, corrected('No, named exports instead of default exports'));
    expect(await lessons()).toMatchObject([{ class: 'correction', count: 2 }]);
  });

  it('keep opposite orders apart, and drop the one that was overturned', async () => {
    const { on, lessons } = setUp();
    on(2, corrected('No, use Luxon instead of Moment'));
    on(3, corrected('No, switch from Luxon to Moment'));
    expect(await lessons()).toEqual([]);
    on(4, corrected('No. Always squash feature branches'));
    on(5, corrected('No. Never squash feature branches'));
    expect(await lessons()).toMatchObject([{ count: 1, snippet: '- Never squash feature branches.' }]);
  });

  it('tell of upkeep that the user has asked for in three sessions, until the instructions do', async () => {
    const { on, lessons, instruct } = setUp();
    on(2, corrected('commit and update the changelog'));
    on(3, corrected('Nice. Add a line to CHANGELOG.md'));
    on(4, corrected("Don't update the changelog"));
    expect(await lessons()).toEqual([]);
    on(5, corrected('can you update the changelog too?'));
    expect(await lessons()).toMatchObject([
      { class: 'request', sessions: 3, snippet: expect.stringContaining('changelog entry'), held: undefined },
    ]);
    instruct('- Update `CHANGELOG.md` with every change.\n', 8);
    expect((await lessons())[0].held).toMatchObject({ relapses: 0 });
  });

  it('keep one that the user has judged, although it would no longer be offered', async () => {
    const { on, lessons, judge } = setUp();
    on(2, corrected('No. Always squash feature branches'));
    const [lesson] = await lessons();
    await judge(lesson, { verdict: 'edited', text: '- Squash.' });
    on(3, corrected('No. Never squash feature branches'));
    expect(await lessons()).toContainEqual(expect.objectContaining({ id: lesson.id, snippet: '- Squash.' }));
  });

  it("are for AGENTS.md where the sessions are Codex's, which does not read CLAUDE.md", async () => {
    const { on, workspace, app, instruct } = setUp();
    on(2, missingRunner);
    instruct('- Test with `uv run pytest -q`.\n', 1);
    const store = await openStore(await workspace(), app);
    const [facts] = await store.facts();
    expect(await lessonsIn(store, [facts])).toMatchObject([
      { file: 'CLAUDE.md', held: { file: 'CLAUDE.md' } },
    ]);
    expect(await lessonsIn(store, [{ ...facts, agent: 'codex' }])).toMatchObject([
      { file: 'AGENTS.md', held: undefined },
    ]);
  });

  it.each([
    ['Run `pytest -q` before a commit, and never skip a test.', false],
    ['Use `pytest -q`, not `uv run pytest -q`.', false],
    ['Never run `pytest -q` directly.', true],
    ['`pytest -q` fails outside the virtual environment.', true],
  ])('know whether %j already warns of a failing command', async (line, isHeld) => {
    const { on, lessons, instruct } = setUp();
    on(2, missingRunner);
    instruct(`- ${line}\n`, 4);
    expect((await lessons())[0].held !== undefined).toBe(isHeld);
  });

  it('are not held by a line that orders the opposite', async () => {
    const { on, lessons, instruct } = setUp();
    on(2, corrected('No, always use tabs, not spaces'));
    instruct('- Always use spaces, not tabs.\n', 4);
    expect((await lessons())[0].held).toBeUndefined();
  });

  it('leave out accidents, slips, failing tests and routine orders', async () => {
    const { on, lessons } = setUp();
    const ordinary = (built) =>
      built
        .edit('a.js', 'x', 'y', { error: 'File has not been read yet.' })
        .edit('a.js', 'x', 'y')
        .fail('npm test', '2 failed')
        .user('commit and push');
    on(2, (built) => ordinary(busyPort(built)));
    on(3, ordinary);
    expect(await lessons()).toEqual([]);
  });

  it('count the turns that a resumed session replays once', async () => {
    const { on, lessons, addTranscript, cwd, session } = setUp();
    on(2, missingRunner);
    addTranscript(
      cwd,
      'f0000000-0000-4000-8000-000000000000',
      missingRunner(session(2)).user('Go on').jsonl(),
    );
    expect(await lessons()).toMatchObject([{ count: 1 }]);
  });

  it("keep the user's wording and verdict as earlier and later sessions arrive", async () => {
    const { on, lessons, judge } = setUp();
    on(5, corrected('No. Never use default exports'));
    const [lesson] = await lessons();
    await judge(lesson, { verdict: 'edited', text: '- Named exports only.' });
    await judge(lesson, { verdict: 'dismissed' });
    on(2, corrected("No, don't use default exports"));
    on(8, corrected("No, don't use default exports here"));
    expect(await lessons()).toMatchObject([
      { id: lesson.id, count: 3, verdict: 'dismissed', snippet: '- Named exports only.' },
    ]);
    await judge(lesson, { verdict: 'restored' });
    expect((await lessons())[0].verdict).toBeUndefined();
  });

  it('show what CLAUDE.md holds and how often it came back, also after the file changes again', async () => {
    const { on, lessons, instruct, write } = setUp();
    on(2, missingRunner);
    on(6, missingRunner);
    instruct('# App\n\n- Tests use pytest.\n', 4);
    expect((await lessons())[0].held).toBeUndefined();

    const text = '# App\n\n- Be brief.\n- Test with `uv run pytest -q`.\n';
    instruct(text, 4);
    await write();
    instruct(`${text}- Be kind.\n`, 20);
    const held = {
      file: 'CLAUDE.md',
      line: 'Test with `uv run pytest -q`.',
      since: Date.UTC(2026, 2, 4),
      relapses: 1,
    };
    expect((await lessons())[0].held).toEqual(held);
  });
});

describe('the lessons page', () => {
  it('is dated, links to turns, and is written again only with news', async () => {
    const { on, write, vault } = setUp();
    on(2, (built) =>
      corrected('No. Never put [[links]] or <b>tags</b> in commit messages')(
        missingRunner(built.title('Extend the importer')),
      ),
    );
    on(3, missingRunner);
    const { page } = await write();
    expect(page).toBe('Questlog/app/2026-06-01-lessons.md');
    const text = readFileSync(join(vault, page), 'utf8');
    await expect(text).toMatchFileSnapshot('./recorded/lessons.md');
    for (const [, name] of text.matchAll(/\[\[Questlog\/app\/Quests\/([^#]+)#/g)) {
      expect(readdirSync(join(vault, 'Questlog/app/Quests'))).toContain(name);
    }

    expect((await write()).page).toBeUndefined();
    on(4, missingRunner);
    expect((await write()).page).toBe('Questlog/app/2026-06-01-lessons-1200.md');
    expect(readFileSync(join(vault, page), 'utf8')).toBe(text);
  });

  it('is written again for a lesson that the user has reworded, once', async () => {
    const { on, write, judge, vault } = setUp();
    on(2, missingRunner);
    const [lesson] = (await write()).lessons;
    await judge(lesson, { verdict: 'edited', text: '- Tests run through uv.' });
    expect(readFileSync(join(vault, (await write()).page), 'utf8')).toContain('- Tests run through uv.');
    expect((await write()).page).toBeUndefined();
  });

  it('is written again after its deletion only when the user asks for just that', async () => {
    const { on, write, vault } = setUp();
    on(2, missingRunner);
    const { page } = await write();
    expect((await write({ replacesMissing: true })).page).toBeUndefined();
    rmSync(join(vault, page));
    expect((await write()).page).toBeUndefined();
    expect((await write({ replacesMissing: true })).page).toBe(page);
  });

  it('has its date last inside a notes folder', async () => {
    const { on, write } = setUp({ notesFolder: '' });
    on(2, missingRunner);
    expect((await write()).page).toBe('Questlog/app/lessons-2026-06-01.md');
  });

  it('is not written by a plan, nor without lessons', async () => {
    const { on, lessons, write, vault } = setUp();
    await write();
    on(2, missingRunner);
    expect(await lessons()).toHaveLength(1);
    expect(readdirSync(vault)).toEqual([]);
  });
});
