// Asking the user's model from the command line: by itself, or before another command writes its pages.
import { createInterface } from 'node:readline';
import { Cancelled, Problem, UsageProblem } from '../../core/problem';
import type { Project } from '../../core/projects/project';
import {
  type Candidate,
  describeAnswered,
  describeResult,
  describeSize,
  describeUse,
  type RefinePlan,
  type RefineResult,
} from '../../core/refine/plan';
import { plural, shorten } from '../../core/text/wording';
import { DEFAULT_TIMEOUT_SECONDS } from '../../workflows/model';
import { planRefinement, refine, type RefineRequest } from '../../workflows/refine';
import { type Shortfall, shortfallIn } from '../../workflows/refine-first';
import type { Command } from './command';
import type { Shell } from './shell';
import { table, tell } from './terminal';

const GOAL_WIDTH = 50;
const LONGEST_TIMEOUT = 86_400;

export const MODEL_OPTIONS: Command['options'] = {
  'model-command': {
    value: 'CMD',
    help: "reads a prompt and prints an answer; default: this device's setting, or Claude Code",
  },
  model: { value: 'NAME', help: 'which of Claude Code’s models, such as sonnet' },
  timeout: { value: 'SECONDS', help: `for each call to the model; default: ${DEFAULT_TIMEOUT_SECONDS}` },
  yes: { help: 'do not ask before sending' },
};

export const REFINE_OPTIONS: Command['options'] = {
  refine: { help: 'have your own model read the sessions first. Asks before it sends anything' },
  ...MODEL_OPTIONS,
};

/** Refuses bad options before any session is read. */
export async function planWith(shell: Shell, project: Project, request: RefineRequest): Promise<RefinePlan> {
  timeoutOf(shell);
  const [command, model] = [shell.value('model-command'), shell.value('model')];
  return planRefinement(shell.workspace(), project, { ...request, command, model });
}

/** Undefined when the user says no. */
export async function askAndSend(
  shell: Shell,
  project: Project,
  plan: RefinePlan,
): Promise<RefineResult[] | undefined> {
  tell(describePlan(shell, plan));
  if (!(await confirm(shell, 'Send it?', exactText(plan)))) return undefined;
  const { command, model, chosen } = plan;
  const program = { command, model, folder: shell.path('.'), timeoutSeconds: timeoutOf(shell) };
  const results = await refine(shell.workspace(), project, chosen, program);
  for (const result of results) if (result.status === 'failed') tell(`questlog: ${result.reason}`);
  return results;
}

/** Does what --refine asks for, if it was given. A Problem unless the model has then read every session. */
export async function refineFirst(shell: Shell, project: Project, request: RefineRequest): Promise<void> {
  const shortfall = shell.has('refine') && (await refineAll(shell, project, request));
  if (!shortfall) return;
  throw new Problem(
    'No page was written, since the model has not read every session. Try again, or leave out --refine.',
  );
}

export async function refineAll(
  shell: Shell,
  project: Project,
  request: RefineRequest,
): Promise<Shortfall | undefined> {
  const plan = await planWith(shell, project, { ...request, all: true });
  if (plan.chosen.length === 0) return undefined;
  if (shell.has('dry-run')) {
    tell(`${describePlan(shell, plan)}\nA dry run sends nothing, so what follows is without the model.`);
    return undefined;
  }
  const results = await askAndSend(shell, project, plan);
  if (!results) return { sessions: plan.chosen.map(({ session }) => session), reason: 'Nothing was sent.' };
  tell(describeResults(results));
  return shortfallIn(results);
}

export function describePlan({ readOnlyWorkspace: { calendar } }: Shell, plan: RefinePlan): string {
  const { chosen, command, model, caution } = plan;
  const row = (one: Candidate) => [
    calendar.dayOf(one.start),
    ...nameOf(one),
    `${one.signal} signal`,
    describeSize([one]),
  ];
  const whom = `\`${command}\`${model && ` (${model})`}`;
  const heading = `To send to ${whom}: ${plural(chosen.length, 'session')}, masked; ${describeSize(chosen)}.`;
  return [heading, table(chosen.map(row)), caution].filter(Boolean).join('\n');
}

/** Without the reason for a failure, which has gone to standard error. */
export function describeResults(results: readonly RefineResult[]): string {
  const row = (result: RefineResult) => [
    ...nameOf(result),
    result.status === 'failed' ? describeAnswered(result.answered) : describeResult(result),
  ];
  return [table(results.map(row)), describeUse(results)].filter(Boolean).join('\n');
}

function timeoutOf(shell: Shell): number {
  const typed = shell.value('timeout');
  const seconds = Number(typed ?? DEFAULT_TIMEOUT_SECONDS);
  if (seconds > 0 && seconds <= LONGEST_TIMEOUT) return seconds;
  throw new UsageProblem(
    `--timeout: "${typed}" is not a number of seconds above 0 and up to ${LONGEST_TIMEOUT}.`,
  );
}

const nameOf = ({ session, goal }: Pick<Candidate, 'session' | 'goal'>) => [
  session.slice(0, 8),
  shorten(goal, GOAL_WIDTH),
];

export const exactText = ({ chosen }: RefinePlan) =>
  chosen
    .flatMap(({ session, prompts }) =>
      prompts.map(
        (prompt, index) => `===== ${session}, call ${index + 1} of ${prompts.length} =====\n${prompt}`,
      ),
    )
    .join('\n');

/** `details` are shown when the user asks to read first. */
export async function confirm(shell: Shell, question: string, details?: string): Promise<boolean> {
  if (shell.has('yes')) return true;
  if (!process.stdin.isTTY) {
    throw new Problem('Nothing was done, since there is no terminal to ask in. Add --yes to go ahead.');
  }
  const { signal } = shell.workspace().run;
  const prompt = `${question} [y]es, [N]o${details ? ', [r]ead it first' : ''}: `;
  const answers = createInterface({ input: process.stdin, signal });
  try {
    process.stderr.write(prompt);
    for await (const answer of answers) {
      if (!details || !/^r/i.test(answer)) return /^y(es)?$/i.test(answer.trim());
      tell(details);
      process.stderr.write(prompt);
    }
  } finally {
    answers.close();
  }
  if (signal.aborted) throw new Cancelled();
  return false;
}
