import { maxBy } from '../../collections';
import { hasCue } from '../../language/cues';
import { keywords, overlap } from '../../language/meaning';
import { namesCode, technologiesIn } from '../../language/technologies';
import { isCorrection } from '../conversation/corrections';
import type { Exchange } from '../conversation/exchange';
import { titleOf } from '../conversation/title';
import {
  type Reason,
  reasonsThatHold,
  scoreOf,
  type WeighedSentence,
  weighWording,
  type Wording,
} from '../conversation/wording';
import { proposalIn } from './answers';
import type { Decision } from './decision';
import { attributionOf, type Finding, quotation } from './finding';
import { listedOptions, optionNamed, quotedOptions } from './options';
import { stanceOf } from './reversals';

const THRESHOLD = 3;
const PUSHBACK: Reason = { cue: 'pushes back', weight: 1 };
const FEW_WORDS = 120;
const SHORT_MESSAGE = 300;

/** The user says in their own words how the work is to be done. */
export function findStatement(exchange: Exchange): Finding | undefined {
  if (exchange.isFiller) return undefined;
  const wording = weighWording(exchange.passage);
  const reasons = reasonsFor(exchange, wording);
  if (scoreOf(reasons) < THRESHOLD) return undefined;
  const deciding = decidingSentences(wording);
  const sentence = clearestOf(deciding);
  const title = titleOf(sentence);
  const attribution = attributionOf(exchange);
  return {
    exchange,
    attribution,
    title,
    quote: quotation(exchange.turn, spanOf(exchange.turn.text, deciding, sentence)),
    gist: gistOf(deciding),
    options: attribution === 'user-rejected' ? turnedDown(exchange) : optionsAnswered(exchange, title),
    reasons,
  };
}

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

const gistOf = (sentences: readonly WeighedSentence[]): string =>
  sentences.map(({ text }) => text).join('\n');

const isDetailed = (gist: string): boolean => gist.length > FEW_WORDS || keywords(gist).length >= 5;

function answersOneByOne({ turn, reply }: Exchange): boolean {
  const isNumbered = /^\s{0,4}1[.):,] ?\D/.test(turn.text) && /\s[2-4][.):] ?\D/.test(turn.text);
  return isNumbered && (reply?.text.match(/[?？]/g)?.length ?? 0) >= 2;
}

function decidingSentences({ sentences }: Wording): readonly WeighedSentence[] {
  const weighty = sentences.filter(({ weight }) => weight > 0);
  return weighty.length > 0 ? weighty : sentences;
}

/** The sentence that makes the best title: a directive with a subject of its own, and early in the message. */
function clearestOf(sentences: readonly WeighedSentence[]): string {
  const clearest = maxBy(sentences, ({ text, weight, isDirective }, index) => {
    const hasSubject = text.length >= 30 || keywords(text).length >= 2;
    return Math.min(weight, 5) + (isDirective ? 3 : 0) + (hasSubject ? 3 : 0) - index;
  });
  return clearest?.text ?? '';
}

/** A short message whole; of a long one, the deciding sentences if they are close together, else the chief one. */
function spanOf(text: string, deciding: readonly WeighedSentence[], chief: string): string {
  if (text.length <= SHORT_MESSAGE) return text;
  const first = deciding[0]?.text ?? chief;
  const last = deciding.at(-1)?.text ?? chief;
  const span = text.slice(text.indexOf(first), text.lastIndexOf(last) + last.length);
  return span.length <= SHORT_MESSAGE * 1.5 && span.includes(chief) ? span : chief;
}

/** The options that the agent had listed, when the user's own words take up one of them. */
function optionsAnswered({ reply, followsQuestion }: Exchange, title: string): Decision['options'] {
  if (!reply || !followsQuestion) return [];
  const options = listedOptions(reply.text);
  const chosen = optionNamed(options, stanceOf(title).adopted);
  return chosen.length > 0 ? quotedOptions(reply, options, chosen) : [];
}

/** The plan or proposal that the user said no to. */
function turnedDown(exchange: Exchange): Decision['options'] {
  const { work, reply, passage, subject } = exchange;
  const last = work.at(-1);
  const plan = last?.calls.find(({ kind }) => kind === 'plan')?.input;
  const heading = plan && /^#{1,3} +(\S.*)/m.exec(plan)?.[1];
  if (last && heading) return [{ ...quotation(last, heading), chosen: false }];
  const proposal = proposalIn(exchange);
  if (!reply || proposal === undefined) return [];
  // An offer of a next step may be passed over in silence, which does not turn it down.
  const isAnswered =
    hasCue(passage, (pack) => pack.corrections.denial) || overlap(subject, keywords(proposal)) > 0;
  return isAnswered ? [{ ...quotation(reply, proposal), chosen: false }] : [];
}
