// What a shell command and its output show of commits and pull requests, whichever agent ran it. Unmasked.
import type { PullRequest, SessionCommit } from '../session/session';

interface ShellResult {
  readonly text: string;
  readonly isError: boolean;
}

const MAKES_COMMITS = /\b(?:commit|cherry-pick|revert|rebase|merge)\b/;
const COMMIT_LINE = /^\[[^\s\]]{1,250}(?: HEAD)?(?: \([^)\n]{1,40}\))? ([0-9a-f]{7,64})\] ?(.*)$/gm;

const GIT_COMMIT = /(?:^|[\s;&|(])git(?: -[cC] \S{1,300}){0,4} commit\b(?!-)/;
const HEREDOC_SUBJECT = /^[^\n]{0,300}?<<-? ?['"]?\w{1,20}['"]?[^\n]{0,200}\n\s{0,20}(.+)/;
const QUOTED_SUBJECT =
  /^[^\n]{0,300}?\s(?:-[a-z]{0,4}m|--message)[ =]?(?:"((?:[^"\\\n]|\\.){1,1000})|'([^'\n]+))/;
const NOTHING_COMMITTED =
  /nothing (?:added )?to commit|no changes added|^(?:fatal|error):|failed|running in background/im;

/**
 * The commits that a shell command made. A failed command may still have made one before it failed.
 * `reported` is the hash that the agent itself noted, if it did.
 */
export function commitsOf(command: string, result: ShellResult, reported = ''): SessionCommit[] {
  if (reported === '' && !MAKES_COMMITS.test(command)) return [];
  const printed = [...result.text.matchAll(COMMIT_LINE)];
  if (printed.length > 0)
    return printed.map(([, hash = '', subject = '']) => ({ hash, subject: subject.replace(TRAILER, '') }));

  const subject = subjectIn(command);
  if (/^[0-9a-f]{7,64}$/.test(reported)) return [{ hash: reported, subject }];
  const hasSucceeded = !result.isError && !NOTHING_COMMITTED.test(result.text);
  return subject !== '' && hasSucceeded && !command.includes('--dry-run') ? [{ subject }] : [];
}

/** Git prints a trailer as part of the subject where no empty line parts them. */
const TRAILER = / (?:Co-authored|Signed-off)-by: .*/i;

function subjectIn(command: string): string {
  const start = GIT_COMMIT.exec(command);
  if (!start) return '';
  const rest = command.slice(start.index + start[0].length);
  const match = HEREDOC_SUBJECT.exec(rest) ?? QUOTED_SUBJECT.exec(rest);
  return unescaped(match?.[1] ?? match?.[2] ?? '').trim();
}

const OPENS_PULL_REQUEST = /\b(?:gh pr|glab mr) create\b/;
const PULL_REQUEST_URL = /^https?:\/\/[\w.:-]+\/[\w./-]+\/(?:pull|merge_requests)\/(\d{1,9})$/;
const TITLE = /\s(?:-t|--title)[ =](?:"((?:[^"\\\n$`]|\\.){1,500})"|'([^'\n]{1,500})')/;

/** Undefined for any other address. */
export function pullRequestAt(url: string): PullRequest | undefined {
  const number = PULL_REQUEST_URL.exec(url)?.[1];
  return number === undefined ? undefined : { url, number: Number(number) };
}

/** Both programs print the address on a line of its own, also when they refuse because it exists already. */
export function pullRequestsOf(command: string, output: string): PullRequest[] {
  const start = command.search(OPENS_PULL_REQUEST);
  if (start < 0) return [];
  const found = output.split('\n').flatMap((line) => pullRequestAt(line.trim()) ?? []);
  const match = found.length === 1 && !output.includes('already exists') && TITLE.exec(command.slice(start));
  const title = match ? (match[2] ?? unescaped(match[1] ?? '')) : '';
  return title === '' ? found : found.map((request) => ({ ...request, title }));
}

const unescaped = (quoted: string): string => quoted.replace(/\\(["`$])/g, '$1');
