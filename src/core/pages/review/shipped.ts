import { type Change, changeOf } from '../../history/change';
import type { Commit } from '../../history/commit';
import { commitUrl } from '../../history/web-link';
import type { Evidence } from '../notes/evidence';
import type { Place } from './left-off';
import { type WeekTheme, weekThemes } from './themes';

export interface ShippedTheme extends Omit<WeekTheme, 'changes'> {
  /** The most newsworthy first. */
  readonly commits: readonly ShippedCommit[];
}

export interface ShippedCommit {
  /** Its subject, without prefixes and ticket numbers. */
  readonly text: string;
  /** Empty when only a transcript shows the commit, and not its hash. */
  readonly hash: string;
  readonly url?: string;
  /** The turn that made it. */
  readonly place?: Place;
}

/** Those of Git's history or, where none could be read, those that the sessions show. Oldest first. */
export function commitsIn({ history, sessions }: Evidence): readonly Commit[] {
  if (history.repositories.length > 0) return history.commits;
  const traced = [...sessions.values()].flatMap(({ trace }) => trace.commits);
  // An amended commit shows more than once.
  const distinct = new Map(traced.map((made) => [`${made.session} ${made.subject}`, made]));
  const unknown = { repository: '', author: { name: '', email: '' }, body: '', isMerge: false };
  return [...distinct.values()]
    .filter(({ subject, isCopy }) => !isCopy && subject !== '' && !subject.startsWith('Merge '))
    .map(({ hash = '', subject, time }) => ({ ...unknown, hash, subject, time }))
    .sort((a, b) => a.time - b.time);
}

/** A commit that was reverted within the same days has not shipped, and neither has its revert. */
export function shippedThemes(commits: readonly Commit[], evidence: Evidence): ShippedTheme[] {
  const undone = new Set<Commit>();
  for (const commit of commits.toReversed()) {
    const reverted = evidence.reverts.get(commit.hash)?.reverted;
    if (reverted && commits.includes(reverted) && !undone.has(commit)) undone.add(commit).add(reverted);
  }
  const changes = commits.filter((commit) => !undone.has(commit)).map(changeOf);
  return weekThemes(changes).map(({ changes: own, ...theme }) => ({
    ...theme,
    commits: own.map((change) => shippedCommit(change, evidence)),
  }));
}

function shippedCommit({ commit, subject }: Change, { history, sessions }: Evidence): ShippedCommit {
  const { hash, time } = commit;
  const { session = '', turn } = history.links.get(hash) ?? {};
  return {
    text: subject.text || commit.subject || '(no subject)',
    hash,
    url: commitUrl(history, commit),
    place: turn && { session, turn, time, questPath: sessions.get(session)?.questPath },
  };
}

/** A subject that only repeats the start of a weightier one says nothing new. */
export function leadingCommits({ commits }: ShippedTheme, most: number): ShippedCommit[] {
  const isFirst = ({ text }: ShippedCommit, index: number) =>
    commits.findIndex((other) => `${other.text} `.startsWith(`${text} `)) === index;
  return commits.filter(isFirst).slice(0, most);
}
