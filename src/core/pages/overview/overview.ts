import { type Category, type Decision, isUserDriven } from '../../analysis/decisions/decision';
import { byClass, type DetourClass } from '../../analysis/detours/tree';
import type { LessonSource } from '../../analysis/insights/occurrences';
import type { TurnId, TurnRef } from '../../session/session';
import type { Calendar, Day } from '../../time/calendar';
import type { Lesson } from '../lessons/lesson';

/** A project at a glance. Every figure comes with the way to its evidence. */
export interface Overview extends WorkSurvey {
  /** Oldest first. */
  readonly sessions: readonly SessionDetours[];
  /** The user's own decisions, the most significant first. */
  readonly decisions: Readonly<Record<Category, readonly DecisionMark[]>>;
  /** Best first, dismissed ones last. */
  readonly lessons: readonly Lesson[];
}

export interface WorkSurvey {
  /** Days with work or a note, oldest first. */
  readonly days: readonly WorkDay[];
  /** Those that nothing later resolved, newest first. */
  readonly issues: readonly OpenIssue[];
}

export interface WorkDay {
  readonly day: Day;
  readonly sessions: readonly string[];
  readonly commits: number;
  /** The notes that cover the day's work. One that the vault cannot reach has no path. */
  readonly notes: readonly { readonly name: string; readonly path?: string }[];
  /** Whether some of the day's work is in no note. */
  readonly lacksNote: boolean;
}

export interface OpenIssue {
  /** Verbatim. */
  readonly text: string;
  readonly time: number;
  /** Where it was said, or the file that holds a TODO. */
  readonly source: TurnRef | { readonly file: string; readonly commit: string };
  readonly notePath?: string;
}

export interface SessionDetours {
  readonly id: string;
  readonly goal: string;
  readonly start: number;
  readonly day: Day;
  /** Without the turns that an earlier session holds too. */
  readonly turns: number;
  /** In the vault; present when the quest file exists. */
  readonly questPath?: string;
  readonly detours: Readonly<Record<DetourClass, readonly TurnId[]>>;
}

export interface DecisionMark extends TurnRef {
  readonly title: string;
  readonly modelWritten?: true;
  readonly time: number;
  readonly significance: number;
  /** In the vault; present when the decision has a page. */
  readonly pagePath?: string;
}

type CategorisedMark = DecisionMark & { readonly category: Category };

export function sessionDetours(
  { tree, replayed, questPath }: LessonSource,
  calendar: Calendar,
): SessionDetours {
  const { id, start } = tree.session;
  const own = tree.nodes.filter(({ turn }) => !replayed.has(turn.id));
  // A resumed session opens with its copy of the earlier one.
  const began = own[0]?.turn.time || start;
  return {
    id,
    goal: tree.goal,
    start: began,
    day: calendar.dayOf(began),
    turns: own.length,
    questPath,
    detours: byClass((wanted) => own.filter((node) => node.class === wanted).map(({ turn }) => turn.id)),
  };
}

/** Nothing for a decision of the agent's, or one that an earlier session holds too. */
export function markOf(decision: Decision, { replayed }: LessonSource, pagePath?: string): CategorisedMark[] {
  const { session, messages, title, modelWritten, time, significance, category } = decision;
  const turn = messages[0]?.turn;
  if (!turn || replayed.has(turn) || !isUserDriven(decision)) return [];
  return [{ session, turn, title, modelWritten, time, significance, category, pagePath }];
}

export function byCategory(marks: readonly CategorisedMark[]): Overview['decisions'] {
  const ranked = marks.toSorted((a, b) => b.significance - a.significance);
  const of = (wanted: Category) => ranked.filter(({ category }) => category === wanted);
  return { AD: of('AD'), TS: of('TS'), PS: of('PS'), PI: of('PI') };
}
