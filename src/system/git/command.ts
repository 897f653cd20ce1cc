import { delimiter, join } from 'node:path';
import { simpleGit } from 'simple-git';
import { Cancelled, messageOf, Problem } from '../../core/problem';
import { shorten } from '../../core/text/wording';
import type { Files } from '../../ports/files';
import { type Environment, searchPath } from '../../ports/machine';
import type { Run } from '../../ports/run';

interface GitCall {
  readonly folder: string;
  readonly environment: Environment;
  /** `key=value`, above anything that the repository sets. */
  readonly config?: readonly string[];
  readonly input?: string;
  readonly signal?: AbortSignal;
}

/** Git may print much before it fails, and that part is still of use. */
export interface GitAnswer {
  readonly output: string;
  /** What Git said, when it did not succeed. */
  readonly failure?: string;
}

/** Throws a Problem only when there is no Git to run. */
type RunGit = (args: readonly string[], call: GitCall) => Promise<GitAnswer>;

/** Generous, since commit hooks may run a whole test suite in silence. */
const SILENCE_LIMIT = 300_000;

export function gitRunner(gitPath: string, environment: Environment, files: Files): RunGit {
  let found: string | undefined;
  return async (args, call) => {
    found ??= await findGit(candidates(gitPath, environment, files), call);
    return execute(found, args, call);
  };
}

async function* candidates(gitPath: string, environment: Environment, files: Files): AsyncGenerator<string> {
  const isWindows = process.platform === 'win32';
  if (gitPath) yield gitPath;
  // Given a bare name, Windows would look in the repository first.
  if (!isWindows) yield 'git';
  for (const folder of searchPath(environment)) {
    const program = join(folder, isWindows ? 'git.exe' : 'git');
    if (await files.stat(program).catch(() => undefined)) yield program;
  }
}

/** Being there is not enough: without the developer tools, the `git` of macOS only prints an error. */
async function findGit(programs: AsyncIterable<string>, { folder, environment }: GitCall): Promise<string> {
  for await (const program of programs) {
    const { output } = await execute(program, ['--version'], { folder, environment });
    if (output.startsWith('git version')) return program;
  }
  throw new Problem("Git was not found. Install it, or give its path in Questlog's settings.");
}

async function execute(binary: string, args: readonly string[], call: GitCall): Promise<GitAnswer> {
  const { folder, environment, config = [], input, signal } = call;
  let failure: string | undefined;
  try {
    const output = await simpleGit({
      baseDir: folder,
      binary,
      strict: true,
      // The path is the user's own choice, and may well hold parentheses or accents.
      unsafe: { allowUnsafeCustomBinary: true },
      allowEnvironment: Object.keys(environment),
      config: [...config],
      allowConfig: config.map((setting) => setting.slice(0, setting.indexOf('='))),
      timeout: { block: SILENCE_LIMIT },
      abort: signal,
      input: () => input,
      errors(error, { exitCode, stdErr }) {
        const said = Buffer.concat(stdErr).toString().trim();
        if (exitCode !== 0 || error) {
          failure = said || (error ? messageOf(error) : `Git exited with ${exitCode}`);
        }
        return undefined;
      },
    })
      .env(environment)
      .raw([...args]);
    if (signal?.aborted) throw new Cancelled();
    return { output, failure };
  } catch (error) {
    if (signal?.aborted) throw new Cancelled();
    return { output: '', failure: messageOf(error) };
  }
}

// simple-git refuses an environment that holds EDITOR, PAGER and their like, so ours is built from lists of names.

/** Where Git finds the user's configuration, and who the user is. */
const BASICS =
  /^(HOME|HOMEDRIVE|HOMEPATH|USERPROFILE|SystemRoot|XDG_CONFIG_HOME|TMPDIR|TE?MP|EMAIL|GIT_CONFIG_(GLOBAL|SYSTEM|NOSYSTEM))$/i;

/** What hooks and signing programs expect. */
const FOR_COMMITS =
  /^(GIT_(AUTHOR|COMMITTER)_(NAME|EMAIL)|TZ|LANG|USER(NAME)?|LOGNAME|SHELL|ComSpec|PATHEXT|(LOCAL)?APPDATA|SSH_AUTH_SOCK|GNUPGHOME|GPG_TTY|(WAYLAND_)?DISPLAY|DBUS_SESSION_BUS_ADDRESS|XDG_(RUNTIME_DIR|DATA_HOME|CACHE_HOME)|HUSKY|SKIP)$/i;

export const readingEnvironment = (environment: Environment): Environment => ({
  ...inherit(environment, [BASICS]),
  LC_ALL: 'C',
  GIT_OPTIONAL_LOCKS: '0',
  // A partial clone fetches what it lacks, through programs that its configuration names.
  GIT_NO_LAZY_FETCH: '1',
  // Older versions know only this way to forbid that.
  GIT_ALLOW_PROTOCOL: 'none',
});

export const committingEnvironment = (environment: Environment): Environment =>
  inherit(environment, [BASICS, FOR_COMMITS]);

function inherit(environment: Environment, names: readonly RegExp[]): Environment {
  const kept = Object.entries(environment).filter(([name]) => names.some((pattern) => pattern.test(name)));
  return {
    ...Object.fromEntries(kept),
    PATH: searchPath(environment).join(delimiter),
    GIT_TERMINAL_PROMPT: '0',
  };
}

/** One repository, opened for reading. */
export interface OpenRepository {
  /** Its folder, for messages. */
  readonly name: string;
  readonly run: Run;
  readonly git: (args: readonly string[], input?: string, config?: readonly string[]) => Promise<GitAnswer>;
}

/** simple-git holds all of a call's output in memory, and decodes it in one go. */
const BATCH_SIZE = 2000;
const REASON_LIMIT = 500;

/** Hashes as the standard input of one call after another. */
export function* inBatches(hashes: readonly string[]): Generator<string> {
  for (let start = 0; start < hashes.length; start += BATCH_SIZE) {
    yield `${hashes.slice(start, start + BATCH_SIZE).join('\n')}\n`;
  }
}

/** What Git said, on one line. */
export function reasonIn(failure: string): string {
  const lines = failure.split('\n').map((line) => line.replace(/^(fatal|error|warning): /, '').trim());
  return shorten([...new Set(lines.filter(Boolean))].join(' '), REASON_LIMIT);
}
