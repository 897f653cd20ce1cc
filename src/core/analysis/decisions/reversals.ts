import { addTo } from '../../collections';
import { findCues, readPassage } from '../../language/cues';
import { countShared, keywords } from '../../language/meaning';
import type { Decision } from './decision';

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
