import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import YAML from 'yaml';
import { printable } from '../../../src/core/text/encoding';
import { readProperties, splitPage, writeProperties } from '../../../src/core/text/properties';
import { oneLine } from '../../../src/core/text/wording';
import { markupSoup, SEEDED } from '../../builders/markdown';

const texts = markupSoup.map((text) => oneLine(printable(text))).filter(Boolean);
const SESSION = '0a1b2c3d-1111-4222-8333-444455556666';

describe('writing properties', () => {
  it('puts lists on one line, quotes hashes and leaves dates typed', () => {
    const properties = {
      date: '2026-03-14',
      sessions: [SESSION, 'second'],
      commits: ['abcdef1', '1234567', '12e4567'],
      note: { link: '[[Notes/Start|Start]]' },
      missing: undefined,
      count: 0,
    };
    expect(writeProperties(properties).split('\n')).toEqual([
      '---',
      'date: 2026-03-14',
      `sessions: [${SESSION}, second]`,
      'commits: ["abcdef1", "1234567", "12e4567"]',
      'note: "[[Notes/Start|Start]]"',
      'count: 0',
      '---',
      '',
    ]);
  });

  it.each(['1.1', '1.2'])(
    'gives any text back to a YAML %s parser, and never a link or command',
    (version) => {
      const roundTrip = fc.property(texts, (text) => {
        const written = writeProperties({ one: text, many: [text, text] });
        expect(written).not.toMatch(/<%|::|\]\(|"[^"\n]*\[\[/);
        const parsed = YAML.parse(written.slice(4, -4).replaceAll('\u200b', ''), { version });
        expect(parsed).toEqual({ one: text, many: [text, text] });
      });
      fc.assert(roundTrip, SEEDED);
    },
  );
});

describe('reading properties', () => {
  it.each([
    ['we do', writeProperties],
    ['the app does', (values) => `---\n${YAML.stringify(values, { lineWidth: 0 })}---\n`],
    [
      'a formatter does',
      (values) => `---\n${YAML.stringify(values, { singleQuote: true, indentSeq: false })}---`,
    ],
  ])('finds any text again, written as %s', (_, write) => {
    const roundTrip = fc.property(texts, (text) => {
      const properties = readProperties(write({ one: text, many: [text, 'the last'] }));
      expect([properties.text('one'), properties.list('many')]).toEqual([text, [text, 'the last']]);
    });
    fc.assert(roundTrip, SEEDED);
  });

  it.each([
    ['a BOM and CRLF', '\ufeff---\r\nsessions: [a, b]\r\n---\r\n'],
    ['a flow list over several lines', '---\nsessions:\n  [\n    a,\n    "b",\n  ]\n---\n'],
    ['a second key beside a block list', '---\nsessions:\n  - a\nsessions: [a, b]\n---\n'],
    ['comments', '---\nsessions: # ours [really]\n  # first\n  - a # one\n  - b\n---\n'],
    ['broken YAML elsewhere', '---\ntitle: "open\nother: [x\nsessions: [a, b]\n---\n'],
  ])('reads through %s', (_, page) => {
    expect(readProperties(page).list('sessions')).toEqual(['a', 'b']);
  });

  it('takes nothing from the body', () => {
    expect(readProperties('# Title\n\n---\ntype: note\n---\n').text('type')).toBeUndefined();
    expect(splitPage('---\n---\ntype: note\n---\n')).toEqual({ entries: [], body: 'type: note\n---\n' });
  });

  it('gets through a megabyte of any one mark', () => {
    for (const unit of [' ', '\n', '"', "'", '[', '-\n', 'a', '\\', ',']) {
      const filler = unit.repeat(1_000_000);
      expect(readProperties(`---\nid: a\nlist: [${filler}\n${filler}\n---\n`).list('id')).toEqual(['a']);
      expect(readProperties(`---\nlist: [${filler}\n---\n`).list('list')).toBeInstanceOf(Array);
    }
  });
});
