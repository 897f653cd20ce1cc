import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readQuickly } from '../../../src/core/agents/claude/fast-path';
import { toRecord } from '../../../src/core/agents/claude/record';
import { transcript } from '../../builders/transcript';
import { READER_PROPERTIES } from './reader-properties';

it.each(Object.entries(READER_PROPERTIES))('%s', async (_, property) => {
  await fc.assert(property, { seed: 20260302, numRuns: 120 });
});

const quickly = (json) => readQuickly(Buffer.from(json), 0, Buffer.byteLength(json));

it('takes the fast path for every record, whatever its keys, their order and its language', () => {
  const { records } = transcript({ cwd: '/home/dev/메모' })
    .user('\ufeffGrüße 🎉')
    .think('Hm')
    .read('a.ts')
    .edit('ä.ts', 'a', '日本')
    .ask('どちら?', ['é', 'b'], 'é')
    .bash('ls', '\x1b[1m✓')
    .progress();
  for (const record of records) {
    const reordered = Object.fromEntries([['newKey', 1], ...Object.entries(record).reverse()]);
    expect(quickly(JSON.stringify(reordered))).toEqual(toRecord(record));
  }
});

it('leaves escaped characters, which look like bytes once parsed, to the plain path', () => {
  expect(quickly(String.raw`{"type":"user","message":{"content":"\u00c3\u00a9 é"}}`)).toBeUndefined();
});
