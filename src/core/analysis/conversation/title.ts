import { hasCue, passageOf, splitAtCue } from '../../language/cues';
import { keywords } from '../../language/meaning';
import { isQuestion } from '../../language/prose';
import { oneLine, sentences, shorten } from '../../text/wording';
import { reason, weighWording } from './wording';

/** In columns: a Chinese, Japanese or Korean character takes two. */
const COMFORTABLE = 64;
const LONGEST = 100;
const SHORTEST = 20;
const ENOUGH_TO_READ = 600;

const CLAUSE_START = /(?<=[,;:] |[，；、：]| [—–-] |\.\.\.|:[()] )(?! )|(?<=[a-z] )(?=(?:so|but) (?!that))/;

/** What a sentence decides, without the talk around it: "ok, can we use SQLite please?" gives "Use SQLite". */
export function titleOf(sentence: string): string {
  const plain = withoutMarkup(sentence);
  const core = withPlainEnding(withoutAsides(withoutLeadIn(fromDecidingClause(plain))));
  return capitalised(shorten(core.length >= 4 ? core : plain, LONGEST));
}

/** The name of an option, without remarks such as "(Recommended)". */
export const titleOfOption = (name: string): string =>
  capitalised(
    withoutEndMarks(
      withoutAsides(withoutMarkup(name).replace(/^Option \w: | ?[(（][^()（）]{1,24}[)）]$/g, '')),
    ),
  );

/** A short answer means little without its question, so both are given where they fit. */
export function titleOfAnswer(question: string, answer: string): string {
  const choice = titleOfOption(withoutLeadIn(answer));
  const asked = sentences(withoutMarkup(question)).findLast(isQuestion) ?? question;
  if (keywords(asked).length < 2 && choice.length >= SHORTEST / 2) return shorten(choice, LONGEST);
  const both = `${asked.replace(/ ?\([^()]{1,80}\)/g, '')} ${choice}`;
  if (both.length <= LONGEST + SHORTEST && width(choice) < COMFORTABLE) return both;
  return choice.length >= SHORTEST
    ? shorten(choice, LONGEST)
    : `${choice}: ${shorten(asked, LONGEST - SHORTEST)}`;
}

const width = (text: string): number => text.length + (text.match(/[\u3040-\u9fff가-힣]/g)?.length ?? 0);

const withoutMarkup = (sentence: string): string =>
  oneLine(sentence.slice(0, ENOUGH_TO_READ))
    .replace(/\[([^\]]{1,80})\]\([^)]{1,300}\)/g, '$1')
    .replace(
      /\*\*|`|(?<![^\s[])@(?=\S{1,200}(?:\.\w|\/(?!\S)))|\p{Extended_Pictographic}|\p{Emoji_Modifier}/gu,
      '',
    )
    .replace(/(?<!\S)[~.]?[\w.-]{0,40}(?:\/[\w.-]{1,60}){1,12}\/([\w.-]{1,60})/g, '$1')
    .trim();

/** People lead up to a decision with what they saw or thought. A condition belongs to it, and stays. */
function fromDecidingClause(sentence: string): string {
  if (width(sentence) <= COMFORTABLE) return sentence;
  const clauses = sentence.split(CLAUSE_START);
  const start = weighWording(passageOf(clauses)).sentences.findIndex(
    ({ text, isDirective }) => isDirective && !opensWithReason(text),
  );
  const isAfterCondition = hasCue(passageOf([clauses[start - 1] ?? '']), (pack) => pack.titles.condition);
  return clauses.slice(Math.max(0, isAfterCondition ? start - 1 : start)).join('');
}

const opensWithReason = (clause: string): boolean => splitAtCue(clause, reason)?.before === '';

function withoutLeadIn(text: string): string {
  const rest = splitAtCue(text, (pack) => pack.titles.leadIn)?.after.replace(
    /^(?:[\s,:;!?，。、！—–-]|\.(?!\w))+/,
    '',
  );
  return rest && rest.length < text.length ? withoutLeadIn(rest) : text;
}

/** Ends a long sentence where its first aside starts, or failing that with its last clause that fits. */
function withoutAsides(text: string): string {
  if (width(text) <= SHORTEST * 2) return text;
  const bare = text.replace(/ ?(?:(?<!\w)\(|（)[^()（）]{2,200}(?:[)）]|$)/g, '');
  const head = bare.slice(0, SHORTEST).replace(/[a-z]*$/i, '');
  const rest = bare.slice(head.length);
  const ends = [
    splitAtCue(rest, (pack) => pack.titles.aside)?.before.length ?? -1,
    rest.search(/ [—–-] |[;；。]|(?<!\.\w)[.?!] |\.\.\./),
  ];
  const clause = head + rest.slice(0, Math.min(...ends.filter((index) => index >= 0), rest.length));
  if (clause.length <= LONGEST) return clause;
  return (
    /^.{30,100}(?=[,:] |[，、])|^.{30,100}(?= (?:and|or|when|if|with|for|to|und) )/.exec(clause)?.[0] ??
    clause
  );
}

function withPlainEnding(text: string): string {
  const bare = withoutEndMarks(text);
  for (const { pack } of passageOf([bare]).spellings) {
    for (const [ending, replacement] of pack.titles.endings) {
      const before = splitAtCue(bare, (tried) => (tried === pack ? ending : ''))?.before;
      if (before) return withoutEndMarks(before + replacement);
    }
  }
  return bare;
}

const withoutEndMarks = (text: string): string => text.replace(/[\s,.:;!?，。、！？~\\—–-]{1,12}$/, '');

/** Leaves identifiers such as `useState` and `main.ts` as they are. */
const capitalised = (text: string): string =>
  text.replace(/^\p{Ll}(?=[\p{Ll}'’]{0,30}(?:[ ,](?![가-힣])|$))/u, (letter) => letter.toUpperCase());
