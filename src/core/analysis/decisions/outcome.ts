import { anyOf, hasCue, passageOf } from '../../language/cues';
import { countShared, keywords } from '../../language/meaning';
import { ownSentences } from '../../language/prose';
import { callsIn, editedFiles, hasEdits, liveTurns } from '../../session/calls';
import type { AgentTurn, Session } from '../../session/session';
import { Exchange } from '../conversation/exchange';
import type { Decision, Quotation } from './decision';
import { quotation } from './finding';
import { changesBack, lineChangesIn } from './reversals';

/** The agent's turns that carried a decision out, through any "go on" and "commit" that decide nothing. */
export function workAfter(exchange: Exchange, decided?: ReadonlySet<Exchange>): AgentTurn[] {
  const turns = [...exchange.response];
  for (let { next } = exchange; next?.isFiller && !decided?.has(next); next = next.next) {
    turns.push(...next.response);
  }
  return turns;
}

/** `gist` holds the words of the decision. */
export function outcomeOf(
  session: Session,
  work: readonly AgentTurn[],
  gist: string,
): Pick<Decision, 'files' | 'commits' | 'result' | 'lineChanges'> {
  const files = filesEditedIn(work);
  const lineChanges = files.length > 0 ? lineChangesIn(callsIn(work)) : undefined;
  const end = work.at(-1)?.time ?? Infinity;
  const later = liveTurns(session).filter(({ time }) => time > end);
  const stands = lineChanges && !changesBack(lineChangesIn(callsIn(later), Infinity), lineChanges);
  return {
    files,
    commits: callsIn(work).flatMap(({ commits }) => commits ?? []),
    result: stands ? reportIn(work, gist) : undefined,
    lineChanges,
  };
}

export const filesEditedIn = (work: readonly AgentTurn[]): string[] => [...new Set(editedFiles(work))];

/** The sentence with which the agent reported its edits, unless it speaks of something else. */
function reportIn(work: readonly AgentTurn[], gist: string): Quotation | undefined {
  const report = work
    .slice(work.findIndex(hasEdits))
    .find(({ text, calls }) => text !== '' && calls.length === 0);
  if (!report) return undefined;
  const opening = ownSentences(report.text.slice(0, 400)).slice(0, 4);
  const sentence = opening.find(
    (words) => words.length >= 25 && /[.!。！]$/.test(words) && !hasCue(passageOf([words]), proposing),
  );
  if (sentence === undefined) return undefined;
  const isOnSubject = countShared(keywords(sentence), keywords(gist)) > 0;
  const saysDone = hasCue(passageOf([sentence]), (pack) => pack.choices.claim);
  return isOnSubject || saysDone ? quotation(report, sentence) : undefined;
}

const proposing = anyOf(
  (pack) => pack.choices.advice,
  (pack) => pack.choices.offer,
);
