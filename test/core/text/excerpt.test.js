import { Buffer } from 'node:buffer';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeText, printable } from '../../../src/core/text/encoding';
import { hash } from '../../../src/core/text/hash';
import { sentences, shorten } from '../../../src/core/text/wording';
import { markupSoup, SEEDED } from '../../builders/markdown';

it('shortens at a word and marks the cut', () => {
  expect(shorten('keep the cache, drop the queue', 19)).toBe('keep the cache…');
  expect(shorten('short', 5)).toBe('short');
});

it('never passes the limit, splits a character or changes a word', () => {
  const whole = fc.property(markupSoup.map(printable), fc.integer({ min: 1, max: 30 }), (text, limit) => {
    const short = shorten(text, limit);
    expect(short.length).toBeLessThanOrEqual(limit);
    expect(short).not.toMatch(/\p{Cs}/u);
    expect(text.startsWith(short.replace(/…$/, ''))).toBe(true);
  });
  fc.assert(whole, SEEDED);
});

it('splits sentences, but not file names, abbreviations or numbered items', () => {
  expect(sentences('1. Edit app.ts, e.g. the top. Done?\n直した。次へ')).toEqual([
    '1. Edit app.ts, e.g. the top.',
    'Done?',
    '直した。',
    '次へ',
  ]);
});

it('leaves a terminal nothing to act on', () => {
  expect(printable('\u001b[31mred\u001b[0m\u001b]0;title\u0007\rnext\u202e\u009b')).toBe('red]0;title\nnext');
});

it('decodes a file however an editor saved it', () => {
  const utf16 = (text) => Buffer.from(text, 'utf16le');
  const text = '---\r\n한글';
  const files = [Buffer.from(`\ufeff${text}`), utf16(`\ufeff${text}`), utf16(text), utf16(text).swap16()];
  expect(files.map(decodeText)).toEqual(files.map(() => '---\n한글'));
});

it('keeps its hashes, which stored ids rely on', () => {
  expect(hash('questlog')).toMatchInlineSnapshot(`"3fed20804fc778e1"`);
});
