import { dirname } from 'node:path';
import { type Decision, deservesPage } from '../../core/analysis/decisions/decision';
import { byRank } from '../../core/pages/decisions/entries';
import { type Outcomes, outcomesOf } from '../../core/pages/decisions/outcomes';
import {
  daysWithoutNote,
  type DecisionPlan,
  type DecisionsRequest,
  entriesToWrite,
  plannedPaths,
} from '../../core/pages/decisions/plan';
import {
  describeEmpty,
  describeNothingNew,
  type DecisionReport,
  reportOf,
  REPORT_TITLE,
  reportRows,
  requestedIn,
} from '../../core/pages/decisions/report';
import { Problem } from '../../core/problem';
import type { Project } from '../../core/projects/project';
import { plural, shownTitle } from '../../core/text/wording';
import type { Calendar } from '../../core/time/calendar';
import { parseRange } from '../../core/time/parse-range';
import type { FileToRead } from '../../store/read-ahead';
import { sessionIdOf } from '../../store/rollouts';
import { decisionsInFiles, planDecisions, readOutcomes, writeDecisions } from '../../workflows/decisions';
import { type Command, DRY_RUN, type Outcome, RESTORE } from '../shell/command';
import { REFINE_OPTIONS, refineFirst } from '../shell/refining';
import type { Shell } from '../shell/shell';
import { table } from '../shell/terminal';

export const decisions: Command = {
  name: 'decisions',
  summary: 'Write the decision log, and a page for each significant decision',
  operands: '[FILE...]',
  options: {
    from: { value: 'DATE', help: 'leave out decisions before this day' },
    to: { value: 'DATE', help: 'leave out decisions after this day' },
    all: { help: 'include what the agent proposed or decided alone' },
    star: { help: 'also write STAR stories' },
    restore: RESTORE,
    ...REFINE_OPTIONS,
    'dry-run': DRY_RUN,
  },
  async run(shell) {
    const typed = { since: shell.value('from'), until: shell.value('to') };
    const range = parseRange(typed, shell.today, { since: '--from', until: '--to' });
    const request = { range, all: shell.has('all'), star: shell.has('star') };
    const files = await existingFiles(shell);
    if (files.length === 0) return inProject(shell, await shell.project(), request);
    if (shell.has('dry-run')) return inLooseFiles(shell, files, request);

    const project = await shell.project();
    const folders = new Set(files.map(({ path }) => dirname(path)));
    const transcriptFolders = [...project.transcriptFolders, ...folders];
    const only = new Set(files.map(({ path }) => sessionIdOf(path)));
    return inProject(shell, { ...project, transcriptFolders }, { ...request, only });
  },
};

async function existingFiles({ operands, path, readOnlyWorkspace }: Shell): Promise<FileToRead[]> {
  const files: FileToRead[] = [];
  for (const file of new Set(operands.map(path))) {
    const stat = await readOnlyWorkspace.machine.files.stat(file);
    if (!stat) throw new Problem(`${file} does not exist. Give the path of a transcript.`);
    if (stat.isFolder) throw new Problem(`${file} is a folder. Give it with --transcripts or --project.`);
    files.push({ path: file, size: stat.size });
  }
  return files;
}

async function inLooseFiles(
  shell: Shell,
  files: readonly FileToRead[],
  request: DecisionsRequest,
): Promise<Outcome> {
  const context = shell.readOnlyWorkspace;
  const found = await decisionsInFiles(context, files, request);
  const requested = requestedIn(found);
  const outcomes = outcomesOf(found.decisions);
  const ranked = requested.filter(({ sure }) => sure).sort((a, b) => b.significance - a.significance);
  return {
    json: { decisions: requested.map((decision) => asJson(decision, outcomes)) },
    text:
      describeEmpty(
        found.sessions.length,
        found.decisions.filter((each) => each.plan).length + requested.length,
      ) ?? `${listing(ranked, context.calendar)}\n\n${report(found, 'none (dry run)')}`.trimStart(),
  };
}

async function inProject(shell: Shell, project: Project, request: DecisionsRequest): Promise<Outcome> {
  await refineFirst(shell, project, { range: request.range, sessions: request.only && [...request.only] });
  const choices = { restore: shell.has('restore') };
  const isDryRun = shell.has('dry-run');
  const { plan, written } = isDryRun
    ? { plan: await planDecisions(shell.readOnlyWorkspace, project, request, choices), written: [] }
    : await writeDecisions(shell.workspace(), project, request, choices);
  const found = plan.found.map(({ decision }) => decision).sort((a, b) => a.time - b.time);
  // Only the JSON has a status, for which Git must be asked.
  const outcomes = shell.has('json') ? await readOutcomes(shell.readOnlyWorkspace, plan) : outcomesOf([]);
  const findings =
    found.length + plannedPaths(plan).length + reportOf(plan).decisions.filter((each) => each.plan).length;
  return {
    json: {
      decisions: found.map((decision) => asJson(decision, outcomes)),
      planned: plannedPaths(plan),
      written,
    },
    text: describeEmpty(plan.scanned.length, findings) ?? describePlan(plan, isDryRun, choices.restore),
  };
}

function describePlan(plan: DecisionPlan, isDryRun: boolean, isRestoring: boolean): string {
  const { log, star, records, deleted, deletedStories, evidence } = plan;
  const pages = [log?.path, star?.path, records.length > 0 && plural(records.length, 'decision page')].filter(
    Boolean,
  );
  const output = pages.length > 0 ? pages.join(', ') + (isDryRun ? ' (dry run: not written)' : '') : 'none';
  const due = entriesToWrite(plan)
    .sort(byRank)
    .map(({ decision }) => decision);
  const days = daysWithoutNote(plan);
  return [
    isDryRun && listing(due, evidence.calendar),
    report(reportOf(plan), output),
    pages.length === 0 && describeNothingNew([plan]),
    deleted > 0 &&
      !isRestoring &&
      `To write the deleted pages of ${plural(deleted, 'decision')} again, add --restore.`,
    deletedStories > 0 &&
      !isRestoring &&
      `To write ${plural(deletedStories, 'deleted story', 'deleted stories')} again, add --restore.`,
    days.length > 0 &&
      `There is no session note to link to on ${plural(days.length, 'day')}. To write those notes:\n` +
        `  questlog reconstruct --conversations --since ${days[0]} --until ${days.at(-1)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

const listing = (found: readonly Decision[], { dayOf }: Calendar): string =>
  table(found.map((each) => [dayOf(each.time), each.category, each.attribution, shownTitle(each)]));

function report(found: DecisionReport, output: string): string {
  const rows = [...reportRows(found), ['Output', output]];
  return [`## ${REPORT_TITLE}`, '', ...rows.map(([label, value]) => `- **${label}**: ${value}`)].join('\n');
}

function asJson(decision: Decision, { standingOf }: Outcomes) {
  const { id, session, lines, attribution, category, titleBy, confidence, significance, reasons } = decision;
  return {
    id,
    session,
    lines,
    attribution,
    category,
    title: shownTitle(decision),
    titleBy,
    quote: decision.quote.text,
    sure: Boolean(decision.sure),
    // Without a title that stands alone it gets no page, and one that is sure and major does.
    major: deservesPage({ ...decision, sure: true }),
    status: standingOf(decision).status,
    confidence,
    significance,
    reasons,
  };
}
