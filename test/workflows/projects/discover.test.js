import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { suggestTranscriptFolders } from '../../../src/workflows/projects/survey';
import { barePath, questlog } from '../../builders/cli';
import { temporaryFolder, writeFiles } from '../../builders/folders';
import { repository } from '../../builders/repository';
import { transcript } from '../../builders/transcript';
import { world } from '../../builders/workspace';

const marker = (slug) => `---\npai:\n  slug: "${slug}"\n  status: active\n---\n`;
const jsonl = (id, cwd) => transcript({ id, cwd }).user('Add a search box').agent('Done.').jsonl();

function setUp() {
  const here = world();
  const run = (args, options) => questlog(['projects', '--json', ...args], { home: here.home, ...options });
  return {
    ...here,
    run,
    work: (folder, id = `s-${folder.replace(/\W/g, '')}`) =>
      here.addTranscript(join(here.home, folder), id, jsonl(id, join(here.home, folder))),
    list: async (args = ['--vault', here.vault], options) => (await run(args, options)).json.projects,
  };
}

const brief = (projects) =>
  projects.map(({ slug, repositories, notesFolder }) => [slug, ...repositories, notesFolder]);

describe('discovery', () => {
  it('makes one project of a repository, its folders and its worktrees', async () => {
    const { home, work, list } = setUp();
    const repo = repository(join(home, 'code/Shop'));
    repo.commit('Start', { files: { 'api/main.js': '' } });
    repo.git('worktree', 'add', '-q', join(home, 'hotfix'));
    for (const folder of ['code/Shop', 'code/Shop/api', 'hotfix', 'code/Shop/.claude/worktrees/gone'])
      work(folder);

    expect(await list()).toMatchObject([
      {
        slug: 'shop',
        repositories: ['~/code/Shop'],
        notesFolder: 'Notes',
        sessions: 4,
        firstDay: '2026-03-02',
      },
    ]);
  });

  it('keeps apart projects whose transcript folder or name is the same', async () => {
    const { home, work, list } = setUp();
    ['a/my-app', 'a/my_app'].forEach((folder, index) =>
      work(repository(join(home, folder)) && folder, `s${index}`),
    );

    const projects = await list();
    expect(projects.map(({ slug, sessions, notesFolder }) => [slug, sessions, notesFolder])).toEqual([
      ['my-app', 1, 'Notes'],
      ['a-my-app', 1, 'a-my-app/Notes'],
    ]);
  });

  it('finds the sessions of a moved repository by a commit that they made, and only offers the others', async () => {
    const { home, vault, work, addTranscript, run } = setUp();
    const hash = repository(join(home, 'new/shop')).commit('Add a cart');
    work('new/shop');
    work('unrelated/shop');
    addTranscript(
      '/old/shop',
      'before',
      transcript({ id: 'before', cwd: '/old/shop' }).user('Add a cart').commit('Add a cart', hash).jsonl(),
    );

    const { json } = await run(['--vault', vault]);
    expect(json.projects.map(({ slug, sessions }) => [slug, sessions])).toEqual([
      ['shop', 2],
      ['unrelated-shop', 1],
    ]);
    expect(json.warnings).toEqual([
      expect.stringContaining('Left out 1 session from ~/unrelated/shop, a folder that is gone'),
    ]);
  });

  it('finds the sessions of a renamed repository, and not those of a deleted neighbour', async () => {
    const { home, vault, work, addTranscript, run } = setUp();
    const hash = repository(join(home, 'code/store')).commit('Add a cart');
    work('code/store');
    for (const [id, made] of [
      ['shop', hash],
      ['blog', 'abc1234'],
    ]) {
      const cwd = join(home, 'code', id);
      addTranscript(cwd, id, transcript({ id, cwd }).user('Add a cart').commit('Add a cart', made).jsonl());
    }

    const { json } = await run(['--vault', vault]);
    expect(json.projects.find(({ slug }) => slug === 'store').sessions).toBe(2);
    expect(json.warnings).toEqual([]);
  });

  it('offers the sessions of a removed worktree beside the repository that made no commit', async () => {
    const { home, vault, work, addTranscript, run } = setUp();
    repository(join(home, 'code/store')).commit('Add a cart');
    work('code/store');
    const cwd = join(home, 'code/store-hotfix');
    addTranscript(cwd, 'fix', jsonl('fix', cwd));

    expect((await run(['--vault', vault])).json.warnings).toEqual([
      expect.stringContaining('Left out 1 session from ~/code/store-hotfix'),
    ]);
  });

  it('searches every root, and leaves out subagents, set-aside copies and PAI’s own runs', async () => {
    const { home, vault, list } = setUp();
    const session = (id, cwd = '/w/app') => jsonl(id, cwd);
    writeFiles(home, {
      '.claude/projects/-w-app/one.jsonl': session('one'),
      '.claude/projects/-w-app/sessions/two.jsonl': session('two'),
      '.config/claude/projects/-w-app/three.jsonl': session('three'),
      'variable/projects/-w-app/four.jsonl': session('four'),
      'added/projects/-w-app/five.jsonl': session('five'),
      '.claude/projects/-w-app/agent-1.jsonl': session('no1'),
      '.claude/projects/-w-app/one/subagents/x.jsonl': session('no2'),
      '.claude/projects/-w-app/one.orphaned-1.jsonl': session('no3'),
      '.claude/projects/-/probe.jsonl': session('no4'),
      '.claude/projects/-w-ClaudeProbe/probe.jsonl': session('no5', '/w/ClaudeProbe'),
    });
    writeFiles(vault, { '.obsidian/plugins/questlog/data.json': '{"roots": ["~/added"]}' });

    expect(await list([], { cwd: vault, env: { CLAUDE_CONFIG_DIR: join(home, 'variable') } })).toMatchObject([
      { slug: 'app', sessions: 5, missingFolders: ['/w/app'] },
    ]);
  });

  it.skipIf(process.platform === 'win32')('asks PAI for its projects where it is installed', async () => {
    const { home, vault, list } = setUp();
    const registry = JSON.stringify([
      { slug: 'atlas', display_name: 'Atlas', root_path: repository(join(home, 'maps')).folder },
    ]);
    const bin = writeFiles(temporaryFolder(), {
      pai: `#!/usr/bin/env node\nconsole.log(${JSON.stringify(registry)});`,
    });
    chmodSync(join(bin, 'pai'), 0o755);

    expect(brief(await list(['--vault', vault], { env: { PATH: `${bin}:${barePath()}` } }))).toEqual([
      ['atlas', '~/maps', 'Notes'],
    ]);
  });

  it('suggests transcript folders by a fragment of their name', async () => {
    const { work, workspace } = setUp();
    for (const folder of ['old/my.shop', 'blog', '가계부']) work(folder, `s${folder.length}`);
    const suggested = async (fragment) =>
      (await suggestTranscriptFolders(await workspace(), fragment)).map(({ cwd }) => cwd);

    expect([await suggested('My.Sh'), await suggested('가계')]).toEqual([['~/old/my.shop'], ['~/가계부']]);
  });
});

describe('PAI’s vaults', () => {
  it('may be the project, or its notes folder', async () => {
    const { home, list } = setUp();
    const { folder } = repository(writeFiles(join(home, 'maps'), { 'Notes/PAI.md': marker('atlas') }));

    expect(brief(await list(['--vault', folder]))).toEqual([['atlas', '~/maps', 'Notes']]);
    expect(brief(await list(['--vault', join(folder, 'Notes')]))).toEqual([['atlas', '~/maps', '']]);
  });

  it('may be a bridge of links, new or old', async () => {
    const { home, vault, list } = setUp();
    writeFiles(home, {
      'maps/Notes/PAI.md': marker('atlas'),
      'blog/.claude/Notes/a.md': '',
      'shop/Notes/a.md': '',
    });
    for (const slug of ['atlas', 'diary']) mkdirSync(join(vault, slug));
    symlinkSync(join(home, 'maps/Notes'), join(vault, 'atlas/notes'), 'junction');
    symlinkSync(join(home, 'blog/.claude/Notes'), join(vault, 'diary/notes'), 'junction');
    symlinkSync(join(home, 'shop/Notes'), join(vault, 'store'), 'junction');
    writeFiles(vault, { 'recipes/notes/soup.md': '' });

    expect(brief(await list())).toEqual([
      ['atlas', '~/maps', 'atlas/notes'],
      ['diary', '~/blog', 'diary/notes'],
      ['store', '~/shop', 'store'],
    ]);
  });
});

describe('--project', () => {
  function twoProjects() {
    const here = setUp();
    for (const name of ['shop-api', 'shop-web']) here.work(repository(join(here.home, name)) && name);
    return { ...here, named: (name) => here.run(['--vault', here.vault, '--project', name]) };
  }

  it.each(['SHOP-WEB', 'Web', '"~/shop-web/"'])(
    'may be %s, and gets the plain notes folder',
    async (name) => {
      expect(brief((await twoProjects().named(name)).json.projects)).toEqual([
        ['shop-web', '~/shop-web', 'Notes'],
      ]);
    },
  );

  it.each([
    ['shop', 'ambiguous: it matches shop-api, shop-web'],
    ['blog', 'No project matches "blog". Known projects: shop-api, shop-web'],
    ['~/blog', 'The project folder ~/blog does not exist'],
  ])('is refused as %s, with the remedy', async (name, message) => {
    expect(await twoProjects().named(name)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(message),
    });
  });

  it('leaves Notes to the project that the notes there name', async () => {
    const { vault, named } = twoProjects();
    writeFiles(vault, { 'Notes/2026/03/0001 - 2026-03-01 - Start.md': '---\nproject: shop-api\n---\n' });

    expect((await named('api')).json.projects[0].notesFolder).toBe('Notes');
    expect((await named('web')).json.projects[0].notesFolder).toBe('shop-web/Notes');
  });
});
