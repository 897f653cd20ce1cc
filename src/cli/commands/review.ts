import { describePeriod, periodOf, weekOf } from '../../core/pages/review/period';
import { UsageProblem } from '../../core/problem';
import { parseRange } from '../../core/time/parse-range';
import { planReview, type ReviewPlan, writeReview } from '../../workflows/review';
import { type Command, DRY_RUN } from '../shell/command';
import type { Shell } from '../shell/shell';

export const review: Command = {
  name: 'review',
  summary: 'Sum up last week, or other days, across projects, and save that as a page',
  options: {
    days: { value: 'N', help: 'the last day and the N before it' },
    since: { value: 'DATE', help: 'the first day; default: the last finished week, Monday to Sunday' },
    until: { value: 'DATE', help: 'the last day' },
    'this-week': { help: 'the week that is running' },
    anyway: { help: 'write the page although its days are not over, or evidence is out of reach' },
    restore: { help: 'write the page again although you deleted it' },
    'dry-run': DRY_RUN,
  },
  async run(shell) {
    const period = periodAskedOf(shell);
    const isDryRun = shell.has('dry-run');
    const workspace = isDryRun ? shell.readOnlyWorkspace : shell.workspace();
    const projects = await shell.projects();
    const plan = await (isDryRun ? planReview : writeReview)(workspace, projects, {
      period,
      only: shell.has('project') ? projects[0]?.slug : undefined,
      anyway: shell.has('anyway'),
      restore: shell.has('restore'),
    });

    const { page = null, status, text, incomplete } = plan;
    const closing = closingOf(plan, isDryRun);
    return {
      json: { page, status, dryRun: isDryRun, ...period, incomplete, text },
      text: plan.review.projects.length > 0 ? `${text}\n\n${closing}` : closing,
    };
  },
};

function periodAskedOf({ has, value, today }: Shell) {
  const typed = { days: value('days'), since: value('since'), until: value('until') };
  if (!has('this-week')) return periodOf(parseRange(typed, today), today);
  if (Object.values(typed).some(Boolean))
    throw new UsageProblem('Give either --this-week or dates, not both.');
  return weekOf(today);
}

function closingOf({ status, page, incomplete, review: { period } }: ReviewPlan, isDryRun: boolean): string {
  switch (status) {
    case 'new':
      return `${isDryRun ? 'Would save' : 'Saved'} ${page}`;
    case 'exists':
      return `This review was saved earlier, and is left as it is: ${page}`;
    case 'deleted':
      return 'You deleted the page of this review, so it is not written again. To have it back, add --restore.';
    case 'held':
      return `No page is written while evidence of ${incomplete.join(', ')} is out of reach. Mend that, or add --anyway.`;
    case 'running':
      return 'These days are not over, so no page is written. To save one as it stands, add --anyway.';
    case 'empty':
      return `No sessions or commits were found for ${describePeriod(period)}. Try --this-week, or --since DATE.`;
  }
}
