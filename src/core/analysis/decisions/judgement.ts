import { hasCue } from '../../language/cues';
import { keywords } from '../../language/meaning';
import { namesCode, technologiesIn } from '../../language/technologies';
import { isCorrection } from '../conversation/corrections';
import type { Exchange } from '../conversation/exchange';
import {
  type Reason,
  reasonsThatHold,
  scoreOf,
  type WeighedSentence,
  weighWording,
  type Wording,
} from '../conversation/wording';

export { attributionOf } from './finding';

const THRESHOLD = 3;
const PUSHBACK: Reason = { cue: 'pushes back', weight: 1 };
const FEW_WORDS = 120;

/** Why the user's own words count as a decision. Empty when they do not. */
export function reasonsToCount(exchange: Exchange): Reason[] {
  const reasons = exchange.isFiller ? [] : reasonsFor(exchange, weighWording(exchange.passage));
  return scoreOf(reasons) >= THRESHOLD ? reasons : [];
}

/** The message states a rule that is meant for all future work. */
export const isLastingRule = ({ passage }: Exchange): boolean =>
  hasCue(passage, (pack) => pack.agent.standingOrder) || hasCue(passage, (pack) => pack.agent.reminder);

/** How likely that is, from 0 to 1. */
export const ruleChance = (exchange: Exchange): number => (isLastingRule(exchange) ? 0.6 : 0.05);

function reasonsFor(exchange: Exchange, wording: Wording): Reason[] {
  const ownReasons = [
    ...wording.reasons,
    ...reasonsThatHold([
      [answersOneByOne(exchange), 'answers the agent’s questions one by one', 2.5],
      [exchange.isRejection && wording.reasons.length > 0, 'turns down what the agent was about to do', 2],
    ]),
  ];
  // Circumstances strengthen what the message says, and never stand alone.
  if (scoreOf(ownReasons) < 1) return [];
  const reasons = [...ownReasons, ...circumstancesOf(exchange, wording)];
  const couldCount = !exchange.isRejection && scoreOf(reasons) + PUSHBACK.weight >= THRESHOLD;
  return couldCount && isCorrection(exchange) ? [...reasons, PUSHBACK] : reasons;
}

function circumstancesOf({ passage, work, followsQuestion }: Exchange, wording: Wording): Reason[] {
  const gist = gistOf(decidingSentences(wording));
  const { sentences } = wording;
  const isScattered = sentences.length >= 4 && sentences.every(({ weight }) => weight < THRESHOLD);
  return reasonsThatHold([
    [technologiesIn(gist).length > 0, 'names a technology', 1],
    [isDetailed(gist), 'goes into detail', 0.5],
    [namesCode(gist), 'names code', 0.5],
    [followsQuestion, 'answers the agent’s question', 0.5],
    [work.length > 0 && passage.sentences.join('').length <= FEW_WORDS, 'replies in a few words', 0.5],
    [isScattered, 'has only scattered cues', -1.5],
    [hasCue(passage, (pack) => pack.decisions.cosmetic), 'is about looks', -1.5],
  ]);
}

const isDetailed = (gist: string): boolean => gist.length > FEW_WORDS || keywords(gist).length >= 5;

function answersOneByOne({ turn, reply }: Exchange): boolean {
  const isNumbered = /^\s{0,4}1[.):,] ?\D/.test(turn.text) && /\s[2-4][.):] ?\D/.test(turn.text);
  return isNumbered && (reply?.text.match(/[?？]/g)?.length ?? 0) >= 2;
}

const gistOf = (sentences: readonly WeighedSentence[]): string =>
  sentences.map(({ text }) => text).join('\n');

function decidingSentences({ sentences }: Wording): readonly WeighedSentence[] {
  const weighty = sentences.filter(({ weight }) => weight > 0);
  return weighty.length > 0 ? weighty : sentences;
}
