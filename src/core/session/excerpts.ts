import type { Masker } from '../text/mask';
import { cut } from '../text/wording';

/** How many characters of a text's start and end to keep. */
export interface Allowance {
  readonly head: number;
  readonly tail: number;
  /** Also keeps the lines between that look like errors. */
  readonly errors?: true;
}

/** Whole, short of a runaway. */
export const PLAN: Allowance = { head: 200_000, tail: 0 };

const GAP = '…';

/** How far past a cut to look for the end of its line, so that masking sees a secret whole. */
const MARGIN = 2000;
/** What names a secret may stand on the line before it. */
const LEAD_IN = 200;
const LONGEST_WORD_AT_A_CUT = 200;

const ERROR_CUE =
  /rror\b|ERR|FAIL|[Ff]ail(?:ed|ure)|[Ff]atal|panic|Exception|Traceback|\bE[A-Z]{4,12}:|not (?:found|recognized|permitted|installed|supported)|[Nn]o (?:such|module)|denied|refused|[Cc]an(?:not|'t) |[Cc]ould(?: not|n't)|[Uu]nable to|timed out|already in use|[Uu]nauthorized|Fehler|nicht gefunden|エラー|見つかりません|错误|找不到|오류|없습니다/g;
const ERROR_LINE: Allowance = { head: 200, tail: 0 };
const MOST_ERROR_LINES = 5;
const MOST_SEARCHED = 100_000;

/* eslint-disable no-control-regex -- these characters are what is to be removed */
const NOISE = /\x1b\[[0-9;?]{0,40}[A-Za-z]|[\0\ufeff]|\r(?=\n)|[\ud800-\udfff]/gu;
const NOISE_HINT = /[\0\r\x1b\ufeff\ud800-\udfff]/;
/* eslint-enable no-control-regex -- the patterns end here */

/** Drops colour codes, NULs and halves of surrogate pairs, which valid JSON can hold. Then masks. */
export const whole = (text: string, masker: Masker): string =>
  masker.mask(NOISE_HINT.test(text) ? text.replace(NOISE, '') : text);

/** Masks before it cuts, and marks each cut with `…`. A long text's excerpt is a copy, so the text can be freed. */
export function excerpt(source: string, allowance: Allowance, masker: Masker): string {
  if (source === '') return '';
  if (source.length <= allowance.head + allowance.tail) return whole(source, masker).trim();
  const text = masker.maskAcrossLines(source);
  const head = headOf(text, allowance.head, masker);
  if (allowance.tail === 0) return [head, GAP].join('');
  const between = allowance.errors ? errorLines(text, allowance, masker) : [];
  return [head, GAP, ...between, tailOf(text, allowance.tail, masker)].join('\n');
}

function headOf(text: string, length: number, masker: Masker): string {
  const window = text.slice(0, length + MARGIN);
  const lineEnd = window.indexOf('\n', length);
  if (lineEnd >= 0) return cut(whole(window.slice(0, lineEnd), masker), length).trim();
  const masked = whole(window, masker);
  const safeLength = window.length === text.length ? length : masked.length - LONGEST_WORD_AT_A_CUT;
  return cut(masked, Math.min(length, safeLength)).trim();
}

function tailOf(text: string, length: number, masker: Masker): string {
  const window = text.slice(-length - MARGIN);
  const lineStart = window.lastIndexOf('\n', window.length - length - LEAD_IN) + 1;
  // A window that opens in the middle of a word may open in the middle of a secret.
  const opensSafely = lineStart > 0 || window.length === text.length;
  const masked = whole(opensSafely ? window.slice(lineStart) : window.replace(/^\S*/, ''), masker);
  if (masked.length <= length) return masked.trim();
  const tail = masked.slice(-length);
  const firstBreak = tail.indexOf('\n');
  const start = firstBreak >= 0 && firstBreak < length / 2 ? firstBreak : tail.search(/\s|[^\udc00-\udfff]/);
  return tail.slice(start).trim();
}

function errorLines(text: string, { head, tail }: Allowance, masker: Masker): string[] {
  const searched = text.slice(0, Math.min(text.length - tail, MOST_SEARCHED));
  const lines: string[] = [];
  ERROR_CUE.lastIndex = head;
  while (lines.length < MOST_ERROR_LINES && ERROR_CUE.test(searched)) {
    const start = text.lastIndexOf('\n', ERROR_CUE.lastIndex - 1) + 1;
    const lineEnd = text.indexOf('\n', ERROR_CUE.lastIndex);
    const end = lineEnd < 0 ? text.length : lineEnd;
    lines.push(excerpt(text.slice(start, end), ERROR_LINE, masker));
    ERROR_CUE.lastIndex = end;
  }
  return lines.length > 0 ? [...new Set(lines), GAP] : [];
}
