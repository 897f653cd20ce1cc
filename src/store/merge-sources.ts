import type { Quest } from '../core/analysis/refinement/refinement';
import { reverified } from '../core/analysis/refinement/verify';
import { decodeQuest } from '../core/formats/quest-file';
import { remask } from '../core/session/masks';
import { mergeSessions } from '../core/session/merge';
import type { Session } from '../core/session/session';
import { warnOnProblem } from '../ports/run';
import { maskerFor, type ReadingContext, type Vault, type Workspace } from '../ports/workspace';
import { readQuestBytes } from './quest-files';
import { type ReadTranscript, readTranscript } from './read-transcript';
import type { SessionSources } from './sources';
import type { TranscriptFile } from './transcripts';

interface StoredQuest {
  readonly path: string;
  readonly quest: Quest;
}

interface Merged {
  /** The very object of `original` when no other source adds to it. Undefined when none can be read. */
  readonly quest?: Quest;
  readonly original?: StoredQuest;
  /** False when a source could not be read, so that the result must not be taken as settled. */
  readonly isWhole: boolean;
  /** The files that are there but gave nothing for now, as opposed to damaged ones. */
  readonly outOfReach: readonly string[];
}

export const transcriptsOf = ({ transcript, copies }: SessionSources): TranscriptFile[] =>
  transcript ? [transcript, ...copies] : [];

/** The files of one session. */
export interface SessionFiles {
  readonly vault: Pick<Vault, 'root'>;
  /** In the vault, the original first. */
  readonly quests: readonly string[];
  /** In the order in which they began and grew, so that a copy changes no turn's id or place. */
  readonly transcripts: readonly string[];
}

export const filesOf = ({ vault }: Workspace, sources: SessionSources): SessionFiles => ({
  vault: { root: vault.root },
  quests: sources.quests.map(({ path }) => path),
  transcripts: transcriptsOf(sources)
    .sort((a, b) => a.start - b.start || a.size - b.size)
    .map(({ path }) => path),
});

interface MergeOptions {
  readonly read?: ReadTranscript;
  /** The first quest file that can be read holds all that the other sources do. */
  readonly isKnownCurrent?: boolean;
  /** What stands in where no transcript can be read. */
  readonly readPrompts?: () => Promise<Session | undefined>;
}

/** Folds a session's sources into one quest: its file, a sync tool's copies of that, and its transcript. */
export async function mergeFiles(
  context: ReadingContext,
  { vault, quests, transcripts }: SessionFiles,
  { isKnownCurrent, readPrompts, read = (path) => readTranscript(context, path) }: MergeOptions = {},
): Promise<Merged> {
  const { machine, run } = context;
  const stored: StoredQuest[] = [];
  const outOfReach: string[] = [];
  for (const path of quests) {
    const bytes = await warnOnProblem(run, readQuestBytes({ machine, vault }, path));
    const quest = bytes && (await warnOnProblem(run, decodeQuest(bytes, path, run)));
    if (quest) stored.push({ path, quest });
    if (!bytes) outOfReach.push(path);
  }
  const [original] = stored;
  if (original && isKnownCurrent) return { quest: original.quest, original, isWhole: true, outOfReach };

  const masker = maskerFor(context);
  const copies = stored.map(({ quest }) =>
    reverified(withSession(quest, remask(quest.session, masker)), masker),
  );
  const readings: Session[] = [];
  for (const path of transcripts) {
    const session = await read(path);
    if (session) readings.push(session);
    else outOfReach.push(path);
  }
  const fresh =
    readings.length > 0 ? readings.reduce((all, next) => mergeSessions(all, next)) : await readPrompts?.();
  const [first, ...rest] = fresh ? [...copies, { session: fresh }] : copies;
  const isWhole = stored.length === quests.length && outOfReach.length === 0;
  return { quest: first && rest.reduce(mergeQuests, first), original, isWhole, outOfReach };
}

const withSession = (quest: Quest, session: Session): Quest =>
  session === quest.session ? quest : { ...quest, session };

function mergeQuests(quest: Quest, other: Quest): Quest {
  const merged = withSession(quest, mergeSessions(quest.session, other.session));
  return Object.keys(other).every((field) => field in merged) ? merged : { ...other, ...merged };
}
