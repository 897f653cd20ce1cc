import { type SessionTrace, traceOf } from '../history/trace';
import { liveTurns } from '../session/calls';
import type { PullRequest, Session, TurnId, TurnRef } from '../session/session';
import { hash } from '../text/hash';
import { judgeTurns, type TreeFacts, treeFactsOf, treeOf } from './build-tree';
import type { Category, Decision } from './decisions/decision';
import { findDecisions } from './decisions/find';
import { type Signal, signalOf } from './decisions/significance';
import { findDetours } from './detours/find';
import { byClass, type DetourClass, type QuestTree, type UserClasses } from './detours/tree';
import { type Occurrence, occurrencesIn } from './insights/occurrences';
import { lastRunsIn, type ProgramRun } from './insights/program-runs';
import { refinedDecisions } from './refinement/decisions';
import { type Prose, proseOf, withModelsOpenEnds } from './refinement/prose';
import type { Quest } from './refinement/refinement';
import { underModelVerdicts } from './refinement/verdicts';
import { type CausedCommit, causedCommits } from './work/causes';
import { episodesOf } from './work/episodes';
import { goalOf } from './work/goal';
import { type Recap, recapIn } from './work/last-words';
import { type Closing, closingsOf, type OpenEnd, openEndsOf } from './work/open-ends';
import { remarksOf, type StatusRemark } from './work/remarks';
import { requestsOf, timesOf, type WorkRequest } from './work/requests';
import { storiesOf, type Story } from './stories/find';

/** All that analysis finds in one session, as plain JSON. It is small enough to hold for thousands of sessions. */
export interface Facts extends Omit<Session, 'turns'> {
  /** What the session set out to do. For a fork, what came after its copy of the parent. */
  readonly goal: string;
  readonly replayed: readonly TurnId[];
  /** The time of its first turn and the number of its turns, without those that it replays. */
  readonly began: number;
  readonly turnCount: number;
  readonly times: readonly number[];
  readonly requests: readonly WorkRequest[];
  readonly commits: readonly CausedCommit[];
  readonly pullRequests: readonly (PullRequest & TurnRef & { readonly time: number })[];
  /** Whoever made them, and also those that the user dismissed, which a review must be able to show. */
  readonly decisions: readonly Decision[];
  readonly signal: Signal;
  readonly stories: readonly Story[];
  /** What the user's model wrote, once it has read the session. */
  readonly prose?: Prose;
  /** What the session left open. Ask `stillOpen` which of them stand. */
  readonly openEnds: readonly OpenEnd[];
  readonly closings: readonly Closing[];
  readonly recap?: Recap;
  /** Where the user said that something works now. */
  readonly resolvedRemarks: readonly StatusRemark[];
  readonly trace: SessionTrace;
  readonly detours: Readonly<Record<DetourClass, readonly TurnId[]>>;
  /** These two are all that lessons keep of a session. */
  readonly occurrences: readonly Occurrence[];
  readonly programRuns: readonly ProgramRun[];
  /** A tree shows every turn, replayed ones too. */
  readonly tree: TreeFacts;
  /** In the vault. The store adds it wherever a link to the quest file would resolve. */
  readonly questPath?: string;
}

/** What the user has said of turns and decisions. It outranks the rules and a model. */
export interface Verdicts {
  /** By turn key. */
  readonly classes: UserClasses;
  /** By decision id. */
  readonly decisions: ReadonlyMap<string, Verdict>;
}

export interface Verdict {
  readonly wanted: boolean;
  readonly category?: Category;
  readonly title?: string;
}

const NO_VERDICTS: Verdicts = { classes: new Map(), decisions: new Map() };

/**
 * The one reading of a session: the rules' findings, under a model's, under the user's.
 * `replayed` are the turns that an earlier session holds too, after a resume or a fork. They count once, there.
 */
export function analyse(
  quest: Quest,
  verdicts = NO_VERDICTS,
  replayed: ReadonlySet<TurnId> = new Set(),
): Facts {
  const { session } = quest;
  const { turns, ...header } = session;
  const own = turns.filter(({ id }) => !replayed.has(id));
  const live = liveTurns(session, replayed);
  const episodes = episodesOf(live);
  const { issues, resolvedRemarks } = remarksOf(session.id, live, episodes);

  const decisions = decisionsOf(quest, verdicts);
  const findings = findDetours(session);
  const judged = judgeTurns(
    quest,
    findings,
    verdicts.classes,
    decisions.filter(({ verdict }) => verdict !== 'dismissed'),
  );
  const ownNodes = judged.nodes.filter(({ turn }) => !replayed.has(turn.id));
  const detours = byClass((wanted) =>
    ownNodes.filter((node) => node.class === wanted).map(({ turn }) => turn.id),
  );
  const requests = requestsOf(session.id, episodes, detours.correction);
  const prose = proseOf(quest);

  const facts: Facts = {
    ...header,
    goal: goalOf(replayed.size > 0 ? { ...session, title: undefined, turns: live } : session),
    replayed: [...replayed],
    began: own[0]?.time || session.start,
    turnCount: own.length,
    times: timesOf(own),
    requests,
    commits: causedCommits(live, requests),
    pullRequests: live.flatMap((turn) =>
      ((turn.role === 'agent' && turn.pullRequests) || []).map((request) => ({
        ...request,
        session: session.id,
        turn: turn.id,
        time: turn.time,
      })),
    ),
    decisions: decisions.filter(({ messages }) => !messages.every(({ turn }) => replayed.has(turn))),
    signal: signalOf(session, decisions),
    stories: storiesOf(episodes, ownNodes),
    prose,
    openEnds: withModelsOpenEnds(openEndsOf(session.id, live, issues), session.id, prose),
    closings: closingsOf(live, resolvedRemarks),
    recap: recapIn(live),
    resolvedRemarks,
    trace: traceOf(session, replayed),
    detours,
    occurrences: occurrencesIn(session.id, ownNodes, findings),
    programRuns: lastRunsIn(session.id, own),
    tree: treeFactsOf(judged),
  };
  return copyOf(facts);
}

export type DecisionFacts = Pick<Facts, 'id' | 'start' | 'end' | 'decisions' | 'signal'>;

/** Half the work of `analyse`, for a session that no store holds and of which nothing else is asked. */
export function analyseDecisions(quest: Quest): DecisionFacts {
  const { id, start, end } = quest.session;
  const decisions = decisionsOf(quest, NO_VERDICTS);
  return copyOf({ id, start, end, decisions, signal: signalOf(quest.session, decisions) });
}

/** A quotation is a view of its whole turn, and would keep it in memory. The copy is also what a cache gives back. */
const copyOf = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value)) as Value;

function decisionsOf(quest: Quest, verdicts: Verdicts): Decision[] {
  const { session } = quest;
  const isConfirmed = ({ id }: Decision) => verdicts.decisions.get(id)?.wanted === true;
  const found = underModelVerdicts(findDecisions(session), quest, isConfirmed);
  return refinedDecisions(found, quest).map((decision) =>
    withUsersVerdict(withFormerKeys(decision, session), verdicts),
  );
}

function withFormerKeys(decision: Decision, { turns }: Session): Decision {
  const messages = decision.messages.map((message) => ({
    ...message,
    formerKey: turns.find(({ key }) => key === message.key)?.formerKey,
  }));
  return { ...decision, messages };
}

/** A decision's id changes with the key of its first message. */
function withUsersVerdict(decision: Decision, { decisions }: Verdicts): Decision {
  const formerKey = decision.messages[0]?.formerKey;
  return underVerdict(
    decision,
    decisions.get(decision.id) ?? (formerKey ? decisions.get(hash(formerKey)) : undefined),
  );
}

export function underVerdict(decision: Decision, said: Verdict | undefined): Decision {
  if (!said) return decision;
  return {
    ...decision,
    ...(said.title && { title: said.title, titleBy: 'user', standsAlone: true, modelWritten: undefined }),
    category: said.category ?? decision.category,
    sure: said.wanted,
    verdict: said.wanted ? 'confirmed' : 'dismissed',
  };
}

/** For a session that no store holds. */
export const analyseTree = (quest: Quest, verdicts?: Verdicts): QuestTree =>
  treeOf(quest.session, analyse(quest, verdicts).tree);

/** The same as in the session's facts, but for replayed turns too, as a tree shows them all. */
export function commitsOfTree({ session, nodes }: QuestTree): CausedCommit[] {
  const turns = nodes.map(({ turn }) => turn).filter(({ abandoned }) => !abandoned);
  const corrections = nodes.flatMap((node) => (node.class === 'correction' ? node.turn.id : []));
  return causedCommits(turns, requestsOf(session.id, episodesOf(turns), corrections));
}
