import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { describeSkip } from '../../../src/core/pages/notes/summary';
import { writeNotes } from '../../../src/workflows/write-notes';
import { readFiles, writeFiles } from '../../builders/folders';
import { journal, march } from '../../builders/journal';

const names = (app) => Object.keys(app.notes());
const MARCH = { range: { since: '2026-03-09', until: '2026-03-12' } };

function twoDays() {
  const app = journal();
  app.commit('10T09:00', 'Add the rate cache');
  app.commit('10T10:00', 'Test the rate cache');
  app.commit('11T09:00', 'Add monthly reports');
  return app;
}

describe('reconstructing', () => {
  it('writes a note for each block, oldest first, and reports each skip with its reason', async () => {
    const app = twoDays();
    app.commit('10T18:00', 'Tune the rate cache');
    app.session('11T20:00', (chat) => chat.user('Explain how reports are laid out').agent('In rows.'));
    const { plan } = await app.write(MARCH);
    expect(names(app)).toEqual([
      '2026/03/0001 - 2026-03-10 - Add the Rate Cache.md',
      '2026/03/0002 - 2026-03-10 - Tune the Rate Cache (2).md',
      '2026/03/0003 - 2026-03-11 - Add Monthly Reports.md',
    ]);
    expect(plan.skips.map(describeSkip)).toEqual([
      '2026-03-09 (no commits)',
      '2026-03-11 20:00 (no commits)',
      '2026-03-12 (no commits)',
    ]);
    expect((await app.write({ ...MARCH, conversations: true })).written).toMatchObject([
      { number: 4, commitCount: 0 },
    ]);
  });

  it('puts a commit on the day of the local clock', async () => {
    const app = journal();
    app.commit('10T23:30', 'Add the rate cache');
    const dayIn = async (zone) => (await app.plan({}, { zone })).notes[0].day;
    expect([await dayIn('America/Denver'), await dayIn('Asia/Seoul')]).toEqual(['2026-03-10', '2026-03-11']);
  });

  it('writes nothing in a plan, and nothing in a second run', async () => {
    const app = twoDays();
    app.session('10T08:50', (chat) => chat.user('Cache the rates for me').write('src/app.ts', 'x'));
    expect((await app.plan()).questFiles).toHaveLength(1);
    expect(readFiles(app.vault)).toEqual({});
    await app.write({ conversations: true });
    const before = readFiles(app.vault);
    const { plan } = await app.write({ conversations: true }, {}, { zone: 'Asia/Tokyo' });
    expect(readFiles(app.vault)).toEqual(before);
    expect(plan.skips.map(describeSkip)).toContain(
      '2026-03-11 (note already exists: 0002 - 2026-03-11 - Add Monthly Reports)',
    );
  });

  it('applies the ticks and titles of a preview', async () => {
    const app = twoDays();
    const [first, second] = (await app.plan()).notes;
    await app.write(
      {},
      { ticks: new Map([[first.id, false]]), titles: new Map([[second.id, 'Reports: at last?']]) },
    );
    expect(app.notes()).toEqual({
      '2026/03/0001 - 2026-03-11 - Reports at last.md': expect.stringContaining(
        '# Session: Reports: at last?',
      ),
    });
  });

  it('marks a block in progress, or leaves it for later, and gives later commits a further note', async () => {
    const app = journal();
    app.commit('10T09:00', 'Add the rate cache');
    const options = { now: march('10T09:30') };
    expect((await app.plan({ onlyFinished: true }, options)).skips).toMatchObject([
      { reason: 'still in progress' },
    ]);
    expect((await app.write({}, {}, options)).written).toMatchObject([{ isInProgress: true }]);

    app.commit('10T10:00', 'Tune the rate cache');
    await app.write();
    expect(app.notes()['2026/03/0002 - 2026-03-10 - Tune the Rate Cache (2).md']).not.toContain(
      'Add the rate cache',
    );
  });
});

describe('a note of ours', () => {
  it('covers its work after a rename, a move, an edit of its properties and a rebase', async () => {
    const app = twoDays();
    await app.write();
    const [first, second] = names(app).map((name) => join(app.vault, 'Notes', name));
    renameSync(first, join(app.vault, 'Notes', 'The cache day.md'));
    const [, properties, ...body] = readFileSync(second, 'utf8').split('---\n');
    writeFileSync(
      second,
      ['\ufeff', stringify(parse(properties)), ...body].join('---\n').replaceAll('\n', '\r\n'),
    );
    app.git.run(['rebase', '--root', '--force-rebase'], { at: march('20T09:00') });
    expect((await app.plan()).notes).toEqual([]);
  });

  it('does not cover a commit that turns up inside its span of time', async () => {
    const app = twoDays();
    await app.write();
    app.commit('10T09:30', 'Commit from the laptop');
    expect((await app.plan()).notes).toMatchObject([{ commitCount: 1, hold: undefined }]);
  });

  it('does not come back unasked once it is deleted', async () => {
    const app = twoDays();
    await app.write();
    rmSync(join(app.vault, 'Notes', names(app)[0]));
    expect((await app.write()).plan.notes).toMatchObject([{ hold: { kind: 'deleted' } }]);
    expect((await app.plan({ onlyNew: true })).notes).toEqual([]);
    expect(names(app)).toHaveLength(1);
    expect((await app.write({}, { anyway: ['deleted'] })).written).toMatchObject([
      { number: 3, day: '2026-03-10' },
    ]);
  });

  it('is not repeated, and is remembered, when a run dies before its line in state.md', async () => {
    const app = twoDays();
    const workspace = await app.workspace();
    const { files } = workspace.machine;
    const append = (path, text) =>
      path.endsWith('state.md') ? Promise.reject(new Error('killed')) : files.append(path, text);
    const dying = { ...workspace, machine: { ...workspace.machine, files: { ...files, append } } };
    await expect(writeNotes(dying, app.project, { range: {} })).rejects.toThrow('killed');
    expect(names(app)).toHaveLength(1);

    await app.write();
    expect(names(app).map((name) => name.slice(8, 25))).toEqual(['0001 - 2026-03-10', '0002 - 2026-03-11']);
    rmSync(join(app.vault, 'Notes'), { recursive: true });
    expect((await app.write()).written).toEqual([]);
  });

  it('is written once by runs that start together', async () => {
    const app = twoDays();
    await Promise.all([app.write(), app.write(), app.write()]);
    expect(names(app)).toHaveLength(2);
  });

  it('still covers its day while a sync tool has not downloaded it', async () => {
    const app = twoDays();
    writeFiles(app.vault, { 'Notes/2026/03/.0007 - 2026-03-10 - Cache.md.icloud': '' });
    expect((await app.write()).written).toMatchObject([{ number: 8, day: '2026-03-11' }]);
  });
});
