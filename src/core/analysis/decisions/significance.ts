import { sumBy } from '../../collections';
import { anyOf, hasCue, passageOf } from '../../language/cues';
import { keywords } from '../../language/meaning';
import type { Session } from '../../session/session';
import { type Attribution, type Category, type Decision, isUserDriven } from './decision';

const BY_CATEGORY: Readonly<Record<Category, number>> = { TS: 2.5, AD: 1.5, PS: 1, PI: 0.5 };
const BY_ATTRIBUTION: Readonly<Record<Attribution, number>> = {
  'user-rejected': 2,
  'user-feedback': 1.5,
  'user-directed': 1.5,
  'claude-proposed': 0,
  'claude-autonomous': -1,
};

const onlyTells = anyOf(
  (pack) => pack.decisions.report,
  (pack) => pack.corrections.persists,
);

/** Only orders decisions, by certainty, subject, deliberation and consequence. No label says what the right order is. */
export function significanceOf(decision: Omit<Decision, 'significance'>, rejections: number): number {
  const { title, sure, category, attribution, options, givenUp, rationale, files, commits } = decision;
  const subject = passageOf([title]);
  const signs: readonly (readonly [holds: boolean, weight: number])[] = [
    [rejections >= 2, 3],
    [hasCue(subject, (pack) => pack.topics.architecture), 2],
    [options.length > 0 || givenUp.length > 0, 1.5],
    [rationale !== undefined, 1],
    [commits.length > 0, 0.5],
    [category !== 'TS' && hasCue(subject, (pack) => pack.topics.surface), -2.5],
    [hasCue(subject, onlyTells), -2],
    [keywords(title).length < 3, -2],
  ];
  const certainty = sure ? 3 : 1;
  const reach = Math.min(Math.log2(1 + files.length), 3) / 2;
  const sum =
    certainty +
    reach +
    sumBy(signs, ([holds, weight]) => (holds ? weight : 0)) +
    BY_CATEGORY[category] +
    BY_ATTRIBUTION[attribution];
  return Math.round(sum * 10) / 10;
}

/** Highest first. */
export const SIGNALS = ['high', 'medium', 'low'] as const;
export type Signal = (typeof SIGNALS)[number];

/** How rich in decisions a session is: its user-driven ones, weighted, for every ten messages of the user's. */
export function signalOf(session: Session, decisions: readonly Decision[]): Signal {
  const messages = session.turns.filter(({ role }) => role === 'user').length;
  const weight = sumBy(decisions.filter(isUserDriven), ({ significance }) => significance / 5);
  // A session of one message is not rich because that message decides something.
  const density = (weight * 10) / Math.max(messages, 5);
  if (density >= 5) return 'high';
  return density >= 2 ? 'medium' : 'low';
}
