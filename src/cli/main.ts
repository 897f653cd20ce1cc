import { setImmediate } from 'node:timers/promises';
import { parentPort } from 'node:worker_threads';
import { version } from '../../manifest.json';
import { messageOf, Problem, UsageProblem } from '../core/problem';
import { blockingDisk } from '../system/disk';
import { codeOf } from '../system/file-errors';
import { thisMachine } from '../system/machine';
import { type ObservedRun, startRun } from '../system/run';
import { decisions } from './commands/decisions';
import { doctor } from './commands/doctor';
import { install } from './commands/install';
import { lessons } from './commands/lessons';
import { projects } from './commands/projects';
import { reconstruct } from './commands/reconstruct';
import { refine } from './commands/refine';
import { repairLinks } from './commands/repair-links';
import { resume } from './commands/resume';
import { review } from './commands/review';
import { search } from './commands/search';
import { sync } from './commands/sync';
import { tree } from './commands/tree';
import { why } from './commands/why';
import { parseArguments } from './shell/arguments';
import { type Command, commandHelp, overallHelp } from './shell/command';
import { openShell } from './shell/shell';
import { forDisplay, print, printJson, showProgress, tell } from './shell/terminal';
import { curbHeapGrowth, serveOrders, workerThread } from './worker-thread';

/** In the order of the help. */
const COMMANDS: readonly Command[] = [
  reconstruct,
  decisions,
  tree,
  sync,
  search,
  why,
  resume,
  review,
  lessons,
  refine,
  repairLinks,
  projects,
  install,
  doctor,
];

const EXIT = { done: 0, failed: 1, badUsage: 2 };

async function execute(argv: readonly string[], run: ObservedRun): Promise<number> {
  const args = parseArguments(argv, COMMANDS);
  const { command } = args;
  if (args.has('version') || args.has('help')) {
    const help = command ? commandHelp(command) : overallHelp(COMMANDS);
    print(args.has('help') ? help : version);
    return EXIT.done;
  }
  if (!command) {
    tell(overallHelp(COMMANDS));
    return EXIT.badUsage;
  }

  const machine = await thisMachine({ setTimeout, clearTimeout }, blockingDisk());
  const worker = workerThread(__filename);
  const shell = await openShell(args, { machine, run, worker }, process.cwd());
  const outcome = await command.run(shell).finally(worker?.rest);
  if (args.has('json')) printJson({ ...outcome.json, warnings: run.warnings.map(forDisplay) });
  else print(outcome.text);
  return outcome.failed ? EXIT.failed : EXIT.done;
}

function fail(error: unknown, argv: readonly string[], run: ObservedRun): number {
  const isBug = error instanceof Error && !(error instanceof Problem);
  tell(
    isBug
      ? `questlog: an unexpected error. Please report it.\n${error.stack}`
      : `questlog: ${messageOf(error)}`,
  );
  if (argv.includes('--json')) {
    printJson({ error: forDisplay(messageOf(error)), warnings: run.warnings.map(forDisplay) });
  }
  if (!(error instanceof UsageProblem)) return EXIT.failed;
  tell('Run questlog --help for usage.');
  return EXIT.badUsage;
}

async function main(argv: readonly string[]): Promise<void> {
  // The first signal lets the page in hand be finished; a second one ends the process as usual.
  const cancellation = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => cancellation.abort());
  // A reader such as `head` may leave early.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => {
      if (codeOf(error) !== 'EPIPE') throw error;
    });
  }

  const run = startRun({
    signal: cancellation.signal,
    pause() {
      curbHeapGrowth();
      return setImmediate();
    },
    onProgress: showProgress,
    onWarning: (message) => tell(`warning: ${message}`),
  });
  process.exitCode = await execute(argv, run).catch((error: unknown) => fail(error, argv, run));
}

if (parentPort) serveOrders(parentPort);
else void main(process.argv.slice(2));
