import { groupBy } from '../collections';
import { isObject } from '../text/json';
import { withMasksCounted } from './masks';
import type { AgentTurn, Session, ToolCall, Turn, TurnId } from './session';
import { timeSpanOf } from './times';

/**
 * Brings a stored session up to date from a newer reading of it, or from a sync tool's copy. Stored ids stay with
 * their records and no stored turn is lost. Returns `stored` itself when there is nothing new.
 */
export function mergeSessions(stored: Session, fresh: Session): Session {
  if (stored.origin === 'transcript' && fresh.origin === 'history') return stored;
  const isUpgrade = stored.origin !== fresh.origin;
  const twins = isUpgrade ? twinsByText(stored, fresh) : twinsByKey(stored, fresh);
  const ids = bindIds(stored, fresh, twins);
  const updated = fresh.turns.map((turn) => {
    const twin = twins.get(turn);
    const replaces = turn.replaces && ids.get(turn.replaces);
    if (twin && !isUpgrade && knowsMore(twin, turn)) return twin;
    // Pages and verdicts may name the turn by the first key that it had.
    const formerKey = isUpgrade ? twin?.key : twin?.formerKey;
    const id = ids.get(turn.id) ?? turn.id;
    return {
      ...withExtrasOf(twin, turn),
      id,
      ...(formerKey && { formerKey }),
      ...(replaces && { replaces }),
    };
  });
  const turns = isUpgrade ? withLostPrompts(updated, stored.turns) : withLostTurns(updated, stored.turns);
  const merged = withMasksCounted({
    ...stored,
    ...fresh,
    cwd: stored.cwd || fresh.cwd,
    branches: fresh.end < stored.end ? branchesOf(fresh, stored) : branchesOf(stored, fresh),
    models: [...new Set([...stored.models, ...fresh.models])],
    ...timeSpanOf(turns),
    turns,
  });
  return isSameJson(merged, stored) ? stored : merged;
}

const branchesOf = (earlier: Session, later: Session): string[] => [
  ...earlier.branches.filter((branch) => !later.branches.includes(branch)),
  ...later.branches,
];

/** The stored turn of each fresh turn that has one. */
type Twins = Map<Turn, Turn>;

/** Present keys come first: a turn that joined two messages has the key of one and, as its former key, the other's. */
function twinsByKey(stored: Session, fresh: Session): Twins {
  const twins: Twins = new Map();
  const unmatched = new Set(stored.turns);
  for (const storedField of ['key', 'formerKey'] as const) {
    const byKey = new Map([...unmatched].map((turn) => [turn[storedField], turn]));
    for (const freshField of ['key', 'formerKey'] as const) {
      for (const turn of fresh.turns) {
        const twin = turn[freshField] !== undefined && !twins.has(turn) && byKey.get(turn[freshField]);
        if (twin && unmatched.delete(twin)) twins.set(turn, twin);
      }
    }
  }
  return twins;
}

/** Between a prompt's row in the history and its record in the transcript. */
const LOGGING_DELAY = 3000;

/**
 * The prompt history names no records, so its turns are known again by their words or, where a label stands for a
 * paste or an image, by their time. Of prompts with the same words, the nearest in time belong together.
 */
function twinsByText(stored: Session, fresh: Session): Twins {
  const spoken = fresh.turns.filter(({ role }) => role !== 'agent');
  const byText = groupBy(spoken, ({ text }) => text);
  const twins: Twins = new Map();
  const unmatched = new Set(stored.turns);
  const match = (candidatesFor: (prompt: Turn) => readonly Turn[]) => {
    const pairs = [...unmatched].flatMap((prompt) =>
      candidatesFor(prompt).map((turn) => ({ prompt, turn, gap: Math.abs(turn.time - prompt.time) })),
    );
    for (const { prompt, turn } of pairs.sort((a, b) => a.gap - b.gap)) {
      if (!twins.has(turn) && unmatched.delete(prompt)) twins.set(turn, prompt);
    }
  };
  match(({ text }) => byText.get(text) ?? []);
  match(({ time }) => spoken.filter((turn) => Math.abs(turn.time - time) <= LOGGING_DELAY));
  return twins;
}

/** From fresh ids to lasting ones. A new turn keeps its id if that is free, so that links made without a quest file hold. */
function bindIds(stored: Session, fresh: Session, twins: Twins): Map<TurnId, TurnId> {
  const taken = new Set(stored.turns.map(({ id }) => id));
  let highest = [...stored.turns, ...fresh.turns].reduce(
    (most, { id }) => Math.max(most, Number(id.slice(1))),
    0,
  );
  const idFor = (turn: Turn): TurnId =>
    twins.get(turn)?.id ?? (taken.has(turn.id) ? `T${++highest}` : turn.id);
  return new Map(fresh.turns.map((turn) => [turn.id, idFor(turn)]));
}

/** True when the fresh turn comes from a transcript that was cut short in the middle of it, or before its rewind. */
function knowsMore(stored: Turn, fresh: Turn): boolean {
  const endsElsewhere = stored.lines.at(-1) !== fresh.lines.at(-1);
  if (endsElsewhere && stored.lines.length !== fresh.lines.length)
    return stored.lines.length > fresh.lines.length;
  const isOnRewind = ({ abandoned, replaces }: Turn) => abandoned !== undefined || replaces !== undefined;
  return isOnRewind(stored) && !isOnRewind(fresh);
}

/** What hangs on a turn comes from later records and from other files, which a fresh reading may lack. */
function withExtrasOf(stored: Turn | undefined, fresh: Turn): Turn {
  if (stored?.role === 'event' && fresh.role === 'event' && stored.summary)
    return { summary: stored.summary, ...fresh };
  if (stored?.role !== 'agent' || fresh.role !== 'agent') return fresh;
  const { recap, pullRequests } = stored;
  return {
    ...(recap && { recap }),
    ...(pullRequests && { pullRequests }),
    ...fresh,
    calls: withSubagentsOf(stored, fresh),
  };
}

function withSubagentsOf(stored: AgentTurn, fresh: AgentTurn): ToolCall[] {
  return fresh.calls.map((call, index) => {
    const [earlier, later] = [stored.calls[index]?.subagent, call.subagent];
    if (!earlier) return call;
    const isWhole =
      later && later.callCount >= earlier.callCount && later.calls.length >= earlier.calls.length;
    const report = later && later.report !== '' ? later.report : earlier.report;
    return { ...call, subagent: { ...(isWhole ? later : earlier), report } };
  });
}

/** Puts each remembered prompt that the transcript lacks where its time says. Its lines were of another file. */
function withLostPrompts(turns: readonly Turn[], prompts: readonly Turn[]): Turn[] {
  const present = new Set(turns.map(({ id }) => id));
  const all = [...turns];
  for (const prompt of prompts.filter(({ id }) => !present.has(id))) {
    all.splice(all.findLastIndex(({ time }) => time <= prompt.time) + 1, 0, { ...prompt, lines: [] });
  }
  return all;
}

/** Puts each stored turn that the fresh reading lacks back behind the turn that it followed. */
function withLostTurns(turns: readonly Turn[], stored: readonly Turn[]): Turn[] {
  const present = new Set(turns.map(({ id }) => id));
  const opening: Turn[] = [];
  const followers = new Map<TurnId, Turn[]>();
  let run = opening;
  for (const turn of stored) {
    if (present.has(turn.id)) followers.set(turn.id, (run = []));
    else run.push(turn);
  }
  return [...opening, ...turns.flatMap((turn) => [turn, ...(followers.get(turn.id) ?? [])])];
}

/** Whatever the order of their fields. */
function isSameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isSameJson(item, b[index]));
  return (
    isObject(a) && isObject(b) && Object.keys({ ...a, ...b }).every((field) => isSameJson(a[field], b[field]))
  );
}
