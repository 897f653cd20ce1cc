/** Folders as text, whichever system wrote them. */

const QUOTED = /^(["'“‘])(.*)["'”’]$/s;
const ANY_HOME = /^(?:\/(?:home|users)\/[^/]+|\/root|[a-z]:\/users\/[^/]+)(?=\/|$)/i;

/** A path as it was typed or pasted: perhaps quoted, with a trailing slash, or dragged into a terminal. */
export function cleanPath(typed: string): string {
  const path = typed.trim().replace(QUOTED, '$2').trim();
  const unescaped = /^[~/](?!\\)/.test(path) ? path.replace(/\\([ ()&'])/g, '$1') : path;
  return withoutTrailingSlashes(unescaped);
}

function withoutTrailingSlashes(path: string): string {
  const rootLength = /^[a-z]:/i.test(path) ? 3 : 1;
  let end = path.length;
  while (end > rootLength && '/\\'.includes(path.charAt(end - 1))) end--;
  return path.slice(0, end);
}

export const expandHome = (path: string, home: string): string =>
  cleanPath(path).replace(/^~(?=[\\/]|$)/, () => home);

export function collapseHome(path: string, home: string): string {
  const isBelowHome = home.length > 1 && contains(pathKey(home), pathKey(path.slice(0, home.length + 1)));
  return isBelowHome ? `~${path.slice(home.length).replaceAll('\\', '/')}` : path;
}

/** One spelling for each folder: Windows and WSL each have a name for the other's files. For comparing only. */
export function pathKey(path: string): string {
  const key = withoutTrailingSlashes(path.normalize('NFC'))
    .replaceAll('\\', '/')
    .replace(/^\/\/\?\//, '')
    .replace(/^\/\/wsl(?:\$|\.localhost)\/[^/]+/i, '')
    .replace(/^\/mnt\/([a-z])(?=\/|$)/, '$1:');
  return /^[a-z]:/i.test(key) ? key.toLowerCase() : key;
}

const WSL_DISTRIBUTION = /^[\\/]{2}wsl(?:\$|\.localhost)[\\/][^\\/]+/i;

/**
 * A folder that a transcript records, as this machine reaches it. Under WSL the record says `/home/me/app`,
 * and only the path by which Windows reads the transcript names the distribution.
 */
export function reachableFolder(recorded: string, transcriptPath: string): string {
  const distribution = WSL_DISTRIBUTION.exec(transcriptPath)?.[0];
  if (!distribution || !/^\/(?!\/)/.test(recorded)) return recorded;
  const [mount, drive] = /^\/mnt\/([a-z])(?:\/|$)/.exec(recorded) ?? [];
  const path =
    mount && drive ? `${drive.toUpperCase()}:/${recorded.slice(mount.length)}` : distribution + recorded;
  return path.replaceAll('/', '\\');
}

/** The same place under another machine's home folder gives the same text. */
export const homeRelative = (key: string): string => key.replace(ANY_HOME, '~');

export const contains = (folderKey: string, key: string): boolean =>
  key === folderKey || key.startsWith(`${folderKey}/`);

export const folderName = (path: string): string => withoutTrailingSlashes(path).split(/[\\/]/).at(-1) ?? '';

/** The name that Claude Code gives the transcript folder of a working folder. Many folders share one. */
export const transcriptFolderName = (path: string): string =>
  path.normalize('NFC').replace(/[^A-Za-z0-9]/g, '-');

const BESIDE_OR_INSIDE = /^(.+?)(?:\/\.claude\/|\/\.?|[-._])worktrees\/[^/]+/;
const KEPT_BY_CODEX = /^~\/\.codex\/worktrees\/[^/]+\/([^/]+)/;
const KEPT_BY_A_TOOL =
  /^~\/(?:conductor\/workspaces|\.[^/]+\/worktrees|\.claude-worktrees|\.?worktrees)\/([^/]+)\/[^/]+/;

/**
 * Git forgets a worktree that was removed, but tools lay worktrees out in known ways:
 * `app/.claude/worktrees/fix`, `app-worktrees/fix`, `conductor/workspaces/app/fix`. Both arguments are path keys, with the home folder as `~`.
 */
export const looksLikeWorktreeOf = (repository: string, folder: string): boolean =>
  BESIDE_OR_INSIDE.exec(folder)?.[1] === repository ||
  KEPT_BY_A_TOOL.exec(folder)?.[1] === folderName(repository) ||
  KEPT_BY_CODEX.exec(folder)?.[1] === folderName(repository);

export const folderFault = (folder: string): string | undefined =>
  /^([\\/]|~([\\/]|$)|[a-z]:)/i.test(folder)
    ? undefined
    : `"${folder}" is not a full path. Start it with ~, / or a drive letter.`;
