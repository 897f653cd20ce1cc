// What the tree and its drawer make of a turn, on trees whose verdicts are given outright.
import { expect, it, onTestFinished } from 'vitest';
import { pageOf } from '../../src/workflows/trees/export';
import { agent, call, event, questTree, user } from '../builders/tree.js';
import { screenshot } from '../host/driver.js';
import { describeInBrowser } from './suite.js';
import { treeOn } from './tree-on.js';

const withTurn = (node, changes) => ({ ...node, turn: { ...node.turn, ...changes } });
const task = (id, text, status) => ({ id, text, status });

const SUBAGENT = {
  calls: [
    call('Edit', 'src/tax.ts', { input: '- 19\n+ rate' }),
    call('Bash', 'npm test', { status: 'failed', output: '1 failed' }),
    call('Bash', 'git commit', { commits: [{ hash: 'abc1234def', subject: 'Read the tax rate' }] }),
  ],
  callCount: 14,
  report: 'The rate now comes from the region.',
};

const TREE = questTree(
  [
    user('Add coupons to the cart'),
    agent('Planning', [
      call('TodoWrite', '', {
        tasks: [task('1', 'Fix the tax', 'pending'), task('2', 'Add coupons', 'pending')],
      }),
    ]),
    agent('', [call('Task', 'Fix the tax rate', { subagent: SUBAGENT })]),
    agent('One is done', [call('TaskUpdate', '1', { tasks: [task('1', 'Fix the tax', 'completed')] })]),
    user('Hm, the total looks high', {
      doubtful: 'correction',
      refs: ['T4'],
      evidence: 'It follows an edit.',
    }),
    withTurn(event('compaction'), { summary: 'Tax is fixed, and coupons are next.' }),
    withTurn(agent('It is up for review.'), {
      recap: 'Coupons wait for a reviewer.',
      pullRequests: [
        { url: 'javascript:alert(1)', number: 6 },
        { url: 'https://example.com/shop/pull/7', number: 7, title: 'Add <b>coupons</b>' },
      ],
    }),
  ],
  { agent: 'codex' },
);

describeInBrowser('the drawer', (browser) => {
  async function open(turn, shown = TREE) {
    const page = await browser().newPage({ viewport: { width: 1400, height: 800 } });
    onTestFinished(() => page.close());
    await page.goto(`about:blank#${turn}`);
    await page.setContent(pageOf([shown]));
    const tree = treeOn(page);
    await tree.drawer.waitFor();
    await screenshot(`drawer-${turn}`, page);
    const section = (name) => tree.drawer.locator('section', { has: page.getByRole('heading', { name }) });
    return { ...tree, section };
  }

  it('shows a subagent’s work under its call, and counts its commit', async () => {
    const { drawer, root } = await open('T3');

    await drawer.getByText('The subagent’s work: 3 of 14 calls').waitFor();
    expect(await drawer.locator('.questlog-subagent summary').allTextContents()).toEqual([
      'Editsrc/tax.tsok',
      'Bashnpm testfailed',
      'Bashgit commitok',
    ]);
    expect(await drawer.innerText()).toContain(SUBAGENT.report);
    expect(await root.locator('.questlog-particulars').textContent()).toMatch(/^Codex · .* 1 commit/);
  });

  it('shows the whole task list as a turn left it', async () => {
    const { section } = await open('T4');
    expect(await section('task list').locator('li').allTextContents()).toEqual([
      'doneFix the tax',
      'to doAdd coupons',
    ]);
  });

  it('gives a summary and a recap as the agent’s, and links only to a pull request on the web', async () => {
    const { section, page, row } = await open('T6');
    expect(await section('The agent’s summary').textContent()).toContain('coupons are next');

    await page.keyboard.press('ArrowDown');
    expect(await section('The agent’s recap').textContent()).toContain('wait for a reviewer');
    const link = section('Pull requests').getByRole('link');
    expect([await link.textContent(), await link.getAttribute('href')]).toEqual([
      '#7 Add <b>coupons</b>',
      'https://example.com/shop/pull/7',
    ]);
    expect(await row('T7').textContent()).toContain('2 pull requests');
    await page.emulateMedia({ colorScheme: 'dark' });
    await screenshot('drawer-T7', page);
  });

  it('draws a doubtful correction as doubtful, and explains the shape only where it occurs', async () => {
    const { root, row, heading, section } = await open('T5');
    const inLegend = (tree) => tree.locator('.questlog-legend').getByText('possible correction').isVisible();

    expect(await heading()).toBe('T5 possible correction');
    expect(await row('T5').getAttribute('data-class')).toBe('doubtful');
    expect(await section('Verdict').textContent()).toContain(
      'too weak to count it as one. It follows an edit.',
    );
    expect(await inLegend(root)).toBe(true);
    expect(await inLegend((await open('T1', questTree([user('Add coupons')]))).root)).toBe(false);
  });
});
