import { type ChildProcess, spawn } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../core/problem';
import { type Files, readText } from '../ports/files';
import type {
  Environment,
  Machine,
  ProcessTable,
  ProgramOptions,
  ProgramResult,
  Programs,
} from '../ports/machine';
import { codeOf } from './file-errors';

const TIMEOUT = 10_000;
const OUTPUT_LIMIT = 4 << 20;
/** How long a program may tidy up after it is asked to end. */
const GRACE = 2000;

export function nodePrograms(environment: Environment, sleep: Machine['sleep']): Programs {
  return {
    async run(command, options = {}) {
      if (options.signal?.aborted) return { kind: 'cancelled' };
      let folder: string | undefined;
      try {
        folder = await mkdtemp(join(tmpdir(), 'questlog-'));
        return await supervise(start(command, folder, environment), options, sleep);
      } catch (error) {
        return notStarted(error);
      } finally {
        if (folder) await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
      }
    },

    launch: ([program = '', ...args]) =>
      new Promise((resolve) => {
        const child = spawn(program, args, {
          cwd: tmpdir(),
          env: environment,
          detached: true,
          stdio: 'ignore',
        });
        child.on('error', () => resolve(false));
        child.on('spawn', () => resolve(true));
        child.unref();
      }),
  };
}

/** In a process group of its own, so that what a wrapper script started can be ended with it. */
const start = ([program = '', ...args]: readonly string[], cwd: string, env: Environment) =>
  spawn(program, args, { cwd, env, detached: process.platform !== 'win32', windowsHide: true });

async function supervise(
  child: ChildProcess,
  options: ProgramOptions,
  sleep: Machine['sleep'],
): Promise<ProgramResult> {
  const { input = '', timeout = TIMEOUT, outputLimit = OUTPUT_LIMIT, signal } = options;
  const over = new AbortController();
  const { exited, flooded } = listen(child, outputLimit);
  // A program may exit without reading its input; its exit code tells the story.
  child.stdin?.on('error', () => undefined);
  child.stdin?.end(input);

  const result = await Promise.race([
    flooded,
    exited,
    cancelled(signal, over.signal),
    sleep(timeout, over.signal).then((): ProgramResult => ({ kind: 'timed-out' })),
  ]);
  if (result.kind !== 'exited') {
    kill(child, 'SIGTERM');
    await Promise.race([exited, sleep(GRACE, over.signal)]);
    kill(child, 'SIGKILL');
    child.stdout?.destroy();
    child.stderr?.destroy();
  }
  over.abort();
  return result;
}

function listen(child: ChildProcess, limit: number): Record<'exited' | 'flooded', Promise<ProgramResult>> {
  const output: Buffer[] = [];
  const errors: Buffer[] = [];
  let size = 0;
  const flooded = new Promise<ProgramResult>((resolve) => {
    const collectInto = (chunks: Buffer[]) => (chunk: Buffer) => {
      size += chunk.length;
      if (size > limit) resolve({ kind: 'flooded' });
      else chunks.push(chunk);
    };
    child.stdout?.on('data', collectInto(output));
    child.stderr?.on('data', collectInto(errors));
  });
  const exited = new Promise<ProgramResult>((resolve) => {
    child.on('error', (error) => resolve(notStarted(error)));
    child.on('close', (code) =>
      resolve({ kind: 'exited', code, output: text(output), errors: text(errors) }),
    );
  });
  return { exited, flooded };
}

/** The `signal` option of `spawn` refuses the AbortSignal of Obsidian's renderer. */
const cancelled = (signal: AbortSignal | undefined, until: AbortSignal) =>
  new Promise<ProgramResult>((resolve) => {
    const cancel = () => resolve({ kind: 'cancelled' });
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel, { signal: until });
  });

function kill(child: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (child.pid) process.kill(-child.pid, signal);
  } catch {
    // Windows has no process groups, and elsewhere the group may be gone already.
    child.kill(signal);
  }
}

const text = (chunks: readonly Buffer[]) => Buffer.concat(chunks).toString();

const notStarted = (error: unknown): ProgramResult =>
  codeOf(error) === 'ENOENT' ? { kind: 'missing' } : { kind: 'not-started', reason: messageOf(error) };

export function isAlive(id: number): boolean {
  try {
    process.kill(id, 0);
    return true;
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

export async function thisProcess(files: Files): Promise<ProcessTable> {
  // Linux machines may share a home folder. Their host names would not do, as those change with the network.
  const machineId = await readText(files, '/etc/machine-id').catch(() => undefined);
  return {
    id: process.pid,
    started: Math.round(performance.timeOrigin),
    // WSL and Flatpak each number their own processes.
    scope: [machineId, process.platform, process.env.FLATPAK_ID].join(' '),
    isAlive,
  };
}
