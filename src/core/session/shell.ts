import { memoizeRecent } from '../collections';
import { baseName } from '../text/file-name';
import type { ToolCall } from './session';

/** One program call within a command line, without its variables and redirections. */
export interface ShellStep {
  /** Without its folder or `.exe`. */
  readonly program: string;
  /** Unquoted. */
  readonly args: readonly string[];
  /** The program and its arguments as typed. */
  readonly words: readonly string[];
  /** As typed, on one line. */
  readonly text: string;
  /** Reads the output of the step before it. */
  readonly isFilter: boolean;
  /** Where it runs, when that is at the other end of `ssh`. */
  readonly host?: string;
}

const LONGEST_COMMAND = 2000;
const TOKEN =
  /\d?>&\d|&>>?|\d?>>?|&&|\|\||[;|&()\n]|(?:"(?:\\[^]|[^"\\])*"?|'[^']*'?|\\[^]|[^\s;|&()>"'\\])+/g;
const HEREDOC = /<<-?\s?(['"]?)(\w{1,30})\1([^\n]*)(?:\n[^]*?(?:\n\s{0,20}\2\b|$)|$)/g;
const SEPARATOR = /^(?:&&|\|\||[;|&()\n])$/;
const REDIRECTION = /^[\d&]?>>?$/;
const PREAMBLE = /^(?:\w+=|(?:do|then|else|if|while|until|time|exec|[!{}])$)/;
const INCIDENTAL_PROGRAMS = new Set(
  'cd pushd popd set-location echo printf export set source . sleep true pwd for done fi'.split(' '),
);

/** Reads enough of sh, PowerShell and cmd to tell what a command line runs. It never fails. */
export const parseSteps = (command: string): ShellStep[] => [...stepsOf(command.slice(0, LONGEST_COMMAND))];

const stepsOf = memoizeRecent((command): readonly ShellStep[] => {
  const tokens = command.replace(HEREDOC, '<<EOF…$3').replace(/\\\n/g, ' ').match(TOKEN);
  const steps: ShellStep[] = [];
  let words: string[] = [];
  let opener = '';
  let previous = '';
  for (const token of [...(tokens ?? []), '\n']) {
    if (SEPARATOR.test(token)) {
      if (words.length > 0) steps.push(stepFrom(words, opener === '|'));
      words = [];
      opener = token;
    } else if (!isRedirection(token, previous) && (words.length > 0 || !PREAMBLE.test(token))) {
      words.push(token);
    }
    previous = token;
  }
  return steps.filter(({ program }) => !program.startsWith('#')).flatMap(unwrapped);
});

function unwrapped(step: ShellStep): ShellStep[] {
  const [host, remote = ''] = step.args.slice(-2);
  if (step.program !== 'ssh' || !remote.includes(' ')) return [step];
  return parseSteps(remote).map((inner) => ({ ...inner, host }));
}

const isRedirection = (token: string, previous: string): boolean =>
  /^[\d&]?>/.test(token) || REDIRECTION.test(previous);

function stepFrom(words: readonly string[], isFilter: boolean): ShellStep {
  const [program = '', ...args] = words.map((word) => word.replace(/["']/g, ''));
  return {
    program: baseName(program)
      .replace(/\.(?:exe|cmd)$/i, '')
      .toLowerCase(),
    args,
    words,
    text: words.join(' ').replace(/\s+/g, ' '),
    isFilter,
  };
}

/** The steps that a command line is run for: no `cd`, `echo` or `| tail`, unless there is nothing else. */
export function mainSteps(command: string): ShellStep[] {
  const steps = parseSteps(command);
  const main = steps.filter(({ program, isFilter }) => !isFilter && !INCIDENTAL_PROGRAMS.has(program));
  return main.length > 0 ? main : steps;
}

const LOOKING_PROGRAMS = new Set(
  'ls which where type command test [ pwd echo cat head tail wc nl tree find fd grep rg stat file diff cmp pgrep lsof get-content get-childitem select-string'.split(
    ' ',
  ),
);

/** Changes nothing, and fails merely to say that something is not there. */
export const isLooking = ({ program, args }: ShellStep): boolean =>
  LOOKING_PROGRAMS.has(program) ||
  (program === 'sed' && args[0] === '-n') ||
  args.slice(0, 2).some((arg) => /^(?:status|log|diff|show|grep|view|info)$/.test(arg));

/** Reads or searches, whether with a tool made for that or, as Codex does, with a command. */
export const onlyLooks = ({ kind, target }: ToolCall): boolean =>
  kind === 'read' ||
  kind === 'search' ||
  (kind === 'shell' && !WRITES.test(target) && mainSteps(target).every(isLooking));

/** The step that an error names, by its program or by an argument; else the last that does more than look. */
export function culpritOf(command: string, error: string): ShellStep | undefined {
  const named = new Set(error.split(/[\s:'"`,()]+/).map(baseName));
  const isNamed = (word: string) => word.length > 1 && named.has(baseName(word));
  const steps = parseSteps(command).filter(({ program }) => program !== 'echo');
  const byArgument = steps.filter(({ args }) => args.some(isNamed));
  const byProgram = [...byArgument, ...steps].find(({ program }) => isNamed(program));
  const main = mainSteps(command);
  return byProgram ?? byArgument[0] ?? main.findLast((step) => !isLooking(step)) ?? main.at(-1);
}

export const isInstall = ({ args }: ShellStep): boolean =>
  args.slice(0, 3).some((arg) => /^(?:install|i|sync|ci)$/.test(arg));

export const operandsOf = ({ args }: ShellStep): string[] => args.filter((arg) => !arg.startsWith('-'));

const WRITES = /\b(?:sed|perl) -\w{0,3}i|\.write|write_?(?:File|text)|\b(?:tee|patch|Set-Content)\b|\bcat >/;

export const writesFile = (command: string, name: string): boolean =>
  command.includes(name) && WRITES.test(command);
