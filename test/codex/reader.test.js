import { describe, expect, it } from 'vitest';
import { RolloutReader } from '../../src/core/agents/codex/reader';
import { analyse } from '../../src/core/analysis/analyse';
import { mergeSessions } from '../../src/core/session/merge';
import { createMasker } from '../../src/core/text/mask';
import { rollout, THREAD } from '../builders/rollout';

function read(text, id = THREAD) {
  const reader = new RolloutReader(id, createMasker({ patterns: [], home: '/home/dev' }));
  reader.push(Buffer.from(text));
  return reader.finish().session;
}
const turnsOf = (built) => read(built.jsonl()).turns;
const wordsOf = (built) => turnsOf(built).flatMap(({ role, text }) => (role === 'user' ? text : []));
const callsOf = (built) => turnsOf(built).flatMap(({ calls = [] }) => calls);

describe.each([
  ['legacy', false],
  ['paginated', true],
])('a %s rollout', (_, isPaginated) => {
  const begun = (options) => rollout({ isPaginated, ...options }).user('Sort the pantry');

  it('has the person’s words and the agent’s once each, and no machine text', () => {
    const built = begun()
      .message('user', '<environment_context>x</environment_context>')
      .agent('Looking.')
      .run('ls')
      .steer('By date, please')
      .agent('Sorted.');
    expect(read(built.jsonl())).toMatchObject({
      agent: 'codex',
      cwd: '/w/larder',
      branches: ['main'],
      models: ['gpt-5'],
      turns: [
        { via: 'prompt', text: 'Sort the pantry' },
        { role: 'agent', text: 'Looking.', calls: [{ kind: 'shell', target: 'ls', status: 'ok' }] },
        { via: 'queued', text: 'By date, please' },
        { role: 'agent', text: 'Sorted.' },
      ],
    });
  });

  it.each([
    ['\n# Files mentioned by the user:\n\n## a.ts\n\n## My request for Codex:\nRename it', ['Rename it']],
    ['# Context from my IDE setup:\nopen: a.ts\n## My request:\nRename it', ['Rename it']],
    [
      '# Diff comments:\n\n## Comment 1\nFile: a.ts\nComment:\nToo long\n\n## My request for Codex:\n',
      ['Too long'],
    ],
    ['<heartbeat>Check the build</heartbeat>', []],
    ['Generate a file named AGENTS.md that serves as a guide', []],
    ['Implement the plan.', []],
  ])('finds what was typed in %j', (text, typed) => {
    expect(wordsOf(begun().agent('Done.').user(text).agent('Ok.')).slice(1)).toEqual(typed);
  });

  it('marks what a rollback withdrew, and the prompt that took its place', () => {
    const built = begun()
      .agent('Done.')
      .user('Add labels')
      .run('ls')
      .steer('Red ones')
      .agent('Added.')
      .event('thread_rolled_back', { num_turns: 2 })
      .user('Add tags');
    expect(turnsOf(built).map(({ abandoned, replaces }) => replaces ?? Boolean(abandoned))).toEqual([
      false,
      false,
      true,
      true,
      true,
      true,
      'T3',
    ]);
  });

  it('takes a review’s prompts for the machine’s', () => {
    const built = begun()
      .agent('Done.')
      .event('entered_review_mode')
      .steer('Review the changes')
      .steer('Review the changes')
      .event('exited_review_mode')
      .agent('No findings.')
      .user('Ship it');
    expect(wordsOf(built)).toEqual(['Sort the pantry', 'Ship it']);
  });

  it('hears the person again after a review that never ended', () => {
    const built = begun()
      .event('entered_review_mode')
      .user('Review the changes')
      .steer('Review the changes')
      .user('Label the jars')
      .user('Ship it');
    expect(wordsOf(built)).toEqual(['Sort the pantry', 'Label the jars', 'Ship it']);
  });

  it('keeps what a review was asked to look at', () => {
    const target = { type: 'custom', instructions: 'Check the locking' };
    const built = begun().event('entered_review_mode', { target }).steer('Check the locking');
    expect(turnsOf(built).slice(1)).toMatchObject([{ role: 'event', text: '/review Check the locking' }]);
  });

  it('takes back a plan, or its acceptance, with a rollback', () => {
    const planned = () => begun().item('Plan', { text: '# Sort by name' }).event('task_complete');
    const back = (built) => built.event('thread_rolled_back', { num_turns: 1 });

    expect(turnsOf(back(planned()).user('Plan the labels', 'plan')).at(-1).via).toBe('prompt');
    expect(callsOf(back(planned().user('Implement the plan.')))).toMatchObject([{ status: 'unknown' }]);
    const refused = back(planned().user('Implement the plan.')).user('No, by date', 'plan');
    expect(callsOf(refused)).toMatchObject([{ status: 'declined' }]);
  });

  it('ticks off a task that is done again after a rollback', () => {
    const list = (built, status) =>
      built.call('update_plan', { plan: [{ step: 'Dust', status }] }, 'Plan updated');
    const built = list(list(begun(), 'pending').user('Go on'), 'completed');
    list(built.event('thread_rolled_back', { num_turns: 1 }).user('Go on, gently'), 'completed');
    const [, withdrawn, redone] = callsOf(built);
    expect(redone.tasks).toEqual(withdrawn.tasks);
  });

  it('tells an accepted plan from one that was turned down', () => {
    const built = begun()
      .item('Plan', { text: '# Sort by name' })
      .event('task_complete')
      .user('No, by date', 'plan')
      .item('Plan', { text: '# Sort by date' })
      .user('Implement the plan.');
    expect(callsOf(built)).toMatchObject([
      { kind: 'plan', status: 'declined' },
      { kind: 'plan', status: 'ok', input: '# Sort by date' },
    ]);
    expect(turnsOf(built)[2]).toMatchObject({ via: 'plan-rejection', text: 'No, by date' });
  });

  it('skips the turns that were imported from Claude Code', () => {
    const built = rollout({ isPaginated, turnPrefix: 'external-import-turn' })
      .user('From elsewhere')
      .agent('Old.');
    expect(read(built.jsonl())).toBeUndefined();
    built.event('task_started', { turn_id: 'own' }).event('user_message', { message: 'Carry on' });
    expect(wordsOf(built)).toEqual(['Carry on']);
  });

  it('gives a script’s prompts to no person', () => {
    expect(turnsOf(begun({ header: { source: 'exec' } }).agent('Done.'))[0]).toMatchObject({
      role: 'event',
      kind: 'automatic',
    });
  });
});

describe('Codex’s calls', () => {
  const begun = () => rollout().user('Go');

  it.each([
    ['shell', { command: ['bash', '-lc', 'make'] }, '{"output":"no rule","metadata":{"exit_code":2}}'],
    ['shell_command', { command: 'make' }, 'Exit code: 2\nWall time: 0 seconds\nOutput:\nno rule'],
    ['exec_command', { cmd: 'make' }, 'Chunk ID: 1\nProcess exited with code 2\nOutput:\nno rule'],
  ])('have the exit code of %s', (tool, input, output) => {
    expect(callsOf(begun().call(tool, input, output))).toMatchObject([
      { kind: 'shell', target: 'make', status: 'failed', output: 'Exit code 2\nno rule' },
    ]);
  });

  it.each([
    ['exec command rejected by user', 'declined'],
    ['aborted by user after 3s', 'cancelled'],
    ['exec_command failed: Sandbox(Denied { x })', 'denied'],
  ])('know %j as %s', (output, status) => {
    expect(callsOf(begun().call('exec_command', { cmd: 'make' }, output))).toMatchObject([{ status }]);
  });

  it('fold the polls of a long command into it, with its commit', () => {
    const built = begun()
      .call(
        'exec_command',
        { cmd: 'git commit -m "Sort jars"' },
        'Chunk ID: 1\nProcess running with session ID 7\nOutput:\nhooks\n',
      )
      .call(
        'write_stdin',
        { session_id: 7, chars: '' },
        'Chunk ID: 2\nProcess exited with code 0\nOutput:\n[main 1a2b3c4] Sort jars',
      );
    expect(callsOf(built)).toMatchObject([
      { status: 'ok', commits: [{ hash: '1a2b3c4', subject: 'Sort jars' }] },
    ]);
  });

  it('are an edit for each file of a patch, so that a reversal shows', () => {
    const built = begun()
      .patch(
        '*** Update File: /w/larder/a.ts\n@@\n keep\n-const size = 1;\n+const size = 2;\n*** Add File: b.ts\n+new\n*** Delete File: c.ts',
      )
      .patch('*** Update File: a.ts\n@@\n keep\n-const size = 2;\n+const size = 1;');
    expect(callsOf(built).map(({ target, edits }) => `${edits[0].kind} ${target}`)).toEqual([
      'replace a.ts',
      'create b.ts',
      'delete c.ts',
      'replace a.ts',
    ]);
    expect(analyse({ session: read(built.jsonl()) }).detours.reversal).toEqual(['T3']);
  });

  it('are an edit for a patch far down a command with Windows line ends', () => {
    const patch = '*** Begin Patch\r\n*** Add File: b.ts\r\n+new\r\n*** End Patch';
    const built = begun().run(`${'echo\r\n'.repeat(20)}apply_patch <<EOF\r\n${patch}\r\nEOF`);
    expect(callsOf(built)).toMatchObject([{ kind: 'edit', target: 'b.ts' }]);
  });

  it('have no edits when the patch failed', () => {
    const [call] = callsOf(
      begun().patch('*** Update File: a.ts\n@@\n-a\n+b', 'apply_patch verification failed: no match'),
    );
    expect([call.status, call.edits]).toEqual(['failed', undefined]);
  });

  it('prove nothing by a script that completed, unless Codex reports its commands', () => {
    const script = 'const r = await tools.exec_command({cmd:"make \\"all\\""}); text(r.output)';
    const done = [
      { type: 'input_text', text: 'Script completed\nWall time 1 seconds\nOutput:\n' },
      { type: 'input_text', text: 'no rule' },
    ];
    expect(callsOf(begun().call('exec', script, done))).toMatchObject([
      { target: 'make "all"', status: 'unknown', output: 'no rule' },
    ]);

    const built = rollout({ isPaginated: true }).user('Go');
    built.call('exec', script, done, () =>
      built.item('CommandExecution', {
        id: 'exec-1',
        command: ['bash', '-lc', 'make'],
        exit_code: 2,
        aggregated_output: 'no rule',
      }),
    );
    expect(callsOf(built)).toMatchObject([{ target: 'make', status: 'failed' }]);
  });

  it('give an answered question with its options, and a typed answer once', () => {
    const questions = [
      { id: 'db', question: 'Which store?', options: [{ label: 'SQLite', description: 'One file' }] },
    ];
    const answered = (...answers) =>
      begun().call('request_user_input', { questions }, JSON.stringify({ answers: { db: { answers } } }));
    expect(turnsOf(answered('SQLite', 'user_note: works offline')).at(-1).questions).toEqual([
      { question: 'Which store?', options: questions[0].options, answer: 'SQLite', notes: 'works offline' },
    ]);
    expect(wordsOf(answered('Plain files').user('Plain files'))).toEqual(['Go', 'Plain files']);
  });

  it('keep the checklist as tasks, and mask secrets', () => {
    const secret = `ghp_${'a1B2'.repeat(9)}`;
    const list = (status) => ({ plan: [{ step: 'Label the jars', status }] });
    const built = begun()
      .call('update_plan', list('pending'), 'Plan updated')
      .call('update_plan', list('completed'), 'Plan updated')
      .run(`echo ${secret}`, secret);
    expect(callsOf(built).flatMap(({ tasks = [] }) => tasks.map(({ status }) => status))).toEqual([
      'pending',
      'completed',
    ]);
    expect(JSON.stringify(turnsOf(built))).not.toContain(secret);
  });
});

describe('other generations and rewrites', () => {
  it('reads a flat rollout, with its folder and the header’s time', () => {
    const message = (role, text) => ({ type: 'message', role, content: [{ type: 'input_text', text }] });
    const lines = [
      { id: 'a1', timestamp: '2025-08-20T09:00:00Z', instructions: null },
      { record_type: 'state' },
      message('user', '<environment_context>\n<cwd>/w/larder</cwd>\n</environment_context>'),
      message('user', 'Sort the pantry'),
      message('assistant', 'Sorted.'),
    ];
    expect(read(lines.map((line) => JSON.stringify(line)).join('\n'))).toMatchObject({
      cwd: '/w/larder',
      start: Date.parse('2025-08-20T09:00:00Z'),
      turns: [{ text: 'Sort the pantry' }, { text: 'Sorted.' }],
    });
  });

  it.each([
    ['turn ids', (text) => text],
    ['no turn ids', (text) => text.replace(/"turn_id":"[^"]*",?/g, '').replace(/,}/g, '}')],
  ])('keeps every id when Codex migrates a file that had %s and drops a rolled-back turn', (_, aged) => {
    const before = rollout()
      .user('Sort the pantry')
      .agent('Done.')
      .user('Add labels')
      .agent('Added.')
      .event('thread_rolled_back', { num_turns: 1 })
      .user('Add tags')
      .agent('Tagged.');
    const after = rollout({ isPaginated: true }).user('Sort the pantry').agent('Done.');
    after.user('dropped').records.splice(-4);
    after.user('Add tags').agent('Tagged.');
    const stored = read(aged(before.jsonl()));
    const summary = ({ turns }) => turns.map(({ id, text }) => `${id} ${text}`);
    expect(summary(mergeSessions(stored, read(after.jsonl())))).toEqual(summary(stored));
  });

  it('gives a fork’s copied turns the keys of their originals', () => {
    const work = (built) => built.user('Sort the pantry').agent('Done.');
    const fork = work(
      rollout({
        id: 'fork',
        turnPrefix: THREAD,
        start: '2026-03-05T09:00:00Z',
        header: { forked_from_id: THREAD },
      }),
    );
    expect(read(fork.jsonl(), 'fork').turns.map(({ key }) => key)).toEqual(
      turnsOf(work(rollout())).map(({ key }) => key),
    );
  });

  it('knows a fork’s copies without turn ids, and keeps its later turns apart', () => {
    const work = (built) => built.steer('Sort the pantry').agent('Done.').steer('Commit');
    const start = '2026-03-05T09:00:00Z';
    const fork = work(rollout({ id: 'fork', start, header: { forked_from_id: THREAD, timestamp: start } }));
    fork.records.at(-1).timestamp = '2026-03-05T09:05:00Z';
    const originals = turnsOf(work(rollout())).map(({ key }) => key);
    expect(read(fork.jsonl(), 'fork').turns.map(({ key }) => originals.includes(key))).toEqual([
      true,
      true,
      false,
    ]);
  });

  it('ends on the branch of its last resume, never on that of the thread it was forked from', () => {
    const on = (id, branch) => ['session_meta', { id, git: { branch } }];
    const fork = rollout({ header: { forked_from_id: 'parent' } }).add(...on('parent', 'old'));
    fork
      .user('Sort the pantry')
      .add(...on(THREAD, 'jars'))
      .add(...on(THREAD, 'main'));
    expect(read(fork.jsonl()).branches).toEqual(['jars', 'main']);
  });

  it('counts repeated lines once', () => {
    const built = rollout().user('Sort the pantry').run('ls').agent('Done.');
    expect(read(built.jsonl().repeat(2)).turns).toEqual(turnsOf(built));
  });
});
