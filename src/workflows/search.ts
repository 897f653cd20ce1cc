import type { DetourClass } from '../core/analysis/detours/tree';
import { maxBy } from '../core/collections';
import type { Project } from '../core/projects/project';
import { type Excerpt, excerptOf } from '../core/search/excerpt';
import { type PassageKind, replyTo, type SessionText } from '../core/search/passages';
import { narrows, parseQuery, type Term } from '../core/search/query';
import {
  type ClassFilter,
  everyTurn,
  holdingAll,
  type Match,
  withoutReplays,
  isOfClass,
  rank,
  type RankedMatch,
  type Speaker,
} from '../core/search/rank';
import type { Turn, TurnRef } from '../core/session/session';
import { plural } from '../core/text/wording';
import { DAY, type DayRange, isInRange } from '../core/time/calendar';
import { warnOnProblem } from '../ports/run';
import type { Workspace } from '../ports/workspace';
import { type IndexedSession, indexedSession, passagesOf } from '../store/search-text';
import type { SessionSources } from '../store/sources';
import { openStore, type Store } from '../store/store';

export interface SearchFilters {
  /** A slug. */
  readonly project?: string;
  readonly range?: DayRange;
  readonly speaker?: Speaker;
  readonly class?: ClassFilter;
}

export interface Hit extends TurnRef {
  readonly project: Project;
  readonly goal: string;
  /** In the vault, when the session is kept. */
  readonly questPath?: string;
  readonly role: Turn['role'];
  readonly class?: DetourClass;
  /** The user took the turn back. */
  readonly abandoned?: Turn['abandoned'];
  readonly time: number;
  /** The title of a decision that the turn made. */
  readonly decision?: string;
  /** What matched, and the whole of it. Where that is a decision's title, `text` has the turn's words. */
  readonly kind: PassageKind;
  readonly text: string;
  readonly excerpt: Excerpt;
  /** For the user's words: how the agent's last reply to them begins. */
  readonly reply?: string;
}

export interface SearchResult {
  /** Best first. */
  readonly hits: readonly Hit[];
  /** Of all matching turns, shown or not. */
  readonly total: number;
  /** Without hits: what is wrong, and what to try. */
  readonly advice?: string;
}

interface Source extends IndexedSession {
  readonly store: Store;
  readonly sources: SessionSources;
}

/** The next keystroke mostly finds the same sessions. */
const MOST_TEXTS_HELD = 60;

/** The searchable text of some projects. Hold on to it between keystrokes, and load it again to catch up. */
export class SearchIndex {
  #sources: readonly Source[] = [];
  #turns: readonly Match<Source>[] = [];
  /** While a query grows, only what it last matched is scanned again. */
  #last?: { readonly terms: readonly Term[]; readonly holding: readonly Match<Source>[] };
  readonly #texts = new Map<Source, SessionText['passages']>();

  /** Reads only the sessions that have changed since the last time. Writes nothing to the vault. */
  async load(workspace: Workspace, projects: readonly Project[]): Promise<this> {
    const { run } = workspace;
    const held = new Map(
      this.#sources.map((source) => [`${source.store.project.slug}/${source.sources.id}`, source]),
    );
    const loaded: Source[] = [];
    for (const project of projects) {
      const store = await warnOnProblem(run, openStore(workspace, project));
      if (!store) continue;
      const { sessions } = store;
      for (const [index, sources] of sessions.entries()) {
        run.progress(`Reading the sessions of ${project.slug}`, index, sessions.length);
        await run.yieldToUi();
        const indexed = await indexedSession(store, sources, held.get(`${project.slug}/${sources.id}`));
        if (indexed) loaded.push({ ...indexed, store, sources });
      }
      await store.save();
    }
    this.#sources = loaded.sort((a, b) => a.sources.start - b.sources.start);
    this.#turns = everyTurn(this.#sources);
    this.#last = undefined;
    this.#texts.clear();
    return this;
  }

  /** A UsageProblem when the query holds nothing to look for. */
  async search(query: string, filters: SearchFilters, limit: number): Promise<SearchResult> {
    const terms = parseQuery(query);
    const candidates = this.#last && narrows(terms, this.#last.terms) ? this.#last.holding : this.#turns;
    const holding = holdingAll(candidates, terms);
    this.#last = { terms, holding };
    const matches = applyFilters(holding, filters);
    if (matches.length === 0)
      return { hits: [], total: 0, advice: adviceOn(this.#turns, holding, terms, filters) };
    const hits: Hit[] = [];
    for (const match of rank(this.#turns, matches, terms).slice(0, limit))
      hits.push(await this.#hitOf(match, terms));
    return { hits, total: matches.length };
  }

  async #hitOf({ source, turn, passage }: RankedMatch<Source>, terms: readonly Term[]): Promise<Hit> {
    const all = await this.#passagesOf(source);
    const passages = all[turn.id] ?? [];
    const textOf = (wanted: PassageKind) => passages.find(({ kind }) => kind === wanted)?.text;
    const kind = turn.kinds[passage] ?? 'words';
    const text = textOf(kind) ?? '';
    return {
      project: source.store.project,
      session: source.sources.id,
      turn: turn.id,
      goal: source.goal,
      questPath: source.sources.quests[0]?.path,
      role: turn.role,
      class: turn.class,
      abandoned: turn.abandoned,
      time: turn.time,
      decision: textOf('decision'),
      kind,
      text: (kind === 'decision' && textOf('words')) || text,
      excerpt: excerptOf(text, terms),
      reply: replyTo(turn, { turns: source.turns, passages: all }),
    };
  }

  async #passagesOf(source: Source): Promise<SessionText['passages']> {
    const text = this.#texts.get(source) ?? (await passagesOf(source.store, source.sources));
    this.#texts.delete(source);
    this.#texts.set(source, text);
    const [oldest] = this.#texts.keys();
    if (oldest && this.#texts.size > MOST_TEXTS_HELD) this.#texts.delete(oldest);
    return text;
  }
}

function applyFilters(matches: readonly Match<Source>[], filters: SearchFilters): Match<Source>[] {
  const { project, range = {}, speaker, class: wanted } = filters;
  // Reading a time as a local day is slow, and needed only near the ends of the range.
  const earliest = range.since ? Date.parse(range.since) : -Infinity;
  const latest = range.until ? Date.parse(range.until) + DAY : Infinity;
  const isInDays = ({ source, turn: { time } }: Match<Source>) => {
    const inside = Math.min(time - earliest, latest - time);
    if (Math.abs(inside) > 2 * DAY) return inside > 0;
    return isInRange(source.store.workspace.calendar.dayOf(time), range);
  };
  // A fork gives its copies new times, so only the original tells the day.
  return withoutReplays(
    matches.filter(
      (match) =>
        (!project || match.source.store.project.slug === project) &&
        (!speaker || match.turn.role === speaker) &&
        (!wanted || isOfClass(match.turn, wanted)),
    ),
  ).filter(isInDays);
}

/** `holding` are the turns that hold the terms, none of which passed the filters. */
function adviceOn(
  all: readonly Match<Source>[],
  holding: readonly Match<Source>[],
  terms: readonly Term[],
  filters: SearchFilters,
): string {
  const match = (count: number) => plural(count, 'turn matches', 'turns match');
  if (all.length === 0) return 'There are no sessions to search yet. Add a project that has some.';
  if (holding.length > 0)
    return `Nothing passes the filters. Without them, ${match(withoutReplays(holding).length)}.`;
  if (terms.length === 1) return `No turn holds “${terms[0]?.typed}”. Try a part of it, or another word.`;

  const without = terms.map((term) => {
    const others = terms.filter((other) => other !== term);
    return { term, left: applyFilters(holdingAll(all, others), filters).length };
  });
  const best = maxBy(without, ({ left }) => left);
  return best?.left
    ? `No turn holds all of these. Without “${best.term.typed}”, ${match(best.left)}.`
    : 'No turn holds all of these. Try fewer words, or parts of them.';
}
