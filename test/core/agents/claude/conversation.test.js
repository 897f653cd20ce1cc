import { describe, expect, it } from 'vitest';
import { read, sessionOf } from '../../../builders/session';
import { transcript } from '../../../builders/transcript';

const readRecords = (records) => read(records.map((record) => JSON.stringify(record)).join('\n')).session;
const abandoned = (built) => sessionOf(built).turns.flatMap((turn) => (turn.abandoned ? [turn.text] : []));

describe('a session', () => {
  it('has its folder, title, branches, models and span', () => {
    const built = transcript()
      .title('Cache')
      .user('Add a cache')
      .agent('Done.')
      .raw({ type: 'ai-title', aiTitle: 'x' });
    expect(sessionOf(built)).toMatchObject({
      cwd: '~/app',
      title: 'Cache',
      branches: ['main'],
      models: ['claude-sonnet-4-5'],
      start: Date.parse('2026-03-02T09:00:00Z'),
      end: Date.parse('2026-03-02T09:00:10Z'),
    });
  });

  it('takes an old summary for its title only when the leaf is its own', () => {
    const titled = (leafOf) => {
      const { records } = transcript().user('Add a cache');
      return readRecords([{ type: 'summary', summary: 'Cache', leafUuid: leafOf(records) }, ...records])
        .title;
    };
    expect([titled(([first]) => first.uuid), titled(() => 'elsewhere')]).toEqual(['Cache', undefined]);
  });

  it('does not exist without a conversation', () => {
    expect(sessionOf(transcript().progress().command('/clear').title('Stub'))).toBeUndefined();
  });

  it("can be a subagent's file, whose prompt is not the user's", () => {
    const { records } = transcript().user('Find the parser').agent('Found it.');
    const { turns } = readRecords(records.map((record) => ({ ...record, isSidechain: true })));
    expect(turns).toMatchObject([{ role: 'event', kind: 'plan' }, { role: 'agent' }]);
  });

  it('gives a turn with a bad time the time of its neighbour', () => {
    const { records } = transcript().user('one').agent('two').user('three').agent('four');
    const stamps = [null, '2026-03-02T09:00:00', 'March 7', '1970-01-01T00:00:00Z'];
    const { turns } = readRecords(records.map((record, index) => ({ ...record, timestamp: stamps[index] })));
    expect(turns.map(({ time }) => time)).toEqual(stamps.map(() => Date.parse('2026-03-02T09:00:00Z')));
  });
});

describe('a reply', () => {
  it('is one turn across its records, with results paired in any order and without progress lines', () => {
    const built = transcript().user('Look').agent('Looking.').bash('ls', 'a').progress().bash('pwd', 'b');
    const [user, text, ls, lsResult, progress, pwd, pwdResult] = built.records;
    pwd.message.id = ls.message.id;
    const [, reply, ...rest] = readRecords([user, text, ls, pwd, progress, pwdResult, lsResult]).turns;
    expect(reply).toMatchObject({
      text: 'Looking.',
      lines: [2, 3, 4, 6, 7],
      calls: [{ output: 'a' }, { output: 'b' }],
    });
    expect(rest).toEqual([]);
  });

  it('is not made of filler or of thinking alone', () => {
    const built = transcript({ model: '<synthetic>' }).user('Go').agent('API Error');
    built.model = 'claude-opus-4-5';
    expect(sessionOf(built.think('Hm')).turns).toHaveLength(1);
  });
});

describe('a rewind', () => {
  const tried = () => transcript().user('Start').agent('Ready.').user('Use files').agent('Files it is.');

  it('abandons what came after the prompt that it replaces', () => {
    const built = tried().rewind().progress().user('Use SQLite');
    expect(abandoned(built)).toEqual(['Use files', 'Files it is.']);
    expect(sessionOf(built).turns.at(-1).replaces).toBe('T3');
  });

  it('is not a second terminal, whose branch goes on', () => {
    const built = tried();
    const tip = built.records.at(-1).uuid;
    expect(abandoned(built.rewind().user('Use SQLite').user('Go on', { parentUuid: tip }))).toEqual([]);
  });

  it('is not a compaction or a broken link', () => {
    const built = tried().compact().user('Go on').user('More', { parentUuid: null });
    expect(abandoned(built)).toEqual([]);
  });

  it('can go back to the first prompt, but is not seen where no record has a parent or a time of its own', () => {
    const built = transcript({ step: 0 }).user('Use files').agent('Yes.').rewind().user('Use SQLite');
    const { turns } = readRecords(built.records.map((record) => ({ ...record, parentUuid: null })));
    expect(abandoned(built)).toEqual(['Use files', 'Yes.']);
    expect(turns.map((turn) => turn.abandoned)).toEqual([undefined, undefined, undefined]);
  });

  it('is not a replay of the same prompt', () => {
    const { records } = tried();
    expect(readRecords([...records, { ...records[2], uuid: 'again' }]).turns).toHaveLength(4);
  });
});

describe('the links between records', () => {
  const build = () => transcript().user('Start').agent('Ready.').queued('and this').bash('ls').user('Thanks');

  it('may repeat', () => {
    const { records } = build();
    expect(readRecords([...records, ...records])).toEqual(readRecords(records));
  });

  it('may form a cycle', () => {
    const { records } = build();
    const cyclic = [{ ...records[0], parentUuid: records.at(-1).uuid }, ...records.slice(1)];
    expect(readRecords(cyclic)).toEqual(readRecords(records));
  });

  it('give a fork the keys of the session that it was forked from', () => {
    const { records } = build();
    const fork = records.map((record) =>
      record.uuid
        ? { ...record, uuid: `new-${record.uuid}`, forkedFrom: { messageUuid: record.uuid } }
        : record,
    );
    const keys = (session) => session.turns.map(({ key }) => key);
    expect(keys(readRecords(fork))).toEqual(keys(readRecords(records)));
  });
});
