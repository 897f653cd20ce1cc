import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FastPath } from '../../../src/core/agents/claude/fast-path';
import { transcript } from '../../builders/transcript';
import { READER_PROPERTIES } from './reader-properties';

it.each(Object.entries(READER_PROPERTIES))('%s', async (_, property) => {
  await fc.assert(property, { seed: 20260302, numRuns: 120 });
});

it('takes the fast path for the bulky records, and not for a prompt', () => {
  const built = transcript()
    .user('Go')
    .think('Hm')
    .agent('Yes')
    .read('a.ts')
    .edit('a.ts', 'a', 'b')
    .bash('ls')
    .progress();
  const isFast = (record) => {
    const line = Buffer.from(JSON.stringify(record));
    return new FastPath().read(line, 0, line.length) !== undefined;
  };
  expect(built.records.filter((record) => !isFast(record))).toEqual([built.records[0]]);
});
