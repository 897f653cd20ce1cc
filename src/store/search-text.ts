import { type IndexedTurn, type SessionText, textOf } from '../core/search/passages';
import { readCached, sessionCachePath, writeCached } from './cache';
import { verdictsOn } from './facts-cache';
import type { SessionSources } from './sources';
import type { Store } from './store';

/** What a search scans of one session, with all that decides whether it still holds. */
export interface IndexedSession {
  readonly stamp: string;
  readonly verdicts: string;
  /** A verdict may fall on any of these. */
  readonly decisions: readonly { readonly id: string }[];
  readonly goal: string;
  readonly turns: readonly IndexedTurn[];
}

type Passages = SessionText['passages'];

const pathOf = ({ workspace, project }: Store, id: string, kind: 'index' | 'text'): string =>
  sessionCachePath(workspace, project, id, kind);

const verdictsIn = (store: Store, { turns, decisions }: Pick<IndexedSession, 'turns' | 'decisions'>) =>
  verdictsOn(store.state.classes.size > 0 ? turns.map(({ mark }) => mark) : [], decisions, store.state);

/** `held` is what an earlier call gave. Undefined, after a warning, when the session cannot be read. */
export async function indexedSession(
  store: Store,
  sources: SessionSources,
  held?: IndexedSession,
): Promise<IndexedSession | undefined> {
  const stillHolds = (known: IndexedSession | undefined) =>
    known?.stamp === store.index.stampOf(sources) && known.verdicts === verdictsIn(store, known);
  if (stillHolds(held)) return held;
  const cached = await readCached<IndexedSession>(
    store.workspace.machine,
    pathOf(store, sources.id, 'index'),
  );
  return stillHolds(cached) ? cached : (await derive(store, sources))?.indexed;
}

/** The text as it was written, for showing hits. */
export async function passagesOf(store: Store, sources: SessionSources): Promise<Passages> {
  const cached = await readCached<Passages>(store.workspace.machine, pathOf(store, sources.id, 'text'));
  return cached ?? (await derive(store, sources))?.passages ?? {};
}

async function derive(store: Store, sources: SessionSources) {
  const session = await store.load(sources.id);
  if (!session) return undefined;
  const { facts, marks } = await store.analysed(session);
  const { turns, passages } = textOf(session.quest.session, facts, marks);
  const decisions = facts.decisions.map(({ id }) => ({ id }));
  const indexed: IndexedSession = {
    // What was read only in part must be read again next time.
    stamp: session.version ? store.index.stampOf(sources) : '',
    verdicts: verdictsIn(store, { turns, decisions }),
    decisions,
    goal: facts.goal,
    turns,
  };
  const { machine } = store.workspace;
  await writeCached(machine, pathOf(store, sources.id, 'text'), passages);
  await writeCached(machine, pathOf(store, sources.id, 'index'), indexed);
  return { indexed, passages };
}
