import { describe, expect, it } from 'vitest';
import { analyse, analyseTree, commitsOfTree } from '../../../src/core/analysis/analyse';
import { sessionOf } from '../../builders/session';
import { transcript } from '../../builders/transcript';

/** For each commit, the words of the message at its first line. */
function causesIn(chat) {
  const session = sessionOf(chat);
  const { commits } = analyse({ session });
  expect(commitsOfTree(analyseTree({ session }))).toEqual(commits);
  return commits.map(({ lines }) => session.turns.find((turn) => turn.lines.includes(lines[0]))?.text);
}

describe('the cause of a commit', () => {
  it('is the request since the commit before, not the order to commit', () => {
    const chat = transcript()
      .user('Reports should open without a network')
      .write('cache.ts', 'a')
      .user('commit it')
      .commit('Cache exchange rates', 'aaaaaaa')
      .user('Totals differ from those of the bank by a cent')
      .write('round.ts', 'a')
      .commit('Round half to even', 'bbbbbbb');
    expect(causesIn(chat)).toEqual([
      'Reports should open without a network',
      'Totals differ from those of the bank by a cent',
    ]);
  });

  it('is not a question asked in passing', () => {
    const chat = transcript()
      .user('Write a backup script for the ledger')
      .agent('A shell script would do. Shall I write it?')
      .user('yes')
      .user('how far along is the import job?')
      .write('backup.sh', 'a')
      .commit('Add backup.sh', 'aaaaaaa');
    expect(causesIn(chat)).toEqual(['Write a backup script for the ledger']);
  });

  it('is no message where a plan opened the session', () => {
    const chat = transcript()
      .user('Implement the following plan:\n\n# Cache exchange rates\n\nKeep them on disk.')
      .write('cache.ts', 'a')
      .commit('Cache exchange rates', 'aaaaaaa');
    expect(causesIn(chat)).toEqual([undefined]);
  });

  it('is not named where nothing speaks for one request', () => {
    const chat = ['Explain the ledger format', 'Compare the importers', 'Describe the budget screen']
      .reduce((talk, words) => talk.user(words).agent('Like so.'), transcript())
      .commit('Bump dependencies', 'aaaaaaa');
    expect(causesIn(chat)).toEqual([undefined]);
  });
});
