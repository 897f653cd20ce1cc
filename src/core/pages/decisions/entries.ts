import type { Decision } from '../../analysis/decisions/decision';
import { type Signal, signalOf } from '../../analysis/decisions/significance';
import { type Brief, briefOf } from '../../analysis/work/brief';
import { byFrequency } from '../../collections';
import { type SessionTrace, traceOf } from '../../history/trace';
import { technologiesIn } from '../../language/technologies';
import type { Session, TurnId } from '../../session/session';
import { tag } from '../../text/quote';
import { messageHashes } from './coverage';

/** All that the pages need of a session, so that the session itself need not be held. */
export interface DecisionDigest {
  readonly session: string;
  readonly brief: Brief;
  readonly branches: readonly string[];
  readonly start: number;
  readonly end: number;
  readonly signal: Signal;
  readonly decisions: readonly Decision[];
  readonly trace: SessionTrace;
  /** In the vault. Undefined unless the quest file is there and holds every turn. */
  readonly questPath?: string;
}

export function digestOf(
  session: Session,
  decisions: readonly Decision[],
  replayed: ReadonlySet<TurnId>,
): DecisionDigest {
  const { id, branches, start, end } = session;
  // A quotation is a view of its whole turn, and would keep it in memory.
  return structuredClone({
    session: id,
    brief: briefOf(session),
    branches,
    start,
    end,
    signal: signalOf(session, decisions),
    decisions: decisions.filter(({ messages }) => !messages.every(({ turn }) => replayed.has(turn))),
    trace: traceOf(session, replayed),
  });
}

/** A decision with the session that it was made in. */
export interface Entry {
  readonly decision: Decision;
  readonly source: DecisionDigest;
}

/** Oldest first. A decision that a resumed or forked session repeats counts once, where it was first made. */
export function entriesIn(digests: readonly DecisionDigest[]): Entry[] {
  const seen = new Set<string>();
  const entries: Entry[] = [];
  for (const source of digests) {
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
