import { technologiesIn } from '../../language/technologies';
import type { AgentTurn, Session, Turn } from '../../session/session';
import { hash } from '../../text/hash';
import { exchangesOf } from '../conversation/exchange';
import { isMajor } from '../decisions/category';
import type { Decision, Quotation } from '../decisions/decision';
import { FOUND_BY_MODEL } from '../decisions/find';
import { outcomeOf, workAfter } from '../decisions/outcome';
import { stanceOf } from '../decisions/reversals';
import { significanceOf } from '../decisions/significance';
import { type SessionEvidence, sessionEvidence } from './evidence';
import type { Citation, ProposedDecision, Quest } from './refinement';

/**
 * The rules' decisions with those of an answer's `decisions` list laid over them, oldest first. One that both found keeps
 * its id and messages, so that its page and the user's verdict on it still hold.
 */
export function refinedDecisions(
  found: readonly Decision[],
  { session, refinement }: Quest,
): readonly Decision[] {
  if (!refinement) return found;
  const evidence = sessionEvidence(session);
  const byTurn = new Map(
    found
      .filter(({ plan }) => plan === undefined)
      .flatMap((decision) => decision.messages.map(({ turn }) => [turn, decision] as const)),
  );
  const decisions = new Map(found.map((decision) => [decision.id, decision]));

  for (const proposed of refinement.decisions) {
    const turn = evidence.turn(proposed.turn);
    const quote = evidence.quotation(proposed);
    if (!turn || !quote) continue;
    const known = byTurn.get(turn.id);
    const decision = { ...overlaid(known ?? bareDecision(session, turn, quote), proposed, evidence), quote };
    const significance = Math.max(significanceOf(decision, 0), known?.significance ?? -Infinity);
    const major =
      known?.major === true || isMajor({ gist: `${decision.title}\n${quote.text}`, files: decision.files });
    decisions.set(decision.id, { ...decision, significance, major });
  }
  return [...decisions.values()].sort((a, b) => a.time - b.time);
}

type Basis = Omit<Decision, 'significance' | 'attribution' | 'category' | 'title' | 'standsAlone'>;

function overlaid(
  basis: Basis,
  proposed: ProposedDecision,
  evidence: SessionEvidence,
): Omit<Decision, 'significance'> {
  const { attribution, category, title } = proposed;
  const quoted = (citation: Citation | undefined) => citation && evidence.quotation(citation);
  const options = proposed.options.flatMap((option) => {
    const words = quoted(option);
    return words ? [{ ...words, chosen: option.chosen }] : [];
  });
  const choice = quoted(proposed.choice) ?? basis.choice;
  return {
    ...basis,
    attribution,
    category,
    title,
    modelWritten: true,
    standsAlone: true,
    confidence: 1,
    sure: true,
    choice,
    context: quoted(proposed.context) ?? basis.context,
    options: options.length > 0 ? options : basis.options,
    rationale: quoted(proposed.rationale) ?? basis.rationale,
    result: quoted(proposed.result) ?? basis.result,
    technologies: [...new Set([...basis.technologies, ...technologiesIn(choice?.text ?? '')])],
  };
}

/** What the session alone says about a decision that the rules missed. */
function bareDecision(session: Session, turn: Turn, quote: Quotation): Basis {
  return {
    id: hash(turn.key),
    session: session.id,
    messages: [{ turn: turn.id, key: turn.key }],
    lines: turn.role === 'user' ? turn.lines : [],
    time: turn.time,
    titleBy: quote.speaker,
    quote,
    options: [],
    ...outcomeOf(session, workOn(session, turn), quote.text),
    ...stanceOf(quote.text),
    technologies: technologiesIn(quote.text),
    confidence: 1,
    sure: true,
    major: false,
    reasons: [FOUND_BY_MODEL],
  };
}

function workOn(session: Session, turn: Turn): AgentTurn[] {
  if (turn.role === 'agent') return [turn];
  const exchange = exchangesOf(session).find((candidate) => candidate.turn === turn);
  return exchange ? workAfter(exchange) : [];
}
