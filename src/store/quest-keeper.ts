import type { Run } from '../ports/run';
import { type PackedQuest, packQuest, type QuestWriter } from './quest-files';
import type { OpenSession, SessionIndex, Visit } from './session-index';
import type { SessionSources } from './sources';

/** `write` keeps quest files on the way, and needs the lock. `plan` lets facts link to those that it would write. */
export type Keeping = 'write' | 'plan' | 'none';

/** Brings quest files up to date, and loads a session only where the index and the worker leave no other way. */
export class QuestKeeper {
  /** The quest files that were written or, in a plan, would be. */
  readonly written = new Set<string>();

  constructor(
    private readonly files: QuestWriter,
    private readonly index: SessionIndex,
    private readonly run: Run,
  ) {}

  /** Gives the quest file's path. Undefined where a link would be dead. */
  async keep({ sources, load, prepared }: Visit, keeping: Keeping): Promise<string | undefined> {
    const known = this.index.known(sources);
    const kept = sources.quests[0]?.path;
    if (known && (known.isCurrent || keeping === 'none' || sources.isBlocked)) return kept;
    if (known && keeping === 'plan') return this.#plan(kept ?? this.files.pathFor(sources.id, known.name));
    if (known && prepared?.packed) {
      const path = kept ?? this.files.pathFor(sources.id, known.name);
      const updated = await this.#writeFile(sources, prepared.packed, path, kept !== undefined);
      this.index.note(updated, { version: known.version, name: known.name, isCurrent: true });
      return path;
    }

    const session = await load();
    if (!session) return undefined;
    if (session.isCurrent || keeping === 'none' || session.sources.isBlocked)
      return session.isKept ? session.questPath : undefined;
    return keeping === 'plan' ? this.#plan(session.questPath) : (await this.write(session)).questPath;
  }

  async write(session: OpenSession): Promise<OpenSession> {
    if (session.isCurrent) return session;
    const { sources, quest, questPath: path, isKept } = session;
    const updated = await this.#writeFile(sources, await packQuest(quest, this.run), path, isKept);
    return this.index.noteOpen({ ...session, sources: updated, isKept: true, isCurrent: true });
  }

  #plan(questPath: string): string {
    this.written.add(questPath);
    return questPath;
  }

  /** Gives the sources as they are afterwards. */
  async #writeFile(
    sources: SessionSources,
    packed: PackedQuest,
    path: string,
    isReplacing: boolean,
  ): Promise<SessionSources> {
    const file = await this.files.write(packed, path, isReplacing);
    this.written.add(path);
    const updated = { ...sources, quests: [file, ...sources.quests.filter((other) => other.path !== path)] };
    this.index.sessions.set(sources.id, updated);
    return updated;
  }
}
