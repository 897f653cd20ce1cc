import { describe, expect, it } from 'vitest';
import {
  collapseHome,
  expandHome,
  pathKey,
  reachableFolder,
  transcriptFolderName,
} from '../../../src/core/projects/paths';
import { isInsideVault, isValidSlug, slugFor } from '../../../src/core/projects/project';

describe('a typed path', () => {
  it.each(['~/my app', '"~/my app/"', " '~/my app' ", '“~/my app”', '~/my\\ app', '/home/dev/my app//'])(
    'may be written %s',
    (typed) => {
      expect(expandHome(typed, '/home/dev')).toBe('/home/dev/my app');
    },
  );

  it('keeps a root, and a tilde that is part of a name', () => {
    expect(['/', 'C:\\', '~old'].map((typed) => expandHome(typed, '/home/dev'))).toEqual([
      '/',
      'C:\\',
      '~old',
    ]);
  });
});

describe('a stored path', () => {
  it.each([
    ['/home/dev/app', '/home/dev', '~/app'],
    ['/home/dev', '/home/dev', '~'],
    ['/home/devon/app', '/home/dev', '/home/devon/app'],
    ['c:\\users\\Dev\\Code\\App', 'C:\\Users\\Dev', '~/Code/App'],
  ])('%s under %s is %s', (path, home, stored) => expect(collapseHome(path, home)).toBe(stored));
});

describe('two spellings of a folder', () => {
  it.each([
    ['C:\\Code\\App\\', 'c:/code/app'],
    ['/mnt/c/Code/App', 'C:\\Code\\App'],
    ['\\\\wsl.localhost\\Ubuntu\\home\\dev\\app', '/home/dev/app'],
    ['\\\\wsl$\\Debian\\srv\\app', '/srv/app'],
    ['/w/cafe\u0301', '/w/caf\u00e9'],
  ])('%s and %s are one', (one, other) => expect(pathKey(one)).toBe(pathKey(other)));

  it('differ by letter case outside Windows drives', () =>
    expect(pathKey('/w/App')).not.toBe(pathKey('/w/app')));
});

it('names a transcript folder as Claude Code does', () => {
  expect(['/w/my_app.v2', '/w/日本', 'D:\\w\\app'].map(transcriptFolderName)).toEqual([
    '-w-my-app-v2',
    '-w---',
    'D--w-app',
  ]);
});

describe('a slug', () => {
  it.each([
    ['My App.v2', 'my-app-v2'],
    ['가계부', '가계부'],
    ['🙂', 'project'],
    ['CON', 'con-project'],
  ])('for %s is %s', (name, slug) => expect(slugFor(name)).toBe(slug));

  it.each(['', '..', 'a/b', 'a#b', 'nul', 'app.'])('cannot be "%s"', (slug) =>
    expect(isValidSlug(slug)).toBe(false),
  );
});

it.each(['../Notes', 'a/../../b', '/etc', 'C:\\Notes', 'a\\..\\..'])(
  '%s is no path inside a vault',
  (path) => {
    expect(isInsideVault(path)).toBe(false);
  },
);

describe('a folder recorded under WSL', () => {
  it.each([
    [
      '/home/me/app',
      '\\\\wsl.localhost\\Debian\\home\\me\\.claude',
      '\\\\wsl.localhost\\Debian\\home\\me\\app',
    ],
    ['/srv/app', '//wsl$/Ubuntu-24.04/root/.claude', '\\\\wsl$\\Ubuntu-24.04\\srv\\app'],
    ['/mnt/d/work/app', '\\\\wsl$\\Debian\\home\\me\\.claude', 'D:\\work\\app'],
    ['C:\\work\\app', '\\\\wsl$\\Debian\\home\\me\\.claude', 'C:\\work\\app'],
    ['/home/me/app', '/home/me/.claude', '/home/me/app'],
  ])('%s, read from %s, is reached as %s', (recorded, root, reached) => {
    expect(reachableFolder(recorded, root)).toBe(reached);
  });
});
