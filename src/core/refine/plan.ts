import { type Signal, SIGNALS } from '../analysis/decisions/significance';
import { sumBy } from '../collections';
import { UsageProblem } from '../problem';
import type { TurnId } from '../session/session';
import { plural } from '../text/wording';
import { describeUsage, totalUsage, type Usage } from './claude-code';

/** A session that could be sent to the model. */
export interface Candidate {
  readonly session: string;
  readonly goal: string;
  readonly start: number;
  readonly signal: Signal;
  /** The summed significance of the user's decisions, which orders sessions of one signal. */
  readonly weight: number;
  /** Whether its quest file holds a model's work. */
  readonly isRefined: boolean;
  /** The turns that no model has seen, and the exact text of each call about them. Both are empty when none is left. */
  readonly turns: readonly TurnId[];
  readonly prompts: readonly string[];
  /** For each call, the turns that it asks about. */
  readonly parts: readonly (readonly TurnId[])[];
}

export interface RefinePlan {
  /** As the user wrote it. */
  readonly command: string;
  /** Which of Claude Code's models. Empty for its default. */
  readonly model: string;
  /** To be shown before the user agrees. */
  readonly caution?: string;
  /** Highest signal first. */
  readonly candidates: readonly Candidate[];
  /** What is sent unless the user picks others. */
  readonly chosen: readonly Candidate[];
}

export type RefineResult = { readonly session: string; readonly goal: string; readonly usage?: Usage } & (
  | { readonly status: 'refined'; readonly kept: number; readonly dropped: number }
  /** `answered` is the number of calls whose answers were kept before one failed. */
  | { readonly status: 'failed'; readonly reason: string; readonly answered: number }
  | { readonly status: 'not-sent'; readonly reason: string }
);

const MOST_CHOSEN = 10;

export const bySignal = (a: Candidate, b: Candidate): number =>
  SIGNALS.indexOf(a.signal) - SIGNALS.indexOf(b.signal) || b.weight - a.weight || b.start - a.start;

export const hasUnseenTurns = ({ prompts }: Candidate): boolean => prompts.length > 0;

/** Refined sessions keep their places among the ten, so that running it again costs nothing. */
export const topUnrefined = (ranked: readonly Candidate[]): Candidate[] =>
  ranked.slice(0, MOST_CHOSEN).filter(hasUnseenTurns);

export function sizeOf(candidates: readonly Candidate[]): { calls: number; characters: number } {
  const prompts = candidates.flatMap((candidate) => candidate.prompts);
  return { calls: prompts.length, characters: sumBy(prompts, ({ length }) => length) };
}

export function describeSize(candidates: readonly Candidate[]): string {
  const { calls, characters } = sizeOf(candidates);
  return `${plural(calls, 'call')}, ${plural(characters, 'character')}`;
}

export function describeResult(result: RefineResult): string {
  if (result.status === 'not-sent') return `Not sent. ${result.reason}`;
  if (result.status === 'failed') return `${describeAnswered(result.answered)} ${result.reason}`;
  const dropped =
    result.dropped > 0 ? `, and dropped ${result.dropped} that the session does not bear out` : '';
  return `Kept ${plural(result.kept, 'proposal')}${dropped}.`;
}

export const describeAnswered = (calls: number): string =>
  calls > 0 ? `Kept the first ${plural(calls, 'part')}; the rest is sent next time.` : 'Unchanged.';

/** Empty where the program reports nothing. */
export function describeUse(results: readonly RefineResult[]): string {
  const usage = totalUsage(results.map((result) => result.usage));
  return usage ? describeUsage(usage) : '';
}

/** Print mode with no tools, no saved transcript and none of the user's hooks or servers. */
export const DEFAULT_MODEL_COMMAND = 'claude -p --tools "" --no-session-persistence --safe-mode';

const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+|["']/g;
const SHELL_SYNTAX = /^(\|\|?|&&?|;|<|\d?>.*)$/;

/** Quotes group words. Nothing else is special, so that a Windows path needs no escaping. */
export function splitCommand(line: string): string[] {
  const words = line.match(WORD) ?? [];
  const refuse = (cause: string) => new UsageProblem(`The model command ${cause}`);
  if (words.length === 0) throw refuse('is empty. Name a program that reads a prompt and prints an answer.');
  if (words.some((word) => /^["']$/.test(word))) throw refuse('has a quotation mark that is never closed.');
  const operator = words.find((word) => SHELL_SYNTAX.test(word));
  if (operator) {
    throw refuse(`runs without a shell, so "${operator}" cannot work. Put it in a script, and name that.`);
  }
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}
