import type { Advice } from '../../analysis/insights/advice';
import { keywords } from '../../language/meaning';
import { oneLine, shorten } from '../../text/wording';

/** A file of standing instructions for the agent, such as CLAUDE.md. Its text is masked. */
export interface InstructionFile {
  readonly name: string;
  readonly text: string;
  readonly modified: number;
}

export interface Instruction {
  readonly file: InstructionFile;
  readonly line: string;
}

const LONGEST_ITEM = 600;
const LEAST_COVERED = 0.75;
const WARNING =
  /\b(?:not|never|avoid|instead|no|fails?|nicht|nie|kein\w?|statt)\b|n't\b|금지|말 것|마세요|대신|ない|禁止|代わり|不要|不能|别/i;

/** Finds the paragraph or list item that already says what a lesson would, in its words or in others. */
export function instructionFinder(
  files: readonly InstructionFile[],
): (advice: Advice, snippet: string) => Instruction | undefined {
  const items = files.flatMap((file) =>
    itemsOf(file.text).map((line) => ({ file, line, bare: bare(line), words: new Set(keywords(line)) })),
  );
  return ({ avoid, prefer }, snippet) => {
    const wanted = keywords(snippet);
    const [wrong, right] = [bare(avoid ?? ''), bare(prefer ?? '')];
    const found = items.find((item) => {
      if (wrong && item.bare.includes(wrong) && WARNING.test(item.bare)) return true;
      // Naming `make test` does not warn against `sudo make test`.
      if (right && item.bare.includes(right) && !wrong.includes(right)) return true;
      const covered = wanted.filter((word) => item.words.has(word)).length;
      return covered >= 2 && covered >= LEAST_COVERED * wanted.length;
    });
    return found && { file: found.file, line: shorten(found.line, 200) };
  };
}

function itemsOf(text: string): string[] {
  const items = text.split(/\n\s{0,20}(?:\n|[-*+] |\d{1,3}\. |#{1,6} |(?=\|))/);
  return items
    .flatMap((item) => (item.length > LONGEST_ITEM || item.includes('```') ? item.split('\n') : item))
    .map((item) => oneLine(item.slice(0, LONGEST_ITEM)));
}

const bare = (text: string): string => oneLine(text.toLowerCase().replace(/[`*]|….*/g, ''));
