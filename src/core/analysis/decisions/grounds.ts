import { findCue, findCues, readPassage, sentenceHas, splitAtCue } from '../../language/cues';
import { countShared, keywords } from '../../language/meaning';
import { isQuestion, ownSentences } from '../../language/prose';
import { reason } from '../conversation/wording';
import { type Exchange, REPLY_OPENING } from '../conversation/exchange';
import { acceptedPlansIn, planPurpose } from '../work/plans';
import type { Quotation } from './decision';
import { type Finding, planQuotation, quotation } from './finding';
import { isQuestionOfSubstance, listedOptions } from './options';
import { workAfter } from './outcome';

const OPTION_LABEL = /(?<![\w.#-])[A-E1-5](?![\w-]|\.\d)/g;
const SHORTEST_ARGUMENT = 70;
/** A longer sentence runs on into other matters. */
const LONGEST_REASON = 400;
const FEW_WORDS = 5;

/** Why it was decided: the user's own reason, else the agent's argument that the user went along with. */
export function rationaleOf(findings: readonly Finding[]): Quotation | undefined {
  return [usersReason, agentsReason]
    .flatMap((find) => findings.map(find))
    .find((words) => words !== undefined);
}

function usersReason({ exchange: { turn, passage }, name, context }: Finding): Quotation | undefined {
  const asked = turn.questions?.find(({ question }) => question.startsWith(context?.text.slice(0, 40) ?? ''));
  if (asked?.notes && asked.notes !== asked.answer) return quotation(turn, asked.notes);
  // The reason in one answer is not that of another.
  if (!name.sentence && (turn.questions?.length ?? 0) > 1) return undefined;
  const chief = Math.max(0, passage.sentences.indexOf(name.sentence?.text ?? ''));
  // In any other sentence it is the reason for something else, unless that only goes on with "because".
  const isForIt = ({ index, sentence }: { index: number; sentence: string }) =>
    index === chief || (index === chief + 1 && splitAtCue(sentence, reason)?.before === '');
  const { sentence } =
    findCues(passage, reason).find((match) => isForIt(match) && !isQuestion(match.sentence)) ?? {};
  if (sentence === undefined || sentence.length > LONGEST_REASON) return undefined;
  // "Because" opens a reason. Its counterparts in Korean and Japanese close one, so the sentence stays whole.
  const clause = sentence.slice(splitAtCue(sentence, reason)?.before.length);
  const isAside = /^[^(]*\)/.test(clause);
  return quotation(turn, /^[a-z]/i.test(clause) && clause.length >= 16 && !isAside ? clause : sentence);
}

/** Only where the user took the agent's option or proposal: an argument for something else is not the reason. */
function agentsReason({ exchange, choice, options }: Finding): Quotation | undefined {
  const taken = options.find(({ chosen }) => chosen) ?? choice;
  const reply = replyWith(exchange, taken);
  if (!reply || !taken) return undefined;
  const { sentences } = readPassage(reply.text);
  const label = listedOptions(reply.text).find(({ name }) => name.includes(taken.text))?.label;
  const isForIt = (sentence: string) => {
    if (!sentenceHas(sentence, (pack) => pack.choices.advice)) return false;
    if (/^If /.test(sentence)) return false;
    const labels = sentence.match(OPTION_LABEL)?.map((named) => named.toLowerCase()) ?? [];
    if (label !== undefined && labels.length > 0) return labels[0] === label;
    const fit = (text: string) => shared(sentence, keywords(text));
    return fit(taken.text) >= 2 && options.every(({ text, chosen }) => chosen || fit(text) < fit(taken.text));
  };
  const at = sentences.findLastIndex(
    (sentence) => !taken.text.includes(sentence) && !choice?.text.includes(sentence) && isForIt(sentence),
  );
  const [advice = '', next = ''] = at < 0 ? [] : sentences.slice(at);
  // "I recommend B." leaves its argument to the next sentence of the paragraph.
  const sentence =
    advice.length >= SHORTEST_ARGUMENT || !reply.text.includes(`${advice} ${next}`)
      ? advice
      : `${advice} ${next}`;
  return sentence.length >= SHORTEST_ARGUMENT && !isQuestion(sentence)
    ? quotation(reply, sentence)
    : undefined;
}

const replyWith = (exchange: Exchange | undefined, words: Quotation | undefined): Exchange['reply'] =>
  exchange && words && exchange.reply?.id !== words.turn
    ? replyWith(exchange.previous, words)
    : exchange?.reply;

/** What called for the decision: a problem that the user named, the agent's question, or the purpose of its plan. */
export function contextOf({ exchange, context, quote }: Finding): Quotation | undefined {
  if (context) return context;
  for (const find of [problemIn, questionBefore, purposeOfPlan]) {
    const words = find(exchange);
    if (words && !quote.text.includes(words.text)) return words;
  }
  return undefined;
}

function problemIn({ turn, passage }: Exchange): Quotation | undefined {
  const problem = findCue(passage, (pack) => pack.status.problem);
  return problem && quotation(turn, problem.sentence);
}

function questionBefore(exchange: Exchange): Quotation | undefined {
  if (!exchange.followsQuestion) return undefined;
  const { reply, closing, subject } = exchange;
  // A longer message meets any question in one word.
  const least = subject.length <= FEW_WORDS ? 1 : 2;
  const question = closing.sentences.findLast(
    (words) => isQuestionOfSubstance(words) && shared(words, subject) >= least,
  );
  return reply && question !== undefined ? quotation(reply, question) : undefined;
}

const shared = (sentence: string, subject: readonly string[]): number =>
  countShared(keywords(sentence), subject);

/** Why the plan that carried the decision out was needed. */
function purposeOfPlan({ response, subject }: Exchange): Quotation | undefined {
  const turn = response.find((other) => acceptedPlansIn([other]).length > 0);
  const purpose = turn ? planPurpose(acceptedPlansIn([turn])[0] ?? '') : '';
  return turn && shared(purpose, subject) >= 2 && !/[:：]$/.test(purpose)
    ? planQuotation(turn, purpose)
    : undefined;
}

/** The sentence in which the agent says back what it has understood. It often names what the user only pointed at. */
export function replyTo({ exchange, gist }: Finding): Quotation | undefined {
  const turn = workAfter(exchange).find(({ text }) => text !== '');
  const subject = keywords(gist);
  const sentence = ownSentences(turn?.text.slice(0, REPLY_OPENING) ?? '')
    .slice(0, 3)
    .find((words) => /[.!。！]$/.test(words) && shared(words, subject) >= 2);
  return turn && sentence !== undefined ? quotation(turn, sentence) : undefined;
}
