import { describe, expect, it } from 'vitest';
import { taskList } from '../../../../src/core/session/calls';
import { wroteLine } from '../../../../src/core/session/edits';
import { remask } from '../../../../src/core/session/masks';
import { mergeSessions } from '../../../../src/core/session/merge';
import { createMasker } from '../../../../src/core/text/mask';
import { sessionOf } from '../../../builders/session';
import { transcript } from '../../../builders/transcript';

const begun = () => transcript().user('Add a cache').agent('On it.');
const lastCall = (built) => sessionOf(built).turns.at(-1).calls.at(-1);
const tasksOf = (built) => taskList(sessionOf(built).turns).map(({ text, status }) => `${text}: ${status}`);
const URL = 'https://github.com/dev/app/pull/7';

it('a long plan is kept whole, as a call and as the opening of a session', () => {
  const plan = `# Cache\n${'- one more step\n'.repeat(900)}Done.`;
  expect(lastCall(begun().plan(plan)).input).toBe(plan);
  expect(
    sessionOf(transcript().user(`Implement the following plan:\n\n${plan}`).agent('Ok.')).turns[0].text,
  ).toBe(plan);
});

describe('the task list', () => {
  it('follows tasks that are created and updated one by one', () => {
    const built = begun()
      .call('TaskCreate', { subject: 'Read' }, { detail: { task: { id: '1' } } })
      .call('TaskCreate', { subject: 'Write' }, { output: 'Task #2 created successfully' })
      .call('TaskUpdate', { taskId: '2', status: 'in_progress' })
      .call('TaskUpdate', { taskId: '1', status: 'deleted' });
    expect(tasksOf(built)).toEqual(['Write: in-progress']);
  });

  it('follows a list that is written whole, of which a call keeps only the changes', () => {
    const todos = (...pairs) => ({ todos: pairs.map(([content, status]) => ({ content, status })) });
    const built = begun()
      .call('TodoWrite', todos(['A', 'pending'], ['B', 'pending'], ['C', 'pending']))
      .call('TodoWrite', todos(['A', 'completed'], ['B', 'pending']));
    expect(tasksOf(built)).toEqual(['A: completed', 'B: pending']);
    expect(lastCall(built).tasks.map(({ text }) => text)).toEqual(['C', 'A']);
  });
});

describe('pull requests, recaps and summaries', () => {
  const build = () =>
    begun()
      .bash('gh pr create --title "Cache Falcon" --body x', URL)
      .raw({ type: 'pr-link', prUrl: URL })
      .record({
        type: 'system',
        subtype: 'away_summary',
        content: 'Falcon waits. (disable recaps in /config)',
      })
      .record({ type: 'system', subtype: 'compact_boundary' })
      .user('This session is being continued.\n\nSummary:\nFalcon is cached.', { isCompactSummary: true });
  const session = sessionOf(build());

  it('hang on the turn before them, once each', () => {
    expect(session.turns.slice(1)).toMatchObject([
      { pullRequests: [{ url: URL, number: 7, title: 'Cache Falcon' }], recap: 'Falcon waits.' },
      { kind: 'compaction', summary: 'Falcon is cached.' },
    ]);
  });

  it('are masked by a pattern that was added later', () => {
    const masked = remask(session, createMasker({ patterns: ['Falcon'], home: '/home/dev' }));
    expect(JSON.stringify(masked)).not.toContain('Falcon');
  });

  it('outlast a transcript that was cut short', () => {
    const cut = build();
    cut.records.splice(4);
    expect(mergeSessions(session, sessionOf(cut))).toBe(session);
  });
});

describe('an edit', () => {
  it('knows each line that it wrote, and says so where version 1 cannot tell', () => {
    const lines = Array.from({ length: 100 }, (_, index) => `const a${index} = 1;`);
    const [edit] = lastCall(begun().edit('a.js', 'kept();', `kept();\n${lines.join('\n')}`)).edits;
    const asked = [`  ${lines[0]}`, lines[99], 'kept();', ''];
    expect(asked.map((line) => wroteLine(edit, line))).toEqual([true, true, false, false]);
    expect(asked.map((line) => wroteLine({ ...edit, moreAdded: undefined }, line))).toEqual([
      true,
      undefined,
      undefined,
      false,
    ]);
  });

  it('that takes out or adds the last lines shows only those', () => {
    expect(lastCall(begun().edit('a.js', 'a\nb\nc', 'a\nb')).input).toBe('- c');
    expect(lastCall(begun().edit('a.js', 'a', 'a\nb')).input).toBe('+ b');
  });
});

it.each(
  [0, 1, 2, 3].flatMap((index) => [
    [index, 2036],
    [index, 2021],
  ]),
)('record %i, from a clock that says %i, does not stretch its session', (index, year) => {
  const built = begun().user('Thanks').agent('Done.');
  built.records[index].timestamp = `${year}-03-02T09:00:00Z`;
  const { start, end } = sessionOf(built);
  expect(end - start).toBeLessThanOrEqual(30_000);
});

it('remembered prompts keep their keys when the transcript turns up, and one that it lacks stays', () => {
  const fresh = sessionOf(begun().wait(5).user('yes').agent('Done.'));
  const [first, , yes] = fresh.turns;
  const prompts = [{ ...first, text: '[Pasted text #1]' }, { ...yes, time: yes.time - 60_000 }, yes];
  const turns = prompts.map((turn, index) => ({ ...turn, id: `T${index + 1}`, key: `h${index + 1}` }));
  const merged = mergeSessions({ ...fresh, origin: 'history', turns }, fresh);
  expect(
    merged.turns.map(
      ({ id, key, formerKey, role }) => `${id} ${role === 'agent' ? role : (formerKey ?? key)}`,
    ),
  ).toEqual(['T1 h1', 'T5 agent', 'T2 h2', 'T3 h3', 'T4 agent']);
  expect(mergeSessions(merged, fresh)).toBe(merged);
});
