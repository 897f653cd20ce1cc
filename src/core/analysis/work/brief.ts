import { isFiller, keywords, statusOf } from '../../language/meaning';
import { isQuestion, ownSentences } from '../../language/prose';
import type { Session, Turn } from '../../session/session';
import { shorten } from '../../text/wording';
import { goalOf, isPlan, openingOf, planPurpose } from './goal';

const LONGEST_SENTENCE = 300;
const MOST_SENTENCES = 3;
const MOST_PROMPTS = 6;
/** "Switch to the other branch" opens a session without saying what it is for; this many words do say. */
const TELLING_KEYWORDS = 5;
const LEAD_IN = /[:：]\\?$/;

/** What a session was for, in the user's own sentences, without what they pasted. */
export interface Brief {
  readonly goal: string;
  /** The goal is a heading that the session or its plan was given, not just its first words. */
  readonly isHeading: boolean;
  /** The problem, after the sentences that lead up to it. */
  readonly situation: readonly string[];
  readonly task: readonly string[];
  /** Where the user named no problem: why the first accepted plan was needed, in the agent's words. */
  readonly background: string;
}

export function briefOf(session: Session): Brief {
  const isPlanned = openingOf(session)?.role === 'event';
  const request = isPlanned ? [] : requestIn(session).map((sentence) => shorten(sentence, LONGEST_SENTENCE));
  const problem = request.findIndex((sentence) => statusOf(sentence).problems.length > 0);
  // What comes before a closing problem is the request itself.
  const situation = request.slice(problem === request.length - 1 ? problem : 0, problem + 1);
  return {
    goal: goalOf(session),
    isHeading: isPlanned || Boolean(session.title),
    situation,
    task: request.filter((sentence) => !situation.includes(sentence)),
    background: situation.length > 0 ? '' : backgroundOf(session),
  };
}

function backgroundOf({ turns }: Session): string {
  const purpose = turns.flatMap(acceptedPlansIn).map(planPurpose).find(Boolean) ?? '';
  const whole = leadingSentences(purpose).filter((sentence) => !LEAD_IN.test(sentence));
  return shorten(whole.join(' '), 2 * LONGEST_SENTENCE);
}

function acceptedPlansIn(turn: Turn): string[] {
  if (turn.role !== 'agent') return isPlan(turn) ? [turn.text] : [];
  return turn.calls
    .filter(({ kind, status }) => kind === 'plan' && status === 'ok')
    .map(({ input }) => input);
}

/** The first of the early prompts that says enough, and is more than a question if any is. */
function requestIn({ turns }: Session): string[] {
  const prompts = turns
    .filter(
      (turn) => turn.role === 'user' && turn.via !== 'answer' && !turn.abandoned && !isFiller(turn.text),
    )
    .slice(0, MOST_PROMPTS)
    .map(({ text }) => leadingSentences(text));
  const telling = prompts.filter((sentences) => {
    const text = sentences.join('\n');
    return keywords(text).length >= TELLING_KEYWORDS || statusOf(text).problems.length > 0;
  });
  const isStatement = (sentence: string) => !isQuestion(sentence);
  return telling.find((sentences) => sentences.some(isStatement)) ?? telling[0] ?? prompts[0] ?? [];
}

/** What follows a colon at the end of a line is usually pasted. */
function leadingSentences(text: string): string[] {
  const sentences = ownSentences(text).slice(0, MOST_SENTENCES);
  const colon = sentences.findIndex((sentence) => LEAD_IN.test(sentence));
  return colon < 0 ? sentences : sentences.slice(0, Math.max(colon, 1));
}
