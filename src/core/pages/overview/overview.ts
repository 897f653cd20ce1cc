import type { Facts } from '../../analysis/analyse';
import { type Category, type Decision, isUsersOwn } from '../../analysis/decisions/decision';
import type { DetourClass } from '../../analysis/detours/tree';
import type { TurnId, TurnRef } from '../../session/session';
import type { Calendar, Day } from '../../time/calendar';
import type { Outcomes, DecisionStatus } from '../decisions/outcomes';
import type { Lesson } from '../lessons/lesson';
import type { PageFinder } from '../notes/key-decisions';

/** A project at a glance. Every figure comes with the way to its evidence. */
export interface Overview extends WorkSurvey {
  /** Oldest first. */
  readonly sessions: readonly SessionDetours[];
  /** The user's own sure decisions: those that still stand first, and of them the most significant. */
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
  /** An open end in one line, or a TODO as it stands. */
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
  readonly status: DecisionStatus;
  /** In the vault; present when the decision has a page. */
  readonly pagePath?: string;
}

export function sessionDetours(
  { id, tree, began, turnCount, questPath, detours }: Facts,
  { dayOf }: Calendar,
): SessionDetours {
  return { id, goal: tree.goal, start: began, day: dayOf(began), turns: turnCount, questPath, detours };
}

export function decisionsByCategory(
  sessions: readonly Facts[],
  pageOf: PageFinder,
  { standingOf }: Outcomes,
): Overview['decisions'] {
  const stands = (decision: Decision) => Number(standingOf(decision).status === 'accepted');
  const ranked = sessions
    .flatMap(({ decisions }) => decisions.filter((decision) => isUsersOwn(decision) && decision.sure))
    .sort((a, b) => stands(b) - stands(a) || b.significance - a.significance);
  function markOf(decision: Decision): DecisionMark {
    const { session, messages, quote, title, modelWritten, time, significance } = decision;
    return {
      session,
      turn: (messages[0] ?? quote).turn,
      title,
      modelWritten,
      time,
      significance,
      status: standingOf(decision).status,
      pagePath: pageOf(decision),
    };
  }
  const of = (wanted: Category) => ranked.filter(({ category }) => category === wanted).map(markOf);
  return { AD: of('AD'), TS: of('TS'), PS: of('PS'), PI: of('PI') };
}
