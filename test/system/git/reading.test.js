import { chmodSync, existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { Cancelled } from '../../../src/core/problem';
import { nodeFiles } from '../../../src/system/files';
import { nodeGit } from '../../../src/system/git/git';
import { startRun } from '../../../src/system/run';
import { temporaryFolder, writeFiles } from '../../builders/folders';
import { checkoutAt, repository } from '../../builders/repository';

const onPosix = it.skipIf(process.platform === 'win32');

/** Everything that can be read from a repository, with each commit's files under its message. */
async function readAll(
  folder,
  { gitPath = '', environment = {}, signal = new AbortController().signal } = {},
) {
  const run = startRun({ signal, pause: async () => {} });
  const reader = await nodeGit(gitPath, { ...process.env, ...environment }, nodeFiles()).open(folder, run);
  const log = await reader.log(() => true);
  const hashes = log.commits.map(({ hash }) => hash);
  const changes = await reader.changes(hashes);
  const files = Object.fromEntries(log.commits.map(({ hash, message }) => [message, changes.get(hash)]));
  return { ...log, files, todos: await reader.todos(hashes), warnings: run.warnings };
}

function threeCommits() {
  const repo = repository(temporaryFolder());
  for (const step of [1, 2, 3]) {
    repo.commit(`Step ${step}`, {
      at: `2026-03-0${step}`,
      files: { [`f${step}`]: `// TODO: step ${step}\n` },
    });
  }
  return repo;
}

function cloneOf(repo, ...options) {
  const folder = temporaryFolder();
  repo.git('config', 'uploadpack.allowFilter', 'true');
  repo.git('clone', ...options, pathToFileURL(repo.folder).href, folder);
  return checkoutAt(folder);
}

const removeObject = (repo, name) => {
  const hash = repo.git('rev-parse', name);
  rmSync(join(repo.folder, '.git', 'objects', hash.slice(0, 2), hash.slice(2)), { force: true });
};

/** A program that leaves a mark when it is run. */
function tripwire(script = '') {
  const folder = temporaryFolder();
  const path = join(folder, 'program');
  writeFiles(folder, { program: `#!/bin/sh\necho >> '${folder}/ran'\n${script}\n` });
  chmodSync(path, 0o755);
  return { path, hasRun: () => existsSync(join(folder, 'ran')) };
}

describe('repositories as they come', () => {
  it('reads an empty one as no commits', async () => {
    expect(await readAll(repository(temporaryFolder()).folder)).toMatchObject({ commits: [], warnings: [] });
  });

  it('reads a bare one, and one with SHA-256 hashes', async () => {
    expect((await readAll(cloneOf(threeCommits(), '--bare').folder)).files['Step 1']).toHaveLength(1);
    const repo = checkoutAt(temporaryFolder());
    repo.git('init', '--object-format=sha256');
    repo.commit('Start', { files: { a: '1\n' } });
    expect((await readAll(repo.folder)).files).toEqual({ Start: [{ path: 'a', added: 1, removed: 0 }] });
  });

  it("does not believe that a shallow clone's oldest commit added every file", async () => {
    const { files, todos } = await readAll(cloneOf(threeCommits(), '--depth=2').folder);
    expect(files).toEqual({ 'Step 2': undefined, 'Step 3': [{ path: 'f3', added: 1, removed: 0 }] });
    expect(todos.size).toBe(1);
  });

  onPosix('fetches nothing in a partial clone, and keeps the files of its own commits', async () => {
    const clone = cloneOf(threeCommits(), '--filter=blob:none', '--no-checkout');
    clone.git('read-tree', 'HEAD');
    clone.git('checkout', '--orphan', 'local');
    clone.git('read-tree', '--empty');
    clone.commit('Local', { files: { new: '1\n' } });
    const fetcher = tripwire();
    clone.git('config', 'remote.origin.uploadpack', fetcher.path);
    clone.git('config', 'protocol.file.allow', 'always');

    const { files, warnings } = await readAll(clone.folder);
    expect(files).toEqual({ Local: [{ path: 'new', added: 1, removed: 0 }] });
    expect(Object.keys(files)).toHaveLength(4);
    expect(warnings).toEqual([expect.stringContaining('without their files')]);
    expect(fetcher.hasRun()).toBe(false);
  });

  it('carries on without the files that are missing', async () => {
    const repo = threeCommits();
    removeObject(repo, 'HEAD:f2');
    repo.write({ f2: null });
    const { files } = await readAll(repo.folder);
    expect(files['Step 3']).toHaveLength(1);
    expect(files).toHaveProperty(['Step 2'], undefined);
  });

  it('reads the commits that it can reach when one is missing or a branch is broken', async () => {
    const repo = threeCommits();
    removeObject(repo, 'HEAD~2');
    writeFiles(repo.folder, { '.git/refs/heads/broken': `${'1'.repeat(40)}\n` });
    const { files, warnings } = await readAll(repo.folder);
    expect(files).toHaveProperty(['Step 3']);
    expect(warnings[0]).toContain('Part of the history');
  });

  onPosix('keeps odd subjects and file names whole', async () => {
    const repo = repository(temporaryFolder());
    const messages = ['', 'a | b ò c \x1e\x1f', '--output=x', `${'f'.repeat(40)}\n\nbody\n`];
    for (const message of messages) repo.commit(message);
    const names = ['main', '--all', '한글 "q"\ttab\nline', 'a'.repeat(40), '{a => b}'];
    repo.commit('Names', {
      files: { ...Object.fromEntries(names.map((name) => [name, name])), bin: '\0\0' },
    });
    repo.commit('Rename', { files: { main: null, ['b'.repeat(40)]: 'main' } });

    const { commits, files } = await readAll(repo.folder);
    expect(commits.map(({ message }) => message)).toEqual([...messages, 'Names', 'Rename']);
    expect(files.Names.map(({ path }) => path).sort()).toEqual([...names, 'bin'].sort());
    expect(files.Rename).toEqual([{ path: 'b'.repeat(40), added: 0, removed: 0 }]);
    expect(files['']).toEqual([]);
  });
});

describe('configuration', () => {
  it("gives the same answer whatever the user's settings and variables", async () => {
    const repo = threeCommits();
    repo.commit('Größe', { files: { 'sub/ü': '# TODO: größer\n' } });
    const gitconfig = `[log]\nshowRoot=false\ndecorate=full\nfollow=true\ndate=relative\n[format]\npretty=oneline
      [i18n]\nlogOutputEncoding=UTF-16\n[color]\nui=always\n[notes]\ndisplayRef=*
      [diff]\nnoprefix=true\nrelative=true\nrenames=copies\ninterHunkContext=9\n[grep]\npatternType=fixed`;
    const environment = {
      HOME: writeFiles(temporaryFolder(), { '.gitconfig': gitconfig }),
      GIT_DIR: join(repository(temporaryFolder()).folder, '.git'),
      EDITOR: 'vi',
      PAGER: 'less',
    };
    expect(await readAll(join(repo.folder, 'sub'), { environment })).toEqual(await readAll(repo.folder));
  });

  onPosix('runs no program that the repository names', async () => {
    const repo = threeCommits();
    repo.commit('Attributes', { files: { '.gitattributes': '* diff=x filter=x\n' } });
    const signature = 'gpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----';
    const signed = repo.git('cat-file', 'commit', 'HEAD').replace('\n\n', `\n${signature}\n\n`);
    repo.git(
      'branch',
      'signed',
      repo.run(['hash-object', '-w', '-t', 'commit', '--stdin'], { input: signed }),
    );
    const program = tripwire();
    repo.git('config', 'log.showSignature', 'true');
    const keys = [
      'core.fsmonitor',
      'core.pager',
      'pager.log',
      'diff.external',
      'diff.x.command',
      'diff.x.textconv',
    ];
    for (const key of [...keys, 'filter.x.clean', 'filter.x.smudge', 'gpg.program'])
      repo.git('config', key, program.path);
    symlinkSync(program.path, join(repo.folder, 'git'));

    const { todos } = await readAll(repo.folder, { environment: { PATH: `.::${process.env.PATH}` } });
    expect(todos.size).toBe(3);
    expect(program.hasRun()).toBe(false);
  });
});

describe('finding Git', () => {
  const realGit = () => execSync('command -v git', { encoding: 'utf8' }).trim();

  onPosix("uses the user's path, whatever characters it holds", async () => {
    const folder = join(temporaryFolder(), 'Program Files (x86) é@');
    mkdirSync(folder);
    const wrapper = tripwire(`exec '${realGit()}' "$@"`);
    symlinkSync(wrapper.path, join(folder, 'git'));
    expect((await readAll(threeCommits().folder, { gitPath: join(folder, 'git') })).commits).toHaveLength(3);
    expect(wrapper.hasRun()).toBe(true);
  });

  onPosix('passes over a stub that only prints an error', async () => {
    const stub = tripwire('echo "xcrun: error: invalid active developer path" >&2; exit 1');
    expect((await readAll(threeCommits().folder, { gitPath: stub.path })).commits).toHaveLength(3);
  });

  it('says so when there is none', async () => {
    const environment = { PATH: temporaryFolder() };
    await expect(readAll(threeCommits().folder, { environment })).rejects.toThrow('Git was not found');
  });

  onPosix("shows Git's own words about dubious ownership", async () => {
    const distrustful = tripwire(`GIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec '${realGit()}' "$@"`);
    const options = { gitPath: distrustful.path, environment: { GIT_CONFIG_NOSYSTEM: '1' } };
    await expect(readAll(threeCommits().folder, options)).rejects.toThrow(
      /dubious ownership.*safe\.directory/,
    );
  });
});

it('stops when the run is cancelled', async () => {
  await expect(readAll(threeCommits().folder, { signal: AbortSignal.abort() })).rejects.toThrow(Cancelled);
});
