import { memoizeRecent } from '../../collections';
import { hasCue, passageOf, sentenceHas, splitAtCue } from '../../language/cues';
import { isOrder } from '../../language/english-grammar';
import { keywords } from '../../language/meaning';
import { namesCode, technologiesIn } from '../../language/technologies';

/** Why a title would not be understood by someone who has not read the conversation. */
type Fault = 'question' | 'dangling' | 'talk' | 'fragment' | 'thin' | 'long' | 'errand';

const WIDEST = 110;
const FEWEST_WORDS = 3;
/** "How carts should expire: After a week" opens like a question, and is none. */
const ANSWERED = /^(?:how|what|who) [^:]{1,100}: /i;

/** In columns: a Chinese, Japanese or Korean character takes two. */
export const width = (text: string): number =>
  text.length + (text.match(/[\u3040-\u9fff가-힣]/g)?.length ?? 0);

export const faultsOf = memoizeRecent((title): readonly Fault[] => {
  const passage = passageOf([title]);
  const faults: readonly (readonly [Fault, boolean])[] = [
    [
      'question',
      /[?？]/.test(title) || (!ANSWERED.test(title) && hasCue(passage, (pack) => pack.titles.asking)),
    ],
    [
      'dangling',
      hasCue(passage, (pack) => pack.titles.dangling) || hasLoosePronoun(title) || /#\d/.test(title),
    ],
    ['talk', hasCue(passage, (pack) => pack.titles.talk)],
    [
      'fragment',
      isBrokenOff(title) ||
        [title, title.slice(title.indexOf(': ') + 2)].some(isBareCondition) ||
        hasCue(passage, (pack) => pack.titles.unfinished),
    ],
    ['thin', substanceOf(title) < FEWEST_WORDS],
    ['long', width(title) > WIDEST],
    ['errand', hasCue(passage, (pack) => pack.titles.errand)],
  ];
  return faults.filter(([, holds]) => holds).map(([fault]) => fault);
});

export const standsAlone = (title: string): boolean => faultsOf(title).length === 0;

/** The title says what is to be, where another only tells how things are. */
export const statesChoice = (title: string): boolean =>
  isOrder(title) || sentenceHas(title, (pack) => pack.titles.choice);

/** Roughly, its content words. A name counts double, an opening "use" counts, and the overlapping pairs of Chinese characters count less. */
export function substanceOf(title: string): number {
  const words = keywords(title);
  const pairs = words.filter((word) => /^[\u4e00-\u9fff]/.test(word)).length;
  const isNamed = namesCode(title) || technologiesIn(title).length > 0;
  return words.length - pairs / 4 + (isNamed ? 1 : 0) + (/^(?:use|do not) /i.test(title) ? 1 : 0);
}

/** "Parse the file and cache it" has said what it is; "cache it on disk" has not. */
function hasLoosePronoun(title: string): boolean {
  const before = splitAtCue(title, (pack) => pack.titles.pronoun)?.before;
  return before !== undefined && keywords(before).length < 3;
}

/** "If the cache is cold" and "Rather than polling" still owe their main clause. */
const isBareCondition = (title: string): boolean =>
  /^(?:if|when|once|unless|while|rather than|instead of) /i.test(title) &&
  !/[,:] | (?:then|should) /.test(title);

const BRACKETS = [/[()]/g, /[（）]/g, /[「」]/g, /[“”]/g, /"/g, /[[\]]/g, /(?<!\w)'|'(?!\w)/g];

const isBrokenOff = (title: string): boolean =>
  /…|[*+]$|\+ \+|\.\.\.|https?:| \| |^[^\p{L}\p{N}"'“「[./_@$-]/u.test(title) ||
  BRACKETS.some((marks) => (title.match(marks)?.length ?? 0) % 2 === 1);
