/** A small file as an editor may have saved it: UTF-8 or UTF-16, with or without a BOM. Lines end in `\n`. */
export const decodeText = (bytes: Uint8Array): string =>
  new TextDecoder(encodingOf(bytes)).decode(bytes).replace(/\r\n?/g, '\n');

/** Without a BOM, UTF-16 shows in the zero half of an opening ASCII character. */
export function encodingOf([first, second]: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return 'utf-8';
}

const ESCAPE = String.fromCharCode(0x1b);
const COLOUR_OR_CURSOR = new RegExp(`${ESCAPE}\\[[0-9;?]{0,32}[A-Za-z]`, 'g');
/** Controls other than tab and line feed, and the marks that reorder or hide what a reader sees. */
const UNSEEN = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/gu;

/** Text that can only be read: no escape sequence, control or lone surrogate, and every line break as `\n`. */
export const printable = (text: string): string =>
  text
    .replace(/\p{Cs}/gu, '\ufffd')
    .replace(COLOUR_OR_CURSOR, '')
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, '\n')
    .replace(UNSEEN, '');
