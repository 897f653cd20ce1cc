import { memoizeRecent } from '../collections';
import { chinese } from './chinese';
import { english } from './english';
import { german } from './german';
import { japanese } from './japanese';
import { korean } from './korean';
import type { LanguagePack } from './pack';
import { compilePhrases, normalise, type Phrases } from './phrases';
import { ownSentences } from './prose';

/** English comes last: it is tried on every text, and a text's own language should speak first. */
export const PACKS: readonly LanguagePack[] = [korean, japanese, chinese, german, english];

/** Picks one list of phrases from whichever pack is being tried: `(pack) => pack.status.problem`. */
export type Cue = (pack: LanguagePack) => Phrases;

/** Any of several cues. Make it once: joining the lists is not free. */
export function anyOf(...cues: readonly Cue[]): Cue {
  const joined = new Map<LanguagePack, Phrases>();
  return (pack) => {
    const phrases = joined.get(pack) ?? cues.map((cue) => cue(pack)).join('\n');
    joined.set(pack, phrases);
    return phrases;
  };
}

/** Sentences made ready for matching. Make it once and ask it for many cues. */
export interface Passage {
  /** Verbatim. */
  readonly sentences: readonly string[];
  /** The sentences, one to a line, as each pack that applies spells them. */
  readonly spellings: readonly { readonly pack: LanguagePack; readonly text: string }[];
}

interface CueMatch {
  /** The whole sentence, verbatim. */
  readonly sentence: string;
  readonly index: number;
  /** The words that matched, normalised. */
  readonly words: string;
}

/** The writer's own prose in a text, without pasted logs, code and quotations. */
export const readPassage = memoizeRecent((text): Passage => passageOf(ownSentences(text)));

/** Each sentence must be one line. */
export const passageOf = (sentences: readonly string[]): Passage => ({
  sentences,
  spellings: spellingsOf(sentences.join('\n')),
});

const spellingsOf = memoizeRecent((lines): Passage['spellings'] => {
  const text = normalise(withoutLiterals(lines)).replace(/ {2,}/g, ' ');
  return PACKS.filter((pack) => pack.isUsedIn(text)).map((pack) => ({
    pack,
    text: pack.fold?.(text) ?? text,
  }));
});

const LITERAL = /`[^`\n]{1,200}`|https?:\/\/[!-~]+|"[^"\n]{12,200}"|“[^”\n]{12,200}”|「[^」\n]{8,200}」/g;

/** Code spans, addresses and longer quotations are mentioned, not said, so their words are no cues. */
const withoutLiterals = (text: string): string =>
  text.replace(LITERAL, (literal) => 'x'.repeat(literal.length));

/** The first sentence that holds the cue. */
export function findCue({ sentences, spellings }: Passage, cue: Cue): CueMatch | undefined {
  for (const { pack, text } of spellings) {
    const match = patternOf(pack, cue).exec(text);
    if (match) return locate(sentences, text, match);
  }
  return undefined;
}

export const hasCue = (passage: Passage, cue: Cue): boolean =>
  passage.spellings.some(({ pack, text }) => patternOf(pack, cue).test(text));

/** For one line, which is taken as it is. */
export const sentenceHas = (sentence: string, cue: Cue): boolean => hasCue(passageOf([sentence]), cue);

/** Every occurrence of the cue. */
export function findCues({ sentences, spellings }: Passage, cue: Cue): CueMatch[] {
  const found: CueMatch[] = [];
  for (const { pack, text } of spellings) {
    const pattern = patternOf(pack, cue);
    for (let match = pattern.exec(text); match?.[0]; match = pattern.exec(text)) {
      found.push(locate(sentences, text, match));
    }
  }
  return found;
}

/** The normalised text with a space in place of every occurrence of the cue. */
export function withoutCue({ spellings }: Passage, cue: Cue): string {
  return spellings.reduce(
    (rest, { pack }) => (pack.fold?.(rest) ?? rest).replace(patternOf(pack, cue), ' '),
    spellings.at(-1)?.text ?? '',
  );
}

function locate(sentences: readonly string[], text: string, match: RegExpExecArray): CueMatch {
  let index = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < match.index; at = text.indexOf('\n', at + 1)) index++;
  return { sentence: sentences[index] ?? '', index, words: match[0] };
}

const patterns = new Map<Phrases, RegExp>();

/** Compiled on first use: most runs meet one or two languages. */
function patternOf(pack: LanguagePack, cue: Cue): RegExp {
  const phrases = cue(pack);
  let pattern = patterns.get(phrases);
  if (!pattern) {
    pattern = compilePhrases(phrases, pack);
    patterns.set(phrases, pattern);
  }
  pattern.lastIndex = 0;
  return pattern;
}

/** One sentence without double spaces, cut around the first occurrence of the cue. Both parts are verbatim. */
export function splitAtCue(sentence: string, cue: Cue): { before: string; after: string } | undefined {
  for (const { pack, text } of passageOf([sentence]).spellings) {
    const match = cue(pack) && patternOf(pack, cue).exec(text);
    if (!match) continue;
    const spell = (part: string) => pack.fold?.(normalise(part)) ?? normalise(part);
    const offset = (index: number) =>
      text.length === sentence.length ? index : offsetBeforeSpelling(sentence, index, spell);
    return {
      before: sentence.slice(0, offset(match.index)),
      after: sentence.slice(offset(match.index + match[0].length)),
    };
  }
  return undefined;
}

/** Spelling can change lengths: ß becomes ss. */
function offsetBeforeSpelling(sentence: string, index: number, spell: (text: string) => string): number {
  let offset = 0;
  let spelled = 0;
  for (const character of sentence) {
    if (spelled >= index) break;
    offset += character.length;
    spelled += spell(character).length;
  }
  return offset;
}
