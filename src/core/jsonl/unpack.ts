import { Gunzip } from 'fflate';
import { Decompress } from 'fzstd';
import { Problem } from '../problem';
import { encodingOf } from '../text/encoding';
import { concatenate } from './lines';

type Chunks = AsyncIterable<Uint8Array>;

const MEGABYTE = 1024 * 1024;
/** Transcripts pack to between a third and a twentieth. A file past both of these bounds is something else. */
const MOST_UNPACKED_FREELY = 64 * MEGABYTE;
const HIGHEST_RATIO = 200;
const MOST_UNPACKED = 2048 * MEGABYTE;
/** Deflate expands a thousandfold at most, so small steps bound both the memory and the time of each. */
const PACKED_STEP = 8 * 1024;
const SNIFFED_BYTES = 4;

type Decompressor = new (take: (chunk: Uint8Array) => void) => {
  push(chunk: Uint8Array, isLast: boolean): void;
};

const COMPRESSIONS: readonly { readonly magic: readonly number[]; readonly Stream: Decompressor }[] = [
  { magic: [0x1f, 0x8b], Stream: Gunzip },
  { magic: [0x28, 0xb5, 0x2f, 0xfd], Stream: Decompress },
];

/** A compressed file ends early or is corrupt. What came before the fault has been delivered. */
export class BrokenArchive extends Error {}

/** A file's content as UTF-8, whether it is compressed, UTF-16 or both. Its first bytes decide, not its name. */
export function unpack(file: Chunks): Chunks {
  const plain = bySignature(file, (head, all) => {
    const Stream = COMPRESSIONS.find(({ magic }) =>
      magic.every((byte, index) => byte === head[index]),
    )?.Stream;
    return Stream ? decompress(all, Stream) : all;
  });
  return bySignature(plain, (head, all) => {
    const encoding = encodingOf(head);
    return encoding === 'utf-8' ? all : transcode(all, encoding);
  });
}

async function* bySignature(chunks: Chunks, choose: (head: Uint8Array, all: Chunks) => Chunks): Chunks {
  const iterator = chunks[Symbol.asyncIterator]();
  try {
    let head: Uint8Array = new Uint8Array();
    while (head.length < SNIFFED_BYTES) {
      const next = await iterator.next();
      if (next.done) break;
      const isEnough = head.length === 0 && next.value.length >= SNIFFED_BYTES;
      head = isEnough ? next.value : concatenate([head, next.value]);
    }
    yield* choose(head, prepend(head, { [Symbol.asyncIterator]: () => iterator }));
  } finally {
    await iterator.return?.();
  }
}

async function* prepend(head: Uint8Array, rest: Chunks): Chunks {
  yield head;
  yield* rest;
}

async function* decompress(chunks: Chunks, Stream: Decompressor): Chunks {
  const ready: Uint8Array[] = [];
  let [packed, unpacked] = [0, 0];
  const stream = new Stream((chunk) => {
    unpacked += chunk.length;
    refuseBomb(packed, unpacked);
    ready.push(chunk);
  });
  const push = (step: Uint8Array, isLast = false) => {
    packed += step.length;
    try {
      stream.push(step, isLast);
    } catch (error) {
      throw error instanceof Problem ? error : new BrokenArchive();
    }
    return ready.splice(0);
  };
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += PACKED_STEP) {
      yield* push(new Uint8Array(chunk.subarray(start, start + PACKED_STEP)));
    }
  }
  yield* push(new Uint8Array(), true);
}

function refuseBomb(packed: number, unpacked: number): void {
  if (unpacked <= Math.min(MOST_UNPACKED, Math.max(MOST_UNPACKED_FREELY, packed * HIGHEST_RATIO))) return;
  throw new Problem(
    `it expands past the limit for compressed files (2 GB, or 64 MB at over ${HIGHEST_RATIO} times its size). ` +
      'If it really is a transcript, unpack it first',
  );
}

async function* transcode(chunks: Chunks, encoding: string): Chunks {
  const decoder = new TextDecoder(encoding);
  const encoder = new TextEncoder();
  for await (const chunk of chunks) yield encoder.encode(decoder.decode(chunk, { stream: true }));
  yield encoder.encode(decoder.decode());
}
