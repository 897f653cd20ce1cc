import { maxBy } from '../collections';
import { isSameFile } from '../history/links';
import { callsIn, hasEdited } from '../session/calls';
import { wroteLine } from '../session/edits';
import type { Session, ToolCall, TurnRef } from '../session/session';

export const linesOf = (text: string): string[] =>
  text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);

const withoutSpaces = (line: string): string => line.replace(/\s/g, '');

/** A brace or a short line is written again and again, so its text alone does not tell which one it is. */
export const isDistinctive = (line: string): boolean => (line.match(/[\p{L}\p{N}]/gu)?.length ?? 0) >= 6;

/** Where a line of the working file is in the committed one, spaces aside. Undefined when it is new. Lines are 1-based. */
export function committedLine(
  working: readonly string[],
  committed: readonly string[],
  line: number,
): number | undefined {
  const [now, then] = [working.map(withoutSpaces), committed.map(withoutSpaces)];
  const own = line - 1;
  const alike = (from: number, other: number, step: number) => {
    let count = 0;
    while (
      now[from + step * (count + 1)] !== undefined &&
      now[from + step * (count + 1)] === then[other + step * (count + 1)]
    )
      count++;
    return count;
  };
  const fit = (from: number, other: number) => alike(from, other, -1) + alike(from, other, 1);
  const placesIn = (lines: readonly string[]) =>
    [...lines.keys()].filter((index) => lines[index] === now[own]);
  const nearness = (a: number, b: number) => 1 / (2 + Math.abs(a - b));

  const best = maxBy(placesIn(then), (other) => fit(own, other) + nearness(own, other));
  if (best === undefined) return undefined;
  // Of several equal lines, only the one that fits best is the committed one.
  const claimant = maxBy(placesIn(now), (from) => fit(from, best) + nearness(from, best));
  return claimant === own ? best + 1 : undefined;
}

export interface LineEdit extends TurnRef {
  readonly time: number;
}

/** Whether an edit accounts for a line: by writing it whole, or by putting some of its words into it. */
const WROTE = {
  line: ({ edits }: ToolCall, line: string) => edits?.some((edit) => wroteLine(edit, line)),
  part: ({ input }: ToolCall, line: string) => {
    const words = /^- .*\n\+ (.{3,})$/.exec(input)?.[1];
    return words !== undefined && line.includes(words);
  },
};

/** The session's last edit, up to a time, that brought the line into the file. */
export function editThatWrote(
  session: Session,
  path: string,
  line: string,
  until: number,
  by: keyof typeof WROTE,
): LineEdit | undefined {
  const turn = session.turns.findLast(
    (each) =>
      each.time <= until &&
      callsIn([each]).some(
        (call) =>
          hasEdited(call) && isSameFile(call.target.replaceAll('\\', '/'), path) && WROTE[by](call, line),
      ),
  );
  return turn && { session: session.id, turn: turn.id, time: turn.time };
}
