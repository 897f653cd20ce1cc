import type { Settings } from '../../core/formats/settings';
import { isInsideVault, isValidSlug, type Project } from '../../core/projects/project';
import { nameKey, WINDOWS_DEVICE } from '../../core/text/file-name';
import { plural } from '../../core/text/wording';
import { describeSessions, type Survey } from '../../workflows/projects/survey';
import { folderFault } from '../parts/controls';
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

type Faults = Readonly<Record<keyof Project, string | undefined>>;

/** What keeps a project from being saved beside the others, by field. A folder that this machine lacks does not. */
export function faultsOf(project: Project, others: readonly Project[]): Faults {
  const { repositories, transcriptFolders } = project;
  const hasSource = repositories.length + transcriptFolders.length > 0;
  return {
    slug: slugFault(project.slug, others),
    repositories: hasSource
      ? repositories.map(folderFault).find(Boolean)
      : 'Give a repository or a transcript folder.',
    transcriptFolders: transcriptFolders.map(folderFault).find(Boolean),
    notesFolder: notesFolderFault(project.notesFolder, others),
  };
}

function slugFault(slug: string, others: readonly Project[]): string | undefined {
  if (!isValidSlug(slug)) return 'Use letters, digits, spaces, dots and hyphens: the name becomes a folder.';
  const namesake = others.find((other) => nameKey(other.slug) === nameKey(slug));
  return namesake && `There is a project called ${namesake.slug} already.`;
}

function notesFolderFault(folder: string, others: readonly Project[]): string | undefined {
  if (!isInsideVault(folder)) return 'Give a folder inside the vault, such as Notes.';
  const isUnfit = (name: string) => /^\.|[. ]$|[:*?"<>|#^[\]]/.test(name) || WINDOWS_DEVICE.test(name);
  const unfit = folder.split('/').find(isUnfit);
  if (unfit)
    return `"${unfit}" would be hidden, break links or be refused by some systems. Choose another name.`;
  const rival = others.find((other) => nameKey(other.notesFolder) === nameKey(folder));
  return rival && `${rival.slug} keeps its notes there. Each project needs a folder of its own.`;
}
