import { describe, expect, it } from 'vitest';
import { sessionOf } from '../../../builders/session';
import { transcript } from '../../../builders/transcript';

const begun = () => transcript().user('Add a cache').agent('On it.');
const later = (built) => sessionOf(built).turns.slice(2);
const said = (built) => later(built).flatMap(({ role, via, text }) => (role === 'user' ? [[via, text]] : []));
const blocks = (...texts) => texts.map((text) => ({ type: 'text', text }));

describe('text that a machine wrote', () => {
  it.each([
    '<local-command-stdout>Done</local-command-stdout>',
    '<bash-stdout>a</bash-stdout><bash-stderr></bash-stderr>',
    '<task-notification>\n<status>completed</status></task-notification>\nRead the output.',
    '<system-reminder>Use tabs.</system-reminder>',
    '<teammate-message teammate_id="a">Use Redis</teammate-message>',
    '<cross-session-message from="b">Use Redis</cross-session-message>',
    '<user-prompt-submit-hook>checked</user-prompt-submit-hook>',
    '<tick>12:00</tick>',
    'Stop hook feedback:\nlint failed',
    'Warmup',
    'Continue from where you left off.',
    '[Image: source: /tmp/a.png]',
    '[Session:builder] use Redis',
  ])('is no turn: %j', (text) => {
    expect(later(begun().user(text))).toEqual([]);
  });

  it.each([
    { isMeta: true },
    { isCompactSummary: true },
    { isSidechain: true },
    { promptSource: 'system' },
    { origin: { kind: 'peer' } },
    { turnOrigin: 'auto-continuation' },
    { teamName: 'crew' },
  ])('is no turn when its record says %j', (fields) => {
    expect(later(begun().user('Use Redis', fields))).toEqual([]);
  });

  it.each([
    ['Implement the following plan:\n\n# Cache', 'plan', '# Cache'],
    [
      '[Request interrupted by user for tool use]',
      'interruption',
      'Request interrupted by user for tool use',
    ],
    ['<bash-input>git status</bash-input>', 'shell', 'git status'],
    ['/compact', 'command', '/compact'],
    ['/Name cache work', 'command', '/Name cache work'],
    [
      '<command-message>review</command-message>\n<command-name>/review</command-name><command-args>12</command-args>',
      'command',
      '/review 12',
    ],
  ])('%j is an event', (content, kind, text) => {
    expect(later(begun().user(content))).toMatchObject([{ role: 'event', kind, text }]);
  });
});

describe("the user's words", () => {
  it.each([
    'Stop hook says the lint failed',
    '<div> is not centred',
    'why is <system-reminder> in my log?',
    '/usr/bin/env is missing',
    'Warmup takes too long',
    '/login shows a blank page',
  ])('can look like a marker: %j', (text) => {
    expect(said(begun().user(text))).toEqual([['prompt', text]]);
  });

  it.each([
    [blocks('<ide_opened_file>a.ts</ide_opened_file>', 'Use Redis')],
    ['Use Redis\n<system-reminder>Old decision: files.</system-reminder>'],
    ['[Telex:voice] Use Redis'],
    [blocks('[Request interrupted by user]', 'Use Redis')],
    [[{ type: 'image', source: { data: 'AAAA' } }, ...blocks('Use Redis')]],
  ])('are freed from what is attached to them: %j', (content) => {
    expect(said(begun().user(content))).toEqual([['prompt', 'Use Redis']]);
  });

  it('count for someone who leads a team', () => {
    expect(said(begun().user('Use Redis', { teamName: 'crew', permissionMode: 'default' }))).toHaveLength(1);
  });

  it('keep pasted material apart in a fence', () => {
    const built = begun().user('Why? <pasted_content id="1">boom</pasted_content>');
    expect(said(built)).toEqual([['prompt', 'Why? \n```\nboom\n```']]);
  });

  it('are marked when they were only an accepted suggestion', () => {
    expect(later(begun().user('run it', { promptSource: 'suggestion_accepted' }))).toMatchObject([
      { suggested: true },
    ]);
  });

  it('are found in rejections, comments and the arguments of commands', () => {
    const built = begun()
      .reject('Bash', { command: 'npm i redis' }, 'no new dependency')
      .plan('# Plan', 'keep the old flag')
      .call('Edit', {}, { output: 'ok', comment: 'and log it' })
      .call('ToolSearch', {}, { output: 'ok', comment: 'Tool loaded.' })
      .command('/plan', 'move to pnpm');
    expect(said(built)).toEqual([
      ['rejection', 'no new dependency'],
      ['plan-rejection', 'keep the old flag'],
      ['comment', 'and log it'],
      ['command', 'move to pnpm'],
    ]);
  });

  it('are not found in a file that quotes a rejection', () => {
    const quote = "The user doesn't want to proceed with this tool use. the user said:\nno";
    expect(said(begun().bash('cat notes', quote).fail('cat notes', quote))).toEqual([]);
  });

  it('prefer the feedback field, and are absent when a shutdown declined the call', () => {
    const declined = (fields) => begun().call('Bash', {}, { output: 'x', isError: true, fields });
    const rejected = { toolDenialKind: 'user-rejected' };
    expect(said(declined({ ...rejected, userFeedback: 'use pnpm' }))).toEqual([['rejection', 'use pnpm']]);
    expect(later(declined({ ...rejected, interruptedByShutdown: true }))).toEqual([]);
  });
});

describe('a question', () => {
  const questions = [{ question: 'Store?', options: [{ label: 'SQLite' }, { label: 'Files' }] }];
  const answered = (result) => begun().call('AskUserQuestion', { questions }, result);

  it('gives the answer, the notes and the options', () => {
    expect(later(begun().ask('Store?', ['SQLite', 'Files'], 'SQLite', 'works offline'))).toMatchObject([
      { via: 'answer', text: 'SQLite\nworks offline', questions: [{ ...questions[0], answer: 'SQLite' }] },
    ]);
  });

  it.each([
    [{ output: 'User has answered your questions: "Store?"="Files". You can now continue.' }],
    [{ detail: { questions, answers: {}, response: 'Files' } }],
  ])('is answered by %j', (result) => {
    expect(said(answered(result))).toEqual([['answer', 'Files']]);
  });

  it.each([
    [{ answers: { 'Store?': '' } }],
    [{ answers: { 'Store?': 'Files' }, afkTimeoutMs: 60_000 }],
    [{ answers: { 'Store?': 'Files' }, annotations: { 'Store?': { unanswered: true } } }],
  ])('was answered by nobody in %j', (detail) => {
    expect(said(answered({ detail }))).toEqual([]);
  });

  it('that the user wants to talk over yields only what they had answered', () => {
    const clarify = (answer) =>
      begun().reject(
        'AskUserQuestion',
        { questions },
        `The user wants to clarify these questions.\n- "Store?"\n  ${answer}`,
      );
    expect(said(clarify('(No answer provided)'))).toEqual([]);
    expect(said(clarify('Answer: Files'))).toEqual([['answer', 'Files']]);
  });
});

describe('a message typed while the agent works', () => {
  const attachment = (prompt, commandMode = 'prompt') => ({
    type: 'attachment',
    attachment: { type: 'queued_command', commandMode, prompt },
  });

  it('counts once when it comes back as a user record, and lists both lines', () => {
    const built = begun().queue('enqueue', 'skip docs').agent('Done.').queue('dequeue').user('skip docs');
    expect(later(built)).toMatchObject([{ via: 'queued', lines: [3, 6] }, { role: 'agent' }]);
  });

  it('counts once as a queue row, as an attachment or as both', () => {
    const both = begun()
      .queued('skip docs')
      .record(attachment(blocks('skip docs')));
    for (const built of [begun().queued('skip docs'), begun().record(attachment('skip docs')), both]) {
      expect(said(built)).toEqual([['queued', 'skip docs']]);
    }
  });

  it('is an ordinary prompt when it did not have to wait', () => {
    expect(said(begun().queue('enqueue', 'go').queue('dequeue').user('go'))).toEqual([['prompt', 'go']]);
  });

  it('counts once when it is a command with arguments', () => {
    const built = begun()
      .queue('enqueue', '/plan move to pnpm')
      .queue('dequeue')
      .command('/plan', 'move to pnpm');
    expect(later(built)).toMatchObject([{ via: 'command', command: '/plan', text: 'move to pnpm' }]);
  });

  it('is not confused with the same word typed later', () => {
    expect(said(begun().queued('yes').agent('Deploy?').user('yes'))).toHaveLength(2);
  });

  it('is one with the others that were delivered together', () => {
    const built = begun().queue('enqueue', 'a b').queue('enqueue', 'c d').queue('dequeue').user('a b\nc d');
    expect(later(built)).toMatchObject([{ text: 'a b\nc d', lines: [3, 4, 6] }]);
  });

  it('does not count when it was recalled, or when it is a notice', () => {
    const built = begun().queue('enqueue', 'oops').queue('popAll', 'oops').queued('{"task_id":"b1"}');
    expect(later(built.record(attachment('Job done', 'task-notification')))).toEqual([]);
  });
});
