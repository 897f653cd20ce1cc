import type { Edit } from './session';

/** A change as a call asks for it. */
export interface Change {
  readonly kind: Edit['kind'];
  readonly before: string;
  readonly after: string;
}

const MOST_LINES = 24;

export function editOf({ kind, before, after }: Change): Edit {
  const earlier = fingerprintOf(before);
  const later = fingerprintOf(after);
  return {
    kind,
    before: earlier.whole,
    after: later.whole,
    removed: onlyIn(earlier.lines, later.lines),
    added: onlyIn(later.lines, earlier.lines),
  };
}

const NEWLINE = 0x0a;
const SPACE = 0x20;
const FNV_PRIME = 0x01000193;

function fingerprintOf(text: string): { whole: string; lines: number[] } {
  const lines: number[] = [];
  return { whole: text === '' ? '' : `${text.length}:${hashLines(text, lines)}`, lines };
}

/** Hashes the text and, into `lines`, each line without its spaces. One pass, since edits are bulky. */
function hashLines(text: string, lines: number[]): number {
  let whole = 0;
  let line = 0;
  for (let index = 0; index <= text.length; index++) {
    const unit = index < text.length ? text.charCodeAt(index) : NEWLINE;
    whole = Math.imul(whole ^ unit, FNV_PRIME);
    if (unit > SPACE) line = Math.imul(line ^ unit, FNV_PRIME);
    else if (unit === NEWLINE && line !== 0) {
      lines.push(line >>> 4);
      line = 0;
    }
  }
  return whole;
}

function onlyIn(these: readonly number[], others: readonly number[]): number[] {
  if (these.length === 0) return [];
  const seen = new Set(others);
  const found: number[] = [];
  for (const line of these) {
    if (!seen.has(line) && !found.includes(line) && found.push(line) === MOST_LINES) break;
  }
  // A copy has none of the spare room that growing left, which adds up over thousands of edits.
  return found.slice();
}

/** Where the first line that differs starts. */
export function firstDifference(before: string, after: string): number {
  const length = Math.min(before.length, after.length);
  let index = 0;
  while (index < length && before.charCodeAt(index) === after.charCodeAt(index)) index++;
  return index === 0 ? 0 : before.lastIndexOf('\n', index - 1) + 1;
}
