import { keywords } from '../../language/meaning';
import { ownSentences } from '../../language/prose';
import { callsIn, editedFiles } from '../../session/calls';
import type { Turn, TurnId, TurnRef } from '../../session/session';
import { shorten } from '../../text/wording';
import { MINUTE } from '../../time/calendar';
import type { Episode } from './episodes';
import { isPlan, planPurpose, planTitle } from './plans';

export interface WorkRequest extends TurnRef {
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

/** Whether a note has anything to say of it. A pasted error, for one, has no words of the user's. */
export const isQuotable = ({ kind, sentences }: WorkRequest): boolean =>
  kind === 'plan' || sentences.length > 0;

/** It names too little to be understood without the conversation. */
export const isThin = ({ kind, words }: WorkRequest): boolean => kind !== 'plan' && words.length <= 2;

const MOST_SENTENCES = 8;
const LONGEST_SENTENCE = 400;
/** Every time zone's days begin on a multiple of this. */
const SAMPLE_INTERVAL = 5 * MINUTE;

/** When the user spoke, and enough of the agent's turns to show how long it worked. */
export function timesOf(turns: readonly Turn[]): number[] {
  const spoken = turns.filter((turn) => turn.time > 0 && (turn.role !== 'event' || isPlan(turn)));
  const interval = (turn: Turn | undefined) => turn && Math.floor(turn.time / SAMPLE_INTERVAL);
  return spoken
    .filter(
      (turn, index) =>
        turn.role !== 'agent' || index === 0 || interval(spoken[index - 1]) !== interval(spoken[index + 1]),
    )
    .map(({ time }) => time);
}

/** `corrections` are the turns of that class. */
export const requestsOf = (
  session: string,
  episodes: readonly Episode[],
  corrections: readonly TurnId[],
): WorkRequest[] =>
  episodes.map((episode) => requestOf(session, episode, corrections.includes(episode.opening.id)));

function requestOf(session: string, episode: Episode, isCorrection: boolean): WorkRequest {
  const { opening } = episode;
  const place = { session, turn: opening.id, time: opening.time, edits: editedFiles(episode.replies) };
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
  const proposal = callsIn(episode.replies).findLast(({ kind }) => kind === 'plan');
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
