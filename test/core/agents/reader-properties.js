// What must hold of the reader for any input. The tests run each briefly, and `npm run fuzz` for minutes.
import { deepStrictEqual, ok, strictEqual } from 'node:assert';
import fc from 'fast-check';
import { decodeQuest, encodeQuest } from '../../../src/core/formats/quest-file';
import { mergeSessions } from '../../../src/core/session/merge';
import { anyCorruption, anyDamage, anyMistyped, anyTranscript } from '../../builders/damage';
import { read } from '../../builders/session';

const chunkSize = fc.integer({ min: 1, max: 3000 });
const withoutLines = (session) => ({
  ...session,
  turns: session.turns.map((turn) => ({ ...turn, lines: [] })),
});
const cutAndWhole = fc
  .tuple(anyTranscript, fc.nat())
  .map(([lines, at]) =>
    [lines.slice(0, 1 + (at % lines.length)), lines].map((part) => read(part.join('\n')).session),
  );

export const READER_PROPERTIES = {
  'chunks of any size give the same reading': fc.property(anyDamage, chunkSize, ({ damaged }, size) =>
    deepStrictEqual(read(damaged, { chunkSize: size }), read(damaged)),
  ),

  'damage between records loses none of them': fc.property(anyDamage, ({ clean, damaged }) =>
    deepStrictEqual(withoutLines(read(damaged).session), withoutLines(read(clean).session)),
  ),

  'the fast path reads exactly what the plain path reads': fc.property(
    fc.oneof(
      anyDamage.map(({ clean }) => clean),
      anyDamage.map(({ damaged }) => damaged),
      anyMistyped,
    ),
    (text) => deepStrictEqual(read(text).session, read(text, { isPlain: true }).session),
  ),

  'whatever is read from any bytes can be stored and read back': fc.asyncProperty(
    fc.oneof(anyMistyped, anyCorruption),
    chunkSize,
    async (content, size) => {
      const { session } = read(content, { chunkSize: size * 10 });
      if (!session) return;
      deepStrictEqual(await decodeQuest(await encodeQuest({ session }), 'a.quest'), { session });
      strictEqual(new Set(session.turns.map(({ key }) => key)).size, session.turns.length);
    },
  ),

  'a growing transcript keeps its turn ids': fc.property(cutAndWhole, ([early, late]) => {
    for (const { id, key } of early.turns) {
      ok(late.turns.some((turn) => turn.id === id && [turn.key, turn.formerKey].includes(key)));
    }
    deepStrictEqual(mergeSessions(early, late), late);
  }),

  'a transcript that is cut short takes nothing from the stored session': fc.property(
    cutAndWhole,
    ([cut, stored]) => strictEqual(mergeSessions(stored, cut), stored),
  ),
};
