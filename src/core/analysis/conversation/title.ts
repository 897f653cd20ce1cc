import { maxBy } from '../../collections';
import { passageOf, sentenceHas, splitAtCue } from '../../language/cues';
import { withPlainOrder } from '../../language/english-grammar';
import { oneLine, shorten } from '../../text/wording';
import { width } from './clarity';
import { reason, weighWording } from './wording';

/** In columns. */
const COMFORTABLE = 64;
const LONGEST = 100;
const SHORTEST = 20;
const ENOUGH_TO_READ = 600;
const MOST_CLAUSES = 6;

const CLAUSE_START =
  /(?<=[,;:] |[，；、：]|[\u4e00-\u9fff],| [—–-] |\.\.\.|:[()] |なので|るので|いので|たので|니까 |는데 |은데 )(?![ 、])|(?<=[a-z] )(?=(?:so|but) (?!that)|(?:and )?(?:let'?s|can we|could we|we'?re going to|I think) )/;

/** What a sentence decides, without the talk around it: "ok, can we use SQLite please?" gives "Use SQLite". */
export function titleOf(sentence: string): string {
  const plain = withoutMarkup(sentence);
  const core = trimmed(fromDecidingClause(plain));
  return capitalised(shorten(core.length >= 4 ? core : plain, LONGEST));
}

/** Every title that a sentence could give: one from each clause at which its point may start. */
export function titlesIn(sentence: string): string[] {
  const clauses = withoutMarkup(sentence).split(CLAUSE_START);
  const starts = clauses.slice(0, MOST_CLAUSES).flatMap((clause, index) => {
    const isBound = isCondition(clauses[index - 1] ?? '') || isListed(clauses[index - 1], clause);
    return isBound || opensWithReason(clause) ? [] : [clauses.slice(index).join('')];
  });
  return [...new Set(starts.map((start) => capitalised(shorten(trimmed(start), LONGEST))))].filter(Boolean);
}

/** The name of an option, without its label and remarks such as "(Recommended)". */
export const titleOfOption = (name: string): string =>
  capitalised(
    withoutEndMarks(
      withoutAsides(
        withoutMarkup(name).replace(/^(?:Option )?[A-E1-9][:.)] | ?[(（][^()（）]{1,40}[)）]/g, ''),
      ),
    ),
  );

const trimmed = (text: string): string => withPlainEnding(withoutAsides(withPlainOrder(withoutLeadIn(text))));

export const withoutMarkup = (sentence: string): string =>
  oneLine(sentence.slice(0, ENOUGH_TO_READ))
    .replace(/\[([^\]]{1,80})\]\([^)]{1,300}\)/g, '$1')
    .replace(
      /\*\*|`|\[Image[^\]]{0,9}\]|(?<![^\s[])@(?=\S{1,200}(?:\.\w|\/(?!\S)))|\p{Extended_Pictographic}|\p{Emoji_Modifier}|\ufe0f/gu,
      '',
    )
    .replace(/(?<!\S)[~.]?[\w.-]{0,40}(?:\/[\w.-]{1,60}){1,12}\/([\w-]{0,60}\.\w{1,9})/g, '$1')
    .replace(/ {2,}/g, ' ')
    .trim();

/** People lead up to a decision with what they saw or thought. A condition belongs to it, and stays. */
function fromDecidingClause(sentence: string): string {
  if (width(sentence) <= COMFORTABLE) return sentence;
  const clauses = sentence.split(CLAUSE_START);
  const start = weighWording(passageOf(clauses)).sentences.findIndex(
    ({ text, isDirective }) => isDirective && !opensWithReason(text),
  );
  return clauses.slice(Math.max(0, isCondition(clauses[start - 1] ?? '') ? start - 1 : start)).join('');
}

const isCondition = (clause: string): boolean => sentenceHas(clause, (pack) => pack.titles.condition);

/** The "B" of "A, B and C" starts no clause. */
const isListed = (before: string | undefined, clause: string): boolean =>
  before !== undefined && /^(?:(?:and|or|not) |\S{1,30}, $)/.test(clause);

const opensWithReason = (clause: string): boolean => splitAtCue(clause, reason)?.before === '';

export function withoutLeadIn(text: string): string {
  const rest = splitAtCue(text, (pack) => pack.titles.leadIn)?.after.replace(
    /^(?:[\s,:;!?，。、！—–-]|\.(?!\w))+/,
    '',
  );
  return rest && rest.length < text.length ? withoutLeadIn(rest) : text;
}

/** Ends a long sentence where its first aside starts, or failing that with its last clause that fits. */
function withoutAsides(text: string): string {
  if (width(text) <= SHORTEST * 2) return text;
  const bare = text.replace(/ ?(?:(?<!\w)\((?!\))|（)[^()（）]{2,200}(?:[)）]|$)/g, '');
  const head = bare.slice(0, width(bare) > bare.length + 5 ? SHORTEST / 2 : SHORTEST).replace(/[a-z]*$/i, '');
  const rest = bare.slice(head.length);
  const ends = [
    splitAtCue(rest, (pack) => pack.titles.aside)?.before.length ?? -1,
    rest.search(/ [—–-] |[;；。？]|(?<!\.\w)[.?!] |\.\.\./),
  ];
  const clause = head + rest.slice(0, Math.min(...ends.filter((index) => index >= 0), rest.length));
  if (width(clause) <= LONGEST) return clause;
  const fitting = (joints: RegExp) =>
    [...clause.matchAll(joints)]
      .map(({ index }) => clause.slice(0, index))
      .filter((part) => width(part) >= 30 && width(part) <= LONGEST);
  const parts = [/[,:] |，/g, / (?:and|und) /g, / (?:with|using|via|for|rather than|instead of|\+) /g].map(
    fitting,
  );
  return maxBy(parts.find(({ length }) => length > 0) ?? [], width) ?? clause;
}

function withPlainEnding(text: string): string {
  const bare = withoutEndMarks(text.includes('(') ? text : text.replace(/\)[.!]?$/, ''));
  for (const { pack } of passageOf([bare]).spellings) {
    for (const [ending, replacement] of pack.titles.endings) {
      const before = splitAtCue(bare, (tried) => (tried === pack ? ending : ''))?.before;
      if (!before) continue;
      // Hedges come in layers, and the verb under them may have a plainer form too.
      return replacement === '' ? withPlainEnding(before) : withoutEndMarks(before + replacement);
    }
  }
  return bare;
}

export const withoutEndMarks = (text: string): string =>
  text.replace(/[\s,.:;!?，。、：！？*~\\—–-]{1,12}$/, '');

/** Leaves identifiers such as `useState` and `main.ts` as they are, and a name that opens a Japanese sentence. */
export const capitalised = (text: string): string =>
  /[\u3040-\u9fff가-힣]/.test(text) || /^(?:p?npm |npx |git |gh |uv |pip |tsc |https?:)/.test(text)
    ? text
    : text.replace(/^\p{Ll}(?=[\p{Ll}'’]{0,30}(?:[ ,:]|$))/u, (letter) => letter.toUpperCase());
