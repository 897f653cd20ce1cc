import { memoizeWeak } from '../../collections';
import { anyOf, type Cue, findCue, hasCue } from '../../language/cues';
import { keywords, overlap } from '../../language/meaning';
import { hasEdits } from '../../session/calls';
import type { Session, TurnId } from '../../session/session';
import { oneLine, shorten } from '../../text/wording';
import { type Exchange, exchangesOf } from './exchange';
import { type Reason, reasonsThatHold, scoreOf } from './wording';

/** A message in which the user pushes back on what the agent did or proposed. */
interface Correction {
  readonly turn: TurnId;
  /** The agent's turns that it answers. */
  readonly refs: readonly TurnId[];
  readonly evidence: string;
  /** A doubtful correction is shown as doubtful, and counts as a normal turn. */
  readonly sure: boolean;
}

const THRESHOLD = 3;
const FEW_KEYWORDS = 3;
const REQUEST_LENGTH = 500;

const alternative: Cue = (pack) => pack.decisions.alternative;
const prohibition: Cue = (pack) => pack.decisions.prohibition;

const unexpected = anyOf(
  (pack) => pack.corrections.negation,
  (pack) => pack.corrections.symptom,
);

const WORDING: readonly (Reason & { readonly phrases: Cue })[] = [
  { cue: 'says that it is wrong', weight: 3, phrases: (pack) => pack.corrections.denial },
  { cue: 'says that the trouble remains', weight: 3, phrases: (pack) => pack.corrections.persists },
  { cue: 'asks to stop or undo', weight: 3, phrases: (pack) => pack.corrections.undo },
  { cue: 'takes the agent to task', weight: 3, phrases: (pack) => pack.corrections.reproach },
  { cue: 'doubts the agent', weight: 2, phrases: (pack) => pack.corrections.doubt },
  { cue: 'finds fault', weight: 2, phrases: (pack) => pack.corrections.dislike },
  { cue: 'asks for something else', weight: 1, phrases: alternative },
  { cue: 'forbids something', weight: 1.5, phrases: prohibition },
  { cue: 'asks for a removal', weight: 1.5, phrases: (pack) => pack.decisions.removal },
  { cue: 'hesitates', weight: 1.5, phrases: (pack) => pack.corrections.hesitation },
  { cue: 'says that it works', weight: -2.5, phrases: (pack) => pack.status.resolved },
  { cue: 'moves on', weight: -1.5, phrases: (pack) => pack.corrections.movingOn },
];

export function findCorrections(session: Session): Correction[] {
  return exchangesOf(session)
    .filter(isCorrection)
    .map((exchange) => ({
      turn: exchange.turn.id,
      refs: refsOf(exchange),
      evidence: evidenceOf(exchange),
      sure: true,
    }));
}

export const isCorrection = (exchange: Exchange): boolean => scoreOf(pushbackIn(exchange)) >= THRESHOLD;

export const pushbackIn = memoizeWeak(weigh);

function weigh(exchange: Exchange): readonly Reason[] {
  const { turn, passage, work } = exchange;
  if (work.length === 0 || isListedAnswer(exchange)) return [];
  if (exchange.isFiller && passage.sentences.length > 0) return [];
  const wording = WORDING.filter(({ phrases }) => hasCue(passage, phrases));
  const findsFault = hasCue(passage, (pack) => pack.corrections.dislike);
  const asksForOther =
    wording.some(({ phrases }) => phrases === alternative || phrases === prohibition) &&
    (passage.sentences.length > 1 || !hasCue(passage, (pack) => pack.decisions.enquiry));
  const observes = onlyObserves(exchange);
  const isAgainstWork = asksForOther && followsWorkOrOffer(exchange);
  const isWithWords = turn.via === 'rejection' || turn.via === 'plan-rejection';
  return [
    ...wording.map(({ cue, weight }) => ({ cue, weight })),
    ...reasonsThatHold([
      [isWithWords, 'turns down what the agent was about to do', 3],
      [!isWithWords && exchange.isRejection, 'follows a declined call', 2],
      [exchange.followsInterruption, 'interrupts the agent', 1],
      [exchange.reportsFailure, 'reports a failure', 1.5],
      [exchange.followsEdits, 'follows the agent’s edits', 0.5],
      [exchange.reportsFailure && followsClaim(exchange), 'follows a claim that it works', 1.5],
      [isAgainstWork && staysOnSubject(exchange), 'turns against what was just done or offered', 1.5],
      [findsFault && followsClaim(exchange) && staysOnSubject(exchange), 'judges the result', 0.5],
      [observes, 'only describes the result', exchange.followsEdits ? 0.5 : 1],
      [observes && hasCue(passage, unexpected), 'says what it is not, or what shows instead', 2],
      [exchange.previous !== undefined && isCorrection(exchange.previous), 'follows another correction', 0.5],
      [!exchange.followsEdits && exchange.followsQuestion && findsFault, 'finds fault with an offer', 1],
      [objectsToOffer(exchange), 'objects where a yes was asked for', 1.5],
      [repeatsRequest(exchange), 'repeats the request', 1],
      [declinesOffer(exchange), 'only declines an offer', -2],
    ]),
  ];
}

/** The wording of a listed option is the agent's. */
const isListedAnswer = ({ turn }: Exchange): boolean =>
  turn.questions?.every(({ options, answer }) => options.some(({ label }) => answer.includes(label))) ??
  false;

const followsClaim = (exchange: Exchange): boolean =>
  exchange.followsEdits || hasCue(exchange.closing, (pack) => pack.choices.claim);

const followsWorkOrOffer = (exchange: Exchange): boolean =>
  exchange.followsEdits || hasCue(exchange.closing, offerOrIntent);

const offerOrIntent = anyOf(
  (pack) => pack.choices.offer,
  (pack) => pack.choices.advice,
);

/** The message points at the work before it, shares words with it, or is too short to be about other things. */
function staysOnSubject({ subject, passage, previous, reply }: Exchange): boolean {
  if (subject.length <= FEW_KEYWORDS || hasCue(passage, (pack) => pack.corrections.pointer)) return true;
  const request = previous?.turn.text.slice(0, REQUEST_LENGTH) ?? '';
  return overlap(subject, keywords(`${request} ${reply?.text ?? ''}`)) > 0;
}

/** People who are content say so or ask for the next thing. A bare description is of something wrong. */
function onlyObserves(exchange: Exchange): boolean {
  const { turn, passage } = exchange;
  return (
    turn.via !== 'answer' &&
    !ASKING_OR_APPROVING.some((cue) => hasCue(passage, cue)) &&
    followsClaim(exchange)
  );
}

const ASKING_OR_APPROVING: readonly Cue[] = [
  (pack) => pack.decisions.question,
  (pack) => pack.decisions.request,
  (pack) => pack.decisions.errand,
  (pack) => pack.decisions.proposal,
  (pack) => pack.decisions.wish,
  (pack) => pack.decisions.enquiry,
  (pack) => pack.status.resolved,
  (pack) => pack.corrections.movingOn,
];

/** The same words again, after the agent has acted on them. */
function repeatsRequest({ turn, previous, followsEdits }: Exchange): boolean {
  const request = previous?.turn.text ?? '';
  return (
    followsEdits && request.length >= 30 && previous?.response.length !== 0 && turn.text.includes(request)
  );
}

/** The agent asked for leave, and the answer is no yes and has a "not" in it. */
function objectsToOffer(exchange: Exchange): boolean {
  const { passage, followsQuestion, followsEdits } = exchange;
  return (
    followsQuestion &&
    !followsEdits &&
    hasCue(passage, objection) &&
    !hasCue(passage, yesOrQuestion) &&
    hasCue(exchange.closing, (pack) => pack.choices.offer) &&
    !hasCue(exchange.closing, (pack) => pack.choices.whichOne)
  );
}

const objection = anyOf((pack) => pack.corrections.negation, prohibition);
const yesOrQuestion = anyOf(
  (pack) => pack.conversation.approval,
  (pack) => pack.decisions.enquiry,
);

/** "No, that is all" after "Shall I push?" finds no fault. */
function declinesOffer(exchange: Exchange): boolean {
  return (
    exchange.turn.text.length < 12 &&
    hasCue(exchange.passage, (pack) => pack.corrections.denial) &&
    hasCue(exchange.closing, (pack) => pack.choices.offer)
  );
}

function refsOf({ work, reply }: Exchange): TurnId[] {
  const declined = work.findLast(({ calls }) => calls.some(({ status }) => status === 'declined'));
  const concerned = declined ? [declined] : [work.findLast(hasEdits), reply ?? work.at(-1)];
  return work.filter((turn) => concerned.includes(turn)).map(({ id }) => id);
}

function evidenceOf(exchange: Exchange): string {
  const reasons = pushbackIn(exchange)
    .filter(({ weight }) => weight > 0)
    .toSorted((a, b) => b.weight - a.weight)
    .slice(0, 3)
    .map(({ cue }) => cue);
  const strongest = WORDING.find(({ cue }) => cue === reasons[0]);
  const sentence = strongest && findCue(exchange.passage, strongest.phrases)?.sentence;
  const summary = `The message ${reasons.join(', ')}`;
  return sentence ? `${summary}: “${shorten(oneLine(sentence), 100)}”` : `${summary}.`;
}
