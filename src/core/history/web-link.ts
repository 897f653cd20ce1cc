import type { Commit, History } from './commit';

/** What stands between a repository's address and a commit's hash. */
const COMMIT_PATHS = new Map([
  ['github.com', 'commit'],
  ['gitlab.com', '-/commit'],
  ['bitbucket.org', 'commits'],
  ['codeberg.org', 'commit'],
  ['gitea.com', 'commit'],
  ['gitee.com', 'commit'],
  ['git.sr.ht', 'commit'],
]);

const URL_FORM = /^(?:https?|ssh|git|git\+ssh):\/\/(?:[^/]*@)?([^/:@]+)(?::\d+)?\/(.+)$/i;
const SCP_FORM = /^(?:[^/:@]+@)?([^/:@]+):\/?(.+)$/;
const PLAIN_PATH = /^[\w~][\w.~-]*(\/(?!\.\.?(\/|$))[\w.~-]+)+$/;
const REMOTE_LIMIT = 2000;

/** Built anew from a known host and a plain path, so that neither credentials nor markup can get through. */
export function webAddressOf(remote: string): string | undefined {
  if (remote.length > REMOTE_LIMIT) return undefined;
  const [, written = '', fullPath = ''] = URL_FORM.exec(remote) ?? SCP_FORM.exec(remote) ?? [];
  const host = written.toLowerCase().replace(/^(www|ssh|altssh)\./, '');
  const path = fullPath.replace(/(\.git)?\/?$/, '');
  return COMMIT_PATHS.has(host) && PLAIN_PATH.test(path) ? `https://${host}/${path}` : undefined;
}

/** Safe as the target of a Markdown link. */
export function commitUrl(
  { repositories }: Pick<History, 'repositories'>,
  commit: Commit,
): string | undefined {
  const web = repositories.find(({ folder }) => folder === commit.repository)?.web;
  return web && `${web}/${COMMIT_PATHS.get(web.split('/')[2] ?? '')}/${commit.hash}`;
}
