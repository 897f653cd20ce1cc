import { type Decision, deservesPage } from '../../analysis/decisions/decision';
import { groupBy } from '../../collections';
import { type Change, writtenFiles } from '../../history/change';
import type { Commit } from '../../history/commit';
import { keywords, overlap } from '../../language/meaning';
import { inline, wikilink } from '../../text/quote';
import { cutAtWord, shownTitle } from '../../text/wording';
import { type Citations, quotation } from './citations';
import type { Evidence, Work } from './evidence';
import type { PlanView, Statement, ThemeView } from './view';

const MOST_DECISIONS = 6;
/** Minor decisions only fill a list up to this length. */
const FEW_DECISIONS = 3;
const BRIEF = 160;
/** How many commits after a revert are searched for what took its place. */
const REPLACEMENT_REACH = 20;

/** The vault path of a decision's page, if it has one. */
export type PageFinder = (decision: Decision) => string | undefined;

/** The user's weightiest decisions and all that have a page, then reverts that another approach followed. */
export function keyDecisions(
  work: Work,
  done: readonly ThemeView[],
  evidence: Evidence,
  cite: Citations,
  pageOf: PageFinder,
): Statement[] {
  const told = done.flatMap(({ items }) => items.flatMap(({ text, reason }) => [text, reason])).join('\n');
  const isTold = ({ quote }: Decision) => told.includes(inline(cutAtWord(quote.text, BRIEF)));
  const readable = work.decisions.filter((decision) => decision.standsAlone);
  const weightiest = [...new Map(readable.map((decision) => [decision.title, decision])).values()]
    .filter((decision) => deservesPage(decision) || !isTold(decision))
    .sort((a, b) => b.significance - a.significance)
    .slice(0, MOST_DECISIONS)
    .filter((decision, rank) => rank < FEW_DECISIONS || deservesPage(decision));
  const said = work.decisions
    .filter((decision) => weightiest.includes(decision) || pageOf(decision))
    .map((decision) =>
      statementOf(decision, !isTold(decision) && speaksForItself(decision), cite, pageOf(decision)),
    );
  return [
    ...said,
    ...work.changes.flatMap((_, index) => changeOfApproach(work.changes, index, evidence, cite)),
  ];
}

/** "Yes" and "the second one" do not, and a long message would be cut. */
const speaksForItself = ({ quote, title, titleBy }: Decision): boolean =>
  titleBy === 'user' && quote.text.length <= BRIEF && overlap(keywords(title), keywords(quote.text)) === 1;

const WORDED_BY: Readonly<Record<Decision['titleBy'], string>> = {
  user: '',
  agent: 'the agent’s wording',
  plan: 'the plan’s wording',
  commit: 'the commit’s wording',
};

function statementOf(
  decision: Decision,
  isQuoted: boolean,
  cite: Citations,
  page: string | undefined,
): Statement {
  const source = [
    cite.turn({ ...decision, ...decision.quote }),
    !decision.modelWritten && WORDED_BY[decision.titleBy],
    page && wikilink(page, 'decision page'),
  ];
  return {
    text: isQuoted ? quotation(decision.quote.text) : inline(shownTitle(decision)),
    source: source.filter(Boolean).join(' · '),
  };
}

export function planViews({ planned }: Work, cite: Citations): PlanView[] {
  // A plan that opens a fresh session is in the one that proposed it too.
  return [...groupBy(planned, ({ plan }) => plan ?? '')].map(([plan, decisions]) => ({
    title: quotation(plan, BRIEF),
    source: decisions[0] ? cite.turn({ ...decisions[0], ...decisions[0].quote }) : '',
    choices: [...new Set(decisions.map((decision) => inline(shownTitle(decision))))].map((text) => ({
      text,
    })),
  }));
}

function changeOfApproach(
  changes: readonly Change[],
  index: number,
  { reverts }: Evidence,
  cite: Citations,
): Statement[] {
  const found = reverts.get(changes[index]?.commit.hash ?? '');
  if (!found) return [];
  const { revert, subject } = found;
  const replacement = changes
    .slice(index + 1, index + 1 + REPLACEMENT_REACH)
    .filter(({ commit }) => !reverts.has(commit.hash) && commit.subject !== subject)
    .find(
      ({ commit, words }) => sharesFile(revert, commit) || overlap(words, keywords(subject)) >= 0.5,
    )?.commit;
  if (!replacement) return [];
  const text = `Reverted ${quotation(subject, BRIEF)}, then ${quotation(replacement.subject, BRIEF)}`;
  return [{ text, source: `${cite.commit(revert)}, ${cite.commit(replacement)}` }];
}

function sharesFile(a: Commit, b: Commit): boolean {
  const paths = new Set(writtenFiles(a).map(({ path }) => path));
  return writtenFiles(b).some(({ path }) => paths.has(path));
}
