// Every map made here keeps the order in which its keys, and the items under each, first came.

export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

/** An item goes under each of its keys, and is left out if it has none. */
export function groupByEach<Key, Item>(
  items: Iterable<Item>,
  keysOf: (item: Item) => Iterable<Key>,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    for (const key of keysOf(item)) addTo(groups, key, item);
  }
  return groups;
}

export function countEach<Value>(values: Iterable<Value>): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** Each value with its count, the most frequent first. */
export const byFrequency = <Value>(values: Iterable<Value>): [value: Value, count: number][] =>
  [...countEach(values)].sort(([, a], [, b]) => b - a);

export const sumBy = <Item>(items: readonly Item[], amountOf: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + amountOf(item), 0);

/** Of several that score highest, the first. Each item is scored once, in order. */
export function maxBy<Item>(
  items: readonly Item[],
  scoreOf: (item: Item, index: number) => number,
): Item | undefined {
  const scores = items.map(scoreOf);
  return items[scores.indexOf(scores.reduce((a, b) => Math.max(a, b), -Infinity))];
}

/** Works out each object's answer once, and keeps it for as long as that object lives. */
export function memoizeWeak<Key extends object, Answer>(workOut: (key: Key) => Answer): (key: Key) => Answer {
  const answers = new WeakMap<Key, Answer>();
  return (key) => {
    const answer = answers.get(key) ?? workOut(key);
    answers.set(key, answer);
    return answer;
  };
}

const MOST_RECENT = 256;

/** Remembers the answers for the last few hundred texts at most: one session's rules ask about the same ones. */
export function memoizeRecent<Answer extends object>(
  workOut: (text: string) => Answer,
): (text: string) => Answer {
  const answers = new Map<string, Answer>();
  return (text) => {
    const known = answers.get(text);
    if (known) return known;
    if (answers.size >= MOST_RECENT) answers.clear();
    const answer = workOut(text);
    answers.set(text, answer);
    return answer;
  };
}
