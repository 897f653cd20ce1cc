import { describe, expect, it } from 'vitest';
import { findCorrections } from '../../../src/core/analysis/conversation/corrections';
import { sessionOf } from '../../builders/session';
import { transcript } from '../../builders/transcript';

const correctionsIn = (built) => findCorrections(sessionOf(built));
const afterFix = () => transcript().user('Fix the total').edit('cart.ts', 'a', 'b').agent('Fixed the total.');

describe('findCorrections', () => {
  it('points at the edit and the claim, and quotes the words that show it', () => {
    const [correction] = correctionsIn(afterFix().user('I tried twice. It is still wrong.'));
    expect(correction).toMatchObject({ turn: 'T4', refs: ['T2', 'T3'] });
    expect(correction.evidence).toMatch(/the trouble remains.*“It is still wrong\.”/);
  });

  it('takes an error pasted after a claimed fix for a correction, in any language', () => {
    expect(correctionsIn(afterFix().user('Ошибка\nTypeError: total is undefined'))).toHaveLength(1);
  });

  it('does not take a first report of a bug for one', () => {
    expect(correctionsIn(transcript().user('The total is still wrong'))).toEqual([]);
    expect(correctionsIn(transcript().user('Hi').agent('Hello.').user('The export crashes'))).toEqual([]);
  });

  it('points at the declined call when the user rejects it with words', () => {
    const built = transcript().user('Tidy up').reject('Bash', { command: 'rm -r logs' }, 'those are needed');
    expect(correctionsIn(built)).toMatchObject([{ turn: 'T3', refs: ['T2'] }]);
  });

  it('needs more than an interruption', () => {
    expect(correctionsIn(afterFix().interrupt().user('also add a footer'))).toEqual([]);
    expect(correctionsIn(afterFix().interrupt().user('wait, the other cart'))).toHaveLength(1);
  });

  it('lets the user decline an offer without finding fault', () => {
    expect(correctionsIn(transcript().user('Hi').agent('Shall I push?').user('no'))).toEqual([]);
  });

  it.each([
    ['Korean', '합계가 음수로 나와'],
    ['Japanese', '合計がマイナスになってます'],
    ['Chinese', '总价变成负数'],
    ['German', 'Im Warenkorb steht minus drei'],
    ['English', 'the cart shows minus three'],
  ])('takes a bare description of the result for one in %s', (_, text) => {
    expect(correctionsIn(afterFix().user(text))).toHaveLength(1);
  });

  it.each(['너무 딱딱해', '派手すぎます', '太花哨了', 'way too loud'])(
    'hears too much of anything: %s',
    (text) => {
      expect(correctionsIn(afterFix().user(text))).toHaveLength(1);
    },
  );

  it.each(['너무 좋아', '太好了'])('hears praise in the same form: %s', (text) => {
    expect(correctionsIn(afterFix().user(text))).toEqual([]);
  });

  it('needs an alternative to be about the work just done', () => {
    expect(
      correctionsIn(afterFix().user('Round the total per invoice line instead of per order')),
    ).toHaveLength(1);
    expect(
      correctionsIn(afterFix().user('Send newsletters weekly instead of daily for trial accounts')),
    ).toEqual([]);
  });

  it('takes an objection to an offer for one, but not a yes with a condition', () => {
    const offered = () => transcript().user('Hi').agent('Shall I add a queue?');
    expect(correctionsIn(offered().user("but the host can't run workers"))).toHaveLength(1);
    expect(correctionsIn(offered().user("yes, if the host doesn't mind"))).toEqual([]);
  });

  it('does not blame the user for the wording of a listed answer', () => {
    expect(correctionsIn(afterFix().ask('Keep it?', ['Yes', 'No, revert it'], 'No, revert it'))).toEqual([]);
  });
});
