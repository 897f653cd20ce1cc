import { UsageProblem } from '../problem';

/** A word or a quoted phrase. */
export interface Term {
  readonly typed: string;
  /** Folded. An identifier has two, so that `maxRetries` and `MAX_RETRIES` find each other. */
  readonly spellings: readonly string[];
  /** One of the spellings, which counts for less: `select` for `selected`. */
  readonly stem?: string;
}

const MOST_TERMS = 12;
const TERM = /["“”„「]([^"“”「」]*)(?:["“”」]|$)|[^\s"“”„「]+/g;
const HUMP = /(?<=\p{Ll})(?=\p{Lu})/gu;
/** A shorter stem is part of too many other words. */
const STEM = /^[a-z]{5,}(?=(?:ed|ing)$)/;
/** The signs of C++ and C# belong to the name. */
const SEPARATORS = /(?:[^\p{L}\p{M}\p{N}+#]|\ufe0f|(?<![a-z]\+?)[+#])+/gu;
const NOT_ASCII = /[^ -~\s]/;

/** Without case, width and accents. Marks that make another letter, as in kana and Hangul, stay. */
export function foldLetters(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('ß', 'ss')
    .replaceAll('ς', 'σ')
    .normalize('NFC');
}

export const blankSeparators = (letters: string): string =>
  letters.replace(SEPARATORS, (run) => ' '.repeat(run.length));

/** Text as it is compared: folded letters and digits, with one space for whatever lies between them. */
export const fold = (text: string): string => foldLetters(text).replace(SEPARATORS, ' ').trim();

/** A quote that is still open closes at the end, so that a phrase is found while it is being typed. */
export function parseQuery(query: string): Term[] {
  const terms = new Map<string, Term>();
  for (const [typed, phrase] of query.matchAll(TERM)) {
    const folded = fold(phrase ?? typed);
    if (folded === '') continue;
    const others = phrase === undefined ? [fold(typed.replace(HUMP, ' ')), joined(typed)] : [];
    const stem = phrase === undefined ? STEM.exec(folded)?.[0] : undefined;
    const spellings = [...new Set([folded, ...others, stem ?? folded])];
    terms.set(folded, { typed: phrase ?? typed, spellings, stem });
  }
  if (terms.size === 0) {
    throw new UsageProblem('There is nothing to look for: signs are passed over. Give a word or a number.');
  }
  if (terms.size > MOST_TERMS) {
    throw new UsageProblem(
      `That is more than ${MOST_TERMS} words. Keep the rarest, or put a sentence in quotes to find it whole.`,
    );
  }
  return [...terms.values()];
}

const joined = (identifier: string): string => fold(identifier.replace(/(?<=\p{L})[_-](?=\p{L})/gu, ''));

export function holds(folded: string, { spellings }: Term): boolean {
  for (const spelling of spellings) if (folded.includes(spelling)) return true;
  return false;
}

/** Whatever holds the later terms holds the earlier ones too, as when a letter or a word was added. */
export const narrows = (later: readonly Term[], earlier: readonly Term[]): boolean =>
  earlier.every((term) =>
    later.some(({ spellings }) => spellings.every((spelling) => holds(spelling, term))),
  );
