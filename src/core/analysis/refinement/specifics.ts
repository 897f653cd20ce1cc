// What code can check of a model's own sentence: that its quotations, figures and names come from the evidence.
// Whether it puts them together truly, and any figure that is spelled out in words, is beyond this.
import { oneLine } from '../../text/wording';

const QUOTED = /“([^”]+)”|"([^"]+)"|「([^」]+)」|«([^»]+)»|`([^`]+)`/g;
const WORD = /\w+(?:[./\\]\w+)*(?: ?[%×倍배])?/g;
const FIGURE = /^v?(\d+(?:\.\d+)*) ?([%×倍배]|[a-z]{1,3})?$/i;
const LOOKS_LIKE_CODE = /\d|_|[a-z][A-Z]|\w\w\.\w|[/\\]/;
/** "light/dark" and "CI/CD" are prose. */
const PAIR_OF_WORDS = /^[a-z]+\/[a-z]+$/i;
const TIMES = String.raw` ?(?:x\b|[×倍배]|times)`;
const UNITS: Readonly<Record<string, string>> = {
  '%': ' ?(?:%|percent)',
  x: TIMES,
  '×': TIMES,
  倍: TIMES,
  배: TIMES,
};

/** Whether every quotation, number, path, identifier and hash of the prose occurs in the evidence. */
export function isGrounded(prose: string, evidence: string): boolean {
  const [text, source] = [normalised(prose), normalised(evidence)];
  const quotations = [...text.matchAll(QUOTED)].map(([whole]) => whole.slice(1, -1).trim());
  const lowerSource = source.toLowerCase();
  return (
    quotations.every((words) => source.includes(words.replace(/(?:[.,。]|\(\))$/, ''))) &&
    (text.match(WORD) ?? []).every(
      (word) => !LOOKS_LIKE_CODE.test(word) || occurs(word.toLowerCase(), lowerSource),
    )
  );
}

/** Without emphasis, full-width digits, or the commas of 1,200. */
const normalised = (text: string): string =>
  oneLine(text.normalize('NFKC').replace(/\*\*|(?<=\d),(?=\d{3}\b)/g, ''));

function occurs(word: string, source: string): boolean {
  const [, figure, unit = ''] = FIGURE.exec(word) ?? [];
  if (figure) {
    // A 93 in a hash or in 1930 is not that number, and 93 tests are not 93%.
    const pattern = String.raw`(?<![\da-f]|\d\.)${figure.replaceAll('.', '\\.')}(?!\d|\.\d|[a-f]+\d)`;
    return new RegExp(pattern + (UNITS[unit] ?? '')).test(source);
  }
  const names = PAIR_OF_WORDS.test(word) ? word.split('/') : [word];
  return names.every((name) => source.includes(name));
}
