import { type SessionTrace, traceOf } from '../../history/trace';
import { keywords } from '../../language/meaning';
import { ownSentences } from '../../language/prose';
import type { Session, Turn, TurnId, TurnRef } from '../../session/session';
import { shorten } from '../../text/wording';
import { MINUTE } from '../../time/calendar';
import { findCorrections } from '../conversation/corrections';
import { type Decision, isUserDriven } from '../decisions/decision';
import { callsOf, editedFiles, type Episode, episodesOf, liveTurns } from './episodes';
import { goalOf, isPlan, planPurpose, planTitle } from './goal';
import { type Remark, remarksOf } from './open-ends';

/** All that notes need of a session, small enough to keep for thousands of them. */
export interface SessionDigest {
  readonly id: string;
  readonly origin: Session['origin'];
  readonly goal: string;
  /** Undefined where a link to the quest file would be dead. */
  readonly questPath?: string;
  readonly maskedSecrets: number;
  /** When the user spoke, and enough of the agent's turns to show how long it worked. */
  readonly times: readonly number[];
  readonly requests: readonly Request[];
  readonly decisions: readonly KeyDecision[];
  /** Problems and unfinished work that the session itself left open. */
  readonly issues: readonly Remark[];
  /** Where the user said that something works now. */
  readonly resolvedRemarks: readonly Remark[];
  readonly trace: SessionTrace;
}

export interface Request extends TurnRef {
  readonly time: number;
  /** `steer` corrects or answers what the agent was doing; `plan` is the agent's plan, accepted. */
  readonly kind: 'ask' | 'steer' | 'plan';
  /** The user's own first sentences or, for a plan, those in which the agent gives its reason. */
  readonly sentences: readonly string[];
  readonly words: readonly string[];
  /** Edited in response, once for each edit. */
  readonly edits: readonly string[];
  /** The title of the plan that this request is, or else of one that it led to. */
  readonly plan?: string;
}

export type KeyDecision = Pick<
  Decision,
  'id' | 'session' | 'messages' | 'time' | 'quote' | 'context' | 'choice' | 'significance'
> & {
  /** `time` is that of the decision's first message, and the quotation may come from a later one. */
  readonly quotedAt: number;
};

interface DigestSource {
  readonly session: Session;
  readonly questPath?: string;
  readonly replayed: ReadonlySet<TurnId>;
  readonly decisions: readonly Decision[];
}

/** Whether a note has anything to say of it. A pasted error, for one, has no words of the user's. */
export const isQuotable = ({ kind, sentences }: Request): boolean => kind === 'plan' || sentences.length > 0;

const MOST_SENTENCES = 8;
const LONGEST_SENTENCE = 400;
/** Every time zone's days begin on a multiple of this. */
const SAMPLE_INTERVAL = 5 * MINUTE;

export function digestOf({ session, questPath, replayed, decisions }: DigestSource): SessionDigest {
  const { id, origin, maskedSecrets } = session;
  const turns = liveTurns(session, replayed);
  const episodes = episodesOf(turns);
  const corrections = new Set(findCorrections(session).map(({ turn }) => turn));
  const timeOfTurn = new Map(turns.map((turn) => [turn.id, turn.time]));
  const digest: SessionDigest = {
    id,
    origin,
    // A fork inherits its parent's title and first request, but is about what came after them.
    goal: goalOf(replayed.size > 0 ? { ...session, title: undefined, turns } : session),
    questPath,
    maskedSecrets,
    times: timesOf(session.turns.filter((turn) => !replayed.has(turn.id))),
    requests: episodes.map((episode) => requestOf(id, episode, corrections.has(episode.opening.id))),
    decisions: decisions
      .filter((decision) => isUserDriven(decision) && !replayed.has(decision.quote.turn))
      .map((decision) => keyDecisionOf(decision, timeOfTurn)),
    ...remarksOf(id, turns, episodes),
    trace: traceOf(session, replayed),
  };
  // An excerpt is a view of the whole text, and would keep it in memory.
  return structuredClone(digest);
}

function timesOf(turns: readonly Turn[]): number[] {
  const spoken = turns.filter((turn) => turn.time > 0 && (turn.role !== 'event' || isPlan(turn)));
  const interval = (turn: Turn | undefined) => turn && Math.floor(turn.time / SAMPLE_INTERVAL);
  return spoken
    .filter(
      (turn, index) =>
        turn.role !== 'agent' || index === 0 || interval(spoken[index - 1]) !== interval(spoken[index + 1]),
    )
    .map(({ time }) => time);
}

function requestOf(session: string, episode: Episode, isCorrection: boolean): Request {
  const { opening } = episode;
  const place = { session, turn: opening.id, time: opening.time, edits: editedFiles(episode) };
  if (opening.role === 'agent') return { ...place, kind: 'ask', sentences: [], words: [] };
  if (opening.role === 'event') {
    const plan = planTitle(opening.text);
    return {
      ...place,
      kind: 'plan',
      sentences: openingSentences(planPurpose(opening.text)),
      words: keywords(plan ?? ''),
      plan,
    };
  }

  const sentences = openingSentences(opening.text);
  const proposal = callsOf(episode).findLast(({ tool }) => tool === 'ExitPlanMode');
  return {
    ...place,
    kind: !isCorrection && ['prompt', 'command', 'queued'].includes(opening.via) ? 'ask' : 'steer',
    sentences,
    words: keywords(sentences.join(' ')),
    plan: proposal && planTitle(proposal.input),
  };
}

/** Up to the first thing that was pasted, so that the sentences can be quoted as one passage. */
function openingSentences(text: string): string[] {
  const sentences = ownSentences(text).slice(0, MOST_SENTENCES);
  let end = 0;
  const afterPaste = sentences.findIndex((sentence, index) => {
    const start = text.indexOf(sentence, end);
    const skipped = text.slice(end, start);
    end = start + sentence.length;
    return index > 0 && /\p{L}/u.test(skipped);
  });
  return (afterPaste < 0 ? sentences : sentences.slice(0, afterPaste)).map((line) =>
    shorten(line.replace(/\\$/, ''), LONGEST_SENTENCE),
  );
}

function keyDecisionOf(decision: Decision, timeOfTurn: ReadonlyMap<TurnId, number>): KeyDecision {
  const { id, session, messages, time, quote, context, choice, significance } = decision;
  const quotedAt = timeOfTurn.get(quote.turn) ?? time;
  return { id, session, messages, time, quotedAt, quote, context, choice, significance };
}
