// Measures search and why on a folder of transcripts, and how often three remembered words find their turn.
//   node scripts/bench/search.mjs FOLDER [--runs N] [--no-timing] [--no-recall]
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { buildSync } from 'esbuild';
import { createRepository } from './generate.mjs';
import { measureRecall } from './recall.mjs';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const REPORT_USAGE = new URL('report-usage.mjs', import.meta.url).href;
const TYPED = ['test failed with error', 'why does the build', '"pull request" review'];
const HITS_SHOWN = 20;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '3' },
    'no-timing': { type: 'boolean' },
    'no-recall': { type: 'boolean' },
  },
});
if (!positionals[0]) throw new Error('Name a folder of transcripts.');
const transcripts = resolve(positionals[0]);
const files = readdirSync(transcripts, { recursive: true }).filter((name) =>
  /(?<!subagents.*)\.jsonl$/.test(name),
);
if (files.length === 0) throw new Error(`${transcripts} holds no .jsonl files.`);

const home = realpathSync(mkdtempSync(join(tmpdir(), 'questlog-bench-')));
const [vault, repository] = [join(home, 'vault'), join(home, 'app')];
// No real settings, transcripts or caches take part, in this process or in those that it starts.
const { PATH, SystemRoot } = process.env;
process.env = { PATH, SystemRoot, HOME: home, USERPROFILE: home, TZ: 'UTC' };

const projectNamed = (slug) => ({
  slug,
  repositories: slug === 'app' ? [repository] : [],
  transcriptFolders: [...new Set(files.map((name) => dirname(join(transcripts, name))))],
  notesFolder: `${slug}/Notes`,
});

function setProjects(projects) {
  const folder = join(vault, '.obsidian/plugins/questlog');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'data.json'), JSON.stringify({ projects }));
}

/** The product's own modules, as the app holds them in one process. */
function loadProduct() {
  const modules = [
    'workflows/search',
    'store/store',
    'store/cache',
    'system/machine',
    'system/run',
    'system/disk-vault',
    'store/settings',
    'core/time/calendar',
  ];
  const contents = modules.map((path) => `export * from './src/${path}';`).join('\n');
  const outfile = join(home, 'product.cjs');
  const loader = { '.md': 'text' };
  buildSync({ stdin: { contents, resolveDir: ROOT }, bundle: true, platform: 'node', loader, outfile });
  return createRequire(import.meta.url)(outfile);
}

async function workspaceOf(product) {
  const own = { home, cacheFolder: join(home, '.cache', 'questlog') };
  const machine = { ...(await product.thisMachine({ setTimeout, clearTimeout })), ...own };
  const onDisk = product.diskVault(machine.files, vault, '.obsidian');
  return {
    machine,
    vault: onDisk,
    roots: [],
    settings: await product.readSettings(machine, onDisk),
    calendar: product.calendarFor(machine.zone),
    run: product.startRun({ signal: new AbortController().signal, pause: async () => {} }),
  };
}

const quantile = (numbers, share) =>
  numbers.toSorted((a, b) => a - b)[Math.floor((numbers.length - 1) * share)];
const rounded = (number) => Number(number.toFixed(2));

function typical(measure, runs = Number(values.runs)) {
  const rounds = Array.from({ length: runs }, measure);
  const median = (figure) =>
    rounded(
      quantile(
        rounds.map((round) => round[figure]),
        0.5,
      ),
    );
  return Object.fromEntries(Object.keys(rounds[0]).map((figure) => [figure, median(figure)]));
}

function questlog(...args) {
  const start = performance.now();
  const command = ['--import', REPORT_USAGE, join(ROOT, 'dist/questlog.cjs'), ...args, '--vault', vault];
  const options = { cwd: repository, env: process.env, stdio: ['ignore', 'ignore', 'pipe', 'pipe'] };
  const { status, stderr, output } = spawnSync(process.execPath, command, options);
  if (status !== 0) throw new Error(`${args[0]} failed:\n${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3]);
  const seconds = (performance.now() - start) / 1000;
  return { seconds, 'CPU seconds': (userCPUTime + systemCPUTime) / 1e6, 'peak MB': maxRSS / 1024 };
}

/** With its output thrown away, grep would stop at the first match. */
function grep(word) {
  const script = 'TIMEFORMAT="%R %U %S"; time grep -rF -- "$0" "$1" > "$2"';
  const { stderr } = spawnSync('bash', ['-c', script, word, transcripts, join(home, 'grep.txt')]);
  const [seconds, user, system] = String(stderr).trim().split(' ').map(Number);
  return { seconds, 'CPU seconds': user + system };
}

async function timeKeystrokes(index) {
  const times = { 'keystroke, ms': [], 'keystroke, CPU ms': [] };
  for (const query of TYPED) {
    for (let length = 2; length <= query.length; length++) {
      const [start, used] = [performance.now(), process.cpuUsage()];
      await index.search(query.slice(0, length), {}, HITS_SHOWN);
      const { user, system } = process.cpuUsage(used);
      times['keystroke, ms'].push(performance.now() - start);
      times['keystroke, CPU ms'].push((user + system) / 1000);
    }
  }
  const spread = (all) => ({
    median: quantile(all, 0.5),
    '9 in 10': quantile(all, 0.9),
    most: quantile(all, 1),
  });
  const row = (all) =>
    Object.fromEntries(Object.entries(spread(all)).map(([name, ms]) => [name, Math.round(ms)]));
  console.table(Object.fromEntries(Object.entries(times).map(([name, all]) => [name, row(all)])));
}

function timeCommands(product, workspace, project) {
  const rows = {
    'grep -rF': typical(() => grep('migration')),
    search: typical(() => questlog('search', 'migration', 'test')),
    // The first one finds the replays.
    why: questlog('why', 'app.txt:1') && typical(() => questlog('why', 'app.txt:1')),
  };
  const cacheOf = (each) => dirname(product.projectCachePath(workspace, each, 'index'));
  const copies = Array.from({ length: 9 }, (_, index) => projectNamed(`copy-${index}`));
  for (const copy of copies) cpSync(cacheOf(project), cacheOf(copy), { recursive: true });
  setProjects([project, ...copies]);
  rows['search, ten times the size'] = typical(() => questlog('search', 'migration', 'test'), 1);
  console.table(rows);
}

try {
  createRepository(repository);
  writeFileSync(join(repository, 'app.txt'), 'A line to ask about\n');
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', ...args], {
      cwd: repository,
      env: process.env,
    });
  git('add', '.');
  git('commit', '-m', 'Add a line');
  const project = projectNamed('app');
  setProjects([project]);

  const product = loadProduct();
  const workspace = await workspaceOf(product);
  console.log(
    `${files.length} transcripts. The first search:`,
    typical(() => questlog('search', 'first'), 1),
  );
  const index = await new product.SearchIndex().load(workspace, [project]);
  if (!values['no-timing']) {
    await timeKeystrokes(index);
    timeCommands(product, workspace, project);
  }
  if (!values['no-recall'])
    console.table(await measureRecall(await product.openStore(workspace, project), index));
} finally {
  rmSync(home, { recursive: true, force: true });
}
