import { describe, expect, it } from 'vitest';
import { excerptOf } from '../../../src/core/search/excerpt';
import { fold, narrows, parseQuery } from '../../../src/core/search/query';
import { everyTurn, holdingAll, rank } from '../../../src/core/search/rank';

/** The excerpt with its marks in brackets, or undefined when the text does not match. */
function marked(text, query) {
  const terms = parseQuery(query);
  if (holdingAll([{ turn: { folded: fold(text) } }], terms).length === 0) return undefined;
  const excerpt = excerptOf(text, terms);
  return excerpt.marks.reduceRight(
    (line, [start, end]) => `${line.slice(0, start)}[${line.slice(start, end)}]${line.slice(end)}`,
    excerpt.text,
  );
}

describe('matching', () => {
  it.each([
    ['words in any order', 'Keep the cache warm', 'warm keep', '[Keep] the cache [warm]'],
    ['parts of words', 'Reauthenticate first', 'authent', 'Re[authent]icate first'],
    ['a phrase across punctuation', 'The rate-limit, again', '"rate limit"', 'The [rate-limit], again'],
    ['a phrase only in its order', 'Limit the rate', '"rate limit"', undefined],
    ['a phrase that is still being typed', 'The rate limit', '"rate li', 'The [rate li]mit'],
    ['snake case by camel case', 'Raise MAX_RETRIES', 'maxRetries', 'Raise [MAX_RETRIES]'],
    ['camel case by snake case', 'Raise maxRetries', 'max_retries', 'Raise [maxRetries]'],
    ['a path with either slash', 'See src\\cart\\total.ts', 'cart/total.ts', 'See src\\[cart\\total.ts]'],
    ['C++ and not C', 'Write it in C, or in C++', 'c++', 'Write it in C, or in [C++]'],
    ['another ending', 'Select the first row', 'selected', '[Select] the first row'],
    ['without accents', 'Die Größe im Café', 'grosse cafe', 'Die [Größe] im [Café]'],
    ['Russian in any case', 'Ещё один КЭШ', 'кэш еще', '[Ещё] один [КЭШ]'],
    ['Korean before a particle', '장바구니를 저장해 주세요', '저장 장바구니', '[장바구니]를 [저장]해 주세요'],
    ['Korean however it is composed', '장바구니'.normalize('NFD'), '바구니', '장[바구니]'],
    ['Japanese of any width', 'ＡＰＩのキャッシュを消す', 'ｷｬｯｼｭ api', '[ＡＰＩ]の[キャッシュ]を消す'],
    ['kana with their marks', 'バスに乗る', 'ハス', undefined],
    ['Chinese without spaces', '把购物车存在本地', '本地 购物车', '把[购物车]存在[本地]'],
  ])('finds %s', (_name, text, query, expected) => {
    expect(marked(text, query)).toBe(expected);
  });

  it('knows when a longer query cannot find more, and when it can', () => {
    const isNarrower = (later, earlier) => narrows(parseQuery(later), parseQuery(earlier));
    expect([isNarrower('cache w', 'cach'), isNarrower('selected', 'selecte')]).toEqual([true, false]);
  });

  it('shows the sentence that fits best, and cuts a long one around the match', () => {
    expect(marked('The cache is old. Nothing else. Drop the cache on logout.', 'logout cache')).toBe(
      'Drop the [cache] on [logout].',
    );
    expect(marked(`${'one 🙂 '.repeat(300)}needle ${'two '.repeat(300)}`, 'needle')).toMatch(
      /^….{20,60}\[needle\].{100,200}…$/u,
    );
  });
});

describe('ranking', () => {
  const turnOf = ([role, kind, text], time) => ({
    role,
    kinds: [kind],
    folded: fold(text),
    mark: text,
    time,
  });
  function order(query, rows) {
    const [all, terms] = [everyTurn([{ turns: rows.map(turnOf) }]), parseQuery(query)];
    return rank(all, holdingAll(all, terms), terms).map(({ turn }) => turn.time);
  }

  it('puts decisions first, then the user, the agent and its commands', () => {
    const rows = [
      ['user', 'decision', 'Use a queue for mail'],
      ['user', 'words', `Is the queue ${'very '.repeat(40)}slow for mail?`],
      ['agent', 'words', 'The mail queue'],
      ['agent', 'command', 'mail queue'],
    ];
    expect(order('mail queue', rows)).toEqual([0, 1, 2, 3]);
  });

  it('prefers whole words to parts, close words to far ones, and then the latest', () => {
    const said = (...texts) => texts.map((text) => ['user', 'words', text]);
    expect(order('port', said('the port', 'portable', 'a report'))).toEqual([0, 1, 2]);
    expect(order('red fox', said('red fox and a lazy dog', 'red dog and a lazy fox'))).toEqual([0, 1]);
    expect(order('fox', said('one fox', 'two fox'))).toEqual([1, 0]);
  });

  it('keeps the user’s turn in front among thousands of matches', () => {
    const noise = Array.from({ length: 3000 }, (_, index) => ['agent', 'words', `test ${index}`]);
    expect(order('test', [['user', 'words', 'test it'], ...noise])[0]).toBe(0);
  });
});
