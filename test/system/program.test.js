import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { isAlive } from '../../src/system/program';
import { temporaryFolder } from '../builders/folders';
import { world } from '../builders/workspace';

const { programs } = (await world().workspace()).machine;
const node = (script, ...args) => [process.execPath, '-e', script, ...args];
const FOR_EVER = 'setInterval(() => {}, 1000)';

it('passes input and arguments untouched, in an empty folder that is then removed', async () => {
  const script = `console.log(JSON.stringify([fs.readFileSync(0, 'utf8'), process.argv.slice(1), fs.readdirSync('.'), process.cwd()]));
    console.error('said'); process.exitCode = 3`;
  const result = await programs.run(node(script, '$HOME; *', ''), { input: '한글\n' });

  const [input, args, entries, folder] = JSON.parse(result.output);
  expect(result).toMatchObject({ kind: 'exited', code: 3, errors: 'said\n' });
  expect([input, args, entries]).toEqual(['한글\n', ['$HOME; *', ''], []]);
  expect(existsSync(folder)).toBe(false);
});

it('does not mind a program that ignores its input', async () => {
  expect(await programs.run(node('0'), { input: 'x'.repeat(5e6) })).toMatchObject({ code: 0 });
});

it('tells a missing program from one that cannot start', async () => {
  const absent = [join(temporaryFolder(), 'absent')];
  expect(await programs.run(absent)).toEqual({ kind: 'missing' });
  expect(await programs.run([''])).toMatchObject({ kind: 'not-started' });
  expect(await programs.launch(absent)).toBe(false);
  expect(await programs.launch(node('0'))).toBe(true);
});

it('ends a program that takes too long or says too much', async () => {
  expect(await programs.run(node(FOR_EVER), { timeout: 50 })).toEqual({ kind: 'timed-out' });
  const flood = node(`for (;;) try { fs.writeSync(1, 'x'.repeat(1e4)) } catch {}`);
  expect(await programs.run(flood, { outputLimit: 1e5 })).toEqual({ kind: 'flooded' });
});

it.skipIf(process.platform === 'win32')('ends a cancelled program and its stubborn children', async () => {
  const pidFile = join(temporaryFolder(), 'pid');
  const child = `process.on('SIGTERM', () => {}); fs.writeFileSync(process.argv[1], String(process.pid)); ${FOR_EVER}`;
  const parent = `child_process.spawn(process.execPath, ['-e', ...process.argv.slice(1)], { stdio: 'inherit' })`;
  const cancel = new AbortController();
  const running = programs.run(node(parent, child, pidFile), { signal: cancel.signal, timeout: 100_000 });
  await vi.waitFor(() => expect(readFileSync(pidFile, 'utf8')).not.toBe(''), 60_000);

  cancel.abort();
  expect(await running).toEqual({ kind: 'cancelled' });
  // Where nothing reaps orphans, as in a container, a dead one lingers as a zombie.
  const pid = Number(readFileSync(pidFile, 'utf8'));
  const isZombie = () =>
    existsSync(`/proc/${pid}`) && readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z');
  await vi.waitFor(() => expect(!isAlive(pid) || isZombie()).toBe(true), 60_000);
});
