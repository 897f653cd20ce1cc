import type { Advice } from '../../analysis/insights/advice';
import { asksFor } from '../../analysis/insights/chores';
import { areOpposed, demandOf } from '../../analysis/insights/instruction';
import { keywords } from '../../language/meaning';
import type { Agent } from '../../session/session';
import { oneLine, shorten } from '../../text/wording';

/** A file of standing instructions for the agent, such as CLAUDE.md. Its text is masked. */
export interface InstructionFile {
  readonly name: string;
  readonly text: string;
  readonly modified: number;
}

export interface InstructionLine {
  readonly file: InstructionFile;
  readonly line: string;
}

const LONGEST_ITEM = 600;
const LEAST_COVERED = 0.75;

/** The file in which the agents of these sessions look for their instructions. */
export function instructionsFileOf(sessions: readonly { readonly agent: Agent }[]): string {
  const agents = new Set(sessions.map(({ agent }) => agent));
  if (!agents.has('codex')) return 'CLAUDE.md';
  return agents.size === 1 ? 'AGENTS.md' : 'CLAUDE.md and AGENTS.md';
}

/** Finds the paragraph or list item that already says what a lesson would, in its words or in others. */
export function instructionFinder(
  files: readonly InstructionFile[],
): (
  advice: Advice,
  lesson: { readonly snippet: string; readonly file: string },
) => InstructionLine | undefined {
  const items = files.flatMap((file) =>
    itemsOf(file.text).map((line) => ({ file, line, bare: bare(line), words: new Set(keywords(line)) })),
  );
  return ({ avoid, prefer, chore }, { snippet, file }) => {
    const wanted = keywords(snippet);
    const whole = oneLine(snippet.replace(/^- /, ''));
    const [wrong, right] = [bare(avoid ?? ''), bare(prefer ?? '')];
    const found = items.find((item) => {
      // Claude Code can be pointed at AGENTS.md, but Codex reads nothing else.
      if (file === 'AGENTS.md' && item.file.name !== file) return false;
      if (item.line.includes(whole)) return true;
      if (chore) return asksFor(chore, item.line);
      const ofWrong = mentionsOf(wrong, item.bare, right);
      const ofRight = mentionsOf(right, item.bare, wrong);
      if (ofWrong.includes('ordered') || ofRight.includes('warned')) return false;
      if (ofWrong.length + ofRight.length > 0) return true;
      const covered = wanted.filter((word) => item.words.has(word)).length;
      if (covered < Math.max(2, LEAST_COVERED * wanted.length)) return false;
      return !areOpposed(demandOf(whole), demandOf(item.line));
    });
    return found && { file: found.file, line: shorten(found.line, 200) };
  };
}

const WARNING_BEFORE =
  /(?:\b(?:not|never|avoid|no|instead of|rather than|without|nicht|nie|kein\w?|statt)|n't)(?: (?:ever|use|run|call|with|on|rely|bare|plain|the|a)){0,3} $|(?:不要|不能|别|禁止)[^，。]{0,4}$/;
const WARNING_AFTER =
  /^[^.;,。]{0,24}?(?:\b(?:fails|is broken|is blocked|is ignored|(?:is|does)(?: not|n't) (?:installed|available|work|exist))\b|금지|지 ?마|말 것|대신|ない|禁止|代わり)/;

/**
 * What a line says of a command each time that it names it. A mention within the `other` command does not count:
 * `uv run pytest` does not order `pytest`.
 */
function mentionsOf(command: string, line: string, other: string): ('ordered' | 'warned')[] {
  if (command === '') return [];
  const parts = (other.includes(command) ? line.replaceAll(other, '…') : line).split(command);
  return parts.slice(1).flatMap((after, index) => {
    const before = parts[index] ?? '';
    if (/[\w-]$/.test(before) || /^[\w-]/.test(after)) return [];
    return WARNING_BEFORE.test(before) || WARNING_AFTER.test(after) ? 'warned' : 'ordered';
  });
}

function itemsOf(text: string): string[] {
  const items = text.split(/\n\s{0,20}(?:\n|[-*+] |\d{1,3}\. |#{1,6} |(?=\|))/);
  return items
    .flatMap((item) => (item.length > LONGEST_ITEM || item.includes('```') ? item.split('\n') : item))
    .map((item) => oneLine(item.slice(0, LONGEST_ITEM)));
}

const bare = (text: string): string => oneLine(text.toLowerCase().replace(/[`*]|….*/g, ''));
