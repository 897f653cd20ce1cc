import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { planPages } from '../../../src/core/pages/decisions/plan';
import { reportOf, reportRows } from '../../../src/core/pages/decisions/report';
import { readState } from '../../../src/store/state';
import { withStore } from '../../../src/store/store';
import { planDecisions, rememberChoices, writeDecisions, writePlan } from '../../../src/workflows/decisions';
import { readFiles } from '../../builders/folders';
import { shop } from '../../builders/shop';

const ALWAYS = { range: {} };
const REDIS = 'Use Redis instead of Memcached for the carts, because it persists.';

let place;
let workspace;
beforeEach(async () => {
  place = shop();
  workspace = await place.workspace({ settings: place.settings });
});

/** A workspace is one run, and lists the transcripts once. */
const nextRun = () => place.workspace({ settings: place.settings });
const plan = async () => planDecisions(await nextRun(), place.project, ALWAYS);
const write = async (choices, shown) =>
  writeDecisions(await nextRun(), place.project, ALWAYS, choices, shown);
const about = ({ found }, words) =>
  found.find(({ decision }) => decision.quote.text.includes(words)).decision;

describe('a doubtful decision', () => {
  /** The project's evidence, as if the analysis were unsure of the move to MySQL. */
  async function evidence() {
    const read = (await plan()).evidence;
    const doubted = (decision) => ({ ...decision, sure: !decision.quote.text.includes('MySQL') });
    return {
      ...read,
      facts: read.facts.map((each) => ({ ...each, decisions: each.decisions.map(doubted) })),
    };
  }

  it('is only quoted in the log, once, and gets its entry and page when confirmed', async () => {
    const first = planPages(await evidence());
    const written = await withStore(workspace, place.project, (store) => writePlan(store, first));
    expect(written.join()).not.toContain('MySQL');
    const log = readFiles(place.vault)[first.log.path];
    expect(log).toMatch(/\[!question\]- [^]*> - “Replace SQLite with MySQL/);
    expect(log).not.toMatch(/^### .*MySQL/m);
    expect(reportRows(reportOf(first))).toContainEqual(['Doubtful', expect.stringMatching(/^1 more/)]);

    expect(planPages(await evidence())).toMatchObject({ log: undefined, open: [{ isTicked: false }] });
    const ticks = new Map([[about(first, 'MySQL').id, true]]);
    expect(planPages(await evidence(), { ticks })).toMatchObject({
      log: { entries: [{}], doubtful: [] },
      records: [{}],
    });
  });

  it('is not dismissed by being left unticked or filed elsewhere', async () => {
    const categories = new Map([[about(await plan(), 'MySQL').id, 'PI']]);
    await rememberChoices(workspace, await evidence(), { categories });
    expect((await readState(workspace, place.project)).decisions.size).toBe(0);
  });
});

it('remembers an edited title, masked, and names the page by it', async () => {
  const titles = new Map([[about(await plan(), 'MySQL').id, `Share one database ghp_${'a1B2'.repeat(9)}`]]);
  const { written } = await write({ titles });
  expect(written.join()).toContain('Share one database');
  expect(about(await plan(), 'MySQL')).toMatchObject({
    title: 'Share one database ‹masked›',
    titleBy: 'user',
  });
});

it('writes nothing when the plan is no longer the one that was shown', async () => {
  const shown = await plan();
  place.add(place.session('d', '2026-05-01T08:00:00Z').user(REDIS));
  const result = await write({}, shown);
  expect(result).toMatchObject({ written: [], hasChanged: true });
  expect((await write({}, result.plan)).written.join()).toContain('Redis');
});

it('knows a page and a log entry by session and time when the message has another key', async () => {
  const log = place.session('d', '2026-05-01T08:00:00Z').user(REDIS);
  place.add(log);
  const quests = () => Object.keys(readFiles(place.vault)).filter((path) => path.endsWith('.quest'));
  const before = about((await write()).plan, 'Redis').id;
  for (const path of quests()) rmSync(join(place.vault, path));
  place.addTranscript(place.repo.folder, log.id, log.jsonl().replace(/"uuid":"/g, '"uuid":"other-'));

  const again = await write();
  expect(about(again.plan, 'Redis').id).not.toBe(before);
  expect(again.written).toEqual([]);
});

it('takes a reason from the body of the commit, and shows no result that was undone', async () => {
  const reason = 'Redis suits the carts because Memcached forgets every cart on a restart.';
  const hash = place.repo.commit(`Move carts\n\n${reason}`, {
    at: '2026-05-01T08:05:00Z',
    files: { 'cart.ts': 'a' },
  });
  const log = place
    .session('d', '2026-05-01T08:00:00Z')
    .user('Use Redis instead of Memcached for the carts.');
  place.add(log.write('cart.ts', 'a').commit('Move carts', hash));
  const { plan: made } = await write();
  const page = readFiles(place.vault)[made.log.path];
  expect(page).toContain(`**Rationale:** “${reason}” (commit `);
  expect(page).not.toContain('80 ms');
});
