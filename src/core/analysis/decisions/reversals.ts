import { addTo } from '../../collections';
import { findCues, readPassage } from '../../language/cues';
import { countShared, keywords } from '../../language/meaning';
import { hasEdited } from '../../session/calls';
import type { ToolCall } from '../../session/session';
import { hash } from '../../text/hash';
import type { Decision } from './decision';

type LineChanges = NonNullable<Decision['lineChanges']>;

/** Facts must stay small, and a change that is taken back is seldom a large one. */
const MOST_LINES = 16;

/** Whether a decision still stands. */
export interface Standing {
  readonly status: 'accepted' | 'superseded';
  readonly replacedBy?: Decision;
  readonly replaces?: Decision;
}

/** By id, for every one of a project's decisions. */
export function statusesOf(decisions: readonly Decision[]): Map<string, Standing> {
  const earlier = findReversals(decisions);
  const later = new Map(decisions.map((decision) => [earlier.get(decision.id)?.id, decision]));
  return new Map(
    decisions.map(({ id }) => {
      const replacedBy = later.get(id);
      return [id, { status: replacedBy ? 'superseded' : 'accepted', replacedBy, replaces: earlier.get(id) }];
    }),
  );
}

/** The lines that the calls leave added and removed, each tied to its file. */
export function lineChangesIn(calls: readonly ToolCall[], most = MOST_LINES): LineChanges {
  const added = new Set<number>();
  const removed = new Set<number>();
  for (const { target, edits = [] } of calls.filter(hasEdited)) {
    const file = parseInt(hash(target).slice(0, 7), 16);
    for (const edit of edits) {
      for (const line of edit.removed) if (!added.delete(line ^ file)) removed.add(line ^ file);
      for (const line of edit.added) if (!removed.delete(line ^ file)) added.add(line ^ file);
    }
  }
  return { added: [...added].slice(0, most), removed: [...removed].slice(0, most) };
}

/** Most of what the earlier edits put in is gone, and most of what they took out is back. */
export function changesBack(later: LineChanges, earlier: LineChanges): boolean {
  const isMostlyIn = (lines: readonly number[], others: readonly number[]) =>
    lines.filter((line) => others.includes(line)).length >= lines.length * 0.7;
  return (
    earlier.added.length + earlier.removed.length > 0 &&
    isMostlyIn(earlier.added, later.removed) &&
    isMostlyIn(earlier.removed, later.added)
  );
}

/** Looking further back among decisions that share a common word finds only coincidences. */
const MOST_CANDIDATES = 50;

/**
 * The earlier decision that each later one reverses, by the later one's id. A decision reverses another of the
 * same project when it gives up what that one took up, and they name the same technology or share their subject.
 */
export function findReversals(decisions: readonly Decision[]): Map<string, Decision> {
  const reversals = new Map<string, Decision>();
  const adopters = new Map<string, Decision[]>();
  for (const decision of decisions.toSorted((a, b) => a.time - b.time)) {
    const [reversed] = decision.givenUp
      .flatMap((word) =>
        (adopters.get(word) ?? [])
          .slice(-MOST_CANDIDATES)
          .filter((earlier) => undoes(decision, earlier, word)),
      )
      .sort((a, b) => b.time - a.time);
    if (reversed) reversals.set(decision.id, reversed);
    for (const word of keywords(decision.title.toLowerCase())) {
      if (decision.adopted.includes(word)) addTo(adopters, word, decision);
    }
  }
  return reversals;
}

function undoes(later: Decision, earlier: Decision, word: string): boolean {
  if (later.id === earlier.id) return false;
  const isTechnology = earlier.technologies.some((name) => keywords(name.toLowerCase()).join() === word);
  const shared = countShared(later.adopted, earlier.adopted);
  return (
    isTechnology || (shared >= 2 && shared * 3 >= Math.min(later.adopted.length, earlier.adopted.length))
  );
}

/** Keywords of what the words take up, and of what they give up. */
export function stanceOf(gist: string): Pick<Decision, 'adopted' | 'givenUp'> {
  const dropped = findCues(readPassage(gist.replaceAll('`', '')), (pack) => pack.decisions.givenUp);
  const givenUp = dropped.flatMap(({ words }) => keywords(words));
  return { givenUp, adopted: keywords(gist.toLowerCase()).filter((word) => !givenUp.includes(word)) };
}
