import { describe, expect, it } from 'vitest';
import { standsAlone } from '../../../src/core/analysis/conversation/clarity';
import { findDecisions } from '../../../src/core/analysis/decisions/find';
import { requoted, withoutStrays } from '../../../src/core/analysis/decisions/strays';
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
