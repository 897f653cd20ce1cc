import { isQuotable } from '../../analysis/work/requests';
import { groupBy } from '../../collections';
import { addDays, type Calendar, type Day, type DayRange, hoursOf } from '../../time/calendar';
import type { Cover, Portion } from './coverage';
import { type Work, workIn } from './evidence';
import type { Draft, Hold, NotesRequest, Skip } from './plan';

/** A portion of a work block that gets a note. */
export interface Assignment extends Pick<Draft, 'hold' | 'isInProgress'> {
  readonly portion: Portion;
  readonly work: Work;
  /** The day's blocks without a commit, which get a line here and no note of their own. */
  readonly asides?: readonly Work[];
}

type Skipped = Skip & { readonly portion: Portion };

interface Rules extends NotesRequest {
  readonly calendar: Calendar;
  /** A block that ended later than this may still grow. */
  readonly settledAt: number;
}

const NO_COMMITS = 'no commits';
/** Longer runs of idle days are reported in one line. */
const LISTED_IDLE_DAYS = 14;

/** Decides for each portion of a day, block by block, whether it gets a note, and if not, why. */
export function assignDay(blocks: readonly (readonly Portion[])[], rules: Rules) {
  const assignments: Assignment[] = [];
  const skipped: Skipped[] = [];
  for (const portions of blocks) {
    const isInProgress = portions.some(({ end }) => end > rules.settledAt);
    for (const portion of portions) {
      const hold = holdOf(portion.cover);
      const verdict = assignOrSkip({ portion, work: workIn(portion), isInProgress, hold }, rules);
      if ('work' in verdict) {
        assignments.push(verdict);
      } else if (portion.cover || portions.length === 1 || !isSmallTalk(verdict)) {
        skipped.push({ ...verdict, portion });
      }
    }
  }
  assignments.sort((a, b) => a.portion.start - b.portion.start);
  const fresh = assignments.filter(({ hold }) => !hold);
  const isSettled = ({ portion }: Skipped) => !rules.onlyFinished || portion.end <= rules.settledAt;
  const asides = fresh.length > 0 ? skipped.filter((skip) => skip.hasConversation && isSettled(skip)) : [];
  const hosted = groupBy(
    asides,
    ({ portion }) => fresh.findLast((host) => host.portion.start < portion.start) ?? fresh[0],
  );
  return {
    assignments: assignments.map((assignment) => ({
      ...assignment,
      asides: hosted.get(assignment)?.map(({ portion }) => workIn(portion)),
    })),
    skips: linesFor(skipped, assignments.length > 0, rules.calendar),
  };
}

/** A few words before or after what a note covers are not worth a line. */
const isSmallTalk = ({ reason, hasConversation }: Skip): boolean => reason === NO_COMMITS && !hasConversation;

/** A reason that holds for the whole day, or that names a note, is given once and without hours. */
function linesFor(skipped: readonly Skipped[], isAnyAssigned: boolean, calendar: Calendar): Skip[] {
  const byReason = groupBy(skipped, ({ reason }) => reason);
  const isWholeDay = byReason.size === 1 && !isAnyAssigned;
  return [...byReason.values()].flatMap((alike): Skip[] => {
    const hasConversation = alike.some((skip) => skip.hasConversation);
    const lines = alike.map(({ portion, ...skip }) => ({
      ...skip,
      hours: portion.cover ? undefined : hoursOf(portion, calendar),
    }));
    const [first] = lines;
    return first && (isWholeDay || !first.hours) ? [{ ...first, hours: undefined, hasConversation }] : lines;
  });
}
function assignOrSkip(assignment: Assignment, rules: Rules): Assignment | Skip {
  const { portion, work, isInProgress, hold } = assignment;
  const { day, cover } = portion;
  const hasConversation = work.requests.some(isQuotable);
  const isLate = portion.continues !== undefined && (!cover || cover.kind === 'deleted');
  const hasSubstance = work.changes.length > 0 || (hasConversation && (rules.conversations || isLate));

  if (cover && (!hold || !hasSubstance || rules.onlyNew)) return { day, reason: reasonOf(cover) };
  if (!hasSubstance) return { day, reason: NO_COMMITS, hasConversation };
  return isInProgress && rules.onlyFinished ? { day, reason: 'still in progress', isInProgress } : assignment;
}

const holdOf = (cover: Cover | undefined): Hold | undefined =>
  cover && cover.kind !== 'written'
    ? { kind: cover.kind, reason: reasonOf(cover), path: cover.note.path }
    : undefined;

const reasonOf = ({ kind, note }: Cover): string =>
  `${kind === 'deleted' ? 'note was deleted or moved away' : 'note already exists'}: ${note.name}`;

/** The days of a range on which nothing happened. An open range starts with the first day of work. */
export function idleDays(busy: readonly Day[], { since, until }: DayRange, today: Day): Skip[] {
  const end = until && until < today ? until : today;
  const skips: Skip[] = [];
  let from = since ?? busy[0];
  for (const next of [...busy.filter((day) => day <= end), addDays(end, 1)]) {
    if (from && addDays(from, LISTED_IDLE_DAYS) < next) {
      skips.push({ day: from, until: addDays(next, -1), reason: NO_COMMITS });
    } else {
      for (let day = from; day && day < next; day = addDays(day, 1)) skips.push({ day, reason: NO_COMMITS });
    }
    from = from && addDays(next, 1);
  }
  return skips;
}
