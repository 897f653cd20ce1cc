// Invents a project to measure on. Its bytes are spread over the kinds of record roughly as real ones are.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transcript } from '../../test/builders/transcript.js';

const SESSIONS = 600;
const COMMITS = 2000;
const REQUESTS_PER_SESSION = 7;
const FIRST_START = Date.UTC(2021, 0, 4, 1);
/** Far enough apart for each session to be a work block, and so a note, of its own. */
const SESSION_INTERVAL = 6 * 60 * 60 * 1000;

const WORDS =
  'cache index parser queue router schema token window buffer client export filter ledger report'.split(' ');
const PROMPTS = [
  (a, b) => `Add a ${a} to the ${b}`,
  (a, b) => `Keep the ${a} in SQLite instead of the ${b}, because it has to work offline`,
  (a, b) => `No, the ${a} is still wrong. Move that check into the ${b}`,
  (a, b) => `Why is the ${a} slower than the ${b}?`,
];

let seed = 1;
const random = (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
const word = () => WORDS[random(WORDS.length)];
const many = (count, make) => Array.from({ length: count }, make);
const prose = (words) => `${many(words, word).join(' ')}.`;
const CODE = many(
  4000,
  (_, line) =>
    `  const ${word()}${line} = ${word()}.find("${word()}", ${random(900)});${line % 40 === 0 ? ' // → 확인' : ''}`,
);

function code(lines) {
  const start = random(CODE.length - lines);
  return CODE.slice(start, start + lines).join('\n');
}

function addRequest(session) {
  const path = `src/${word()}/${word()}.ts`;
  session.user(PROMPTS[random(PROMPTS.length)](word(), word()));
  for (let round = 0; round < 2; round++) {
    session
      .think(prose(500))
      .agent(`${prose(20)} — ${prose(25)}`)
      .read(path, code(110));
    attach(session, { type: 'nested_memory', path: 'CLAUDE.md', content: prose(700) });
    session.grep(word(), code(20));
    session.edit(path, code(10), code(14), { originalFile: code(200) });
    attach(session, { type: 'hook_success', hookName: 'PostToolUse:Edit', stdout: prose(40) });
    if (random(8) === 0) session.fail('pnpm test', 'sh: pnpm: command not found', 127);
    session.bash('npm test', code(22), 'Run the tests');
    session.bash(`git diff --stat -- ${path} && npx tsc --noEmit | tail -n 20`, code(12), 'Check the types');
    attach(session, { type: 'task_reminder', content: [], itemCount: 0 });
  }
  session.agent(prose(90)).record({ type: 'system', subtype: 'turn_duration', durationMs: 60_000 });
}

const attach = (session, attachment) => session.record({ attachment, type: 'attachment' });

const TOKENS = {
  input_tokens: 3,
  cache_creation_input_tokens: 900,
  cache_read_input_tokens: 52_000,
  output_tokens: 240,
};
const CACHED = { ephemeral_1h_input_tokens: 900, ephemeral_5m_input_tokens: 0 };
const USAGE = {
  ...TOKENS,
  server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
  service_tier: 'standard',
  cache_creation: CACHED,
  iterations: [{ ...TOKENS, cache_creation: CACHED, type: 'message' }],
  speed: 'standard',
};

/** As current versions write a record: with more keys, and with where the session runs at the end. */
function inTodaysLayout({ parentUuid, isSidechain, userType, cwd, sessionId, gitBranch, ...rest }) {
  delete rest.version;
  const { type, message } = rest;
  return {
    parentUuid,
    isSidechain,
    ...(type === 'user' && { promptId: sessionId }),
    ...rest,
    ...(type === 'assistant' && { message: { ...message, usage: USAGE }, effort: 'high' }),
    ...(rest.toolUseResult && { sourceToolAssistantUUID: parentUuid }),
    session_id: sessionId,
    userType,
    entrypoint: 'cli',
    cwd,
    sessionId,
    version: '2.1.200',
    gitBranch,
  };
}

/** A commit in the language of `git fast-import`. */
function commitText(time, subject) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const who = `Dev <dev@example.com> ${Math.floor(time / 1000)} +0000`;
  return `commit refs/heads/main\ncommitter ${who}\n${data(subject)}M 644 inline src/${word()}/${word()}.ts\n${data(code(30))}`;
}

export function createRepository(folder, commits = []) {
  const git = (args, input) => execFileSync('git', ['-C', folder, ...args], { input });
  mkdirSync(folder, { recursive: true });
  git(['init', '--quiet', '--initial-branch=main']);
  git(['config', 'user.email', 'dev@example.com']);
  git(['fast-import', '--quiet'], commits.join(''));
}

/** At scale 1: 600 sessions of about 500 MB together, and 2,000 commits. */
export function generate({ transcripts, repository, scale = 1, requests = REQUESTS_PER_SESSION }) {
  mkdirSync(transcripts, { recursive: true });
  const commits = [];
  for (let number = 0; number < SESSIONS * scale; number++) {
    const id = `${number.toString(16).padStart(8, '0')}-0000-4000-8000-000000000000`;
    const session = transcript({ id, cwd: repository, start: FIRST_START + number * SESSION_INTERVAL });
    for (let request = 0; request < requests; request++) {
      addRequest(session);
      if (commits.length >= ((number + 1) * COMMITS) / SESSIONS) continue;
      const subject = `Add the ${word()} ${word()} to the ${word()}`;
      commits.push(commitText(session.time, subject));
      session.commit(subject);
    }
    session.records = session.records.map(inTodaysLayout);
    writeFileSync(join(transcripts, `${id}.jsonl`), session.jsonl());
  }
  createRepository(repository, commits);
}
