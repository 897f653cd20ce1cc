import { isEdit, isShell, type PlacedCall } from '../../session/calls';
import type { Edit, ToolCall } from '../../session/session';
import { editOf } from '../../session/edits';
import { onlyLooks } from '../../session/shell';
import { baseName } from '../../text/file-name';
import { says } from './remarks';
import { creationsOf, type OwnWork, SCRATCH, undoneByCommand } from './undoing-commands';

/** A call that took back the agent's own earlier work. */
export interface Reversal {
  readonly at: PlacedCall;
  readonly undone: readonly PlacedCall[];
}

/** An added line that prints, as it shows in an edit's input. */
const DEBUG_OUTPUT =
  /\b(?:console\.(?:log|debug)|e?print(?:ln|f)?!?|dbg!|Print(?:ln|f)|Log\.d|Debug\.Log|NSLog|var_dump|dd|breakpoint)\(|\bDEBUG\b|\bdebugger\b/;

const NEARLY_ALL = 0.9;
const MOST = 0.7;
const LONG_EDIT = 10;
const RECENT_TURNS = 20;
const REMEMBERED_EDITS = 40;
const REWRITE_WINDOW = 6;

export function findReversals(calls: readonly PlacedCall[]): Reversal[] {
  const work = { edits: new Map<string, PlacedCall[]>(), commands: [] as PlacedCall[] };
  const reversals: Reversal[] = [];
  for (const [position, at] of calls.entries()) {
    const { call } = at;
    if (call.status !== 'ok' || (isEdit(call) && SCRATCH.test(call.target))) continue;
    const undone = deletes(call)
      ? undoneByDeletion(call, work, calls.slice(position + 1, position + REWRITE_WINDOW))
      : undoneBy(at, work, () => isAnnounced(at, calls[position - 1]));
    if (undone.length > 0 && !isPlannedCleanup(at, undone) && !movesElsewhere(at, work)) {
      reversals.push({ at, undone });
    }
    if (isShell(call)) work.commands.push(at);
    if (!isEdit(call)) continue;
    const history = work.edits.get(call.target) ?? [];
    work.edits.set(call.target, [...history.slice(-REMEMBERED_EDITS), at]);
  }
  return reversals;
}

const deletes = ({ edits }: ToolCall): boolean => edits?.[0]?.kind === 'delete';

/** A patch rewrites a file by deleting it and adding it anew, which takes nothing back. */
const undoneByDeletion = ({ target }: ToolCall, work: OwnWork, next: readonly PlacedCall[]): PlacedCall[] =>
  next.some(({ call }) => isEdit(call) && call.target === target) ? [] : creationsOf([target], work);

/** The agent says that it takes something back, perhaps before it reads the file once more. */
function isAnnounced({ turn, call }: PlacedCall, previous: PlacedCall | undefined): boolean {
  const followsReading =
    turn.text === '' &&
    previous !== undefined &&
    previous.call.target.includes(call.target) &&
    onlyLooks(previous.call);
  return says(followsReading ? previous.turn : turn, 'undo');
}

function undoneBy(at: PlacedCall, work: OwnWork, isAnnounced: () => boolean): readonly PlacedCall[] {
  if (isShell(at.call)) return undoneByCommand(at.call.target, work);
  const history = isEdit(at.call) ? work.edits.get(at.call.target) : undefined;
  const previous = history?.at(-1);
  if (!history || (previous && deletes(previous.call))) return [];
  const undone = (at.call.edits ?? []).flatMap(
    (edit) => restoredText(edit, history) ?? restoredLines(edit, history, at.index),
  );
  if (undone.length > 0) return undone;
  return isAnnounced() ? history.slice(-1) : [];
}

/** The text is again what it was before an earlier edit, whether in one step or after a chain of them. */
function restoredText(edit: Edit, history: readonly PlacedCall[]): PlacedCall[] | undefined {
  const having = (test: (earlier: Edit) => boolean) => history.findLast(({ call }) => call.edits?.some(test));
  const earlierVersion = edit.kind === 'overwrite' ? having(({ after }) => after === edit.after) : undefined;
  if (earlierVersion && earlierVersion !== history.at(-1)) return history.slice(-1);
  const last = having(({ after }) => after === edit.before);
  const first = having(({ before }) => before === edit.after);
  return first && last && first.index <= last.index ? [...new Set([first, last])] : undefined;
}

/** The edit does little but take out lines that the agent put in and put back lines that it took out. */
function restoredLines(edit: Edit, history: readonly PlacedCall[], index: number): PlacedCall[] {
  const undoes = (earlier: Edit, distance: number) => {
    const takenOut = edit.removed.filter((line) => earlier.added.includes(line)).length;
    const putBack = edit.added.filter((line) => earlier.removed.includes(line)).length;
    const undone = takenOut + putBack;
    const isMove = distance <= 2 && putBack > 3 * takenOut;
    if (earlier.kind !== 'replace' || undone === 0 || isMove) return false;
    // Dropping one line of a long edit is tidying up.
    if (undone === 1 && sizeOf(earlier) > LONG_EDIT) return false;
    // Only an edit's first lines are known, so a handful has to stand for a long removal.
    if (edit.added.length === 0) return takenOut >= Math.min(NEARLY_ALL * edit.removed.length, 5);
    const addsNothingNew = putBack >= NEARLY_ALL * edit.added.length;
    return addsNothingNew && undone >= MOST * sizeOf(edit) && undone >= sizeOf(earlier) / 2;
  };
  return history
    .filter((past) => past.call.edits?.some((earlier) => undoes(earlier, index - past.index)))
    .slice(-1);
}

const sizeOf = ({ added, removed }: Edit): number => added.length + removed.length;

/** Lines that have just gone into another file were moved, not taken back. */
function movesElsewhere({ call, index }: PlacedCall, work: OwnWork): boolean {
  const removed = call.edits?.flatMap((edit) => edit.removed) ?? [];
  const takesThem = ({ added }: Edit) =>
    added.filter((line) => removed.includes(line)).length >= Math.max(3, removed.length / 2);
  return [...work.edits.values()]
    .flat()
    .some(
      (other) =>
        other.call.target !== call.target &&
        index - other.index <= RECENT_TURNS &&
        other.call.edits?.some(takesThem),
    );
}

function isPlannedCleanup(at: PlacedCall, undone: readonly PlacedCall[]): boolean {
  const isDescribedSo = isShell(at.call) && says({ text: at.call.input }, 'cleanup');
  const wasForNow = ({ turn, call }: PlacedCall) => says(turn, 'cleanup') || addsDebugOutput(call);
  return isDescribedSo || says(at.turn, 'cleanup') || undone.every(wasForNow);
}

function addsDebugOutput({ edits, input }: ToolCall): boolean {
  const [before = '', after = ''] = input.split(/^\+ /m);
  const onlyAdds = edits?.every(({ kind, removed }) => kind === 'replace' && removed.length === 0) ?? false;
  return onlyAdds && DEBUG_OUTPUT.test(after) && !DEBUG_OUTPUT.test(before);
}

/**
 * A line of the call's excerpt that the edit took out, or put in. The hashes decide, because an excerpt
 * also holds lines that stayed.
 */
export function changedLine({ input, edits }: ToolCall, side: 'removed' | 'added'): string | undefined {
  const [edit] = edits ?? [];
  if (edit?.kind !== 'replace') return undefined;
  const isChanged = (line: string) =>
    editOf({ kind: 'create', before: '', after: line }).added.some((hash) => edit[side].includes(hash));
  const lines = input.split('\n').flatMap((line) => [line.replace(/^[-+] /, '').trim(), line.trim()]);
  return lines.find((line) => /\p{L}{3}/u.test(line) && isChanged(line));
}

export const subjectOf = ({ undone }: Reversal): string =>
  [...new Set(undone.map(({ call }) => (isEdit(call) ? baseName(call.target) : call.target)))].join(', ');
