import {
  describeCost,
  describeHolding,
  isWanted,
  type Lesson,
  NO_LESSONS,
} from '../../core/pages/lessons/lesson';
import { plural } from '../../core/text/wording';
import type { Calendar } from '../../core/time/calendar';
import { type LessonsPlan, planLessons, writeLessons } from '../../workflows/lessons';
import { type Command, DRY_RUN, NO_SESSIONS } from '../shell/command';

export const lessons: Command = {
  name: 'lessons',
  summary: 'Show the mistakes that recur, as lines for CLAUDE.md or AGENTS.md, and save them as a dated page',
  options: { 'dry-run': DRY_RUN },
  async run(shell) {
    const isDryRun = shell.has('dry-run');
    const workspace = isDryRun ? shell.readOnlyWorkspace : shell.workspace();
    const project = await shell.project();
    const plan = await (isDryRun ? planLessons : writeLessons)(workspace, project);

    const shown = plan.lessons.filter(isWanted);
    const dismissed = plan.lessons.length - shown.length;
    const heading = `${project.slug}: ${plural(shown.length, 'lesson')} from ${plural(plan.sessions, 'session')}`;
    return {
      json: { project: project.slug, dryRun: isDryRun, ...plan, page: plan.page ?? null },
      text: [
        heading + (dismissed > 0 ? `, and ${dismissed} that you dismissed` : ''),
        ...shown.map((lesson) => describe(lesson, workspace.calendar)),
        closingOf(plan, isDryRun),
      ].join('\n\n'),
    };
  },
};

function describe(lesson: Lesson, calendar: Calendar): string {
  const notes = [
    describeCost(lesson, calendar),
    lesson.held && describeHolding(lesson.held, calendar),
    lesson.file !== 'CLAUDE.md' && `For ${lesson.file}`,
    lesson.modelWritten && 'The wording is model-written',
  ];
  return `${lesson.snippet}\n  ${notes.filter(Boolean).join('. ')}.`;
}

function closingOf({ lessons, sessions, page }: LessonsPlan, isDryRun: boolean): string {
  if (sessions === 0) return NO_SESSIONS;
  if (lessons.length === 0) return NO_LESSONS;
  if (!page) return 'Nothing is new since the last page, so there is none to save.';
  return `${isDryRun ? 'Would save' : 'Saved'} ${page}`;
}
