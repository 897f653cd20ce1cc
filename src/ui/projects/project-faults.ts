import { folderFault } from '../../core/projects/paths';
import { isInsideVault, isValidSlug, type Project } from '../../core/projects/project';
import { nameKey, WINDOWS_DEVICE } from '../../core/text/file-name';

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
