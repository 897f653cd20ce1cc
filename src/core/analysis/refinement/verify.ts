import type { Session, Turn, TurnId } from '../../session/session';
import type { Masker } from '../../text/mask';
import { oneLine, shorten } from '../../text/wording';
import type { Quotation } from '../decisions/decision';
import type {
  Citation,
  Proposals,
  ProposedClass,
  ProposedDecision,
  ProposedInsight,
  Quest,
  Refinement,
} from './refinement';

const LIMITS = { title: 100, line: 300, paragraph: 600, lines: 5 };

/**
 * Keeps the proposals whose turn exists, has the right speaker and holds their quotations verbatim;
 * of several about one turn, the first. Prose comes back masked, on one line and of bounded length.
 */
export function verify(proposals: Proposals, session: Session, masker: Masker): Proposals {
  const evidence = evidenceOf(session);
  const prose = (text: string, limit: number) => shorten(oneLine(masker.mask(text)), limit);
  const titles = proposals.titles.filter((title) => evidence.quotation(title));
  const insights = firstPerTurn(proposals.insights.filter(evidence.holds));
  const decisions = firstPerTurn(proposals.decisions.filter((decision) => isBorneOut(decision, evidence)));
  return {
    titles: titles.map((title) => ({ ...title, text: prose(title.text, LIMITS.title) })),
    classes: firstPerTurn(proposals.classes.filter((verdict) => isPossible(verdict, evidence))),
    insights: insights.map((insight) => tidyInsight(insight, prose)),
    decisions: decisions.map((decision) => tidyDecision(decision, prose)),
  };
}

/** For a quest whose session was masked anew: a quotation that held the secret no longer occurs, and goes. */
export function reverified(quest: Quest, masker: Masker): Quest {
  if (!quest.refinement) return quest;
  const refinement: Refinement = {
    seen: quest.refinement.seen,
    ...verify(quest.refinement, quest.session, masker),
  };
  return JSON.stringify(refinement) === JSON.stringify(quest.refinement) ? quest : { ...quest, refinement };
}

function isPossible(verdict: ProposedClass, evidence: Evidence): boolean {
  const turn = evidence.turn(verdict.turn);
  if (!turn || !suitsSpeaker(verdict.class, turn)) return false;
  return evidence.holds(verdict) && verdict.refs.every((ref) => evidence.isBefore(ref, turn.id));
}

function suitsSpeaker(turnClass: ProposedClass['class'], turn: Turn): boolean {
  if (turnClass === 'normal') return true;
  if (turnClass === 'correction') return turn.role === 'user';
  return turn.role === 'agent' || (turnClass === 'backtrack' && turn.replaces !== undefined);
}

function isBorneOut(decision: ProposedDecision, evidence: Evidence): boolean {
  const { attribution, choice, context, options, rationale, result } = decision;
  const speaker = attribution === 'claude-autonomous' ? 'agent' : 'user';
  return (
    evidence.turn(decision.turn)?.role === speaker &&
    evidence.quotation(decision)?.speaker === speaker &&
    [choice, context, rationale, result, ...options].every((cited) => !cited || evidence.quotation(cited))
  );
}

function firstPerTurn<Item extends Citation>(items: readonly Item[]): Item[] {
  const first = new Map(items.toReversed().map((item) => [item.turn, item]));
  return items.filter((item) => first.get(item.turn) === item);
}

type Prose = (text: string, limit: number) => string;

function tidyInsight(insight: ProposedInsight, prose: Prose): ProposedInsight {
  const { lines, snippet } = insight;
  return {
    ...insight,
    lines: lines.slice(0, LIMITS.lines).map((line) => prose(line, LIMITS.line)),
    snippet: snippet && { ...snippet, text: prose(snippet.text.replace(/^[-*] /, ''), LIMITS.paragraph) },
  };
}

function tidyDecision(decision: ProposedDecision, prose: Prose): ProposedDecision {
  const { title, story } = decision;
  const paragraph = (text: string) => prose(text, LIMITS.paragraph);
  return {
    ...decision,
    title: prose(title, LIMITS.title),
    story: story && {
      situation: paragraph(story.situation),
      task: paragraph(story.task),
      action: paragraph(story.action),
      result: story.result && paragraph(story.result),
    },
  };
}

/** A letter or two occurs in any text, and so proves nothing unless it is the whole text. */
const SHORTEST_QUOTE = 4;

type Source = Quotation['speaker'] | 'machine';

/** A session as the judge of what is claimed about it. */
export interface Evidence {
  readonly turn: (id: TurnId) => Turn | undefined;
  readonly isBefore: (id: TurnId, later: TurnId) => boolean;
  /** Whether the words occur in that turn, be it in a command or its output. */
  readonly holds: (citation: Citation) => boolean;
  /** Undefined unless the user or the agent said the words in that turn. */
  readonly quotation: (citation: Citation) => Quotation | undefined;
}

export function evidenceOf({ turns }: Session): Evidence {
  const positions = new Map(turns.map(({ id }, position) => [id, position]));
  const turn = (id: TurnId) => turns[positions.get(id) ?? -1];

  function sourceOf(citation: Citation): Source | undefined {
    const cited = turn(citation.turn);
    return cited && textsOf(cited).find(([, text]) => occursIn(text, citation.quote))?.[0];
  }

  return {
    turn,
    isBefore: (id, later) => (positions.get(id) ?? Infinity) < (positions.get(later) ?? -1),
    holds: (citation) => sourceOf(citation) !== undefined,
    quotation(citation) {
      const speaker = sourceOf(citation);
      return speaker && speaker !== 'machine'
        ? { text: citation.quote, speaker, turn: citation.turn, time: turn(citation.turn)?.time ?? 0 }
        : undefined;
    },
  };
}

const occursIn = (text: string, quote: string) =>
  quote.length < SHORTEST_QUOTE ? text.trim() === quote : text.includes(quote);

/** An answered question holds the agent's words in a turn of the user's. */
function textsOf(turn: Turn): (readonly [Source, string])[] {
  const from = (source: Source, texts: readonly string[]) => texts.map((text) => [source, text] as const);
  if (turn.role === 'event') return from(turn.kind === 'plan' ? 'agent' : 'machine', [turn.text]);
  if (turn.role === 'agent') {
    const plans = turn.calls.filter(({ kind }) => kind === 'plan').map(({ input }) => input);
    const calls = turn.calls.flatMap(({ target, input, output }) => [target, input, output]);
    return [...from('agent', [turn.text, ...plans]), ...from('machine', calls)];
  }
  const { questions = [] } = turn;
  const replies = questions.flatMap(({ answer, notes = '' }) => [answer, notes]);
  const offers = questions.flatMap(({ question, options }) => [
    question,
    ...options.flatMap(({ label, description }) => [label, description]),
  ]);
  return [...from('user', replies), ...from('agent', offers), ...from('user', [turn.text])];
}
