import { Problem } from '../../core/problem';
import type { Project } from '../../core/projects/project';
import { plural } from '../../core/text/wording';
import type { Workspace } from '../../ports/workspace';
import { searchedFolders } from '../../store/roots';
import { catchUp, type CatchUpOptions, type CatchUpReport } from '../../workflows/catch-up';
import { discoverProjects } from '../../workflows/projects/discover';
import { NoProject } from '../../workflows/projects/resolve';
import { describeSessions, type Survey, surveyProject } from '../../workflows/projects/survey';
import { projectsOfVault } from '../../workflows/projects/vault-projects';
import { refuseBoth } from '../shell/arguments';
import { type Command, DRY_RUN, type Outcome, RESTORE } from '../shell/command';
import { REFINE_OPTIONS, refineAll } from '../shell/refining';
import type { Shell } from '../shell/shell';
import { table, tell } from '../shell/terminal';

export const sync: Command = {
  name: 'sync',
  summary: 'Catch up: keep every session, and write the notes and decision pages that are due',
  options: {
    ...REFINE_OPTIONS,
    'no-refine': { help: 'write the pages without waiting for your model' },
    'dry-run': DRY_RUN,
    'quests-only': { help: 'keep quest files and write no page' },
    restore: RESTORE,
    codex: { help: 'let Codex’s sessions join from now on' },
    'no-codex': { help: 'leave Codex’s sessions out from now on' },
    all: { help: 'also take every other project that has sessions on this machine' },
  },
  async run(shell) {
    refuseBoth(shell, 'refine', 'no-refine');
    refuseBoth(shell, 'all', 'project');
    refuseBoth(shell, 'codex', 'no-codex');
    const dryRun = shell.has('dry-run');
    const options = {
      dryRun,
      pages: !shell.has('quests-only'),
      restore: shell.has('restore'),
      refiner: refinerOf(shell),
    };
    const workspace = withCodexAnswer(shell);
    let projects: Project[];
    try {
      projects = shell.has('all')
        ? (await projectsWithSessions(workspace)).map(({ project }) => project)
        : await shell.projects();
    } catch (error) {
      if (!(error instanceof NoProject)) throw error;
      projects = [];
    }
    if (projects.length === 0) return offerProjects(workspace, dryRun);

    const reports = await catchUp(workspace, projects, options);
    const problems = reports.filter(({ problem }) => problem);
    for (const { project, problem } of problems) tell(`questlog: ${project}: ${problem}`);
    return {
      json: { dryRun, projects: reports },
      text: reports.map((report) => describe(report, dryRun)).join('\n\n'),
      failed:
        problems.length > 0 || (shell.has('refine') && reports.some(({ waitsForModel }) => waitsForModel)),
    };
  },
};

/** Undefined leaves it to this device's standing consent. */
function refinerOf(shell: Shell): CatchUpOptions['refiner'] {
  if (!shell.has('refine')) return shell.has('no-refine') ? false : undefined;
  return (project) => ({ since: 0, refine: (sessions) => refineAll(shell, project, { sessions }) });
}

function describe(report: CatchUpReport, dryRun: boolean): string {
  const { project, sessions, quests, notes, decisions } = report;
  const { inProgress, deleted, doubtful, held, waitsForModel, codexWaiting, problem } = report;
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
    waitsForModel && 'To write them without the model, run questlog sync --no-refine.',
    codexWaiting &&
      `Found ${plural(codexWaiting, 'Codex session')}. Add --codex once to let them join, or --no-codex to leave them out.`,
    doubtful &&
      `Left out: ${plural(doubtful, 'note')} whose commits may be reworded ones. See questlog reconstruct --anyway.`,
    inProgress > 0 && `Waiting: ${plural(inProgress, 'work block')} still in progress.`,
    deleted > 0 && `Left out: ${plural(deleted, 'page')} that you deleted. Add --restore to write again.`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** The vault's own projects, and the others that the user has not removed from it. */
async function projectsWithSessions(workspace: Workspace): Promise<Survey[]> {
  const own = new Set((await projectsOfVault(workspace)).map(({ slug }) => slug));
  const surveys: Survey[] = [];
  for (const project of await discoverProjects(workspace))
    surveys.push(await surveyProject(workspace, project));
  return surveys.filter(
    ({ project: { slug }, sessions }) =>
      own.has(slug) || (sessions > 0 && !workspace.settings.removedProjects.includes(slug)),
  );
}

async function offerProjects(workspace: Workspace, dryRun: boolean): Promise<Outcome> {
  const found = await projectsWithSessions(workspace);
  if (found.length === 0) {
    throw new Problem(
      `No sessions were found in ${searchedFolders(workspace).join(', ')}. Name your agent’s folder with --transcripts DIR, or a repository with --project DIR.`,
    );
  }
  return {
    json: {
      dryRun,
      projects: [],
      found: found.map(({ project, sessions }) => ({ project: project.slug, sessions })),
    },
    text: [
      `This vault has no project yet. Found ${plural(found.length, 'project')} on this machine:`,
      table(found.map((survey) => [survey.project.slug, describeSessions(survey)])),
      'Take them all with `questlog sync --all`, or one with `questlog sync --project NAME`.',
    ].join('\n'),
  };
}

/** The command line changes no settings, so state.md remembers the answer for each project. */
function withCodexAnswer({ has, workspace }: Shell): Workspace {
  const { settings } = workspace();
  return {
    ...workspace(),
    settings: { ...settings, codex: has('codex') || (has('no-codex') ? false : settings.codex) },
  };
}
