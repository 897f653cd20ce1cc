// Measures the built command line against a plain parsing loop. See docs/figures.md.
//   npm run bench -- [FOLDER] [--runs N] [--scale N]
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { createRepository, generate } from './generate.mjs';
import { skippedShares } from './skipped.mjs';

const CLI = fileURLToPath(new URL('../../dist/questlog.cjs', import.meta.url));
const PLUGIN = fileURLToPath(new URL('../../main.js', import.meta.url));
const PLUGIN_COST = fileURLToPath(new URL('plugin-cost.mjs', import.meta.url));
const BASELINE = fileURLToPath(new URL('baseline.mjs', import.meta.url));
const REPORT_USAGE = new URL('report-usage.mjs', import.meta.url).href;
/** Unless --runs is given, no round starts that would end later than this. */
const BUDGET_MS = 100_000;
const SAMPLED_FILES = 40;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string' }, scale: { type: 'string', default: '1' } },
});
const [runs, scale] = [Number(values.runs ?? 3), Number(values.scale)];
if (!(runs >= 1 && scale > 0)) throw new Error('--runs and --scale take positive numbers.');

const filesIn = (folder, extension) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(extension))
    .map((name) => join(folder, name))
    .sort();
const megabytes = (paths) => paths.reduce((sum, path) => sum + statSync(path).size, 0) / 1e6;
function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
const rounded = (number, digits = 2) => Number(number.toFixed(digits));

/** Runs Node in a home folder of its own, so that no real settings, transcripts or caches take part. */
function measure(home, args) {
  const { PATH, SystemRoot } = process.env;
  const start = performance.now();
  const { status, stderr, output } = spawnSync(process.execPath, ['--import', REPORT_USAGE, ...args], {
    cwd: home,
    env: { PATH, SystemRoot, HOME: home, USERPROFILE: home, TZ: 'UTC' },
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${args.slice(0, 2).join(' ')} failed:\n${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3]);
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, memory: maxRSS / 1024 };
}

function measureRound(home, files, repository) {
  const vault = join(home, 'vault');
  mkdirSync(vault, { recursive: true });
  const folders = [...new Set(files.map((file) => dirname(file)))].flatMap((folder) => [
    '--transcripts',
    folder,
  ]);
  const sync = [CLI, 'sync', '--vault', vault, '--project', repository, ...folders];
  return {
    'readline + JSON.parse': measure(home, [BASELINE, ...files]),
    'decisions --dry-run': measure(home, [CLI, 'decisions', ...files, '--dry-run']),
    'first sync': measure(home, sync),
    'sync with nothing new': measure(home, sync),
  };
}

function measureRounds(scratch, files, repository) {
  const rounds = [];
  for (let last = 0; rounds.length < runs;) {
    const start = performance.now();
    if (!values.runs && last > 0 && start + last > BUDGET_MS) break;
    rounds.push(measureRound(join(scratch, `${rounds.length}`), files, repository));
    last = performance.now() - start;
  }
  return rounds;
}

async function printSkipped(files) {
  const sample = files.filter((_, index) => index % Math.ceil(files.length / SAMPLED_FILES) === 0);
  const { fast, skipped } = await skippedShares(sample);
  const percent = (share) => `${Math.round(100 * share)}%`;
  console.log(
    `In ${sample.length} of the files, ${percent(fast)} of the bytes took the fast path, and ${percent(skipped)} were skipped undecoded.`,
  );
}

function printPluginCost() {
  const times = Array.from({ length: 5 }, () =>
    Number(execFileSync(process.execPath, [PLUGIN_COST, PLUGIN])),
  );
  const size = Math.round(statSync(PLUGIN).size / 1000);
  console.log(`main.js: ${size} kB, evaluated by Node in ${rounded(median(times), 1)} ms of processor time.`);
}

function printTable(rounds) {
  const typical = (work, figure) => median(rounds.map((round) => round[work][figure]));
  const works = Object.keys(rounds[0]);
  const rowOf = (work) => ({
    seconds: rounded(typical(work, 'seconds')),
    'of baseline': rounded(typical(work, 'seconds') / typical(works[0], 'seconds')),
    'CPU seconds': rounded(typical(work, 'cpuSeconds')),
    'peak MB': Math.round(Math.max(...rounds.map((round) => round[work].memory))),
  });
  console.table(Object.fromEntries(works.map((work) => [work, rowOf(work)])));
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'questlog-bench-')));
try {
  const repository = join(scratch, 'app');
  const transcripts = resolve(positionals[0] ?? join(scratch, 'transcripts'));
  if (positionals[0]) createRepository(repository);
  else generate({ transcripts, repository, scale });
  const files = filesIn(transcripts, '.jsonl');
  if (files.length === 0) throw new Error(`${transcripts} holds no .jsonl files.`);

  const size = megabytes(files);
  console.log(`${files.length} transcripts, ${Math.round(size)} MB`);
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
  const rounds = measureRounds(scratch, files, repository);
  console.log(`Rounds: ${rounds.length}. Times are their median.`);
  printTable(rounds);

  const vault = join(scratch, '0', 'vault');
  const share = rounded((100 * megabytes(filesIn(vault, '.quest'))) / size);
  console.log(`Quest files: ${share}% of the transcripts' bytes. Pages: ${filesIn(vault, '.md').length}.`);
  await printSkipped(files);
  printPluginCost();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
