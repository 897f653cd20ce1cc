import { memoizeWeak, sumBy } from '../../collections';
import { parseSubject } from '../../history/subject';
import type { ToolCall, Turn } from '../../session/session';
import { type Cue, findCues, passageOf, sentenceHas } from '../../language/cues';
import { keywords } from '../../language/meaning';
import { isQuestion, ownSentences } from '../../language/prose';
import { oneLine, shorten } from '../../text/wording';

const PASSAGE = { shortest: 40, enough: 220, longest: 560, mostSentences: 6 };
/** "Found the root cause." only announces one. This many content words begin to explain it. */
const TELLING_KEYWORDS = 6;
const LABEL = /^(?:\*\*[^*]{1,30}(?:[:：]\*\*|\*\*[:：])|[\p{L} ]{1,20}[:：])\s*/u;
const LEAD_IN = /[:：]\**$/;
const FULL_STOP = /[.!。！][*`)）]*$/;

const cause: Cue = ({ agent }) => agent.cause;
const remedy: Cue = ({ agent }) => agent.remedy;

/** The agent's explanation of why something was broken, verbatim. A guess is none, nor is a remedy. */
export const causeIn = memoizeWeak(
  ({ text }: Turn): string =>
    passagesAt(text, cause, remedy).find(
      (passage) => !sentenceHas(passage, ({ agent }) => agent.guess) && !opensWithRemedy(passage),
    ) ?? '',
);

const opensWithRemedy = (passage: string): boolean => {
  const [first = ''] = ownSentences(passage);
  return sentenceHas(first, remedy) && !sentenceHas(first, cause);
};

/** Its accounts of what it changed, verbatim. */
export const remediesIn = ({ text }: Turn): string[] => passagesAt(text, remedy, cause);

/** What is said at each occurrence of a cue, or after it where it is only a heading, up to the `other` cue. */
function passagesAt(text: string, cue: Cue, other: Cue): string[] {
  if (text.length < PASSAGE.shortest) return [];
  const sentences = ownSentences(text);
  const bare = sentences.map((sentence) => sentence.replaceAll('**', ''));
  const indexes = new Set(findCues(passageOf(bare), cue).map(({ index }) => index));
  const isAside = (sentence: string) =>
    isQuestion(sentence) ||
    sentenceHas(sentence, other) ||
    sentenceHas(sentence, ({ agent }) => agent.intention);

  return [...indexes].flatMap((index) => {
    const own = bare[index] ?? '';
    if (isQuestion(own)) return [];
    const start = isTelling(own) && !LEAD_IN.test(own) ? index : index + 1;
    const end = bare.findIndex((sentence, at) => at > index && isAside(sentence));
    const run = runOf(text, sentences.slice(start, end < 0 ? undefined : end));
    const label = LABEL.exec(run)?.[0] ?? '';
    const passage = sentenceHas(label.replaceAll('*', '').trim(), cue) ? run.slice(label.length) : run;
    return isTelling(passage) ? passage : [];
  });
}

/** Chinese characters come as overlapping pairs, several to a word. */
const isTelling = (words: string): boolean =>
  sumBy(keywords(words), (word) => (/^\p{Script=Han}/u.test(word) ? 0.4 : 1)) >= TELLING_KEYWORDS;

/** The first sentences as one stretch of the text. It ends before code, a heading or a lead-in to either. */
export function runOf(text: string, sentences: readonly string[]): string {
  const start = text.indexOf(sentences[0] ?? '');
  let [end, whole] = [start, start];
  for (const sentence of sentences.slice(0, PASSAGE.mostSentences)) {
    const at = text.indexOf(sentence, end);
    const between = text.slice(end, at);
    const isEnough = whole - start >= PASSAGE.enough || (whole > start && between.includes('\n\n'));
    if (at < 0 || isEnough || /[\p{L}#|]/u.test(between)) break;
    end = at + sentence.length;
    if (!LEAD_IN.test(sentence) && (FULL_STOP.test(sentence) || isTelling(sentence))) whole = end;
  }
  return shorten(text.slice(start, whole), PASSAGE.longest);
}

/** Lists say what changed and trailers who changed it. Reasons come in prose. */
const NOT_PROSE = /^(?:[-*•#🤖]|\d+\. |[\w-]{2,30}: )|\n[-*] /u;

/** The opening of each paragraph of prose in the body of a commit's message. */
export const proseIn = (body: string): string[] =>
  body
    .split(/\n\s*\n/)
    .filter((paragraph) => !NOT_PROSE.test(paragraph))
    .map(oneLine)
    .map((paragraph) => runOf(paragraph, ownSentences(paragraph)))
    .filter(isTelling);

/** Why a fix was needed, as the agent wrote it into the command that committed it. */
export function causeInCommit({ target, commits = [] }: ToolCall): string | undefined {
  const { subject = '' } = commits[0] ?? {};
  if (parseSubject(subject).kind !== 'fix' || !target.includes(subject)) return undefined;
  // The last paragraph holds the end of the command, or was cut short.
  const body = target.slice(target.indexOf(subject) + subject.length, target.lastIndexOf('\n\n'));
  return proseIn(body.trim()).find(
    (paragraph) =>
      !sentenceHas(paragraph, ({ choices }) => choices.claim) &&
      !/^[^.]*\bnow\b/.test(paragraph) &&
      FULL_STOP.test(paragraph),
  );
}
