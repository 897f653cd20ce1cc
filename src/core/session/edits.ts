import type { Masker } from '../text/mask';
import { type Allowance, excerpt } from './excerpts';
import type { Edit } from './session';

/** A change as a call asks for it. */
export interface TextChange {
  readonly kind: Edit['kind'];
  readonly before: string;
  readonly after: string;
}

const MOST_LINES = 24;
/** More than this in one edit is generated code or data. */
const MOST_PACKED_LINES = 2000;
const PACKED_WIDTH = 4;

export function editOf({ kind, before, after }: TextChange): Edit {
  const earlier = fingerprintOf(before);
  const later = fingerprintOf(after);
  const added = onlyIn(later.lines, earlier.lines);
  const more = added.slice(MOST_LINES, MOST_LINES + MOST_PACKED_LINES);
  return {
    kind,
    before: earlier.whole,
    after: later.whole,
    removed: onlyIn(earlier.lines, later.lines).slice(0, MOST_LINES),
    added: added.slice(0, MOST_LINES),
    ...(added.length >= MOST_LINES && { moreAdded: more.map(pack).join('') }),
  };
}

/**
 * Whether the edit brought this line into its file, spaces aside. Undefined when the line is not among those that
 * are known of a longer edit, as in a quest file of version 1, which has only the first ones.
 */
export function wroteLine({ added, moreAdded }: Edit, text: string): boolean | undefined {
  const [line] = fingerprintOf(text).lines;
  if (line === undefined) return false;
  if (added.includes(line)) return true;
  if (moreAdded === undefined) return added.length < MOST_LINES ? false : undefined;
  const packed = pack(line);
  for (let at = moreAdded.indexOf(packed); at >= 0; at = moreAdded.indexOf(packed, at + 1)) {
    if (at % PACKED_WIDTH === 0) return true;
  }
  return moreAdded.length < MOST_PACKED_LINES * PACKED_WIDTH ? false : undefined;
}

const pack = (line: number): string => (line % 36 ** PACKED_WIDTH).toString(36).padStart(PACKED_WIDTH, '0');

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
  const found = new Set(these);
  for (const line of others) found.delete(line);
  return [...found];
}

const CHANGE: Allowance = { head: 120, tail: 0 };

/** The first lines that differ, as `- old` and `+ new`. */
export function describeChange({ kind, before, after }: TextChange, masker: Masker): string {
  const side = (sign: string, text: string, start: number) =>
    start < text.length ? [`${sign} ${excerpt(text.slice(start), CHANGE, masker)}`] : [];
  if (kind === 'delete') return side('-', before, 0).join('');
  if (kind !== 'replace') return side('+', after, 0).join('');
  const earlier = masker.maskAcrossLines(before);
  const later = masker.maskAcrossLines(after);
  // With its line break, a last line that the other text merely goes on from is the same in both.
  const start = firstDifference(`${earlier}\n`, `${later}\n`);
  return [...side('-', earlier, start), ...side('+', later, start)].join('\n');
}

/** Where the first line that differs starts. */
function firstDifference(before: string, after: string): number {
  const length = Math.min(before.length, after.length);
  let index = 0;
  while (index < length && before.charCodeAt(index) === after.charCodeAt(index)) index++;
  return index === 0 ? 0 : before.lastIndexOf('\n', index - 1) + 1;
}
