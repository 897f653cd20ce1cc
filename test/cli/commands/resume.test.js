import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readOverview } from '../../../src/workflows/overview';
import { questlog } from '../../builders/cli';
import { LAST_SESSION, RECAP, workedWeek } from '../../builders/worked-week';

function shopOnCommandLine() {
  const here = workedWeek();
  const run = (...args) => questlog([...args, '--vault', here.vault], { home: here.home });
  return { ...here, run };
}

describe('questlog resume', () => {
  it('tells the last session, its recap and what is open from quest files alone', async () => {
    const { home, shop, run } = shopOnCommandLine();
    await run('sync', '--project', shop.folder);
    for (const folder of ['.claude', '.cache', 'shop']) rmSync(join(home, folder), { recursive: true });

    const { stdout } = await run('resume');
    expect(stdout).toContain('2026-03-06 14:00 on coupons');
    expect(stdout).toContain(`The agent’s recap: “${RECAP}”`);
    expect(stdout).toContain(`$ cd ~/shop && claude --resume ${LAST_SESSION}`);
    expect((await run('resume', '--json')).json.projects).toMatchObject([
      { project: 'shop', open: [{ kind: 'check', text: 'npm test', session: LAST_SESSION, turn: 'T2' }] },
    ]);
  });

  it('remembers a tick, also for the overview, takes it back, and refuses an unknown id', async () => {
    const { shop, projects, workspace, run } = shopOnCommandLine();
    const resume = (...flags) => run('resume', '--project', shop.folder, ...flags);
    const issues = async () => (await readOverview(await workspace(), projects[0])).issues;
    const [, id] = /\[(\w+)\]/.exec((await resume()).stdout);

    expect((await resume('--done', id)).stdout).toContain('Nothing is open.');
    expect(await issues()).toEqual([]);
    expect((await resume('--reopen', id)).stdout).toContain(`[${id}]`);
    expect(await issues()).toHaveLength(1);
    const slip = await resume('--done', 'nothing');
    expect([slip.code, slip.stderr]).toEqual([
      2,
      expect.stringContaining('No open end has the id "nothing"'),
    ]);
  });
});

describe('questlog review', () => {
  it('gives the page’s path when it writes it and afterwards, with or without the project’s name', async () => {
    const { shop, run } = shopOnCommandLine();
    const review = (...flags) => run('review', '--until', '2026-03-08', '--json', ...flags);
    const page = 'Questlog/Reviews/Review 2026-03-02 to 2026-03-08 shop.md';

    expect((await review('--project', shop.folder)).json).toMatchObject({ page, status: 'new' });
    expect((await review()).json).toMatchObject({ page, status: 'exists' });
  });

  it('says what to try when the days are empty, or are given twice', async () => {
    const { shop, run } = shopOnCommandLine();

    const empty = await run('review', '--project', shop.folder, '--until', '2026-02-01');
    expect(empty.stdout).toMatch(/^No sessions or commits were found for Jan 26 – Feb 1, 2026. Try/);
    expect((await run('review', '--this-week', '--days', '3')).code).toBe(2);
  });
});
