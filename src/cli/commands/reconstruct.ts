import { posix } from 'node:path';
import { tickedNotes } from '../../core/pages/notes/draft';
import type {
  Hold,
  NotesPlan,
  NotesRequest,
  NotesResult,
  PlannedNote,
  Skip,
  WriteChoices,
} from '../../core/pages/notes/plan';
import {
  describeEmpty,
  describeQuestFiles,
  describeReading,
  describeSkip,
} from '../../core/pages/notes/summary';
import { plural } from '../../core/text/wording';
import { parseRange } from '../../core/time/parse-range';
import { planNotes } from '../../workflows/plan-notes';
import { writeNotes } from '../../workflows/write-notes';
import { refuseBoth } from '../shell/arguments';
import { type Command, DRY_RUN } from '../shell/command';
import { REFINE_OPTIONS, refineFirst } from '../shell/refining';
import type { Shell } from '../shell/shell';
import { table } from '../shell/terminal';

const DEFAULT_DAYS = 7;
const FLAG_FOR: Readonly<Record<Hold['kind'], string>> = { covered: 'anyway', deleted: 'restore' };

export const reconstruct: Command = {
  name: 'reconstruct',
  summary: 'Write session notes from transcripts and Git history',
  options: {
    days: { value: 'N', help: `today and the N days before it; default ${DEFAULT_DAYS}` },
    since: { value: 'DATE', help: 'from this day on' },
    until: { value: 'DATE', help: 'up to this day; default today' },
    all: { help: 'every day since the project began' },
    conversations: { help: 'also write work without commits, from the conversation alone' },
    anyway: { help: 'also write work that another note covers' },
    restore: { help: 'write notes again that you deleted' },
    'local-folder': { help: 'agree to a notes folder in the repository, beside PAI’s central one' },
    commit: { help: 'commit the new notes' },
    ...REFINE_OPTIONS,
    'dry-run': DRY_RUN,
  },
  async run(shell) {
    const request = requestOf(shell);
    const choices: WriteChoices = {
      anyway: (['covered', 'deleted'] as const).filter((kind) => shell.has(FLAG_FOR[kind])),
      commit: shell.has('commit'),
      localFolder: shell.has('local-folder'),
    };
    const [workspace, project] = [shell.workspace(), await shell.project()];
    await refineFirst(shell, project, { range: request.range });
    const isDryRun = shell.has('dry-run');
    const result = isDryRun
      ? asIfWritten((await planNotes(workspace, project, request)).choose(choices))
      : await writeNotes(workspace, project, request, choices);
    return {
      json: { project: project.slug, dryRun: isDryRun, ...asJson(result) },
      text: describe(result, isDryRun),
    };
  },
};

function requestOf(shell: Shell): NotesRequest {
  const { has, value, today } = shell;
  const start = ['days', 'since'].find(has);
  if (start) refuseBoth(shell, 'all', start);
  const days = start || has('all') ? value('days') : DEFAULT_DAYS;
  return {
    range: parseRange({ days, since: value('since'), until: value('until') }, today),
    conversations: has('conversations'),
  };
}

const asIfWritten = (plan: NotesPlan): NotesResult => ({
  plan,
  written: tickedNotes(plan),
  commitReport: [],
});

const isHeld = (note: PlannedNote): note is PlannedNote & { hold: Hold } =>
  !note.place && note.hold !== undefined;

function skipsOf({ notes, skips }: NotesPlan): Skip[] {
  const held = notes.filter(isHeld).map(({ day, hold }) => ({ day, reason: hold.reason }));
  const distinct = new Map([...held, ...skips].map((skip) => [describeSkip(skip), skip]));
  return [...distinct.values()].sort((a, b) => a.day.localeCompare(b.day));
}

function asJson({ plan, written, commitReport }: NotesResult): object {
  return {
    notes: written.map(({ number, day, title, path, commitCount, sessionCount, isInProgress }) => ({
      number,
      date: day,
      title,
      path,
      commits: commitCount,
      sessions: sessionCount,
      inProgress: isInProgress,
    })),
    skipped: skipsOf(plan).map(({ day, until, hours, reason }) => ({ date: day, until, hours, reason })),
    read: plan.read,
    questFiles: plan.questFiles,
    cautions: plan.cautions.map(({ text }) => text),
    commit: commitReport,
  };
}

function describe({ plan, written, commitReport }: NotesResult, isDryRun: boolean): string {
  const rows = written.map(({ path, isInProgress }) => [
    posix.basename(path, '.md'),
    `→ ${posix.dirname(path)}/${isInProgress ? ' (in progress)' : ''}`,
  ]);
  const headline = `${isDryRun ? 'Would reconstruct' : 'Reconstructed'} ${plural(written.length, 'session note')}`;
  const questFiles = describeQuestFiles(plan);
  const paragraphs = [
    written.length > 0 ? [`${headline}:`, table(rows)] : [`${headline}. ${describeEmpty(plan)}`],
    skipsOf(plan).map((skip) => `Skipped: ${describeSkip(skip)}`),
    [
      describeReading(plan.read),
      questFiles && `${isDryRun ? 'Would keep' : 'Kept'} ${questFiles}`,
      ...commitReport,
    ],
    [...plan.cautions.map(({ text }) => text), ...hintsFor(plan, isDryRun)],
  ];
  return paragraphs
    .map((lines) => lines.filter(Boolean).join('\n'))
    .filter(Boolean)
    .join('\n\n');
}

function hintsFor({ notes, skips, cautions, read }: NotesPlan, isDryRun: boolean): string[] {
  const holds = new Set(notes.filter(isHeld).map(({ hold }) => hold.kind));
  const hints: [boolean, string][] = [
    [skips.some((skip) => skip.hasConversation), '--conversations also writes the work without commits.'],
    [holds.has('covered'), '--anyway also writes the work that other notes cover.'],
    [holds.has('deleted'), '--restore writes the deleted notes again.'],
    [
      isDryRun && cautions.some(({ kind }) => kind === 'local-folder'),
      '--local-folder agrees to that folder.',
    ],
    [read.commits + read.sessions === 0, '--days N, --since DATE and --all reach further back.'],
  ];
  return hints.filter(([applies]) => applies).map(([, hint]) => hint);
}
