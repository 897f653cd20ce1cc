import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { transcriptFolderName } from '../../../src/core/projects/paths';
import { diskVault } from '../../../src/system/disk-vault';
import { readNotes } from '../../../src/workflows/notes-folder';
import { writeNotes } from '../../../src/workflows/write-notes';
import { readFiles, writeFiles } from '../../builders/folders';
import { journal } from '../../builders/journal';

const MARKER = '---\npai:\n  slug: "app"\n---\n';
const paiNote = (work, head = '') =>
  `${head}# Session 0041: Rates\n\n**Date:** 2026-03-10\n**Status:** In Progress\n\n---\n\n## Work Done\n\n${work}\n\n---\n\n**Tags:** #Session\n\n---\n[[../_app-master|← app Master]]\n`;
const REAL = paiNote('- Cached the rates');
const ticked = ({ notes }) =>
  notes.filter(({ place }) => place).map(({ title, place }) => `${place.number} ${title}`);
const centralFolder = (app) => join(app.home, '.claude', 'projects', transcriptFolderName(app.cwd), 'Notes');

/** Two sessions side by side, each with its commit. */
function twoSessions() {
  const app = journal();
  const ids = [
    ['10T09:00', 'Add the rate cache'],
    ['10T09:30', 'Add monthly reports'],
  ].map(([at, subject]) => {
    const hash = app.commit(at, subject);
    return app.session(at, (chat) => chat.user(`${subject} for the dashboard`).commit(subject, hash));
  });
  return { app, ids };
}

describe('someone else’s note', () => {
  it.each([
    '2026/03/0041 - 2026-03-10 - Rates.md',
    '041 - 2026-03-10 - Rates.md',
    '0041_2026-03-10_rates.md',
    '2026/03/.archive/0041 - 2026-03-10 - Rates.md',
  ])('covers its whole day as %s, unless the user insists', async (name) => {
    const { app } = twoSessions();
    writeFiles(app.vault, { [`Notes/${name}`]: REAL });
    const plan = await app.plan();
    expect(ticked(plan)).toEqual([]);
    expect(plan.notes[0].hold.reason).toMatch(/^note already exists: 0?041/);

    const { written } = await app.write({}, { anyway: ['covered'] });
    expect(written[0].path).toMatch(/0042 - 2026-03-10 - .* \(2\)\.md$/);
    expect((await app.plan()).notes).toEqual([]);
    expect(app.notes()[name]).toBe(REAL);
  });

  it.each([
    (id) => `---\nsessions: [${id}]\n---\n`,
    (id) => `---\nsessions:\n  - ${id}\n---\n`,
    (id) => `<!-- SESSION: ${id} -->\n`,
    (id) => `<!-- SESSION-ENDED: ${id} -->\n`,
  ])('covers only the sessions that it names (form %#)', async (head) => {
    const { app, ids } = twoSessions();
    writeFiles(app.vault, { 'Notes/0041 - 2026-03-10 - Rates.md': paiNote('- Cached', head(ids[0])) });
    expect(ticked(await app.plan())).toEqual(['42 Add Monthly Reports']);
  });

  it('covers a session only on its own date', async () => {
    const { app, ids } = twoSessions();
    writeFiles(app.vault, {
      'Notes/0041 - 2026-03-08 - Rates.md': paiNote('- Cached', `<!-- SESSION: ${ids[0]} -->\n`),
    });
    expect((await app.plan()).notes).toMatchObject([{ commitCount: 2, hold: undefined }]);
  });

  it('covers a session that it names under the date in UTC', async () => {
    const { app, ids } = twoSessions();
    writeFiles(app.vault, {
      'Notes/0041 - 2026-03-10 - Rates.md': paiNote('- Cached', `---\nsessions: [${ids}]\n---\n`),
    });
    expect((await app.plan({}, { zone: 'Pacific/Honolulu' })).notes).toMatchObject([
      { day: '2026-03-09', hold: { kind: 'covered' } },
    ]);
  });

  it.each([
    ['New Session', paiNote('<!-- Work will be\nadded here -->\n\n## Next Steps\n\n- Resume')],
    ['Rates', paiNote('<!-- Work will be added here -->')],
    ['Empty', ''],
  ])('covers nothing as the stub "%s", but keeps its number', async (title, text) => {
    const { app } = twoSessions();
    writeFiles(app.vault, { [`Notes/0041 - 2026-03-10 - ${title}.md`]: text });
    expect((await app.plan()).notes[0].place.path).toMatch(/0042 - 2026-03-10 - [^(]+$/);
  });
});

describe('central notes', () => {
  it('count for numbering and coverage, and are never linked to', async () => {
    const app = journal();
    app.commit('10T09:00', 'Add the rate cache');
    app.commit('11T09:00', 'Add monthly reports');
    writeFiles(centralFolder(app), { '2026/03/0041 - 2026-03-10 - Rates.md': REAL });
    const plan = await app.plan();
    expect(ticked(plan)).toEqual(['42 Add Monthly Reports']);
    expect(plan.cautions).toMatchObject([{ kind: 'central-notes' }]);
    expect(await readNotes(await app.workspace(), app.project)).toMatchObject([
      { number: 41, path: undefined },
    ]);
  });

  it('get a rival in the repository only with consent', async () => {
    const app = journal();
    app.commit('11T09:00', 'Add monthly reports');
    writeFiles(centralFolder(app), { '0041 - 2026-03-10 - Rates.md': REAL });
    const usual = await app.workspace();
    const workspace = { ...usual, vault: diskVault(usual.machine.files, app.cwd, '.obsidian') };
    const write = (choices) => writeNotes(workspace, app.project, { range: {} }, choices);
    await expect(write({})).rejects.toThrow(/makes PAI write there.*--local-folder/);
    expect(Object.keys(readFiles(app.cwd)).filter((path) => path.startsWith('Notes'))).toEqual([]);
    expect((await write({ localFolder: true })).written).toMatchObject([{ number: 42 }]);
  });

  it('are reached through a bridge vault, which writes into the repository', async () => {
    const app = journal();
    app.commit('11T09:00', 'Add monthly reports');
    writeFiles(app.cwd, { 'Notes/PAI.md': MARKER });
    writeFiles(centralFolder(app), { '0041 - 2026-03-10 - Rates.md': REAL });
    mkdirSync(join(app.vault, 'app'));
    symlinkSync(join(app.cwd, 'Notes'), join(app.vault, 'app', 'notes'), 'junction');
    symlinkSync(centralFolder(app), join(app.vault, 'app', 'sessions'), 'junction');
    app.project.notesFolder = 'app/notes';

    const { plan } = await app.write();
    expect(plan.cautions).toEqual([]);
    expect(Object.keys(readFiles(join(app.cwd, 'Notes')))).toContain(
      '2026/03/0042 - 2026-03-11 - Add Monthly Reports.md',
    );
    const notes = await readNotes(await app.workspace(), app.project);
    expect(notes.at(-1).path).toBe('app/sessions/0041 - 2026-03-10 - Rates.md');
  });
});

describe('the live-note caution', () => {
  it.each([
    ['this month', '2026-03-20', {}, true],
    ['last month, while this one has no note', '2026-04-20', {}, true],
    [
      'last month, once this one has a note',
      '2026-04-20',
      { 'Notes/2026/04/0001 - 2026-04-02 - A.md': REAL },
      false,
    ],
    ['an older month', '2026-05-20', {}, false],
  ])('for a note in %s', async (_, now, files, isGiven) => {
    const app = journal();
    app.commit('10T09:00', 'Add the rate cache');
    writeFiles(app.vault, { 'Notes/PAI.md': MARKER, ...files });
    expect((await app.plan({}, { now })).cautions.map(({ kind }) => kind)).toEqual(
      isGiven ? ['live-note'] : [],
    );
  });

  it('is not given without PAI', async () => {
    const app = journal();
    app.commit('10T09:00', 'Add the rate cache');
    expect((await app.plan({}, { now: '2026-03-20' })).cautions).toEqual([]);
  });
});
