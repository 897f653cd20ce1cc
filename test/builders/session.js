import { TranscriptReader } from '../../src/core/agents/claude/reader';
import { createMasker } from '../../src/core/text/mask';

/** Reads text or bytes as a transcript: `{ session, damage }`. */
export function read(content, { id = 'session', patterns = [], chunkSize = Infinity, isPlain = false } = {}) {
  // Only a Buffer takes the fast path.
  const bytes = isPlain ? new Uint8Array(Buffer.from(content)) : Buffer.from(content);
  const reader = new TranscriptReader(id, createMasker({ patterns, home: '/home/dev' }));
  for (let start = 0; start < bytes.length; start += chunkSize) {
    reader.push(bytes.subarray(start, start + chunkSize));
  }
  return reader.finish();
}

/** The session that the real reader makes of a `transcript()`. */
export const sessionOf = (built, options) => read(built.jsonl(), { id: built.id, ...options }).session;
