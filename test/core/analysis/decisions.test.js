import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { deservesPage } from '../../../src/core/analysis/decisions/decision';
import { findDecisions } from '../../../src/core/analysis/decisions/find';
import { findReplaced } from '../../../src/core/analysis/decisions/reversals';
import { signalOf } from '../../../src/core/analysis/decisions/significance';
import { sessionOf } from '../../builders/session';
import { transcript } from '../../builders/transcript';

const decisionsIn = (built) => findDecisions(sessionOf(built));
const OPTIONS = [
  'Where should carts live?',
  '1. **Redis** - fast, but one more server to run',
  '2. **Postgres table** - slower, and already backed up',
].join('\n');
const offered = () => transcript().user('Carts are lost on every restart').agent(OPTIONS);

describe('a pick', () => {
  it('is titled with the option, and keeps the question and the others', () => {
    expect(decisionsIn(offered().user('2'))).toMatchObject([
      {
        title: 'Where carts should live: Postgres table',
        attribution: 'user-directed',
        quote: { text: '2', speaker: 'user' },
        context: { text: 'Where should carts live?', speaker: 'agent' },
        options: [
          { text: 'Redis', chosen: false },
          { text: 'Postgres table', chosen: true },
        ],
        rationale: undefined,
      },
    ]);
  });

  it('follows the number, whatever else the reason names', () => {
    const [{ options, rationale }] = decisionsIn(offered().user('2, because we would have to run Redis'));
    expect(options[1].chosen).toBe(true);
    expect(rationale.text).toBe('because we would have to run Redis');
  });

  it('keeps the sentence around a reason that is only an aside', () => {
    const words = '2 (because we would have to run Redis)';
    expect(decisionsIn(offered().user(words))[0].rationale.text).toBe(words);
  });

  it('may come after a question about the options', () => {
    const built = offered().user('how slow is 2?').agent('About a millisecond.').user('option 2');
    expect(decisionsIn(built)).toMatchObject([{ choice: { turn: 'T2' } }]);
  });

  it('is not made by naming an option in order to object', () => {
    expect(decisionsIn(offered().user('Option 1 does not work on our host'))).toEqual([]);
  });
});

describe('evidence from nearby', () => {
  const request = 'Keep the carts in SQLite instead of Redis.';

  it('leaves out a reason that is given for something else, further down a long message', () => {
    const aside =
      'The office is closed on Friday. Nobody will be around to watch the first deploy of the week. ';
    const message = `${request} ${aside.repeat(3)}I was late today because the train broke down.`;
    const [decision] = decisionsIn(transcript().user(message));
    expect(decision).toMatchObject({ quote: { text: request }, rationale: undefined });
  });

  it.each([
    ['The carts survive a restart with this.', true],
    ['Done, and the whole suite is green.', false],
    ['The preview runs on another port today.', false],
  ])('takes "%s" for the result: %s', (report, isResult) => {
    const [{ result }] = decisionsIn(transcript().user(request).edit('cart.ts', 'a', 'b').agent(report));
    expect(result?.text).toBe(isResult ? report : undefined);
  });
});

describe('an answered question', () => {
  const asked = (...question) =>
    decisionsIn(
      transcript()
        .user('Plan sharing')
        .ask(...question),
    );

  it('is titled with question and answer, and takes the note as the reason', () => {
    expect(asked('How long do invites last?', ['A day', 'A week'], 'A week', 'People travel')).toMatchObject([
      { title: 'How long invites last: A week', rationale: { text: 'People travel' } },
    ]);
  });

  it('decides nothing when it is handed back or only moves things along', () => {
    expect(asked('How long do invites last?', ['A day', 'You decide'], 'You decide')).toEqual([]);
    expect(asked('Ready to implement?', ['Yes', 'No'], 'Yes')).toEqual([]);
  });
});

describe('attribution', () => {
  it('lists a rejected plan as the option that was turned down', () => {
    const built = transcript()
      .user('Speed it up')
      .plan('# Add a Redis cache\n\nSteps', 'use an index instead');
    expect(decisionsIn(built)).toMatchObject([
      { attribution: 'user-rejected', options: [{ text: 'Add a Redis cache', chosen: false }] },
    ]);
  });

  it('calls a change to finished work feedback', () => {
    const built = transcript()
      .user('Add it')
      .edit('a.ts', 'a', 'b')
      .user('no, move that check into the parser');
    expect(decisionsIn(built)).toMatchObject([{ attribution: 'user-feedback' }]);
  });

  it('titles a yes with the proposal, and ignores a yes to a routine step', () => {
    const yesTo = (offer) => decisionsIn(transcript().user('Hi').agent(offer).user('yes'));
    expect(yesTo('Shall I split orders into two tables?')).toMatchObject([
      { attribution: 'claude-proposed', title: 'Split orders into two tables' },
    ]);
    expect(yesTo('Shall I run the browser tests now?')).toEqual([]);
  });

  it('credits the agent only with a choice that it states', () => {
    const edited = (remark) => decisionsIn(transcript().user('Hi').agent(remark).edit('a.ts', 'a', 'b'));
    expect(edited('I’ll use a ring buffer instead of an array for the log.')).toMatchObject([
      {
        attribution: 'claude-autonomous',
        lines: [],
        title: 'Use a ring buffer instead of an array for the log',
      },
    ]);
    expect(edited('Now I will update the log writer and then its tests.')).toEqual([]);
  });
});

describe('a subject', () => {
  const raised = () => transcript().user('Store the invoice totals in a separate table');
  const pressed = () =>
    raised().edit('db.ts', 'a', 'b').user('No, store the invoice totals in cents instead of floats');

  it('gathers its messages under the id of the first', () => {
    const [decision, ...others] = decisionsIn(pressed());
    expect(others).toEqual([]);
    expect(decision).toMatchObject({
      id: decisionsIn(raised())[0].id,
      messages: [{ turn: 'T1' }, { turn: 'T3' }],
    });
  });

  it('ends where another starts', () => {
    expect(decisionsIn(raised().agent('Done.').user('Use Vitest instead of Jest'))).toHaveLength(2);
  });

  it('takes its outcome from the work that followed, up to the next request', () => {
    const built = raised()
      .edit('db.ts', 'a', 'b')
      .agent('Totals now have their own table.')
      .user('commit it')
      .commit('Add totals table', 'abc1234')
      .user('add a footer')
      .edit('footer.ts', 'a', 'b');
    expect(decisionsIn(built)).toMatchObject([
      {
        files: ['db.ts'],
        commits: [{ hash: 'abc1234' }],
        result: { text: 'Totals now have their own table.' },
      },
    ]);
  });
});

describe('ranking', () => {
  const said = (message) => transcript().user('Hi').edit('a.ts', 'a', 'b').user(message);
  const weighty = said('Store tokens in Postgres instead of Redis, because we already back it up');

  it('puts the foundations above the surface', () => {
    const [foundation] = decisionsIn(weighty);
    const [surface] = decisionsIn(said('Remove the icon from the sidebar header'));
    expect([foundation, surface].map(deservesPage)).toEqual([true, false]);
  });

  it('gives a session a signal by what the user decided in it', () => {
    const signals = [weighty, said('add a footer')].map(sessionOf).map((s) => signalOf(s, findDecisions(s)));
    expect(signals).toEqual(['medium', 'low']);
  });
});

describe('findReplaced', () => {
  const decided = (day, message) =>
    decisionsIn(transcript({ id: `session-${day}`, start: `2026-03-0${day}T09:00:00Z` }).user(message))[0];

  it('links a decision to the earlier one that took up what it gives up', () => {
    const first = decided(1, 'Use WebSockets for live updates');
    const unrelated = decided(2, 'Use Vitest instead of Jest');
    const last = decided(3, 'Drop WebSockets and switch to server-sent events');
    expect([...findReplaced([last, unrelated, first])]).toEqual([[last.id, first]]);
  });
});

describe('quotations', () => {
  const piece = fc.constantFrom(
    ...[
      'use SQLite instead',
      ' because it is small',
      'no, ',
      '2',
      'yes',
      '. ',
      '\n',
      '  ',
      '`x`',
      '**',
      '😀',
    ],
    ...['Größe statt ', '말고 분리해줘', 'じゃなくて別にして。', '不要用，改成', 'it crashes', '? ', OPTIONS],
    'Shall I split orders into two tables?',
  );
  const text = fc.array(piece, { minLength: 1, maxLength: 14 }).map((pieces) => pieces.join(''));

  it('occur verbatim in a turn of their speaker, and every decision has a title', () => {
    const property = fc.property(fc.array(fc.tuple(text, text), { maxLength: 4 }), (rounds) => {
      const built = transcript().user('Hi');
      for (const [reply, message] of rounds) built.edit('a.ts', 'a', 'b').agent(reply).user(message);
      const session = sessionOf(built);
      for (const { title, quote, choice, context, rationale, result, options } of findDecisions(session)) {
        expect(title).toMatch(/^\S.{0,130}$/);
        for (const words of [quote, choice, context, rationale, result, ...options].filter(Boolean)) {
          const turn = session.turns.find(({ id }) => id === words.turn);
          expect(turn.role).toBe(words.speaker);
          expect(turn.text).toContain(words.text);
        }
      }
    });
    fc.assert(property, { seed: 4, numRuns: 300 });
  });
});
