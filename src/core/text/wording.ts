export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** At most `limit` UTF-16 units, without half a surrogate pair at the end. */
export function cut(text: string, limit: number): string {
  return text.length <= limit ? text : text.slice(0, Math.max(0, limit)).replace(/[\ud800-\udbff]$/, '');
}

/** Like `cut`, but ends with a whole word unless that would lose more than half. */
export function cutAtWord(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const head = text.slice(0, limit + 1);
  const lastGap = Math.max(head.lastIndexOf(' '), head.lastIndexOf('\n'));
  return cut(text, lastGap > limit / 2 ? lastGap : limit).trimEnd();
}

/** At most `limit` units, the `…` that marks a cut included. */
export function shorten(text: string, limit: number): string {
  return text.length <= limit ? text : `${cutAtWord(text, limit - 1).replace(/[,;:]$/, '')}…`;
}

/** `a, b and 3 more` */
export function listSome(names: readonly string[], most: number, show = (name: string) => name): string {
  const shown = names
    .slice(0, most)
    .map((name) => show(name))
    .join(', ');
  return names.length > most ? `${shown} and ${names.length - most} more` : shown;
}

const SENTENCE_END =
  /\n|(?<=[。！？])|(?<=[.!?]["'”’)*]{0,3})(?<!\b(?:e\.g|i\.e|vs|cf|z\.B)\.|^\d\d?\.)[ \t]/im;

/** Trimmed pieces that each occur verbatim in the text. A line break also ends a sentence. */
export const sentences = (text: string): string[] =>
  text
    .split(SENTENCE_END)
    .map((sentence) => sentence.trim())
    .filter(Boolean);

/** `1,200`. Loading the locale tables for this would be a tenth of an idle catch-up. */
export const withCommas = (count: number): string => String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');

/** `1 commit`, `1,200 commits` */
export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${withCommas(count)} ${count === 1 ? one : many}`;

/** Goes beside a model's prose wherever it is shown. */
const MODEL_MARK = '(model-written)';

export const markIf = (modelWritten: boolean | undefined, text: string): string =>
  modelWritten ? `${text} ${MODEL_MARK}` : text;

/** A decision's title, marked if a model wrote it. */
export const shownTitle = ({ title, modelWritten }: { title: string; modelWritten?: boolean }): string =>
  markIf(modelWritten, title);
