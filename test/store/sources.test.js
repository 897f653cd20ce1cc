import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Problem } from '../../src/core/problem';
import { appendState } from '../../src/store/state';
import { openStore } from '../../src/store/store';
import { catchUp } from '../../src/workflows/catch-up';
import { projectsKnownToVault } from '../../src/workflows/projects/vault-projects';
import { readFiles, writeFiles } from '../builders/folders';
import { repository } from '../builders/repository';
import { transcript } from '../builders/transcript';
import { project, world } from '../builders/workspace';

function setUp() {
  const here = world();
  const code = join(here.home, 'code');
  const [app, blog] = ['app', 'blog'].map((slug) =>
    project({ slug, repositories: [repository(join(code, slug)).folder], notesFolder: slug }),
  );
  const workspace = (more) => here.workspace({ settings: { projects: [app, blog] }, ...more });
  async function wordsIn(owner, more) {
    const store = await openStore(await workspace(more), owner);
    const sessions = await Promise.all(store.sessions.map(({ id }) => store.load(id)));
    return sessions.map(({ quest }) =>
      quest.session.turns.flatMap(({ role, text }) => (role === 'user' ? text : [])),
    );
  }
  const add = (cwd, built) => here.addTranscript(cwd, built.id, built.jsonl());
  const keep = async (owner = app, more) => catchUp(await workspace(more), [owner], { pages: false });
  return { ...here, code, app, blog, workspace, wordsIn, add, keep, folder: (slug) => join(code, slug) };
}

describe('a session belongs to the project in which it worked', () => {
  it('when it began in the folder above', async () => {
    const { code, app, blog, add, wordsIn } = setUp();
    add(code, transcript({ id: 'worked', cwd: code }).user('Fix the app').edit('app/src/cart.ts', 'a', 'b'));
    add(code, transcript({ id: 'talked', cwd: code }).user('What is in here?').agent('Two projects.'));
    expect([await wordsIn(app), await wordsIn(blog)]).toEqual([[['Fix the app']], []]);
  });

  it('when it was moved there', async () => {
    const { folder, app, blog, add, wordsIn } = setUp();
    const moved = transcript({ cwd: folder('blog') }).user('Go over to the app');
    add(
      folder('app'),
      moved.call('Edit', { file_path: join(folder('app'), 'a.ts'), old_string: 'a', new_string: 'b' }),
    );
    expect([await wordsIn(app), await wordsIn(blog)]).toEqual([[['Go over to the app']], []]);
  });

  it('although another session’s folder cannot be entered', async () => {
    const { folder, app, add, wordsIn, workspace } = setUp();
    add(folder('app'), transcript({ id: 'ours', cwd: folder('app') }).user('Fix the app'));
    add(folder('blog'), transcript({ id: 'theirs', cwd: folder('blog') }).user('Fix the blog'));
    const { git } = (await workspace()).machine;
    const locate = (path) =>
      path.includes('blog') ? Promise.reject(new Problem('Denied.')) : git.locate(path);
    expect(await wordsIn(app, { git: { ...git, locate } })).toEqual([['Fix the app']]);
  });
});

describe('two files of one id', () => {
  const talk = (cwd, start, text) =>
    transcript({ id: 'same', cwd, start })
      .user(text, { uuid: text })
      .jsonl()
      .replace(/"uuid":"[^"]*"/g, `"uuid":"${text}"`);

  it('are one session with the turns of both', async () => {
    const { folder, app, addTranscript, wordsIn } = setUp();
    addTranscript(folder('app'), 'same', talk(folder('app'), '2026-03-02T09:00Z', 'Add a long search box'));
    addTranscript(folder('app/web'), 'same', talk(folder('app/web'), '2026-03-03T09:00Z', 'Sort it'));
    expect(await wordsIn(app)).toEqual([['Add a long search box', 'Sort it']]);
  });

  it('stay apart in two projects, also once they are kept', async () => {
    const { folder, app, blog, addTranscript, wordsIn, keep } = setUp();
    addTranscript(folder('app'), 'same', talk(folder('app'), '2026-03-02T09:00Z', 'Add a long search box'));
    addTranscript(folder('blog'), 'same', talk(folder('blog'), '2026-03-03T09:00Z', 'Sort it'));
    await keep(blog);
    expect([await wordsIn(app), await wordsIn(blog)]).toEqual([[['Add a long search box']], [['Sort it']]]);
  });
});

describe('what a project keeps in the vault', () => {
  async function kept(change) {
    const here = setUp();
    here.add(
      here.folder('app'),
      transcript({ id: 'a1b2c3d4', cwd: here.folder('app') }).user('Add a search box'),
    );
    await here.keep();
    change?.(here);
    return { ...here, state: join(here.vault, 'Questlog/app/state.md') };
  }

  it('gets its .gitignore back although nothing is new, and keeps one that was emptied', async () => {
    const path = 'Questlog/app/Quests/.gitignore';
    const here = await kept(({ vault }) => rmSync(join(vault, path)));
    await here.keep();
    expect(readFiles(here.vault)[path]).toBe('*\n');

    writeFiles(here.vault, { [path]: '' });
    await here.keep();
    expect(readFiles(here.vault)[path]).toBe('');
  });

  it('has one lasting link to each quest file, which comes back if it is lost', async () => {
    const here = await kept();
    const links = () => readFileSync(here.state, 'utf8').match(/\[\[.*\]\]/g);
    await here.keep();
    expect(links()).toEqual(['[[Questlog/app/Quests/add-a-search-box-a1b2c3d4.quest]]']);

    rmSync(here.state);
    await here.keep();
    expect(links()).toHaveLength(1);
  });

  it('remembers the project’s folders after it has left the settings', async () => {
    const here = await kept();
    const edited = { ...here.app, notesFolder: 'Journal', transcriptFolders: ['~/old'] };
    await here.keep(edited, { settings: { projects: [edited] } });
    expect(await projectsKnownToVault(await here.workspace({ settings: {} }))).toEqual([edited]);
  });

  it('adds nothing to a state.md of a newer format', async () => {
    const here = await kept();
    writeFileSync(here.state, '---\nquestlog_format: 9\n---\n');
    const verdict = { fact: 'class', turn: 'key', class: 'retry' };
    await expect(appendState(await here.workspace(), here.app, [verdict])).rejects.toThrow('newer Questlog');
    expect(readFileSync(here.state, 'utf8')).toBe('---\nquestlog_format: 9\n---\n');
  });

  it('warns of two projects with one repository', async () => {
    const { app, workspace } = setUp();
    const run = await workspace({ settings: {} });
    await catchUp(run, [app, { ...app, slug: 'twin' }], { pages: false });
    expect(run.run.warnings).toEqual([expect.stringContaining('app and twin overlap')]);
  });
});

describe('the cache of facts', () => {
  it('spares unpacking any session but the one that changed or was judged', async () => {
    const { folder, app, add, keep, workspace } = setUp();
    const talk = (id, start) =>
      transcript({ id, start, cwd: folder('app') })
        .user(`Look at ${id}`)
        .agent(`Seen ${id}.`);
    add(folder('app'), talk('first', '2026-03-02T09:00Z'));
    add(folder('app'), talk('second', '2026-03-03T09:00Z'));
    await keep();
    const { files } = (await workspace()).machine;
    async function opened() {
      const paths = [];
      const read = (path) => (paths.push(path), files.read(path));
      const store = await openStore(await workspace({ files: { ...files, read } }), app);
      await store.facts();
      await store.list();
      return paths.filter((path) => path.endsWith('.quest'));
    }
    await opened();
    expect(await opened()).toEqual([]);

    const { quest } = await (await openStore(await workspace(), app)).load('second');
    await appendState(await workspace(), app, [
      { fact: 'class', turn: quest.session.turns[1].key, class: 'retry' },
    ]);
    expect(await opened()).toEqual([expect.stringContaining('second')]);
  });
});
