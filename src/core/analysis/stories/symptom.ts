// How a problem was first put, by the user or in a plan.
import { maxBy } from '../../collections';
import { findCue, hasCue, readPassage, sentenceHas } from '../../language/cues';
import { sharedKeywords, statusOf } from '../../language/meaning';
import { isQuestion, ownSentences, withoutDocument, withoutProgramsAdvice } from '../../language/prose';
import type { Turn } from '../../session/session';
import { shorten } from '../../text/wording';
import { tellingSentences } from '../conversation/plain-text';
import type { Quotation } from '../decisions/decision';
import { planPurpose, planTitle } from '../work/plans';
import { runOf } from './diagnosis';

/** Texts with this many content words in common are on one subject. */
export const SAME_SUBJECT = 3;
const MOSTLY_OWN = 0.8;
export const ERROR_LINE =
  /^.{0,80}(?:(?:Error|Exception|[Ww]arning):|\b(?:error(?:\[\w{1,9}\]| TS\d{1,5})?|fatal|panic):|ERR!) ?\S.{15,}/m;
const MOST = { sentences: 3, errorLength: 200 };

/** What was wrong and what was asked for. */
export interface Statement {
  readonly symptom?: Quotation;
  /** A line of the error that the user pasted. */
  readonly error?: string;
  /** What the user asked for besides. */
  readonly task?: Quotation;
  /** The heading of the plan that was carried out. */
  readonly plan?: string;
}

/** "Still charged twice" shows that "Checkout charges twice" was the report of a fault. */
export function isRepeatedBy(later: Turn | undefined, { role, text }: Turn): boolean {
  const complaint = later && role === 'user' && complaintIn(later);
  if (!complaint) return false;
  const [only = '', second] = ownSentences(text);
  return second === undefined && !isQuestion(only) && sharedKeywords(complaint, only) >= 2;
}

export const namesFault = (text: string): boolean => statusOf(text).problems.length > 0;
export const touchesOnFault = (text: string): boolean =>
  hasCue(readPassage(text), ({ topics }) => topics.problem);
export const complaintIn = ({ role, text }: Turn) =>
  role === 'user'
    ? findCue(readPassage(text), ({ corrections }) => corrections.persists)?.sentence
    : undefined;

/** The symptom is the sentence that names the fault or, failing that, the one that the cause answers best. */
export function statedProblem(opening: Turn, next?: Turn, cause?: Quotation): Statement {
  const typed = withoutDocument(opening.text);
  const sentences = ownSentences(typed);
  // Stray lines of a pasted log or script pass for sentences, and share many words with the cause.
  const hasPaste = sentences.join(' ').length < typed.length * MOSTLY_OWN;
  const isRepeated = isRepeatedBy(next, opening);
  function fit(sentence: string): number {
    const shared = sharedKeywords(sentence, cause?.text);
    if (isRepeated || namesFault(sentence)) return shared + SAME_SUBJECT;
    if (hasPaste || isQuestion(sentence) || /^[!-~]+$/.test(sentence)) return 0;
    return touchesOnFault(sentence) ? shared + 2 : shared;
  }
  const best = sentences.indexOf(maxBy(sentences, fit) ?? '');
  const from = fit(sentences[best] ?? '') >= SAME_SUBJECT ? best : sentences.length;
  const isRequest = (sentence: string) => sentenceHas(sentence, ({ decisions }) => decisions.request);
  const following = sentences.slice(from + 1, from + MOST.sentences);
  const firstRequest = following.findIndex(isRequest);
  // The next item of a list is another matter.
  const described = following
    .slice(0, firstRequest < 0 ? undefined : firstRequest)
    .filter((sentence) => !/\n\s*(?:[-*]|\d+\.) $/.test(typed.slice(0, typed.indexOf(sentence))));
  const symptom = sentences[from] && (runOf(typed, [sentences[from], ...described]) || sentences[from]);
  const isAsked = (sentence: string) =>
    !symptom?.includes(sentence) &&
    (sentence === following[firstRequest] || sharedKeywords(sentence, cause?.text) >= SAME_SUBJECT) &&
    isRequest(sentence);
  const error = ERROR_LINE.exec(typed)?.[0].replace(/^\W+/, '');
  const isAnnounced = /[:：]$/.test(symptom ?? '');
  const isNews =
    error && !symptom?.includes(error.slice(-40)) && (isAnnounced || sharedKeywords(error, cause?.text) >= 2);
  return {
    symptom: quote(opening, symptom && shorten(symptom, 2 * MOST.errorLength)),
    error: isNews ? shorten(error, MOST.errorLength) : undefined,
    task: quote(opening, tellingSentences(withoutProgramsAdvice(typed)).find(isAsked)),
  };
}

export function plannedProblem(plan: Turn): Statement {
  const purpose = ownSentences(planPurpose(plan.text));
  return { symptom: quote(plan, runOf(plan.text.replaceAll('**', ''), purpose)), plan: planTitle(plan.text) };
}

export function quote({ id, role, time }: Turn, text: string | undefined): Quotation | undefined {
  if (!text) return undefined;
  const speaker = role === 'user' ? 'user' : 'agent';
  return { text, speaker, source: role === 'event' ? 'plan' : undefined, turn: id, time };
}
