import { anyOf, type Cue, findCue, readPassage, sentenceHas } from '../../language/cues';
import type { AgentCues } from '../../language/pack';
import type { AgentTurn } from '../../session/session';
import { cut } from '../../text/wording';
import { tellingSentences } from '../conversation/plain-text';

/** The agent reacts in its opening words. Further on it reports, and a report quotes all kinds of things. */
const OPENING = 320;

type Words = Pick<AgentTurn, 'text'>;

/** The sentence in which a turn makes a remark of this kind, verbatim. */
export function remarkIn(turn: Words, kind: keyof AgentCues): string | undefined {
  if (turn.text === '') return undefined;
  return findCue(readPassage(cut(turn.text, OPENING)), ({ agent }) => agent[kind])?.sentence;
}

export const says = (turn: Words, kind: keyof AgentCues): boolean => remarkIn(turn, kind) !== undefined;

/** One quick look that spares nearly every turn the splitting into sentences. */
function maySay({ text }: Words, cue: Cue): boolean {
  return text !== '' && sentenceHas(cut(text, OPENING).replace(/[.!?] |[。！？]/g, '\n'), cue);
}

const CHANGE_OF_COURSE = anyOf(
  ({ agent }) => agent.mistake,
  ({ agent }) => agent.doubt,
  ({ agent }) => agent.newApproach,
);

export const mayChangeCourse = (turn: Words): boolean => maySay(turn, CHANGE_OF_COURSE);
export const announcesRetry = (turn: Words): boolean => maySay(turn, ({ agent }) => agent.retry);

/** What the agent found to be so, as opposed to what it will do next. It must name something in the code to be of use later. */
export function explanationIn(turn: AgentTurn): string | undefined {
  const isFinding = (sentence: string) => !sentenceHas(sentence, ({ agent }) => agent.intention);
  const [paragraph = ''] = cut(turn.text, 2 * OPENING)
    .trim()
    .split(/\n\s{0,8}(?:\n|[-*\d])/);
  const finding = tellingSentences(paragraph)
    .slice(0, 3)
    .find((sentence) => /`.+`/.test(sentence) && isFinding(sentence));
  return finding
    ?.replace(/^(?:(?:wait|right|actually|ah|oh|hmm|i see(?: the \w+)?|잠깐|等等)\s?[,，:—–-]+\s?){1,3}/i, '')
    .replaceAll('**', '')
    .replace(/:$/, '.');
}
