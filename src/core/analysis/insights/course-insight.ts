import { editedFile, isShell, type PlacedCall } from '../../session/calls';
import type { ToolCall, Turn } from '../../session/session';
import { plural, shorten } from '../../text/wording';
import { code, quoted } from '../conversation/plain-text';
import type { Remark } from '../detours/find';
import { highlightOf } from '../detours/highlight';
import { explanationIn } from '../detours/remarks';
import { changedLine, type Reversal, subjectOf } from '../detours/reversals';
import type { Insight } from '../detours/tree';

/** Like the other changes of course, it has a snippet only where the agent gave a reason. */
export function reversalInsight(reversal: Reversal, turns: readonly Turn[]): Insight {
  const { at, undone } = reversal;
  const subject = code(subjectOf(reversal));
  const reason = reasonBefore(at, turns);
  const guard = guardFor(at.call);
  const made = undone[0]?.turn ?? at.turn;
  return {
    lines: [
      `${made.id} changed ${subject}${made.text ? `: ${quoted(highlightOf(made))}` : '.'}`,
      `${at.turn.id} took that back${isShell(at.call) ? ` with ${code(at.call.target)}` : ''}.`,
      ...(reason ? [`The agent said: ${quoted(reason, 300)}`] : []),
    ],
    snippet: guard && reason ? { form: 'guard', text: `- ${guard}: ${shorten(reason, 300)}` } : undefined,
  };
}

/** Names the line that went out or came back. */
function guardFor(call: ToolCall): string | undefined {
  const [edit] = call.edits ?? [];
  const [out, back] = [changedLine(call, 'removed'), changedLine(call, 'added')];
  if (edit?.kind !== 'replace') return undefined;
  if (edit.added.length === 0) return out && `Don't add ${code(out, 70)} to ${code(call.target)}`;
  return back && `Keep ${code(back, 70)} in ${code(call.target)}`;
}

/** The agent often explains itself, looks at the file, and only then edits. */
function reasonBefore({ index }: PlacedCall, turns: readonly Turn[]): string | undefined {
  for (const turn of turns.slice(Math.max(0, index - 1), index + 1).reverse()) {
    const reason = turn.role === 'agent' ? explanationIn(turn) : undefined;
    if (reason) return reason;
  }
  return undefined;
}

export function remarkInsight(
  { turn, sentence: remark, origin }: Remark,
  form: 'guard' | 'heuristic',
): Insight {
  const file = editedFile(turn) ?? (origin && editedFile(origin));
  const reason = explanationIn(turn);
  const lead =
    form === 'guard' ? `Beware in ${code(file ?? '')}` : `Before changing ${code(file ?? '')}, remember`;
  return {
    lines: [
      origin ? `${origin.id}: ${highlightOf(origin)}` : 'The agent caught this itself.',
      `The agent said: ${quoted(remark, 300)}`,
      ...(reason && !reason.includes(remark) ? [`Its reason: ${quoted(reason, 300)}`] : []),
    ],
    snippet: file && reason ? { form, text: `- ${lead}: ${shorten(reason, 300)}` } : undefined,
  };
}

export function rewindInsight(turn: Turn, branch: readonly Turn[]): Insight {
  const files = [...new Set(branch.flatMap((left) => editedFile(left) ?? []))].map((file) => code(file));
  return {
    lines: [
      `A rewind left ${plural(branch.length, 'turn')} behind, from ${quoted(branch[0]?.text ?? '')}`,
      ...(files.length > 0 ? [`They had changed ${files.slice(0, 4).join(', ')}.`] : []),
      `The session went on with ${quoted(turn.text)}`,
    ],
  };
}
