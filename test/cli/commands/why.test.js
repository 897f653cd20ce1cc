import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { questlog } from '../../builders/cli';
import { repository } from '../../builders/repository';
import { transcript } from '../../builders/transcript';
import { world } from '../../builders/workspace';

const STORE = 'Store the basket in SQLite instead of Redis, because it has to work offline.';
const RETRY = 'Retry a failed payment three times before giving up';
const LINES = [
  "import sqlite from 'sqlite';",
  'export const basket = sqlite.open();',
  'export const rows = [];',
];
const text = (lines) => `${lines.join('\n')}\n`;

/** `src/basket.js` is written on one day, in a session, and gains its fourth line on the next. */
function shop() {
  const { home, vault, addTranscript } = world();
  const repo = repository(join(home, 'shop'));
  const start = repo.commit('Start', { at: '2026-02-01T09:00:00Z', files: { 'README.md': 'A shop\n' } });
  const record = (id, day, act) => {
    const built = act(transcript({ id, cwd: repo.folder, start: `2026-03-${day}T09:00:00Z` }));
    addTranscript(repo.folder, id, built.jsonl());
  };
  const first = repo.commit(
    'Keep the basket in SQLite\n\nRedis needs a network.\n\nCo-Authored-By: A <a@example.com>',
    {
      at: '2026-03-02T09:01:00Z',
      files: { 'src/basket.js': text(LINES) },
    },
  );
  record('one', '02', (built) =>
    built.user(STORE).write('src/basket.js', text(LINES)).commit('Keep the basket in SQLite', first),
  );
  const lines = [...LINES, 'export const attempts = 3;'];
  const second = repo.commit('Retry failed payments', {
    at: '2026-03-03T09:01:00Z',
    files: { 'src/basket.js': text(lines) },
  });
  record('two', '03', (built) =>
    built
      .user(RETRY)
      .edit('src/basket.js', lines[2], lines.slice(2).join('\n'))
      .commit('Retry failed payments', second),
  );
  const run = (args, cwd = repo.folder) => questlog([...args, '--vault', vault], { home, cwd });
  const changes = async (typed, cwd) => (await run(['why', typed, '--json'], cwd)).json.changes;
  return { home, vault, repo, start, first, second, lines, record, run, changes };
}

describe('questlog why', () => {
  it('tells a file’s changes, newest first, each with its reason, request, decisions and note', async () => {
    const { first, second, run, changes } = shop();
    await run(['reconstruct', '--since', '2026-03-01']);

    expect(await changes('src/basket.js')).toMatchObject([
      { commit: second, request: RETRY, session: 'two', turn: 'T1', tie: { by: 'hash' } },
      {
        commit: first,
        subject: 'Keep the basket in SQLite',
        reason: 'Redis needs a network.',
        request: STORE,
        decisions: [expect.stringContaining('SQLite')],
        standings: [{ status: 'accepted' }],
        note: expect.stringMatching(/^Notes\/2026\/03\/.*2026-03-02/),
      },
    ]);
    expect((await run(['why', first.slice(0, 7)])).stdout).toContain(`Asked: “${STORE}” [one#T1]`);
  });

  it('finds a file from the current folder or from its project, and takes that project', async () => {
    const { repo, vault, second, run, changes } = shop();
    await run(['sync']);

    expect((await changes('basket.js:4', join(repo.folder, 'src')))[0].commit).toBe(second);
    expect((await changes('src/basket.js:4', vault))[0].request).toBe(RETRY);
  });

  it('follows a line through a rename, new indentation and lines that are not committed', async () => {
    const { repo, first, lines, changes } = shop();
    const indented = lines.map((line) => `  ${line}`);
    repo.commit('Rename', { files: { 'src/basket.js': null, 'src/cart.js': text(lines) } });
    repo.commit('Indent', { files: { 'src/cart.js': text(indented) } });
    repo.write({ 'src/cart.js': text(['// by hand', ...indented]) });

    expect((await changes('src/cart.js:3'))[0]).toMatchObject({
      commit: first,
      request: STORE,
      formerPath: 'src/basket.js',
      tie: { by: 'line', turn: 'T2' },
    });
    expect(await changes('src/cart.js:1')).toMatchObject([{ tie: { by: 'none' } }]);
    expect((await changes('src/cart.js')).map(({ subject }) => subject)).toEqual([
      undefined,
      'Indent',
      'Rename',
      'Retry failed payments',
      'Keep the basket in SQLite',
    ]);
  });

  it('gives each line of a squash its own request, whatever the squash is called', async () => {
    const { repo, start, changes } = shop();
    repo.git('reset', '--soft', start);
    const squash = repo.commit('Checkout (#7)', { at: '2026-03-09T09:00:00Z' });

    expect(await changes('src/basket.js:2')).toMatchObject([{ commit: squash, request: STORE }]);
    expect(await changes('src/basket.js:4')).toMatchObject([{ commit: squash, request: RETRY }]);
  });

  it('reads the parts of a squash that has Git’s own message', async () => {
    const { repo, start, second, run, changes } = shop();
    repo.git('reset', '--hard', start);
    repo.git('merge', '--squash', second);
    repo.run(['commit', '--no-edit'], { at: '2026-03-09T09:00:00Z' });

    expect(await changes('HEAD')).toMatchObject([
      { reason: 'Keep the basket in SQLite; Retry failed payments', session: 'one' },
    ]);
    const { notes } = (await run(['reconstruct', '--since', '2026-03-09', '--json'])).json;
    expect(notes).toMatchObject([{ title: 'Keep the Basket in SQLite' }]);
  });

  it('gives the edit that changed only some words of a line which is not committed', async () => {
    const { repo, lines, record, changes } = shop();
    repo.write({ 'src/basket.js': text(lines).replace('attempts = 3', 'attempts = 12') });
    record('three', '04', (built) =>
      built.user('Try a payment twelve times').edit('src/basket.js', '= 3', '= 12'),
    );

    expect(await changes('src/basket.js:4')).toMatchObject([{ session: 'three', tie: { by: 'part' } }]);
  });

  it('does not take an edit for one to a file of the same name in another folder', async () => {
    const { repo, record, changes } = shop();
    record('three', '04', (built) =>
      built.user('Describe the payment service').write('pay/README.md', 'Pay'),
    );
    repo.commit('Reword', { at: '2026-03-04T09:30:00Z', files: { 'README.md': 'The shop\n' } });

    expect((await changes('README.md'))[0].tie.by).toBe('none');
  });

  it('knows a rebased commit by its subject, and says so', async () => {
    const { repo, changes } = shop();
    repo.run(['commit', '--amend', '--no-edit'], { committedAt: '2026-03-05T09:00:00Z' });

    expect(await changes('HEAD')).toMatchObject([{ request: RETRY, tie: { by: 'subject' } }]);
  });

  it('gives the edit that wrote a line which is not committed', async () => {
    const { repo, lines, record, changes } = shop();
    const added = 'export const timeoutSeconds = 30;';
    repo.write({ 'src/basket.js': text([...lines, added]), 'new.js': added });
    record('three', '04', (built) =>
      built
        .user('Give the payment call a timeout of half a minute')
        .edit('src/basket.js', lines[3], `${lines[3]}\n${added}`)
        .write('new.js', added),
    );

    for (const typed of ['src/basket.js:5', 'new.js']) {
      const [change, ...others] = await changes(typed);
      expect(change).toMatchObject({ session: 'three', request: expect.stringContaining('half a minute') });
      expect([change.commit, others]).toEqual([undefined, []]);
    }
  });

  it('says when a decision no longer stands, and tells the wrong turns', async () => {
    const { repo, record, run } = shop();
    const hash = repo.commit('Move the basket to Postgres', {
      at: '2026-03-06T09:02:00Z',
      files: { 'db.js': 'pg' },
    });
    record('three', '06', (built) =>
      built
        .user('Use Postgres instead of SQLite for the basket, because several servers share it.')
        .write('db.js', 'orm')
        .agent('I added an ORM for it.')
        .user('No, that is wrong. Do not use an ORM, use the plain driver.')
        .write('db.js', 'pg', 'orm')
        .commit('Move the basket to Postgres', hash),
    );

    expect((await run(['why', 'src/basket.js:1'])).stdout).toMatch(
      /\(superseded\): .*SQLite[^]*Since 2026-03-06: .*Postgres.* \[three#T1\]/,
    );
    expect((await run(['why', 'db.js'])).stdout).toContain('Wrong turn (correction): No, that is wrong.');
  });

  it('says that a commit was reverted, and its decisions with it', async () => {
    const { repo, first, changes } = shop();
    const revert = repo.commit(`Revert "Keep the basket in SQLite"\n\nThis reverts commit ${first}.`, {
      at: '2026-03-04T09:00:00Z',
      files: { 'src/basket.js': null },
    });

    expect((await changes('src/basket.js')).at(-1)).toMatchObject({
      revertedBy: revert,
      standings: [{ status: 'reverted' }],
    });
  });

  it('ties a file in a large commit by hand to the session that had just edited it, unless another made it', async () => {
    const { repo, record, changes } = shop();
    const others = Object.fromEntries(['a', 'b', 'c', 'd'].map((name) => [`${name}.txt`, name]));
    record('three', '04', (built) => built.user(RETRY).write('pay.js', 'pay').write('ship.js', 'ship'));
    repo.commit('Shipping', {
      at: '2026-03-04T09:30:00Z',
      files: { 'ship.js': 'x' },
      author: { name: 'Kim', email: 'kim@example.com' },
    });
    repo.commit('Everything', { at: '2026-03-04T10:00:00Z', files: { ...others, 'pay.js': 'pay' } });

    expect(await changes('pay.js')).toMatchObject([{ request: RETRY, tie: { by: 'edit' } }]);
    expect(await changes('ship.js')).toMatchObject([{ tie: { by: 'none' } }]);
  });

  it('says when no session is tied to a commit', async () => {
    const { run, changes } = shop();

    expect((await run(['why', 'README.md'])).stdout).toContain('No recorded session is tied to this commit');
    expect(Object.keys((await changes('README.md'))[0])).not.toContain('session');
  });

  it('runs no program that the repository names', async () => {
    const { home, repo, lines, changes } = shop();
    const mark = join(home, 'ran').replaceAll('\\', '/');
    repo.write({
      '.git/info/attributes': '* filter=x diff=x\n',
      'src/basket.js': text([...lines, '// new']),
    });
    for (const key of ['filter.x.clean', 'diff.x.textconv', 'diff.x.command'])
      repo.git('config', key, `touch ${mark}`);
    repo.git('config', 'blame.ignoreRevsFile', '.missing');

    expect(await changes('src/basket.js:4')).not.toHaveLength(0);
    expect(await changes('src/basket.js')).toHaveLength(3);
    expect(existsSync(mark)).toBe(false);
  });

  it('says what is wrong with what was asked, and what to try', async () => {
    const { repo, vault, run } = shop();
    await run(['sync']);
    repo.write({ 'scratch.js': 'by hand' });
    mkdirSync(join(repo.folder, 'docs'));
    const refusal = async (args, cwd) => {
      const { code, stderr } = await run(['why', ...args], cwd);
      return `${code} ${stderr}`;
    };

    expect(await refusal([])).toMatch(/^2 .*Name one file/);
    expect(await refusal(['src/basket.js:0'])).toMatch(/^2 .*count from 1/);
    expect(await refusal(['src/basket.js:5'])).toMatch(/^1 .*has 4 lines.*Give an earlier line/);
    expect(await refusal(['scratch.js'])).toMatch(/^1 .*Git does not track scratch.js.*Commit it/);
    expect(await refusal(['docs'])).toMatch(/^1 .*is a folder/);
    expect(await refusal(['src/baskit.js'])).toMatch(/^1 .*neither a file nor a commit.*questlog search/);
    rmSync(repo.folder, { recursive: true });
    expect(await refusal(['src/basket.js'], vault)).toMatch(/^1 .*no Git repository at ~\/shop.*--project/);
  });
});
