import { WINDOWS_DEVICE } from '../text/file-name';

/** Folders on the machine are stored with `~`; one that this machine lacks is passed over. */
export interface Project {
  readonly slug: string;
  /** A session belongs to the project when it began in one of these, or in one of their worktrees. */
  readonly repositories: readonly string[];
  /** Folders whose transcripts all belong to the project, such as those of an old location. */
  readonly transcriptFolders: readonly string[];
  /** Relative to the vault; empty when the vault is the notes folder. */
  readonly notesFolder: string;
}

/** A project with this slug shares the folder. Pages are told apart by their properties. */
export const REVIEWS_FOLDER = 'Questlog/Reviews';

export const projectFolder = ({ slug }: Project): string => `Questlog/${slug}`;
export const questsFolder = (project: Project): string => `${projectFolder(project)}/Quests`;
export const decisionsFolder = (project: Project): string => `${projectFolder(project)}/Decisions`;
export const stateFile = (project: Project): string => `${projectFolder(project)}/state.md`;

/** A slug names a folder on every system and sits inside links. */
export const isValidSlug = (slug: string): boolean =>
  /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_. -]{0,79}$/u.test(slug) &&
  !/[. ]$/.test(slug) &&
  !WINDOWS_DEVICE.test(slug);

/** PAI's rule, except that a name in another script keeps its letters where PAI would keep nothing. */
export function slugFor(folderName: string): string {
  const hyphenate = (outside: RegExp) =>
    folderName.normalize('NFC').toLowerCase().replace(outside, '-').slice(0, 80).replace(/^-|-$/g, '');
  const slug = hyphenate(/[^a-z0-9]+/g) || hyphenate(/[^\p{L}\p{M}\p{N}]+/gu);
  return isValidSlug(slug) ? slug : [slug, 'project'].filter(Boolean).join('-');
}

export const isInsideVault = (path: string): boolean =>
  !/^([\\/~]|[a-z]:)/i.test(path) && !path.split(/[\\/]/).includes('..');

/** Joins parts of a vault path, of which the first may be empty for the vault's root. */
export const vaultPath = (...parts: readonly string[]): string => parts.filter(Boolean).join('/');

/** `./Work\Notes/` is `Work/Notes`. */
export const tidyVaultPath = (typed: string): string =>
  vaultPath(...typed.split(/[\\/]/).filter((part) => part !== '.'));
