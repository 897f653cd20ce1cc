import { Problem } from '../../core/problem';
import type { Project } from '../../core/projects/project';
import { type RefinePlan, sizeOf } from '../../core/refine/plan';
import { plural } from '../../core/text/wording';
import { parseRange } from '../../core/time/parse-range';
import { findSession } from '../../workflows/find-session';
import { discardRefinement } from '../../workflows/refine';
import { type Command, NO_SESSIONS, type Outcome } from '../shell/command';
import {
  askAndSend,
  confirm,
  describePlan,
  describeResults,
  exactText,
  MODEL_OPTIONS,
  planWith,
} from '../shell/refining';
import type { Shell } from '../shell/shell';

export const refine: Command = {
  name: 'refine',
  summary: 'Have your own model read sessions, and keep what they bear out. Asks before it sends anything',
  operands: '[SESSION-ID...]',
  options: {
    since: { value: 'DATE', help: 'choose among the sessions from this day on' },
    until: { value: 'DATE', help: 'choose among the sessions up to this day' },
    ...MODEL_OPTIONS,
    'dry-run': { help: 'show the plan, and send and write nothing' },
    show: { help: 'like --dry-run, with the exact text of every call' },
    discard: { help: "remove the model's work from the sessions named, or from all of the project's" },
  },
  async run(shell) {
    const range = parseRange({ since: shell.value('since'), until: shell.value('until') }, shell.today);
    const project = await shell.project();
    const sessions = shell.operands.length > 0 ? await sessionsNamed(shell, project) : undefined;
    const plan = await planWith(shell, project, { sessions, range });
    if (shell.has('discard')) return discard(shell, project, plan);

    const { json, ...outcome } = await carryOut(shell, project, plan);
    return {
      ...outcome,
      json: { project: project.slug, command: plan.command, ...sizeOf(plan.chosen), ...json },
    };
  },
};

async function carryOut(shell: Shell, project: Project, plan: RefinePlan): Promise<Outcome> {
  const unsent = (text: string) => ({ json: { sessions: [] }, text });
  if (plan.chosen.length === 0) return unsent(whyNothing(plan));
  if (isDryRun(shell)) {
    const summary = describePlan(shell, plan);
    const text = shell.has('show')
      ? [exactText(plan), summary]
      : [summary, 'Read the exact text with --show.'];
    return { json: { dryRun: true, sessions: plan.chosen }, text: text.join('\n\n') };
  }

  const results = await askAndSend(shell, project, plan);
  if (!results) return unsent('Nothing was sent.');
  return {
    json: { sessions: results },
    text: describeResults(results),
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

function whyNothing({ candidates }: RefinePlan): string {
  if (candidates.length === 0) return NO_SESSIONS;
  return 'Nothing to send: the model has already seen these sessions. To refine others, name them by their ids.';
}
