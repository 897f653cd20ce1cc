import { type Decision, isSignificant } from '../../analysis/decisions/decision';
import { type Change, writtenFiles } from '../../history/change';
import type { Commit } from '../../history/commit';
import { keywords, overlap } from '../../language/meaning';
import { wikilink } from '../../text/quote';
import { type Citations, quotation } from './citations';
import type { Evidence, Work } from './evidence';
import type { Statement } from './view';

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
  evidence: Evidence,
  cite: Citations,
  pageOf: PageFinder,
): Statement[] {
  const distinct = [...new Map(work.decisions.map((decision) => [wordsOf(decision), decision])).values()];
  const weightiest = distinct
    .toSorted((a, b) => b.significance - a.significance)
    .slice(0, MOST_DECISIONS)
    .filter((decision, rank) => rank < FEW_DECISIONS || isSignificant(decision));
  const said = work.decisions
    .filter((decision) => weightiest.includes(decision) || pageOf(decision))
    .map((decision) => decisionStatement(decision, cite, pageOf(decision)));
  return [
    ...said,
    ...work.changes.flatMap((_, index) => changeOfApproach(work.changes, index, evidence, cite)),
  ];
}

function decisionStatement(decision: Decision, cite: Citations, page: string | undefined): Statement {
  const turn = cite.turn({ ...decision, turn: decision.quote.turn, time: decision.quote.time });
  return { text: wordsOf(decision), source: page ? `${turn} · ${wikilink(page, 'decision page')}` : turn };
}

/** "Yes" and "the second one" need what they answered, which is marked as the agent's. */
function wordsOf({ quote, choice, context }: Decision): string {
  const said = quotation(quote.text);
  const isAnswer = context?.speaker === 'agent' && context.turn === quote.turn;
  if (isAnswer) return `The agent asked ${quotation(context.text, BRIEF)} You answered ${said}`;
  return choice?.speaker === 'agent' ? `${said}, to the agent’s ${quotation(choice.text, BRIEF)}` : said;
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
