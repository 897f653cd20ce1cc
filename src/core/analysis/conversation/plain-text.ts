import { ownSentences } from '../../language/prose';
import { baseName } from '../../text/file-name';
import { cut, oneLine, shorten } from '../../text/wording';

/** Without Markdown's marks, emoji and the folders of long paths, for a label. */
export function plain(text: string): string {
  return oneLine(
    cut(text, 600)
      .replace(/!?\[([^\]]{1,120})\]\([^)]{1,300}\)/g, '$1')
      .replace(/\*\*|`|^#{1,6} |\p{Emoji_Presentation}|\p{Extended_Pictographic}\ufe0f/gu, '')
      .replace(/(?<![^\s"'(=@])[~.]?(?:[\w.@-]{0,80}\/){3,20}[\w.@-]{1,80}/g, baseName),
  ).replace(/[:：]$/, '');
}

/** Cheers and lead-ins that say nothing about the turn. */
const isAside = (sentence: string): boolean =>
  sentence.length < (/[\u3040-\ud7af]/.test(sentence) ? 7 : 16) ||
  /^(?:(?:now )?i (?:can )?(?:see|understand|found|have) (?:the|a) (?:\w+ ){0,2}(?:issue|problem|picture|understanding)(?: now)?|you're (?:\w+ )?right)[.!]?$/i.test(
    sentence,
  );

export const tellingSentences = (text: string): string[] =>
  ownSentences(text).filter((sentence) => !isAside(plain(sentence)));

/** The first sentences that say something, until they are long enough or no more fit. */
export function gist(text: string, limit: number, enough = limit / 3): string {
  const opening = cut(text, 700);
  const [first = opening, ...rest] = tellingSentences(opening);
  let line = plain(first);
  for (const sentence of rest) {
    const longer = `${line}${/[.!?。！？]$/.test(line) ? '' : ':'} ${plain(sentence)}`;
    if (line.length > enough || longer.length > limit) break;
    line = longer;
  }
  return shorten(line, limit);
}

/**
 * Snippets go to CLAUDE.md, where a command must stay exactly as typed, so these two add no escapes.
 * A page that shows a snippet quotes it as a whole.
 */
export function code(text: string, limit = 100): string {
  const line = shorten(oneLine(text), limit);
  return line.includes('`') ? `\`\` ${line} \`\`` : `\`${line}\``;
}

export const quoted = (text: string, limit = 200): string => `“${shorten(oneLine(text), limit)}”`;
