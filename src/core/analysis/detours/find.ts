import { editedFile, isEdit, type PlacedCall, placedCalls } from '../../session/calls';
import type { AgentTurn, Session, Turn } from '../../session/session';
import { onlyLooks } from '../../session/shell';
import { mayChangeCourse, remarkIn, says } from './remarks';
import { findReversals, type Reversal } from './reversals';
import { findSetbacks, type Setback } from './setbacks';

/** Why a turn is one of the agent's detours. */
export type Detour =
  | { readonly class: 'dead-end' | 'retry'; readonly setback: Setback }
  | { readonly class: 'reversal'; readonly reversal: Reversal }
  | { readonly class: 'self-correction' | 'backtrack'; readonly remark: Remark }
  | { readonly class: 'backtrack'; readonly abandoned: readonly Turn[] };

/** The agent's sentence in which it changes course, and the earlier turn that it concerns. */
export interface Remark {
  readonly turn: AgentTurn;
  readonly sentence: string;
  readonly origin?: Turn;
}

export interface Findings {
  readonly session: Session;
  readonly calls: readonly PlacedCall[];
  readonly setbacks: ReadonlyMap<PlacedCall, Setback>;
  readonly detours: ReadonlyMap<Turn, Detour>;
}

/** A turn has one class, so of several findings the one set last stands. */
export function findDetours(session: Session): Findings {
  const { turns } = session;
  const calls = placedCalls(turns);
  const setbacks = findSetbacks(calls, turns);
  const detours = new Map<Turn, Detour>();
  const failed = new Set([...setbacks.keys()].map(({ index }) => index));

  turns.forEach((turn, index) => {
    const detour =
      rewindAt(turn, turns) ??
      (turn.role === 'agent' ? remarkAt(turn, turns, index, failed.has(index - 1)) : undefined);
    if (detour) detours.set(turn, detour);
  });
  for (const reversal of findReversals(calls)) detours.set(reversal.at.turn, { class: 'reversal', reversal });
  for (const setback of setbacks.values()) {
    if (setback.retry) detours.set(setback.retry.turn, { class: 'retry', setback });
  }
  for (const setback of setbacks.values()) {
    const { turn } = setback.at;
    if (isDeadEnd(setback, detours)) detours.set(turn, { class: 'dead-end', setback });
  }
  return { session, calls, setbacks, detours };
}

/** A retry that fails stays a retry, unless it meets a new obstacle and another retry, before or after, carries the story. */
function isDeadEnd({ at, failure, retry }: Setback, detours: ReadonlyMap<Turn, Detour>): boolean {
  const standing = detours.get(at.turn);
  if (failure.blame !== 'environment' || standing?.class === 'dead-end') return false;
  // A look around that went through, although one of its paths was wrong, has stopped nothing.
  if (failure.cause === 'missing-path' && at.call.status === 'ok' && onlyLooks(at.call)) return false;
  if (standing?.class !== 'retry') return true;
  const hasOtherRetry = retry !== undefined || detours.get(standing.setback.at.turn)?.class === 'retry';
  return standing.setback.failure.cause !== failure.cause && hasOtherRetry;
}

/** Sending a prompt again before the agent did anything abandons no work. */
function rewindAt(turn: Turn, turns: readonly Turn[]): Detour | undefined {
  if (!turn.replaces) return undefined;
  const start = turns.findIndex(({ id }) => id === turn.replaces);
  const abandoned = start < 0 ? [] : turns.slice(start, turns.indexOf(turn)).filter((left) => left.abandoned);
  const hasWork = abandoned.some((left) => left.role === 'agent' && left.calls.length > 0);
  return hasWork ? { class: 'backtrack', abandoned } : undefined;
}

function remarkAt(
  turn: AgentTurn,
  turns: readonly Turn[],
  index: number,
  followsFailure: boolean,
): Detour | undefined {
  const isAnswer = turn.calls.length === 0 && turns[index - 1]?.role !== 'agent';
  if (isAnswer || !mayChangeCourse(turn)) return undefined;
  const isPrompted = turns[index - 1]?.role !== 'agent' || says(turn, 'agreement');
  const recent = turns.slice(Math.max(0, index - 12), index);
  const mistake = isPrompted ? undefined : admissionIn(turn, recent.at(-1));
  if (mistake) {
    const origin = recent.findLast(editedFile) ?? recent.at(-1);
    return { class: 'self-correction', remark: { turn, sentence: mistake, origin } };
  }
  const sentence = remarkIn(turn, 'newApproach');
  // After a failed call, "another approach" is just another call.
  const origin = turn.calls.length > 0 && !followsFailure ? recent.find(editedFile) : undefined;
  return sentence && origin ? { class: 'backtrack', remark: { turn, sentence, origin } } : undefined;
}

/** "Wait" is only thinking aloud, unless the agent stops at the very file that it has just changed. */
function admissionIn(turn: AgentTurn, previous: Turn | undefined): string | undefined {
  const changed = previous?.role === 'agent' ? previous.calls.filter(isEdit) : [];
  const goesBack = turn.calls.some(
    (call) => isEdit(call) && changed.some(({ target }) => target === call.target),
  );
  return remarkIn(turn, 'mistake') ?? (goesBack ? remarkIn(turn, 'doubt') : undefined);
}
