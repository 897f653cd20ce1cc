import type { Subject } from '../../history/subject';
import { cutAtWord, oneLine } from '../../text/wording';

const FEWEST_WORDS = 3;
const MOST_WORDS = 7;
const MOST_CHARACTERS = 70;
/** Japanese and Chinese have no spaces to count. */
const MOST_IDEOGRAPHS = 32;

const HANGUL = /\p{Script=Hangul}/u;
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u;

/** Words before which a title can end, from the cleanest break to the least. */
const BREAKS = [
  /^(?:[-–—+&]|so|because|since|once|until|where|when|while|if|unless|that|which|instead|but|after|before|caused|causing|using|making|allowing)$/i,
  /^(?:and|with|without|by|via|through|across|during|based|und|mit)$/i,
  /^(?:for|in|on|above|below|between|under|to|from|at|into|as|of|für|im)$/i,
];
const DANGLING = /^(?:is|are|be|not|no|all|its|it|we|you|this|that|when|so|new|[-–—+&])$/i;

/**
 * Three to seven words that say what a subject or a request says.
 * `place` is a component or a project, which fills out a subject that is too short.
 */
export function titleFrom(subject: Subject, place: string): string {
  const text = oneLine(subject.text.replace(/\s?\([^)]{0,200}\)(?!\w)|`|\*\*|(?<!\S)@/g, '')).replace(
    /"([^"]{1,99})"/g,
    '“$1”',
  );
  if (HANGUL.test(text)) return koreanTitle(text, subject.scope ?? place);
  if (UNSPACED.test(text)) return unspacedTitle(text);

  const words = firstClause([...verbFor(subject), ...wordsOf(text)]);
  const title = cutAtWord(titleCase(filledOut(words, subject.scope ?? place).join(' ')), MOST_CHARACTERS);
  return title.replace(/“(?![^“]*”)/g, '');
}

const wordsOf = (text: string): string[] => text.split(' ').filter(Boolean);

/**
 * `fix: crash on start` would name the crash as the day's work. Almost any other word may be a verb,
 * so only a word for a fault, or a name that no verb looks like, gets one put before it.
 */
const verbFor = ({ kind, text }: Subject): string[] =>
  kind === 'fix' && (FAULT.test(text) || NAME.test(text)) ? ['Fix'] : [];

const FAULT = new RegExp(
  `^(${`bad broken crash(es)? deadlock errors? failing failure flaky incorrect infinite invalid issues? memory missing
  null off-by-one overflow panic race regression slow stale typos? undefined wrong`.replace(
    /\s+/g,
    '|',
  )})( |$)`,
  'i',
);
const NAME = /^(?!FIX|ADD|USE)(?:[A-Z]{2,5}s?|\w+[._]\w+|[A-Z]?[a-z]+[A-Z]\w*)(?: |$)/;
const ARTICLE = /^(?:a|an|the)$/i;

function firstClause(all: readonly string[]): string[] {
  const words = tightened(all);
  const ends = Array.from({ length: MOST_WORDS - FEWEST_WORDS + 1 }, (_, index) => MOST_WORDS - index);
  const punctuated = ends.findLast((end) => /[:;.?!]$/.test(words[end - 1] ?? ''));
  const end = punctuated ?? (words.length <= MOST_WORDS ? words.length : cleanestEnd(words, ends));

  const clause = end === undefined ? longPhrase(words) : words.slice(0, end);
  while (clause.length < words.length && isDangling(clause.at(-1))) clause.pop();
  return wordsOf(
    clause
      .join(' ')
      .replace(/[,:;.?!]+$/, '')
      .replace(/[:;] /g, ' '),
  );
}

/** A subject that fits without its articles need not be cut. */
function tightened(words: readonly string[]): readonly string[] {
  const rest = words.filter((word) => !ARTICLE.test(word));
  const isOneClause = !words.some((word) => /[,:;.]$/.test(word));
  return isOneClause && words.length > MOST_WORDS && rest.length <= MOST_WORDS ? rest : words;
}

function cleanestEnd(words: readonly string[], ends: readonly number[]): number | undefined {
  const startsPart = (strength: number) => (end: number) => BREAKS[strength]?.test(words[end] ?? '');
  // Only its first item can stand for a list.
  const comma = words.findIndex((word) => word.endsWith(',')) + 1;
  const isInList = (end: number) => comma > 0 && comma <= end && words[end] === 'and';
  // "From header and footer links", "steps 2 and 3" and "keep errors from aborting" lose their sense when cut there.
  const isInPhrase = (end: number) =>
    words[end] === 'and'
      ? startsPart(2)(end - 2) || /^\d/.test(words[end + 1] ?? '')
      : words[end] === 'from' && /ing$/.test(words[end + 1] ?? '');
  const whole = ends.filter((end) => !isInPhrase(end));

  return (
    ends.findLast(startsPart(0)) ??
    ends.find((end) => end === comma) ??
    whole.filter((end) => !isInList(end)).find(startsPart(1)) ??
    whole.find(startsPart(2)) ??
    (startsPart(0)(2) ? 2 : undefined)
  );
}

/** A phrase ends on the noun that it is about, so one that is a little too long loses its first adjectives. */
function longPhrase(all: readonly string[]): string[] {
  const words = all.filter((word) => !ARTICLE.test(word));
  const next = words.findIndex(
    (word, index) =>
      index >= MOST_WORDS &&
      (BREAKS.some((part) => part.test(word)) || /[,:;.]$/.test(words[index - 1] ?? '')),
  );
  const end = next < 0 ? words.length : next;
  const isInName = (index: number) =>
    [words[index - 1], words[index]].every((word) => /^[\p{Lu}\d]/u.test(word ?? ''));
  if (end <= MOST_WORDS) return words.slice(0, end);
  if (end <= MOST_WORDS + 2 && !words.slice(1, end).some(isSmallWord)) {
    let start = end - MOST_WORDS + 1;
    while (start < end - 2 && isInName(start)) start++;
    return [...words.slice(0, 1), ...words.slice(start, end)];
  }
  let cut = MOST_WORDS;
  while (cut > FEWEST_WORDS && isInName(cut)) cut--;
  return words.slice(0, cut);
}

const isDangling = (word: string | undefined): boolean =>
  word !== undefined && (isSmallWord(word) || DANGLING.test(word));

function filledOut(words: readonly string[], place: string): readonly string[] {
  if (words.length >= FEWEST_WORDS) return words;
  const name = wordsOf(place).slice(0, FEWEST_WORDS);
  if (words.length === 0) return ['Work', 'on', ...name];
  const isNamed = words.some((word) => word.toLowerCase() === place.toLowerCase());
  return [...words, 'in', ...(isNamed ? ['the', 'project'] : name)];
}

/** Korean ends on its verb, so a long clause loses its start. */
function koreanTitle(text: string, place: string): string {
  const all = wordsOf(text);
  const [clause = text] = text.split(/[,;:.?!] | (?:및|그리고|[-–—+]) /);
  const isClauseEnough = all.length > MOST_WORDS && wordsOf(clause).length >= FEWEST_WORDS;
  const words = isClauseEnough ? wordsOf(clause) : all;
  const filled = words.length < FEWEST_WORDS ? [place, ...words] : words.slice(-MOST_WORDS);
  return cutAtWord(filled.join(' '), MOST_CHARACTERS);
}

function unspacedTitle(text: string): string {
  if (text.length <= MOST_IDEOGRAPHS) return text;
  const clauses = text.split(/(?<=[、，。；：！？,;])|(?=并且?|以及|および)/);
  const [first = '', second = ''] = clauses;
  const title = first.length < 6 ? first + second : first;
  return cutAtWord(title, MOST_IDEOGRAPHS + 8).replace(/し?[、，。；：！？,;]$/, '');
}

const SMALL_WORDS = new Set(
  `a an the and but or nor as at by for from in into of on onto per to via vs with
  der die das den dem des ein eine einen und oder für im mit von zu zum zur auf aus bei`.split(/\s+/),
);
const ACRONYMS = new Set(
  `ai api aws cd ci cli cpu css csv db dns dom e2e faq gpu html http https id ide io json jwt llm mcp npm
  pdf pr readme sdk sql ssh ssl svg tls ui url ux wip www xml yaml`.split(/\s+/),
);

const isSmallWord = (word: string): boolean => SMALL_WORDS.has(word.toLowerCase());

/** Acronyms, identifiers, paths and flags keep their spelling. */
export function titleCase(text: string): string {
  return text
    .split(' ')
    .map((word, index) => (index > 0 && SMALL_WORDS.has(word) ? word : capitalised(word)))
    .join(' ');
}

function capitalised(word: string): string {
  if (ACRONYMS.has(word)) return word === 'npm' ? word : word.toUpperCase();
  const isPlainWord = /^["'(“]?\p{L}[\p{Ll}'’]*(?:-\p{Ll}+)*[,"')”]{0,2}$/u.test(word);
  if (!isPlainWord) return word;
  return word
    .split('-')
    .map((part, index) => (index > 0 && SMALL_WORDS.has(part) ? part : part.replace(/\p{L}/u, upper)))
    .join('-');
}

const upper = (letter: string): string => letter.toUpperCase();
