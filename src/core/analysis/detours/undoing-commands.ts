import type { PlacedCall } from '../../session/calls';
import { operandsOf, type ShellStep, parseSteps, writesFile } from '../../session/shell';
import { baseName } from '../../text/file-name';

/** What the agent has done so far in a session, and could take back. */
export interface OwnWork {
  /** By path. */
  readonly edits: ReadonlyMap<string, readonly PlacedCall[]>;
  readonly commands: readonly PlacedCall[];
}

/** Files that are meant to be thrown away or rewritten. */
export const SCRATCH =
  /(?:^|[\\/])(?:tmp|temp|scratch\w{0,5}|\.claude[\\/]plans)[\\/]|^\/var\/folders\/|(?:^|[\\/_.-])(?:tmp|temp|debug|scratch|repro|bak)(?:[_.-]|$)/i;

const MAY_UNDO =
  /\b(?:rm|del|unlink|trash|remove|uninstall|mv|move-item|rename-item|checkout|restore|revert|reset|stash (?:drop|clear))\b/i;
const REMOVERS = new Set(['rm', 'del', 'unlink', 'trash', 'remove-item']);
const MOVERS = new Set(['mv', 'move-item', 'rename-item']);
const INSTALL = /^(?:install|i|add|require|get)$/;
const UNINSTALL = /^(?:uninstall|remove|rm|un)$/;
const INTERPRETER = /^(?:python3?|node|tsx|ts-node|deno|bun|ruby|php|(?:ba|z)?sh|pwsh|run)$/;
const RECENT_COMMANDS = 200;

/** The agent's own earlier calls whose effect a command line takes back. */
export function undoneByCommand(command: string, work: OwnWork): PlacedCall[] {
  if (!MAY_UNDO.test(command)) return [];
  return parseSteps(command).flatMap((step) => {
    if (step.program === 'git') return undoneByGit(step, work);
    if (REMOVERS.has(step.program)) return creationsOf(operandsOf(step), work);
    if (MOVERS.has(step.program)) return oppositeMove(step, work);
    return installsOf(step, work);
  });
}

function undoneByGit(step: ShellStep, work: OwnWork): PlacedCall[] {
  const args = step.args[0] === '-C' ? step.args.slice(2) : step.args;
  const [verb, ...operands] = args.filter((arg) => !arg.startsWith('-'));
  const has = (pattern: RegExp) => args.some((arg) => pattern.test(arg));
  switch (verb) {
    case 'rm':
      return has(/^--cached$/) ? [] : creationsOf(operands, work);
    case 'mv':
      return oppositeMove(step, work);
    case 'checkout':
    case 'restore':
      if (has(/^(?:-[bB]|--ours|--theirs)$/) || (has(/^--staged$/) && !has(/^--worktree$/))) return [];
      return operands.includes('.') ? uncommitted(work) : changesTo(operands, work).slice(-1);
    case 'revert':
      return has(/^--(?:abort|continue)$/) ? [] : commitNamed(operands[0] ?? '', work);
    case 'reset':
      if (has(/^(?:HEAD|@)[~^]/) && !has(/^--soft$/)) return lastCommit(work);
      return has(/^--hard$/) ? uncommitted(work) : [];
    case 'stash':
      return has(/^(?:drop|clear)$/) && !wasApplied(work) ? uncommitted(work) : [];
    default:
      return [];
  }
}

/** Commands name a file from wherever the shell stands, so either path may be the longer. */
function editsOf(operands: readonly string[], { edits }: OwnWork): PlacedCall[] {
  const tidy = (path: string) => `/${path.replaceAll('\\', '/').replace(/^\.?\/|\/$/g, '')}`;
  const names = (operand: string, path: string) =>
    operand.endsWith(path) || path.endsWith(operand) || path.startsWith(`${operand}/`);
  return [...edits]
    .filter(([path]) => operands.some((operand) => names(tidy(operand), tidy(path))))
    .flatMap(([, history]) => history);
}

/** The agent changes files with commands too. */
function changesTo(operands: readonly string[], work: OwnWork): PlacedCall[] {
  const files = operands.map(baseName).filter((name) => name.includes('.'));
  const commands = work.commands
    .slice(-RECENT_COMMANDS)
    .filter(({ call }) => files.some((file) => writesFile(call.target, file)));
  return [...commands, ...editsOf(operands, work)];
}

/** The calls that made these files. A file that was there before and was written anew does not count. */
export function creationsOf(operands: readonly string[], work: OwnWork): PlacedCall[] {
  const creations = editsOf(operands, work).filter(
    (edit) => edit === work.edits.get(edit.call.target)?.[0] && edit.call.edits?.[0]?.kind === 'create',
  );
  const written = operands
    .filter((path) => !SCRATCH.test(path) && !wasRun(baseName(path), work))
    .flatMap((path) =>
      work.commands.slice(-RECENT_COMMANDS).filter(({ call }) => call.target.includes(`cat > ${path} <<`)),
    );
  return [...creations.filter(({ call }) => !wasRun(baseName(call.target), work)), ...written];
}

/** A script that was written, run and deleted has done its job. */
const wasRun = (name: string, work: OwnWork): boolean =>
  earlierCommand(
    work,
    name,
    ({ program, words }) => program === name || words.some((word) => INTERPRETER.test(word)),
  ).length > 0;

function lastCommit({ commands }: OwnWork): PlacedCall[] {
  const commit = commands.findLast(({ call }) => call.commits?.length);
  return commit ? [commit] : [];
}

function commitNamed(name: string, work: OwnWork): PlacedCall[] {
  if (!/^[\da-f]{7,40}$/.test(name)) return lastCommit(work);
  return work.commands.filter(({ call }) =>
    call.commits?.some(({ hash }) => hash?.startsWith(name.slice(0, 7))),
  );
}

function uncommitted(work: OwnWork): PlacedCall[] {
  const committed = lastCommit(work)[0]?.index ?? -1;
  return [...work.edits.values()]
    .flatMap((history) => history.slice(-1))
    .filter(({ index }) => index > committed);
}

/** Dropping a stash that was applied loses nothing. */
const wasApplied = ({ commands }: OwnWork): boolean =>
  commands.slice(-RECENT_COMMANDS).some(({ call }) => /stash (?:pop|apply)/.test(call.target));

function earlierCommand(
  { commands }: OwnWork,
  word: string,
  test: (step: ShellStep) => boolean,
): PlacedCall[] {
  const found = commands
    .slice(-RECENT_COMMANDS)
    .findLast(({ call }) => call.target.includes(word) && parseSteps(call.target).some(test));
  return found ? [found] : [];
}

function oppositeMove(step: ShellStep, work: OwnWork): PlacedCall[] {
  const [from, to] = operandsOf(step).slice(-2);
  if (!from || !to || /\.(?:bak|orig|tmp|old)$|\/tmp\//.test(from)) return [];
  return earlierCommand(work, baseName(from), (earlier) => {
    const isMove = MOVERS.has(earlier.program) || earlier.args[0] === 'mv';
    return isMove && operandsOf(earlier).slice(-2).join(' ') === `${to} ${from}`;
  });
}

function installsOf(step: ShellStep, work: OwnWork): PlacedCall[] {
  return packagesAfter(UNINSTALL, step).flatMap((name) =>
    earlierCommand(
      work,
      name,
      (earlier) => earlier.program === step.program && packagesAfter(INSTALL, earlier).includes(name),
    ),
  );
}

/** Without their versions. */
function packagesAfter(verb: RegExp, step: ShellStep): string[] {
  const operands = operandsOf(step);
  const position = operands.findIndex((operand) => verb.test(operand));
  const names = position < 0 ? [] : operands.slice(position + 1).filter((name) => name !== 'package');
  return names.map((name) => name.replace(/(?<=.)[@=<>~].*/s, ''));
}
