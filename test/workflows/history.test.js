import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { commitsMadeBy } from '../../src/core/history/links';
import { traceOf } from '../../src/core/history/trace';
import { commitUrl } from '../../src/core/history/web-link';
import { readHistory } from '../../src/workflows/history';
import { readTodos } from '../../src/workflows/repositories';
import { checkoutAt, repository } from '../builders/repository';
import { world } from '../builders/workspace';

const OTHER = { name: 'Other', email: 'other@example.com' };
const march = (day, clock = '10:00') => `2026-03-${String(day).padStart(2, '0')}T${clock}:00Z`;
const subjects = ({ commits }) => commits.map(({ subject }) => subject);
const leftOut = (history) => history.leftOut.map(({ commit, reason }) => `${reason}: ${commit.subject}`);

function setUp(options) {
  const { home, workspace } = world();
  const repo = repository(join(home, 'app'), options);
  async function read({ range = {}, traces = [], folders = [repo.folder], ...rest } = {}) {
    const context = await workspace(rest);
    return { ...(await readHistory(context, folders, range, traces)), context };
  }
  return { home, repo, read };
}

/** The trace of a session whose agent made these calls, each `[time, call]`. */
function trace(id, ...steps) {
  const turns = steps.map(([at, call], index) => ({
    id: `T${index + 1}`,
    role: 'agent',
    time: Date.parse(at),
    calls: [{ target: 'git commit', status: 'ok', ...call }],
  }));
  return traceOf({ id, turns });
}
const committed = (subject, hash) => ({ commits: [{ subject, hash: hash?.slice(0, 7) }] });
const edited = (target) => ({ kind: 'edit', target, edits: [{ kind: 'replace' }] });

describe('which commits are work', () => {
  it('goes by the author date in local time, whenever the commit was rebased', async () => {
    const { repo, read } = setUp();
    repo.commit('Late on the first', { at: march(1, '23:30'), committedAt: march(10) });
    repo.commit('Committed with a slow clock', { at: march(2, '09:00'), committedAt: '2020-01-01' });
    repo.commit('Early on the third', { at: march(2, '15:30') });

    const range = { since: '2026-03-02', until: '2026-03-02' };
    expect(subjects(await read({ range, zone: 'Asia/Seoul' }))).toEqual([
      'Late on the first',
      'Committed with a slow clock',
    ]);
  });

  it('counts branches and detached worktrees, but no stash, note, remote or tool ref', async () => {
    const { home, repo, read } = setUp();
    repo.commit('On main', { at: march(1), files: { a: '1' } });
    const aside = (message, ref, day) => {
      repo.git('checkout', '--detach', 'main');
      repo.git('update-ref', ref, repo.commit(message, { at: march(day) }));
      repo.git('checkout', 'main');
    };
    aside('On a branch', 'refs/heads/feature/x', 2);
    aside('Checkpoint', 'refs/heads/entire/checkpoints/v1', 3);
    aside('Archive', 'refs/pai-archive', 3);
    aside('Only fetched', 'refs/remotes/origin/next', 3);
    aside('Deployed', 'refs/heads/site', 3);
    repo.git('config', 'questlog.excludeBranch', 'si*');
    repo.git('worktree', 'add', '--detach', join(home, 'tree'));
    checkoutAt(join(home, 'tree')).commit('In a worktree', { at: march(4) });
    repo.git('worktree', 'add', join(home, 'site'), 'site');
    repo.git('notes', 'add', '-m', 'a note');
    repo.write({ a: '2', b: 'new' });
    repo.git('stash', '-u');

    expect(subjects(await read())).toEqual(['On main', 'On a branch', 'In a worktree']);
  });

  it('keeps the rebased one of two twins, with the session that made the original', async () => {
    const { repo, read } = setUp();
    repo.commit('Start', { at: march(1) });
    repo.git('checkout', '-b', 'old');
    const original = repo.commit('Add the parser', { at: march(2), files: { p: '1' } });
    repo.git('checkout', 'main');
    repo.commit('Other work', { at: march(3) });
    const rebased = repo.commit('Add the parser', { at: march(2), committedAt: march(4), files: { p: '1' } });

    const history = await read({ traces: [trace('s', [march(2), committed('Add the parser', original)])] });
    expect(history.commits[1].hash).toBe(rebased);
    expect(leftOut(history)).toEqual(['twin: Add the parser']);
    expect(history.links.get(rebased)).toEqual({ session: 's', turn: 'T1', by: 'hash' });
  });

  it('does not take commits that a script made in one second for twins', async () => {
    const { repo, read } = setUp();
    for (const content of ['1', '2', '3']) repo.commit('wip', { at: march(1), files: { a: content } });
    expect(subjects(await read())).toEqual(['wip', 'wip', 'wip']);
  });

  it('leaves out merges, bots and other people, and says which is which', async () => {
    const { repo, read } = setUp();
    repo.commit('Mine', { at: march(1) });
    repo.git('checkout', '-b', 'side');
    repo.commit('Theirs', { at: march(2), author: OTHER });
    repo.commit('Bump', { at: march(3), author: { name: 'dependabot[bot]', email: 'dev@example.com' } });
    repo.git('checkout', 'main');
    repo.run(['merge', '--no-ff', '-m', 'Merge side', 'side'], { at: march(4) });

    const history = await read();
    expect(subjects(history)).toEqual(['Mine']);
    expect(leftOut(history)).toEqual(['other-author: Theirs', 'bot: Bump', 'merge: Merge side']);
  });

  it('reads several repositories as one history, and a shared commit once', async () => {
    const { home, repo, read } = setUp();
    repo.commit('Shared', { at: march(1) });
    repo.git('clone', '.', join(home, 'clone'));
    checkoutAt(join(home, 'clone')).commit('In the clone', { at: march(2) });
    repo.commit('In the first', { at: march(3) });

    const history = await read({ folders: [repo.folder, join(home, 'clone')] });
    expect(subjects(history)).toEqual(['Shared', 'In the clone', 'In the first']);
  });

  it('masks messages and paths', async () => {
    const { repo, read } = setUp();
    const token = `ghp_${'a1B2c3'.repeat(6)}`;
    repo.commit(`Use ${token}\n\nFor client-4711.`, { files: { 'client-4711.txt': 'x\n' } });
    const history = await read({ settings: { secretPatterns: ['client-\\d+'] } });
    expect(history.commits).toHaveLength(1);
    expect(JSON.stringify(history.commits)).not.toMatch(/a1B2c3|client-4711/);
  });
});

describe('whose commits count', () => {
  it('takes authors who share a name or an address for one person, across the whole history', async () => {
    const { repo, read } = setUp();
    repo.commit('Long ago', { at: '2020-01-01', author: { name: 'DEV', email: 'work@example.com' } });
    repo.commit('Under a handle', { at: march(1), author: { name: 'd3v', email: 'Work@example.com' } });
    repo.commit('Theirs', { at: march(1, '11:00'), author: OTHER });
    expect(subjects(await read({ range: { since: '2026-01-01' } }))).toEqual(['Under a handle']);
  });

  it('adds the author of a commit that a session made, with all their commits', async () => {
    const { repo, read } = setUp({ user: null });
    repo.commit('Add the command line', { at: march(1), author: OTHER });
    repo.commit('By hand', { at: march(20), author: OTHER });
    repo.commit('By someone else', { at: march(20, '11:00') });

    const traces = [trace('s', [march(1), committed('Add the command line', 'abcdef1')])];
    const history = await read({ traces, range: { since: '2026-03-20' } });
    expect(subjects(history)).toEqual(['By hand']);
    expect(history.everyAuthor).toBe(false);
  });

  it('does not adopt the author of a cherry-picked commit', async () => {
    const { repo, read } = setUp();
    repo.commit('Mine', { at: march(1) });
    const picked = repo.commit('Their fix', { at: march(2), author: OTHER });
    const traces = [
      trace('s', [march(3), { ...committed('Their fix', picked), target: 'git cherry-pick 123' }]),
    ];
    expect(subjects(await read({ traces }))).toEqual(['Mine']);
  });

  it('adds the authors in the settings', async () => {
    const { repo, read } = setUp();
    repo.commit('Mine', { at: march(1) });
    repo.commit('Theirs', { at: march(2), author: OTHER });
    const settings = { authors: ['Someone <OTHER@example.com>'] };
    expect(subjects(await read({ settings }))).toEqual(['Mine', 'Theirs']);
  });

  it('counts everyone, and says so, only when the user never committed here', async () => {
    const { repo, read } = setUp();
    repo.commit('Theirs', { at: march(5), author: OTHER });
    expect(await read()).toMatchObject({ everyAuthor: true, commits: [{ subject: 'Theirs' }] });

    repo.commit('Mine', { at: march(1) });
    expect(await read({ range: { since: '2026-03-05' } })).toMatchObject({ everyAuthor: false, commits: [] });
  });
});

describe('tying commits to sessions', () => {
  it('gives each of several commits with one subject to the session nearest in time', async () => {
    const { repo, read } = setUp();
    const hashes = ['09:00', '09:20', '15:00'].map((clock) =>
      repo.commit('fix lint', { at: march(1, clock) }),
    );
    const traces = [
      trace('late', [march(1, '09:19'), committed('fix lint')]),
      trace('early', [march(1, '09:01'), committed('fix lint')]),
    ];
    const { links } = await read({ traces });
    expect(hashes.map((hash) => links.get(hash)?.session)).toEqual(['early', 'late', undefined]);
  });

  it('follows a commit into a squash, by its subject or the list in its body', async () => {
    const { repo, read } = setUp();
    const single = repo.commit('Add the retry queue (#7)', { at: march(3) });
    const listed = repo.commit('Offline mode (#8)\n\n* Cache tiles for a week\n\n* Typo', { at: march(4) });
    const steps = [
      committed('Add the retry queue', '1111111'),
      committed('Cache tiles for a week', '2222222'),
    ];

    const history = await read({ traces: [trace('s', ...steps.map((step) => [march(1), step]))] });
    expect([single, listed].map((hash) => history.links.get(hash).turn)).toEqual(['T1', 'T2']);
    expect(commitsMadeBy(history)('s', steps[1].commits[0]).hash).toBe(listed);
    expect(commitsMadeBy(history)('another', steps[1].commits[0])).toBeUndefined();
  });

  it("believes PAI's git notes", async () => {
    const { repo, read } = setUp();
    const hash = repo.commit('By hand', { at: march(1) });
    repo.git('notes', '--ref=pai', 'add', '-m', 'pai-project: app\npai-session: 0a1b-2c');
    expect((await read()).links.get(hash)).toEqual({ session: '0a1b-2c', by: 'note' });
  });

  it('gives a commit made by hand to the session that had just edited most of its files', async () => {
    const { repo, read } = setUp();
    const files = { 'web/a.ts': '1', 'web/b.ts': '1' };
    const hash = repo.commit('By hand', { at: march(2, '12:00'), files });
    const unrelated = repo.commit('Also by hand', { at: march(2, '12:05'), files: { 'api/b.ts': '1' } });
    const release = repo.commit('Release', {
      at: march(2, '12:10'),
      files: { 'a.ts': '2', 'x/a.ts': '2', 'y/a.ts': '2', 'z/a.ts': '2' },
    });
    const traces = [
      trace('both', [march(2, '11:00'), edited('a.ts')], [march(2, '11:10'), edited('~\\app\\web\\b.ts')]),
      trace('afterwards', [march(2, '12:30'), edited('web/a.ts')]),
      trace('yesterday', [march(1), edited('api/b.ts')]),
    ];
    const { links } = await read({ traces });
    expect(links.get(hash)).toEqual({ session: 'both', turn: 'T2', by: 'files' });
    expect([links.has(unrelated), links.has(release)]).toEqual([false, false]);
  });
});

it('links commits on a known host, without the credentials of the remote', async () => {
  const { repo, read } = setUp();
  const hash = repo.commit('Start');
  repo.git('remote', 'add', 'upstream', 'https://dev:hunter2@gitlab.com/group/app.git');
  const history = await read();
  expect(commitUrl(history, history.commits[0])).toBe(`https://gitlab.com/group/app/-/commit/${hash}`);
});

it('finds the TODO lines that each group of commits added and left', async () => {
  const { repo, read } = setUp();
  const old = '// TODO: an old one\n';
  repo.commit('Old', { at: march(1), files: { 'a.ts': old } });
  repo.commit('Add', {
    at: march(2),
    files: {
      'a.ts': `code();\n  ${old}// TODO: soon done\n`,
      'my "ü" file.py': 'x = 1\ny = 2  # FIXME(dev): rounding\n',
      'README.md': '## TODO\nSee TODO.md for the TODO list.\n',
      'vendor/lib.js': '// TODO: not ours\n',
    },
  });
  repo.commit('Finish', {
    at: march(2, '11:00'),
    files: { 'a.ts': null, 'b.ts': `${old}/* TODO: handle CRLF */\r\n` },
  });

  const { commits, context } = await read();
  expect(await readTodos(context, [commits.slice(0, 1), commits.slice(1)])).toEqual([
    [{ hash: commits[0].hash, path: 'a.ts', line: 1, text: 'TODO: an old one' }],
    [
      { hash: commits[1].hash, path: 'my "ü" file.py', line: 2, text: 'FIXME(dev): rounding' },
      { hash: commits[2].hash, path: 'b.ts', line: 2, text: 'TODO: handle CRLF' },
    ],
  ]);
});

it('warns of a folder that is no repository, and reads the others', async () => {
  const { home, repo, read } = setUp();
  repo.commit('Start');
  const history = await read({ folders: [join(home, 'vault'), repo.folder] });
  expect(subjects(history)).toEqual(['Start']);
  expect(history.context.run.warnings).toEqual([
    'The Git history of ~/vault was not read: It is not a Git repository.',
  ]);
});
