import type { TreeNode } from '../analysis/detours/tree';
import type { TurnId } from '../session/session';
import { digestOf, type DigestLine } from './digest';
import INSTRUCTIONS from './instructions.md?raw';

/** One call to the model. */
export interface Part {
  /** The exact text, complete in itself. */
  readonly prompt: string;
  /** The turns that it asks about. */
  readonly turns: readonly TurnId[];
}

/** In characters of turns: with the instructions, about 18,000 tokens of English. */
const PART_SIZE = 60_000;
/** Lines repeated before a part, since "yes" or "the second one" means nothing alone. */
const LEAD_IN = 3;

/** Empty when no turn is `pending`. */
export function partsOf(nodes: readonly TreeNode[], pending: ReadonlySet<TurnId>): Part[] {
  const digest = digestOf(nodes);
  const parts: { start: number; size: number; lines: DigestLine[] }[] = [];
  digest.forEach((line, position) => {
    if (!line.turns.some((turn) => pending.has(turn))) return;
    const part = parts.at(-1);
    if (part && part.size + line.text.length <= PART_SIZE) {
      part.lines.push(line);
      part.size += line.text.length;
    } else {
      parts.push({ start: position, size: line.text.length, lines: [line] });
    }
  });

  return parts.map(({ start, lines }) => ({
    prompt: promptOf(digest.slice(Math.max(0, start - LEAD_IN), start), lines),
    turns: lines.flatMap(({ turns }) => turns).filter((turn) => pending.has(turn)),
  }));
}

function promptOf(leadIn: readonly DigestLine[], lines: readonly DigestLine[]): string {
  const textOf = (some: readonly DigestLine[]) => some.map(({ text }) => `${text}\n`).join('');
  return [
    INSTRUCTIONS,
    leadIn.length > 0 &&
      `The session is under way. These turns came just before, and need no verdict:\n${textOf(leadIn)}`,
    `The turns:\n${textOf(lines)}`,
    'Now answer with the JSON object alone.\n',
  ]
    .filter(Boolean)
    .join('\n');
}
