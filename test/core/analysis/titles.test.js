import { describe, expect, it } from 'vitest';
import { faultsOf } from '../../../src/core/analysis/conversation/clarity';
import { titleOf } from '../../../src/core/analysis/conversation/title';
import { deservesPage } from '../../../src/core/analysis/decisions/decision';
import { findDecisions } from '../../../src/core/analysis/decisions/find';
import { standingsOf } from '../../../src/core/analysis/decisions/reversals';
import { goalOf } from '../../../src/core/analysis/work/goal';
import { statementOf, topicOfQuestion } from '../../../src/core/language/english-questions';
import { sessionOf } from '../../builders/session';
import { transcript } from '../../builders/transcript';

const decisionsIn = (built) => findDecisions(sessionOf(built));

const titleOfChoice = ({ question, ...option }) =>
  decisionsIn(transcript().user('Plan the shop').ask(question, [option, 'Other'], option.label))[0]?.title;

describe('a question of the agent’s', () => {
  it.each([
    ['How should guests pay for an order', 'How guests should pay for an order'],
    ['How should refunds be shown in the list', 'How refunds should be shown in the list'],
    ['What does a guest see after checkout', 'What a guest sees after checkout'],
    ['How is the invoice numbered', 'How the invoice is numbered'],
    ['Where do we keep receipts', 'Where to keep receipts'],
    ['Which shops should get the new till', 'shops to get the new till'],
    ['How does the daily sync job run', undefined],
  ])('“%s” has the topic “%s”', (question, topic) => expect(topicOfQuestion(question)).toBe(topic));

  it('that is worded as an offer is turned round by a no', () => {
    expect(statementOf('Use feature flags', false)).toBe('do not use feature flags');
  });
});

describe('a title', () => {
  it.each([
    ["ok, let's not cache the invoices", 'Do not cache the invoices'],
    ['No retries on payment calls', 'No retries on payment calls'],
    ['no, use cents for the totals', 'Use cents for the totals'],
    ['How about storing receipts in S3?', 'Store receipts in S3'],
    ['領収書はS3に保存したいんですよね', '領収書はS3に保存する'],
    ['영수증은 S3에 저장하는 게 좋을 것 같아', '영수증은 S3에 저장'],
  ])('leaves the talk out of "%s"', (sentence, title) => {
    expect(titleOf(sentence)).toBe(title);
    expect(faultsOf(title)).toEqual([]);
  });

  it.each([
    ['Move it into the invoice parser module', 'dangling'],
    ['Stay with the current setup', 'dangling'],
    ['Why does checkout round the totals', 'question'],
    ['Rather than polling the order status', 'fragment'],
    ['Use SQLite for', 'fragment'],
    ['Review the checkout page layout', 'errand'],
    ['それを設定画面に移動する', 'dangling'],
    ['这个改成异步加载', 'dangling'],
    ['그거 설정 화면으로 이동', 'dangling'],
  ])('does not let "%s" stand alone', (title, fault) => {
    expect(faultsOf(title)).toContain(fault);
  });

  it.each([
    ['Which currency should the reports use?', 'Euro (Recommended)', 'Currency for the reports: Euro'],
    ['Should guests be able to save carts?', 'No', 'Guests should not be able to save carts'],
    ['What should happen when a coupon expires?', 'Keep the cart', 'When a coupon expires: Keep the cart'],
    ['領収書の保存先はどこにしますか？', 'S3 バケット', '領収書の保存先: S3 バケット'],
    ['영수증 파일은 어디에 저장할까요?', 'S3 버킷', '영수증 파일: S3 버킷'],
  ])('names the subject of "%s" with the answer', (question, label, title) => {
    expect(titleOfChoice({ question, label })).toBe(title);
  });

  it('takes the description where the question names no subject', () => {
    const choice = {
      question: 'Which approach?',
      label: 'Hybrid',
      description: 'Render on the server, filter in the browser.',
    };
    expect(titleOfChoice(choice)).toBe('Hybrid: Render on the server, filter in the browser');
  });

  const vague = () =>
    transcript()
      .user('Carts vanish')
      .agent('Shall I keep the carts in Redis, or move them to Postgres?')
      .user("no, let's stay with the current setup instead");

  it('comes from the agent when it says back what the user only pointed at', () => {
    expect(decisionsIn(vague().agent('Got it. Keeping the carts in Redis.'))).toMatchObject([
      { title: 'Keep the carts in Redis', titleBy: 'agent', standsAlone: true },
    ]);
  });

  it('keeps a decision from its page when nothing names the subject', () => {
    const [decision] = decisionsIn(vague().agent('Fine.'));
    expect(deservesPage({ ...decision, sure: true, major: true })).toBe(false);
  });

  it('names a session by a short request, and not by a later correction', () => {
    const built = transcript()
      .user('Extend the importer')
      .edit('a.ts', 'a', 'b')
      .user('No. Never log the raw rows');
    expect(goalOf(sessionOf(built))).toBe('Extend the importer');
  });

  it('names a session by its commit when the request means nothing alone', () => {
    const built = transcript()
      .user('I want this done differently')
      .commit('feat: export invoices as PDF', 'abc1234');
    expect(goalOf(sessionOf(built))).toBe('Export invoices as PDF');
  });
});

describe('the reason for a pick', () => {
  const advice = 'I recommend option 2, as the database is backed up every night and needs no new server.';
  const picked = (label) =>
    decisionsIn(
      transcript()
        .user('Carts vanish')
        .agent(`Where should carts live?\n1. **Redis** - fast\n2. **Postgres table** - slower\n\n${advice}`)
        .user(label),
    )[0];

  it('is the agent’s argument, only if the user followed it', () => {
    expect(picked('2').rationale).toMatchObject({ text: advice, speaker: 'agent' });
    expect(picked('1').rationale).toBeUndefined();
  });
});

describe('a plan', () => {
  const PLAN = [
    '# Export invoices',
    '## Context',
    'Accountants retype every invoice.',
    '## Design decisions',
    '- **File format**: CSV with a header row',
    '## Key decisions',
    '| Decision | Rationale |\n| --- | --- |\n| No background queue for exports | They take a second |',
    '## Steps',
    '- Write the exporter',
  ].join('\n\n');
  const planned = (reason) =>
    decisionsIn(transcript().user('Hi').plan(PLAN, reason)).filter(({ plan }) => plan);

  it('gives each of its decisions a mark of its own, as the agent’s proposal', () => {
    const decisions = planned();
    expect(decisions).toMatchObject([
      {
        title: 'File format: CSV with a header row',
        attribution: 'claude-proposed',
        plan: 'Export invoices',
        context: { text: 'Accountants retype every invoice.', source: 'plan' },
      },
      { title: 'No background queue for exports', rationale: { text: 'They take a second', source: 'plan' } },
    ]);
    expect(new Set(decisions.map(({ messages }) => messages[0].key)).size).toBe(2);
  });

  it('decides nothing when it was turned down', () => {
    expect(planned('not now')).toEqual([]);
  });
});

describe('a decision', () => {
  const switched = () =>
    transcript()
      .user('Use Vitest instead of Jest for the unit tests, because it is faster')
      .edit('package.json', 'jest', 'vitest')
      .agent('The unit tests now run with Vitest.');
  const firstOf = (built) => {
    const decisions = decisionsIn(built);
    return { ...decisions[0], ...standingsOf(decisions).get(decisions[0].id) };
  };

  it('is superseded by the one that swaps its names back', () => {
    const first = firstOf(switched().user('No, use Jest instead of Vitest for the unit tests after all'));
    expect(first).toMatchObject({
      status: 'superseded',
      replacedBy: { title: expect.stringMatching(/^Use Jest/) },
    });
  });

  it('is superseded, and has no result, once its edits are changed back', () => {
    const first = firstOf(switched().user('undo').edit('package.json', 'vitest', 'jest'));
    expect(first).toMatchObject({ status: 'superseded', result: undefined });
  });

  it('stands when its lines are only edited further', () => {
    expect(firstOf(switched().user('go on').edit('package.json', 'vitest', 'vitest run')).status).toBe(
      'accepted',
    );
  });
});
