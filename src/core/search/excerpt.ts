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
const PROSE_END = /[.!?:。！？：]$/;
/** A pasted line may have thousands of marks. */
const MOST_MARKS_WEIGHED = 40;

/** The sentence that fits the terms best, with its neighbours where they add a term or there is room. */
export function excerptOf(passage: string, terms: readonly Term[]): Excerpt {
  const pieces = sentences(nearBestLine(passage, terms).replaceAll('**', ''));
  const folded = pieces.map(fold);
  const best = maxBy([...pieces.keys()], (index) => fitOf(folded[index] ?? '', terms)) ?? 0;
  const adds = (index: number) =>
    terms.some((term) => holds(folded[index] ?? '', term) && !holds(folded[best] ?? '', term));
  const first = adds(best - 1) ? best - 1 : best;
  const hasRoom =
    PROSE_END.test(pieces[best] ?? '') && pieces.slice(first, best + 2).join(' ').length <= LENGTH;
  const shown = pieces.slice(first, adds(best + 1) || hasRoom ? best + 2 : best + 1);
  const text = oneLine(shown.join(' ').replace(/^(?:#{1,6}|[-*>]) /, '')).normalize('NFC');
  const cut = text.length <= LENGTH ? text : around(text, marksIn(text, terms).slice(0, MOST_MARKS_WEIGHED));
  return { text: cut, marks: marksIn(cut, terms) };
}

/** A plan has hundreds of lines, and most can be passed over at a glance. */
function nearBestLine(passage: string, terms: readonly Term[]): string {
  const firstWords = terms.flatMap(({ spellings }) =>
    spellings.map((spelling) => spelling.replace(/ .*/, '')),
  );
  const lines = passage.split('\n').filter((line) => line.trim() !== '');
  const fitOfLine = (line: string) => {
    const letters = foldLetters(line);
    return firstWords.some((word) => letters.includes(word)) ? fitOf(fold(letters), terms) : 0;
  };
  const best = maxBy([...lines.keys()], (index) => fitOfLine(lines[index] ?? '')) ?? 0;
  return lines.slice(Math.max(0, best - 1), best + 2).join('\n');
}

/** The stretch that holds the most marked text. */
function around(text: string, marks: readonly Mark[]): string {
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
  const { letters, sourceOf } = foldWithSources(text);
  const found = terms
    .flatMap(({ spellings }) => spellings)
    .map((spelling) => new RegExp(spelling.replaceAll('+', '\\+').replaceAll(' ', ' +'), 'g'))
    .flatMap((pattern) => [...letters.matchAll(pattern)])
    .map(({ 0: { length }, index }): Mark => [sourceOf(index)[0], sourceOf(index + length - 1)[1]]);
  const merged: Mark[] = [];
  for (const [start, end] of found.sort(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && start <= last[1]) merged[merged.length - 1] = [last[0], Math.max(last[1], end)];
    else merged.push([start, end]);
  }
  return merged;
}

/** Folding may change lengths. Then each folded unit remembers the character that it came from. */
function foldWithSources(text: string): { letters: string; sourceOf: (unit: number) => Mark } {
  const whole = foldLetters(text);
  const letters = blankSeparators(whole);
  if (whole === text.toLowerCase() && whole.length === text.length) {
    return { letters, sourceOf: (unit) => [unit, unit + 1] };
  }
  const sources: Mark[] = [];
  for (const { 0: character, index } of text.matchAll(/\P{M}\p{M}*/gu)) {
    for (let { length } = foldLetters(character); length > 0; length--)
      sources.push([index, index + character.length]);
  }
  return { letters, sourceOf: (unit) => sources[unit] ?? [text.length, text.length] };
}
