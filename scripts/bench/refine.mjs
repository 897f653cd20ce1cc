// Measures what a model adds. Needs a build, and leaves this machine's own sessions and settings alone.
//
//   node scripts/bench/refine.mjs save DIR TRANSCRIPT...
//     Copies the transcripts into DIR, and saves each call's prompt as DIR/prompts/NN.txt.
//   node scripts/bench/refine.mjs score DIR --labels FILE... [--command CMD] [--pages] [--cli FILE]
//     Takes each answer from DIR/answers/NN.json, after asking CMD (run by the shell, with the prompt on standard
//     input) for those that are missing. Prints the scores without and with the answers.
//     --pages leaves the notes, decision pages, stories and lessons in DIR/offline and DIR/refined.
import { execSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { scoresOf } from './refine-scores.mjs';

const SCRIPT = fileURLToPath(import.meta.url);
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    labels: { type: 'string', multiple: true, default: [] },
    command: { type: 'string' },
    pages: { type: 'boolean' },
    cli: { type: 'string', default: resolve(SCRIPT, '../../../dist/questlog.cjs') },
  },
});
const [step, folder, ...transcripts] = positionals;
const steps = { save, score, replay };
if (!Object.hasOwn(steps, step) || !folder) {
  console.error(
    'usage: refine.mjs save DIR TRANSCRIPT... | score DIR --labels FILE [--command CMD] [--pages]',
  );
  process.exit(2);
}
const at = (...names) => resolve(folder, ...names);
const read = (path) => fs.readFileSync(path, 'utf8');
const sessionIds = () => fs.readdirSync(at('transcripts')).map((name) => basename(name, '.jsonl'));
const savedCalls = () =>
  fs.readdirSync(at('prompts')).map((name) => ({
    prompt: read(at('prompts', name)),
    answerPath: at('answers', name.replace('.txt', '.json')),
  }));
steps[step]();

function save() {
  for (const name of ['transcripts', 'prompts', 'answers', 'project'])
    fs.mkdirSync(at(name), { recursive: true });
  for (const path of transcripts) fs.copyFileSync(path, at('transcripts', basename(path)));
  const { sessions } = openVault('offline')('refine', ...sessionIds(), '--show');
  const prompts = sessions.flatMap((session) => session.prompts);
  prompts.forEach((prompt, index) =>
    fs.writeFileSync(at('prompts', `${String(index + 1).padStart(2, '0')}.txt`), prompt),
  );
  const kilobytes = Buffer.byteLength(prompts.join('')) / 1000 / sessions.length;
  console.log(
    `${prompts.length} prompts for ${sessions.length} sessions, ${kilobytes.toFixed(1)} kB a session`,
  );
}

function score() {
  for (const { prompt, answerPath } of savedCalls().filter((call) => !fs.existsSync(call.answerPath))) {
    if (!options.command) throw new Error(`${answerPath} is missing. Write it, or give --command.`);
    fs.writeFileSync(answerPath, execSync(options.command, { input: prompt }));
  }
  const ids = sessionIds();
  const labels = options.labels
    .flatMap((path) => read(path).trim().split('\n'))
    .map((line) => JSON.parse(line))
    .filter(({ session }) => ids.includes(session));

  const [offline, refined] = [openVault('offline'), openVault('refined')];
  const replayer = `"${process.execPath}" "${SCRIPT}" replay "${at()}"`;
  const { sessions } = refined('refine', ...ids, '--yes', '--model-command', replayer);
  const sum = (field) => sessions.reduce((total, session) => total + (session[field] ?? 0), 0);
  const answered = sessions.filter(({ status }) => status === 'refined').length;
  console.log(
    `${answered} of ${ids.length} sessions refined: ${sum('kept')} kept, ${sum('dropped')} dropped`,
  );

  for (const [name, questlog] of Object.entries({ offline, refined })) {
    const { trees } = questlog('tree', ...ids);
    const { decisions } = questlog('decisions', '--all', '--dry-run');
    console.log(name);
    console.table(scoresOf(labels, trees, decisions));
    if (!options.pages) continue;
    questlog('reconstruct', '--since', '2000-01-01');
    questlog('decisions', '--star');
    questlog('lessons');
  }
}

/** Stands in for the model. A later build may word a prompt a little differently, so the likest saved one is taken. */
function replay() {
  const asked = new Set(read(0).split('\n'));
  const likeness = ({ prompt }) =>
    prompt.split('\n').filter((line) => line.startsWith('{"id"') && asked.has(line)).length;
  const [likest] = savedCalls().sort((a, b) => likeness(b) - likeness(a));
  process.stdout.write(read(likest.answerPath));
}

/** An empty vault with a home folder of its own. Gives a function that runs the command line there. */
function openVault(name) {
  const [vault, home] = [at(name), at(`${name}-home`)];
  for (const path of [vault, home]) {
    fs.rmSync(path, { recursive: true, force: true });
    fs.mkdirSync(path);
  }
  const places = ['--vault', vault, '--project', at('project'), '--transcripts', at('transcripts')];
  return (...args) => {
    const { stdout, stderr } = spawnSync(
      process.execPath,
      [resolve(options.cli), ...args, ...places, '--json'],
      {
        env: {
          PATH: process.env.PATH,
          HOME: home,
          USERPROFILE: home,
          XDG_CACHE_HOME: join(home, 'cache'),
          TZ: 'UTC',
        },
        encoding: 'utf8',
        maxBuffer: 2 ** 29,
      },
    );
    process.stderr.write(stderr.replace(/^(?!questlog: ).*\n/gm, ''));
    return JSON.parse(stdout);
  };
}
