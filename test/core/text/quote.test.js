import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { printable } from '../../../src/core/text/encoding';
import * as quote from '../../../src/core/text/quote';
import { oneLine } from '../../../src/core/text/wording';
import { inlineTokens, markdown, markupSoup, SEEDED, visibleText } from '../../builders/markdown';

const { blockQuote, codeSpan, fencedBlock, inline, tag, webLink, wikilink } = quote;
const asRead = (text) => oneLine(printable(text));
const blocksOf = (source) => markdown.parse(source, {}).map(({ type }) => type);
const forAnyText = (check) => fc.assert(fc.property(markupSoup.filter(asRead), check), SEEDED);

/** Obsidian's own syntax, which markdown-it does not know. */
const VAULT_SYNTAX =
  /\[\[|\[\^|\^\[|%%|~~|==\S.*==|\$\$|\$\S(.*\S)?\$(?!\d)|(^|\s)#\d*[\p{L}_/-]|\s\^[a-z\d-]+$/mu;

function expectInert(source) {
  const tokens = inlineTokens(source);
  const kinds = new Set(['text', 'code_inline', 'softbreak']);
  expect(tokens.filter(({ type }) => !kinds.has(type))).toEqual([]);
  expect(source).not.toMatch(/<%|::/);
  expect(tokens.map(({ content }) => content).join('\0')).not.toContain('<%');
  for (const { type, content } of tokens) if (type === 'code_inline') expect(content).not.toMatch(/^\s*\$?=/);
  expect(source.replace(/\\.|`[^`]+`/g, '…')).not.toMatch(VAULT_SYNTAX);
}

describe('a line of prose', () => {
  it.each([
    'feat(api): add retry_count to the client (#142)',
    '[WIP] Bump left-pad from 1.2.0 to 1.3.0',
    'fix!: handle `Map<string, T>` & friends',
    'Rename _private to rows[0], keep a < b and c > d',
    'Port the C# client; costs $5, 100% done | ~3 s',
    'Use @scope/pkg@2.1.0 in C:\\tools when a == b, 2 * 3',
    '캐시 대신 "큐"를 써 줘 → 완료',
  ])('stays byte for byte when nothing in it is active: %s', (text) => {
    expect(inline(text)).toBe(text);
  });

  it.each([
    ['see [[Secrets]]', 'see \\[\\[Secrets\\]\\]'],
    ['colour #fff', 'colour \\#fff'],
    ['[x] done', '\\[x\\] done'],
    ['[!danger] look', '\\[!danger\\] look'],
    ['List<T>', 'List\\<T>'],
    ['from $a to b$', 'from \\$a to b\\$'],
    ['a == b or c == d', 'a \\=\\= b or c \\=\\= d'],
    ['pin it to ^5', 'pin it to \\^5'],
    ['open www.example.com', 'open www\\.example.com'],
    ['std::vec <% run %>', 'std:\u200b:vec <\u200b% run %>'],
    ['try `= this.file`', 'try `\u200b= this.file`'],
  ])('escapes only what is active: %s', (text, quoted) => {
    expect(inline(text)).toBe(quoted);
  });

  it.each([
    ['a paragraph', '', ['paragraph_open', 'inline', 'paragraph_close']],
    ['a heading', '## ', ['heading_open', 'inline', 'heading_close']],
    ['a list item', '- ', blocksOf('- x')],
  ])('reads as typed in %s', (_, prefix, blocks) => {
    forAnyText((text) => {
      const source = prefix + inline(text);
      expect(blocksOf(source)).toEqual(blocks);
      expect(source).not.toMatch(/^- \[.\]/);
      expect(visibleText(source)).toBe(asRead(text));
      expectInert(source);
    });
  });

  it('cannot pair up with another quotation on its line', () => {
    const texts = markupSoup.filter(asRead);
    const pairs = fc.property(texts, texts, (first, second) => {
      expect(visibleText(`${inline(first)} and ${inline(second)}`)).toBe(asRead(`${first} and ${second}`));
    });
    fc.assert(pairs, SEEDED);
  });
});

describe('a block quote', () => {
  it('holds nothing but paragraphs that read as typed', () => {
    forAnyText((text) => {
      const source = blockQuote(text);
      const inner = blocksOf(source).slice(1, -1);
      expect(inner.filter((type) => !/^(paragraph|inline)/.test(type))).toEqual([]);
      expect(source).not.toMatch(/^[^>]|^> \[(!|.\])/m);
      expect(visibleText(source)).toBe(asRead(text));
      expectInert(source);
    });
  });

  it('keeps line breaks and one blank line between paragraphs', () => {
    expect(blockQuote('one\r\n  two\n\n\n\nthree\n')).toBe('> one\n> two\n>\n> three');
  });
});

describe('code', () => {
  it('is one span, whatever it holds', () => {
    forAnyText((text) => {
      const [token, ...rest] = inlineTokens(`- ${codeSpan(text)}`);
      expect([token.type, rest]).toEqual(['code_inline', []]);
      expect(token.content).not.toMatch(/^\s*\$?=|<%|::/);
      expect(token.content.replaceAll('\u200b', '')).toBe(asRead(text));
    });
  });

  it('is one fence labelled text, whatever it holds', () => {
    forAnyText((text) => {
      const [token, ...rest] = markdown.parse(fencedBlock(text), {});
      expect([token.type, token.info, rest]).toEqual(['fence', 'text', []]);
      expect(token.content).not.toMatch(/^\s*\$?=|<%|::/);
      expect(oneLine(token.content.replaceAll('\u200b', ''))).toBe(asRead(text));
    });
  });
});

describe('links and tags', () => {
  it('names a note by its path and a turn by its subpath', () => {
    expect(wikilink('Notes/0001 - Start.md', 'Start')).toBe('[[Notes/0001 - Start|Start]]');
    expect(wikilink('Quests/a.quest', 'turn 3', 'T3')).toBe('[[Quests/a.quest#T3|turn 3]]');
  });

  it('gives plain text for a path that no link can name', () => {
    expect(wikilink('Notes/Fix #12.md', 'Fix')).toBe('Fix');
  });

  it('keeps any alias inside its link', () => {
    forAnyText((alias) => {
      const link = wikilink('a.md', alias);
      expect(link).toMatch(/^\[\[a(\|[^[\]|\n]+)?\]\]$/);
      expect(link).not.toMatch(/<|::|%%|==|`|:\/\//);
    });
  });

  it('keeps any address inside its web link', () => {
    forAnyText((path) => {
      const types = inlineTokens(webLink('x', `https://example.com/${path}`)).map(({ type }) => type);
      expect(types).toEqual(['link_open', 'text', 'link_close']);
    });
  });

  it('makes valid tags only', () => {
    expect(['My App', 'project/한글 앱', '2048', '…'].map(tag)).toEqual([
      'my-app',
      'project/한글-앱',
      undefined,
      undefined,
    ]);
  });
});

it.each(['<!-- SESSION: a1 -->', '<!--SESSION-ENDED: a1 -->'])('keeps PAI from reading %s', (marker) => {
  for (const form of [inline, blockQuote, codeSpan, fencedBlock]) {
    expect(form(marker)).not.toMatch(/SESSION(-ENDED)?:/);
    expect(form(marker).replace(quote.ZERO_WIDTH_SPACE, '')).toContain(marker);
  }
});

it('quotes a megabyte of any one mark', () => {
  for (const unit of [
    ...'*_`=$%#^[]<\\&:-@ \n1a',
    '== ',
    '= ',
    '`a',
    '#1',
    ' #',
    'a@',
    '^a',
    '[a',
    '- ',
    '\n ',
  ]) {
    const text = `x${unit.repeat(1_000_000 / unit.length)}x`;
    for (const form of [inline, blockQuote, codeSpan, fencedBlock]) expect(form(text)).toContain('x');
  }
});
