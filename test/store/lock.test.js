import { spawnSync } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { Cancelled } from '../../src/core/problem';
import { hash } from '../../src/core/text/hash';
import { lockFolder, withLock } from '../../src/store/lock';
import { writeFiles } from '../builders/folders';
import { world } from '../builders/workspace';

const folderOf = ({ machine, vault }) => lockFolder(machine, vault.root);
const claimsOf = async (workspace) => readdirSync(await folderOf(workspace));

async function leaveClaim(workspace, changes) {
  const { scope, id, started } = { ...workspace.machine.process, ...changes };
  writeFiles(await folderOf(workspace), { [`${hash(scope)}-${id}-${started}-left`]: '' });
}

/** A workspace that cannot wait: it is cancelled as soon as it would have to. */
const impatient = (workspace) => workspace({ signal: AbortSignal.abort() });

describe('the vault lock', () => {
  it('lets one writer in at a time and leaves nothing behind', async () => {
    const { vault, workspace } = world();
    const steps = [];
    const write = async () =>
      withLock(await workspace(), async () => {
        steps.push('in');
        await sleep(10);
        steps.push('out');
      });
    await Promise.all(Array.from({ length: 6 }, write));

    expect(steps.join(' ')).toBe('in out '.repeat(6).trim());
    expect([readdirSync(vault), await claimsOf(await workspace())]).toEqual([[], []]);
  });

  it('is released when the work fails', async () => {
    const failing = await world().workspace();
    await expect(withLock(failing, () => Promise.reject(new Error('no')))).rejects.toThrow('no');
    expect(await claimsOf(failing)).toEqual([]);
  });

  it.each([
    ['a dead process', () => ({ id: spawnSync(process.execPath, ['-v']).pid })],
    ['the app as it was before a reload', () => ({ started: 1 })],
  ])('is not kept by %s', async (_, holder) => {
    const next = await impatient(world().workspace);
    await leaveClaim(next, holder());

    expect(await withLock(next, async () => 'done')).toBe('done');
    expect(await claimsOf(next)).toEqual([]);
  });

  it('clears the claims that version 1.0.0 left in the vault, without waiting', async () => {
    const { vault, workspace } = world();
    writeFiles(vault, { '.questlog-lock-elsewhere-1-left': '' });
    expect(await withLock(await impatient(workspace), async () => readdirSync(vault))).toEqual([]);
  });

  it.each([
    ['prompt', 100, 1501],
    ['slow', 1000, 151],
    ['stopped by a night of sleep', 30_000_000, 3],
  ])('is taken from a silent holder after minutes, when timers are %s', async (_, step, expected) => {
    let waits = 0;
    const skipWaiting = async (milliseconds, signal) =>
      signal ? sleep(milliseconds, undefined, { signal }).catch(() => {}) : waits++;
    const next = await world().workspace({ sleep: skipWaiting });
    await leaveClaim(next, { scope: 'a sandbox' });

    await withLock({ ...next, machine: { ...next.machine, now: () => waits * step } }, async () => {});
    expect(waits).toBe(expected);
  });

  it('is one for a vault and a link to it, and another for the next vault', async () => {
    const { home, vault, workspace } = world();
    symlinkSync(vault, join(home, 'link'), 'junction');
    const second = await impatient(workspace);
    const lockAt = (root) => withLock({ ...second, vault: { ...second.vault, root } }, async () => 'done');

    await withLock(await workspace(), async () => {
      await expect(lockAt(join(home, 'link'))).rejects.toThrow(Cancelled);
      expect(await lockAt(home)).toBe('done');
    });
  });

  it('can be cancelled while waiting, without disturbing the holder', async () => {
    const { workspace } = world();
    await withLock(await workspace(), async () => {
      const waiting = withLock(await workspace({ signal: AbortSignal.abort() }), async () => {});
      await expect(waiting).rejects.toThrow(Cancelled);
      expect(await claimsOf(await workspace())).toHaveLength(1);
    });
  });
});
