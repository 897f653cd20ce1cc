import { describe, expect, it } from 'vitest';
import { mergeSessions } from '../../../../src/core/session/merge';
import { sessionOf } from '../../../builders/session';
import { transcript } from '../../../builders/transcript';

const begun = () => transcript().user('Add a cache').agent('On it.');
const voice = (built) => sessionOf(built).turns.flatMap(({ role, text }) => (role === 'user' ? text : []));
const SDK = { entrypoint: 'sdk-ts' };

describe("an app's context", () => {
  it.each([
    'Tidy this\n\n<linked_content path="a > b.md" />',
    'Tidy this\n\n<current_note>\nPlan.md\n</current_note>\n<editor_selection path="Plan.md">\nUse Redis\n</editor_selection>',
    '<context_files>\na.md\n</context_files>\n\n<query>\nTidy this\n</query>',
    '<ide_opened_file/>Tidy this',
  ])('is taken off %j', (text) => expect(voice(transcript().user(text))).toEqual(['Tidy this']));

  it('stays where the user writes about it', () => {
    const text = 'Why is <linked_content path="a" /> sent?';
    expect(voice(transcript().user(text))).toEqual([text]);
  });
});

describe('a prompt that a program sent', () => {
  it.each([
    [
      'a schedule',
      (t) => t.queue('enqueue', 'Use Redis').queue('dequeue').user('Use Redis', { isMeta: true }),
    ],
    [
      'a peer',
      (t) =>
        t.queued('Use Redis').record({
          type: 'attachment',
          attachment: { type: 'queued_command', prompt: 'Use Redis', origin: { kind: 'peer' } },
        }),
    ],
    ["the agent's own reminder", (t) => t.call('ScheduleWakeup', { prompt: 'Use Redis' }).user('Use Redis')],
    ['a monitor', (t) => t.user('<ci-monitor-event>lint failed</ci-monitor-event>')],
  ])('is an event when it comes from %s', (_, send) => {
    expect(voice(send(begun()))).toEqual(['Add a cache']);
    expect(sessionOf(send(begun())).turns.at(-1)).toMatchObject({ role: 'event', kind: 'automatic' });
  });

  it("is every prompt of an observer's session", () => {
    expect(
      voice(transcript().user('Hello memory agent, go on.', SDK).agent('Ok.').user('Use Redis', SDK)),
    ).toEqual([]);
  });

  it('is not what a person says through the SDK', () => {
    const opened = (text) => voice(transcript().user(text, SDK).agent('Ok.').user('Use Redis', SDK));
    expect(opened('You are right about it')).toEqual(['You are right about it', 'Use Redis']);
    expect(opened('You are a release bot. Never ask.')).toEqual(['Use Redis']);
  });

  it("keeps its id when it was stored as the user's", () => {
    const built = begun().queue('enqueue', 'Use Redis');
    const stored = sessionOf(built);
    const fresh = sessionOf(built.queue('dequeue').user('Use Redis', { isMeta: true }));
    expect(stored.turns[2].role).toBe('user');
    expect(mergeSessions(stored, fresh).turns.slice(2)).toMatchObject([{ id: 'T3', kind: 'automatic' }]);
  });
});

it.each([
  '<goal>Ship</goal> by Friday',
  '{"task_id": 4} is what it returns',
  'Warmup',
  '<command-name> is our placeholder',
  '[Image: source: a.png] is blank',
])("a typed prompt is the user's although it opens like %j", (text) => {
  const built = begun().queue('enqueue', text).queue('dequeue').user(text, { promptSource: 'typed' });
  expect(voice(built)).toEqual(['Add a cache', text]);
});

it('an answer that only the prose holds keeps its quotation marks', () => {
  const questions = [{ question: 'Name?' }, { question: 'Store?' }];
  const output = 'Answered: "Name?"="Say "due", "paid". Or "void"", "Store?"="Files". You can now continue.';
  expect(voice(begun().call('AskUserQuestion', { questions }, { output }))[1]).toBe(
    'Say "due", "paid". Or "void"\nFiles',
  );
});

it("a stored turn that joined an app's message to the user's keeps its id for the user's part", () => {
  const notice = '<ci-monitor-event>lint failed</ci-monitor-event>';
  const built = begun().queue('enqueue', notice).queue('enqueue', 'skip it').queue('dequeue');
  const fresh = sessionOf(built.user(`${notice}\nskip it`));
  const [event, words] = fresh.turns.slice(2);
  const joined = { ...words, id: 'T3', formerKey: event.key, lines: [3, 4, 6], text: `${notice}\nskip it` };
  const merged = mergeSessions({ ...fresh, turns: [...fresh.turns.slice(0, 2), joined] }, fresh);
  expect(merged.turns.slice(2)).toMatchObject([{ kind: 'automatic' }, { id: 'T3', text: 'skip it' }]);
  expect(mergeSessions(merged, fresh)).toBe(merged);
});

it('a typed prompt that quotes the mark of an interruption keeps it', () => {
  const text = '[Request interrupted by user] is in my log. Why?';
  expect(voice(begun().user(text, { promptSource: 'typed' }))).toEqual(['Add a cache', text]);
});

it.each([
  'Write a title for this:\n\nUser: Use Redis instead of files\nAssistant: Done.',
  'Classify the ticket below. Respond with only JSON.\n\nUse Redis instead of files',
])("an SDK session that opens with %j is a program's", (text) => {
  expect(voice(transcript().user(text, SDK).agent('Done.'))).toEqual([]);
  expect(voice(transcript().user(text).agent('Done.'))).toEqual([text]);
});
