import { memoizeRecent } from '../collections';
import { anyOf, findCues, type Passage, passageOf, readPassage, withoutCue } from './cues';

const LONGEST_TEXT = 2000;
const WORD = /[a-z][a-z0-9]{2,}|[가-힣]{2,}|[ァ-ヶー]{2,}|[\u4e00-\u9fff]{2,}/g;
const HAN = /^[\u4e00-\u9fff]/;

/**
 * The distinct content words of a text, reduced so that two wordings of one subject share them.
 * They are for comparing, not for showing: Latin words lose their endings, and Chinese characters come in pairs.
 */
export const keywords = (text: string): string[] => [...keywordSetOf(text.slice(0, LONGEST_TEXT))];

const keywordSetOf = memoizeRecent((text): ReadonlySet<string> => {
  const spaced = text
    .replace(/https?:\S+/g, ' ')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[`"“”「」_\n]/g, ' ');
  const content = withoutCue(passageOf([spaced]), ({ conversation }) => conversation.stopWords);
  const found = new Set<string>();
  for (const word of content.match(WORD) ?? []) {
    if (HAN.test(word)) pairsOf(word).forEach((pair) => found.add(pair));
    else found.add(stemOf(word));
  }
  return found;
});

export const countShared = (a: readonly string[], b: readonly string[]): number =>
  a.filter((word) => b.includes(word)).length;

export const sharedKeywords = (a: string, b = ''): number => countShared(keywords(a), keywords(b));

/** The share of the smaller set that the larger one holds too, from 0 to 1. */
export function overlap(a: readonly string[], b: readonly string[]): number {
  const shared = countShared(a, b);
  return shared === 0 ? 0 : shared / Math.min(a.length, b.length);
}

const pairsOf = (run: string): string[] =>
  Array.from({ length: run.length - 1 }, (_, index) => run.slice(index, index + 2));

function stemOf(word: string): string {
  const stem = word.replace(/ie[sd]$/, 'y').replace(/(?:ing|ed|es|e|(?<!s)s)$/, '');
  return stem.length >= 3 ? stem : word;
}

const LONGEST_FILLER = 160;

const filler = anyOf(
  (pack) => pack.conversation.approval,
  (pack) => pack.conversation.routine,
  (pack) => pack.conversation.padding,
);

/** Whether a message is only an approval, thanks, a bare pick or a routine order: "ok", "2", "commit and push". */
export function isFiller(text: string): boolean {
  if (text.length > LONGEST_FILLER) return false;
  const passage = readPassage(text);
  return passage.sentences.length > 0 ? saysNothing(passage) : text.trim() === '';
}

export const saysNothing = (passage: Passage): boolean =>
  passage.sentences.join('').length <= LONGEST_FILLER &&
  !/[a-z]{2}|[^\P{L}a-z]/u.test(withoutCue(passage, filler));

/** The sentences of a message that say how the work stands, verbatim. Each is in one list at most. */
export interface Status {
  /** Something is broken. */
  readonly problems: readonly string[];
  /** Something is unfinished or put off. */
  readonly notDone: readonly string[];
  /** Something works now. */
  readonly resolved: readonly string[];
}

export function statusOf(text: string): Status {
  const passage = readPassage(text);
  const taken = new Set<string>();
  function claim(kind: 'problem' | 'notDone' | 'resolved'): string[] {
    const found = new Set(findCues(passage, ({ status }) => status[kind]).map(({ sentence }) => sentence));
    const free = [...found].filter((sentence) => !taken.has(sentence));
    for (const sentence of free) taken.add(sentence);
    return free;
  }
  // "The error is gone" names a problem too, so good news is taken out first.
  const resolved = claim('resolved');
  const notDone = claim('notDone');
  return { problems: claim('problem'), notDone, resolved };
}
