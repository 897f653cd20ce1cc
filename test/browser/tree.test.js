// What the pane and the exported page have in common, tried in both.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { questlog } from '../builders/cli.js';
import { addRounds, COUPONS, couponSession } from '../builders/coupon-session.js';
import { transcript } from '../builders/transcript.js';
import { project, world } from '../builders/workspace.js';
import { startApp } from './app.js';
import { describeInBrowser } from './suite.js';
import { middleOf, misfitsOf, treeOn } from './tree-on.js';

async function inExport(browser, { home }, path, context) {
  const out = join(home, 'tree.html');
  await questlog(['tree', path, '--out', out, '--no-open'], { home });
  const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'], ...context });
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => faults.push(message.text()));
  await page.goto(pathToFileURL(out).href);
  page.on('request', (request) => faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  return page;
}

async function inPane(browser, { home, vault }, _path, context) {
  const settings = { projects: [project({ slug: 'shop', repositories: ['/work/shop'] })] };
  const app = await startApp(browser, { home, vault, settings, context });
  await app.runCommand('Open the latest session');
  return app.page;
}

const soon = (read) => expect.poll(read, { timeout: 15_000 });
const opacityOf = (locator) => locator.evaluate((element) => getComputedStyle(element).opacity);

/** From now on. The result reads the latest animation, as `T8 questlog-pulse`. */
async function watchAnimations({ canvas }) {
  const seen = await canvas.evaluateHandle((svg) => {
    const seen = [];
    svg.addEventListener('animationstart', ({ target, animationName }) => {
      seen.push(`${target.parentNode.dataset.key} ${animationName}`);
    });
    return seen;
  });
  return () => seen.evaluate((seen) => seen.at(-1));
}

describeInBrowser('a quest tree', (browser) => {
  describe.each([
    ['in the export', inExport],
    ['in the pane', inPane],
  ])('%s', (_place, openIn) => {
    async function open(log = couponSession(), context = {}) {
      const place = world();
      const path = place.addTranscript(log.cwd, log.id, log.jsonl());
      const tree = treeOn(
        await openIn(browser(), place, path, { viewport: { width: 1500, height: 900 }, ...context }),
      );
      await tree.row('T1').waitFor();
      return tree;
    }

    it('tells the story on its first screen, with detours to either side of the spine', async () => {
      const tree = await open();
      const xOf = async (name) => (await middleOf(tree.shape(name))).x;

      expect(await tree.root.getByRole('heading', { level: 1 }).textContent()).toContain('Add coupons');
      expect(await tree.root.locator('.questlog-particulars').textContent()).toContain(
        '28 turns · 1 commit · in shop',
      );
      expect(await tree.root.locator('.questlog-particulars').textContent()).toMatch(/^Claude Code · /);
      const words = (await tree.canvas.locator('text').allTextContents()).join('\n');
      for (const expected of [
        'command not found',
        'use floats',
        'Survey the pricing',
        'T21 abandoned',
        'commitAdd coupons',
      ]) {
        expect(words).toContain(expected);
      }
      for (const left of ['T19', 'T20']) expect(await xOf(left)).toBeLessThan(await xOf('T1'));
      for (const right of ['T8', 'T9']) expect(await xOf(right)).toBeGreaterThan(await xOf('T1'));
      for (const kind of ['flow', 'back-edge', 'backtrack', 'wasted']) {
        expect(await tree.canvas.locator(`[data-kind=${kind}]`).count()).toBeGreaterThan(0);
      }
      expect(await misfitsOf(tree)).toEqual([]);
      expect(await tree.root.locator('.questlog-minimap').isVisible()).toBe(false);
    });

    it('keeps Korean, emoji and markup inside their labels as plain text, at any width', async () => {
      const log = transcript({ id: COUPONS, cwd: '/work/shop' });
      log.user('장바구니에 쿠폰을 추가하고 할인 금액을 영수증에도 보여 주세요 👩‍👩‍👧 '.repeat(3));
      log
        .write(`src/${'価格計算'.repeat(12)}.ts`, 'x')
        .write('src/b.ts', 'y')
        .write(`src/${'価格計算'.repeat(12)}.ts`, 'z', 'x');
      log.user(`</script><img src=x onerror="document.title='ran'"> <!-- ${'W'.repeat(90)}`).agent('Done.');
      const tree = await open(log);

      for (const width of [1500, 1100, 700]) {
        await tree.page.setViewportSize({ width, height: 900 });
        await soon(
          async () => (await tree.viewBox())[2] - (await tree.canvas.boundingBox()).width,
        ).toBeCloseTo(0, -0.5);
        expect(await misfitsOf(tree)).toEqual([]);
      }
      await tree.click('T5');
      expect(await tree.drawer.textContent()).toContain('</script><img src=x onerror=');
      expect(await tree.root.locator('img').count()).toBe(0);
    });

    it('expands a capsule in place, and folds it again', async () => {
      const tree = await open();
      const before = await middleOf(tree.shape('T2–T7'));

      await tree.click('T2–T7');
      expect(await tree.row('T2–T7').getAttribute('aria-expanded')).toBe('true');
      expect(await tree.row('T5').textContent()).toContain('zebra.ts');
      expect((await middleOf(tree.shape('T2–T7'))).y).toBe(before.y);
      await tree.click('T2–T7');
      expect(await tree.row('T5').count()).toBe(0);
    });

    it('shows a tooltip and the incident edges of the node under the pointer', async () => {
      const tree = await open();
      const { x, y } = await middleOf(tree.shape('T9'));

      await tree.page.mouse.move(x, y);
      expect(await tree.root.getByRole('tooltip').textContent()).toMatch(/T9 · retry.*python3 check/);
      expect(await tree.canvas.locator('.is-incident[data-ref]').getAttribute('data-ref')).toBe('T8');
      expect(await tree.canvas.locator('.is-incident[data-kind=flow]').count()).toBe(2);
      await tree.page.mouse.move(x, y - 150);
      await tree.root.getByRole('heading', { level: 1 }).hover();
      expect(await tree.root.getByRole('tooltip').count()).toBe(0);
      expect(await tree.canvas.locator('.is-incident').count()).toBe(0);
    });

    it('zooms at the cursor, pans by dragging, and answers 0, + and -', async () => {
      const tree = await open();
      const { mouse, keyboard } = tree.page;
      const home = await tree.viewBox();
      const at = await middleOf(tree.shape('T8'));

      await mouse.move(at.x, at.y);
      await mouse.wheel(0, -300);
      await soon(async () => (await tree.viewBox())[2]).toBeLessThan(home[2]);
      expect(await middleOf(tree.shape('T8'))).toEqual({
        x: expect.closeTo(at.x, -0.5),
        y: expect.closeTo(at.y, -0.5),
      });

      await mouse.down();
      await mouse.move(at.x - 90, at.y + 50, { steps: 4 });
      await mouse.up();
      const moved = await middleOf(tree.shape('T8'));
      expect(moved).toEqual({ x: expect.closeTo(at.x - 90, -0.5), y: expect.closeTo(at.y + 50, -0.5) });
      expect(await tree.drawer.count()).toBe(0);

      await keyboard.down('Shift');
      await mouse.wheel(0, 60);
      await keyboard.up('Shift');
      await soon(async () => (await middleOf(tree.shape('T8'))).y).toBeCloseTo(moved.y - 60, -0.5);

      await keyboard.press('0');
      expect(await tree.viewBox()).toEqual(home);
      await keyboard.press('+');
      expect((await tree.viewBox())[2]).toBeCloseTo(home[2] / 1.25);
      await keyboard.press('-');
      await tree.button('Zoom out').click();
      expect((await tree.viewBox())[2]).toBeCloseTo(home[2] * 1.25);
      await tree.button('Reset the view').click();
      expect(await tree.viewBox()).toEqual(home);
    });

    it('opens a turn in the drawer, and copies its insight, all insights and the resume command', async () => {
      const tree = await open();

      await tree.click('T8');
      expect(await tree.heading()).toBe('T8 dead end');
      expect(await tree.drawer.locator('details').innerText()).toMatch(
        /Bash[^]*python check.py[^]*sh: python: command not found/,
      );
      const snippet = await tree.drawer.locator('.questlog-snippet pre').textContent();
      await tree.button('Copy insight').click();
      await soon(tree.status).toBe('Copied the insight');
      expect(await tree.clipboard()).toBe(snippet);

      await tree.button('Copy all insights').click();
      await soon(tree.clipboard).toContain(`## Dead ends\n\n${snippet}`);
      await tree.button('Copy resume command').click();
      await soon(tree.clipboard).toBe(`cd /work/shop && claude --resume ${COUPONS}`);
      await tree.page.keyboard.press('c');
      await soon(tree.clipboard).toBe(snippet);
      await tree.button('Close').click();
      expect(await tree.drawer.count()).toBe(0);
    });

    it('centres and pulses a ref, from its chip or its edge, even inside a capsule', async () => {
      const tree = await open();
      const animation = await watchAnimations(tree);
      const expectCentred = async (name) => {
        await soon(animation).toBe(`${name} questlog-pulse`);
        expect((await middleOf(tree.shape(name))).y).toBeCloseTo((await middleOf(tree.canvas)).y, -0.5);
      };

      const onEdge = await tree.canvas.locator('[data-ref=T21] .questlog-course').evaluate((path) => {
        const { x, y } = path
          .getPointAtLength(path.getTotalLength() * 0.7)
          .matrixTransform(path.getScreenCTM());
        return { x, y };
      });
      await tree.page.mouse.click(onEdge.x, onEdge.y);
      await expectCentred('T21');

      expect(await tree.row('T15').count()).toBe(0);
      await tree.click('T20');
      await tree.drawer.getByRole('button', { name: 'T15' }).click();
      await expectCentred('T15');
      expect(await tree.heading()).toBe('T20 reversal');
    });

    it('holds the pulse still for someone who asks for less motion', async () => {
      const tree = await open(undefined, { reducedMotion: 'reduce' });
      const animation = await watchAnimations(tree);

      await tree.page.keyboard.press('n');
      await soon(animation).toBe('T8 questlog-hold');
    });

    it('dims what a filter chip leaves out', async () => {
      const tree = await open();

      await tree.button('retry 1').click();
      expect(await tree.button('retry 1').getAttribute('aria-pressed')).toBe('true');
      expect([await opacityOf(tree.row('T9')), await opacityOf(tree.row('T8'))]).toEqual(['1', '0.15']);
      expect(await opacityOf(tree.canvas.locator('[data-kind=backtrack]'))).toBe('0.15');
      await tree.button('dead end 1').click();
      expect(await opacityOf(tree.row('T8'))).toBe('1');
      await tree.page.keyboard.press('Escape');
      expect(await tree.canvas.locator('.is-dimmed').count()).toBe(0);
    });

    it('searches folded turns and their calls', async () => {
      const tree = await open();

      await tree.page.keyboard.press('/');
      await tree.page.keyboard.type('ZEBRA');
      expect(await tree.root.getByRole('search').textContent()).toBe('1 match');
      expect([await opacityOf(tree.row('T2–T7')), await opacityOf(tree.row('T1'))]).toEqual(['1', '0.15']);
      await tree.page.keyboard.press('Enter');
      expect(await tree.heading()).toBe('T5 agent');
    });

    it('steps through the detours and round again', async () => {
      const tree = await open();

      await tree.button('Next detour').click();
      await tree.page.keyboard.press('n');
      expect(await tree.heading()).toBe('T9 retry');
      expect(await tree.root.getByRole('search').textContent()).toBe('2 of 5 detours');
      await tree.page.keyboard.press('p');
      await tree.button('Previous detour').click();
      expect(await tree.heading()).toBe('T24 backtrack');
    });

    it('works by keyboard alone, and names the current row to a screen reader', async () => {
      const tree = await open();
      const after = async (...keys) => {
        for (const key of keys) await tree.page.keyboard.press(key);
        expect(await tree.canvas.getAttribute('aria-activedescendant')).toBe(
          await tree.selected.getAttribute('id'),
        );
        return tree.selected.locator('desc').textContent();
      };

      expect(await after('ArrowDown')).toMatch(/^T1 · you/);
      expect(await after('ArrowDown', 'ArrowRight', 'ArrowDown')).toMatch(/^T2 · agent/);
      expect(await after('ArrowLeft')).toMatch(/^T2–T7 · 6 turns · subagent/);
      expect(await after('ArrowDown', 'Enter', 'ArrowDown')).toMatch(/^T9 · retry · back to T8/);
      expect(await tree.heading()).toBe('T9 retry');
      await tree.page.keyboard.press('Tab');
      expect(await tree.drawer.locator(':focus').count()).toBe(1);
      expect(await after('Escape', 'End')).toMatch(/^T28 /);
      expect(await tree.drawer.count()).toBe(0);
      expect(await after('Home')).toMatch(/^T1 /);
    });

    it('has a minimap when the detours outrun the screen, and draws only what is near', async () => {
      const tree = await open(addRounds(couponSession(), 40));
      const minimap = await tree.root.locator('.questlog-minimap').boundingBox();
      expect(await tree.row('T228').count()).toBe(0);

      await tree.page.mouse.click(minimap.x + 10, minimap.y + minimap.height - 2);
      expect([await tree.row('T228').count(), await tree.row('T1').count()]).toEqual([1, 0]);
      const [, bottom] = await tree.viewBox();
      await tree.page.keyboard.press('PageUp');
      const [, pageUp] = await tree.viewBox();
      expect(pageUp).toBeLessThan(bottom - 400);
      await tree.page.keyboard.press('Shift+ArrowUp');
      expect((await tree.viewBox())[1]).toBeCloseTo(pageUp - 80);
      await tree.page.mouse.wheel(0, -100);
      await soon(async () => (await tree.viewBox())[1]).toBeCloseTo(pageUp - 180);
    });
  });
});
