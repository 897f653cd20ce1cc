import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { traceOf } from '../../src/core/history/trace';
import { mergeSessions } from '../../src/core/session/merge';
import { readTranscript } from '../../src/store/read-transcript';
import { followTree, openTree } from '../../src/workflows/trees/open-tree';
import { transcript } from '../builders/transcript';
import { world } from '../builders/workspace';

const here = world();
let count = 0;
/** Writes a session `s` and other files into a folder of their own, and gives the session's path. */
function saved(main, others = {}) {
  const folder = join(here.home, `case-${++count}`);
  for (const [name, text] of Object.entries({ 's.jsonl': main.jsonl(), ...others })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return join(folder, 's.jsonl');
}
const read = async (path) => readTranscript(await here.workspace(), path);

describe("a subagent's work", () => {
  const helper = (start = '2026-03-02T09:00:15Z') => {
    const built = transcript({ id: 's', start });
    built.user('Fix the tax').read('tax.js').fail('npm test', 'boom').edit('tax.js', 'a', 'b');
    built.commit('Fix the tax', 'abc1234').agent('Fixed it.');
    const rename = (uuid) => uuid && `side-${uuid}`;
    built.records = built.records.map((record) => ({
      ...record,
      isSidechain: true,
      uuid: rename(record.uuid),
      parentUuid: rename(record.parentUuid),
    }));
    return built;
  };
  const asking = (input, result, tool = 'Agent') =>
    transcript({ id: 'main' }).user('Mend the bill').call(tool, input, result);
  const callId = asking({}).records[1].message.content[0].id;
  const file = helper().jsonl();
  const withRecords = (built, records) => records.reduce((all, record) => all.raw(record), built);
  const asProgress = (message) => ({
    type: 'progress',
    parentToolUseID: callId,
    data: { type: 'agent_progress', agentId: 'a1', message },
  });
  const named = () => asking({}, { detail: { agentId: 'a1' } });

  it.each([
    ['its id', named(), { 's/subagents/agent-a1.jsonl': file }],
    [
      'its meta file',
      asking({}, { output: null }),
      {
        's/subagents/agent-a1.jsonl': file,
        's/subagents/agent-a1.meta.json': JSON.stringify({ toolUseId: callId }),
      },
    ],
    [
      'its workflow',
      asking({}, { detail: { runId: 'wf_1' } }, 'Workflow'),
      { 's/subagents/workflows/wf_1/agent-a1.jsonl': file, 's/subagents/workflows/wf_1/journal.jsonl': 'x' },
    ],
    [
      'its prompt, in the flat layout',
      asking({ prompt: 'Fix the tax' }),
      { 'agent-a1.jsonl': file, 'agent-b2.jsonl': file.replaceAll('"s"', '"other"') },
    ],
    ['its prompt, in the main file', withRecords(asking({ prompt: 'Fix the tax' }), helper().records), {}],
    ['progress records', withRecords(asking({}), helper().records.map(asProgress)), {}],
    [
      'progress records and a file at once',
      withRecords(named(), helper().records.map(asProgress)),
      { 's/subagents/agent-a1.jsonl': file },
    ],
  ])('is tied to its call by %s', async (_, main, others) => {
    const session = await read(saved(main, others));
    expect(session.turns).toHaveLength(2);
    expect(session.turns[1].calls[0].subagent).toMatchObject({
      callCount: 4,
      report: 'Fixed it.',
      calls: [{ status: 'failed' }, { kind: 'edit', target: 'tax.js' }, { commits: [{ hash: 'abc1234' }] }],
    });
    expect(traceOf(session)).toMatchObject({ commits: [{ turn: 'T2' }], edits: [{ path: 'tax.js' }] });
  });

  it('belongs to the call that woke it again', async () => {
    const main = named().wait(30).user('Now the tax').call('SendMessage', { to: 'a1' });
    const { turns } = await read(
      saved(main, { 's/subagents/agent-a1.jsonl': helper('2026-03-02T09:40:00Z').jsonl() }),
    );
    expect([turns[1], turns[3]].map(({ calls }) => calls[0].subagent?.callCount)).toEqual([undefined, 4]);
  });

  it('is reported by a notice when it ran in the background', async () => {
    const main = named().user(
      '<task-notification>\n<task-id>a1</task-id>\n<result>All green.</result></task-notification>',
    );
    expect((await read(saved(main))).turns[1].calls[0].subagent.report).toBe('All green.');
  });

  it('stays in the stored session when its file is gone', async () => {
    const path = saved(named(), { 's/subagents/agent-a1.jsonl': file });
    const stored = await read(path);
    rmSync(join(dirname(path), 's'), { recursive: true });
    expect(mergeSessions(stored, await read(path))).toBe(stored);
  });
});

describe('following a running session', () => {
  async function following(built) {
    const path = saved(built);
    const plain = await here.workspace();
    const { files } = plain.machine;
    const counter = { bytes: 0 };
    async function* chunks(...args) {
      for await (const chunk of files.chunks(...args)) {
        counter.bytes += chunk.length;
        yield chunk;
      }
    }
    const workspace = { ...plain, machine: { ...plain.machine, files: { ...files, chunks } } };
    const follow = followTree(await openTree(workspace, { transcript: path }));
    counter.bytes = 0;
    return { path, counter, next: async () => (await follow(workspace)).nodes.map(({ turn }) => turn) };
  }
  const long = (opening) => transcript().user(opening).read('big.txt', 'x'.repeat(200_000)).agent('Read.');

  it('reads only what was appended, wherever the writer paused', async () => {
    const built = long('Add a cache');
    const { path, counter, next } = await following(built);
    const before = built.jsonl().length;
    const added = built.bash('make', 'built').user('Thanks').jsonl().slice(before);
    const cut = added.indexOf('\n') + 50;
    appendFileSync(path, added.slice(0, cut));
    expect((await next()).at(-1).calls[0].status).toBe('unknown');
    appendFileSync(path, added.slice(cut));
    expect(await next()).toEqual((await read(path)).turns);
    expect(counter.bytes).toBe(added.length + 2 * 2048);
  });

  it.each([
    ['rewritten', long('Add a queue instead').user('Thanks')],
    ['cut short', transcript().user('Add a queue instead')],
  ])('reads the whole file once it was %s', async (_, other) => {
    const { path, next } = await following(long('Add a cache'));
    writeFileSync(path, other.jsonl());
    expect(await next()).toEqual((await read(path)).turns);
  });
});
