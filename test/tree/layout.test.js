import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DETOUR_CLASSES } from '../../src/core/analysis/detours/tree';
import { arrangeToFit, layOut } from '../../src/tree/layout/layout';
import { clip, wrap } from '../../src/tree/layout/text-fit';
import { agent, call, event, longTree, questTree, routine, user, variedTree } from '../builders/tree.js';

/** Seven pixels a character, and twice that for Korean, Japanese, Chinese and emoji. */
const measure = (text) => [...text].reduce((sum, sign) => sum + (sign.codePointAt(0) >= 0x2e80 ? 14 : 7), 0);

function firstScreen(tree, { width = 1200, height = 700, ...changes } = {}) {
  return layOut(tree, { ...arrangeToFit(tree, { width, height }, measure), ...changes }, width, measure);
}

const capsulesOf = ({ rows }) => rows.flatMap(({ capsule }) => (capsule ? capsule.range + capsule.rest : []));
const shownOf = ({ rows }) => rows.flatMap(({ step }) => (step.kind === 'turn' ? step.key : []));

describe('fitting text', () => {
  it('breaks at spaces, then within paths, and clips the last line', () => {
    expect(wrap('keep the prices in whole cents', [112, 70], 'words', measure)).toEqual([
      'keep the prices',
      'in whole…',
    ]);
    expect(wrap('src/checkout/receipt.ts', [112, 112], 'words', measure)).toEqual([
      'src/checkout/',
      'receipt.ts',
    ]);
  });

  it('counts wide characters at their width and never splits one', () => {
    expect(wrap('価格は整数で持つ', [70, 70], 'words', measure)).toEqual(['価格は整数', 'で持つ']);
    expect(clip('🍎🍐🍊🍋', 40, 'words', measure)).toBe('🍎🍐…');
  });
});

describe('the first screen', () => {
  it('folds runs into capsules that name their turns and their topic', () => {
    expect(capsulesOf(firstScreen(variedTree()))).toEqual([
      'T2–T6 · 5 turns · read part-0.ts +2',
      'T9–T13 · 5 turns · searching for taxRate',
      'T14–T16 · 3 turns · edited part-0.ts +2',
      'T20–T22 · 3 turns · edited part-0.ts +2',
      'T24–T25 · 2 turns · edited part-0.ts +1',
      'T28–T30 · 3 turns · edited part-0.ts +1',
    ]);
  });

  it('gives up the agent’s replies first, then plain requests, and keeps decisions and detours', () => {
    const round = (verdict) => [
      user('Please add one more price rule', verdict),
      routine(3),
      agent('The rule is added.'),
    ];
    const tree = questTree(
      [round(), round(), round({ decision: 'Cents' }), round({ class: 'correction' }), round()].flat(),
    );
    const shownAt = (height) => shownOf(firstScreen(tree, { height }));

    expect(shownAt(900)).toEqual(['T1', 'T5', 'T6', 'T10', 'T11', 'T15', 'T16', 'T20', 'T21', 'T25']);
    expect(shownAt(280)).toEqual(['T1', 'T6', 'T11', 'T16', 'T21', 'T25']);
    expect(shownAt(190)).toEqual(['T1', 'T11', 'T16', 'T25']);
  });

  it('holds a thousand turns with few detours', () => {
    const rounds = Array.from({ length: 100 }, (_, index) => [
      user(`Request ${index} of a long day`, index % 20 === 5 ? { class: 'correction' } : {}),
      ...routine(9),
    ]);
    expect(firstScreen(questTree(rounds)).height).toBeLessThanOrEqual(700);
  });

  it('runs on below the screen rather than hide a detour', () => {
    const tree = longTree(2000);
    const detours = tree.nodes.filter((node) => node.class !== 'normal').map(({ turn }) => turn.id);
    expect(shownOf(firstScreen(tree))).toEqual(expect.arrayContaining(detours));
  });

  it('marks the commits, compactions and subagents of folded turns', () => {
    const commit = (subject) => agent('', [call('Bash', 'git commit', { commits: [{ subject }] })]);
    const turns = [
      user('Go'),
      commit('One'),
      event('compaction'),
      agent('', [call('Task', 'Survey')]),
      commit('Two'),
    ];
    const { label } = firstScreen(questTree(turns), { lightestShown: 100 }).rows[1];

    expect(label.lines.map(({ caption, text }) => [caption, text])).toEqual([
      ['2 commits', 'Two'],
      ['compaction', ''],
      ['subagent', 'Survey'],
    ]);
  });
});

describe('edges', () => {
  const linksOf = (kind) =>
    firstScreen(variedTree())
      .edges.filter((edge) => edge.kind === kind)
      .map(({ from, to }) => `${from.step.key}>${to.step.key}`);

  it('lead back from a detour to its ref, or to the capsule that holds it', () => {
    expect(linksOf('back-edge')).toEqual(['T8>T7', 'T17>from-T14', 'T18>from-T14', 'T27>from-T24']);
    expect(linksOf('backtrack')).toEqual(['T23>T19']);
  });

  it('let an abandoned branch end, and go on from where it began', () => {
    expect(linksOf('flow')).toEqual(expect.arrayContaining(['T18>T19', 'T19>from-T20', 'T18>T23']));
    expect(linksOf('flow')).not.toContain('from-T20>T23');
  });
});

describe('any tree at any width', () => {
  const words = fc.string({
    unit: fc.constantFrom('cart ', 'W', '가격 ', '価格', '🍎', 'a/b/', '\n'),
    maxLength: 40,
    size: 'max',
  });
  const verdict = fc.record({
    class: fc.oneof({ arbitrary: fc.constant('normal'), weight: 4 }, fc.constantFrom(...DETOUR_CLASSES)),
    refs: fc.array(fc.integer({ min: -9, max: -1 }), { maxLength: 2 }),
    abandoned: fc.constantFrom(true, ...Array(6)),
    decision: fc.option(words, { nil: undefined, freq: 2 }),
    highlight: words,
  });
  const calls = fc.array(
    fc.tuple(
      fc.constantFrom('Edit', 'Bash', 'Task'),
      words,
      fc.constantFrom({}, { commits: [{ subject: 'Add' }] }),
    ),
    { maxLength: 2 },
  );
  const turn = fc.oneof(
    fc.tuple(words, verdict).map(([text, own]) => user(text, own)),
    fc.tuple(words, calls, verdict).map(([text, made, own]) =>
      agent(
        text,
        made.map((parts) => call(...parts)),
        own,
      ),
    ),
    verdict.map((own) => event('compaction', own)),
  );
  const layouts = fc
    .record({
      turns: fc.array(turn, { maxLength: 40, size: 'max' }),
      width: fc.integer({ min: 260, max: 2400 }),
      height: fc.integer({ min: 100, max: 1400 }),
      opened: fc.constantFrom(new Set(), new Set(['T3', 'T12'])),
    })
    .map(({ turns, ...screen }) => ({ turns, ...firstScreen(questTree(turns), screen) }));
  const holds = (check) => fc.assert(fc.property(layouts, check), { seed: 3, numRuns: 200 });

  it('has no two shapes or labels that overlap, and none outside the pane', () => {
    const overlap = (a, b) =>
      a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    holds(({ rows, frame }) => {
      const boxes = rows.flatMap(({ shape, label }) => (label ? [shape, label] : [shape]));
      expect(boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b)))).toEqual([]);
      expect(boxes.filter(({ x, width }) => x < frame.left || x + width > frame.left + frame.width)).toEqual(
        [],
      );
    });
  });

  it('has every label inside its box', () => {
    holds(({ rows }) => {
      for (const { capsule, shape, label } of rows) {
        if (capsule) expect(measure(capsule.range + capsule.rest)).toBeLessThan(shape.width);
        for (const { indent, text } of label?.lines ?? [])
          expect(indent + measure(text)).toBeLessThan(label.width);
      }
    });
  });

  it('has every turn exactly once and in order, and no detour in a capsule', () => {
    holds(({ rows, turns }) => {
      const steps = rows.map(({ step }) => step).filter(({ isOpen }) => !isOpen);
      expect(steps.flatMap(({ nodes }) => nodes.map(({ turn }) => turn.id))).toEqual(
        turns.map((_, at) => `T${at + 1}`),
      );
      const folded = steps.flatMap(({ kind, nodes }) => (kind === 'run' ? nodes : []));
      expect(folded.filter((node) => node.class !== 'normal')).toEqual([]);
    });
  });
});
