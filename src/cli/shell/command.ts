import { COMMON_OPTIONS, type Option, type Syntax } from './arguments';
import type { Shell } from './shell';
import { table } from './terminal';

export interface Command extends Syntax {
  readonly summary: string;
  run(shell: Shell): Promise<Outcome>;
}

/** One result in two forms. The shell prints the one that was asked for, and adds the warnings. */
export interface Outcome {
  readonly json: object;
  readonly text: string;
  /** Exit with 1 although there is a result to print. */
  readonly failed?: boolean;
}

export const DRY_RUN: Option = { help: 'show the plan and write nothing' };

export const RESTORE: Option = { help: 'write again the pages that you deleted' };

export const NO_SESSIONS = 'No sessions were found. See where Questlog looks with `questlog projects`.';

export const overallHelp = (commands: readonly Command[]): string =>
  [
    'Questlog turns Claude Code transcripts and Git history into notes in an Obsidian vault.',
    'Usage: questlog COMMAND [OPTIONS]',
    `Commands:\n${table(commands.map(({ name, summary }) => [name, summary]))}`,
    `Options of every command:\n${optionTable(COMMON_OPTIONS)}`,
    'Run questlog COMMAND --help for the rest.',
  ].join('\n\n');

export const commandHelp = ({ name, summary, operands, options }: Command): string =>
  [
    `Usage: ${['questlog', name, operands, '[OPTIONS]'].filter(Boolean).join(' ')}`,
    summary,
    `Options:\n${optionTable({ ...options, ...COMMON_OPTIONS })}`,
  ].join('\n\n');

const optionTable = (options: Readonly<Record<string, Option>>) =>
  table(Object.entries(options).map(([name, { value = '', help }]) => [`--${name} ${value}`, help]));
