import { Buffer } from 'buffer';
import { EventEmitter } from 'events';
import { call, callSync, events, machine } from './bridge';

type ProgramEvent = { readonly id: string } & (
  | { readonly event: 'stdout' | 'stderr'; readonly data: string }
  | { readonly event: 'error'; readonly data: string; readonly errorCode: string }
  | { readonly event: 'close'; readonly code: number | null; readonly signal: string | null }
);

class Output extends EventEmitter {
  #decoder?: TextDecoder;

  setEncoding(encoding: string): this {
    this.#decoder = new TextDecoder(encoding);
    return this;
  }

  receive(bytes: Buffer): void {
    this.emit('data', this.#decoder?.decode(bytes, { stream: true }) ?? bytes);
  }

  destroy(): void {
    this.removeAllListeners('data');
  }
}

class Input extends EventEmitter {
  #sent = Promise.resolve();

  constructor(readonly id: string) {
    super();
  }

  write(content: string | Uint8Array): boolean {
    this.#sent = this.#sent.then(() => call('stdin.write', this.id, content));
    return true;
  }

  end(content?: string | Uint8Array): void {
    if (content !== undefined) this.write(content);
    this.#sent = this.#sent.then(() => call('stdin.end', this.id));
  }
}

class ChildProcess extends EventEmitter {
  readonly id = crypto.randomUUID();
  readonly stdin = new Input(this.id);
  readonly stdout = new Output();
  readonly stderr = new Output();
  pid?: number;
  exitCode: number | null = null;

  kill(signal = 'SIGTERM'): boolean {
    if (this.pid === undefined || !running.has(this.id)) return false;
    call('kill', this.pid, signal).catch(() => undefined);
    return true;
  }

  unref(): void {}

  receive(message: ProgramEvent): void {
    if (message.event === 'close') {
      running.delete(this.id);
      this.exitCode = message.code;
      for (const output of [this.stdout, this.stderr]) output.emit('end');
      if (this.pid !== undefined) this.emit('exit', message.code, message.signal);
      this.emit('close', message.code, message.signal);
    } else if (message.event === 'error') {
      this.emit('error', Object.assign(new Error(message.data), { code: message.errorCode }));
    } else {
      this[message.event].receive(Buffer.from(message.data, 'base64'));
    }
  }
}

export const running = new Map<string, ChildProcess>();

export function spawn(command: string, args: string[] = [], options: { stdio?: unknown } = {}): ChildProcess {
  const child = new ChildProcess();
  const { id } = child;
  running.set(id, child);
  try {
    child.pid = callSync('spawn', id, command, args, { env: machine.env, ...options });
    queueMicrotask(() => child.emit('spawn'));
    if ([options.stdio].flat()[0] === 'ignore') child.stdin.end();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    window.setTimeout(() => {
      child.receive({ id, event: 'error', data: message, errorCode: String(code) });
      child.receive({ id, event: 'close', code: -2, signal: null });
    });
  }
  return child;
}

// Replays, in order, what the programs print and how they end.
events.addEventListener('message', ({ data }: MessageEvent<string>) => {
  const message = JSON.parse(data) as ProgramEvent;
  running.get(message.id)?.receive(message);
});
