import { findCue, findCues, hasCue, splitAtCue } from '../../language/cues';
import { countShared, keywords } from '../../language/meaning';
import { isQuestion } from '../../language/prose';
import type { AgentTurn, UserTurn } from '../../session/session';
import { cutAtWord } from '../../text/wording';
import { isCorrection, pushbackIn } from '../conversation/corrections';
import type { Exchange } from '../conversation/exchange';
import { type Reason, reason } from '../conversation/wording';
import type { Attribution, Decision, Quotation } from './decision';

/** One message that decides something, before it is merged with others on its subject. */
export interface Finding {
  readonly exchange: Exchange;
  readonly attribution: Attribution;
  readonly title: string;
  readonly titleBy: 'user' | 'agent';
  /** The title is that of an option or a proposal, which the user took. */
  readonly isChoice?: true;
  readonly quote: Quotation;
  /** The words that say what was decided, whoever wrote them. */
  readonly gist: string;
  readonly choice?: Quotation;
  readonly context?: Quotation;
  readonly rationale?: Quotation;
  readonly options: Decision['options'];
  readonly reasons: readonly Reason[];
}

const LONGEST_QUOTATION = 500;

/** The words must occur in the turn. */
export function quotation(turn: UserTurn | AgentTurn, words: string): Quotation {
  return {
    text: cutAtWord(words.trim().replace(/^\*\*([^*]+)\*\*$/, '$1'), LONGEST_QUOTATION),
    speaker: turn.role,
    turn: turn.id,
    time: turn.time,
  };
}

/** A rejection is of something offered; feedback is on something done. */
export function attributionOf(exchange: Exchange): Attribution {
  const { isRejection, followsEdits, followsQuestion, passage } = exchange;
  if (isRejection) return 'user-rejected';
  if (!isCorrection(exchange)) {
    const asksForOther =
      followsQuestion && !followsEdits && hasCue(passage, (pack) => pack.decisions.givenUp);
    return asksForOther ? 'user-rejected' : 'user-directed';
  }
  const saysNo = hasCue(passage, (pack) => pack.corrections.denial);
  const isAgainstOffer = followsEdits ? followsQuestion && saysNo : followsQuestion || saysNo;
  if (isAgainstOffer) return 'user-rejected';
  // With no edits to point at, only outspoken words make it feedback.
  const isOutspoken = pushbackIn(exchange).some(({ weight }) => weight >= 3);
  return followsEdits || isOutspoken ? 'user-feedback' : 'user-directed';
}

/** The user's own reason. One that nobody gave is left out. */
export function rationaleOf({ exchange: { turn, passage }, quote }: Finding): Quotation | undefined {
  const note = turn.questions?.find(({ notes, answer }) => notes && notes !== answer)?.notes;
  if (note) return quotation(turn, note);
  const isQuoted = (words: string) => quote.text.includes(words) || words.includes(quote.text);
  // Further away in a long message, it is the reason for something else.
  const isNear = (index: number) => passage.sentences.slice(Math.max(0, index - 1), index + 2).some(isQuoted);
  const { sentence } =
    findCues(passage, reason).find((match) => isNear(match.index) && !isQuestion(match.sentence)) ?? {};
  if (sentence === undefined) return undefined;
  // "Because" opens a reason. Its counterparts in Korean and Japanese close one, so the sentence stays whole.
  const clause = sentence.slice(splitAtCue(sentence, reason)?.before.length);
  const isAside = /^[^(]*\)/.test(clause);
  return quotation(turn, /^[a-z]/i.test(clause) && clause.length >= 16 && !isAside ? clause : sentence);
}

/** What called for the decision: a problem that the user named, the agent's question, or an earlier request. */
export function contextOf({ exchange, context, quote }: Finding): Quotation | undefined {
  if (context) return context;
  for (const find of [problemIn, questionBefore, requestBefore]) {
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
  const question = closing.sentences.findLast((words) => isQuestion(words) && shared(words, subject) >= 1);
  return reply && question !== undefined ? quotation(reply, question) : undefined;
}

function requestBefore({ previous, subject }: Exchange): Quotation | undefined {
  const request = previous?.passage.sentences.slice(0, 2).find((words) => shared(words, subject) >= 2);
  return previous && request !== undefined ? quotation(previous.turn, request) : undefined;
}

const shared = (sentence: string, subject: readonly string[]): number =>
  countShared(keywords(sentence), subject);
