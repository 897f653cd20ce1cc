// Vaults as released versions wrote them from the sample, whose transcripts are long gone. They are never written again:
// what users stored with a release must open whole in every later one.
import { cpSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, it } from 'vitest';
import { recognisePage } from '../src/core/pages/decisions/coverage';
import { readNotes } from '../src/workflows/notes-folder';
import { questlog } from './builders/cli';
import { readFiles } from './builders/folders';
import { repository } from './builders/repository';
import { world } from './builders/workspace';

describe.each(['1.0.0', '1.1.0'])('a vault of version %s', (version) => {
  const fixture = fileURLToPath(new URL(`fixtures/vault-${version}`, import.meta.url));
  const stored = readFiles(fixture, 'latin1');
  const pathsLike = (pattern) => Object.keys(stored).filter((path) => pattern.test(path));
  const here = world();
  const run = async (...args) =>
    (await questlog([...args, '--json'], { home: here.home, cwd: here.vault })).json;

  beforeAll(() => {
    cpSync(fixture, here.vault, { recursive: true });
    repository(join(here.home, 'code/larder')).run(['fast-import', '--quiet'], {
      input: readFileSync(`${fixture}.git-export`),
    });
  });

  it('has its project, with a session for each quest file', async () => {
    expect(await run('projects')).toMatchObject({
      projects: [{ slug: 'larder', notesFolder: 'Notes', sessions: pathsLike(/\.quest$/).length }],
      warnings: [],
    });
  });

  it('opens every quest file, with every turn that a page links to', async () => {
    const shortIdOf = (path) => basename(path, '.quest').slice(-8);
    const { trees, warnings } = await run('tree', ...pathsLike(/\.quest$/).map(shortIdOf));
    const turns = trees.flatMap(({ session, nodes }) =>
      nodes.map(({ id }) => `${session.slice(0, 8)}.quest#${id}`),
    );
    const linked = Object.values(stored).flatMap((text) => text.match(/\w{8}\.quest#T\d+/g) ?? []);

    expect([trees.length, warnings]).toEqual([7, []]);
    expect(linked.length).toBeGreaterThan(50);
    expect(turns).toEqual(expect.arrayContaining(linked));
  });

  it('has notes that are known by their properties', async () => {
    const settings = JSON.parse(stored['.obsidian/plugins/questlog/data.json']);
    const workspace = await here.workspace({ settings });
    const [project] = settings.projects;
    const notes = await readNotes(workspace, project);
    expect(
      notes
        .filter(({ record }) => record?.project === 'larder')
        .map(({ path }) => path)
        .sort(),
    ).toEqual(pathsLike(/^Notes/));
  });

  it('loses nothing and is told nothing twice in a further run of every command', async () => {
    for (const args of [
      ['sync'],
      ['reconstruct', '--all'],
      ['decisions', '--star'],
      ['lessons'],
      ['repair-links'],
    ]) {
      expect((await run(...args)).warnings, args[0]).toEqual([]);
    }
    const state = 'Questlog/larder/state.md';
    const now = readFiles(here.vault, 'latin1');
    expect({ ...now, [state]: now[state].slice(0, stored[state].length) }).toMatchObject(stored);

    // A later release may find that a decision deserves a page which it did not get. Nothing else is new.
    const pageAt = (path) => recognisePage(path, now[path]);
    const told = Object.keys(stored).flatMap((path) => (pageAt(path)?.moment ? pageAt(path).marks : []));
    const gained = Object.keys(now).filter((path) => !(path in stored));
    const isFirstPage = (page) =>
      page?.kind === 'decision' && !page.marks.some((mark) => told.includes(mark));
    expect(gained.filter((path) => !isFirstPage(pageAt(path)))).toEqual([]);
    expect(now[state].slice(stored[state].length).match(/"page"/g) ?? []).toHaveLength(gained.length);
  });
});
