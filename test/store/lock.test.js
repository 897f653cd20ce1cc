import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { Cancelled } from '../../src/core/problem';
import { hash } from '../../src/core/text/hash';
import { withLock } from '../../src/store/lock';
import { writeFiles } from '../builders/folders';
import { world } from '../builders/workspace';

const claimOf = (scope, id) => ({ [`.questlog-lock-${hash(scope)}-${id}-left`]: '' });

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
    expect(readdirSync(vault)).toEqual([]);
  });

  it('is released when the work fails', async () => {
    const { vault, workspace } = world();
    await expect(withLock(await workspace(), () => Promise.reject(new Error('no')))).rejects.toThrow('no');
    expect(readdirSync(vault)).toEqual([]);
  });

  it('is not kept by a dead process', async () => {
    const { vault, workspace } = world();
    const next = await workspace();
    writeFiles(vault, claimOf(next.machine.process.scope, spawnSync(process.execPath, ['-v']).pid));

    expect(await withLock(next, async () => 'done')).toBe('done');
    expect(readdirSync(vault)).toEqual([]);
  });

  it('is taken from another machine only after minutes of silence', async () => {
    const { vault, workspace } = world();
    writeFiles(vault, claimOf('elsewhere', 1));
    let waited = 0;
    const skipWaiting = (milliseconds, signal) =>
      signal
        ? sleep(milliseconds, undefined, { signal }).catch(() => {})
        : Promise.resolve((waited += milliseconds));

    await withLock(await workspace({ sleep: skipWaiting }), async () => {});
    expect(waited).toBeGreaterThan(120_000);
  });

  it('can be cancelled while waiting, without disturbing the holder', async () => {
    const { vault, workspace } = world();
    await withLock(await workspace(), async () => {
      const waiting = withLock(await workspace({ signal: AbortSignal.abort() }), async () => {});
      await expect(waiting).rejects.toThrow(Cancelled);
      expect(readdirSync(vault)).toHaveLength(1);
    });
  });
});
