import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Problem } from '../../src/core/problem';
import { catchUp } from '../../src/workflows/catch-up';
import { nodeGit } from '../../src/system/git/git';
import { journal } from '../builders/journal';

function setUp(options) {
  const here = journal(options);
  here.session('10T09:00', (talk) => talk.user('Add an export button to the toolbar').agent('Done.'));
  if (here.git) here.commit('10T09:02', 'feat: add export button');
  async function sync(circumstances = {}, pages = true) {
    const [report] = await catchUp(await here.workspace(circumstances), [here.project], { pages });
    return report;
  }
  return { ...here, sync, noted: () => Object.values(here.notes()).join() };
}

const refuse = (path) => Promise.reject(new Problem(`Could not read ${path}: permission was denied.`));

/** The machine's files, of which those that match cannot be read. */
async function filesWithout(here, pattern) {
  const { files } = (await here.workspace()).machine;
  const guarded = (method) => (path) => (pattern.test(path) ? refuse(path) : files[method](path));
  async function* chunks(path, ...rest) {
    if (pattern.test(path)) await refuse(path);
    yield* files.chunks(path, ...rest);
  }
  return { ...files, read: guarded('read'), list: guarded('list'), chunks };
}

describe('catching up while evidence is out of reach', () => {
  it('keeps the sessions and holds the pages while Git fails, and finishes later', async () => {
    const here = setUp();
    const { git } = (await here.workspace()).machine;
    const first = await here.sync({ git: { ...git, open: refuse } });
    expect(first).toMatchObject({
      quests: [expect.anything()],
      notes: [],
      held: expect.stringContaining('Git cannot read'),
    });

    expect((await here.sync()).held).toBeUndefined();
    expect(here.noted()).toContain('feat: add export button');
  });

  it.each([
    ['gone', () => {}],
    ['an empty mount point', (folder) => mkdirSync(folder)],
  ])('holds the pages while a repository that it has seen is %s', async (_, leave) => {
    const here = setUp();
    await here.sync({}, false);
    renameSync(here.cwd, `${here.cwd}.away`);
    leave(here.cwd);
    rmSync(join(here.home, '.cache'), { recursive: true });
    expect(await here.sync()).toMatchObject({ notes: [], held: expect.stringContaining('out of reach') });

    rmSync(here.cwd, { recursive: true, force: true });
    renameSync(`${here.cwd}.away`, here.cwd);
    await here.sync();
    expect(here.noted()).toContain('feat: add export button');
  });

  it('holds the pages of a repository that the settings name and that was never there', async () => {
    const here = setUp();
    renameSync(here.cwd, `${here.cwd}.away`);
    expect((await here.sync({ settings: { projects: [here.project] } })).notes).toEqual([]);
  });

  it.each([
    ['a transcript', /00000002.*jsonl$/],
    ['a transcript folder', /projects.-/],
  ])('holds the pages while %s cannot be read', async (_, pattern) => {
    const here = setUp();
    here.session('10T09:10', (talk) => talk.user('Now let the export take a date range').agent('Done.'));
    const report = await here.sync({ files: await filesWithout(here, pattern) });
    expect(report).toMatchObject({ notes: [], held: expect.stringContaining('cannot be read') });

    expect((await here.sync()).notes).toHaveLength(1);
    expect(here.noted()).toContain('2 sessions');
  });

  it('holds the pages while the objects of a repository are away', async () => {
    const here = setUp();
    const objects = join(here.cwd, '.git/objects');
    renameSync(objects, `${objects}.away`);
    mkdirSync(objects);
    expect((await here.sync()).held).toContain('Git cannot read');

    rmSync(objects, { recursive: true });
    renameSync(`${objects}.away`, objects);
    await here.sync();
    expect(here.noted()).toContain('feat: add export button');
  });

  it.each([
    ['the repository', (here) => here.cwd],
    ["one of Claude Code's folders", (here) => join(here.home, '.config/claude')],
  ])('keeps the sessions and holds the pages while %s cannot be entered', async (_, folderOf) => {
    const here = setUp();
    mkdirSync(folderOf(here), { recursive: true });
    const { machine } = await here.workspace();
    const stat = (path) => (path.startsWith(folderOf(here) + sep) ? refuse(path) : machine.files.stat(path));
    const files = { ...machine.files, stat };
    const report = await here.sync({ files, git: nodeGit('', machine.environment, files) });
    expect(report).toMatchObject({ quests: [expect.anything()], notes: [], held: expect.any(String) });
    expect((await here.sync()).notes).toHaveLength(1);
  });

  it('takes a quest file that cannot be read for one that is not downloaded', async () => {
    const here = setUp();
    await here.sync({}, false);
    rmSync(join(here.home, '.cache'), { recursive: true });
    const report = await here.sync({ files: await filesWithout(here, /\.quest$/) });
    expect(report).toMatchObject({ quests: [], notes: [], held: expect.stringContaining('downloaded') });
  });

  it('still writes the notes of a project that never had a repository', async () => {
    const here = setUp({ hasRepository: false });
    mkdirSync(here.cwd);
    expect((await here.sync({ settings: { projects: [here.project] } })).notes).toHaveLength(1);
  });
});
