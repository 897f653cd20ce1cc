/** A longer line is skipped. */
export const LONGEST_LINE = 96 * 1024 * 1024;

export const NEWLINE = 0x0a;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const OPENS_IMAGE_DATA = /"(?:data|base64)"\s*:\s*"$/;
const KEY_LENGTH = 16;
/** Past this, image data is dropped as it streams by, so that the words beside it cost no memory. */
const LONG_LINE = 2 * 1024 * 1024;

export interface LineSink {
  /** The line is `bytes[start..end)`, and valid only during the call. Numbers start at 1. */
  line(bytes: Uint8Array, start: number, end: number, number: number): void;
  tooLong(number: number): void;
}

/** Splits on 0x0A alone and before decoding, so that neither U+2028 nor a chunk's edge can break a record. */
export class LineSplitter {
  private pieces: Uint8Array[] = [];
  /** Of the unfinished line, whether or not its bytes are still held. */
  private length = 0;
  private isInImage = false;
  private number = 0;

  constructor(private readonly sink: LineSink) {}

  push(chunk: Uint8Array): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      if (this.length === 0 && end - start <= LONGEST_LINE) this.sink.line(chunk, start, end, ++this.number);
      else this.release(chunk.subarray(start, end));
      start = end + 1;
    }
    if (start < chunk.length) this.hold(chunk.subarray(start));
  }

  end(): void {
    if (this.length > 0) this.release(new Uint8Array());
  }

  private hold(piece: Uint8Array): void {
    this.length += piece.length;
    if (this.length > LONGEST_LINE) {
      this.pieces = [];
      return;
    }
    const lastQuote = piece.lastIndexOf(QUOTE);
    if (lastQuote >= 0) this.isInImage = opensImageData(piece, lastQuote);
    const isImageData = this.isInImage && lastQuote < 0 && !piece.includes(BACKSLASH);
    if (!isImageData || this.length < LONG_LINE) this.pieces.push(new Uint8Array(piece));
  }

  private release(last: Uint8Array): void {
    const isTooLong = this.length + last.length > LONGEST_LINE;
    const line = isTooLong ? undefined : concatenate([...this.pieces, last]);
    this.pieces = [];
    this.length = 0;
    this.isInImage = false;
    this.number++;
    if (line) this.sink.line(line, 0, line.length, this.number);
    else this.sink.tooLong(this.number);
  }
}

/** Parts a chunk at line ends, into steps of about `size` bytes. */
export function* splitAtLineEnds(chunk: Uint8Array, size: number): Generator<Uint8Array> {
  for (let start = 0; start < chunk.length;) {
    const end = chunk.indexOf(NEWLINE, start + size) + 1 || chunk.length;
    yield chunk.subarray(start, end);
    start = end;
  }
}

function opensImageData(bytes: Uint8Array, quote: number): boolean {
  const before = bytes.subarray(Math.max(0, quote - KEY_LENGTH), quote + 1);
  return OPENS_IMAGE_DATA.test(String.fromCharCode(...before));
}

export function concatenate(pieces: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    joined.set(piece, offset);
    offset += piece.length;
  }
  return joined;
}
