import { dirname } from 'node:path';
import * as v from 'valibot';
import { READER_VERSION } from '../core/agents/claude/reader';
import { treeOf } from '../core/analysis/analyse';
import type { Quest } from '../core/analysis/refinement/refinement';
import { goalOf } from '../core/analysis/work/goal';
import { encodeQuest } from '../core/formats/quest-file';
import type { State } from '../core/formats/state';
import { Problem } from '../core/problem';
import { isNamedFor, questName } from '../core/projects/file-names';
import { type Project, questsFolder } from '../core/projects/project';
import type { Session, Turn, TurnId } from '../core/session/session';
import { nameKey } from '../core/text/file-name';
import { hash } from '../core/text/hash';
import { DAY, type DayRange } from '../core/time/calendar';
import { onDisk, type Workspace } from '../ports/workspace';
import { openCache, stampOf } from './cache';
import { withLock } from './lock';
import { assemble, readShelf } from './quest-files';
import { readAhead, type ReadTranscript } from './read-ahead';
import { readTranscript } from './read-transcript';
import { cleanupDays } from './roots';
import { type Catalog, catalogOf, type SessionEntry } from './sources';
import { appendState, readState } from './state';

/** A session, whole: its quest file together with whatever its transcript has gained since. */
interface OpenSession {
  readonly entry: SessionEntry;
  readonly quest: Quest;
  /** The vault path that its quest file has, or would get. */
  readonly questPath: string;
  /** Whether a readable quest file is at that path, so that a link to it would resolve. */
  readonly isKept: boolean;
  /** Whether that file holds all of `quest`. */
  readonly isCurrent: boolean;
  /** Whether this run wrote that file. */
  readonly wasWritten?: true;
}

/** One project's sessions, as they were when it was opened. To keep any, open it while holding the lock. */
export interface Library extends Catalog {
  /** Changes with any of the session's sources, and with the way that they are read. */
  readonly stampOf: (entry: SessionEntry) => string;
  /** What an earlier look at the same sources showed. */
  readonly known: (entry: SessionEntry) => Known | undefined;
  /** That look found nothing that the quest file lacks. */
  readonly isKnownCurrent: (entry: SessionEntry) => boolean;
  /** Undefined, after a warning, when no source can be read. */
  readonly open: (entry: SessionEntry, read?: ReadTranscript) => Promise<OpenSession | undefined>;
  readonly keep: (session: OpenSession) => Promise<OpenSession>;
  readonly close: () => Promise<void>;
}

const KnownSchema = v.object({ end: v.number(), isCurrent: v.boolean() });
type Known = v.InferOutput<typeof KnownSchema>;

export async function openLibrary(workspace: Workspace, project: Project): Promise<Library> {
  const catalog = await catalogOf(workspace, project);
  const cache = await openCache(
    workspace.machine,
    'sessions',
    [workspace.vault.root, project.slug],
    KnownSchema,
  );
  const names = new Set(catalog.shelf.names);
  let folder: Promise<void> | undefined;
  const reading = hash(JSON.stringify([READER_VERSION, workspace.settings.secretPatterns]));

  const stampOfEntry = ({ transcript, prompts, quests }: SessionEntry) =>
    [reading, transcript && stampOf(transcript), prompts?.end, ...quests.map(stampOf)].join(' ');
  const known = (entry: SessionEntry) => cache.get(entry.id, stampOfEntry(entry));
  const isKnownCurrent = (entry: SessionEntry) => known(entry)?.isCurrent ?? false;

  function noted(session: OpenSession): OpenSession {
    const { entry, quest, isCurrent } = session;
    cache.set(entry.id, stampOfEntry(entry), { end: quest.session.end, isCurrent });
    return session;
  }

  function newPath(session: Session): string {
    const name = questName(goalOf(session), session.id, names);
    names.add(nameKey(name));
    return `${questsFolder(project)}/${name}`;
  }

  async function open(
    entry: SessionEntry,
    read: ReadTranscript = (path) => readTranscript(workspace, path),
  ): Promise<OpenSession | undefined> {
    const { quest, original, isWhole } = await assemble(workspace, entry, isKnownCurrent(entry), read);
    if (!quest) return undefined;
    // A quest file whose header reads but whose body does not is left alone too.
    const isBlocked = entry.isBlocked || (entry.quests.length > 0 && !original);
    const questPath = original?.path ?? newPath(quest.session);
    const isCurrent = quest === original?.quest;
    const session = {
      entry: { ...entry, isBlocked },
      quest,
      questPath,
      isKept: Boolean(original),
      isCurrent,
    };
    return isWhole ? noted(session) : session;
  }

  async function keep(session: OpenSession): Promise<OpenSession> {
    const { entry, quest, questPath: path } = session;
    if (session.isCurrent || entry.isBlocked) return session;
    await (folder ??= prepareFolder(workspace, project));
    const stat = await store(workspace, session);
    const file = { ...stat, path, id: entry.id, start: quest.session.start };
    const quests = [file, ...entry.quests.filter((other) => other.path !== path)];
    return noted({
      ...session,
      entry: { ...entry, quests },
      isKept: true,
      isCurrent: true,
      wasWritten: true,
    });
  }

  const ids = new Set(catalog.entries.map(({ id }) => id));
  return {
    ...catalog,
    stampOf: stampOfEntry,
    known,
    isKnownCurrent,
    open,
    keep,
    close: () => cache.save((id) => ids.has(id)),
  };
}

/** The ids of the sessions that may hold something that their quest file lacks. */
export const unkept = ({ entries, isKnownCurrent }: Library): Set<string> =>
  new Set(entries.filter((entry) => !isKnownCurrent(entry)).map(({ id }) => id));

async function store(workspace: Workspace, { quest, questPath, isKept }: OpenSession) {
  const { machine, vault, run } = workspace;
  const bytes = await encodeQuest(quest, run);
  if (isKept) {
    await machine.files.replace(onDisk(workspace, questPath), bytes);
  } else if (!(await vault.create(questPath, bytes))) {
    throw new Problem(`${questPath} appeared just now. Run again.`);
  }
  const stat = await machine.files.stat(onDisk(workspace, questPath));
  if (!stat) throw new Problem(`${questPath} vanished just after it was written. Run again.`);
  return stat;
}

/** Many vaults are repositories, and quest files hold every prompt. A user who deletes the .gitignore is obeyed. */
async function prepareFolder(workspace: Workspace, project: Project): Promise<void> {
  const { files } = workspace.machine;
  if ((await files.list(onDisk(workspace, questsFolder(project)))).length > 0) return;
  await appendState(workspace, project, []);
  await files.create(onDisk(workspace, `${questsFolder(project)}/.gitignore`), '*\n');
}

export interface LoadedSession extends OpenSession {
  /** Turns that an earlier session holds too, after a resume or a fork. They count once, there. */
  readonly replayed: ReadonlySet<TurnId>;
}

interface Selection {
  /** Sessions with any turn in it. */
  readonly range?: DayRange;
  /** Session ids. */
  readonly only?: ReadonlySet<string>;
  /** Writes quest files on the way. Hold the lock. */
  readonly keep?: boolean;
}

/** One at a time, oldest first, so that years of sessions fit in memory. */
export async function* readSessions(
  workspace: Workspace,
  project: Project,
  selection: Selection = {},
): AsyncGenerator<LoadedSession> {
  const library = await openLibrary(workspace, project);
  try {
    yield* readLibrary(workspace, library, selection);
  } finally {
    await library.close();
  }
}

export async function* readLibrary(
  workspace: Workspace,
  library: Library,
  { range = {}, only, keep }: Selection,
): AsyncGenerator<LoadedSession> {
  const { calendar, run } = workspace;
  const overlaps = (start: number, end?: number) =>
    (!range.until || calendar.dayOf(start) <= range.until) &&
    (!range.since || end === undefined || calendar.dayOf(end) >= range.since);
  // Timestamps step backwards, so a session may begin a little before its first record.
  const entries = library.entries.filter(
    (entry) => (only?.has(entry.id) ?? true) && overlaps(entry.start - DAY, library.known(entry)?.end),
  );

  const changed = entries.filter((entry) => !library.isKnownCurrent(entry));
  const read = readAhead(
    workspace,
    changed.flatMap(({ transcript }) => transcript ?? []),
  );
  const replaysIn = replayFinder();
  for (const [index, entry] of entries.entries()) {
    run.progress('Reading sessions', index, entries.length);
    await run.yieldToUi();
    const opened = await library.open(entry, read);
    if (!opened || !overlaps(opened.quest.session.start, opened.quest.session.end)) continue;
    yield { ...(keep ? await library.keep(opened) : opened), replayed: replaysIn(opened.quest.session) };
  }
}

function replayFinder(): (session: Session) => Set<TurnId> {
  const seen = new Set<string>();
  return ({ turns }) => {
    const marked = turns.map((turn) => ({ id: turn.id, mark: markOf(turn) }));
    const replayed = new Set(marked.filter(({ mark }) => seen.has(mark)).map(({ id }) => id));
    for (const { mark } of marked) seen.add(mark);
    return replayed;
  };
}

const OPENING_LENGTH = 60;

/** Converters and proxies number their records afresh in each file, so a copy must also begin as its original does. */
function markOf(turn: Turn): string {
  const said = turn.role === 'agent' ? turn.text || (turn.calls[0]?.input ?? '') : turn.text;
  return hash(turn.key + said.slice(0, OPENING_LENGTH));
}

const GistSchema = v.object({
  goal: v.string(),
  end: v.number(),
  detours: v.number(),
  isCurrent: v.boolean(),
});

/** One row of a list of sessions. */
export interface SessionSummary extends v.InferOutput<typeof GistSchema> {
  readonly id: string;
  readonly start: number;
  /** Present when the session is kept. Unless `isCurrent`, its transcript has grown since. */
  readonly questPath?: string;
  /** When Claude Code may delete its transcript. Undefined when there is none. */
  readonly expires?: number;
}

/** Latest first. Only sessions that changed since the last call are read. */
export async function summariseSessions(workspace: Workspace, project: Project): Promise<SessionSummary[]> {
  const { machine, vault, run } = workspace;
  const library = await openLibrary(workspace, project);
  const state = await readState(workspace, project);
  const verdicts = hash(JSON.stringify([...state.classes.values()]));
  const cache = await openCache(machine, 'summaries', [vault.root, project.slug], v.nullable(GistSchema));

  const summaries: SessionSummary[] = [];
  for (const [index, entry] of library.entries.entries()) {
    run.progress('Reading sessions', index, library.entries.length);
    await run.yieldToUi();
    const { id, start, quests } = entry;
    const gist = await cache.recall(id, `${library.stampOf(entry)} ${verdicts}`, () =>
      gistOf(library, entry, state),
    );
    if (gist) {
      summaries.push({
        id,
        start,
        ...gist,
        questPath: quests[0]?.path,
        expires: await expiry(workspace, entry),
      });
    }
  }
  const ids = new Set(library.entries.map(({ id }) => id));
  await cache.save((id) => ids.has(id));
  await library.close();
  return summaries.reverse();
}

async function gistOf(library: Library, entry: SessionEntry, state: State) {
  const opened = await library.open(entry);
  if (!opened) return null;
  const { goal, nodes, session } = treeOf(opened.quest, state);
  return {
    goal,
    end: session.end,
    detours: nodes.filter((node) => node.class !== 'normal').length,
    isCurrent: opened.isCurrent,
  };
}

async function expiry(workspace: Workspace, { transcript }: SessionEntry): Promise<number | undefined> {
  if (!transcript) return undefined;
  const configFolder = dirname(dirname(transcript.folder));
  return transcript.modified + (await cleanupDays(workspace, configFolder)) * DAY;
}

/** Undefined when the project has no such session, or none of its sources can be read. */
export async function loadSession(
  workspace: Workspace,
  project: Project,
  id: string,
): Promise<OpenSession | undefined> {
  const library = await openLibrary(workspace, project);
  const entry = library.entries.find((candidate) => candidate.id === id);
  return entry && library.open(entry);
}

/** Writes a session's quest file, with a change to what it holds if one is given. Takes the lock. */
export function keepSession(
  workspace: Workspace,
  project: Project,
  id: string,
  change: (quest: Quest) => Quest = (quest) => quest,
): Promise<OpenSession> {
  return withLock(workspace, async () => {
    const library = await openLibrary(workspace, project);
    const entry = library.entries.find((candidate) => candidate.id === id);
    const opened = entry && (await library.open(entry));
    if (!opened) throw new Problem(`Session ${id} of ${project.slug} can no longer be read.`);
    if (opened.entry.isBlocked) {
      throw new Problem(`The quest file of session ${id} cannot be read here, so it was left as it is.`);
    }
    const quest = change(opened.quest);
    const kept = await library.keep(quest === opened.quest ? opened : { ...opened, quest, isCurrent: false });
    await library.close();
    return kept;
  });
}

/** Deletes a session's quest files and keeps it out of every later run. Its transcript and pages stay. Takes the lock. */
export function forgetSession(workspace: Workspace, project: Project, id: string): Promise<void> {
  return withLock(workspace, async () => {
    const { files, unreadable } = await readShelf(workspace, project);
    // Recorded first, so that no interruption lets the next run write the file again.
    await appendState(workspace, project, [{ fact: 'forgotten', session: id }]);
    const damaged = unreadable
      .filter((name) => isNamedFor(id, name))
      .map((name) => `${questsFolder(project)}/${name}`);
    for (const path of [...files.filter((file) => file.id === id).map((file) => file.path), ...damaged]) {
      await workspace.vault.remove(path);
    }
  });
}
