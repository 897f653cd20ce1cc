import { READER_VERSION } from '../core/agents/session-reader';
import type { Quest } from '../core/analysis/refinement/refinement';
import { goalOf } from '../core/analysis/work/goal';
import { hash } from '../core/text/hash';
import { type Cache, stampOf } from './cache';
import { transcriptsOf } from './merge-sources';
import type { Prepared } from './prepare';
import type { SessionSources } from './sources';

/** A session, whole: its quest file together with whatever its transcript has gained since. */
export interface OpenSession {
  readonly sources: SessionSources;
  readonly quest: Quest;
  /** The vault path that its quest file has, or would get. */
  readonly questPath: string;
  /** Whether a readable quest file is at that path, so that a link to it would resolve. */
  readonly isKept: boolean;
  /** Whether that file holds all of `quest`. */
  readonly isCurrent: boolean;
  /** Changes whenever `quest` does. Undefined when a source could not be read, so that nothing of it is cached. */
  readonly version?: string;
}

/** One session, as a pass over all of them meets it. */
export interface Visit {
  readonly sources: SessionSources;
  /** Reads it at most once. */
  readonly load: () => Promise<OpenSession | undefined>;
  /** What the worker made of it, which mostly spares the loading. */
  readonly prepared?: Prepared;
}

/** What is known of a session while its sources stay as they are. */
export interface IndexEntry extends Required<Pick<OpenSession, 'version' | 'isCurrent'>> {
  /** What a new quest file is named after. */
  readonly name: string;
  /** `classes` stands for the user's verdicts that went into it. */
  readonly summary?: {
    readonly goal: string;
    readonly end: number;
    readonly detours: number;
    readonly classes: string;
  };
}

/** A project's sessions, and what the cache knows of each without opening it. */
export class SessionIndex {
  /** By id, oldest first. */
  readonly sessions: Map<string, SessionSources>;
  readonly #readerStamp: string;

  constructor(
    sessions: readonly SessionSources[],
    private readonly cache: Cache<IndexEntry>,
    secretPatterns: readonly string[],
  ) {
    this.sessions = new Map(sessions.map((sources) => [sources.id, sources]));
    this.#readerStamp = hash(JSON.stringify([READER_VERSION, secretPatterns]));
  }

  /** Changes with any of the session's sources, and with the way that they are read. */
  stampOf(sources: SessionSources): string {
    const transcripts = transcriptsOf(sources);
    return [
      this.#readerStamp,
      sources.prompts?.end,
      ...[...transcripts, ...sources.quests].map(stampOf),
      ...transcripts.flatMap(({ subagents }) => subagents.map(stampOf)),
    ].join(' ');
  }

  known(sources: SessionSources): IndexEntry | undefined {
    return this.cache.get(sources.id, this.stampOf(sources));
  }

  note(sources: SessionSources, known: IndexEntry): void {
    this.cache.set(sources.id, this.stampOf(sources), { ...this.known(sources), ...known });
  }

  noteOpen(session: OpenSession): OpenSession {
    const { sources, quest, version, isCurrent } = session;
    if (version) this.note(sources, { version, isCurrent, name: goalOf(quest.session) });
    return session;
  }

  save(): Promise<void> {
    return this.cache.save((id) => this.sessions.has(id));
  }
}
