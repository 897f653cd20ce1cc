import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { writeDecisions } from '../../src/workflows/decisions';
import { planLinkRepairs, repairLinks } from '../../src/workflows/link-repair';
import { writeReview } from '../../src/workflows/review';
import { writeNotes } from '../../src/workflows/write-notes';
import { readFiles, writeFiles } from '../builders/folders';
import { shop } from '../builders/shop';

const LOG = 'Questlog/shop/Decisions/2026-06-01-session-decisions.md';
const RENAMED = 'Notes/2026/03/0042 - 2026-03-02 - Another Title';

let place;
let workspace;
beforeEach(async () => {
  place = shop();
  workspace = await place.workspace({ settings: place.settings });
});

/** Gives the link target of the first note. */
async function writeAll() {
  await writeNotes(workspace, place.project, { range: {} }, {});
  await writeDecisions(workspace, place.project, { range: {}, star: true });
  return Object.keys(readFiles(place.vault))[0].replace(/\.md$/, '');
}

const move = (from, to) => renameSync(join(place.vault, `${from}.md`), join(place.vault, `${to}.md`));

it('changes the targets of dead links and no other byte', async () => {
  const old = await writeAll();
  const mine = `\nMine: [[${old}]] and \`[[${old}|code]]\`\n`;
  const resaved = `\ufeff${readFiles(place.vault)[LOG]}`.replaceAll('\n', '\r\n');
  writeFiles(place.vault, { [LOG]: resaved + mine, 'Questlog/shop/Mine.md': `[[${old}|mine]]` });
  move(old, RENAMED);
  const before = readFiles(place.vault);

  expect(await planLinkRepairs(workspace, place.project)).toMatchObject([{ from: old, to: RENAMED }]);
  expect(readFiles(place.vault)).toEqual(before);

  await repairLinks(workspace, place.project);
  const after = readFiles(place.vault);
  expect(after[LOG]).toBe(resaved.replaceAll(`[[${old}|`, `[[${RENAMED}|`) + mine);
  expect(after['Questlog/shop/Mine.md']).toBe(before['Questlog/shop/Mine.md']);
  expect(await planLinkRepairs(workspace, place.project)).toEqual([]);
});

it('finds a note again after a second renaming, of which state.md knows nothing', async () => {
  move(await writeAll(), RENAMED);
  await repairLinks(workspace, place.project);
  const again = 'Notes/2026/03/0007 - 2026-03-02 - A Third Title';
  move(RENAMED, again);
  expect(await planLinkRepairs(workspace, place.project)).toMatchObject([{ from: RENAMED, to: again }]);
});

it.each([
  ['its session marker', '<!-- SESSION-ENDED: aaaaaaaa-0000-4000-8000-000000000000 -->', RENAMED],
  ['its date and title', '', 'Notes/2026/03/0042 - 2026-03-02 - Orders'],
])("finds one of PAI's notes by %s", async (_, marker, renamed) => {
  const old = 'Notes/2026/03/0001 - 2026-03-02 - Orders';
  writeFiles(place.vault, { [`${old}.md`]: `# Session\n${marker}\n## Work Done\n\n- Stored the orders\n` });
  await writeDecisions(workspace, place.project, { range: {} });
  move(old, renamed);
  expect(await planLinkRepairs(workspace, place.project)).toMatchObject([{ from: old, to: renamed }]);
});

it('mends a review, and leaves its links to the notes of other projects to them', async () => {
  const old = await writeAll();
  const period = { since: '2026-03-02', until: '2026-03-08' };
  const { page } = await writeReview(workspace, [place.project], { period });
  const other = old.replace('Notes', 'other/Notes');
  const text = `${readFiles(place.vault)[page]}[[${other}|Mon]]\n`;
  writeFiles(place.vault, { [page]: text });
  move(old, RENAMED);
  expect(await repairLinks(workspace, place.project)).toMatchObject([{ from: old, to: RENAMED }]);
  expect(text).toContain(`[[${old}|`);
  expect(readFiles(place.vault)[page]).toBe(text.replace(`[[${old}|`, `[[${RENAMED}|`));
});

it('leaves a link alone when its note is gone', async () => {
  const old = await writeAll();
  rmSync(join(place.vault, `${old}.md`));
  const before = readFiles(place.vault);
  expect(await repairLinks(workspace, place.project)).toMatchObject([{ from: old, to: undefined }]);
  expect(readFiles(place.vault)).toEqual(before);
});
