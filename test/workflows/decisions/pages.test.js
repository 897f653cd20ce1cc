import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import YAML from 'yaml';
import { decodeQuest } from '../../../src/core/formats/quest-file';
import { splitPage } from '../../../src/core/text/properties';
import { oneLine } from '../../../src/core/text/wording';
import { writeDecisions } from '../../../src/workflows/decisions';
import { writeNotes } from '../../../src/workflows/write-notes';
import { readFiles } from '../../builders/folders';
import { inlineTokens, visibleText } from '../../builders/markdown';
import { deadLinks, shop } from '../../builders/shop';

const EVERYTHING = { range: {}, all: true, star: true };

async function written(place, { withNotes }) {
  const workspace = await place.workspace({ settings: place.settings });
  if (withNotes) await writeNotes(workspace, place.project, { range: {} }, {});
  const result = await writeDecisions(workspace, place.project, EVERYTHING);
  const files = readFiles(place.vault);
  const pages = result.written.map((path) => files[path]);
  const turnsOf = async (path) =>
    (await decodeQuest(readFileSync(join(place.vault, path)), path)).session.turns.map(({ id }) => id);
  return { ...result, files, pages, dead: await deadLinks(files, turnsOf) };
}

const stringsIn = (value) =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

/** The block quotes and the words in quotation marks, as a reader sees them. */
function quotationsIn(page) {
  const lines = splitPage(page).body.split('\n');
  const quoted = lines.filter(
    (line, index) => /^> [^[]/.test(line) && !lines[index - 1].includes('[!warning]'),
  );
  const cited = lines.flatMap((line) => line.match(/(?<=“)[^”]+/g) ?? []);
  return [...quoted, ...cited].map((source) => visibleText(source).replace(/…$/, ''));
}

describe('the pages of a project', () => {
  let place;
  let run;
  beforeAll(async () => {
    place = shop();
    run = await written(place, { withNotes: true });
  });

  it('reads as the recorded log, STAR page and decision page', async () => {
    await expect(run.files[run.plan.log.path]).toMatchFileSnapshot('recorded/log.md');
    await expect(run.files[run.plan.star.path]).toMatchFileSnapshot('recorded/star.md');
    await expect(run.pages[0]).toMatchFileSnapshot('recorded/decision.md');
  });

  it('quotes only words that occur in a transcript', () => {
    const records = place.files.flatMap((file) => readFileSync(file, 'utf8').trim().split('\n'));
    const said = records.flatMap((line) => stringsIn(JSON.parse(line).message)).map(oneLine);
    const quotations = run.pages.flatMap(quotationsIn);
    expect(quotations.length).toBeGreaterThan(20);
    expect(quotations.filter((words) => !said.some((text) => text.includes(words)))).toEqual([]);
  });

  it('links to notes, turns, entries and pages that all exist', () => {
    expect(run.files[run.plan.log.path]).toMatch(/\[\[Notes\/2026\/03\/0001 - .+\|.+\.quest#T3\|/);
    expect(run.dead).toEqual([]);
  });

  it('tells what became of a decision: reverted, or reversed by a later one that links back', () => {
    const about = (words) => run.pages.find((page) => /^title: .*/m.exec(page)?.[0].includes(words));
    expect(about('in memory')).toMatch(/status: reverted[^]*\*\*reverted\*\* on 2026-03-07/);
    expect(about('instead of Postgres')).toContain('status: superseded');
    expect(about('MySQL')).toMatch(/Reverses \[\[Questlog\/shop\/Decisions\/2026-03-02 /);
  });
});

it('writes the quest files that it links to, and leaves out links to missing notes', async () => {
  const place = shop();
  place.add(place.session('d', '2026-05-01T08:00:00Z').user('What time is it?').agent('Eight.'));
  const { files, pages, dead } = await written(place, { withNotes: false });
  expect(Object.keys(files).filter((path) => path.endsWith('.quest'))).toHaveLength(3);
  expect(pages.join('')).not.toContain('[[Notes');
  expect(dead).toEqual([]);
});

it('keeps hostile words, subjects and paths as text', async () => {
  const hostile = '<%+ tp.x %> <img src=x> ![a](https://example.com/a.png) [[Stray]] #tag key:: value %%';
  const place = shop();
  const session = place
    .session('e', '2026-05-01T08:00:00Z')
    .user(`The cache is broken ${hostile} again, so shoppers wait while prices, photos and reviews reload.`)
    .agent(`The root cause is that the cache ${hostile} evicts every entry.`)
    .user(`Use Redis ${hostile} instead of Memcached, because "a: b" ${hostile} is faster.`)
    .write('src/<%+ x %>`[[a]].ts', '')
    .commit(`--- ${hostile}`, 'abc1234')
    .agent(`The cache **now** uses ${hostile} everywhere.`);
  place.add(session);
  const { pages, dead } = await written(place, { withNotes: false });

  expect(pages.filter((page) => page.includes('tp.x')).length).toBeGreaterThanOrEqual(3);
  expect(dead).toEqual([]);
  for (const page of pages) {
    expect(YAML.parse(page.split(/^---$/m)[1]).project).toBe('shop');
    expect(page).not.toMatch(/<%|::/);
    const { body } = splitPage(page);
    expect(body).not.toMatch(/ #tag|%%/);
    const active = inlineTokens(body).filter(({ type }) => /html|image|link_open/.test(type));
    expect(active.filter((token) => !token.attrGet('href')?.startsWith('https://github.com/'))).toEqual([]);
  }
});
