// What main.js runs in place of the plugin when it is started as a Web Worker.
import { Problem } from '../../core/problem';
import type { Files } from '../../ports/files';
import type { Order } from '../../store/prepare';
import { serve } from '../../system/worker';

/** A parameter of the function that the build wraps main.js in. */
declare const isWorker: boolean;

export interface ToWorker {
  readonly order: unknown;
  readonly home: string;
}

/** A request comes with the port on which it is to be answered. */
export type FromWorker = { readonly answer: unknown } | { readonly request: FileRequest };

export interface FileRequest {
  readonly call: 'list' | 'stat' | 'realPath' | 'read' | 'chunk';
  readonly path: string;
  readonly size?: number;
  readonly start?: number;
}

export type FileReply = { readonly value: unknown } | { readonly problem: string };

function serveOrders(): void {
  let take: ((order: Order) => void) | undefined;
  self.onmessage = ({ data: { order, home } }: MessageEvent<ToWorker>) => {
    take ??= serve({ files: mainThreadFiles, home }, (answer) => send({ answer }));
    take(order as Order);
  };
}

const send = (message: FromWorker, transfer: Transferable[] = []) => self.postMessage(message, { transfer });

function ask<Value>(request: FileRequest): Promise<Value> {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }: MessageEvent<FileReply>) => {
      port1.close();
      if ('problem' in data) reject(new Problem(data.problem));
      else resolve(data.value as Value);
    };
    send({ request }, [port2]);
  });
}

const refuse = () => Promise.reject(new Error('The worker only reads.'));

const mainThreadFiles: Files = {
  list: (path) => ask({ call: 'list', path }),
  stat: (path) => ask({ call: 'stat', path }),
  realPath: (path) => ask({ call: 'realPath', path }),
  read: (path) => ask({ call: 'read', path }),
  async *chunks(path, size, start = 0) {
    for (;;) {
      const chunk = await ask<Uint8Array | undefined>({ call: 'chunk', path, size, start });
      if (!chunk) return;
      start += chunk.length;
      yield chunk;
    }
  },
  create: refuse,
  replace: refuse,
  append: refuse,
  remove: refuse,
};

if (isWorker) serveOrders();
