import type { LessonQuote, Occurrence } from '../../analysis/insights/occurrences';
import type { FactOf } from '../../formats/state';
import { plural } from '../../text/wording';
import type { Calendar } from '../../time/calendar';

/** One mistake, however often and in whichever words it was made, with the line that would prevent it. */
export interface Lesson {
  /** Stays the same as further sessions arrive. */
  readonly id: string;
  readonly class: Occurrence['class'];
  /** Plain text of at most 120 characters. */
  readonly title: string;
  /** One Markdown list item: the user's own wording once they have edited it. */
  readonly snippet: string;
  /** Where it belongs: `CLAUDE.md`, `AGENTS.md` for Codex's sessions, or both. */
  readonly file: string;
  readonly modelWritten?: true;
  /** The snippet is in the user's own wording. */
  readonly isReworded?: true;
  /** How often it happened, in how many sessions, and how many turns that cost. */
  readonly count: number;
  readonly sessions: number;
  readonly turns: number;
  readonly lastSeen: number;
  /** The latest occurrences, newest first. */
  readonly quotes: readonly LessonQuote[];
  /** What the user last did with it. */
  readonly verdict?: 'copied' | 'edited' | 'dismissed';
  readonly held?: Holding;
}

/** The project's instructions already say this. */
export interface Holding {
  /** `CLAUDE.md`, `AGENTS.md` or the like, relative to the repository. */
  readonly file: string;
  /** The words there that say it. */
  readonly line: string;
  /** The earliest time at which the file is known to have held it. */
  readonly since: number;
  /** How often the mistake has come back since. */
  readonly relapses: number;
}

export type Verdict =
  | { readonly verdict: 'copied' | 'dismissed' | 'restored' }
  | { readonly verdict: 'edited'; readonly text: string };

/** The lesson after one more of the user's verdicts. Their wording outlasts every later verdict but a new edit. */
export function withVerdict(lesson: Lesson, { verdict, text }: FactOf<'lesson'>): Lesson {
  switch (verdict) {
    case 'edited':
      return {
        ...lesson,
        verdict,
        snippet: text ?? lesson.snippet,
        isReworded: true,
        modelWritten: undefined,
      };
    case 'restored':
      return { ...lesson, verdict: undefined };
    case 'adopted':
      return lesson;
    default:
      return { ...lesson, verdict };
  }
}

/** Where these lessons belong, taken together. */
export const fileOf = (lessons: readonly Lesson[]): string =>
  [...new Set(lessons.flatMap(({ file }) => file.split(' and ')))].sort().reverse().join(' and ');

export const isWanted = ({ verdict }: Lesson): boolean => verdict !== 'dismissed';

/** `4 times in 3 sessions, 9 turns lost, last on 2026-03-14` */
export function describeCost({ count, sessions, turns, lastSeen }: Lesson, calendar: Calendar): string {
  const often = count === 1 ? 'Once' : `${plural(count, 'time')} in ${plural(sessions, 'session')}`;
  return `${often}, ${plural(turns, 'turn')} lost, ${count === 1 ? 'on' : 'last on'} ${calendar.dayOf(lastSeen)}`;
}

/** `In CLAUDE.md since 2026-03-10, and it has come back 2 times` */
export function describeHolding({ file, since, relapses }: Holding, calendar: Calendar): string {
  const outcome =
    relapses === 0
      ? 'it has not come back'
      : `it has come back ${relapses === 1 ? 'once' : plural(relapses, 'time')}`;
  return `In ${file} since ${calendar.dayOf(since)} or earlier, and ${outcome}`;
}

export const NO_LESSONS =
  'No lessons yet. A lesson is a dead end, retry, correction or request that recurs across sessions, or one whose cause will still be there next time.';
