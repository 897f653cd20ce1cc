import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ownerOf } from '../../src/store/ownership';
import { repository } from '../builders/repository';
import { project, world } from '../builders/workspace';

function setUp(name = 'code/my-app') {
  const { home, workspace } = world();
  const repo = repository(join(home, name));
  repo.commit('Start', { files: { 'src/main.js': '' } });
  const app = project({ repositories: [`~/${name}`] });
  const owns = async (cwd, owner = app) => (await ownerOf(await workspace(), [owner], cwd)) === owner;
  return { home, repo, owns, workspace };
}

describe('a session is the project’s when it began', () => {
  it('in the repository, in a folder of it, or in one that is gone', async () => {
    const { repo, owns } = setUp();
    for (const folder of ['', 'src', 'removed/deep', '.claude/worktrees/fix']) {
      expect(await owns(join(repo.folder, folder)), folder).toBe(true);
    }
  });

  it('in a worktree anywhere, also after its folder was deleted', async () => {
    const { home, repo, owns } = setUp();
    const worktree = join(home, 'elsewhere');
    repo.git('worktree', 'add', '-q', worktree);
    expect(await owns(worktree)).toBe(true);
    rmSync(worktree, { recursive: true });
    expect(await owns(join(worktree, 'src'))).toBe(true);
  });

  it.each(['code/my-app-worktrees/fix', 'conductor/workspaces/my-app/oslo', '.cursor/worktrees/my-app/x1'])(
    'in %s, a worktree that Git has forgotten',
    async (folder) => {
      const { home, owns } = setUp();
      expect(await owns(join(home, folder))).toBe(true);
    },
  );

  it('behind a link, whichever side names it', async () => {
    const { home, repo, owns } = setUp();
    symlinkSync(repo.folder, join(home, 'link'), 'junction');
    expect(await owns(join(home, 'link/src'))).toBe(true);
    expect(await owns(repo.folder, project({ repositories: ['~/link'] }))).toBe(true);
  });

  it('at the same place under another machine’s home folder', async () => {
    const { owns } = setUp();
    expect(await owns('/Users/dev/code/my-app')).toBe(true);
    expect(await owns('C:\\Users\\Dev\\Code\\My-App\\src')).toBe(true);
  });

  it('in an old location that the project lists, however Windows or WSL spelled it', async () => {
    const { owns } = setUp();
    const moved = project({ repositories: ['~/code/my-app', 'Q:\\Old\\App'] });
    expect(await owns('q:\\old\\app\\src', moved)).toBe(true);
    expect(await owns('/mnt/q/Old/App', moved)).toBe(true);
  });
});

describe('a session is not the project’s when it began', () => {
  it.each(['code/my_app', 'code/my/app', 'code/my-app-two', 'code', 'other/my-app'])(
    'in %s',
    async (folder) => {
      const { home, owns } = setUp();
      expect(await owns(join(home, folder))).toBe(false);
    },
  );

  it('in another repository inside it', async () => {
    const { repo, owns } = setUp();
    expect(await owns(repository(join(repo.folder, 'vendor/other')).folder)).toBe(false);
  });

  it('somewhere below a home folder that is itself the project', async () => {
    const { home, owns } = setUp('');
    mkdirSync(join(home, 'scratch'));
    expect([await owns(home), await owns(join(home, 'scratch')), await owns(join(home, 'gone'))]).toEqual([
      true,
      false,
      false,
    ]);
  });

  it('in a folder that a closer project has', async () => {
    const { home, workspace } = setUp();
    const [outer, inner] = ['~/drafts', '~/drafts/book'].map((folder) => project({ repositories: [folder] }));
    expect(await ownerOf(await workspace(), [outer, inner], join(home, 'drafts/book/one'))).toBe(inner);
  });
});
