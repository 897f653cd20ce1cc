import { sep } from 'node:path';
import { messageOf } from '../../core/problem';
import type { Files } from '../../ports/files';
import type { Machine } from '../../ports/machine';
import type { SessionWorker } from '../../ports/workspace';
import { connect, type Thread } from '../../system/worker';
import type { FileReply, FileRequest, FromWorker, ToWorker } from './worker-side';

/** The build wraps all of main.js in this function, so that the worker's code need not be bundled a second time. */
declare const questlogProgram: Program;

type Program = (load: (name: string) => object, module: object, isWorker: boolean) => void;

interface WebWorker {
  readonly on: (machine: Machine) => SessionWorker;
  readonly end: () => void;
}

/**
 * The renderer cannot start Node's threads (electron/electron#18540), so this is a Web Worker. It starts on first use,
 * and stays until `end`, since warming up takes longer than most sessions do.
 */
export function webWorker(): WebWorker {
  let files: Files;
  const { ask, end } = connect(({ onAnswer, onFailure }): Thread => {
    const path = `(${String(pathModule)})(${JSON.stringify(sep)})`;
    const source = `(${String(startInWorker)})(${String(questlogProgram)}, ${path})`;
    const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
    const worker = new Worker(url, { name: 'Questlog' });
    URL.revokeObjectURL(url);
    worker.onerror = worker.onmessageerror = onFailure;
    worker.onmessage = ({ data, ports: [port] }: MessageEvent<FromWorker>) => {
      if ('answer' in data) onAnswer(data.answer);
      else if (port) void reply(files, data.request, port);
    };
    return { post: (message) => worker.postMessage(message), end: () => worker.terminate() };
  });

  function on(machine: Machine): SessionWorker {
    files = machine.files;
    const { home } = machine;
    return { ask: (order) => ask({ order, home } satisfies ToWorker), leastBytes: 0, sharesWork: false };
  }
  return { on, end };
}

/** Nothing promises Node inside a Web Worker, so this thread reads for it. */
async function reply(files: Files, request: FileRequest, port: MessagePort): Promise<void> {
  const send = (message: FileReply, moved: Transferable[] = []) => port.postMessage(message, moved);
  try {
    const value = await (request.call === 'chunk'
      ? chunkOf(files, request)
      : files[request.call](request.path));
    send({ value }, request.call === 'chunk' && value instanceof Uint8Array ? [value.buffer] : []);
  } catch (error) {
    send({ problem: messageOf(error) });
  }
  port.close();
}

/** A copy, since the chunk's own buffer is used again. */
async function chunkOf(files: Files, { path, size, start }: FileRequest): Promise<Uint8Array | undefined> {
  for await (const chunk of files.chunks(path, size, start)) return new Uint8Array(chunk);
  return undefined;
}

// The worker gets the source text of the next two functions, so they must refer to nothing outside themselves.

/** Evaluates main.js up to the first module that only the app has. The worker's side is listening by then. */
function startInWorker(program: Program, path: object): void {
  function load(name: string): object {
    if (name !== 'node:path') throw new Error(`A worker has no ${name}.`);
    return path;
  }
  try {
    program(load, {}, true);
  } catch (error) {
    if (!self.onmessage) throw error;
  }
}

/** What reading uses of `node:path`, on paths that are absolute and normal. */
export function pathModule(separator: string) {
  const nameStart = (path: string) => Math.max(path.lastIndexOf('/'), path.lastIndexOf(separator)) + 1;
  return {
    basename: (path: string) => path.slice(nameStart(path)),
    dirname(path: string) {
      const folder = path.slice(0, nameStart(path));
      return /^(?:\w:)?.$/.test(folder) ? folder : folder.slice(0, -1);
    },
    join: (...parts: string[]) =>
      parts.reduce((path, name) => (path.endsWith(separator) ? path : path + separator) + name),
  };
}
