import { memoizeWeak } from '../../collections';
import { findCue, hasCue } from '../../language/cues';
import { hasEdits } from '../../session/calls';
import type { Session, TurnId } from '../../session/session';
import { chancesOf, reasonsFor, THRESHOLDS } from '../weights/model';
import { type Exchange, exchangesOf } from './exchange';
import { isListedAnswer, PLAIN_OBJECTIONS, PHRASES, sampleOf } from './features';
import { quoted } from './plain-text';

/** A message in which the user pushes back on what the agent did or proposed. */
interface Correction {
  readonly turn: TurnId;
  /** The agent's turns that it answers. */
  readonly refs: readonly TurnId[];
  readonly evidence: string;
  /** A doubtful correction is shown as doubtful, and counts as a normal turn. */
  readonly sure: boolean;
}

/** The sure ones and the doubtful ones. */
export function findCorrections(session: Session): Correction[] {
  return exchangesOf(session)
    .filter((exchange) => correctionChance(exchange) >= THRESHOLDS.correction)
    .map((exchange) => ({
      turn: exchange.turn.id,
      refs: refsOf(exchange),
      evidence: whyItCorrects(exchange),
      sure: isCorrection(exchange),
    }));
}

export const isCorrection = (exchange: Exchange): boolean =>
  correctionChance(exchange) >= THRESHOLDS.sureCorrection;

const correctionChance = memoizeWeak((exchange: Exchange): number =>
  mayCorrect(exchange) ? chancesOf('correction', sampleOf(exchange)).yes : 0,
);

/** There must be something to correct, and words of the user's that do more than nod. */
export const mayCorrect = (exchange: Exchange): boolean =>
  exchange.work.length > 0 &&
  !isListedAnswer(exchange) &&
  !declinesOffer(exchange) &&
  !isSatisfied(exchange) &&
  !(exchange.isFiller && exchange.passage.sentences.length > 0);

/** One short sentence of praise or good news, with no "but" and no complaint. Its "not" finds no fault. */
function isSatisfied(exchange: Exchange): boolean {
  const { turn, passage } = exchange;
  const has = (feature: string) => sampleOf(exchange).features.includes(feature);
  return (
    turn.text.length < 40 &&
    passage.sentences.length === 1 &&
    ['says that it works', 'moves on'].some(has) &&
    !['hesitates', 'finds fault', 'says that the trouble remains', 'has a “do not” in it'].some(has)
  );
}

/** "No" after "Shall I push?" finds no fault. */
const declinesOffer = ({ turn, passage, closing }: Exchange): boolean =>
  turn.text.length < 12 &&
  hasCue(passage, (pack) => pack.corrections.denial) &&
  hasCue(closing, (pack) => pack.choices.offer);

function refsOf({ work, reply }: Exchange): TurnId[] {
  const declined = work.findLast(({ calls }) => calls.some(({ status }) => status === 'declined'));
  const concerned = declined ? [declined] : [work.findLast(hasEdits), reply ?? work.at(-1)];
  return work.filter((turn) => concerned.includes(turn)).map(({ id }) => id);
}

function whyItCorrects(exchange: Exchange): string {
  const reasons = reasonsFor('correction', 'yes', sampleOf(exchange))
    .filter(({ weight }) => weight > 0)
    .map(({ cue }) => cue);
  // The user's own words explain more than the circumstances, so the strongest of them leads.
  const spoken = [...PLAIN_OBJECTIONS, ...reasons].find(
    (cue) => cue in PHRASES && sampleOf(exchange).features.includes(cue),
  );
  const phrases = PHRASES[spoken ?? ''];
  const sentence = phrases && findCue(exchange.passage, phrases)?.sentence;
  const summary = `The message ${[...new Set([spoken ?? [], reasons].flat())].slice(0, 3).join(', ')}`;
  return sentence ? `${summary}: ${quoted(sentence, 100)}` : `${summary}.`;
}
