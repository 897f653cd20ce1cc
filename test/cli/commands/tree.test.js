import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { appendState } from '../../../src/store/state';
import { keepSession } from '../../../src/store/store';
import { barePath, questlog } from '../../builders/cli.js';
import { COUPONS, couponSession } from '../../builders/coupon-session.js';
import { temporaryFolder, writeFiles } from '../../builders/folders.js';
import { project, world } from '../../builders/workspace.js';

const PAGE = 'add-coupons-shopping-cart.html';

function setUp() {
  const place = world();
  const temporary = temporaryFolder();
  const add = (id) => place.addTranscript('/work/shop', id, couponSession({ id }).jsonl());
  const tree = (args, env) =>
    questlog(['tree', ...args], { home: place.home, env: { TMPDIR: temporary, ...env } });
  return { ...place, temporary, folder: join(temporary, 'reflect-tree'), add, path: add(COUPONS), tree };
}

describe('questlog tree', () => {
  it('prints every turn as JSON without a vault, and writes nothing', async () => {
    const { tree, path, temporary } = setUp();
    const { code, json } = await tree([path, '--json']);

    expect(code).toBe(0);
    expect(json).toMatchObject({ trees: [{ session: COUPONS }], warnings: [] });
    expect(json.trees[0].nodes).toHaveLength(28);
    expect(json.trees[0].nodes[0]).toMatchObject({
      id: 'T1',
      role: 'user',
      class: 'normal',
      lines: [1],
      refs: [],
      text: 'Add coupons to the shopping cart',
    });
    expect(json.trees[0].nodes[8]).toMatchObject({ id: 'T9', role: 'agent', class: 'retry', refs: ['T8'] });
    expect(readdirSync(temporary)).toEqual([]);
  });

  it('gives the same tree, with the user’s verdicts, by path, by id and by quest file', async () => {
    const { tree, path, vault, workspace } = setUp();
    const shop = project({ slug: 'shop', repositories: ['/work/shop'] });
    const { questPath, quest } = await keepSession(await workspace(), shop, COUPONS);
    await appendState(await workspace(), shop, [
      { fact: 'class', turn: quest.session.turns[8].key, class: 'backtrack' },
    ]);
    const treesOf = async (name) => (await tree([name, '--vault', vault, '--json'])).json.trees;

    const byPath = await treesOf(path);
    expect(byPath[0].nodes[8]).toMatchObject({ class: 'backtrack', judgedBy: 'user' });
    rmSync(path);
    expect(await treesOf('c0ffee00')).toEqual(byPath);
    expect(await treesOf(join(vault, questPath))).toEqual(byPath);
  });

  it('replaces a session’s own page, and gives another session of the same goal its own', async () => {
    const { tree, path, add, folder } = setUp();
    const twin = add('c0ffee11-0000-4000-8000-000000000002');

    const { stdout } = await tree([path, twin, '--no-open']);
    await tree([twin, path, '--no-open']);
    expect(stdout).toContain('Add coupons to the shopping cart: 28 turns, 5 detours');
    expect(readdirSync(folder)).toEqual(['add-coupons-shopping-cart-2.html', PAGE]);
    expect(readFileSync(join(folder, PAGE), 'utf8')).toContain(COUPONS);
  });

  it('takes TMP and then TEMP where TMPDIR is not set', async () => {
    const { tree, path } = setUp();
    const [TMP, TEMP] = [temporaryFolder(), temporaryFolder()];

    await tree([path, '--no-open'], { TMPDIR: '', TMP, TEMP });
    expect([readdirSync(TMP), readdirSync(TEMP)]).toEqual([['reflect-tree'], []]);
    await tree([path, '--no-open'], { TMPDIR: '', TEMP });
    expect(existsSync(join(TEMP, 'reflect-tree', PAGE))).toBe(true);
  });

  it('goes on past a bad file among several, and names the cause for one alone', async () => {
    const { tree, path, home } = setUp();
    writeFiles(home, { 'empty.jsonl': '' });

    const several = await tree(['missing.jsonl', path, '--json']);
    expect(several).toMatchObject({
      code: 0,
      json: { warnings: [expect.stringContaining('missing.jsonl does not exist')] },
    });
    expect(await tree(['empty.jsonl'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('no conversation'),
    });
    expect(await tree(['abcdef12'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('neither a file nor'),
    });
    expect(await tree([home])).toMatchObject({ code: 1, stderr: expect.stringContaining('is a folder') });
    expect((await tree([])).code).toBe(2);
    expect((await tree([path, '--out', path])).code).toBe(2);
  });
});

describe.skipIf(process.platform === 'win32')('questlog tree on a shared machine', () => {
  const othersMay = (path) => statSync(path).mode & 0o077;

  it('closes the page and its folder to other users, also where they were open before', async () => {
    const { tree, path, folder, home } = setUp();
    writeFiles(home, { 'old.html': '' });
    mkdirSync(folder);
    chmodSync(folder, 0o777);

    await tree([path, '--no-open']);
    await tree([path, '--no-open', '--out', 'old.html']);
    expect([folder, join(folder, PAGE), join(home, 'old.html')].map(othersMay)).toEqual([0, 0, 0]);
  });

  it('does not follow a link that stands in the folder’s place', async () => {
    const { tree, path, folder } = setUp();
    const elsewhere = temporaryFolder();
    symlinkSync(elsewhere, folder);

    await tree([path, '--no-open']);
    expect(readdirSync(elsewhere)).toEqual([]);
    expect(readdirSync(`${folder}-${process.getuid()}`)).toEqual([PAGE]);
  });

  it.runIf(process.getuid?.() === 0)('writes into no folder of another user’s', async () => {
    const { tree, path, folder } = setUp();
    for (const taken of [folder, `${folder}-0`]) {
      mkdirSync(taken);
      chownSync(taken, 4242, 4242);
    }

    expect(await tree([path])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('not a folder of yours'),
    });
    expect(readdirSync(folder)).toEqual([]);
  });

  it('opens the page in the browser, or says that it could not', async () => {
    const { tree, path, home } = setUp();
    const opener = process.platform === 'darwin' ? 'open' : 'xdg-open';
    const bin = writeFiles(temporaryFolder(), { [opener]: `#!/bin/sh\necho "$1" > "$HOME/opened"\n` });
    chmodSync(join(bin, opener), 0o755);

    await tree([path], { PATH: [bin, barePath()].join(delimiter) });
    await expect
      .poll(() => basename(readFileSync(join(home, 'opened'), 'utf8').trim()), { timeout: 15_000 })
      .toBe(PAGE);
    expect(await tree([path])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('No browser could be started'),
    });
  });
});
