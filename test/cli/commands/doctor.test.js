import { appendFileSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { questlog } from '../../builders/cli';
import { temporaryFolder } from '../../builders/folders';
import { repository } from '../../builders/repository';
import { transcript } from '../../builders/transcript';
import { world } from '../../builders/workspace';

function setUp() {
  const here = world();
  const files = ['app', 'blog'].map((name) => {
    const { folder } = repository(join(here.home, name));
    return here.addTranscript(
      folder,
      name,
      transcript({ id: name, cwd: folder })
        .user(`Prepare the ${name} for the Zanzibar merger`)
        .agent('Done.')
        .jsonl(),
    );
  });
  const run = (args, env) => questlog([...args, '--vault', here.vault], { home: here.home, env });
  async function doctor(env) {
    const { code, json, stdout, stderr } = await run(['doctor', '--json'], env);
    const statuses = Object.fromEntries(json.checks.map(({ name, status }) => [name, status]));
    return { code, statuses, printed: stdout + stderr };
  }
  return { ...here, files, run, doctor };
}

describe('questlog sync in a new vault', () => {
  it('offers what it found, and takes it all with one flag', async () => {
    const { run, vault } = setUp();
    const offered = await run(['sync']);
    expect([offered.code, readdirSync(vault)]).toEqual([0, []]);
    expect(offered.stdout).toMatch(/Found 2 projects[^]*blog[^]*sync --all/);

    await run(['sync', '--all']);
    const { json } = await run(['sync', '--json']);
    expect(json.projects).toMatchObject([
      { project: 'app', sessions: 1, quests: [] },
      { project: 'blog', sessions: 1, quests: [] },
    ]);
  });
});

describe('questlog doctor', () => {
  it('finds nothing to mend in a vault that is caught up, but for the model', async () => {
    const { run, doctor } = setUp();
    await run(['sync', '--all']);
    const { code, statuses } = await doctor();
    expect([code, Object.entries(statuses).filter(([, status]) => status !== 'ok')]).toEqual([
      0,
      [['Model', 'warn']],
    ]);
    expect(statuses).toHaveProperty(['Project blog']);
  });

  it('names each trouble, without a path or a word of a session', async () => {
    const { run, doctor, files, vault, home } = setUp();
    await run(['sync', '--all']);
    rmSync(join(vault, 'Questlog/app/Quests/.gitignore'));
    appendFileSync(
      files[0],
      `{"cut short\n${transcript({ id: 'app', start: '2026-03-05T09:00Z' }).agent('x').agent('y').user('And the Zanzibar logo').jsonl()}`,
    );
    utimesSync(files[0], new Date('2026-03-05'), new Date('2026-03-05'));

    const { code, statuses, printed } = await doctor({ PATH: temporaryFolder() });
    expect(code).toBe(1);
    expect(statuses).toMatchObject({
      Git: 'fail',
      'Project app': 'fail',
      'Sessions about to expire': 'warn',
      'Sync and ignore files': 'warn',
      'Unreadable records': 'warn',
    });
    expect(printed).not.toMatch(/zanzibar|\.jsonl|~\//i);
    expect(printed).not.toContain(home);
  });
});
