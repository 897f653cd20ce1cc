import { anyOf, hasCue, passageOf } from '../../language/cues';
import { countShared, keywords } from '../../language/meaning';
import { ownSentences } from '../../language/prose';
import { hasEdits } from '../../session/calls';
import type { AgentTurn, ToolCall } from '../../session/session';
import { Exchange } from '../conversation/exchange';
import type { Decision, Quotation } from './decision';
import { quotation } from './finding';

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
  work: readonly AgentTurn[],
  gist: string,
): Pick<Decision, 'files' | 'commits' | 'result'> {
  const files = filesEditedIn(work);
  return {
    files,
    commits: changingCalls(work).flatMap(({ commits }) => commits ?? []),
    result: files.length > 0 ? reportIn(work, gist) : undefined,
  };
}

export function filesEditedIn(work: readonly AgentTurn[]): string[] {
  const edited = changingCalls(work).filter(
    ({ edits, target }) => edits && !target.includes('.claude/plans/'),
  );
  return [...new Set(edited.map(({ target }) => target))];
}

const changingCalls = (work: readonly AgentTurn[]): ToolCall[] =>
  work.flatMap(({ calls }) =>
    calls.filter(({ edits, commits, status }) => status === 'ok' && (edits ?? commits)),
  );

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
