import { isObject, type JsonObject, parseJson } from '../text/json';
import { type LineSink, LineSplitter, LONGEST_LINE } from './lines';

export interface Damage {
  readonly line: number;
  readonly kind: 'unreadable' | 'too-long';
}

/** Damaged lines are held until an intact one follows, or until there is this much of them. */
const MOST_HELD = LONGEST_LINE / 12;

const decoder = new TextDecoder();

/**
 * Parses each line of chunks of UTF-8. Lines that do not parse are salvaged together, since a raw line break in a
 * string or a formatter spreads one record over several.
 */
export class JsonLines implements LineSink {
  readonly damage: Damage[] = [];
  private readonly splitter = new LineSplitter(this);
  private held: string[] = [];
  private heldLength = 0;
  private firstHeld = 0;

  constructor(private readonly onObject: (json: JsonObject, line: number) => void) {}

  push(chunk: Uint8Array): void {
    this.splitter.push(chunk);
  }

  end(): void {
    this.splitter.end();
    this.flush();
  }

  line(bytes: Uint8Array, start: number, end: number, number: number): void {
    if (start === end && this.held.length === 0) return;
    const text = decoder.decode(bytes.subarray(start, end));
    const json = /^\s*\{/.test(text) && text.trimEnd().endsWith('}') ? parseJson(text) : undefined;
    if (isObject(json) && (this.held.length === 0 || isRecord(json) || !/^\s/.test(text))) {
      this.flush();
      this.onObject(json, number);
      return;
    }
    if (this.held.length === 0) this.firstHeld = number;
    this.held.push(text);
    this.heldLength += text.length + 1;
    if (this.heldLength > MOST_HELD || text.trimEnd() === '}') this.flush();
  }

  tooLong(number: number): void {
    this.flush();
    this.damage.push({ line: number, kind: 'too-long' });
  }

  /** Call before handing on a record that bypassed this parser. */
  protected flush(): void {
    if (this.held.length === 0) return;
    const { held } = this;
    this.held = [];
    this.heldLength = 0;
    let [index, nextLineStart] = [-1, 0];
    for (const { offset, json } of salvage(held.join('\n'))) {
      while (offset >= nextLineStart) nextLineStart += (held[++index]?.length ?? 0) + 1;
      const line = this.firstHeld + index;
      if (json) this.onObject(json, line);
      else if (this.damage.at(-1)?.line !== line) this.damage.push({ line, kind: 'unreadable' });
    }
  }
}

/** A whole record, or a stretch that could not be read, with its offset in the text. */
interface Piece {
  readonly offset: number;
  readonly json?: JsonObject;
}

/** Each object that a cut left open is scanned in vain. A budget of this many passes keeps that linear. */
const MOST_PASSES = 12;
const ATTEMPT_COST = 100;
const NOT_BETWEEN_RECORDS = /[^\s\0\x1a\x1e\ufeff\ufffd,[\]]/; // eslint-disable-line no-control-regex -- padding
// eslint-disable-next-line no-control-regex -- these characters are what it mends
const CONTROL_CHARACTER = /[\0-\x1f]/g;
const OUTSIDE_STRINGS = new Set(' \t\r\n\0:,[]0123456789+-.Etruefalsn');

/** Finds the whole records in text that is not one: several on a line, one behind a cut one, raw control characters. */
function salvage(text: string): Piece[] {
  const pieces: Piece[] = [];
  let readUpTo = 0;
  let isAfterLoss = false;
  const noteLoss = (end: number) => {
    const lost = isAfterLoss ? -1 : text.slice(readUpTo, end).search(NOT_BETWEEN_RECORDS);
    if (lost < 0) return;
    pieces.push({ offset: readUpTo + lost });
    isAfterLoss = true;
  };
  for (const { json, start, end } of objectsIn(text)) {
    noteLoss(start);
    // Behind a cut, an object may be a mere part of the record that was cut.
    if (isAfterLoss && !isRecord(json)) continue;
    pieces.push({ offset: start, json });
    readUpTo = end;
    isAfterLoss = false;
  }
  noteLoss(text.length);
  return pieces;
}

/** The messages nested in a progress record have a type and a uuid too, but none of these. */
const isRecord = (json: JsonObject): boolean =>
  'sessionId' in json || 'payload' in json || 'parentUuid' in json || 'leafUuid' in json || 'display' in json;

function* objectsIn(text: string): Generator<{ json: JsonObject; start: number; end: number }> {
  const opening = /\{\s{0,40}"/g;
  let budget = (text.length + ATTEMPT_COST) * MOST_PASSES;
  for (let match = opening.exec(text); match && budget > 0; match = opening.exec(text)) {
    const start = match.index;
    const { end, isClosed } = scanObject(text, start);
    const json = isClosed ? parseJson(withControlsEscaped(text.slice(start, end))) : undefined;
    if (isObject(json)) {
      yield { json, start, end };
      opening.lastIndex = end;
    } else budget -= end - start + ATTEMPT_COST;
  }
}

/** Reads as far as the text can be one object. */
function scanObject(text: string, start: number): { end: number; isClosed: boolean } {
  let depth = 0;
  for (let index = start; index < text.length; index++) {
    const character = text.charAt(index);
    if (character === '"') index = closingQuote(text, index);
    else if (character === '{') depth++;
    else if (character === '}') depth--;
    else if (!OUTSIDE_STRINGS.has(character)) return { end: index, isClosed: false };
    if (depth === 0) return { end: index + 1, isClosed: true };
  }
  return { end: text.length, isClosed: false };
}

/** The text's length when the string is never closed. */
function closingQuote(text: string, opening: number): number {
  for (let index = opening + 1; index < text.length; index++) {
    if (text[index] === '\\') index++;
    else if (text[index] === '"') return index;
  }
  return text.length;
}

/** Escapes them inside strings. NULs go altogether: they are what a crash leaves behind, never content. */
function withControlsEscaped(object: string): string {
  const text = object.replaceAll('\0', '');
  if (text.search(CONTROL_CHARACTER) < 0) return text;
  let mended = '';
  let position = 0;
  for (let start = text.indexOf('"'); start >= 0; start = text.indexOf('"', position)) {
    const end = closingQuote(text, start) + 1;
    const escaped = text
      .slice(start, end)
      .replace(CONTROL_CHARACTER, (raw) => JSON.stringify(raw).slice(1, -1));
    mended += text.slice(position, start) + escaped;
    position = end;
  }
  return mended + text.slice(position);
}
