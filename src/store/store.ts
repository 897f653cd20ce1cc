import type { Facts } from '../core/analysis/analyse';
import { treeOf } from '../core/analysis/build-tree';
import type { QuestTree } from '../core/analysis/detours/tree';
import type { Quest } from '../core/analysis/refinement/refinement';
import { goalOf } from '../core/analysis/work/goal';
import { sumBy } from '../core/collections';
import type { State } from '../core/formats/state';
import { fromRoot } from '../core/history/trace';
import { Problem } from '../core/problem';
import { type Project, questsFolder } from '../core/projects/project';
import { hash } from '../core/text/hash';
import { DAY, type DayRange, isInRange, reachesInto } from '../core/time/calendar';
import type { Workspace } from '../ports/workspace';
import {
  type Cache,
  dropSessionsFromCache,
  openCache,
  projectCachePath,
  readCached,
  sessionCachePath,
  writeCached,
} from './cache';
import { type Analysed, analyseForCache, type ReplayFinder, stillHolds } from './facts-cache';
import { withLock } from './lock';
import { filesOf, mergeFiles, transcriptsOf } from './merge-sources';
import type { Prepared } from './prepare';
import { readPrompts } from './prompt-records';
import { QuestWriter } from './quest-files';
import { type Keeping, QuestKeeper } from './quest-keeper';
import { type Job, readAhead } from './read-ahead';
import type { ReadTranscript } from './read-transcript';
import { expiryOf } from './roots';
import { type IndexEntry, type OpenSession, SessionIndex, type Visit } from './session-index';
import { findSources, type ProjectSources, type SessionSources } from './sources';
import { appendState, readState, recordProject } from './state';

/** What a list shows of a session. */
export interface SessionSummary extends Pick<OpenSession, 'isCurrent'> {
  readonly id: string;
  readonly goal: string;
  readonly start: number;
  readonly end: number;
  readonly detours: number;
  /** Present when the session is kept. Unless `isCurrent`, its transcript has grown since. */
  readonly questPath?: string;
  /** When the agent may delete its transcript. Undefined when it will not. */
  readonly expires?: number;
}

export async function openStore(workspace: Workspace, project: Project): Promise<Store> {
  const state = await readState(workspace, project);
  const found = await findSources(workspace, project, state);
  const cache = await openCache<IndexEntry>(workspace.machine, projectCachePath(workspace, project, 'index'));
  return new Store(workspace, project, state, found, cache);
}

/** One project's sessions, as they were when it was opened. To keep any, open it while holding the lock. */
export class Store {
  /** The files that may hold the project's sessions and cannot be read for now. It grows as sessions are read. */
  readonly outOfReach: Set<string>;
  readonly questFiles: QuestWriter;
  readonly index: SessionIndex;
  readonly #keeper: QuestKeeper;

  constructor(
    readonly workspace: Workspace,
    readonly project: Project,
    readonly state: State,
    readonly found: ProjectSources,
    cache: Cache<IndexEntry>,
  ) {
    this.index = new SessionIndex(found.sessions, cache, workspace.settings.secretPatterns);
    const awaited = found.questFolder.awaited.map((name) => `${questsFolder(project)}/${name}`);
    this.outOfReach = new Set([...found.unreadable, ...awaited]);
    this.questFiles = new QuestWriter(workspace, project, found.questFolder, state);
    this.#keeper = new QuestKeeper(this.questFiles, this.index, workspace.run);
  }

  /** The quest files that this store has written or, in a plan, would write. */
  get written(): ReadonlySet<string> {
    return this.#keeper.written;
  }

  /** Oldest first. */
  get sessions(): SessionSources[] {
    return [...this.index.sessions.values()];
  }

  /** Those that may hold something that their quest file lacks. */
  get unkept(): SessionSources[] {
    return this.sessions.filter((sources) => !this.index.known(sources)?.isCurrent);
  }

  /** Undefined when the project has no such session or, after a warning, when none of its sources can be read. */
  async load(id: string, read?: ReadTranscript): Promise<OpenSession | undefined> {
    const sources = this.index.sessions.get(id);
    if (!sources) return undefined;
    const known = this.index.known(sources);
    const { workspace } = this;
    const { prompts } = sources;
    const { quest, original, isWhole, outOfReach } = await mergeFiles(
      workspace,
      filesOf(workspace, sources),
      {
        read,
        isKnownCurrent: known?.isCurrent,
        readPrompts: prompts && (() => readPrompts(workspace, prompts)),
      },
    );
    for (const path of outOfReach) this.outOfReach.add(path);
    if (!quest) return undefined;
    return this.index.noteOpen({
      // A quest file whose header reads but whose body does not is left alone too.
      sources: { ...sources, isBlocked: sources.isBlocked || (sources.quests.length > 0 && !original) },
      quest,
      questPath: original?.path ?? this.questFiles.pathFor(id, goalOf(quest.session)),
      isKept: Boolean(original),
      isCurrent: quest === original?.quest,
      version: isWhole ? (known?.version ?? this.index.stampOf(sources)) : undefined,
    });
  }

  /** The facts of the sessions with any turn in the range, oldest first. Only a changed session is unpacked. */
  async facts(range: DayRange = {}, keeping: Keeping = 'none'): Promise<Facts[]> {
    const { calendar } = this.workspace;
    // Timestamps step backwards, so a session may begin a little before its first record.
    const sessions = this.sessions.filter(({ start }) =>
      isInRange(calendar.dayOf(start - DAY), { until: range.until }),
    );
    const seen = new Set<string>();
    const replaysIn: ReplayFinder = (marks) =>
      marks.flatMap((mark, position) => (seen.has(mark) ? position : []));
    const found: Facts[] = [];
    await this.#each(sessions, keeping, async (visit) => {
      const analysed = await this.#analysed(visit, replaysIn);
      for (const mark of analysed?.marks ?? []) seen.add(mark);
      if (!analysed || !reachesInto(analysed.facts, range, calendar)) return;
      const { cwd, trace } = analysed.facts;
      const isAtRoot =
        this.project.repositories.filter((root) => `${root}/`.startsWith(`${cwd}/`)).join() === cwd;
      found.push({
        ...analysed.facts,
        trace: isAtRoot ? fromRoot(trace) : trace,
        questPath: await this.#keeper.keep(visit, keeping),
      });
    });
    return found;
  }

  /** Latest first. Reads nothing but the index for an unchanged session. */
  async list(): Promise<SessionSummary[]> {
    const classes = hash(JSON.stringify([...this.state.classes]));
    const summaries: SessionSummary[] = [];
    await this.#each(this.sessions, 'none', async (visit) => {
      const { sources } = visit;
      const { id, start, quests, transcript } = sources;
      let summary = this.index.known(sources)?.summary;
      if (summary?.classes !== classes) {
        const { tree, end = 0 } = (await this.#analysed(visit))?.facts ?? {};
        summary = tree && {
          goal: tree.goal,
          end,
          detours: tree.nodes.filter((node) => node.class !== 'normal').length,
          classes,
        };
      }
      if (!summary) return;
      const known = this.index.known(sources);
      if (known) this.index.note(sources, { ...known, summary });
      const expires = await expiryOf(this.workspace, transcript);
      summaries.push({
        ...summary,
        id,
        start,
        isCurrent: known?.isCurrent ?? false,
        questPath: quests[0]?.path,
        expires,
      });
    });
    return summaries.reverse();
  }

  /** With the replays that were last found. */
  async analysed(session: OpenSession): Promise<Analysed> {
    const analysed = await this.#analysed({ sources: session.sources, load: () => Promise.resolve(session) });
    return analysed ?? analyseForCache(session.quest, '', this.state, () => []);
  }

  async treeOf(session: OpenSession): Promise<QuestTree> {
    const { facts } = await this.analysed(session);
    await this.index.save();
    return treeOf(session.quest.session, facts.tree);
  }

  /** Brings these sessions' quest files up to date, and gives the path of each that is there, by id. */
  async keep(ids: Iterable<string>, keeping: Keeping = 'write'): Promise<Map<string, string>> {
    const wanted = new Set(ids);
    const paths = new Map<string, string>();
    await this.#each(
      this.sessions.filter(({ id }) => wanted.has(id)),
      keeping,
      async (visit) => {
        // The worker's analysis is cached, or the next view would repeat it on this thread.
        if (visit.prepared) await this.#analysed(visit);
        const path = await this.#keeper.keep(visit, keeping);
        if (path) paths.set(visit.sources.id, path);
      },
    );
    return paths;
  }

  /** Writes one session's quest file, with a change to what it holds. */
  async change(id: string, change: (quest: Quest) => Quest): Promise<OpenSession> {
    const session = await this.load(id);
    if (!session) throw new Problem(`Session ${id} of ${this.project.slug} can no longer be read.`);
    if (session.sources.isBlocked) {
      throw new Problem(`The quest file of session ${id} cannot be read here, so it was left as it is.`);
    }
    const quest = change(session.quest);
    const version = session.version && hash(JSON.stringify([session.version, quest.refinement]));
    const kept = await this.#keeper.write(
      quest === session.quest ? session : { ...session, quest, version, isCurrent: false },
    );
    await this.save();
    return kept;
  }

  /** Deletes a session's quest files and keeps it out of every later run. Its transcript and pages stay. */
  async forget(id: string): Promise<void> {
    const { workspace, project } = this;
    // Recorded first, so that no interruption lets the next run write the file again.
    await appendState(workspace, project, [{ fact: 'forgotten', session: id }]);
    await this.questFiles.remove(id);
    this.index.sessions.delete(id);
    await this.save();
  }

  /** One at a time, so that years of sessions fit in memory. */
  async #each(
    sessions: readonly SessionSources[],
    keeping: Keeping,
    visit: (visit: Visit) => Promise<void>,
  ): Promise<void> {
    const { run } = this.workspace;
    const changed = sessions.filter((sources) => !this.index.known(sources) && !sources.prompts);
    const jobs = new Map(changed.map((sources) => [sources, this.#jobFor(sources, keeping)]));
    const take = readAhead(this.workspace, [...jobs.values()]);
    try {
      for (const [index, sources] of sessions.entries()) {
        run.progress('Reading sessions', index, sessions.length);
        await run.yieldToUi();
        const job = jobs.get(sources);
        const prepared = job && (await take(job))?.prepared;
        if (prepared) this.#notePrepared(sources, prepared);
        let loading: Promise<OpenSession | undefined> | undefined;
        await visit({ sources, prepared, load: () => (loading ??= this.load(sources.id)) });
      }
    } finally {
      await this.save();
    }
  }

  #jobFor(sources: SessionSources, keeping: Keeping): Job {
    const { workspace, state } = this;
    const order = {
      ...filesOf(workspace, sources),
      secretPatterns: workspace.settings.secretPatterns,
      verdicts: { classes: state.classes, decisions: state.decisions },
      version: this.index.stampOf(sources),
      isToBeKept: keeping === 'write',
    };
    return { order, size: sumBy(transcriptsOf(sources), ({ size }) => size) };
  }

  /** Whoever needs only a session's tree passes no `replaysIn`, and takes the replays that were last found. */
  async #analysed(
    { sources, load, prepared }: Visit,
    replaysIn?: ReplayFinder,
  ): Promise<Analysed | undefined> {
    const { workspace, state } = this;
    const path = sessionCachePath(workspace, this.project, sources.id, 'facts');
    const cached = await readCached<Analysed>(workspace.machine, path);
    const replays = replaysIn ?? (() => cached?.replayed ?? []);
    if (cached && cached.version === this.index.known(sources)?.version && stillHolds(cached, state, replays))
      return cached;

    if (prepared && stillHolds(prepared.analysed, state, replays)) {
      await writeCached(workspace.machine, path, prepared.analysed);
      return prepared.analysed;
    }
    const session = await load();
    if (!session) return undefined;
    const analysed = analyseForCache(session.quest, session.version ?? '', state, replays);
    if (session.version) await writeCached(workspace.machine, path, analysed);
    return analysed;
  }

  #notePrepared(sources: SessionSources, { analysed, isCurrent, name }: Prepared): void {
    // Names are taken in the order of the sessions, as loading them does.
    if (sources.quests.length === 0) this.questFiles.pathFor(sources.id, name);
    this.index.note(sources, { version: analysed.version, isCurrent, name });
  }

  /** Stores what was learnt of the sessions, and clears the cache of those that are gone. */
  async save(): Promise<void> {
    await this.found.questFolder.headers.save();
    await this.index.save();
    await dropSessionsFromCache(this.workspace, this.project, [...this.index.sessions.keys()]);
  }
}

/** Opens the store under the lock, for work that writes to the vault. */
export const withStore = <Result>(
  workspace: Workspace,
  project: Project,
  work: (store: Store) => Promise<Result>,
): Promise<Result> =>
  withLock(workspace, async () => {
    const store = await openStore(workspace, project);
    await recordProject(workspace, project, store.state);
    await store.questFiles.protect();
    return work(store);
  });

export const keepSession = (
  workspace: Workspace,
  project: Project,
  id: string,
  change = (quest: Quest) => quest,
): Promise<OpenSession> => withStore(workspace, project, (store) => store.change(id, change));

export const forgetSession = (workspace: Workspace, project: Project, id: string): Promise<void> =>
  withStore(workspace, project, (store) => store.forget(id));

export const listSessions = async (workspace: Workspace, project: Project): Promise<SessionSummary[]> =>
  (await openStore(workspace, project)).list();
