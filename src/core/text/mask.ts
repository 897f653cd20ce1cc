import { homeFolders } from './mask-homes';
import type { Span } from './mask-names';
import { SECRET_RULES } from './mask-rules';

/** Stands where a secret was. It means nothing to Markdown, YAML or HTML. */
export const MASK = '‹masked›';

export interface Masker {
  /** Masks secrets and turns home folders into `~`. Masking twice changes nothing more. */
  mask(text: string): string;
  /** The part of `mask` that needs the whole text. After it, a text can be masked a line at a time. */
  maskAcrossLines(text: string): string;
  /** From now on, also hides the home folder in which a session's working folder lies. */
  learnHome(workingFolder: string): void;
  /** How many secrets it has masked so far. */
  readonly count: number;
}

interface MaskOptions {
  /** The user's own regular expressions. */
  readonly patterns: readonly string[];
  readonly home: string;
}

export function createMasker({ patterns, home }: MaskOptions): Masker {
  const ownRules = patterns.map((source) => new RegExp(source, 'gm'));
  const homes = homeFolders(home);
  let count = 0;
  const hide = (): string => {
    count++;
    return MASK;
  };

  function maskAcrossLines(text: string): string {
    const masked = text.includes('PRIVATE KEY') ? maskSpans(text, privateKeysIn(text), hide) : text;
    return ownRules.reduce((result, rule) => applyOwnRule(result, rule, hide), masked);
  }

  function mask(source: string): string {
    let text = maskAcrossLines(source);
    for (const { hints, finders } of SECRET_RULES) {
      if (!hints.some((hint) => hint.test(text))) continue;
      for (const find of finders) text = maskSpans(text, find(text), hide);
    }
    return homes.shorten(text);
  }

  return {
    mask,
    maskAcrossLines,
    learnHome: homes.learn,
    get count() {
      return count;
    },
  };
}

export const countMasks = (text: string): number => (text.includes(MASK) ? text.split(MASK).length - 1 : 0);

function maskSpans(text: string, spans: Iterable<Span>, hide: () => string): string {
  let masked = '';
  let position = 0;
  for (const [start, end] of spans) {
    masked += text.slice(position, start) + hide();
    position = end;
  }
  return masked + text.slice(position);
}

/** Leaves earlier masks alone, and passes over a pattern's empty matches. */
const applyOwnRule = (text: string, rule: RegExp, hide: () => string): string =>
  text
    .split(MASK)
    .map((part) => part.replace(rule, (match) => (match === '' ? '' : hide())))
    .join(MASK);

const KEY_MARKER = /-----(BEGIN|END) [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
const KEY_MATERIAL = /[A-Za-z0-9+/]{16}/;
/** The lines of a key, also when numbered, indented, quoted or joined by a written `\n`. */
const KEY_BODY = /^(?:(?:[^A-Za-z0-9]|\\[nr]|\d{1,6}[\t→:]){1,30}[A-Za-z0-9+/][A-Za-z0-9+/=]{15,}){1,300}/;
const KEY_LINE = /[A-Za-z0-9+/]{40}/;
const LONGEST_KEY = 16_000;

/** A key that was cut short lacks its first or its last line, and is masked as far as it goes. */
function* privateKeysIn(text: string): Generator<Span> {
  const markers = [...text.matchAll(KEY_MARKER)];
  let position = 0;
  for (const [number, { 0: marker, 1: side, index }] of markers.entries()) {
    if (index < position) continue;
    const end = index + marker.length;
    const next = markers[number + 1];
    let [from, to] = [index, end];
    if (side === 'END') {
      const reach = Math.max(position, index - LONGEST_KEY, markers[number - 1]?.index ?? 0);
      const firstLine = text.slice(reach, index).search(KEY_LINE);
      if (firstLine < 0) continue;
      from = reach + firstLine;
    } else if (next?.[1] === 'END' && next.index - end < LONGEST_KEY) {
      if (!KEY_MATERIAL.test(text.slice(end, next.index))) continue;
      to = next.index + next[0].length;
    } else to += KEY_BODY.exec(text.slice(end, next?.index))?.[0].length ?? 0;
    if (to - from === marker.length) continue;
    yield [from, to];
    position = to;
  }
}
