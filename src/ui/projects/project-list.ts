import type { Settings } from '../../core/formats/settings';
import type { Project } from '../../core/projects/project';
import { plural } from '../../core/text/wording';
import { describeSessions, type Survey } from '../../workflows/projects/survey';
import { addBadge, showFolded } from '../parts/messages';

/** Adds a project, or puts it in the place of the one that was called `formerSlug`. */
export function withProject(settings: Settings, project: Project, formerSlug = project.slug): Settings {
  const index = settings.projects.findIndex(({ slug }) => slug === formerSlug);
  return {
    ...settings,
    projects: index < 0 ? [...settings.projects, project] : settings.projects.with(index, project),
    removedProjects: settings.removedProjects.filter((slug) => slug !== project.slug),
  };
}

/** The slug is remembered, or the project's pages in the vault would bring it back. */
export const withoutProject = (settings: Settings, { slug }: Project): Settings => ({
  ...settings,
  projects: settings.projects.filter((project) => project.slug !== slug),
  removedProjects: [...new Set([...settings.removedProjects, slug])],
});

export const describeNotesFolder = ({ notesFolder }: Project): string =>
  notesFolder ? `${notesFolder}/` : 'the vault’s top folder';

/** A project's folders and what they hold. */
export function showSurvey(el: HTMLElement, survey: Survey, { withNotesFolder = true } = {}): void {
  const { project, missingFolders } = survey;
  el.empty();
  el.addClass('questlog-survey');
  for (const folder of [...project.repositories, ...project.transcriptFolders]) {
    const line = el.createDiv({ text: `${folder} ` });
    if (missingFolders.includes(folder)) addBadge(line, 'Not on this machine', { isWarning: true });
  }
  const notes = withNotesFolder ? ` · notes in ${describeNotesFolder(project)}` : '';
  el.createDiv({ text: describeSessions(survey) + notes });
}

export function showTranscriptFolders(el: HTMLElement, { foundIn }: Survey): void {
  showFolded(el, `Transcripts in ${plural(foundIn.length, 'folder')}`, foundIn);
}
