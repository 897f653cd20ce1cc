import { maxBy, memoizeWeak } from '../../collections';
import { parseSubject } from '../../history/subject';
import { splitAtCue } from '../../language/cues';
import { asOrder } from '../../language/english-grammar';
import { countShared, keywords } from '../../language/meaning';
import { isQuestion, ownSentences } from '../../language/prose';
import { hasEdits } from '../../session/calls';
import type { AgentTurn, SessionCommit } from '../../session/session';
import { faultsOf, statesChoice, substanceOf, width } from '../conversation/clarity';
import type { Exchange } from '../conversation/exchange';
import { capitalised, titleOf, withoutLeadIn, withoutMarkup } from '../conversation/title';
import { acceptedPlansIn, planTitle } from '../work/goal';
import type { Decision } from './decision';
import type { Finding } from './finding';

export type Name = Pick<Decision, 'title' | 'titleBy' | 'standsAlone'>;

/** A title, and how well it would serve. */
interface Candidate extends Name {
  readonly merit: number;
}

/** Other people's words must be clearly better than the user's own to replace them. */
const HEAD_START = { user: 0, agent: -1, plan: 0, commit: 0 } as const;
/** More than any other merit can make up for. */
const STANDING_ALONE = 20;
const OPENING = 400;

/** The best title in the evidence: the user's messages, the agent's restatement, its plan or the commit. */
export function nameOf(lead: Finding, subject: readonly Finding[], commits: readonly SessionCommit[]): Name {
  const { exchange } = lead;
  const own = [lead, ...subject].map((finding) => {
    const candidate = candidateOf(finding.title, finding.titleBy, exchange, finding.isChoice);
    return { ...candidate, merit: candidate.merit + (finding === lead ? 1 : 0) + (finding.isChoice ? 3 : 0) };
  });
  const borrowed = [
    ...restatementsIn(exchange).map((title) => candidateOf(title, 'agent', exchange)),
    ...planTitlesIn(exchange).map((title) => candidateOf(title, 'plan', exchange)),
    ...commits
      .slice(0, 2)
      .map(({ subject }) => candidateOf(titleOf(parseSubject(subject).text), 'commit', exchange)),
  ].filter((candidate) => candidate.standsAlone && isAbout(candidate.title, lead));
  const { title, titleBy, standsAlone } = maxBy([...own, ...borrowed], ({ merit }) => merit) ?? {
    ...lead,
    standsAlone: false,
  };
  return { title, titleBy, standsAlone };
}

/** An option that was picked is a choice however it is worded. */
function candidateOf(
  title: string,
  titleBy: Name['titleBy'],
  exchange: Exchange,
  isChoice = false,
): Candidate {
  const standsAlone = faultsOf(title).length === 0 && (isChoice || statesChoice(title));
  const merit = meritOf(title, exchange) + HEAD_START[titleBy] + (standsAlone ? STANDING_ALONE : 0);
  return { title, titleBy, standsAlone, merit };
}

/** A good title is clear, states a choice, and holds the words that both the user and the agent dwell on. */
export function meritOf(title: string, exchange: Exchange): number {
  const words = keywords(title);
  const shareOf = (part: readonly string[], whole: readonly string[]) =>
    countShared(whole, part) / (whole.length || 1);
  const echoed = sharedWordsOf(exchange);
  const faults = faultsOf(title).length;
  return (
    -1.2 * faults +
    (statesChoice(title) ? (faults === 0 ? 2.5 : 1.5) : 0) +
    Math.min(substanceOf(title), 8) * 0.3 +
    Math.min(countShared(words, echoed), 4) * 0.3 +
    shareOf(echoed, words) * 2 +
    shareOf(words, exchange.subject) * 3 -
    Math.max(0, width(title) - 70) / 30
  );
}

/** The user's words that the agent took up. They are what it understood the message to be about. */
const sharedWordsOf = memoizeWeak((exchange: Exchange): string[] => {
  const heard = keywords(
    repliesTo(exchange)
      .map(({ text }) => text.slice(0, OPENING))
      .join('\n'),
  );
  return exchange.subject.filter((word) => heard.includes(word));
});

/** The agent's first words, and those with which it reported its edits. */
function repliesTo({ response }: Exchange): AgentTurn[] {
  const first = response.filter(({ text }) => text !== '').slice(0, 2);
  const edited = response.findIndex(hasEdits);
  const report = response.find(
    ({ text, calls }, index) => edited >= 0 && index > edited && text && !calls.length,
  );
  return [...new Set([...first, report])].filter((turn) => turn !== undefined);
}

/** Where the agent says back what it will do or has done: "Got it, I'll keep tsc for the build". */
function restatementsIn(exchange: Exchange): string[] {
  const said = repliesTo(exchange).flatMap(({ text }) => ownSentences(text.slice(0, OPENING)).slice(0, 3));
  return said
    .filter((sentence) => !isQuestion(sentence))
    .flatMap((sentence) =>
      withoutMarkup(sentence)
        .split(/ [—–-] |: /)
        .slice(0, 2),
    )
    .flatMap((clause) => {
      const bare = withoutLeadIn(clause);
      const rest = splitAtCue(bare, (pack) => pack.titles.announcement)?.after.trim() ?? bare;
      const title = titleOf(asOrder(withoutLeadIn(rest)) ?? rest);
      // In English only an order will do: the agent's other sentences explain more than they settle.
      return asOrder(title) !== undefined || width(title) > title.length ? [capitalised(title)] : [];
    });
}

/** The heading of the plan that the message led to, once the user had accepted it. */
const planTitlesIn = ({ response }: Exchange): string[] =>
  acceptedPlansIn(response)
    .flatMap((plan) => planTitle(plan) ?? [])
    .map(titleOf);

/** A title from elsewhere must be on the user's subject. A reply that names none takes that of the question. */
function isAbout(title: string, { gist, exchange }: Finding): boolean {
  const words = keywords(title).slice(asOrder(title) ? 1 : 0);
  const said = keywords(gist);
  const asked =
    said.length <= 4 && exchange.followsQuestion ? keywords(exchange.closing.sentences.join(' ')) : [];
  const shared = countShared(words, [...said, ...asked]);
  return shared >= 2 && shared * 3 >= words.length;
}
