import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { analyseTree } from '../../../src/core/analysis/analyse';
import { allInsights } from '../../../src/core/analysis/insights/all-insights';
import { goalOf } from '../../../src/core/analysis/work/goal';
import { sessionOf } from '../../builders/session';
import { transcript } from '../../builders/transcript';

const task = () => transcript().user('Add rate limiting to the upload route');
const treeOf = (built) => analyseTree({ session: sessionOf(built) });
const snippetsOf = (built) => [
  ...new Set(treeOf(built).nodes.flatMap(({ insight }) => insight?.snippet?.text ?? [])),
];

describe('a snippet', () => {
  it.each([
    [
      task().fail('cd web && npx tsc 2>&1 | tail', 'zsh: command not found: npx').bash('cd web && bunx tsc'),
      '- Use `bunx tsc`, not `npx tsc`, which fails here with “command not found: npx”.',
    ],
    [
      task().fail('rspec', 'bash: rspec: command not found').bash('bundle install').bash('rspec'),
      '- Run `bundle install` before `rspec`, which otherwise fails with “rspec: command not found”.',
    ],
    [
      task().fail("grep -P 'a+' src/a.js", 'grep: invalid option -- P').bash("grep -E 'a+' src/a.js"),
      '- `grep -P` does not work here (“grep: invalid option -- P”). Use `grep -E`.',
    ],
    [
      task()
        .fail(
          'git add a.js out/a.map',
          'The following paths are ignored by one of your .gitignore files:\nout',
        )
        .bash('git add a.js'),
      '- `out/a.map` is ignored by Git. Leave it out of `git add`, which otherwise fails.',
    ],
    [
      task()
        .fail('git commit -m "Limit uploads"', '✖   type may not be empty [type-empty]\n✖   found 1 problems')
        .commit('feat: limit uploads'),
      '- A hook checks commit messages: the type may not be empty.',
    ],
    [
      task().edit('a.js', 'x', 'y').user('No. I told you to always keep secrets out of the fixtures'),
      '- Always keep secrets out of the fixtures.',
    ],
    [
      task()
        .fail('date -d yesterday | cut -c1-3', 'date: illegal option -- d')
        .bash('gdate -d yesterday | cut -c1-3'),
      '- `date -d` does not work here (“date: illegal option -- d”). Use `gdate -d`.',
    ],
    [
      task()
        .fail('ssh ci "cd /srv && make up"', 'make: *** No rule to make target')
        .bash('ssh ci "cd /srv && make -C ops up"'),
      '- Over SSH on `ci`: Use `make -C ops up`, not `make up`, which fails here with “make: *** No rule to make target”.',
    ],
    [
      task()
        .fail('pytest -q tests/a.py', 'zsh: command not found: pytest')
        .bash('uv run pytest -x tests/a.py'),
      '- Use `uv run pytest`, not `pytest`, which fails here with “command not found: pytest”.',
    ],
    [
      task()
        .fail('node tools/seed.js --dry', 'error: unknown option --dry')
        .bash('node tools/seed.js --check'),
      expect.stringMatching(
        /^- `node tools.seed.js --dry` does not work .* Use `node tools.seed.js --check`/,
      ),
    ],
    [task().user('From now on, pnpm, not npm'), '- Use pnpm, not npm.'],
    [task().user('ruff must always run before a commit'), '- ruff must always run before a commit.'],
    [
      task().user('Looks fine. And please never edit `schema.lock` by hand!'),
      '- Never edit `schema.lock` by hand.',
    ],
    [task().user('앞으로 커밋 메시지는 항상 한국어로 작성해줘'), '- 커밋 메시지는 항상 한국어로 작성해줘.'],
    [
      task().fail('timeout 9 make demo', 'zsh: command not found: timeout').bash('make demo'),
      "- `timeout` is not installed here. Don't rely on it.",
    ],
    [
      task()
        .fail('mktemp -d', 'mktemp: failed on /var/folders/a1/T/x.Ab3: Operation not permitted')
        .bash('mktemp -d -p "$TMPDIR"'),
      '- Use `mktemp -p "$TMPDIR"`, not `mktemp`, which fails here with “Operation not permitted”.',
    ],
    [
      task()
        .agent('I will add Redis.')
        .user('Use SQLite instead of Redis for the upload counts, because we run on one host'),
      expect.stringMatching(/^- Decided: Use SQLite instead of Redis/),
    ],
  ])('names what to do: %#', (built, snippet) => expect(snippetsOf(built)).toEqual([snippet]));

  it.each([
    [
      'a slip with the edit tool',
      task().edit('a.js', 'x', 'y', { error: 'File has not been read yet.' }).edit('a.js', 'x', 'y'),
    ],
    ['a bare complaint', task().edit('a.js', 'x', 'y').agent('Fixed.').user('It still does not work')],
    [
      'an order about an unnamed "it"',
      task().edit('a.js', 'x', 'y').user("No, don't cache it on the server"),
    ],
    ['an outburst', task().edit('a.js', 'x', 'y').user('No, wtf, never touch my damn config files')],
    ['a reproach', task().edit('a.js', 'x', 'y').user('No. You always delete the failing tests')],
    ['an order about one commit', task().edit('a.js', 'x', 'y').user('No, never revert 4f9c2ab1 on main')],
    ['an order for the task in hand', task().edit('a.js', 'x', 'y').user("No, don't make the banner blue")],
    [
      'an order with no word of lasting',
      task().edit('a.js', 'x', 'y').user('No, I told you not to log tokens'),
    ],
    [
      'an order in pasted text',
      task()
        .edit('a.js', 'x', 'y')
        .user('No, that is wrong. The linter prints:\nNever commit generated bundles.'),
    ],
    [
      'an option that was only dropped',
      task().fail('gh pr checks --json', 'unknown flag: --json').bash('gh pr checks'),
    ],
    ['a typo', task().fail('gti fetch', 'zsh: command not found: gti').bash('git fetch')],
    ['what a script lacks', task().fail('./ship.sh', './ship.sh: line 4: rsync: command not found')],
    [
      'a program that has run in the session',
      task().bash('jq . a.json').fail('path=b.json; jq . b.json', 'zsh: command not found: jq'),
    ],
    [
      'a difference that the error has nothing to do with',
      task().fail('make docs', 'sh: sphinx: command not found').bash('make -j4 docs'),
    ],
    [
      'a change of command that came with an install',
      task().fail('npx tsc', 'sh: tsc: command not found').bash('pnpm install').bash('pnpm tsc'),
    ],
    ['an error without a way out', task().fail('npm publish', 'npm error code ENEEDAUTH')],
    [
      'a command that only happened to come next',
      task().fail('make docs', 'sh: sphinx: command not found').bash('java -version; date').bash('make docs'),
    ],
    [
      'a line that was put back and then removed after all',
      task()
        .edit('a.js', 'openSocket();', 'connect();')
        .agent('`connect` cannot replace `openSocket` behind a proxy.')
        .edit('a.js', 'connect();', 'openSocket();')
        .edit('a.js', 'openSocket();', 'dial();'),
    ],
    ['a reversal without a reason', task().edit('a.js', 'one', 'two').edit('a.js', 'two', 'one')],
  ])('is left out for %s', (_, built) => {
    expect(treeOf(built).nodes.some((node) => node.class !== 'normal' && node.insight)).toBe(true);
    expect(snippetsOf(built)).toEqual([]);
  });
});

describe('all insights', () => {
  it('are one document, grouped by class, with each snippet once', async () => {
    const built = task()
      .title('Upload rate limits')
      .fail('pytest', 'zsh: command not found: pytest')
      .bash('uv run pytest', '4 passed')
      .edit('api/upload.py', 'def upload():', '@cached\ndef upload():')
      .agent('`upload` takes a stream, which cannot be cached. Let me remove the decorator.')
      .edit('api/upload.py', '@cached\ndef upload():', 'def upload():')
      .user('No, never put counters in the database');
    await expect(allInsights(treeOf(built))).toMatchFileSnapshot('./recorded/all-insights.md');
  });

  it('say so when there are none', () => {
    expect(allInsights(treeOf(task()))).toContain('nothing specific');
  });
});

describe('the goal', () => {
  it('is the title, else the heading of the plan, else the first real request', () => {
    expect(goalOf(sessionOf(task().title('Upload limits')))).toBe('Upload limits');
    const plan = 'Implement the following plan:\n\n# Plan: Split the `upload` module\n\nSteps';
    expect(goalOf(sessionOf(transcript().user(plan).agent('Starting.')))).toBe('Split the upload module');
    expect(goalOf(sessionOf(transcript().user('ok').user('can you please add a health check?')))).toBe(
      'Add a health check',
    );
  });
});

describe('highlights', () => {
  it('put the telling words first, without Markdown', () => {
    const built = task()
      .agent('Perfect! **The limiter** lives in `/home/dev/app/src/net/limit.js`:')
      .read('src/net/limit.js')
      .fail('cd web && yarn lint 2>&1 | tail', 'bash: line 1: yarn: command not found')
      .bash('npm run lint');
    expect(
      treeOf(built)
        .nodes.slice(1)
        .map(({ highlight }) => highlight),
    ).toEqual([
      'The limiter lives in limit.js',
      'yarn: command not found (yarn lint)',
      'Instead: npm run lint',
    ]);
  });

  it('are one line of at most 120 characters, and insights two to five, whatever the text', () => {
    const text = fc.string({ unit: 'grapheme', maxLength: 300, size: 'max' });
    const holds = (words, command, output) => {
      const built = task()
        .agent(words)
        .fail(command, `${output} Permission denied`)
        .bash(command)
        .user(`No. ${words}`);
      for (const { highlight, insight } of treeOf(built).nodes) {
        expect(highlight).toMatch(/^.{1,120}$/);
        expect([2, 3, 4, 5]).toContain(insight?.lines.length ?? 2);
      }
    };
    fc.assert(fc.property(text, text, text, holds), { seed: 7, numRuns: 40 });
  });
});
