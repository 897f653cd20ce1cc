import { Buffer } from 'buffer';

/** What the driver tells the page about the machine that it stands on. */
interface HostMachine {
  readonly vault: string;
  readonly home: string;
  readonly temporary: string;
  readonly platform: string;
  readonly pid: number;
  readonly uid?: number;
  readonly env: Record<string, string | undefined>;
  readonly clockOffset: number;
}

declare global {
  interface Window {
    readonly machine: HostMachine;
    readonly sendToNode: (message: string) => void;
  }
}

export const { machine } = window;

interface Reply<Value> {
  readonly value?: Value;
  readonly base64?: string;
  readonly error?: { readonly code: string; readonly message: string };
}

const encode = (args: unknown[]): string =>
  JSON.stringify(
    args.map((arg) => (arg instanceof Uint8Array ? { base64: Buffer.from(arg).toString('base64') } : arg)),
  );

function decode<Value>(json: string): Value {
  const { value, base64, error } = JSON.parse(json) as Reply<Value>;
  if (error) throw Object.assign(new Error(error.message), { code: error.code });
  return (base64 === undefined ? value : Buffer.from(base64, 'base64')) as Value;
}

/** Replies, and what programs print. */
export const events = new EventSource('events');
export const connected = new Promise((resolve) => events.addEventListener('open', resolve));

const awaitingReply = new Map<string, (json: string) => void>();
events.addEventListener('reply', ({ lastEventId, data }: MessageEvent<string>) => {
  awaitingReply.get(lastEventId)?.(data);
  awaitingReply.delete(lastEventId);
});

/** Runs a call in Node. Arguments and the result may be bytes. */
export async function call<Value = void>(name: string, ...args: unknown[]): Promise<Value> {
  performance.mark('call');
  const id = crypto.randomUUID();
  window.sendToNode(JSON.stringify([id, name, encode(args)]));
  return decode(await new Promise<string>((resolve) => awaitingReply.set(id, resolve)));
}

/** By a request, which costs more than `call` but moves bulk much faster. */
export async function callForBytes(name: string, ...args: unknown[]): Promise<Uint8Array> {
  const response = await fetch(name, { method: 'POST', body: encode(args) });
  const isBytes = response.headers.get('content-type') === 'application/octet-stream';
  return isBytes ? new Uint8Array(await response.arrayBuffer()) : decode(await response.text());
}

export function callSync<Value>(name: string, ...args: unknown[]): Value {
  const request = new XMLHttpRequest();
  performance.mark('call');
  request.open('POST', name, false);
  request.send(encode(args));
  return decode(request.responseText);
}

/** A module in which every member that the host lacks throws, instead of being undefined. */
export function strictModule<Module extends object>(name: string, members: Module): Module {
  return new Proxy(members, {
    get(target, member): unknown {
      if (member in target || typeof member === 'symbol' || ['__esModule', 'then'].includes(member)) {
        return Reflect.get(target, member);
      }
      throw new Error(`The test host does not implement ${name}.${member}`);
    },
    // A bundler's `import * as` copies own members and keeps the prototype, so that must refuse too.
    getPrototypeOf: (target) => (Object.keys(target).length > 0 ? strictModule(name, {}) : null),
  });
}
