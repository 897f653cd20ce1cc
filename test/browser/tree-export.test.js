import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { pageOf } from '../../src/workflows/trees/export';
import { temporaryFolder } from '../builders/folders.js';
import { agent, questTree, user, variedTree } from '../builders/tree.js';
import { describeInBrowser } from './suite.js';
import { misfitsOf, treeOn } from './tree-on.js';

describeInBrowser('an exported page', (browser) => {
  async function open(trees, context) {
    const path = join(temporaryFolder(), 'tree.html');
    writeFileSync(path, pageOf(trees));
    const page = await browser().newPage({ permissions: ['clipboard-read', 'clipboard-write'], ...context });
    onTestFinished(() => page.close());
    await page.goto(pathToFileURL(path).href);
    return treeOn(page);
  }

  it('follows the system’s theme until it is toggled', async () => {
    const tree = await open([variedTree()], { colorScheme: 'dark' });
    const redOfBackground = () =>
      tree.root.evaluate((root) => Number(/\d+/.exec(getComputedStyle(root).backgroundColor)));

    expect(await redOfBackground()).toBeLessThan(60);
    await tree.button('Toggle theme').click();
    expect(await redOfBackground()).toBeGreaterThan(200);
  });

  it('is forbidden to load anything or to run another script', async () => {
    const { page } = await open([variedTree()]);

    const refused = await page.evaluate(
      () =>
        new Promise((resolve) => {
          const directives = [];
          document.addEventListener('securitypolicyviolation', ({ effectiveDirective }) => {
            if (directives.push(effectiveDirective) === 2) resolve(directives.sort());
          });
          new Image().src = 'beside.png';
          document.body.appendChild(document.createElement('script')).text = 'document.title = "ran"';
        }),
    );
    expect(refused).toEqual(['img-src', 'script-src-elem']);
  });

  it('offers several sessions in a list, and copies a link that opens at a turn of one', async () => {
    const other = questTree([user('Fix </title> the <b>login</b>'), agent('Fixed.')], {
      goal: 'Fix <b>login</b>',
    });
    const tree = await open([variedTree(), other]);

    await tree.page.getByRole('combobox', { name: 'Session' }).selectOption('Fix <b>login</b>');
    await tree.root.getByRole('heading', { name: 'Fix <b>login</b>' }).waitFor();
    await tree.click('T2');
    await tree.button('Copy link').click();
    await expect.poll(tree.clipboard).toMatch(/tree\.html#2\/T2$/);
    const link = await tree.clipboard();
    await tree.page.goto('about:blank');
    await tree.page.goto(link);
    expect(await tree.drawer.textContent()).toContain('Fixed.');
  });

  it('marks decisions and what a model wrote, and lacks what needs a vault', async () => {
    const tree = await open([variedTree()]);

    await tree.click('T17');
    expect(await tree.row('T17').locator('[data-class=decision]').count()).toBe(1);
    expect(await tree.drawer.textContent()).toContain('DecisionKeep prices in cents');
    await tree.click('T27');
    expect(await tree.drawer.textContent()).toMatch(/Insight \(model-written\).*Judged by a model/);
    expect(await tree.root.getByRole('combobox').count()).toBe(0);
    expect(await tree.button('Forget session').count()).toBe(0);
  });

  it('fits a phone, with the drawer below the tree', async () => {
    const tree = await open([variedTree()], { viewport: { width: 340, height: 800 } });

    expect(await misfitsOf(tree)).toEqual([]);
    expect(await tree.root.evaluate((root) => root.scrollWidth)).toBe(340);
    await tree.click('T7');
    const [canvas, drawer] = [await tree.canvas.boundingBox(), await tree.drawer.boundingBox()];
    expect(drawer.y).toBeCloseTo(canvas.y + canvas.height, 0);
    expect((await tree.shape('T7').boundingBox()).y).toBeLessThan(drawer.y);
  });

  it('draws a session without turns', async () => {
    const tree = await open([questTree([])]);

    await tree.page.keyboard.press('ArrowDown');
    expect(await tree.root.locator('.questlog-particulars').textContent()).toContain('0 turns');
  });
});
