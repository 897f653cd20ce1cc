import type { TreeNode } from '../analysis/detours/tree';
import type { ToolCall, TurnId } from '../session/session';
import { cut } from '../text/wording';
import INSTRUCTIONS from './instructions.md?raw';

/** In characters of turns: with the instructions, about 16,000 tokens of English. */
const PART_SIZE = 60_000;
/** Turns repeated before a part, since "yes" or "the second one" means nothing alone. */
const LEAD_IN = 3;
const LIMITS = { user: 4000, agent: 1500, target: 200, trouble: 400, calls: 12 };

/** The exact text of each call to the model. Empty when no turn is `pending`. */
export function promptsFor(nodes: readonly TreeNode[], pending: ReadonlySet<TurnId>): string[] {
  const parts: { start: number; size: number; lines: string[] }[] = [];
  nodes.forEach((node, position) => {
    if (!pending.has(node.turn.id)) return;
    const line = lineOf(node);
    const part = parts.at(-1);
    if (part && part.size + line.length <= PART_SIZE) {
      part.lines.push(line);
      part.size += line.length;
    } else {
      parts.push({ start: position, size: line.length, lines: [line] });
    }
  });

  return parts.map(({ start, lines }) => {
    const leadIn = nodes.slice(Math.max(0, start - LEAD_IN), start).map(lineOf);
    const before =
      leadIn.length > 0
        ? ['The session is under way. These turns came just before, and need no verdict:', ...leadIn, '']
        : [];
    return [
      INSTRUCTIONS,
      ...before,
      'The turns:',
      ...lines,
      '',
      'Now answer with the JSON object alone.',
      '',
    ].join('\n');
  });
}

/** JSON keeps a turn's text from passing for another turn. */
function lineOf({ turn, class: guess }: TreeNode): string {
  const calls = turn.role === 'agent' ? turn.calls : [];
  return JSON.stringify({
    id: turn.id,
    role: turn.role,
    kind: turn.role === 'event' ? turn.kind : undefined,
    via: turn.role === 'user' && turn.via !== 'prompt' ? turn.via : undefined,
    rewound: turn.abandoned,
    guess: guess === 'normal' ? undefined : guess,
    text: ends(turn.text, turn.role === 'user' ? LIMITS.user : LIMITS.agent) || undefined,
    questions: turn.role === 'user' ? turn.questions : undefined,
    calls: calls.length > 0 ? calls.slice(0, LIMITS.calls).map(briefly) : undefined,
  });
}

/** What a call printed is sent only when it failed, so files that were merely read stay here. */
function briefly({ kind, tool, target, input, status, output }: ToolCall) {
  return {
    tool,
    target: ends(target, LIMITS.target) || undefined,
    plan: kind === 'plan' ? ends(input, LIMITS.agent) : undefined,
    status: status === 'ok' ? undefined : status,
    output: status === 'failed' ? ends(output, LIMITS.trouble) : undefined,
  };
}

/** The point of a long text tends to be at its start or its end. */
function ends(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${cut(text, limit / 2)} […] ${text.slice(-limit / 2).replace(/^[\udc00-\udfff]/, '')}`;
}
