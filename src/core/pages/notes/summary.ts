import { countEach } from '../../collections';
import type { LeftOut } from '../../history/commit';
import { plural } from '../../text/wording';
import { addDays, type Day } from '../../time/calendar';
import type { ExistingNote } from './existing';
import { monthFolder } from './identity';
import type { Caution, NotesPlan, PlannedNote, ReadCounts, Skip } from './plan';

// The sentences that both shells say about a plan. Plain text.

/** `2026-03-12 (no commits)` */
export function describeSkip({ day, until, hours, reason }: Skip): string {
  return `${day}${until ? ` to ${until}` : ''}${hours ? ` ${hours}` : ''} (${reason})`;
}

export function describeReading({ sessions, commits, leftOut, maskedSecrets }: ReadCounts): string {
  return [
    `Read ${plural(sessions, 'session')} and ${plural(commits, 'commit')}.`,
    ...(leftOut.length > 0 ? [`Left out: ${leftOut.join(', ')}.`] : []),
    ...(maskedSecrets > 0 ? [`Masked ${plural(maskedSecrets, 'secret')}.`] : []),
  ].join(' ');
}

/** Empty when there are none. */
export function describeQuestFiles({ questFiles }: NotesPlan): string {
  const [first] = questFiles;
  if (!first) return '';
  const folder = first.slice(0, first.lastIndexOf('/'));
  return `${plural(questFiles.length, 'quest file')} in ${folder}/. A quest file holds all your prompts of a session and excerpts of the rest, with secrets masked. Git ignores them.`;
}

/** Why no note is ticked, and what to try. */
export function describeEmpty({ notes, skips, read }: NotesPlan): string {
  if (notes.length > 0) {
    return 'The work in this range has notes already, or had. You can choose to write them anyway.';
  }
  if (skips.some(({ hasConversation }) => hasConversation)) {
    return 'The work that has no note yet has no commits either. You can write notes from the conversations alone.';
  }
  if (read.commits > 0) {
    return 'Every commit in this range is in a note already. Try a longer range for older work.';
  }
  if (read.leftOut.length > 0) {
    return 'None of the commits in this range counts as your work. If some are yours, add the name or address under Authors in the settings.';
  }
  return read.sessions > 0
    ? 'Nothing in this range needs a note. Try a longer range.'
    : 'There are no commits or sessions in this range. Try a longer range, or check the project’s folders.';
}

export const commitMessage = (first: Day, last: Day): string =>
  `docs: reconstruct session notes for ${first} to ${last}`;

/** A note about the commit of the last notes would never let a run come to rest. */
export const isCommitOfNotes = (subject: string): boolean =>
  /^docs: reconstruct session notes for [\d-]{10} to [\d-]{10}$/.test(subject);

const LEFT_OUT: Readonly<Record<LeftOut['reason'], (count: number) => string>> = {
  merge: (count) => plural(count, 'merge'),
  bot: (count) => `${plural(count, 'commit')} by bots`,
  twin: (count) => plural(count, 'rebased copy', 'rebased copies'),
  'other-author': (count) => `${plural(count, 'commit')} by other authors`,
};

export const describeLeftOut = (leftOut: readonly LeftOut[]): string[] =>
  [...countEach(leftOut.map(({ reason }) => reason))].map(([reason, count]) => LEFT_OUT[reason](count));

/** How a project's notes stand to PAI. */
export interface PaiSetting {
  readonly isInUse: boolean;
  /** Folders out of the vault's reach that hold notes of this project, with `~` for the home folder. */
  readonly elsewhere: readonly { readonly folder: string; readonly count: number }[];
  /** The notes folder does not exist yet, and PAI would switch to it once it did. */
  readonly wouldSwitch: boolean;
  /** The notes in the notes folder itself. */
  readonly local: readonly ExistingNote[];
}

export function cautionsFor(notes: readonly PlannedNote[], pai: PaiSetting, today: Day): Caution[] {
  const ticked = notes.filter(({ place }) => place);
  if (ticked.length === 0) return [];
  const live = pai.isInUse ? liveNote(ticked, pai.local, today) : undefined;
  const takeover: Caution = {
    kind: 'live-note',
    text: `“${live?.title}” will be the highest-numbered note of its month, so PAI will take it for the live note: its hooks may add to it and rename it.`,
  };
  return [
    ...pai.elsewhere.map((place) => elsewhereCaution(place, pai.wouldSwitch)),
    ...(live ? [takeover] : []),
  ];
}

function elsewhereCaution({ folder, count }: PaiSetting['elsewhere'][number], wouldSwitch: boolean): Caution {
  const fact = `PAI keeps ${plural(count, 'note')} of this project in ${folder}, which the vault cannot reach.`;
  return wouldSwitch
    ? {
        kind: 'local-folder',
        text: `${fact} Creating a notes folder in the repository makes PAI write there from now on.`,
      }
    : {
        kind: 'central-notes',
        text: `${fact} Numbering goes on from there, and what is covered there is not written again.`,
      };
}

/** PAI's live note is the highest-numbered one in this month's folder, else in last month's. */
function liveNote(ticked: readonly PlannedNote[], existing: readonly ExistingNote[], today: Day) {
  const thisMonth = monthFolder(today);
  const lastMonth = monthFolder(addDays(`${today.slice(0, 8)}01`, -1));
  const lastIn = (month: string) => ticked.findLast(({ day }) => monthFolder(day) === month);
  return (
    lastIn(thisMonth) ?? (existing.some(({ folder }) => folder === thisMonth) ? undefined : lastIn(lastMonth))
  );
}
