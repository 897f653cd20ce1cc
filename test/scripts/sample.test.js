import { expect, it } from 'vitest';
import { makeDemo } from '../../scripts/sample/demo.mjs';
import { SECRET } from '../../scripts/sample/index.mjs';
import { CATEGORIES } from '../../src/core/analysis/decisions/decision';
import { DETOUR_CLASSES } from '../../src/core/analysis/detours/tree';
import { readFiles, temporaryFolder } from '../builders/folders';

const { vault, sample, questlog } = makeDemo(temporaryFolder());
const json = (...args) => JSON.parse(questlog(...args, '--json'));

it('is found by the default range, and gives a note for each block with commits', () => {
  questlog('reconstruct');
  const notes = Object.entries(readFiles(vault)).filter(([path]) => path.startsWith('Notes/'));
  expect(notes.map(([path]) => / - (\S+) - /.exec(path)[1])).toEqual(
    [0, 1, 1, 2, 4, 5, 6].map((day) => sample.days[day]),
  );
  expect(notes.at(-1)[1]).toContain('TODO: let invites expire');
});

it('shows every class of detour in one session', () => {
  const [{ nodes }] = json('tree', sample.sessions.showcase.path).trees;
  expect(new Set(nodes.map((node) => node.class))).toEqual(new Set(['normal', ...DETOUR_CLASSES]));
});

it('holds decisions of every category', () => {
  const { decisions } = json('decisions', '--dry-run');
  expect(new Set(decisions.map(({ category }) => category))).toEqual(new Set(CATEGORIES));
});

it('teaches two lessons that recur in three sessions', () => {
  expect(questlog('lessons', '--dry-run').match(/in 3 sessions/g)).toHaveLength(2);
});

it('holds a secret that gets masked', () => {
  expect(Object.values(readFiles(sample.transcriptFolder)).join()).toContain(SECRET);
  expect(json('tree', sample.sessions.sharing.path).trees[0].nodes[0].text).toContain('the token ‹masked›');
});
