import { anyOf, type Cue, passageOf, sentenceHas, withoutCue } from '../../language/cues';
import { keywords } from '../../language/meaning';
import { isQuestion, ownSentences } from '../../language/prose';
import { callsIn, hasChanged } from '../../session/calls';
import type { Turn, TurnId } from '../../session/session';

/** What the agent said is left, as it stopped. */
interface LastWords {
  readonly kind: 'unfinished' | 'next';
  readonly text: string;
  readonly turn: Turn;
}

const MOST_SENTENCES = 3;
const LONGEST_HEADING = 40;
/** With fewer, a sentence leans on the one before it. */
const FEWEST_KEYWORDS = 3;
const LIST_ITEM = /^(?:[-*•]|\d{1,2}[.)]) /;

const unfinished: Cue = ({ agent }) => agent.unfinished;
const leftOver: Cue = ({ agent }) => agent.leftOver;
const nextStep: Cue = ({ agent }) => agent.nextStep;
const noNeed: Cue = ({ agent }) => agent.nothingLeft;
const STATUS = anyOf(unfinished, nextStep);

/** Only the last reply counts, and only if it ends the work: what the agent says on the way, it goes on to do. */
export function lastWordsIn(turns: readonly Turn[]): LastWords[] {
  const turn = turns.findLast(({ role }) => role === 'agent');
  if (turn?.role !== 'agent' || turn.calls.length > 0) return [];
  const lines = turn.text
    .replaceAll('**', '')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('|'));
  const sentences = ownSentences(lines.join('\n'));
  const left = [
    ...sentences.filter((sentence) => sentenceHas(sentence, unfinished)),
    ...itemsLeftOver(lines),
  ];
  const next = [...ownSentences(turn.recap ?? ''), ...sentences].filter(
    (sentence) => sentenceHas(sentence, nextStep) && !left.includes(sentence),
  );
  const telling = (all: readonly string[]) => [...new Set(all)].filter(isSelfContained);
  return [
    ...telling(left)
      .slice(0, MOST_SENTENCES)
      .map((text) => ({ kind: 'unfinished' as const, text, turn })),
    ...telling(next)
      .slice(0, 1)
      .map((text) => ({ kind: 'next' as const, text, turn })),
  ];
}

/** Where the work stood, in the agent's words. */
export interface Recap {
  readonly text: string;
  readonly turn: TurnId;
}

/** The last recap, unless an edit or a commit has outdated it. */
export function recapIn(turns: readonly Turn[]): Recap | undefined {
  const index = turns.findLastIndex((turn) => turn.role === 'agent' && turn.recap);
  const turn = turns[index];
  if (turn?.role !== 'agent' || !turn.recap) return undefined;
  return callsIn(turns.slice(index + 1)).some(hasChanged) ? undefined : { text: turn.recap, turn: turn.id };
}

/** Steps that end any piece of work, and words that point into the conversation. */
const ROUTINE = `commit push merge review approve confirm verify check test run rerun deploy release open create start continue proceed
    finish implement execute try pick choose decide pr pull request branch main ci change fix result plan task step phase option
    item issue work remaining rest final manual manually ready user build lint
    커밋 푸시 머지 확인 테스트 진행 작업 コミット プッシュ マージ 確認 テスト 提交 推送 合并 测试`;
const POINTS_BACK =
  /^(?:[^:]{1,16}: )?(?:(?:but|and|so|also),? )?(?:it|they|th(?:is|at|ese|ose)|both|neither)\b/i;

/** Whether someone who has not read the conversation can tell what is meant. */
export function namesSubject(sentence: string, fewestWords = 2): boolean {
  const words = keywords(withoutCue(passageOf([sentence]), STATUS));
  const routine = keywords(ROUTINE);
  const own = words.filter((word) => !routine.includes(word) && !/^\d/.test(word));
  return own.length >= fewestWords && !POINTS_BACK.test(sentence);
}

const isSelfContained = (sentence: string): boolean =>
  keywords(sentence).length >= FEWEST_KEYWORDS &&
  namesSubject(sentence) &&
  !isQuestion(sentence) &&
  !/[:：]$/.test(sentence) &&
  !sentenceHas(sentence, noNeed);

/** The list under a heading such as "Still open". */
function itemsLeftOver(lines: readonly string[]): string[] {
  const heading = lines.findIndex(
    (line) =>
      line.length <= LONGEST_HEADING &&
      !LIST_ITEM.test(line) &&
      sentenceHas(line.replace(/^\P{L}+/u, ''), leftOver),
  );
  const below = heading < 0 ? [] : lines.slice(heading + 1).filter((line) => !line.startsWith(' '));
  const end = below.findIndex((line) => !LIST_ITEM.test(line));
  return below.slice(0, end < 0 ? undefined : end).flatMap((line) => ownSentences(line).slice(0, 1));
}
