import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { readPromptHistory, readTranscript, readTranscriptHead } from '../../src/store/read-transcript';
import { temporaryFolder, writeFiles } from '../builders/folders';
import { transcript } from '../builders/transcript';
import { world } from '../builders/workspace';

const MEGABYTE = 1024 * 1024;
const built = transcript()
  .user('캐시를 넣어\u2028줘 😀\tnow\nplease')
  .agent('On it.')
  .edit('a.ts', 'a', 'b')
  .queued('and log it');
const clean = built.jsonl();
const eachRecord = (write) => built.records.map(write).join('\n');

const fileOf = (content, name = 'one.jsonl') =>
  join(writeFiles(temporaryFolder(), { [name]: content }), name);

async function attempt(reader, path) {
  const workspace = await world().workspace();
  const result = await reader(workspace, path);
  return { result, warnings: workspace.run.warnings.map((warning) => warning.replaceAll(path, 'FILE')) };
}

async function reading(content, name) {
  const { result, warnings } = await attempt(readTranscript, fileOf(content, name));
  return { id: result?.id, turns: result?.turns.map((turn) => ({ ...turn, lines: [] })), warnings };
}

const reverseKeys = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;

describe('a transcript that was saved again', () => {
  it.each([
    ['a byte order mark', `\ufeff${clean}`],
    ['CRLF and blank lines', clean.replaceAll('\n', '\r\n \r\n')],
    ['CR alone', clean.replaceAll('\n', '\r')],
    ['UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le')],
    ['big-endian UTF-16 without a mark', Buffer.from(clean, 'utf16le').swap16()],
    ['other key orders', eachRecord((record) => JSON.stringify(record, reverseKeys))],
    ['indentation', eachRecord((record) => JSON.stringify(record, null, 2))],
    ['all records in one list', JSON.stringify(built.records, null, 2)],
    ['raw tabs and line breaks in strings', clean.replace('\\t', '\t').replace('\\n', '\n')],
    ['runs of NUL', clean.replaceAll('\n', '\n\0\0\0').replace('On it', 'On\0\0 it')],
    ['lone surrogates', clean.replace('On it', 'On\\ud83d it')],
    ['unknown records', `{"type":"novelty","message":7}\n${clean}`],
  ])('with %s reads the same', async (_, content) => {
    expect(await reading(content)).toEqual(await reading(clean));
  });

  it('with gzip reads the same, under the same id', async () => {
    expect(await reading(gzipSync(clean), 'one.jsonl.gz')).toEqual(await reading(clean));
  });
});

describe('a damaged transcript', () => {
  it('gives every whole record, and names the lines of the rest', async () => {
    const { turns, warnings } = await reading(`{"type":"pr-li${clean}{"parentUuid":"a","mess`);
    expect(turns).toEqual((await reading(clean)).turns);
    expect(warnings.map((warning) => warning.split(' ')[0])).toEqual(['FILE:1:', 'FILE:7:']);
  });

  it('keeps a record with a byte that is not UTF-8', async () => {
    const { turns } = await reading(Buffer.from(transcript().user('caf\xe9').jsonl(), 'latin1'));
    expect(turns[0].text).toBe('caf\ufffd');
  });

  it("does not take a subagent's message in a cut progress record for the user's", async () => {
    const nested = { type: 'user', message: { role: 'user', content: 'Search' }, uuid: 'n' };
    const cut = transcript().progress({ type: 'agent_progress', message: nested }).jsonl().slice(0, -30);
    expect((await reading(`${cut}\n${clean}`)).turns).toEqual((await reading(clean)).turns);
  });

  it('names ten places, and counts the others', async () => {
    const { warnings } = await reading(`oops\n${clean}`.repeat(25));
    expect(warnings.slice(10)).toEqual(['FILE: skipped damaged text in 15 more places.']);
    expect((await reading(`oops\n${clean}`.repeat(11))).warnings.at(-1)).toContain('in 1 more place.');
  });

  it('gives what a cut archive still holds', async () => {
    const long = transcript().user('Begin');
    for (let step = 0; step < 500; step++) long.bash(`step ${step}`);
    const { turns, warnings } = await reading(gzipSync(long.jsonl()).subarray(0, 20_000));
    expect(turns.length).toBeGreaterThan(10);
    expect(warnings[0]).toContain('the compressed data is cut short or corrupt');
  });

  // Quadratic work would take hours on these, and so run into the test's time-out.
  it.each(['{"a":', '{"', '{"a":1}x', '"', '\\', '{\n'])('gets through a megabyte of %j', async (word) => {
    expect((await reading(`${word.repeat(MEGABYTE / word.length)}\n${clean}`)).turns).toHaveLength(3);
  });

  it.each(['<system-reminder>', '<pasted_content ', 'git commit ', 'error ', '[a ', '\n', 'a'])(
    'gets through a prompt, a command and a result of a megabyte of %j',
    async (word) => {
      const text = word.repeat(MEGABYTE / word.length);
      expect(
        (await reading(transcript().user(`Go ${text}.`).bash(`commit ${text}`, text).jsonl())).turns,
      ).toHaveLength(2);
    },
  );

  it('that is empty says so', async () => {
    expect((await reading('')).warnings).toEqual(['FILE was skipped: it holds no Claude Code conversation.']);
  });

  it('that is missing is a warning', async () => {
    const { result, warnings } = await attempt(readTranscript, join(temporaryFolder(), 'gone.jsonl'));
    expect(result).toBeUndefined();
    expect(warnings).toEqual(['Could not read FILE: it does not exist. It was skipped.']);
  });
});

describe('a very large input', () => {
  it('keeps the prompt beside a 50 MB image', async () => {
    const image = { type: 'image', source: { type: 'base64', data: 'QUJD'.repeat(17 * MEGABYTE) } };
    const content = transcript().user([image, { type: 'text', text: 'Match this' }]);
    expect(await reading(content.jsonl())).toMatchObject({ turns: [{ text: 'Match this' }], warnings: [] });
  });

  it('skips a line over the limit, and reads on', async () => {
    const path = fileOf(Buffer.alloc(97 * MEGABYTE, 'x'));
    appendFileSync(path, `\n${clean}`);
    const { result, warnings } = await attempt(readTranscript, path);
    expect(result.turns[0].lines).toEqual([2]);
    expect(warnings).toEqual([
      expect.stringContaining('FILE:1: skipped a line longer than the limit of 96 MB'),
    ]);
  });

  it('refuses an archive that expands without end', async () => {
    const { turns, warnings } = await reading(gzipSync(Buffer.alloc(70 * MEGABYTE, 'x')));
    expect(turns).toBeUndefined();
    expect(warnings).toEqual([expect.stringContaining('expands past the limit for compressed files')]);
  });
});

describe('the head of a transcript', () => {
  it('gives the first folder, unmasked, and the start', async () => {
    const { result } = await attempt(
      readTranscriptHead,
      fileOf(clean + transcript({ cwd: '/b' }).user('x').jsonl()),
    );
    expect(result).toEqual({
      agent: 'claude',
      cwd: '/home/dev/app',
      start: Date.parse('2026-03-02T09:00:00Z'),
    });
  });

  it('is absent from a stub', async () => {
    const stub = fileOf(transcript().progress().command('/exit').jsonl());
    expect(await attempt(readTranscriptHead, stub)).toEqual({ result: undefined, warnings: [] });
  });
});

it('reads the prompt history as sessions, parting unnamed rows at long pauses', async () => {
  const row = (hour, display, fields) => ({
    display,
    timestamp: Date.UTC(2026, 2, 2, hour),
    project: '/home/dev/app',
    ...fields,
  });
  const rows = [
    row(1, 'Why? [Pasted text #1 +2 lines]', {
      sessionId: 'a',
      pastedContents: { 1: { content: 'TOKEN=abcd1234' } },
    }),
    row(2, '/exit', { sessionId: 'b' }),
    row(3, 'Early'),
    row(4, 'See [Pasted text #1 +9 lines]', { pastedContents: { 1: { contentHash: 'f00d' } } }),
    row(9, 'Late'),
  ];
  const { result } = await attempt(
    readPromptHistory,
    fileOf(rows.map((json) => JSON.stringify(json)).join('\n')),
  );
  expect(result[0]).toMatchObject({
    cwd: '/home/dev/app',
    session: { id: 'a', origin: 'history', maskedSecrets: 1 },
  });
  expect(result.map(({ session }) => session.turns.map(({ text }) => text))).toEqual([
    ['Why? \n```\nTOKEN=‹masked›\n```'],
    ['Early', 'See [Pasted text #1 +9 lines]'],
    ['Late'],
  ]);
});
