import { Gunzip, Gzip } from 'fflate';
import * as v from 'valibot';
import { type Quest, RefinementSchema } from '../analysis/refinement/refinement';
import { concatenate, LineSplitter } from '../jsonl/lines';
import { NewerFormat, Problem } from '../problem';
import type { Session, Turn } from '../session/session';
import { asObject, isObject, parseJson } from '../text/json';
import { headerFromVersion1, SessionHeaderSchema, turnFromVersion1, TurnSchema } from './session-schema';

// A quest file is gzipped JSON lines: a header, the quest's other fields, and then a line for each turn.
const FORMAT = 'questlog-quest';
const VERSION = 2;

/** A small hash table (`mem`) stays in the processor's cache, and packs these files just as well. */
const PACKING = { level: 1, mem: 3, mtime: 0 } as const;
const TEXT_STEP = 128 * 1024;
const PACKED_STEP = 16 * 1024;
const MOST_UNPACKED = 256 * 1024 * 1024;

type QuestHeader = Omit<Session, 'turns'> & { readonly turnCount: number };

/** Lets the app paint between small steps. */
interface Pace {
  yieldToUi(): Promise<void>;
}

/** The same quest always gives the same bytes. */
export async function encodeQuest(quest: Quest, pace?: Pace): Promise<Uint8Array> {
  const { session, ...others } = quest;
  const { turns, ...facts } = session;
  const header = { format: FORMAT, version: VERSION, session: facts, turnCount: turns.length };
  const packed: Uint8Array[] = [];
  const gzip = new Gzip(PACKING, (chunk) => packed.push(chunk));
  const encoder = new TextEncoder();
  let pending = '';
  for (const value of [header, others, ...turns]) {
    pending += `${JSON.stringify(value)}\n`;
    if (pending.length < TEXT_STEP) continue;
    const bytes = encoder.encode(pending);
    pending = '';
    for (let start = 0; start < bytes.length; start += TEXT_STEP) {
      gzip.push(bytes.subarray(start, start + TEXT_STEP));
      await pace?.yieldToUi();
    }
  }
  gzip.push(encoder.encode(pending), true);
  return concatenate(packed);
}

/** Throws a Problem that names `path` when the file is damaged or from a newer version. */
export async function decodeQuest(bytes: Uint8Array, path: string, pace?: Pace): Promise<Quest> {
  const values: unknown[] = [];
  const unpacker = new Unpacker(values, path);
  for (let start = 0; start < bytes.length; start += PACKED_STEP) {
    unpacker.push(bytes.subarray(start, start + PACKED_STEP));
    await pace?.yieldToUi();
  }
  const [first, others, ...rest] = values;
  const { turnCount, ...facts } = headerOf(first, path);
  if (!unpacker.matchesTrailer(bytes) || !isObject(others) || rest.length !== turnCount) throw damaged(path);
  if (!v.is(v.optional(RefinementSchema), others.refinement)) throw damaged(path);
  const turns: Turn[] = [];
  for (const turn of asObject(first).version === 1 ? rest.map(turnFromVersion1) : rest) {
    if (!v.is(TurnSchema, turn)) throw damaged(path);
    if (turns.push(turn) % 500 === 0) await pace?.yieldToUi();
  }
  return { ...others, session: { ...facts, turns } };
}

/** Unpacks no more than the first line. `bytes` may be just the start of the file. Throws as decodeQuest does. */
export function readQuestHeader(bytes: Uint8Array, path: string): QuestHeader {
  const values: unknown[] = [];
  const unpacker = new Unpacker(values, path);
  for (let start = 0; start < bytes.length && values.length === 0; start += 1024) {
    unpacker.push(bytes.subarray(start, start + 1024));
  }
  return headerOf(values[0], path);
}

function headerOf(json: unknown, path: string): QuestHeader {
  const { format, version, session: stored, turnCount } = asObject(json);
  const session = version === 1 ? headerFromVersion1(stored) : stored;
  if (format === FORMAT && typeof version === 'number' && version > VERSION) {
    throw new NewerFormat(path);
  }
  const isOurs = format === FORMAT && (version === 1 || version === VERSION) && typeof turnCount === 'number';
  if (!isOurs || !v.is(SessionHeaderSchema, session)) throw damaged(path);
  return { ...session, turnCount };
}

const damaged = (path: string): Problem =>
  new Problem(
    `${path} is damaged or not fully downloaded, and was left as it is. ` +
      'Restore it from a backup, or delete it to have it written again from the transcript.',
  );

/** Appends the value of each line to `values`, as the bytes come. */
class Unpacker {
  private readonly gunzip: Gunzip;
  private checksum = 0;
  private length = 0;

  constructor(
    values: unknown[],
    private readonly path: string,
  ) {
    const decoder = new TextDecoder();
    const lines = new LineSplitter({
      line: (bytes, start, end) => values.push(parseJson(decoder.decode(bytes.subarray(start, end)))),
      tooLong: () => values.push(undefined),
    });
    this.gunzip = new Gunzip((chunk) => {
      this.checksum = crc32(chunk, this.checksum);
      this.length += chunk.length;
      lines.push(chunk);
    });
  }

  push(bytes: Uint8Array): void {
    try {
      this.gunzip.push(bytes);
    } catch {
      throw damaged(this.path);
    }
    if (this.length > MOST_UNPACKED) throw damaged(this.path);
  }

  /** fflate writes gzip's checksum but does not check it. */
  matchesTrailer(file: Uint8Array): boolean {
    const trailer = new DataView(file.buffer, file.byteOffset + file.length - 8, 8);
    return trailer.getInt32(0, true) === this.checksum && trailer.getUint32(4, true) === this.length;
  }
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let value = byte;
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

/** Gzip's checksum, carried on from that of the bytes before. */
function crc32(bytes: Uint8Array, previous: number): number {
  let value = ~previous;
  for (let index = 0; index < bytes.length; index++) {
    value = (CRC_TABLE[(value ^ (bytes[index] ?? 0)) & 0xff] ?? 0) ^ (value >>> 8);
  }
  return ~value;
}
