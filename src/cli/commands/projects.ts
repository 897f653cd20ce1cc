import { plural } from '../../core/text/wording';
import { searchedFolders } from '../../store/roots';
import { discoverProjects } from '../../workflows/projects/discover';
import { describeSessions, type Survey, surveyProject } from '../../workflows/projects/survey';
import type { Command } from '../shell/command';
import { table } from '../shell/terminal';

export const projects: Command = {
  name: 'projects',
  summary: 'List the projects of the vault and of this machine',
  options: {},
  async run(shell) {
    const workspace = shell.readOnlyWorkspace;
    const found = shell.has('project') ? [await shell.project()] : await discoverProjects(workspace);
    const surveys: Survey[] = [];
    for (const project of found) surveys.push(await surveyProject(workspace, project));

    const nothing = `No projects found in ${searchedFolders(workspace).join(', ')}. Name your Claude folder with --transcripts DIR.`;
    return {
      json: { projects: surveys.map(({ project, ...rest }) => ({ ...project, ...rest })) },
      text:
        surveys.length > 0
          ? [...surveys.map(describe), plural(surveys.length, 'project')].join('\n\n')
          : nothing,
    };
  },
};

function describe(survey: Survey): string {
  const { project, missingFolders, foundIn } = survey;
  const rows = (label: string, folders: readonly string[]) =>
    [...new Set(folders)].map((folder) => [
      label,
      missingFolders.includes(folder) ? `${folder} (missing)` : folder,
    ]);
  return `${project.slug}: ${describeSessions(survey)}\n${table([
    ...rows('repository', project.repositories),
    ...rows('transcripts', [...project.transcriptFolders, ...foundIn]),
    ...rows('notes', [project.notesFolder || '(the vault itself)']),
  ])}`;
}
