// Measures the built plugin in the test host: its size, its start-up, and its longest task in each kind of run.
// Then, on 600 generated sessions, what the views read from a warm cache and what following a session reads.
//   npm run bench:app [-- TRANSCRIPT-FOLDER [REPOSITORY]]      without folders, on the sample week
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { launchBrowser } from '../test/browser/browser.js';
import { transcript } from '../test/builders/transcript.js';
import { openApp } from '../test/host/driver.js';
import { generate } from './bench/generate.mjs';
import { buildSample } from './sample/index.mjs';

const CLI = fileURLToPath(new URL('../dist/questlog.cjs', import.meta.url));
const STARTS = 9;
const PATIENCE_MS = 900_000;

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
const ms = (value) => `${value.toFixed(1)} ms`;

async function measureStartUp(app) {
  const starts = [];
  while (starts.length < STARTS) {
    await app.restart();
    starts.push(await app.page.evaluate(readStartUp));
  }
  console.log(
    `Evaluating main.js: ${ms(median(starts.map(({ evaluate }) => evaluate)))} (median of ${STARTS}); the first time, ${ms(starts[0].evaluate)}`,
  );
  console.log(
    `onload: ${ms(median(starts.map(({ onload }) => onload)))}, ${starts[0].calls} file or program calls`,
  );
}

/** Runs in the page, where the host marks each call to Node. */
function readStartUp() {
  const [evaluate, onload] = ['evaluate', 'onload'].map(
    (name) => performance.getEntriesByName(name, 'measure')[0],
  );
  const isDuringOnload = ({ startTime }) =>
    startTime >= onload.startTime && startTime < onload.startTime + onload.duration;
  const calls = performance.getEntriesByName('call').filter(isDuringOnload).length;
  return { evaluate: evaluate.duration, onload: onload.duration, calls };
}

/** The browser's trace gives each task's processor time too, which other load on the machine does not stretch. */
async function measureTasks(browser, app, name, run) {
  await browser.startTracing(app.page, { categories: ['disabled-by-default-devtools.timeline'] });
  await run();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const threadOf = ({ pid, tid }) => `${pid}/${tid}`;
  const mainThreads = new Set(
    traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf),
  );
  const tasks = traceEvents.filter((event) => event.name === 'RunTask' && mainThreads.has(threadOf(event)));
  const longest = (field) => tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000;
  console.log(
    `${name}: longest task ${ms(longest('tdur'))} of processor time, ${ms(longest('dur'))} by the clock`,
  );
}

async function measureRuns(browser, app) {
  const { page } = app;
  const until = (selector) => page.locator(selector).first().waitFor({ timeout: PATIENCE_MS });

  await app.runCommand('Reconstruct session notes');
  await until('.questlog-empty, .questlog-note');
  await measureTasks(browser, app, 'Previewing every day', async () => {
    await page.getByLabel('Days').selectOption('Everything');
    await until('.questlog-note');
  });
  await page.keyboard.press('Escape');
  await measureTasks(browser, app, 'First catch-up', async () => {
    await app.runCommand('Catch up');
    await until('.questlog-report');
  });
  await page.keyboard.press('Escape');
  await measureTasks(browser, app, 'Filling the sidebar', async () => {
    await app.runCommand('Show sessions');
    await until('.questlog-sidebar-session');
  });
}

/** Runs in the page, where every file call passes through one of these two functions on its way to Node. */
function countReads() {
  const { sendToNode, fetch } = window;
  window.reads = { quests: 0, bytes: 0 };
  window.sendToNode = (message) => {
    const [, call, args] = JSON.parse(message);
    if (['open', 'readFile'].includes(call) && JSON.parse(args)[0].endsWith('.quest')) window.reads.quests++;
    sendToNode(message);
  };
  window.fetch = async (call, options) => {
    const response = await fetch(call, options);
    if (call !== 'handle.read') return response;
    const { byteLength } = await response.clone().arrayBuffer();
    window.reads.bytes += byteLength;
    return response;
  };
}

/** What the plugin read while `work` ran. Only transcripts are read in chunks, so `bytes` are theirs. */
async function readsDuring({ page }, work) {
  const before = await page.evaluate(() => window.reads);
  await work();
  const after = await page.evaluate(() => window.reads);
  return { quests: after.quests - before.quests, bytes: after.bytes - before.bytes };
}

async function measureWarmViews(browser, home) {
  const [vault, transcripts, repository] = ['vault', 'transcripts', 'app'].map((name) => join(home, name));
  mkdirSync(vault, { recursive: true });
  generate({ transcripts, repository, requests: 1 });
  const running = transcript({ id: 'running', cwd: repository }).user('Follow this session');
  for (let step = 0; step < 100; step++) running.agent('Reading on.').read('a.ts', 'x'.repeat(10_000));
  const path = join(transcripts, 'running.jsonl');
  appendFileSync(path, running.jsonl());

  const settings = { projects: [{ slug: 'bench', repositories: [], transcriptFolders: [transcripts] }] };
  const app = await openApp(browser, { vault, home, settings });
  const until = (locator) => locator.filter({ visible: true }).first().waitFor({ timeout: PATIENCE_MS });
  try {
    // The command line shares the app's cache, and fills it faster than the test host can.
    const { PATH, SystemRoot } = process.env;
    const env = { PATH, SystemRoot, HOME: home, USERPROFILE: home, TZ: 'UTC' };
    execFileSync(process.execPath, [CLI, 'sync', '--vault', vault], { env, stdio: 'ignore' });
    await app.restart();
    await app.page.evaluate(countReads);
    const kept = readdirSync(vault, { recursive: true }).filter((name) => name.endsWith('.quest'));

    await app.openLink(kept.find((name) => /follow/i.test(name)).replaceAll('\\', '/'));
    await until(app.page.getByText('101 turns'));
    // The pane opened the quest file, so the first addition makes it read the transcript once.
    for (const turns of [102, 103]) {
      const known = running.jsonl().length;
      const more = running.agent('Still working.').jsonl().slice(known);
      const { bytes } = await readsDuring(app, async () => {
        appendFileSync(path, more);
        await app.fireIntervals();
        await until(app.page.getByText(`${turns} turns`));
      });
      console.log(`Following a transcript of ${known} bytes: ${more.length} appended, ${bytes} read`);
    }

    for (const [command, shown] of [
      ['Show sessions', '.questlog-sidebar-session'],
      ['Open project overview', '.questlog-overview h1'],
    ]) {
      const { quests, bytes } = await readsDuring(app, async () => {
        await app.runCommand(command);
        await until(app.page.locator(shown));
      });
      console.log(
        `${command}, ${kept.length} kept: read ${quests} quest files, ${bytes} bytes of transcripts`,
      );
    }
  } finally {
    await app.close();
  }
}

function projectFrom([transcripts, repository], home) {
  if (!transcripts) return { transcriptFolders: [], repositories: [buildSample({ home }).repository] };
  return { transcriptFolders: [resolve(transcripts)], repositories: repository ? [resolve(repository)] : [] };
}

await import('./build.mjs');
console.log(`main.js: ${Math.round(statSync(new URL('../main.js', import.meta.url)).size / 1000)} kB`);

const home = realpathSync(mkdtempSync(join(tmpdir(), 'questlog-bench-')));
const browser = await launchBrowser();
try {
  const vault = join(home, 'vault');
  mkdirSync(vault);
  const project = { slug: 'bench', ...projectFrom(process.argv.slice(2), home) };
  const folders = [...project.transcriptFolders, ...project.repositories];
  const app = await openApp(browser, { vault, home, folders, settings: { projects: [project] } });
  try {
    await measureStartUp(app);
    await measureRuns(browser, app);
  } finally {
    await app.close();
  }
  await measureWarmViews(browser, join(home, 'many'));
} finally {
  await browser.close();
  rmSync(home, { recursive: true, force: true });
}
