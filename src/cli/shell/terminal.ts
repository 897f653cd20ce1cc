import { homedir } from 'node:os';
import { sep } from 'node:path';
import { printable } from '../../core/text/encoding';
import { unicodeEscape } from '../../core/text/json';

const CLEAR_LINE = '\r\u001b[2K';
const PROGRESS_INTERVAL_MS = 100;

let progressShownAt: number | undefined;

/** Whatever a transcript or a commit holds, a terminal only ever gets plain text, with the home folder as `~`. */
export function forDisplay(text: string): string {
  const home = homedir();
  return printable(home.length > 1 ? text.replaceAll(home + sep, `~${sep}`) : text);
}

export function print(text: string): void {
  clearProgress();
  process.stdout.write(`${forDisplay(text)}\n`);
}

/** JSON.stringify leaves DEL and the C1 controls as they are, and terminals act on those. */
export function printJson(value: object): void {
  clearProgress();
  process.stdout.write(`${JSON.stringify(value).replace(/[\u007f-\u009f]/g, unicodeEscape)}\n`);
}

/** For people, beside the result: on standard error. */
export function tell(text: string): void {
  clearProgress();
  process.stderr.write(`${forDisplay(text)}\n`);
}

export function showProgress(activity: string, done: number, total: number): void {
  const now = performance.now();
  if (!process.stderr.isTTY || now - (progressShownAt ?? 0) < PROGRESS_INTERVAL_MS) return;
  progressShownAt = now;
  process.stderr.write(CLEAR_LINE + printable(total > 0 ? `${activity} (${done} of ${total})` : activity));
}

function clearProgress(): void {
  if (progressShownAt !== undefined) process.stderr.write(CLEAR_LINE);
  progressShownAt = undefined;
}

/** Indented rows with their columns aligned. */
export function table(rows: readonly (readonly string[])[]): string {
  const widthOf = (column: number) =>
    rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0);
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];
  return rows
    .map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')}`.trimEnd())
    .join('\n');
}
