import { join } from 'node:path';
import { pathKey } from '../core/projects/paths';
import { hash } from '../core/text/hash';
import type { Machine, ProcessTable } from '../ports/machine';
import type { Workspace } from '../ports/workspace';

const CLAIM_NAME = /^(\w+)-(\d+)-(\d+)-\w+$/;
/** Version 1.0.0 kept its claims in the vault, from where sync tools carried them to other machines. */
const FORMER_CLAIM_NAME = /^\.questlog-lock-\w+-\d+-\w+$/;
const HEARTBEAT_MS = 5_000;
/** A hidden window's timers may fire only once a minute. */
const ABANDONED_AFTER_MS = 150_000;
const RETRY_MS = 100;
/** A wait that took longer means that the computer slept, and the holder with it. */
const LONGEST_WAIT_MS = 60_000;

/**
 * Runs `work` while no other plugin window or command on this device writes to the vault. Not re-entrant.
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
    await removeFormerClaims(workspace);
    return await work();
  } finally {
    released.abort();
    await heartbeat;
    await machine.files.remove(claim);
  }
}

/** On the device, where nothing syncs it, and the same by whichever link the vault is reached. */
export async function lockFolder({ files, configFolder }: Machine, vaultRoot: string): Promise<string> {
  return join(configFolder, 'locks', hash(pathKey((await files.realPath(vaultRoot)) ?? vaultRoot)));
}

async function acquire({ machine, vault, run }: Workspace): Promise<string> {
  const { scope, id, started } = machine.process;
  const folder = await lockFolder(machine, vault.root);
  const liveClaims = claimWatcher(machine, folder);
  for (;;) {
    if ((await liveClaims()).length === 0) {
      const claim = join(folder, [hash(scope), id, started, Math.random().toString(36).slice(2)].join('-'));
      await machine.files.create(claim, '', { private: true });
      if ((await liveClaims()).every((other) => other === claim)) return claim;
      await machine.files.remove(claim);
    }
    run.progress('Waiting for another Questlog run to finish', 0, 0);
    await machine.sleep(RETRY_MS * (0.5 + Math.random()));
    await run.yieldToUi();
  }
}

/** How long we have watched a claim stay at one size. */
interface Silence {
  readonly size: number;
  readonly seen: number;
  readonly length: number;
}

/** Gives a function that lists the live claims, and clears the others. */
function claimWatcher({ files, now, process }: Machine, folder: string): () => Promise<string[]> {
  const silences = new Map<string, Silence>();

  function isAbandoned(name: string, size: number): boolean {
    const before = silences.get(name);
    const seen = now();
    const length =
      before?.size === size
        ? before.length + Math.min(Math.max(seen - before.seen, RETRY_MS), LONGEST_WAIT_MS)
        : 0;
    silences.set(name, { size, seen, length });
    return length > ABANDONED_AFTER_MS;
  }

  return async () => {
    const live: string[] = [];
    for (const { name } of await files.list(folder)) {
      const claim = join(folder, name);
      const stat = CLAIM_NAME.test(name) && (await files.stat(claim));
      if (!stat) continue;
      if (hasEnded(name, process) || isAbandoned(name, stat.size)) await files.remove(claim);
      else live.push(claim);
    }
    return live;
  };
}

/** A claim with our process id from another start is what "Reload app" left, which runs no `finally`. */
function hasEnded(name: string, process: ProcessTable): boolean {
  const [, scope, id, started] = CLAIM_NAME.exec(name) ?? [];
  if (scope !== hash(process.scope)) return false;
  return Number(id) === process.id ? Number(started) !== process.started : !process.isAlive(Number(id));
}

async function removeFormerClaims({ machine: { files }, vault }: Workspace): Promise<void> {
  for (const { name } of await files.list(vault.root)) {
    // One that cannot be removed does no harm.
    if (FORMER_CLAIM_NAME.test(name)) await files.remove(join(vault.root, name)).catch(() => undefined);
  }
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
