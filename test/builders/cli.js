import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../../dist/questlog.cjs', import.meta.url));

/** Holds Node and Git alone, so that no test can reach a real `claude`, `pai` or browser. */
export function barePath() {
  const folders = process.env.PATH.split(delimiter);
  if (process.platform === 'win32') return folders.find((folder) => existsSync(join(folder, 'git.exe')));
  const bin = join(process.env.QUESTLOG_TEST_SANDBOX, 'bin');
  if (!existsSync(bin)) {
    mkdirSync(bin);
    symlinkSync(process.execPath, join(bin, 'node'));
    symlinkSync(folders.map((folder) => join(folder, 'git')).find(existsSync), join(bin, 'git'));
  }
  return bin;
}

/** Starts the built command line in a home folder of the test's. `finished` gives `{ code, stdout, stderr, json }`. */
export function startQuestlog(args, { home, cwd = home, env = {}, input = '' }) {
  const { SystemRoot } = process.env;
  const child = spawn(process.execPath, [CLI, ...args], {
    cwd,
    env: {
      PATH: barePath(),
      QUESTLOG_PROGRAM_FOLDERS: '',
      HOME: home,
      USERPROFILE: home,
      TMPDIR: dirname(home),
      TZ: 'UTC',
      SystemRoot,
      ...env,
    },
  });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'])
    child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
  child.stdin.on('error', () => {}).end(input);
  const finished = new Promise((resolve) => child.on('close', resolve)).then((code) => ({
    code,
    ...output,
    json: args.includes('--json') && output.stdout ? JSON.parse(output.stdout) : undefined,
  }));
  return { child, finished };
}

export const questlog = (args, options) => startQuestlog(args, options).finished;
