import { describe, expect, it } from 'vitest';
import { faultsOf, standsAlone } from '../../../src/core/analysis/conversation/clarity';
import { findCorrections } from '../../../src/core/analysis/conversation/corrections';
import { titlesIn } from '../../../src/core/analysis/conversation/title';
import { findDecisions } from '../../../src/core/analysis/decisions/find';
import { standingsOf } from '../../../src/core/analysis/decisions/reversals';
import { requoted, withoutStrays } from '../../../src/core/analysis/decisions/strays';
import { lastWordsIn } from '../../../src/core/analysis/work/last-words';
import { statusOf } from '../../../src/core/language/meaning';
import { ownSentences } from '../../../src/core/language/prose';
import { commitExplanation } from '../../../src/core/pages/decisions/outcomes';
import { sessionOf } from '../../builders/session';
import { transcript } from '../../builders/transcript';

const decisionsIn = (built) => findDecisions(sessionOf(built));
const chosenIn = (built) =>
  decisionsIn(built).flatMap(({ options }) => options.filter(({ chosen }) => chosen).map(({ text }) => text));

describe('a number in a long message', () => {
  const reply =
    'Go with option 2 for the receipts. The invoices can follow once the accountant has seen a sample.';
  const after = (list) => transcript().user('Send receipts').agent(list).user(reply);

  it('picks from options that were offered', () => {
    expect(chosenIn(after('Option 1: Mailgun\nOption 2: SendGrid'))).toEqual(['SendGrid']);
  });

  it('picks nothing from a list of findings', () => {
    expect(chosenIn(after('I found:\n1. The logo is blurred\n2. The footer is missing'))).toEqual([]);
  });
});

it('credits a queued message with no work that the agent was doing anyway', () => {
  const built = transcript()
    .user('Write the importer')
    .edit('src/import.ts', 'a', 'b')
    .queued('Use Postgres instead of SQLite for the archive')
    .agent('Now the parser.')
    .edit('src/parse.ts', 'a', 'b');
  expect(decisionsIn(built).at(-1)).toMatchObject({ technologies: ['Postgres', 'SQLite'], files: [] });
});

it('names a queued message by its own words while the agent speaks of other work', () => {
  const built = transcript()
    .user('Write the importer')
    .queued('Split the archive health page into connection health and suite health')
    .agent('Adding the dispatch test to the health suite file.');
  expect(decisionsIn(built).at(-1).titleBy).toBe('user');
});

const afterWork = () =>
  transcript().user('Fix the total').edit('cart.ts', 'a', 'b').agent('Fixed the total.');

it.each([
  ['should we switch to pnpm instead of npm', 'Not worth it here.'],
  ['ジョブキューはPostgresじゃなくてRedisにしたほうがいいですか', 'いいえ、Postgresのままが良いです。'],
  ['是不是应该把 Jest 换成 Vitest', '没必要。'],
])('takes no order from a question without its mark that was answered no: %s', (question, answer) => {
  expect(decisionsIn(afterWork().user(question).agent(answer)).filter(({ sure }) => sure)).toEqual([]);
});

describe('a library that was chosen', () => {
  const ENGLISH = 'Use Luxon instead of dayjs for dates, because we need time zones.';
  const KOREAN = '날짜 처리는 dayjs 대신 Luxon을 사용하자.';
  const JAPANESE = '日付処理はdayjsではなくLuxonを使いましょう。';
  const CHINESE = '日期处理用 Luxon 代替 dayjs，因为需要时区。';

  it.each([
    ['accepted', ENGLISH, "Don't go back to dayjs, just fix the Luxon import."],
    ['accepted', KOREAN, 'dayjs로 되돌리지 말고 Luxon import만 고쳐줘.'],
    ['accepted', CHINESE, '不要改回 dayjs，只修复 Luxon 的导入。'],
    ['accepted', JAPANESE, 'dayjsに戻さずにLuxonのimportだけ直して。'],
    ['superseded', KOREAN, '역시 dayjs로 되돌려줘.'],
    ['superseded', JAPANESE, 'やっぱりdayjsに戻して。'],
    ['superseded', CHINESE, '还是换回 dayjs 吧，包太大了。'],
    ['superseded', 'Use Redis instead of Memcached for carts.', 'Use Postgres instead of Redis for carts.'],
  ])('is %s after “%s” and “%s”', (status, first, second) => {
    const built = afterWork().user(first).edit('lib.ts', 'one', 'two').agent('Done.');
    const decisions = decisionsIn(built.user(second).edit('lib.ts', 'two', 'three').agent('Done.'));
    const chosen = decisions.find(({ quote }) => quote.text === first);
    expect(standingsOf(decisions).get(chosen.id).status).toBe(status);
  });
});

it.each([
  'nope, nothing else',
  '이제 에러 안 나요',
  '아니 이거 진짜 좋다',
  'もうエラーは出ません',
  'いや、すごいですね',
  '不再报错了',
  '되돌리기 버튼 추가해줘',
  '元に戻すボタンを追加して',
  '加一个撤销按钮',
])('sees no correction in good news, or in the name of a feature: %s', (remark) => {
  expect(
    findCorrections(sessionOf(afterWork().user(remark).agent('Ok.'))).filter(({ sure }) => sure),
  ).toEqual([]);
});

it.each(['지금 방식 유지', '今のままにする', '保持现状'])(
  'knows that “%s” does not say what stays',
  (title) => {
    expect(faultsOf(title)).toContain('dangling');
  },
);

it.each([
  ["I talked to Dana and we're going to use Node for the workers", 'Use Node for the workers'],
  ['設定は引数で渡して', '設定は引数で渡す'],
])('finds the title in “%s”', (sentence, title) => {
  expect(titlesIn(sentence)).toContain(title);
});

it('tells what happens upon a failure from a failure that remains', () => {
  const left = (words) => lastWordsIn(sessionOf(afterWork().user('재시도 추가해줘').agent(words)).turns);
  expect(left('결제 요청이 여전히 실패하면 예외를 던집니다.')).toEqual([]);
  expect(left('결제 모듈의 환불 요청이 여전히 실패합니다.')).toHaveLength(1);
});

it('hears what a Japanese sentence puts off without a verb', () => {
  expect(statusOf('ログアウトボタンも動かないけど、それは後で。').notDone).toHaveLength(1);
});

describe('a message on several matters', () => {
  const said = (text) => ({ text, speaker: 'user' });
  const decision = {
    title: 'Keep carts in Redis',
    quote: said('Put the carts into Redis'),
    context: said('The logo is blurred.'),
    options: [],
    reply: said('The logo will be redrawn as a vector.'),
    result: said('Carts now survive a restart.'),
  };

  it('keeps only the quotations that are on the decision’s subject', () => {
    expect(withoutStrays(decision)).toEqual({ ...decision, context: undefined, reply: undefined });
  });

  it('keeps the options only where a model quotes the words that chose among them', () => {
    const picked = { ...decision, options: [{ ...said('Redis'), chosen: true }] };
    expect(requoted(picked, said('into Redis')).options).toEqual(picked.options);
    expect(requoted(picked, said('Redraw the logo'))).toMatchObject({ options: [], context: undefined });
  });
});

it('takes the last line of an announced error for the program’s advice', () => {
  const error = 'error: externally-managed-environment\nUse pipx instead of pip to install applications.';
  expect(decisionsIn(transcript().user(`It fails:\n${error}`).agent('Ok.'))).toEqual([]);
});

it('takes no debug output or shell line for the user’s words', () => {
  expect(ownSentences('[draw ENTER] id=a\nmake clean 2>/dev/null || true\nWhy twice?')).toEqual([
    'Why twice?',
  ]);
});

it('takes nothing within three quotation marks for the user’s words', () => {
  expect(ownSentences('Is this fair? """Use Redis instead of files.')).toEqual(['Is this fair?']);
});

it('takes nothing of a long quotation that a colon announces', () => {
  const review = 'The importer is slow. Use Redis instead of files for the queue, and drop the "fast" flag.';
  expect(ownSentences(`The reviewer wrote: "${review}".\nIs that fair?`)).toEqual([
    'The reviewer wrote:',
    'Is that fair?',
  ]);
});

it.each([
  ['What do you see in the console?', 'A CORS error from the API'],
  ['Can you clarify the problem?', 'The cache is stale'],
  ['ボタンは表示されていますか？', '表示されていない'],
])('finds no decision in the answer to “%s”', (question, answer) => {
  expect(
    decisionsIn(transcript().user('The cart is empty').ask(question, [answer, 'Other'], answer)),
  ).toEqual([]);
});

it('takes no title from an aside of the agent’s', () => {
  const built = transcript()
    .user('Use the host’s login instead of a separate API key.')
    .agent('That removes the biggest hurdle — requiring a separate API key — for every new user.');
  expect(decisionsIn(built)[0].title).toBe('Use the host’s login instead of a separate API key');
});

it.each([
  'Execute a full review of the billing code',
  'Delete the old migration plan',
  'Keep the retry loop in #41',
])('gives no page to “%s”', (title) => expect(standsAlone(title)).toBe(false));

it('takes no reason from a commit that meets a long subject in a few words', () => {
  const body = 'Cache the receipt fonts because the printer driver loads them again for every invoice.';
  const subject =
    'Number each invoice and receipt by year, shop, till and printer, with a check digit and no gaps';
  expect(commitExplanation([{ subject: 'Cache fonts', body }], subject)).toBeUndefined();
  expect(commitExplanation([{ subject: 'Cache fonts', body }], 'Cache receipt fonts')?.text).toBe(body);
});
