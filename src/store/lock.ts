import { join } from 'node:path';
import { hash } from '../core/text/hash';
import type { Machine } from '../ports/machine';
import type { Workspace } from '../ports/workspace';

const CLAIM_NAME = /^\.questlog-lock-(\w+)-(\d+)-\w+$/;
const HEARTBEAT_MS = 5_000;
/** A hidden window's timers may fire only once a minute. */
const ABANDONED_AFTER_MS = 150_000;
const RETRY_MS = 100;

/**
 * Runs `work` while no other plugin window or command writes to the vault. Not re-entrant.
 *
 * A writer lays down a claim under a name of its own, then looks for others. It goes ahead only if it
 * finds none; otherwise it withdraws and tries again. No name is used twice, so anyone may clear a dead
 * writer's claim without the risk of clearing a live one that has taken its place.
 */
export async function withLock<Result>(workspace: Workspace, work: () => Promise<Result>): Promise<Result> {
  const { machine } = workspace;
  const claim = await acquire(workspace);
  const released = new AbortController();
  const heartbeat = keepAlive(machine, claim, released.signal);
  try {
    return await work();
  } finally {
    released.abort();
    await heartbeat;
    await machine.files.remove(claim);
  }
}

async function acquire(workspace: Workspace): Promise<string> {
  const { machine, vault, run } = workspace;
  const silences = new Map<string, Silence>();
  for (;;) {
    if ((await liveClaims(workspace, silences)).length === 0) {
      const nonce = Math.random().toString(36).slice(2);
      const claim = join(
        vault.root,
        `.questlog-lock-${hash(machine.process.scope)}-${machine.process.id}-${nonce}`,
      );
      await machine.files.append(claim, '');
      if ((await liveClaims(workspace, silences)).every((other) => other === claim)) return claim;
      await machine.files.remove(claim);
    }
    run.progress('Waiting for another Questlog run to finish', 0, 0);
    await machine.sleep(RETRY_MS * (0.5 + Math.random()));
    await run.yieldToUi();
  }
}

/** How long we have watched a claim stay at one size. Counted in our own waits, as clocks differ and laptops sleep. */
interface Silence {
  readonly size: number;
  readonly waited: number;
}

async function liveClaims({ machine, vault }: Workspace, silences: Map<string, Silence>): Promise<string[]> {
  const live: string[] = [];
  for (const { name } of await machine.files.list(vault.root)) {
    const [, scope, id] = CLAIM_NAME.exec(name) ?? [];
    const claim = join(vault.root, name);
    const stat = scope && (await machine.files.stat(claim));
    if (!stat) continue;

    const before = silences.get(claim);
    const waited = before?.size === stat.size ? before.waited + RETRY_MS : 0;
    silences.set(claim, { size: stat.size, waited });

    const hasDied = scope === hash(machine.process.scope) && !machine.process.isAlive(Number(id));
    if (hasDied || waited > ABANDONED_AFTER_MS) await machine.files.remove(claim);
    else live.push(claim);
  }
  return live;
}

/** Shows a writer that cannot see our process, or sees a reused id, that we are still at work. */
async function keepAlive({ files, sleep }: Machine, claim: string, released: AbortSignal): Promise<void> {
  for (;;) {
    await sleep(HEARTBEAT_MS, released);
    if (released.aborted) return;
    // On a full disk, the work's own next write reports it.
    await files.append(claim, '.').catch(() => undefined);
  }
}
