// Most of a transcript is text that no session keeps: attachments, thinking, files that were read, and a second copy of
// each result. JSON's syntax is ASCII, so a line parses just as well with a character for each byte, in half the time.
// Only what its record keeps is then decoded. Nothing here knows of keys or their order.
import { isObject, type JsonObject, parseJson } from '../../text/json';
import { type SourceRecord, toRecord } from './record';

/** Node's Buffer, which makes Latin-1 text by copying. */
interface NativeBytes {
  toString(encoding: 'latin1', start: number, end: number): string;
}

const isNative = (bytes: Uint8Array | NativeBytes): bytes is NativeBytes => 'readUInt8' in bytes;

const OPENING_BRACE = 0x7b;
const BEYOND_ASCII = /[\x80-\uffff]/;
/** Once parsed, such a character cannot be told from a byte. Claude Code writes none. */
const ESCAPE_BEYOND_ASCII = /\\u(?!00[0-7])/;

/** Undefined when the line needs the plain path, which gives the same record. */
export function readQuickly(bytes: Uint8Array, start: number, end: number): SourceRecord | undefined {
  if (bytes[start] !== OPENING_BRACE || !isNative(bytes)) return undefined;
  const line = (bytes as NativeBytes).toString('latin1', start, end);
  const json = parseJson(line);
  if (!isObject(json)) return undefined;
  const record = toRecord(json);
  try {
    const read = decoded(record) as SourceRecord;
    return read !== record && ESCAPE_BEYOND_ASCII.test(line) ? undefined : read;
  } catch {
    // It is nested deeper than the stack allows.
    return undefined;
  }
}

/** Copies only what changes, so a value that is all ASCII comes back as it is. */
function decoded(value: unknown): unknown {
  if (typeof value === 'string') return decodedText(value);
  if (Array.isArray(value)) {
    const items = value.map(decoded);
    return items.every((item, index) => item === value[index]) ? value : items;
  }
  if (!isObject(value)) return value;
  let copy: Record<string, unknown> | undefined;
  for (const key in value) {
    if (BEYOND_ASCII.test(key)) return withKeysDecoded(value);
    const field = decoded(value[key]);
    if (field !== value[key]) (copy ??= { ...value })[key] = field;
  }
  return copy ?? value;
}

const withKeysDecoded = (object: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(object).map(([key, field]) => [decodedText(key), decoded(field)]));

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const scratch = new Uint8Array(64 * 1024);

function decodedText(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text;
  const bytes =
    text.length <= scratch.length ? scratch.subarray(0, text.length) : new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return decoder.decode(bytes);
}
