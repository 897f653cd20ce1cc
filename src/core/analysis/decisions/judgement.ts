// Whether a message decides something, whose decision it is, and how sure we are.
import { maxBy, memoizeWeak, sumBy } from '../../collections';
import { anyOf, hasCue, passageOf, readPassage, sentenceHas } from '../../language/cues';
import { isQuestion } from '../../language/prose';
import { technologiesIn } from '../../language/technologies';
import { callsIn, hasEdited } from '../../session/calls';
import { isCorrection } from '../conversation/corrections';
import type { Exchange } from '../conversation/exchange';
import { sampleOf } from '../conversation/features';
import { weighWording } from '../conversation/wording';
import { chancesOf, namesThatHold, type Reason, reasonsFor, type Sample, THRESHOLDS } from '../weights/model';
import { findAnswer, findApproval } from './answers';
import { topicsIn } from './category';
import type { Attribution } from './decision';
import type { Finding } from './finding';
import { workAfter } from './outcome';
import { findPick } from './picks';

export interface Judgement {
  readonly attribution: Attribution;
  /** The chance that the message is a decision. */
  readonly confidence: number;
  readonly sure: boolean;
  readonly reasons: readonly Reason[];
}

const USER_ATTRIBUTIONS = ['user-directed', 'user-feedback', 'user-rejected'] as const;

/** The answer, pick or approval that a message is, if it takes up words of the agent's. */
export const choiceIn = memoizeWeak((exchange: Exchange): Finding | undefined =>
  exchange.turn.via === 'answer' ? findAnswer(exchange) : (findPick(exchange) ?? findApproval(exchange)),
);

/** Undefined for a message that most likely decides nothing. */
export function judge(exchange: Exchange): Judgement | undefined {
  if (!mayDecide(exchange)) return undefined;
  const sample = decisionSampleOf(exchange);
  const chances = chancesOf('decision', sample);
  const isApproval = choiceIn(exchange)?.attribution === 'claude-proposed';
  const confidence = isApproval ? 1 - chances.none : sumBy(USER_ATTRIBUTIONS, (label) => chances[label]);
  if (!isApproval && confidence < THRESHOLDS.decision) return undefined;
  const attribution = isApproval ? 'claude-proposed' : attributionOf(exchange);
  return {
    attribution,
    confidence: Math.round(confidence * 100) / 100,
    sure: confidence >= THRESHOLDS.sureDecision && mayBeSure(exchange),
    reasons: reasonsFor('decision', attribution, sample),
  };
}

/** A rejection is of something offered; feedback is on something done. */
export function attributionOf(exchange: Exchange): (typeof USER_ATTRIBUTIONS)[number] {
  if (exchange.isRejection) return 'user-rejected';
  if (exchange.work.length === 0 || choiceIn(exchange)) return 'user-directed';
  const sample = decisionSampleOf(exchange);
  const has = (feature: string) => sample.features.includes(feature);
  const saysNo = has('turns down an offer') || (has('says that it is wrong') && has('follows a discussion'));
  if (saysNo && !exchange.followsEdits && isCorrection(exchange)) return 'user-rejected';
  const chances = chancesOf('decision', sample);
  const possible = has('objects to finished work') ? USER_ATTRIBUTIONS.slice(1) : USER_ATTRIBUTIONS;
  return maxBy(possible, (label) => chances[label]) ?? 'user-directed';
}

/** The chance that the message states a rule that is meant for all future work. */
export const ruleChance = (exchange: Exchange): number => chancesOf('rule', sampleOf(exchange)).yes;

export function decisionSampleOf(exchange: Exchange): Sample {
  const { features, terms } = sampleOf(exchange);
  const choice = choiceIn(exchange);
  const isAnswer = exchange.turn.via === 'answer';
  const chosen = choice?.options.some((option) => option.chosen) === true;
  const choices = namesThatHold({
    'answers a question about the work': isAnswer && choice !== undefined,
    'picks one of the agent’s options': chosen,
    'picks from a list in the reply': chosen && !isAnswer,
    'approves the agent’s proposal': choice?.attribution === 'claude-proposed',
    'takes the agent’s recommendation': hasCue(exchange.passage, (pack) => pack.choices.recommended),
  });
  return { features: [...features, ...choices, ...(choice ? featuresOfChoice(choice) : [])], terms };
}

/** "2" says nothing itself. It decides as much as the option that it stands for. */
function featuresOfChoice({ gist, name }: Finding): string[] {
  const [passage, chosen] = [readPassage(gist), passageOf([name.title])];
  return [
    ...topicsIn(passage, 'makes a choice on'),
    ...namesThatHold({
      'chooses a next step': hasCue(chosen, nextStep),
      'chooses what the agent recommended': hasCue(passage, (pack) => pack.choices.advice),
      'chooses among technologies': technologiesIn(gist).length > 0,
      'chooses a way of doing it': weighWording(passage).reasons.some(({ weight }) => weight >= 2),
    }),
  ];
}

const nextStep = anyOf(
  (pack) => pack.decisions.errand,
  (pack) => pack.conversation.routine,
);

/** The user took a rewound message back, did not word a suggested one, and wrote nothing of a pasted one. */
export function mayDecide(exchange: Exchange): boolean {
  const { via, abandoned, suggested } = exchange.turn;
  if (abandoned ?? suggested) return false;
  return choiceIn(exchange) !== undefined || (via !== 'answer' && !exchange.isFiller);
}

/** However it is worded, a question that was not taken up, a bug report or an errand is no order. */
export function mayBeSure(exchange: Exchange): boolean {
  if (choiceIn(exchange)) return true;
  const has = (feature: string) => sampleOf(exchange).features.includes(feature);
  const { sentences } = exchange.passage;
  if (sentences.length > 0 && sentences.every(asks) && exchange.response.length > 0)
    return has('is met with agreement') || isActedOn(exchange);
  if (sentences.some(isQuestion) && has('is met with a no')) return false;
  const reportsOrSends = exchange.reportsFailure || has('sends the agent on an errand');
  return !reportsOrSends || has('says how the work is to be done');
}

/** People often leave out the question mark. */
const asks = (sentence: string): boolean =>
  isQuestion(sentence) || sentenceHas(sentence, (pack) => pack.titles.asking);

const isActedOn = (exchange: Exchange): boolean =>
  !hasCue(exchange.reaction, (pack) => pack.corrections.denial) &&
  callsIn(workAfter(exchange)).some((call) => hasEdited(call) || call.kind === 'plan');
