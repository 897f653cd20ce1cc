import type { Day, DayRange, Span } from '../../time/calendar';

/** What a run is asked to look at. */
export interface NotesRequest {
  readonly range: DayRange;
  /** Also write blocks without commits, from the conversation alone. */
  readonly conversations?: boolean;
  /** Skip blocks that are still in progress. */
  readonly onlyFinished?: boolean;
  /** Skip blocks that another note covers or whose note was deleted, instead of offering them. */
  readonly onlyNew?: boolean;
}

/** What the user changed in a preview. Notes are named by their ids. */
export interface NoteChoices {
  readonly ticks?: ReadonlyMap<string, boolean>;
  readonly titles?: ReadonlyMap<string, string>;
  /** Ticks every note that is held back for one of these reasons. */
  readonly anyway?: readonly Hold['kind'][];
}

/** Why a note is not ticked at first. */
export interface Hold {
  readonly kind: 'covered' | 'deleted';
  /** `note already exists: 0041 - 2026-03-16 - Tune the Cache` */
  readonly reason: string;
  /** The covering note, where the vault can reach it. */
  readonly path?: string;
}

/** The note of one work block, before it has a number. */
export interface Draft extends Span {
  /** The same in every plan of the same evidence. */
  readonly id: string;
  readonly day: Day;
  readonly title: string;
  readonly commitCount: number;
  readonly sessionCount: number;
  /** Their ids. */
  readonly sessions: readonly string[];
  readonly isInProgress: boolean;
  readonly hold?: Hold;
  /** What state.md remembers of it. */
  readonly covers: readonly string[];
  /** The whole page under a title. */
  readonly render: (title: string) => string;
}

export interface PlannedNote extends Draft {
  /** Present when the note is ticked. */
  readonly place?: Place;
}

export interface Place {
  readonly number: number;
  /** In the vault. */
  readonly path: string;
}

export interface Skip {
  readonly day: Day;
  /** The last of a long run of days that share the reason. */
  readonly until?: Day;
  /** `09:10–11:45`, when the reason holds for only a part of the day. */
  readonly hours?: string;
  readonly reason: string;
  /** A note could be written from the conversation alone. */
  readonly hasConversation?: boolean;
  /** A later run will write it. */
  readonly isInProgress?: boolean;
}

export interface Caution {
  /** `local-folder` needs the user's consent; the others only inform. */
  readonly kind: 'local-folder' | 'central-notes' | 'live-note';
  readonly text: string;
}

export interface ReadCounts {
  readonly sessions: number;
  readonly commits: number;
  /** Commits that are not the user's work, such as `2 merges`. */
  readonly leftOut: readonly string[];
  readonly maskedSecrets: number;
}

export interface NotesPlan {
  /** Oldest first, ticked or not. */
  readonly notes: readonly PlannedNote[];
  /** Days and blocks for which there is no note to tick. */
  readonly skips: readonly Skip[];
  readonly cautions: readonly Caution[];
  readonly read: ReadCounts;
  /** The quest files that applying the plan would write or bring up to date. */
  readonly questFiles: readonly string[];
  /** The same evidence under other choices. Reads nothing. */
  readonly choose: (choices: NoteChoices) => NotesPlan;
}

export interface WriteChoices extends NoteChoices {
  /** Commit the new notes. */
  readonly commit?: boolean;
  /** Consent to the `local-folder` caution. */
  readonly localFolder?: boolean;
  /** The plan that the user saw, under their choices. If the notes would now be others, none is written. */
  readonly shown?: NotesPlan;
  /** Vault paths of notes that an interrupted run wrote, to be committed with these. */
  readonly alsoCommit?: readonly string[];
}

export interface NotesResult {
  /** The plan that was applied. */
  readonly plan: NotesPlan;
  readonly written: readonly (Draft & Place)[];
  /** What became of the commit, as sentences. Empty when none was asked for or nothing was written. */
  readonly commitReport: readonly string[];
  readonly isCommitRefused?: boolean;
  /** Nothing was written, since `plan` is no longer the one that was shown. */
  readonly isOutdated?: boolean;
}
