import { anyOf, hasCue, passageOf } from '../../language/cues';
import { sharedKeywords } from '../../language/meaning';
import { callsIn, editedFile, isInProject, isShell, type PlacedCall } from '../../session/calls';
import type { Edit, Turn } from '../../session/session';
import { plural } from '../../text/wording';
import { code, quoted } from '../conversation/plain-text';
import type { Remark } from '../detours/find';
import { highlightOf } from '../detours/highlight';
import { explanationIn } from '../detours/remarks';
import { changedLine, type Reversal, subjectOf } from '../detours/reversals';
import type { Insight } from '../detours/tree';
import { snippetOf } from './snippet';

/** Like the other changes of course, it has a snippet only where the agent gave a reason. */
export function reversalInsight(reversal: Reversal, turns: readonly Turn[]): Insight {
  const { at, undone } = reversal;
  const subject = code(subjectOf(reversal));
  const reason = reasonBefore(at, turns);
  const made = undone[0]?.turn ?? at.turn;
  return {
    lines: [
      `${made.id} changed ${subject}${made.text ? `: ${quoted(highlightOf(made))}` : '.'}`,
      `${at.turn.id} took that back${isShell(at.call) ? ` with ${code(at.call.target)}` : ''}.`,
      ...(reason ? [`The agent said: ${quoted(reason, 300)}`] : []),
    ],
    snippet: snippetOf('guard', reason && guardFor(at, reason, turns)),
  };
}

/** Names the line that went out or came back, where the reason is about that line and the file was left so. */
function guardFor({ call, index }: PlacedCall, reason: string, turns: readonly Turn[]): string | undefined {
  const [edit] = call.edits ?? [];
  const isRemoval = edit?.added.length === 0;
  const line = changedLine(call, isRemoval ? 'removed' : 'added');
  if (!edit || !line || !isInProject(call.target) || NO_STATEMENT.test(line)) return undefined;
  const finding = lastingFinding(reason);
  if (!finding || sharedKeywords(line, finding) === 0) return undefined;
  const turnsBack = ({ added, removed }: Edit) =>
    added.some((hash) => edit.removed.includes(hash)) || removed.some((hash) => edit.added.includes(hash));
  const later = callsIn(turns.slice(index + 1)).filter(({ target }) => target === call.target);
  if (later.some(({ edits }) => edits?.some(turnsBack))) return undefined;
  const [what, where] = [code(line, 70), code(call.target)];
  return `${isRemoval ? `Don't add ${what} to` : `Keep ${what} in`} ${where}: ${finding}`;
}

/** A comment, a row of a table, or the opening of a block says nothing by itself. */
const NO_STATEMENT = /^(?:\/[/*]|[#*|])|[({[]$/;

const DIAGNOSIS = /^(?:\w{1,12}(?: —|:) )?(?:the (?:\w{1,12} )?(?:issue|problem|cause) is(?: that|:) )?/i;
const NOT_LASTING = anyOf(
  ({ agent }) => agent.passingOrder,
  ({ agent }) => agent.unfit,
  ({ agent }) => agent.undo,
);

/** What is worth remembering is that something does not work as one would think. Guesses and progress are not. */
function lastingFinding(reason: string): string | undefined {
  const finding = reason.replace(DIAGNOSIS, '');
  const passage = passageOf([finding]);
  const isLimit = hasCue(passage, ({ agent }) => agent.limitation);
  return isLimit && !hasCue(passage, NOT_LASTING) && !/\b(?:we|my|our)\b|[:：]$/i.test(finding)
    ? finding
    : undefined;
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
  const finding = reason && lastingFinding(reason);
  return {
    lines: [
      origin ? `${origin.id}: ${highlightOf(origin)}` : 'The agent caught this itself.',
      `The agent said: ${quoted(remark, 300)}`,
      ...(reason && !reason.includes(remark) ? [`Its reason: ${quoted(reason, 300)}`] : []),
    ],
    snippet: snippetOf(
      form,
      file && isInProject(file) && finding ? `When changing ${code(file)}: ${finding}` : undefined,
    ),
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
