import { plural } from '../../core/text/wording';
import { catchUp, type CatchUpReport } from '../../workflows/catch-up';
import { type Command, DRY_RUN, RESTORE } from '../shell/command';
import { tell } from '../shell/terminal';

export const sync: Command = {
  name: 'sync',
  summary: 'Catch up: keep every session, and write the notes and decision pages that are due',
  options: {
    'dry-run': DRY_RUN,
    'quests-only': { help: 'keep quest files and write no page' },
    restore: RESTORE,
  },
  async run(shell) {
    const dryRun = shell.has('dry-run');
    const options = { dryRun, pages: !shell.has('quests-only'), restore: shell.has('restore') };
    const reports = await catchUp(shell.workspace(), await shell.projects(), options);
    const problems = reports.filter(({ problem }) => problem);
    for (const { project, problem } of problems) tell(`questlog: ${project}: ${problem}`);
    return {
      json: { dryRun, projects: reports },
      text: reports.map((report) => describe(report, dryRun)).join('\n\n'),
      failed: problems.length > 0,
    };
  },
};

function describe(report: CatchUpReport, dryRun: boolean): string {
  const { project, sessions, quests, notes, decisions, inProgress, deleted, doubtful, held, problem } =
    report;
  if (problem) return `${project}: not finished.`;
  const counts = [
    plural(quests.length, 'quest file'),
    plural(notes.length, 'note'),
    plural(decisions.length, 'decision page'),
  ];
  const isIdle = quests.length + notes.length + decisions.length === 0;
  const idle = held ? 'Not caught up.' : 'Nothing new.';
  const outcome = isIdle ? idle : `${dryRun ? 'Would write' : 'Wrote'} ${counts.join(', ')}.`;
  return [
    `${project}: ${plural(sessions, 'session')}. ${outcome}`,
    ...[...notes, ...decisions].map((path) => `  ${path}`),
    held && 'Waiting: the pages are held back, as the warning says.',
    doubtful &&
      `Left out: ${plural(doubtful, 'note')} whose commits may be reworded ones. See questlog reconstruct --anyway.`,
    inProgress > 0 && `Waiting: ${plural(inProgress, 'work block')} still in progress.`,
    deleted > 0 && `Left out: ${plural(deleted, 'page')} that you deleted. Add --restore to write again.`,
  ]
    .filter(Boolean)
    .join('\n');
}
