import { maxBy } from '../collections';
import { oneLine, sentences } from '../text/wording';
import { blankSeparators, fold, foldLetters, holds, type Term } from './query';
import { fitOf } from './rank';

/** Where a passage matches, on one line. */
export interface Excerpt {
  readonly text: string;
  /** In order, and apart from one another. */
  readonly marks: readonly Mark[];
}

export type Mark = readonly [start: number, end: number];

const LENGTH = 220;
const LEAD = 50;
/** A sentence longer than this is a paste or a command, and is looked at in pieces. */
const PIECE = /\S.{0,600}(?=\s|$)|\S.{0,600}/gu;

/** The sentence that fits the terms best, with the next where that adds a term. */
export function excerptOf(passage: string, terms: readonly Term[]): Excerpt {
  const pieces = sentences(passage.replaceAll('**', '')).flatMap((sentence) => sentence.match(PIECE) ?? []);
  const folded = pieces.map(fold);
  const best = maxBy([...pieces.keys()], (index) => fitOf(folded[index] ?? '', terms)) ?? 0;
  const adds = (index: number) =>
    terms.some((term) => holds(folded[index] ?? '', term) && !holds(folded[best] ?? '', term));
  const shown = pieces.slice(adds(best - 1) ? best - 1 : best, adds(best + 1) ? best + 2 : best + 1);
  const text = oneLine(shown.join(' ').replace(/^(?:#{1,6}|[-*>]) /, '')).normalize('NFC');
  const cut = around(text, marksIn(text, terms));
  return { text: cut, marks: marksIn(cut, terms) };
}

/** The stretch that holds the most marked text. */
function around(text: string, marks: readonly Mark[]): string {
  if (text.length <= LENGTH) return text;
  const wordsFrom = ([from]: Mark) =>
    new Set(
      marks
        .filter(([start, end]) => start >= from && end <= from + LENGTH - LEAD)
        .map((mark) => fold(text.slice(...mark))),
    ).size;
  const [first = 0] = maxBy(marks, wordsFrom) ?? [];
  const start = Math.max(0, Math.min(first - LEAD, text.length - LENGTH));
  const end = start + LENGTH;
  let window = text.slice(start, end);
  if (start > 0) window = window.replace(/^(?:\S{0,20} |[\udc00-\udfff])?/, '…');
  return end < text.length ? window.replace(/(?: \S{0,20}|[\ud800-\udbff])?$/, '…') : window;
}

function marksIn(text: string, terms: readonly Term[]): Mark[] {
  const { folded, sources } = foldWithSources(text);
  const found: Mark[] = [];
  for (const spelling of terms.flatMap(({ spellings }) => spellings)) {
    for (let at = folded.indexOf(spelling); at >= 0; at = folded.indexOf(spelling, at + spelling.length)) {
      found.push([sources[at]?.[0] ?? 0, sources[at + spelling.length - 1]?.[1] ?? 0]);
    }
  }
  const merged: Mark[] = [];
  for (const [start, end] of found.sort(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && start <= last[1]) merged[merged.length - 1] = [last[0], Math.max(last[1], end)];
    else merged.push([start, end]);
  }
  return merged;
}

/** Folding changes lengths, so each folded unit remembers the character that it came from. */
function foldWithSources(text: string): { folded: string; sources: Mark[] } {
  const characters = [...text.matchAll(/\P{M}\p{M}*/gu)].map(({ 0: character, index }) => ({
    letters: foldLetters(character),
    source: [index, index + character.length] as const,
  }));
  const units = blankSeparators(characters.map(({ letters }) => letters).join('')).split('');
  const isKept = (_: unknown, index: number) => units[index] !== ' ' || units[index - 1] !== ' ';
  return {
    folded: units.filter(isKept).join(''),
    sources: characters
      .flatMap(({ letters, source }) => Array.from(letters.split(''), () => source))
      .filter(isKept),
  };
}
