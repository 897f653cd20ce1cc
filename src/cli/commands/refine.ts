import { createInterface } from 'node:readline';
import { Cancelled, Problem, UsageProblem } from '../../core/problem';
import type { Project } from '../../core/projects/project';
import {
  type Candidate,
  describeResult,
  describeSize,
  type RefinePlan,
  type RefineResult,
  sizeOf,
} from '../../core/refine/plan';
import { plural, shorten } from '../../core/text/wording';
import { parseRange } from '../../core/time/parse-range';
import { DEFAULT_TIMEOUT_SECONDS } from '../../workflows/model';
import { findSession } from '../../workflows/projects/resolve';
import { discardRefinement, planRefinement, refine as send } from '../../workflows/refine';
import { type Command, NO_SESSIONS, type Outcome } from '../shell/command';
import type { Shell } from '../shell/shell';
import { table, tell } from '../shell/terminal';

const GOAL_WIDTH = 50;
const LONGEST_TIMEOUT = 86_400;

export const refine: Command = {
  name: 'refine',
  summary: 'Have your own model read sessions, and keep what they bear out. Asks before it sends anything',
  operands: '[SESSION-ID...]',
  options: {
    since: { value: 'DATE', help: 'choose among the sessions from this day on' },
    until: { value: 'DATE', help: 'choose among the sessions up to this day' },
    'model-command': {
      value: 'CMD',
      help: "reads a prompt and prints an answer; default: this device's setting, or Claude Code",
    },
    timeout: { value: 'SECONDS', help: `for each call; default: ${DEFAULT_TIMEOUT_SECONDS}` },
    'dry-run': { help: 'show the plan, and send and write nothing' },
    show: { help: 'like --dry-run, with the exact text of every call' },
    yes: { help: 'do not ask' },
    discard: { help: "remove the model's work from the sessions named, or from all of the project's" },
  },
  async run(shell) {
    const timeoutSeconds = parseTimeout(shell.value('timeout'));
    const range = parseRange({ since: shell.value('since'), until: shell.value('until') }, shell.today);
    const workspace = shell.workspace();
    const project = await shell.project();
    const sessions = shell.operands.length > 0 ? await sessionsNamed(shell, project) : undefined;
    const plan = await planRefinement(workspace, project, {
      sessions,
      range,
      command: shell.value('model-command'),
    });
    if (shell.has('discard')) return discard(shell, project, plan);

    const { json, ...outcome } = await carryOut(shell, project, plan, timeoutSeconds);
    return {
      ...outcome,
      json: { project: project.slug, command: plan.command, ...sizeOf(plan.chosen), ...json },
    };
  },
};

async function carryOut(
  shell: Shell,
  project: Project,
  plan: RefinePlan,
  timeoutSeconds: number,
): Promise<Outcome> {
  const unsent = (text: string) => ({ json: { sessions: [] }, text });
  if (plan.chosen.length === 0) return unsent(whyNothing(plan));
  const summary = describePlan(shell, plan);
  if (isDryRun(shell)) {
    const text = shell.has('show')
      ? [exactText(plan), summary]
      : [summary, 'Read the exact text with --show.'];
    return { json: { dryRun: true, sessions: plan.chosen }, text: text.join('\n\n') };
  }

  tell(summary);
  if (!(await confirm(shell, 'Send it?', exactText(plan)))) return unsent('Nothing was sent.');
  const model = { command: plan.command, folder: shell.path('.'), timeoutSeconds };
  return report(await send(shell.workspace(), project, plan.chosen, model));
}

/** The reason for a failure goes to standard error, as any other does. */
function report(results: readonly RefineResult[]): Outcome {
  for (const result of results) if (result.status === 'failed') tell(`questlog: ${result.reason}`);
  const row = (result: RefineResult) => [
    ...nameOf(result),
    result.status === 'failed' ? 'Unchanged.' : describeResult(result),
  ];
  return {
    json: { sessions: results },
    text: table(results.map(row)),
    failed: results.some(({ status }) => status !== 'refined'),
  };
}

const isDryRun = (shell: Shell) => shell.has('dry-run') || shell.has('show');

async function discard(shell: Shell, project: Project, { candidates }: RefinePlan): Promise<Outcome> {
  const refined = candidates.filter(({ isRefined }) => isRefined).map(({ session }) => session);
  const what = `the model's work on ${plural(refined.length, 'session')}`;
  if (refined.length === 0) return { json: { discarded: [] }, text: 'There is no refinement to discard.' };
  if (isDryRun(shell)) return { json: { dryRun: true, discarded: refined }, text: `Would discard ${what}.` };
  if (shell.operands.length === 0 && !(await confirm(shell, `Discard ${what}?`))) {
    return { json: { discarded: [] }, text: 'Nothing was discarded.' };
  }
  for (const session of refined) await discardRefinement(shell.workspace(), project, session);
  return { json: { discarded: refined }, text: `Discarded ${what}. Pages stay as they are.` };
}

async function sessionsNamed(shell: Shell, project: Project): Promise<string[]> {
  const ids = [];
  for (const typed of shell.operands) {
    const found = await findSession(shell.workspace(), typed, [project]);
    if (!found.project) {
      throw new Problem(
        `Session ${found.id} is not one of ${project.slug}'s. Name its project with --project.`,
      );
    }
    ids.push(found.id);
  }
  return ids;
}

function parseTimeout(typed: string | undefined): number {
  const seconds = Number(typed ?? DEFAULT_TIMEOUT_SECONDS);
  if (seconds > 0 && seconds <= LONGEST_TIMEOUT) return seconds;
  throw new UsageProblem(
    `--timeout: "${typed}" is not a number of seconds above 0 and up to ${LONGEST_TIMEOUT}.`,
  );
}

function describePlan({ readOnlyWorkspace: { calendar } }: Shell, { chosen, command }: RefinePlan): string {
  const row = (one: Candidate) => [
    calendar.dayOf(one.start),
    ...nameOf(one),
    `${one.signal} signal`,
    describeSize([one]),
  ];
  return `To send to \`${command}\`: ${plural(chosen.length, 'session')}, masked; ${describeSize(chosen)}.\n${table(chosen.map(row))}`;
}

const nameOf = ({ session, goal }: Pick<Candidate, 'session' | 'goal'>) => [
  session.slice(0, 8),
  shorten(goal, GOAL_WIDTH),
];

const exactText = ({ chosen }: RefinePlan) =>
  chosen
    .flatMap(({ session, prompts }) =>
      prompts.map(
        (prompt, index) => `===== ${session}, call ${index + 1} of ${prompts.length} =====\n${prompt}`,
      ),
    )
    .join('\n');

function whyNothing({ candidates }: RefinePlan): string {
  if (candidates.length === 0) return NO_SESSIONS;
  return 'Nothing to send: the model has already seen these sessions. To refine others, name them by their ids.';
}

/** `details` are shown when the user asks to read first. */
async function confirm(shell: Shell, question: string, details?: string): Promise<boolean> {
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
