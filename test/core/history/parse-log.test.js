import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isFullHash } from '../../../src/core/history/commit';
import { parseChanges, parseLog } from '../../../src/core/history/parse-log';
import { parseTodos } from '../../../src/core/history/todos';
import { calendarFor } from '../../../src/core/time/calendar';

// To fuzz: FUZZ_SECONDS=150 npx vitest run parse-log --testTimeout=0 gives each property that long, with fresh seeds.
const seconds = Number(process.env.FUZZ_SECONDS);
const effort = seconds
  ? { numRuns: Infinity, interruptAfterTimeLimit: seconds * 1000 }
  : { seed: 1, numRuns: 200 };
const check = (...property) => fc.assert(fc.property(...property), effort);

const hash = fc.stringMatching(/^[0-9a-f]{40}$/);
const awkward = fc.constantFrom(
  '\n',
  '\t',
  '\r',
  '\x1e',
  '\x1f',
  ' ò ',
  '1\t2\t',
  '-\t-\t',
  '"',
  '\\',
  '@@ -1 +1 @@',
);
const text = fc
  .array(fc.oneof(awkward, hash, fc.string({ unit: 'grapheme' })), { maxLength: 4 })
  .map((parts) => parts.join(''));
const commit = fc.record({
  hash,
  parents: fc.array(hash, { maxLength: 3 }),
  time: fc.integer({ min: 1 }).map((time) => time * 1000),
  author: fc.record({ name: text, email: text }),
  message: text,
});
const logOf = (commits) =>
  commits
    .flatMap(({ hash, parents, time, author, message }) => [
      hash,
      parents.join(' '),
      time / 1000,
      1,
      author.name,
      author.email,
      message,
    ])
    .map((field) => `${field}\0`)
    .join('');

it('reads back any commits, and exactly the whole ones from output that broke off', () => {
  check(fc.array(commit), fc.nat(), (commits, cut) => {
    const output = logOf(commits);
    expect([...parseLog(output)]).toEqual(commits);
    const length = cut % (output.length + 1);
    const whole = commits.filter((_, index) => logOf(commits.slice(0, index + 1)).length <= length);
    expect([...parseLog(output.slice(0, length))]).toEqual(whole);
  });
});

it('reads back any changed files, renamed or not', () => {
  const change = fc.record({
    path: text.filter(Boolean),
    added: fc.nat(),
    removed: fc.nat(),
    from: fc.option(text),
  });
  check(fc.array(fc.tuple(hash, fc.array(change, { maxLength: 4 }))), (commits) => {
    const line = ({ path, added, removed, from }) =>
      `${added}\t${removed}\t${from ? `\0${from}\0` : ''}${path}\0`;
    const output = commits.map(([hash, files]) => `${hash}\0${files.map(line).join('')}`).join('');
    const expected = commits.map(([hash, files]) => [
      hash,
      files.map(({ path, added, removed }) => ({ path, added, removed })),
    ]);
    expect([...parseChanges(output)]).toEqual(expected);
  });
});

it('is not misled by added lines that look like the structure of a patch', () => {
  const line = fc
    .oneof(text, fc.constantFrom('++ b/other', 'diff --git a/x b/x'))
    .map((line) => line.replaceAll('\n', ''));
  check(hash, fc.array(line), (hash, lines) => {
    const added = [...lines, '// TODO: last'].map((line) => `+${line}\n`).join('');
    const output = `${hash}\ndiff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -0,0 +1,9 @@\n${added}`;
    const [[found, changes], ...others] = parseTodos(output);
    expect([found, others]).toEqual([hash, []]);
    expect(changes.added.at(-1)).toEqual({ path: 'f', line: lines.length + 1, text: 'TODO: last' });
  });
});

it('yields only real hashes, days and counts, whatever it is fed', () => {
  const pieces = fc.constantFrom(
    '\0',
    '\0\0',
    '9'.repeat(400),
    '-5',
    '+++ "b/\\',
    '+# TODO x',
    'diff --git ',
  );
  const noise = fc.array(fc.oneof(pieces, awkward, hash, text, fc.nat().map(String)), { size: 'medium' });
  const { dayOf } = calendarFor(() => 14 * 60);
  check(noise, fc.constantFrom('', '\0', '\n'), (parts, separator) => {
    const output = parts.join(separator);
    for (const { time } of parseLog(output)) expect(dayOf(time)).toMatch(/^\d{4}-\d\d-\d\d$/);
    for (const [hash] of parseTodos(output)) expect(isFullHash(hash)).toBe(true);
    for (const [, files] of parseChanges(output)) {
      expect(files.every(({ added, removed }) => Number.isSafeInteger(added + removed))).toBe(true);
    }
  });
});

it.each(['', '0', '-5', '9'.repeat(20)])(
  "falls back on the committer's date when the author's is %j",
  (authored) => {
    const [{ time }] = parseLog(['a'.repeat(40), '', authored, '1700000000', 'Dev', '', '', ''].join('\0'));
    expect(time).toBe(1_700_000_000_000);
  },
);
