import type { Decision } from '../../analysis/decisions/decision';
import type { History } from '../../history/commit';
import type { TurnRef } from '../../session/session';
import { inline, wikilink } from '../../text/quote';
import { shownTitle } from '../../text/wording';
import { type Outcomes, outcomesOf } from './outcomes';
import type { DecisionPlan } from './plan';

/** Where a decision leads. Links are safe Markdown, and empty where they would be dead. */
export interface CrossReferences extends Outcomes {
  readonly noteLink: (moment: Pick<Decision, 'session' | 'time'>, alias?: string) => string;
  readonly questPath: (session: string) => string | undefined;
  readonly turnLink: (turn: TurnRef) => string;
  readonly pageLink: (decision: Decision, alias: string) => string;
  /** The earlier decision, as a link to the best place that tells it. */
  readonly reverses: (decision: Decision) => string;
  /** The later decision, as text: its page is written after this one, and links back. */
  readonly reversedBy: (decision: Decision) => string;
}

/** `quests` has the vault path of each quest file that is there, by session. */
export function crossReferences(
  plan: DecisionPlan,
  history: History,
  quests: ReadonlyMap<string, string>,
): CrossReferences {
  const { written, calendar, noteOf } = plan.evidence;
  const planned = new Map(plan.records.map(({ entry, path }) => [entry.decision.id, path]));
  const outcomes = outcomesOf(plan.decisions, history);

  function pageLink(decision: Decision, alias: string): string {
    const path = planned.get(decision.id) ?? written.pageOf(decision);
    return path ? wikilink(path, alias) : '';
  }

  function turnLink({ session, turn }: TurnRef, alias = `Turn ${turn}`): string {
    const path = quests.get(session);
    return path ? wikilink(path, alias, turn) : '';
  }

  function bestLink(decision: Decision): string {
    const title = shownTitle(decision);
    const logged = written.find('log', decision);
    const logLink = logged && wikilink(logged.path, title, `^${logged.blockId}`);
    return (
      pageLink(decision, title) ||
      logLink ||
      turnLink({ ...decision, ...decision.quote }, title) ||
      inline(title)
    );
  }

  const dated = (decision: Decision | undefined, name: (decision: Decision) => string) =>
    decision ? `${name(decision)} (${calendar.dayOf(decision.time)})` : '';
  return {
    ...outcomes,
    pageLink,
    turnLink,
    questPath: (session) => quests.get(session),
    noteLink({ session, time }, alias) {
      const note = noteOf(session, time);
      return note?.path ? wikilink(note.path, alias ?? unnumbered(note.name)) : '';
    },
    reverses: (decision) => dated(outcomes.standingOf(decision).replaces, bestLink),
    reversedBy: (decision) =>
      dated(outcomes.standingOf(decision).replacedBy, (later) => inline(shownTitle(later))),
  };
}

/** PAI renumbers notes, and link repair leaves aliases as they are. */
const unnumbered = (name: string): string => name.replace(/^\d{3,7}( - |_)/, '');
