import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { catchUp } from '../../src/workflows/catch-up';
import { questlog } from '../builders/cli';
import { readFiles, writeFiles } from '../builders/folders';
import { workedProject } from '../builders/worked-project';
import { project } from '../builders/workspace';

const app = project({ repositories: ['~/app'] });
const pagesIn = (vault) =>
  Object.fromEntries(Object.entries(readFiles(vault)).filter(([path]) => /\.md$/.test(path)));

function setUp(days = 2) {
  const here = workedProject(days);
  async function sync(options = {}, circumstances = {}) {
    const workspace = await here.workspace(circumstances);
    const [report] = await catchUp(workspace, [app], { pages: true, ...options });
    return { ...report, warnings: workspace.run.warnings };
  }
  return { ...here, sync };
}

const counts = ({ quests, notes, decisions }) => [quests.length, notes.length, decisions.length];

describe('catching up', () => {
  it('keeps every session and writes its note and decision page, but no log', async () => {
    const { vault, sync } = setUp();
    const report = await sync();

    expect(counts(report)).toEqual([2, 2, 2]);
    expect(Object.keys(pagesIn(vault)).sort()).toEqual(
      [...report.notes, ...report.decisions, 'Questlog/app/state.md'].sort(),
    );
  });

  it('starts with the first session, however old the repository is', async () => {
    const { repo, sync } = setUp();
    repo.commit('Import the old code', { at: '2025-01-01T10:00Z' });
    expect((await sync()).notes).toEqual([
      expect.stringContaining('2026-03-01'),
      expect.stringContaining('2026-03-02'),
    ]);
  });

  it('plans in a dry run exactly what it then writes', async () => {
    const { vault, sync } = setUp();
    const plan = await sync({ dryRun: true });
    expect(readdirSync(vault)).toEqual([]);
    expect(await sync()).toEqual(plan);
  });

  it('opens no transcript, quest file or repository when nothing is new', async () => {
    const { sync, workspace } = setUp();
    await sync();
    const { files, git } = (await workspace()).machine;
    const opened = [];
    const watched =
      (port, method) =>
      (path, ...rest) => (opened.push(path), port[method](path, ...rest));
    const machine = {
      files: { ...files, chunks: watched(files, 'chunks'), read: watched(files, 'read') },
      git: { ...git, open: watched(git, 'open') },
    };

    expect(counts(await sync({}, machine))).toEqual([0, 0, 0]);
    expect(opened.filter((path) => !/\.cache|\.json$|state\.md$/.test(path))).toEqual([]);
  });

  it('notices a new commit although no transcript changed', async () => {
    const { repo, sync } = setUp();
    await sync();
    repo.commit('Fix the export by hand', { at: '2026-03-05T10:00Z', files: { 'export.js': 'fixed' } });
    expect((await sync()).notes).toEqual([expect.stringContaining('0003 - 2026-03-05')]);
  });

  it('waits for a work block to be over, and then needs no file to change', async () => {
    const { sync } = setUp(1);
    expect(await sync({}, { now: '2026-03-01T10:00Z' })).toMatchObject({
      quests: [expect.any(String)],
      notes: [],
      decisions: [],
      inProgress: 1,
    });
    expect(counts(await sync({ automatic: true }, { now: '2026-03-01T13:00Z' }))).toEqual([0, 1, 1]);
  });

  it('can keep quest files alone, from which the same pages are written on another machine', async () => {
    const { home, vault, sync } = setUp();
    await sync();
    const expected = pagesIn(vault);
    for (const folder of ['Notes', 'Questlog']) rmSync(join(vault, folder), { recursive: true });

    expect(counts(await sync({ pages: false }))).toEqual([2, 0, 0]);
    for (const folder of ['.claude', '.cache']) rmSync(join(home, folder), { recursive: true });
    await sync();
    expect(pagesIn(vault)).toEqual(expected);
  });

  it('brings back deleted pages only when asked', async () => {
    const { vault, sync } = setUp();
    const { notes, decisions } = await sync();
    for (const path of [notes[0], decisions[0]]) rmSync(join(vault, path));

    expect(await sync()).toMatchObject({ notes: [], decisions: [], deleted: 2 });
    expect((await sync()).deleted).toBe(2);
    expect(await sync({ restore: true })).toMatchObject({
      notes: [expect.any(String)],
      decisions: [decisions[0]],
      deleted: 0,
    });
  });

  it.each([
    ['text above them', (page) => `# Storage\n\n${page}`],
    ['their removal', (page) => page.replace(/^---[^]*?\n---\n/, '')],
  ])('does not restore a decision page that lost its properties to %s', async (_, edit) => {
    const { vault, sync } = setUp(1);
    const page = join(vault, (await sync()).decisions[0]);
    writeFileSync(page, edit(readFileSync(page, 'utf8')));
    expect(await sync({ restore: true })).toMatchObject({ decisions: [], deleted: 0 });
  });

  it('writes no second decision page when a transcript turns up for prompts that named no session', async () => {
    const { home, repo, sync } = setUp(1);
    const projects = join(home, '.claude/projects');
    renameSync(projects, join(home, 'backup'));
    const display = 'Store the search data in SQLite instead of Redis, because it has to work offline.';
    const row = { display, timestamp: Date.parse('2026-03-01T09:00Z'), project: repo.folder };
    writeFiles(home, { '.claude/history.jsonl': `${JSON.stringify(row)}\n` });
    expect((await sync()).decisions).toHaveLength(1);

    renameSync(join(home, 'backup'), projects);
    expect(await sync()).toMatchObject({ quests: [expect.any(String)], decisions: [] });
  });

  it('writes no page while a quest file is not downloaded', async () => {
    const { home, vault, sync } = setUp();
    const [quest] = (await sync({ pages: false })).quests.map((path) => join(vault, path));
    rmSync(join(home, '.claude'), { recursive: true });
    renameSync(quest, join(home, 'in-the-cloud'));
    writeFileSync(quest, '');

    expect(await sync()).toMatchObject({
      notes: [],
      warnings: [expect.stringContaining('not downloaded yet'), expect.stringContaining('No pages of app')],
    });
    renameSync(join(home, 'in-the-cloud'), quest);
    expect(counts(await sync())).toEqual([0, 2, 2]);
  });
});

describe('questlog sync', () => {
  it('remembers a project that it was given once, and says when nothing is new', async () => {
    const { home, vault } = workedProject(1);
    expect((await questlog(['sync', '--vault', vault, '--project', '~/app'], { home })).stdout).toContain(
      'app: 1 session. Wrote 1 quest file, 1 note, 1 decision page.',
    );
    expect(await questlog(['sync', '--vault', vault], { home })).toMatchObject({
      code: 0,
      stdout: 'app: 1 session. Nothing new.\n',
    });
  });

  it('finishes the other projects when one fails, and exits with 1', async () => {
    const { home, vault } = workedProject(1);
    writeFiles(vault, {
      '.obsidian/plugins/questlog/data.json': JSON.stringify({
        projects: [project({ slug: 'blog', notesFolder: 'Blog' }), app],
      }),
      'Questlog/blog/state.md': '---\nquestlog_format: 99\n---\n',
    });
    const { code, json, stderr } = await questlog(['sync', '--json'], { home, cwd: vault });

    expect([code, json.projects.map(counts)]).toEqual([
      1,
      [
        [0, 0, 0],
        [1, 1, 1],
      ],
    ]);
    expect(stderr).toContain('Questlog/blog/state.md was written by a newer Questlog');
  });
});
