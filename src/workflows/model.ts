import { resolve } from 'node:path';
import { Cancelled, Problem } from '../core/problem';
import { expandHome } from '../core/projects/paths';
import { type Answer, parseAnswer } from '../core/refine/answer';
import { isClaudeCode, unwrap, type Usage, withClaudeOptions } from '../core/refine/claude-code';
import { splitCommand } from '../core/refine/plan';
import { oneLine, plural, shorten } from '../core/text/wording';
import type { Environment, ProgramResult } from '../ports/machine';
import { type Context, maskerFor } from '../ports/workspace';

export const DEFAULT_TIMEOUT_SECONDS = 300;
const OUTPUT_LIMIT = 1 << 20;
const LONGEST_QUOTATION = 300;

export interface Model {
  readonly command: string;
  /** Which of Claude Code's models, such as `sonnet`. Empty for its own default. */
  readonly model?: string;
  /** What a relative path in the command starts from. The program itself runs in an empty folder. */
  readonly folder?: string;
  readonly timeoutSeconds?: number;
}

export interface Reply extends Answer {
  readonly usage?: Usage;
}

/** In print mode Claude Code prefers a key to the subscription, and does not ask. */
export function billingCaution(command: string, environment: Environment): string | undefined {
  return environment.ANTHROPIC_API_KEY && isClaudeCode(splitCommand(command))
    ? 'ANTHROPIC_API_KEY is set, so Claude Code will bill that key and not your subscription.'
    : undefined;
}

/** Trouble that the next call would meet as well. */
export class ModelUnavailable extends Problem {}

/** Known by their wording, since programs agree on no exit codes. */
const LASTING_TROUBLE: readonly (readonly [RegExp, string])[] = [
  [
    /\b(unknown|unrecogni[sz]ed|invalid) (option|flag|argument)/i,
    'rejected an option, as an older version does. Update it (for Claude Code: `claude update`), or set another model command',
  ],
  [
    /not logged in|\/login\b|\b(log|sign) ?in (again|first|required)|invalid api key|unauthori[sz]ed|authenticat|\b401\b/i,
    'is not logged in. Log in to it in a terminal, then try again',
  ],
  [
    /(rate|usage|session|weekly)[ _-]?limit|limit reached|hit your limit|too many requests|quota|credit balance|overloaded|\b[45]29\b/i,
    'has reached a rate or usage limit. Try again later',
  ],
];

/** One call. Anything but a valid answer is a Problem that says what went wrong. */
export async function askModel(context: Context, model: Model, prompt: string): Promise<Reply> {
  const { machine, run } = context;
  const { timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = model;
  const words = withClaudeOptions(wordsOf(model, machine.home), model.model ?? '');
  const options = {
    input: prompt,
    timeout: timeoutSeconds * 1000,
    outputLimit: OUTPUT_LIMIT,
    signal: run.signal,
  };
  const result = await machine.programs.run(words, options);
  const program = `"${words[0]}"`;

  switch (result.kind) {
    case 'exited':
      return answerIn(context, program, result);
    case 'cancelled':
      throw new Cancelled();
    case 'missing':
      throw new ModelUnavailable(
        `The program ${program} was not found. Install it, or give its full path in the model command.`,
      );
    case 'not-started':
      throw new ModelUnavailable(
        `${program} could not be started (${result.reason}). Check that it is an executable program.`,
      );
    case 'timed-out':
      throw new Problem(
        `${program} timed out: it gave no answer in ${plural(timeoutSeconds, 'second')}, and was ended.`,
      );
    case 'flooded':
      throw new Problem(`${program} printed too much output, over 1 MB, and was ended.`);
  }
}

function answerIn(
  context: Context,
  program: string,
  result: Extract<ProgramResult, { kind: 'exited' }>,
): Reply {
  const { code, errors } = result;
  const { text: output, isError, usage } = unwrap(result.output);
  const answer = code === 0 && !isError ? parseAnswer(output) : undefined;
  if (answer) return { ...answer, usage };

  const said = shorten(oneLine(maskerFor(context).mask(`${errors}\n${output}`)), LONGEST_QUOTATION);
  const quoted = said ? `It said: ${said}` : 'It printed nothing.';
  // An answer that broke off may quote anything from the session, errors included.
  const lasting = said.includes('"turn"')
    ? undefined
    : LASTING_TROUBLE.find(([wording]) => wording.test(said));
  if (lasting) throw new ModelUnavailable(`${program} ${lasting[1]}. ${quoted}`);
  throw new Problem(`${program} ${failureOf(code)}. ${quoted}`);
}

function failureOf(exitCode: number | null): string {
  if (exitCode === 0) return 'gave an answer that is not valid: it is not the JSON asked for';
  return exitCode === null ? 'was ended by a signal' : `failed with exit code ${exitCode}`;
}

function wordsOf({ command, folder }: Model, home: string): string[] {
  return splitCommand(command).map((word, position) => {
    const isPath = /^(~|\.\.?)[\\/]/.test(word) || (position === 0 && /[\\/]/.test(word));
    return isPath ? resolve(folder ?? home, expandHome(word, home)) : word;
  });
}
