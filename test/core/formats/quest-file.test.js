import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { decodeQuest, encodeQuest, readQuestHeader } from '../../../src/core/formats/quest-file';
import { remask } from '../../../src/core/session/masks';
import { mergeSessions } from '../../../src/core/session/merge';
import { createMasker } from '../../../src/core/text/mask';
import { sessionOf } from '../../builders/session';
import { transcript } from '../../builders/transcript';

const build = () =>
  transcript().user('Ship Falcon').agent('On it.').bash('make falcon', 'Falcon built').user('Thanks');
const session = sessionOf(build());
const rewritten = async (change) => gzipSync(change(gunzipSync(await encodeQuest({ session })).toString()));

describe('a quest file', () => {
  it('gives back what was stored, with fields that this version does not know', async () => {
    const quest = { session, later: { a: 1 } };
    expect(await decodeQuest(await encodeQuest(quest), 'a.quest')).toEqual(quest);
  });

  it('has the same bytes each time, with no time of writing in them', async () => {
    const bytes = await encodeQuest({ session });
    expect(await encodeQuest({ session })).toEqual(bytes);
    expect([...bytes.subarray(4, 8)]).toEqual([0, 0, 0, 0]);
  });

  it('tells its session from its first bytes, and lets the app paint while it is packed and unpacked', async () => {
    const built = build();
    for (let turn = 0; turn < 3000; turn++) built.bash(`step ${turn}`);
    let breaths = 0;
    const pace = { yieldToUi: async () => void breaths++ };
    const bytes = await encodeQuest({ session: sessionOf(built) }, pace);
    expect(readQuestHeader(bytes.subarray(0, 4096), 'a.quest')).toMatchObject({
      id: built.id,
      turnCount: 3003,
    });
    expect((await decodeQuest(bytes, 'a.quest', pace)).session.turns).toHaveLength(3003);
    expect(breaths).toBeGreaterThan(10);
  });

  it('is refused when it is cut anywhere, or when any byte of its content changes', async () => {
    const bytes = await encodeQuest({ session });
    for (let index = 10; index < bytes.length; index++) {
      await expect(decodeQuest(bytes.subarray(0, index), 'a.quest')).rejects.toThrow('a.quest is damaged');
      const changed = bytes.with(index, ~bytes[index]);
      await expect(decodeQuest(changed, 'a.quest')).rejects.toThrow('a.quest is damaged');
    }
  });

  it('is refused when it is empty, holds a mistyped turn or comes from a newer version', async () => {
    const mistyped = await rewritten((text) => text.replace('"text":"Thanks"', '"text":7'));
    const newer = await rewritten((text) => text.replace('"version":2', '"version":3'));
    await expect(decodeQuest(new Uint8Array(), 'a.quest')).rejects.toThrow('not fully downloaded');
    await expect(decodeQuest(mistyped, 'a.quest')).rejects.toThrow('a.quest is damaged');
    await expect(decodeQuest(newer, 'a.quest')).rejects.toThrow('written by a newer Questlog');
  });
});

describe('merging', () => {
  const outline = ({ turns }) => turns.map(({ id, text }) => `${id} ${text}`);
  const renumbered = (turns) => ({
    ...session,
    turns: turns.map((turn, index) => ({ ...turn, id: `T${index + 1}` })),
  });
  const [first, reply, last] = session.turns;

  it('keeps stored ids when a better reader finds a turn between them', () => {
    expect(outline(mergeSessions(renumbered([first, last]), session))).toEqual([
      'T1 Ship Falcon',
      'T4 On it.',
      'T2 Thanks',
    ]);
  });

  it('joins two copies that each lack a turn of the other', () => {
    const merged = mergeSessions(renumbered([first, reply]), renumbered([first, last]));
    expect(outline(merged)).toEqual(['T1 Ship Falcon', 'T2 On it.', 'T3 Thanks']);
  });

  it('lets a session of prompts alone give way to its transcript, and never the reverse', () => {
    const prompts = {
      ...renumbered([
        { ...first, key: 'a' },
        { ...last, key: 'b' },
      ]),
      origin: 'history',
    };
    expect(mergeSessions(session, prompts)).toBe(session);
    expect(mergeSessions(prompts, session).origin).toBe('transcript');
    expect(outline(mergeSessions(prompts, session))).toEqual(['T1 Ship Falcon', 'T4 On it.', 'T2 Thanks']);
  });
});

it('masks a stored session with a pattern that was added later, once', () => {
  const masker = createMasker({ patterns: ['[Ff]alcon'], home: '/home/dev' });
  const masked = remask(session, masker);
  expect(masked).toEqual(sessionOf(build(), { patterns: ['[Ff]alcon'] }));
  expect(masked.maskedSecrets).toBe(3);
  expect(remask(masked, masker)).toBe(masked);
});
