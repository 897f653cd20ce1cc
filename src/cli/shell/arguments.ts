import { parseArgs } from 'node:util';
import { UsageProblem } from '../../core/problem';

export interface Option {
  /** The placeholder in the help, such as `DATE`. An option without one is a switch. */
  readonly value?: string;
  readonly help: string;
  readonly repeatable?: true;
}

/** What may be typed for one command. */
export interface Syntax {
  readonly name: string;
  /** The operands in the help, such as `[FILE...]`. A command without this takes none. */
  readonly operands?: string;
  readonly options: Readonly<Record<string, Option>>;
}

export const COMMON_OPTIONS: Readonly<Record<string, Option>> = {
  vault: { value: 'DIR', help: 'default: the nearest vault at or above the current folder' },
  project: { value: 'NAME|DIR', help: 'a slug, part of a name, or a repository folder' },
  transcripts: {
    value: 'DIR',
    help: 'read these folders in place of the usual ones; repeatable',
    repeatable: true,
  },
  json: { help: 'print one JSON value and open nothing' },
  help: { help: 'show this help' },
  version: { help: 'show the version' },
};

export interface Arguments {
  readonly operands: readonly string[];
  readonly has: (option: string) => boolean;
  readonly value: (option: string) => string | undefined;
  readonly values: (option: string) => readonly string[];
}

/** Options may stand before or after the command, which is undefined when none was named. */
export function parseArguments<Command extends Syntax>(
  args: readonly string[],
  commands: readonly Command[],
): Arguments & { readonly command?: Command } {
  const everyOption = [COMMON_OPTIONS, ...commands.map(({ options }) => options)].flatMap((options) =>
    Object.entries(options),
  );
  const types = everyOption.map(
    ([name, { value }]) => [name, { type: value ? 'string' : 'boolean' }] as const,
  );
  const { tokens, positionals } = parseArgs({
    args: [...args],
    options: { ...Object.fromEntries(types), help: { type: 'boolean', short: 'h' } },
    strict: false,
    tokens: true,
  });

  const wantsHelp = positionals[0] === 'help';
  const [name, ...operands] = positionals.slice(wantsHelp ? 1 : 0);
  const command = commands.find((candidate) => candidate.name === name);
  if (name !== undefined && !command) {
    throw new UsageProblem(
      `"${name}" is no command. Choose from ${commands.map((known) => known.name).join(', ')}.`,
    );
  }
  if (operands[0] !== undefined && !command?.operands) {
    throw new UsageProblem(`questlog ${name} takes only options, but got "${operands[0]}".`);
  }

  const given = new Map<string, string[]>(wantsHelp ? [['help', []]] : []);
  const accepted = new Map(Object.entries({ ...COMMON_OPTIONS, ...command?.options }));
  for (const token of tokens.filter((candidate) => candidate.kind === 'option')) {
    const earlier = given.get(token.name) ?? [];
    check(token, accepted.get(token.name), earlier);
    given.set(token.name, token.value === undefined ? earlier : [...earlier, token.value]);
  }
  const values = (option: string) => given.get(option) ?? [];
  return {
    command,
    operands,
    has: (option) => given.has(option),
    value: (option) => values(option)[0],
    values,
  };
}

interface OptionToken {
  readonly rawName: string;
  readonly value?: string;
  readonly inlineValue?: boolean;
}

function check(
  { rawName, value, inlineValue }: OptionToken,
  option: Option | undefined,
  earlier: string[],
): void {
  if (!option) throw new UsageProblem(`${rawName} is not an option of this command.`);
  if (!option.value) {
    if (value !== undefined) throw new UsageProblem(`${rawName} takes no value.`);
    return;
  }
  // One dash is allowed: the names of transcript folders start with it.
  if (!value?.trim() || (!inlineValue && value.startsWith('--'))) {
    throw new UsageProblem(`${rawName} needs a value: ${rawName} ${option.value}.`);
  }
  if (earlier.length > 0 && !option.repeatable) {
    throw new UsageProblem(`${rawName} was given twice. Give it once.`);
  }
}

export function limitOf(args: Arguments, usual: number): number {
  const typed = args.value('limit') ?? String(usual);
  if (/^\d+$/.test(typed) && Number(typed) > 0) return Number(typed);
  throw new UsageProblem(`--limit: "${typed}" is not a whole number from 1 up.`);
}

export function refuseBoth({ has }: Arguments, one: string, other: string): void {
  if (has(one) && has(other)) throw new UsageProblem(`Give either --${one} or --${other}, not both.`);
}
