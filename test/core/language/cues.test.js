import { describe, expect, it } from 'vitest';
import { findCue, PACKS, passageOf, readPassage, splitAtCue } from '../../../src/core/language/cues';
import { compilePhrases } from '../../../src/core/language/phrases';
import { ownSentences, withoutDocument } from '../../../src/core/language/prose';

const matches = (phrases, text, isLatin = true) => compilePhrases(phrases, { isLatin }).test(text);

describe('the phrase notation', () => {
  it.each([
    ['use', 'we use it', 'the user'],
    ['renam*', 'renaming', 'name'],
    ['move … into', 'move the parser into core', 'move it\ninto core'],
    ['the _ approach', 'the lazy approach', 'the approach'],
    ['^no$', 'well\nno!', 'no idea'],
    ['port #', 'port 8080', 'port side'],
    ['never!( mind)', 'never again', 'never mind'],
    ['do ?not', 'donot', 'do it not'],
    ['main.ts', 'see main.ts', 'see mainxts'],
    ['ok but', 'ok, but', 'ok. but'],
  ])('lets "%s" match "%s" but not "%s"', (phrase, hit, miss) => {
    expect([matches(phrase, hit), matches(phrase, miss)]).toEqual([true, false]);
  });

  it('makes spaces optional in Korean, and still finds the start of a word', () => {
    const found = ['안 돼', '안돼', '동안 돼'].map((text) => matches('<안 돼', text, false));
    expect(found).toEqual([true, true, false]);
  });

  const lists = PACKS.flatMap((pack) =>
    Object.values(pack)
      .filter((job) => typeof job === 'object')
      .flatMap((job) => Object.values(job).flat(2))
      .map((phrases) => compilePhrases(phrases, pack)),
  );

  it('gives every list of every pack a pattern with no unbounded repeat', () => {
    const unbounded = /(?<!\\)[*+]|\{\d+,\}/;
    expect(lists.filter(({ source }) => unbounded.test(source.replace(/\[[^\]]*\]/g, '')))).toEqual([]);
  });

  it('lets no list match the empty text', () => {
    expect(lists.filter((pattern) => pattern.test(''))).toEqual([]);
  });
});

describe('a writer’s own prose', () => {
  it('leaves out code, logs, quotations and the output of a command', () => {
    const text = [
      'This fails. Can you look?',
      '```js',
      'use(strict)',
      '```',
      '> You should never do this',
      'TypeError: total is not a function',
      '$ make',
      'you should run clean first',
      '',
      '- Keep it small, e.g. one file.',
    ].join('\n');
    expect(ownSentences(text)).toEqual(['This fails.', 'Can you look?', 'Keep it small, e.g. one file.']);
  });

  it('keeps the start and the end of a huge message', () => {
    const sentences = ownSentences(`First words.\n${'word '.repeat(200_000)}\nLast words.`);
    expect([sentences[0], sentences.at(-1)]).toEqual(['First words.', 'Last words.']);
  });

  it('ends where a pasted document starts', () => {
    const document = '# Rules\n\nAlways use tabs.\n\n'.repeat(80);
    expect(withoutDocument(`Translate this:\n${document}`)).toBe('Translate this:\n');
  });

  it('holds no cue in a code span', () => {
    const undo = (pack) => pack.corrections.undo;
    expect(findCue(readPassage('Document `git revert` as well.'), undo)).toBeUndefined();
    expect(findCue(passageOf(['Fine.', 'Now REVERT it.']), undo)).toMatchObject({
      sentence: 'Now REVERT it.',
    });
  });

  it('is cut at a cue as written, though spelling changes its length', () => {
    expect(splitAtCue('Größe prüfen, weil es zählt', (pack) => pack.decisions.reason)).toEqual({
      before: 'Größe prüfen, ',
      after: ' es zählt',
    });
  });
});
