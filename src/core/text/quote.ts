import { anyPattern } from './any-pattern';
import { printable } from './encoding';
import { oneLine } from './wording';

/**
 * The one way for outside text to enter a page, in its several forms. Each form escapes what Markdown,
 * Obsidian, Templater or Dataview would act on and leaves the rest as typed.
 */

export const ZERO_WIDTH_SPACE = '\u200b';

/**
 * Templater and Dataview read through backslashes and fences; only a character in between stops them.
 * So does PAI, whose daemon takes over any note that holds one of its session markers.
 */
export const defuse = (text: string): string =>
  printable(text).replace(
    /<(?=%)|:(?=:)|SESSION(?=(?:-ENDED)?:)(?<=<!--\s{0,99}SESSION)/g,
    `$&${ZERO_WIDTH_SPACE}`,
  );

/** One line of prose, safe at any place in a paragraph, heading or list item. Its `code` stays code. */
export function inline(text: string): string {
  const line = oneLine(defuse(text));
  return quoteLine(line, escaperFor(line));
}

/** Every line starts with `>`, so this can also be the body of a callout. */
export function blockQuote(text: string): string {
  const whole = defuse(text).trim();
  const escape = escaperFor(whole);
  return whole
    .split('\n')
    .map((line) => line.trim())
    .filter((line, index, lines) => line || lines[index - 1])
    .map((line) => `> ${quoteLine(line, escape)}`.trimEnd())
    .join('\n');
}

/** For paths, commands and hashes. Empty for empty text. */
export function codeSpan(text: string): string {
  const code = inertCode(oneLine(defuse(text)));
  if (!code) return '';
  const ticks = '`'.repeat(longestTickRun(code) + 1);
  const padding = code.startsWith('`') || code.endsWith('`') ? ' ' : '';
  return ticks + padding + code + padding + ticks;
}

/** Must start at the left margin. */
export function fencedBlock(text: string): string {
  const code = inertCode(defuse(text).trimEnd());
  const fence = '`'.repeat(Math.max(3, longestTickRun(code) + 1));
  return `${fence}text\n${code}\n${fence}`;
}

/** Dataview evaluates code that starts with `=` or `$=`. */
const inertCode = (code: string): string => (/^\s*\$?=/.test(code) ? ZERO_WIDTH_SPACE + code : code);

const longestTickRun = (code: string): number =>
  (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);

const CODE_SPAN = /(?<!`)`([^`\s](?:[^`]{0,500}[^`\s])?)`(?!`)/;

function quoteLine(line: string, escape: (prose: string, startsLine: boolean) => string): string {
  // Splitting on a pattern with one group puts the code at the odd places.
  return line
    .split(CODE_SPAN)
    .map((piece, index) => (index % 2 === 1 ? `\`${inertCode(piece)}\`` : escape(piece, index === 0)))
    .join('');
}

/** By vault path, since names repeat across projects. A path that no link can name gives the alias as text. */
export function wikilink(path: string, alias: string, subpath?: string): string {
  if (!isLinkable(path)) return inline(alias);
  const target = linkTarget(path) + (subpath ? `#${subpath}` : '');
  const label = aliasText(alias);
  return label ? `[[${target}|${label}]]` : `[[${target}]]`;
}

export const linkTarget = (path: string): string => path.replace(/\.md$/, '');

export const isLinkable = (path: string): boolean => !/[#|^[\]<`\p{Cc}]|%%|::/u.test(path);

/** An alias knows no escapes, so what is active there gives way to its nearest harmless look-alike. */
function aliasText(alias: string): string {
  const lookAlikes: Record<string, string> = { '[': '(', ']': ')', '<': '‹', '>': '›', '|': '¦' };
  const plain = printable(alias)
    .replace(/[`*]/g, '')
    .replace(/[[\]<>|]/g, (mark) => lookAlikes[mark] ?? '')
    .replace(/([%=~$])(?=\1)|#(?=\D)|:(?=\/\/)/g, `$&${ZERO_WIDTH_SPACE}`);
  return oneLine(defuse(plain).replaceAll('\\', '/'));
}

/** `label` is Markdown that is already safe; `address` is one that we built. */
export function webLink(label: string, address: string): string {
  const percent = (mark: string) => `%${mark.charCodeAt(0).toString(16).padStart(2, '0')}`;
  return `[${label}](${printable(address).replace(/[\t\n ()<>\\`]|%(?![\da-f]{2})|:(?=:)/gi, percent)})`;
}

/** A valid tag, without its `#`. Undefined when nothing but digits is left. */
export function tag(text: string): string | undefined {
  const words = text.toLowerCase().match(/[\p{L}\p{M}\p{N}_/]+/gu) ?? [];
  const name = words.join('-').split('/').filter(Boolean).join('/');
  return /\P{N}/u.test(name) ? name : undefined;
}

/** What Obsidian's Markdown acts on in prose. Each pattern matches the marks that need a backslash. */

const ALWAYS = [
  /\\(?=[!-/:-@[-`{-~]|$)/, // an escape of the text's own
  /`/, // well-formed code spans never get here
  /(?<! )\*|\*(?! )/, // emphasis
  /~(?=~)|(?<=~)~|%(?=%)|(?<=%)%/, // strike, comment
  /<(?=[A-Za-z/!?])/, // HTML
  /&(?=#?\w{1,32};)/, // entity
  /(?<![\p{L}\p{N}])#(?=\d*[A-Za-z_/\P{ASCII}-])/u, // tag
  /(?<=\s)#(?=#*$)/, // would close a heading
  /\^(?=[A-Za-z\d-]+$)/, // block id
  /:(?=\/\/)|(?<=\b[Ww]{3})\./, // bare web address
  /(?<=\S)@(?=[\w.-]*(?:>|\.[A-Za-z]{2}))/, // bare mail address
];

/** Marks that act only in pairs stay as typed in a text that holds nothing to close them. */
const PAIRED = [
  { closer: /(?<!\s)_(?![\p{L}\p{N}])/u, marks: /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u },
  { closer: /(?<!\s)\$(?!\d)|\$\$/, marks: /\$/ },
  { closer: /[^ =]==|==[^ =]|^==|==$|== [^]*==/, marks: /=(?==)|(?<==)=/ },
  { closer: /\[\[|\]\]|\]\(|\[\^|[!^]\[|^\s{0,99}\[(?:!|.\])|\]:/mu, marks: /[[\]]/ },
];

/** Headings, quotes, lists, rules, underlines and the second row of a table. */
const STRUCTURE = /^(?:#{1,6}(?:\s|$)|>|[-+](?:\s|$)|[-=|:][-=|:\s]*$)/;
const NUMBERED_ITEM = /^(\d{1,9})([.)](?:\s|$))/;

/** Gives the function that escapes each stretch of prose in `text`. */
function escaperFor(text: string): (prose: string, startsLine: boolean) => string {
  const paired = PAIRED.filter(({ closer }) => closer.test(text)).map(({ marks }) => marks);
  const active = anyPattern([...ALWAYS, ...paired], 'gu');
  return (prose, startsLine) => {
    const escaped = prose.replace(active, '\\$&');
    if (!startsLine) return escaped;
    return STRUCTURE.test(escaped) ? `\\${escaped}` : escaped.replace(NUMBERED_ITEM, '$1\\$2');
  };
}
