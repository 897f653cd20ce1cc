import { readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { plannedPaths } from '../../../src/core/pages/decisions/plan';
import { Cancelled } from '../../../src/core/problem';
import { catchUp } from '../../../src/workflows/catch-up';
import { planDecisions, writeDecisions } from '../../../src/workflows/decisions';
import { readFiles, writeFiles } from '../../builders/folders';
import { shop } from '../../builders/shop';

const FOLDER = 'Questlog/shop/Decisions';
const LOG = `${FOLDER}/2026-06-01-session-decisions.md`;

let place;
beforeEach(() => {
  place = shop();
});

const workspace = (options) => place.workspace({ settings: place.settings, ...options });
const plan = async (request, options) =>
  planDecisions(await workspace(options), place.project, { range: {}, ...request });
const write = async (request, choices, options) =>
  writeDecisions(await workspace(options), place.project, { range: {}, ...request }, choices);
const quotesOf = (entries) => entries.map(({ decision }) => decision.quote.text);
const about = ({ found }, words) =>
  found.find(({ decision }) => decision.quote.text.includes(words)).decision;
const remove = (path) => rmSync(join(place.vault, path));

describe('a plan', () => {
  it('writes nothing, and names what a run then writes', async () => {
    const planned = plannedPaths(await plan({ star: true }));
    expect(readdirSync(place.vault)).toEqual([]);
    expect((await write({ star: true })).written.toSorted()).toEqual(planned.toSorted());
  });

  it('has what Claude proposed only on request', async () => {
    expect(quotesOf((await plan()).found)).not.toContain('yes');
    expect(quotesOf((await plan({ all: true })).found)).toContain('yes');
  });

  it('filters by the local day of the message, not of the session', async () => {
    place.add(
      place.orders.at('2026-05-20T23:30:00Z').user('Use pnpm instead of npm, because installs are slow.'),
    );
    const range = { since: '2026-05-21' };
    expect((await plan({ range })).found).toEqual([]);
    expect(quotesOf((await plan({ range }, { zone: 'Asia/Seoul' })).found)).toEqual([
      expect.stringContaining('pnpm'),
    ]);
  });

  it('counts a decision once when a resumed session repeats it', async () => {
    const before = quotesOf((await plan()).found);
    place.addTranscript(place.repo.folder, 'ffffffff-0000-4000-8000-000000000000', place.orders.jsonl());
    expect(quotesOf((await plan()).found)).toEqual(before);
  });

  it('starts no name with a digit inside a notes folder', async () => {
    place.project = { ...place.project, notesFolder: '' };
    const names = plannedPaths(await plan({ star: true })).map((path) => basename(path));
    expect(names.slice(0, 2)).toEqual(['session-decisions-2026-06-01.md', 'star-resume-2026-06-01.md']);
    expect(names.filter((name) => /^\d/.test(name))).toEqual([]);
  });
});

describe('a later run', () => {
  it('writes nothing when nothing is new, also without state.md and with pages renamed', async () => {
    const { written } = await write({ star: true });
    const before = readFiles(place.vault);
    await write({ star: true });
    expect(readFiles(place.vault)).toEqual(before);

    remove('Questlog/shop/state.md');
    written.forEach((path, index) =>
      renameSync(join(place.vault, path), join(place.vault, FOLDER, `${index}.md`)),
    );
    expect((await write({ star: true })).written).toEqual([]);
  });

  it('logs only what is new, under a name with the time', async () => {
    await write({ range: { until: '2026-03-31' } });
    const { log } = (await write()).plan;
    expect(log.path).toBe(`${FOLDER}/2026-06-01-session-decisions-1200.md`);
    expect(quotesOf(log.entries)).toEqual([expect.stringContaining('MySQL')]);
  });

  it('adds the STAR page alone', async () => {
    await write();
    expect((await write({ star: true })).written).toEqual([`${FOLDER}/2026-06-01-star-resume.md`]);
  });

  it('remembers what was unticked and recategorised', async () => {
    const first = await plan();
    const ticks = new Map([[about(first, 'MySQL').id, false]]);
    const categories = new Map([[about(first, 'Postgres').id, 'PS']]);
    await write({}, { ticks, categories });
    expect(readFiles(place.vault)[LOG]).toMatch(/### PS-1: .*SQLite/);
    expect(readFiles(place.vault)[LOG]).not.toContain('MySQL');

    const second = await plan();
    expect(plannedPaths(second)).toEqual([]);
    expect(second.open).toMatchObject([{ isTicked: false }]);
    expect(about(second, 'Postgres').category).toBe('PS');
  });

  it('brings deleted pages back only when asked', async () => {
    const { written } = await write();
    const gone = [written[0], LOG];
    gone.forEach(remove);
    expect((await write()).written).toEqual([]);
    expect((await write({}, { restore: true })).written).toEqual(gone);
  });

  it('finishes what a cancelled run left, without a duplicate', async () => {
    const planned = plannedPaths(await plan());
    const cancellation = new AbortController();
    const cancelled = await workspace({ signal: cancellation.signal });
    const { create } = cancelled.vault;
    cancelled.vault.create = (path, content) => {
      if (path.startsWith(FOLDER)) cancellation.abort();
      return create(path, content);
    };
    await expect(writeDecisions(cancelled, place.project, { range: {} })).rejects.toThrow(Cancelled);
    await write();
    expect(readdirSync(join(place.vault, FOLDER)).sort()).toEqual(
      planned.map((path) => basename(path)).sort(),
    );
  });
});

it('has due pages only for sessions that are over, and never a log', async () => {
  const early = await place.workspace({ settings: place.settings, now: '2026-03-05T14:30:00Z' });
  const [report] = await catchUp(early, [place.project], { pages: true, dryRun: true });
  expect(report.decisions).toEqual([expect.stringMatching(/Decisions\/2026-03-02 .*SQLite/)]);
});

it("uses the user's template, and still knows what that page tells", async () => {
  writeFiles(place.vault, { 'Log.md': '{{#categories}}{{#entries}}{{label}}\n{{/entries}}{{/categories}}' });
  place.settings = { ...place.settings, templates: { log: 'Log.md' } };
  await write();
  expect(readFiles(place.vault)[LOG]).toMatch(/type: decision-log[^]*\nTS-1\n/);
  expect(await plan()).toMatchObject({ deleted: 0, log: undefined });
});

it('passes over a repository folder that only another machine has', async () => {
  const context = await workspace();
  const repositories = ['~/elsewhere/shop', ...place.project.repositories];
  const { written } = await writeDecisions(context, { ...place.project, repositories }, { range: {} });
  expect(written).toContain(LOG);
  expect(context.run.warnings).toEqual([]);
});
