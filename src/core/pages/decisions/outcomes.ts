import type { Decision } from '../../analysis/decisions/decision';
import { type Standing, standingsOf } from '../../analysis/decisions/reversals';
import { proseIn } from '../../analysis/stories/diagnosis';
import { groupBy, maxBy } from '../../collections';
import { type Commit, type History, shortHash } from '../../history/commit';
import { commitsMadeBy } from '../../history/links';
import { findReverts } from '../../history/subject';
import { commitUrl } from '../../history/web-link';
import { anyOf, hasCue, readPassage } from '../../language/cues';
import { countShared, keywords } from '../../language/meaning';
import type { SessionCommit } from '../../session/session';

/** A commit that followed some work: as the repository has it now, or else as the transcript showed it. */
export interface OutcomeCommit extends SessionCommit {
  readonly url?: string;
  readonly body?: string;
  /** The subject of the commit that holds it now, together with others. */
  readonly squashedInto?: string;
  readonly files?: Commit['files'];
  readonly revert?: OutcomeCommit & { readonly time: number };
}

/** A decision, or the fix of a story. */
type Work = Pick<Decision, 'session' | 'time' | 'files' | 'commits'>;

export type DecisionStatus = Standing['status'] | 'reverted';

/** What became of a project's decisions. */
export interface Outcomes {
  readonly commitsOf: (work: Work) => OutcomeCommit[];
  readonly standingOf: (decision: Decision) => Omit<Standing, 'status'> & { readonly status: DecisionStatus };
}

/** Without a `history`, commits are as the transcripts show them, and none is known to be reverted. */
export function outcomesOf(decisions: readonly Decision[], history?: History): Outcomes {
  // What the user dismissed was no decision, so it neither reverses nor is reversed.
  const standings = standingsOf(decisions.filter(({ verdict }) => verdict !== 'dismissed'));
  const commitsOf = history ? commitFinder(history) : ({ commits }: Work) => commits.filter(isNoMerge);
  return {
    commitsOf,
    standingOf(decision) {
      const standing = standings.get(decision.id) ?? { status: 'accepted' };
      const isReverted = standing.status === 'accepted' && areReverted(commitsOf(decision));
      return isReverted ? { ...standing, status: 'reverted' } : standing;
    },
  };
}

export const areReverted = (commits: readonly OutcomeCommit[]): boolean =>
  commits.length > 0 && commits.every(({ revert }) => revert);

function commitFinder(history: History): Outcomes['commitsOf'] {
  const inRepository = commitsMadeBy(history);
  const reverts = new Map(findReverts(history.commits).map(({ reverted, revert }) => [reverted, revert]));
  const bySession = groupBy(history.commits, ({ hash }) => history.links.get(hash)?.session);

  function describe(commit: Commit): OutcomeCommit {
    const { hash, subject, body, files } = commit;
    const revert = reverts.get(commit);
    // Reverting the revert brings the work back.
    const isUndone = revert && !describe(revert).revert;
    return {
      hash: shortHash(hash),
      subject,
      body,
      files,
      url: commitUrl(history, commit),
      revert: isUndone ? { ...describe(revert), time: revert.time } : undefined,
    };
  }

  /** A commit made by hand shows in no transcript, but it holds the files that were edited in response. */
  const madeByHand = ({ session, time, files }: Work) =>
    bySession
      .get(session)
      ?.find((commit) => commit.time >= time && commit.files?.some(({ path }) => files.includes(path)));

  return (work) => {
    const shown = work.commits.filter(isNoMerge).map((made) => {
      const commit = inRepository(work.session, made);
      if (!commit) return made;
      const isPart = !commit.subject.startsWith(made.subject) && commit.body.includes(made.subject);
      // The lines of a squashed commit are those of a whole branch.
      const part = isPart && { subject: made.subject, squashedInto: commit.subject, files: undefined };
      return { ...describe(commit), ...part };
    });
    const byHand = shown.length === 0 && madeByHand(work);
    return byHand ? [describe(byHand)] : distinct(shown);
  };
}

const isNoMerge = ({ subject }: SessionCommit): boolean =>
  !/^Merge (branch|remote|pull request|origin)/.test(subject);

/** Several commits of a session may have been squashed into one. */
const distinct = (commits: readonly OutcomeCommit[]): OutcomeCommit[] => [
  ...new Map(commits.map((commit) => [commit.hash ?? commit.subject, commit])).values(),
];

/** A paragraph with fewer of a subject's content words is about something else in the commit. */
const LEAST_SHARED = 3;
/** A long subject meets any long paragraph in a few words, so more is asked of it, up to this. */
const MOST_SHARED = 8;
/** Most bodies only sum up the change. */
const givesReason = anyOf(
  (pack) => pack.decisions.reason,
  (pack) => pack.decisions.connective,
  (pack) => pack.decisions.alternative,
  (pack) => pack.status.problem,
  (pack) => pack.corrections.negation,
);

/** The reason that the commits' messages give on a subject. A squashed commit has a paragraph for each of its parts. */
export function commitExplanation(
  commits: readonly OutcomeCommit[],
  subject: string,
): { readonly text: string; readonly commit: OutcomeCommit } | undefined {
  const words = keywords(subject);
  const paragraphs = commits.flatMap((commit) =>
    proseIn(commit.body ?? '').map((text) => ({ text, commit, shared: countShared(keywords(text), words) })),
  );
  const least = Math.max(LEAST_SHARED, Math.min(words.length / 2, MOST_SHARED));
  return maxBy(
    paragraphs.filter(({ text, shared }) => shared >= least && hasCue(readPassage(text), givesReason)),
    ({ shared }) => shared,
  );
}
