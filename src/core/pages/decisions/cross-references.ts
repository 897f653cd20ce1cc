import type { Decision } from '../../analysis/decisions/decision';
import { findReversals } from '../../analysis/decisions/reversals';
import { groupBy } from '../../collections';
import { type Commit, type History, shortHash } from '../../history/commit';
import { commitsMadeBy } from '../../history/links';
import { findReverts } from '../../history/subject';
import { commitUrl } from '../../history/web-link';
import type { SessionCommit } from '../../session/session';
import { inline, wikilink } from '../../text/quote';
import { shownTitle } from '../../text/wording';
import { entriesIn, type Entry } from './entries';
import type { DecisionPlan } from './plan';

/** Where a decision leads. Links are safe Markdown, and empty where they would be dead. */
export interface CrossReferences {
  readonly noteLink: (decision: Decision, alias?: string) => string;
  readonly turnLink: (decision: Decision) => string;
  readonly pageLink: (decision: Decision, alias: string) => string;
  readonly commitsOf: (decision: Decision) => OutcomeCommit[];
  /** The earlier decision, as a link to the best place that tells it. */
  readonly reverses: (decision: Decision) => string;
  /** The later decision, as text: its page is written after this one, and links back. */
  readonly reversedBy: (decision: Decision) => string;
}

/** `quests` has the vault path of each quest file that is there, by session. */
export function crossReferences(
  plan: DecisionPlan,
  history: History,
  quests: ReadonlyMap<string, string>,
): CrossReferences {
  const { written, calendar, noteOf } = plan.evidence;
  const planned = new Map(plan.records.map(({ entry, path }) => [entry.decision.id, path]));
  const { earlier, later } = reversalsIn(plan);

  function pageLink(decision: Decision, alias: string): string {
    const path = planned.get(decision.id) ?? written.pageOf(decision);
    return path ? wikilink(path, alias) : '';
  }

  function turnLink({ session, quote }: Decision, alias = `Turn ${quote.turn}`): string {
    const path = quests.get(session);
    return path ? wikilink(path, alias, quote.turn) : '';
  }

  function bestLink(decision: Decision): string {
    const title = shownTitle(decision);
    const logged = written.find('log', decision);
    const logLink = logged && wikilink(logged.path, title, `^${logged.blockId}`);
    return pageLink(decision, title) || logLink || turnLink(decision, title) || inline(title);
  }

  const dated = (decision: Decision | undefined, name: (decision: Decision) => string) =>
    decision ? `${name(decision)} (${calendar.dayOf(decision.time)})` : '';
  return {
    pageLink,
    turnLink: (decision) => turnLink(decision),
    noteLink({ session, time }, alias) {
      const note = noteOf(session, time);
      return note?.path ? wikilink(note.path, alias ?? unnumbered(note.name)) : '';
    },
    commitsOf: outcomeFinder(history),
    reverses: ({ id }) => dated(earlier.get(id), bestLink),
    reversedBy: ({ id }) => dated(later.get(id), (decision) => inline(shownTitle(decision))),
  };
}

/** PAI renumbers notes, and link repair leaves aliases as they are. */
const unnumbered = (name: string): string => name.replace(/^\d{3,7}( - |_)/, '');

/** By decision id. What the user unticked was no decision, so it neither reverses nor is reversed. */
function reversalsIn({ evidence: { facts, verdicts }, found }: DecisionPlan) {
  const ticks = new Map(found.map(({ decision, isTicked }) => [decision.id, isTicked]));
  const isWanted = ({ decision: { id } }: Entry) => ticks.get(id) ?? verdicts.get(id)?.wanted ?? true;
  const decisions = entriesIn(facts)
    .filter(isWanted)
    .map(({ decision }) => decision);
  const earlier = findReversals(decisions);
  const later = new Map(decisions.map((decision) => [earlier.get(decision.id)?.id, decision]));
  return { earlier, later };
}

/** A commit that followed a decision: as the repository has it now, or else as the transcript showed it. */
export interface OutcomeCommit extends SessionCommit {
  readonly url?: string;
  readonly files?: Commit['files'];
  readonly revert?: OutcomeCommit & { readonly time: number };
}

function outcomeFinder(history: History): (decision: Decision) => OutcomeCommit[] {
  const inRepository = commitsMadeBy(history);
  const reverts = new Map(findReverts(history.commits).map(({ reverted, revert }) => [reverted, revert]));
  const bySession = groupBy(history.commits, ({ hash }) => history.links.get(hash)?.session);

  function describe(commit: Commit): OutcomeCommit {
    const { hash, subject, files } = commit;
    const revert = reverts.get(commit);
    // Reverting the revert brings the work back.
    const isUndone = revert && !describe(revert).revert;
    return {
      hash: shortHash(hash),
      subject,
      files,
      url: commitUrl(history, commit),
      revert: isUndone ? { ...describe(revert), time: revert.time } : undefined,
    };
  }

  /** A commit made by hand shows in no transcript, but it holds the files that were edited in response. */
  const madeByHand = ({ session, time, files }: Decision) =>
    bySession
      .get(session)
      ?.find((commit) => commit.time >= time && commit.files?.some(({ path }) => files.includes(path)));

  return (decision) => {
    const shown = decision.commits.filter(isWork).map((made) => {
      const commit = inRepository(decision.session, made);
      return commit ? describe(commit) : made;
    });
    const byHand = shown.length === 0 && madeByHand(decision);
    return byHand ? [describe(byHand)] : distinct(shown);
  };
}

const isWork = ({ subject }: SessionCommit): boolean =>
  !/^Merge (branch|remote|pull request|origin)/.test(subject);

/** Several commits of a session may have been squashed into one. */
export const distinct = (commits: readonly OutcomeCommit[]): OutcomeCommit[] => [
  ...new Map(commits.map((commit) => [commit.hash ?? commit.subject, commit])).values(),
];
