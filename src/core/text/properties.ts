import { defuse, ZERO_WIDTH_SPACE } from './quote';
import { oneLine } from './wording';

/** Text never becomes a link in a property. To mean one, pass `{ link: wikilink(...) }`. */
type Scalar = string | number | boolean | { readonly link: string };

/** Raw values, not quoted ones. A property that is undefined is left out. */
export type Properties = Readonly<Record<string, Scalar | readonly Scalar[] | undefined>>;

/** The frontmatter with both of its `---` lines. Lists take one line, the only form that PAI reads. */
export const writeProperties = (properties: Properties, moreLines: readonly string[] = []): string =>
  ['---', ...propertyLines(properties), ...moreLines, '---', ''].join('\n');

export function propertyLines(properties: Properties): string[] {
  return Object.entries(properties).flatMap(([key, value]) => {
    if (value === undefined) return [];
    return `${key}: ${isList(value) ? `[${value.map(formatScalar).join(', ')}]` : formatScalar(value)}`;
  });
}

const isList = (value: Scalar | readonly Scalar[]): value is readonly Scalar[] => Array.isArray(value);

const DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d)?(Z|[+-]\d\d:\d\d)?)?$/;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const WORDS = /^\p{L}[\p{L}\p{N} _./-]*$/u;
/** Words that some YAML version reads as another type, and hashes, which are quoted whatever their digits. */
const MISREAD = /^(true|false|yes|no|on|off|y|n|null|e-?\d+|[\da-f]{7,})$/i;

function formatScalar(value: Scalar): string {
  if (typeof value === 'object') return JSON.stringify(value.link);
  if (typeof value !== 'string') return String(value);
  const text = oneLine(defuse(value)).replace(/\[(?=\[)|\](?=\()/g, `$&${ZERO_WIDTH_SPACE}`);
  const isPlain = DATE.test(text) || UUID.test(text) || (WORDS.test(text) && !MISREAD.test(text));
  return isPlain ? text : JSON.stringify(text);
}

/** A page's properties as text. A single value and a list of one are the same thing. */
export interface PageProperties {
  readonly text: (key: string) => string | undefined;
  readonly list: (key: string) => string[];
}

/** One top-level key with the lines that belong to it. */
export interface Entry {
  readonly key: string;
  readonly lines: string[];
}

/**
 * Reads the flat YAML that we, the app and PAI write. Never throws: a page whose YAML is broken
 * elsewhere must still be known by its identity. A key that occurs twice gives the values of both.
 */
export function readProperties(page: string): PageProperties {
  const first = splitPage(page);
  const second = splitPage(first.body);
  // A plugin that misses a page's properties puts its own above them. The earlier ones still say what the page is.
  const entries = [...second.entries, ...splitPage(second.body).entries, ...first.entries];
  const list = (key: string) => [...new Set(entries.filter((entry) => entry.key === key).flatMap(valuesOf))];
  return { list, text: (key) => list(key)[0] };
}

export function splitPage(page: string): { entries: Entry[]; body: string } {
  const text = page.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const match = /^\s*---[ \t]*\n((?:[^]*?\n)??)(?:---|\.\.\.)[ \t]*(?:\n|$)/.exec(text);
  const entries: Entry[] = [];
  for (const line of match?.[1]?.split('\n') ?? []) {
    const key = /^([^\s#:-][^:]*):(?:\s|$)/.exec(line)?.[1];
    if (key) entries.push({ key: unquote(key.trim()), lines: [line] });
    else if (line.trim()) entries.at(-1)?.lines.push(line);
  }
  return { entries, body: text.slice(match?.[0].length ?? 0) };
}

const QUOTED = /^(?:"(?:[^"\\]|\\.){0,9999}"|'(?:[^']|''){0,9999}')/;
const FLOW_ITEM = /"(?:[^"\\]|\\.){0,9999}"|'(?:[^']|''){0,9999}'|[^\s,[\]][^,\]]*/g;

export function valuesOf({ lines }: Entry): string[] {
  const [first = '', ...rest] = lines.map((line) => line.trim()).filter((line) => !line.startsWith('#'));
  const head = first.slice(first.indexOf(':') + 1).trim();
  const isBlockList = /^(#|$)/.test(head) && /^-(\s|$)/.test(rest[0] ?? '');
  const joined = [head.replace(/^[|>][+-]?$/, ''), ...rest].join(' ').trim();
  const items = isBlockList ? blockItems(rest) : flowItems(joined);
  return items.map((item) => unquote(item.trim()).replaceAll(ZERO_WIDTH_SPACE, '')).filter(Boolean);
}

const blockItems = (lines: readonly string[]): string[] =>
  lines
    .join('\n')
    .split(/^-(?:\s|$)/m)
    .map((item) => item.replaceAll('\n', ' '));

function flowItems(value: string): string[] {
  if (!value.startsWith('[')) return [value];
  const end = value.lastIndexOf(']');
  return value.slice(1, end < 0 ? undefined : end).match(FLOW_ITEM) ?? [];
}

function unquote(scalar: string): string {
  const quoted = QUOTED.exec(scalar)?.[0];
  if (!quoted) return /^(null|~)$/.test(scalar) ? '' : (scalar.split(/(?:^|\s)#/)[0] ?? '').trim();
  if (quoted.startsWith("'")) return quoted.slice(1, -1).replaceAll("''", "'");
  try {
    return String(JSON.parse(quoted));
  } catch {
    return quoted.slice(1, -1);
  }
}
