import { expect, it } from 'vitest';
import { findReverts } from '../../../src/core/history/subject';

const cache = { hash: 'a'.repeat(40), subject: 'Add a cache', body: '' };
const after = (subject, body = '') => findReverts([cache, { hash: 'b'.repeat(40), subject, body }]);

it('follows the hash that a revert names, whatever its subject', () => {
  expect(after('Drop it again', `This reverts commit ${cache.hash}.`)).toMatchObject([
    { reverted: cache, subject: 'Add a cache' },
  ]);
});

it('follows the subject when a rebase has outdated the hash', () => {
  expect(after('Revert "Add a cache" (#9)', 'This reverts commit 1234567.')[0].reverted).toBe(cache);
  expect(after('revert(api): Add a cache')[0].reverted).toBe(cache);
});

it('still names what was reverted when that commit is not at hand', () => {
  expect(after('Revert "Use "fast" mode"')).toMatchObject([
    { reverted: undefined, subject: 'Use "fast" mode' },
  ]);
});

it('takes no other mention of reverting for a revert', () => {
  expect(after('Add a Revert "all" button')).toEqual([]);
});
