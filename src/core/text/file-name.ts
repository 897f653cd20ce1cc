import { printable } from './encoding';
import { cut, cutAtWord, oneLine } from './wording';

export const WINDOWS_DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i;

/** Leaves room for a number, a date and an extension within the 255 bytes that file systems allow. */
const MAX_BYTES = 180;

/** Part of a file name that is valid on Windows, macOS and Linux and can stand in a wikilink. Never empty. */
export function safeName(text: string, maxLength = 80): string {
  const allowed = printable(text)
    .replace(/["`?*]|(?![\u200c\u200d])\p{Cf}/gu, '')
    .replace(/[\\/:<>|#^[\]]|%{2,}/g, ' ');
  let name = cutAtWord(oneLine(allowed.normalize('NFC')).replace(/^[. ]+/, ''), maxLength);
  while (new TextEncoder().encode(name).length > MAX_BYTES) name = cut(name, name.length - 1);
  name = name.replace(/[. ]+$/, '');
  return WINDOWS_DEVICE.test(name) ? `_${name}` : name || 'Untitled';
}

/** Equal for names that some file system takes for one. */
export const nameKey = (name: string): string => name.normalize('NFC').toUpperCase().toLowerCase();

/** Lower-case letters, digits and hyphens. Empty when the text has no Latin letter or digit. */
export function asciiSlug(text: string, maxLength = 60): string {
  const unaccented = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().replaceAll('ß', 'ss');
  return cutAtWord(unaccented.replace(/[^a-z0-9]+/g, ' ').trim(), maxLength).replaceAll(' ', '-');
}

/** The last part of a path, whichever system wrote it. */
export const baseName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** iCloud keeps `.name.icloud` in place of a file that it has yet to download. Any other name stays as it is. */
export const downloadedName = (name: string): string => name.replace(/^\.(.+)\.icloud$/, '$1');
