import { describe, expect, it } from 'vitest';
import { sessionOf } from '../../../builders/session';
import { transcript } from '../../../builders/transcript';

const begun = (options) => transcript(options).user('Go');
const callsOf = (built) => sessionOf(built).turns.flatMap((turn) => turn.calls ?? []);
const filler = 'compiling a module\n'.repeat(200);

describe('a call', () => {
  it.each([
    ['Exit code 127\nsh: pnpm: not found', 'failed'],
    ['<tool_use_error>Sibling tool call errored</tool_use_error>', 'cancelled'],
    ['[Request interrupted by user for tool use]', 'cancelled'],
    ['Permission to use Bash with command rm -r x has been denied.', 'denied'],
    ['PreToolUse:Bash hook error: blocked', 'denied'],
    ["The user doesn't want to take this action right now.", 'declined'],
  ])('with the error %j is %s', (output, status) => {
    expect(callsOf(begun().call('Bash', { command: 'x' }, { output, isError: true }))).toMatchObject([
      { status },
    ]);
  });

  it('without a result is kept, with an unknown status', () => {
    expect(callsOf(begun().call('Bash', { command: 'sleep 9' }, { output: null }))).toEqual([
      { kind: 'shell', tool: 'Bash', target: 'sleep 9', input: '', status: 'unknown', output: '' },
    ]);
  });

  it('names its file relative to the working folder, on Windows too', () => {
    const built = begun({ cwd: 'C:\\w\\app' }).call('Read', { file_path: 'C:\\w\\app\\src\\a.ts', limit: 5 });
    expect(callsOf(built)).toMatchObject([{ target: 'src/a.ts', input: 'limit: 5' }]);
  });

  it('keeps the start, the end and the errors between of a long output', () => {
    const [{ output }] = callsOf(
      begun().bash('make | tail', `first\n${filler}\x1b[31mld: cannot find -lssl\n${filler}last`),
    );
    expect(output).toMatch(/^first\n[^]*\n…\nld: cannot find -lssl\n…\n[^]*last$/);
    expect(output.length).toBeLessThan(600);
  });

  it('keeps nothing of a file that was read, but shows that a search found nothing', () => {
    expect(callsOf(begun().read('a.ts', filler).grep('x')).map(({ output }) => output)).toEqual([
      '',
      'No matches found',
    ]);
  });
});

describe('an edit', () => {
  it('mirrors the edit that undoes it', () => {
    const [made, undone] = callsOf(begun().edit('a.ts', 'a\nb', 'a\n  c').edit('a.ts', 'a\n  c', 'a\nb'));
    const [{ before, after, added, removed }] = made.edits;
    expect(made.input).toBe('- b\n+ c');
    expect([added.length, removed.length, before === after]).toEqual([1, 1, false]);
    expect(undone.edits).toEqual([
      { kind: 'replace', before: after, after: before, added: removed, removed: added },
    ]);
  });

  it('shows when a write restores earlier content', () => {
    const [created, , restored] = callsOf(
      begun().write('a', 'one').write('a', 'two', 'one').write('a', 'one', 'two'),
    );
    expect(created.edits).toMatchObject([{ kind: 'create', before: '' }]);
    expect(restored.edits).toMatchObject([{ kind: 'overwrite', after: created.edits[0].after }]);
  });

  it.each([
    ['MultiEdit', { file_path: 'a', edits: [{ old_string: 'a', new_string: 'b' }] }],
    ['mcp__files__edit_file', { path: 'a', edits: [{ oldText: 'a', newText: 'b' }] }],
    ['mcp__acp__Edit', { file_path: 'a', old_string: 'a', new_string: 'b' }],
  ])('can come from %s', (tool, input) => {
    expect(callsOf(begun().call(tool, input))[0].edits).toEqual(
      callsOf(begun().edit('a', 'a', 'b'))[0].edits,
    );
  });

  it('did not happen when it failed or was only staged', () => {
    const built = begun()
      .edit('a', 'a', 'b', { error: 'String to replace not found in file.' })
      .call('Write', { file_path: 'a', content: 'b' }, { detail: { staged: true } });
    expect(callsOf(built).map(({ edits }) => edits)).toEqual([undefined, undefined]);
  });
});

describe('a commit', () => {
  const commitsOf = (built) => callsOf(built)[0].commits;

  it.each(['main', 'rel/1.2', 'main (root-commit)', 'detached HEAD'])('is read from [%s …]', (branch) => {
    const built = begun().fail(
      'git commit -m x && git push',
      `hook ran\n[${branch} 1a2b3c4] Add [a] cache\nrejected`,
    );
    expect(commitsOf(built)).toEqual([{ hash: '1a2b3c4', subject: 'Add [a] cache' }]);
  });

  it.each([
    `git commit -qam 'Add a cache'`,
    `git -C app commit -q -m "$(cat <<'EOF'\nAdd a cache\n\nWhy.\nEOF\n)"`,
  ])('that is quiet takes its subject from %j', (command) => {
    expect(commitsOf(begun().bash(command))).toEqual([{ subject: 'Add a cache' }]);
  });

  it('takes the hash that a recent version reports', () => {
    const detail = { stdout: '', isImage: false, gitOperation: { commit: { sha: '1a2b3c4' } } };
    const built = begun().call('Bash', { command: 'git commit -qm "Add"' }, { detail });
    expect(commitsOf(built)).toEqual([{ hash: '1a2b3c4', subject: 'Add' }]);
  });

  it('is not made by printing one, or by having nothing to commit', () => {
    expect(commitsOf(begun().bash('cat log', '[main 1a2b3c4] Add'))).toBeUndefined();
    expect(commitsOf(begun().bash('git commit -m "Add" | cat', 'nothing to commit'))).toBeUndefined();
  });
});
