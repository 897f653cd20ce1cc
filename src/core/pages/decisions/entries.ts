import type { Facts } from '../../analysis/analyse';
import type { Decision } from '../../analysis/decisions/decision';
import { byFrequency } from '../../collections';
import { technologiesIn } from '../../language/technologies';
import { tag } from '../../text/quote';
import { messageHashes } from './coverage';

/** A decision with the session that it was made in. */
export interface Entry {
  readonly decision: Decision;
  readonly source: Facts;
}

/** Oldest first. A decision that a resumed or forked session repeats counts once, where it was first made. */
export function entriesIn(facts: readonly Facts[]): Entry[] {
  const seen = new Set<string>();
  const entries: Entry[] = [];
  for (const source of facts) {
    const own = source.decisions.filter(
      (decision) => !messageHashes(decision).some((mark) => seen.has(mark)),
    );
    for (const decision of own) {
      entries.push({ decision, source });
      for (const mark of messageHashes(decision)) seen.add(mark);
    }
  }
  return entries.sort(byTime);
}

export const byTime = (a: Entry, b: Entry): number => a.decision.time - b.decision.time;

/** What matters most comes first. */
export const byRank = (a: Entry, b: Entry): number =>
  b.decision.significance - a.decision.significance || byTime(a, b);

/** How many of the items have each of the given keys, in the keys' order. */
export const tally = <Item, Key>(items: readonly Item[], keys: readonly Key[], keyOf: (item: Item) => Key) =>
  keys.map((key) => ({ key, count: items.filter((item) => keyOf(item) === key).length }));

/** Each name with the number of decisions that have it, the most frequent first. */
export function frequencies(
  entries: readonly Entry[],
  namesOf: (decision: Decision) => readonly string[],
): [name: string, count: number][] {
  return byFrequency(entries.flatMap(({ decision }) => [...new Set(namesOf(decision))]));
}
/** The well-known ones alone: a decision's own list also has the project's identifiers. */
export const technologiesOf = ({ quote, choice, rationale }: Decision): string[] =>
  technologiesIn([quote.text, choice?.text, rationale?.text].join('\n'));

export const tagsFor = (type: string, slug: string): string[] => [type, tag(slug) ?? []].flat();
