import { describe, expect, it } from 'vitest';
import { analyseTree } from '../../../src/core/analysis/analyse';
import { sessionOf } from '../../builders/session';
import { transcript } from '../../builders/transcript';

const buildTree = (session, { classes = new Map() } = {}) =>
  analyseTree({ session }, { classes, decisions: new Map() });

const task = () => transcript().user('Add rate limiting to the upload route');

/** Each detour as `T3 retry T2`: its turn, class and refs. */
const detoursOf = (built, options) =>
  buildTree(sessionOf(built), options)
    .nodes.filter((node) => node.class !== 'normal')
    .map((node) => [node.turn.id, node.class, ...node.refs].join(' '));

const MISSING = 'zsh: command not found: pytest';
const MISMATCH = { error: 'String to replace not found in file.' };

describe('dead ends and retries', () => {
  it('takes the failed call for the dead end and the new attempt for the retry', () => {
    const built = task()
      .fail('pytest -q', MISSING, 127)
      .bash('ls -a', '.venv')
      .bash('uv run pytest -q', '4 passed');
    expect(detoursOf(built)).toEqual(['T2 dead-end', 'T4 retry T2']);
  });
  it('takes the same task in another program for a retry, but not installing the missing one', () => {
    const missing = () => task().fail('pnpm test', 'sh: pnpm: command not found');
    expect(detoursOf(missing().bash('npm test'))).toEqual(['T2 dead-end', 'T3 retry T2']);
    expect(detoursOf(missing().bash('brew install pnpm').bash('pnpm test'))).toEqual([
      'T2 dead-end',
      'T4 retry T2',
    ]);
  });

  it('takes another checker for a retry of a missing one', () => {
    const built = task().fail('npm run lint', 'npm error Missing script: "lint"').bash('npx eslint src');
    expect(detoursOf(built)).toEqual(['T2 dead-end', 'T3 retry T2']);
  });

  it('takes a search for a retry of a page that could not be fetched', () => {
    const built = task()
      .call('WebFetch', { url: 'https://example.com/quotas' }, { output: 'Status code 403', isError: true })
      .call('WebSearch', { query: 'upload quotas' });
    expect(detoursOf(built)).toEqual(['T2 dead-end', 'T3 retry T2']);
  });

  it('blames the surroundings when an unknown toolchain cannot find what it needs', () => {
    expect(detoursOf(task().fail('flash --all', 'Unable to detect a board'))).toEqual(['T2 dead-end']);
  });

  it('keeps a retry that meets the same obstacle a retry', () => {
    const built = task().fail('pytest', MISSING).fail('pytest tests', MISSING).bash('uv run pytest tests');
    expect(detoursOf(built)).toEqual(['T2 dead-end', 'T3 retry T2', 'T4 retry T3']);
  });

  it('makes a retry that meets a new obstacle a dead end when another retry follows', () => {
    const built = task()
      .fail('psql app', 'zsh: command not found: psql')
      .fail('docker exec db psql app', 'Cannot connect to the Docker daemon')
      .bash('podman exec db psql app');
    expect(detoursOf(built)).toEqual(['T2 dead-end', 'T3 dead-end T2', 'T4 retry T3']);
  });

  it('finds the retry of an edit, also when a script makes it, but no dead end', () => {
    const built = task()
      .edit('src/a.js', 'x', 'y', MISMATCH)
      .read('src/a.js')
      .bash("sed -i 's/x/y/' src/a.js");
    expect(detoursOf(built)).toEqual(['T4 retry T2']);
  });

  it('believes the agent about an error that it does not know', () => {
    const built = task().fail('acme sync', 'E4711').agent('The Acme agent is not running on this machine.');
    expect(detoursOf(built)).toEqual(['T2 dead-end']);
  });

  it('takes an unknown refusal for a dead end when another command follows, and not when an edit does', () => {
    const refused = () => task().fail('acme publish', 'error: the channel is frozen until Monday');
    expect(detoursOf(refused().bash('acme publish --channel beta'))).toEqual(['T2 dead-end', 'T3 retry T2']);
    expect(detoursOf(refused().edit('acme.toml', 'x', 'y').bash('acme publish -v'))).toEqual([]);
    const crashed = task().fail('python3 seed.py', 'Traceback (most recent call last):\nKeyError: 3');
    expect(detoursOf(crashed.bash('git stash'))).toEqual([]);
  });

  it('believes the agent that a varied command is a retry, although no error shows', () => {
    const started = () => task().bash('acme build --all', 'Running in the background');
    expect(
      detoursOf(started().agent('It waits for input. Let me retry.').bash('acme build --all --yes')),
    ).toEqual(['T3 retry T2']);
    expect(detoursOf(started().agent('Now the docs.').bash('acme build --all --docs'))).toEqual([]);
  });

  it('calls a pattern that zsh could not expand a slip, not an obstacle', () => {
    const built = task()
      .fail('grep -r quota --include=*.rb .', 'zsh: no matches found: --include=*.rb')
      .bash("grep -r quota --include='*.rb' .");
    expect(detoursOf(built)).toEqual(['T3 retry T2']);
  });

  it('follows an agent that reads its files with commands', () => {
    const built = task()
      .fail("sed -n '1,80p' lib/quota.rb", "sed: can't read lib/quota.rb: No such file or directory")
      .bash('rg --files -g quota.rb', 'app/quota.rb')
      .bash("sed -n '1,80p' app/quota.rb");
    expect(detoursOf(built)).toEqual(['T2 dead-end', 'T4 retry T2']);
    expect(detoursOf(task().bash('nl -ba a.log | tail', '1 error: connection refused'))).toEqual([]);
  });

  it('sees the error of an MCP server that reports none', () => {
    const built = task().call(
      'mcp__browser__open',
      { url: 'http://localhost:1' },
      { output: 'Error: net::ERR_CONNECTION_REFUSED' },
    );
    expect(detoursOf(built)).toEqual(['T2 dead-end']);
  });

  it('leaves the loop of test and fix alone', () => {
    const built = task().fail('npm test', '1 failed, 3 passed').edit('a.js', 'x', 'y').bash('npm test -- a');
    expect(detoursOf(built)).toEqual([]);
  });

  it('leaves a look at whether something exists alone', () => {
    const built = task().fail('ls docs/*.md 2>/dev/null', 'zsh: no matches found: docs/*.md').bash('ls docs');
    expect(detoursOf(built)).toEqual([]);
  });
});

describe('reversals', () => {
  const edited = () => task().edit('src/a.js', 'limit = 5', 'limit = 9');
  const created = () => task().write('src/limits.js', 'export const limit = 5;');

  it.each([
    ['a swapped edit', edited().edit('src/a.js', 'limit = 9', 'limit = 5')],
    [
      'taking out what was added',
      task().edit('a.js', 'a();', 'a();\nretry();').edit('a.js', 'retry();\nb();', 'b();'),
    ],
    ['writing the old content back', task().write('a.js', 'new', 'old').write('a.js', 'old', 'new')],
    ['an edit announced as one', edited().agent('Let me revert that.').edit('src/a.js', 'limit', 'cap')],
    ['rm of a new file', created().bash('cd src && rm -f limits.js')],
    ['git rm of a new file', created().bash('git rm src/limits.js')],
    ['Remove-Item of a new file', created().bash('Remove-Item "src\\limits.js"')],
    [
      'rm of a file written by a command',
      task().bash("cat > src/a.py <<'EOF'\npass\nEOF").bash('rm src/a.py'),
    ],
    ['git checkout after sed', task().bash("sed -i 's/5/9/' src/a.js").bash('git checkout src/a.js')],
    ['git checkout', edited().bash('git checkout -- src/a.js')],
    ['git restore', edited().bash('git restore .')],
    ['git reset', edited().bash('git reset --hard')],
    ['a dropped stash', edited().bash('git stash && git stash drop')],
    ['git revert', task().commit('Raise the limit', 'abc1234').bash('git revert --no-edit abc1234')],
    ['uninstalling', task().bash('pnpm add bottleneck@2').bash('pnpm remove bottleneck')],
    ['moving back', task().bash('git mv a.js lib/a.js').bash('git mv lib/a.js a.js')],
  ])('sees %s', (_, built) => expect(detoursOf(built)).toEqual(['T3 reversal T2']));

  it("sees an MCP server's edit taken back, by that server or by another tool", () => {
    const swap = (built, oldText, newText) =>
      built.call('mcp__files__edit_file', { path: 'src/a.js', edits: [{ oldText, newText }] });
    expect(detoursOf(swap(swap(task(), 'max = 5', 'max = 9'), 'max = 9', 'max = 5'))).toEqual([
      'T3 reversal T2',
    ]);
    expect(detoursOf(swap(edited(), 'limit = 9', 'limit = 5'))).toEqual(['T3 reversal T2']);
  });

  it('sees a patch delete a new file, but not one that only rewrites a file', () => {
    const patched = (...kinds) => {
      const session = sessionOf(kinds.reduce((built) => built.write('src/limits.js', 'limit = 5'), task()));
      kinds.forEach((kind, index) => (session.turns[index + 1].calls[0].edits[0].kind = kind));
      return buildTree(session).nodes.flatMap((node) => (node.class === 'reversal' ? node.highlight : []));
    };
    expect(patched('create', 'delete')).toEqual(['Took back limits.js']);
    expect(patched('create', 'delete', 'create')).toEqual([]);
    expect(patched('delete', 'create', 'delete')).toEqual([]);
  });

  it('names the line that went, also where the stored excerpt opens with one that stayed', () => {
    const [kept, both] = ['open();', 'open();\nwarmCache();'];
    const session = sessionOf(task().edit('a.js', kept, both).edit('a.js', both, kept));
    const label = () => buildTree(session).nodes[2].highlight;
    expect(label()).toBe('Took out “warmCache();” in a.js');
    session.turns[2].calls[0].input = `- ${both}\n+ ${kept}`;
    expect(label()).toBe('Took out “warmCache();” in a.js');
  });

  it('hears an announcement made before the file is read again', () => {
    const built = edited().agent('Let me revert that.').read('src/a.js').edit('src/a.js', 'limit', 'cap');
    expect(detoursOf(built)).toEqual(['T4 reversal T2']);
  });

  it('follows a chain of edits back to the first content', () => {
    const built = edited()
      .edit('src/a.js', 'limit = 9', 'limit = 7')
      .edit('src/a.js', 'limit = 7', 'limit = 5');
    expect(detoursOf(built)).toEqual(['T4 reversal T2 T3']);
  });

  it.each([
    [
      'silently removing a print',
      task().edit('a.rs', 'f();', 'f();\ndbg!(x);').edit('a.rs', 'f();\ndbg!(x);', 'f();'),
    ],
    [
      'moving new lines to another file',
      task()
        .edit('a.js', 'a();', 'a();\nopen();\nsend();\nclose();')
        .write('b.js', 'open();\nsend();\nclose();')
        .edit('a.js', 'a();\nopen();\nsend();\nclose();', 'a();'),
    ],
    ['a further change', edited().edit('src/a.js', 'limit = 9', 'limit = 12')],
    ['deleting a file that was there before', edited().bash('rm src/a.js')],
    [
      'deleting a script that has run',
      task().write('probe.py', 'print(1)').bash('python3 probe.py').bash('rm probe.py'),
    ],
    [
      'removing debug output',
      task()
        .edit('a.js', 'a();', 'log();\na();')
        .agent('Now the debug output can go.')
        .edit('a.js', 'log();\na();', 'a();'),
    ],
    ['moving lines', task().edit('a.js', 'init();\nb();', 'b();').edit('a.js', 'z();', 'init();\nz();')],
    ['unstaging', edited().bash('git restore --staged src/a.js')],
    [
      "reverting someone else's commit",
      task().commit('Raise the limit', 'abc1234').bash('git revert 9999999'),
    ],
    ['switching branches', edited().bash('git checkout -b src/a.js')],
  ])('sees none in %s', (_, built) => expect(detoursOf(built)).toEqual([]));
});

describe('changes of course', () => {
  it('hears the agent own up to a mistake', () => {
    const built = task().edit('a.js', 'x', 'y').agent('I accidentally renamed the export too.').read('a.js');
    expect(detoursOf(built)).toEqual(['T3 self-correction T2']);
  });

  it('does not count agreeing with the user', () => {
    const built = task()
      .edit('a.js', 'x', 'y')
      .user('That is the wrong file')
      .agent('My mistake.')
      .read('b.js');
    expect(detoursOf(built).join()).not.toContain('self-correction');
  });

  it('calls a new approach a backtrack only when work went into the old one', () => {
    const giveUp = (built) => built.agent('Let me try a different approach.').read('b.js');
    expect(detoursOf(giveUp(task().edit('a.js', 'x', 'y')))).toEqual(['T3 backtrack T2']);
    expect(detoursOf(giveUp(task().read('a.js')))).toEqual([]);
  });

  it('calls a rewind a backtrack only when it abandons work', () => {
    const start = () => task().agent('Which store?').user('Redis');
    expect(detoursOf(start().edit('a.js', 'x', 'y').rewind().user('No, in memory'))).toEqual([
      'T5 backtrack T3',
    ]);
    expect(detoursOf(start().rewind().user('Redis, please'))).toEqual([]);
  });
});

describe("the user's verdicts", () => {
  const built = task().fail('pytest', MISSING).bash('uv run pytest').read('a.py');
  const session = sessionOf(built);
  const classes = new Map([
    [session.turns[1].key, { class: 'normal' }],
    [session.turns[3].key, { class: 'backtrack' }],
  ]);

  it('outrank the rules', () => {
    expect(detoursOf(built, { classes })).toEqual(['T3 retry T2', 'T4 backtrack']);
    const { judgedBy, insight } = buildTree(session, { classes }).nodes[1];
    expect([judgedBy, insight]).toEqual(['user', undefined]);
  });
});

describe('wasted segments', () => {
  it('fold three searches that found nothing, and not two', () => {
    const two = () => task().grep('throttle').grep('rateLimit');
    expect(buildTree(sessionOf(two())).wasted).toEqual([]);
    expect(buildTree(sessionOf(two().read('a.js').grep('quota'))).wasted).toEqual([
      { from: 'T2', to: 'T5', topic: 'throttle' },
    ]);
  });

  it('are the same when commands do the searching and reading', () => {
    const built = task()
      .fail('rg -n throttle', '')
      .fail('rg -n rateLimit', '')
      .bash("sed -n '1,40p' a.js", 'a();');
    expect(buildTree(sessionOf(built.fail('rg -n quota', ''))).wasted).toEqual([
      { from: 'T2', to: 'T5', topic: 'throttle' },
    ]);
  });
});
