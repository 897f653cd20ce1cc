import type { DetourClass } from '../core/analysis/detours/tree';
import { maxBy } from '../core/collections';
import type { Project } from '../core/projects/project';
import { type Excerpt, excerptOf } from '../core/search/excerpt';
import type { IndexedTurn, PassageKind, SessionText } from '../core/search/passages';
import { parseQuery, type Term } from '../core/search/query';
import {
  type ClassFilter,
  findMatches,
  isOfClass,
  rank,
  type RankedMatch,
  type Speaker,
} from '../core/search/rank';
import type { Turn, TurnRef } from '../core/session/session';
import { plural } from '../core/text/wording';
import { type Calendar, type DayRange, isInRange } from '../core/time/calendar';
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
  readonly time: number;
  /** The title of a decision that the turn made. */
  readonly decision?: string;
  /** What matched, and the whole of it. Where that is a decision's title, `text` has the speaker's words. */
  readonly kind: PassageKind;
  readonly text: string;
  readonly excerpt: Excerpt;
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
    this.#texts.clear();
    return this;
  }

  /** A UsageProblem when the query holds nothing to look for. */
  async search(query: string, filters: SearchFilters, limit: number): Promise<SearchResult> {
    const terms = parseQuery(query);
    const sources = this.#within(filters);
    const matches = findMatches(sources, terms, this.#test(filters));
    if (matches.length === 0) return { hits: [], total: 0, advice: this.#advise(terms, filters) };
    const hits: Hit[] = [];
    for (const match of rank(sources, matches, terms).slice(0, limit))
      hits.push(await this.#hitOf(match, terms));
    return { hits, total: matches.length };
  }

  #within({ project }: SearchFilters): readonly Source[] {
    return project ? this.#sources.filter(({ store }) => store.project.slug === project) : this.#sources;
  }

  #test(filters: SearchFilters): (turn: IndexedTurn) => boolean {
    const calendar = this.#sources[0]?.store.workspace.calendar;
    return (turn) => calendar !== undefined && passes(turn, filters, calendar);
  }

  #advise(terms: readonly Term[], filters: SearchFilters): string {
    if (this.#sources.length === 0)
      return 'There are no sessions to search yet. Add a project that has some.';
    const count = (some: readonly Term[], within: SearchFilters) =>
      findMatches(this.#within(within), some, this.#test(within)).length;
    const unfiltered = count(terms, {});
    if (unfiltered > 0) {
      return `Nothing passes the filters. Without them, ${plural(unfiltered, 'turn matches', 'turns match')}.`;
    }
    const without = terms.map((term) => ({
      term,
      left:
        terms.length > 1
          ? count(
              terms.filter((other) => other !== term),
              filters,
            )
          : 0,
    }));
    const best = maxBy(without, ({ left }) => left);
    if (best && best.left > 0) {
      return `No turn holds all of these. Without “${best.term.typed}”, ${plural(best.left, 'turn matches', 'turns match')}.`;
    }
    return terms.length > 1
      ? 'No turn holds all of these. Try fewer words, or parts of them.'
      : `No turn holds “${terms[0]?.typed}”. Try a part of it, or another word.`;
  }

  async #hitOf({ source, turn, passage }: RankedMatch<Source>, terms: readonly Term[]): Promise<Hit> {
    const passages = (await this.#textOf(source))[turn.id] ?? [];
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
      time: turn.time,
      decision: textOf('decision'),
      kind,
      text: (kind === 'decision' && textOf('words')) || text,
      excerpt: excerptOf(text, terms),
    };
  }

  async #textOf(source: Source): Promise<SessionText['passages']> {
    const text = this.#texts.get(source) ?? (await passagesOf(source.store, source.sources));
    this.#texts.delete(source);
    this.#texts.set(source, text);
    const [oldest] = this.#texts.keys();
    if (oldest && this.#texts.size > MOST_TEXTS_HELD) this.#texts.delete(oldest);
    return text;
  }
}

const passes = (turn: IndexedTurn, { range, speaker, class: wanted }: SearchFilters, { dayOf }: Calendar) =>
  (!speaker || turn.role === speaker) &&
  (!wanted || isOfClass(turn, wanted)) &&
  (!(range?.since ?? range?.until) || isInRange(dayOf(turn.time), range ?? {}));
