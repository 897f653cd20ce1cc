import { describePeriod, type Period, weekBefore, weekOf } from '../../core/pages/review/period';
import type { Review } from '../../core/pages/review/review';
import { Problem } from '../../core/problem';
import type { Project } from '../../core/projects/project';
import { addDays, type Day } from '../../core/time/calendar';
import type { Workspace } from '../../ports/workspace';
import { projectsOfVault } from '../../workflows/projects/vault-projects';
import { pageOfReview, readReview, textOfReview, writeReview } from '../../workflows/review';
import { addButton, addIconButton, askFirst } from '../parts/controls';
import { copyFrom, notifyProblem } from '../parts/messages';
import { addBlank, addSection } from '../parts/sections';
import type { DigestContext } from './digest';
import { drawWork } from './work';

export interface Week {
  /** Without its open ends, which the home lists by project. */
  readonly review: Review;
  /** The slugs of the projects whose evidence is partly out of reach. */
  readonly incomplete: readonly string[];
  readonly page?: string;
}

/** Without a chosen week: this one or, while it is empty, the last. */
export async function readWeek(
  workspace: Workspace,
  projects: readonly Project[],
  today: Day,
  chosen?: Period,
): Promise<Week> {
  const { review, incomplete } = await readReview(workspace, projects, chosen ?? weekOf(today));
  if (!chosen && review.projects.length === 0) return readWeek(workspace, projects, today, weekBefore(today));
  const shown = review.projects.map((project) => ({ ...project, open: [] }));
  return { review: { ...review, projects: shown }, incomplete, page: await pageOfReview(workspace, review) };
}

export function drawWeek(
  parent: HTMLElement,
  week: Week,
  choose: (week: Period) => void,
  context: DigestContext,
): void {
  const { review, page } = week;
  const { period, projects } = review;
  const { services, today } = context;
  const isRunning = period.until >= today;
  const name = isRunning ? 'This week' : period.since === weekBefore(today).since && 'Last week';
  const { body, head } = addSection(
    parent,
    'The week',
    [name, describePeriod(period)].filter(Boolean).join(' · '),
  );

  if (projects.length > 0) {
    const copy = () =>
      services.run(async (workspace) => {
        const text = await textOfReview(workspace, await projectsOfVault(workspace), period);
        await copyFrom(body, 'the review', text);
      });
    addButton(head, { label: 'Copy', run: () => copy().catch(notifyProblem) });
    addButton(head, { label: page ? 'Open page' : 'Save as page', run: () => askToSave(week, context) });
  }
  addIconButton(head, 'chevron-left', { label: 'Earlier week', run: () => choose(weekBefore(period.since)) });
  const later = () => isRunning || choose(weekOf(addDays(period.until, 1)));
  // Not `disabled`, which would take the keyboard's focus away.
  addIconButton(head, 'chevron-right', { label: 'Later week', run: later }).setAttr(
    'aria-disabled',
    isRunning,
  );

  if (projects.length > 0) drawWork(body, review, context);
  else addBlank(body, 'No sessions or commits in this week. The arrows lead to other weeks.');
}

/** A page is written once, so whatever it would lack is said first. */
function askToSave({ review: { period }, incomplete, page }: Week, context: DigestContext): void {
  const doubts = [
    period.until >= context.today && 'The week is not over, and later work will not be added to its page.',
    incomplete.length > 0 &&
      `Some evidence of ${incomplete.join(', ')} is out of reach, and the page will lack it.`,
  ].filter((doubt) => doubt !== false);
  const run = () => saveAndOpen(period, doubts.length > 0, context).catch(notifyProblem);
  if (page || doubts.length === 0) void run();
  else askFirst(context.services.app, 'Save the week as it stands?', doubts, { label: 'Save anyway', run });
}

async function saveAndOpen(period: Period, anyway: boolean, { services }: DigestContext): Promise<void> {
  const { page } = await services.run(async (workspace) =>
    writeReview(workspace, await projectsOfVault(workspace), { period, anyway, restore: true }),
  );
  if (!page)
    throw new Problem('The week can no longer be read as it is shown. Refresh the home, and try again.');
  await services.app.workspace.openLinkText(page, '', 'tab');
}
