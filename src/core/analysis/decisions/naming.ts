// A decision's title, from whichever part of the evidence says it best.
import { parseSubject } from '../../history/subject';
import { splitAtCue } from '../../language/cues';
import { asOrder } from '../../language/english-grammar';
import { countShared, keywords } from '../../language/meaning';
import { isQuestion, ownSentences } from '../../language/prose';
import { callsIn } from '../../session/calls';
import type { SessionCommit } from '../../session/session';
import { standsAlone, width } from '../conversation/clarity';
import { type Exchange, repliesTo, REPLY_OPENING } from '../conversation/exchange';
import { capitalised, titleOf, withoutLeadIn, withoutMarkup } from '../conversation/title';
import { acceptedPlansIn, planTitle } from '../work/plans';
import type { Decision } from './decision';
import type { Finding } from './finding';
import { workAfter } from './outcome';
import { bestOf, type TitleCandidate } from './title-rating';

const MOST_COMMITS = 2;
const MOST_TASKS = 6;

export function nameOf(
  lead: Finding,
  commits: readonly SessionCommit[],
): Pick<Decision, 'title' | 'titleBy' | 'standsAlone'> {
  const borrowed = bestOf(borrowedTitles(lead, commits), lead.exchange);
  const { title, titleBy, standsAlone } = borrowed && borrowed.merit > lead.name.merit ? borrowed : lead.name;
  return { title, titleBy, standsAlone };
}

/** What the agent called it afterwards: in its reply, its plan, its task list or its commits. */
export function borrowedTitles(lead: Finding, commits: readonly SessionCommit[]): TitleCandidate[] {
  const { exchange } = lead;
  // The work that follows several answers could be about any of them.
  if ((exchange.turn.questions?.length ?? 0) > 1 || workAfter(exchange).length === 0) return [];
  const titled = (form: string, titleBy: TitleCandidate['titleBy'], texts: readonly string[]) =>
    texts.map((text) => ({ title: titleOf(text), titleBy, form }));
  const plans = acceptedPlansIn(exchange.response).flatMap((plan) => planTitle(plan) ?? []);
  const tasks = callsIn(exchange.response).flatMap(({ tasks = [] }) => tasks.map(({ text }) => text));
  const subjects = commits.slice(0, MOST_COMMITS).map(({ subject }) => parseSubject(subject).text);
  return [
    ...restatementsIn(exchange),
    ...titled('the heading of a plan', 'plan', plans),
    ...titled('a task', 'agent', [...new Set(tasks)].slice(0, MOST_TASKS)),
    ...titled('the subject of a commit', 'commit', subjects),
  ].filter(({ title }) => standsAlone(title) && isAbout(title, lead));
}

/** Where the agent says back what it will do or has done: "Got it, I'll keep tsc for the build". */
function restatementsIn(exchange: Exchange): TitleCandidate[] {
  return repliesTo(exchange).flatMap(({ text }, index) =>
    ownSentences(text.slice(0, REPLY_OPENING))
      .slice(0, 3)
      .filter((sentence) => !isQuestion(sentence))
      .flatMap(clausesOf)
      .flatMap((clause) => {
        const bare = withoutLeadIn(clause);
        const rest = splitAtCue(bare, (pack) => pack.titles.announcement)?.after.trim() ?? bare;
        const title = capitalised(titleOf(asOrder(withoutLeadIn(rest)) ?? rest));
        const form = index === 0 ? 'the agent’s first reply' : 'a later reply';
        // In English only an order will do: the agent's other sentences explain more than they settle.
        return asOrder(title) || width(title) > title.length
          ? [{ title, titleBy: 'agent', form } as const]
          : [];
      }),
  );
}

/** What stands between two dashes is an aside, and may name the very thing that is to go. */
const clausesOf = (sentence: string): string[] =>
  withoutMarkup(sentence)
    .replace(/ [—–] [^—–]+ [—–] /, ' ')
    .split(/ [—–-] |: /)
    .slice(0, 2);

/** A title from elsewhere must be on the user's subject. A reply that names none takes that of the question. */
function isAbout(title: string, { gist, quote, isChoice, exchange }: Finding): boolean {
  const words = keywords(title).slice(asOrder(title) ? 1 : 0);
  const said = keywords(gist);
  // Of a message on several matters, the page quotes one.
  if (!isChoice && quote.text !== exchange.turn.text && countShared(words, keywords(quote.text)) === 0)
    return false;
  const asked =
    said.length <= 4 && exchange.followsQuestion ? keywords(exchange.closing.sentences.join(' ')) : [];
  const shared = countShared(words, [...said, ...asked]);
  return shared >= Math.min(2, said.length) && shared > 0 && shared * 4 >= words.length;
}
