import { memoizeWeak } from '../../collections';
import { parseSubject } from '../../history/subject';
import { isFiller } from '../../language/meaning';
import { commitsIn, liveTurns } from '../../session/calls';
import type { Session, Turn } from '../../session/session';
import { cut, shorten } from '../../text/wording';
import { faultsOf, statesChoice } from '../conversation/clarity';
import { gist, plain, tellingSentences } from '../conversation/plain-text';
import { titleOf } from '../conversation/title';
import { acceptedPlansIn, isPlan, planTitle } from './plans';

const LONGEST_GOAL = 120;
const FIRST_REQUESTS = 4;

/**
 * What a session set out to do, in one line: its title, else its opening plan or request.
 * Where those words mean nothing alone, the work names it: a plan, a pull request, a commit or a later request.
 */
export const goalOf = memoizeWeak((session: Session): string => {
  if (session.title) return shorten(plain(session.title), LONGEST_GOAL);
  const opening =
    openingOf(session) ?? session.turns.find(({ role, text }) => role !== 'event' && text !== '');
  if (!opening) return 'Untitled session';
  if (isPlan(opening)) return headline(opening);
  for (const goal of goalsIn(session, opening)) if (isClear(goal)) return goal;
  return headline(opening) || 'Untitled session';
});

/** Best first, and no further than asked. */
function* goalsIn(session: Session, opening: Turn): Generator<string> {
  const turns = liveTurns(session);
  yield* requestTitlesIn(opening);
  yield* acceptedPlansIn(turns).map((plan) => gist(planTitle(plan) ?? '', LONGEST_GOAL));
  const pullRequests = turns.flatMap((turn) => (turn.role === 'agent' ? (turn.pullRequests ?? []) : []));
  const commits = commitsIn(turns).filter(({ subject }) => !/^(?:Merge |Revert ")/.test(subject));
  for (const line of [
    ...pullRequests.map(({ title }) => title ?? ''),
    ...commits.map(({ subject }) => subject),
  ]) {
    yield titleOf(parseSubject(line).text);
  }
  const requests = turns.filter((turn) => turn.role === 'user' && turn.via !== 'answer' && turn !== opening);
  for (const request of requests.slice(0, FIRST_REQUESTS)) yield* requestTitlesIn(request);
}

/** A request often follows a sentence or two of background. */
function requestTitlesIn(turn: Turn): string[] {
  const titles = tellingSentences(cut(turn.text, 700)).slice(0, 4).map(titleOf);
  return [...titles.filter(statesChoice), headline(turn)];
}

/** Unlike a decision, a session may well be a question, an errand or an order of two words. */
const isClear = (goal: string): boolean =>
  faultsOf(goal).every(
    (fault) => ['question', 'errand', 'long'].includes(fault) || (fault === 'thin' && statesChoice(goal)),
  );

/** The turn that set the session's task. */
export const openingOf = ({ turns }: Session): Turn | undefined =>
  turns.find((turn) => isPlan(turn) || (turn.role === 'user' && !turn.abandoned && !isFiller(turn.text)));

function headline(turn: Turn): string {
  const title = isPlan(turn) ? planTitle(turn.text) : undefined;
  return title ? gist(title, LONGEST_GOAL) : titleOf(gist(turn.text, 3 * LONGEST_GOAL, 30));
}
