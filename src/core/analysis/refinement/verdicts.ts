import { addTo } from '../../collections';
import type { Session, TurnId } from '../../session/session';
import { type Exchange, exchangesOf } from '../conversation/exchange';
import { type Decision, isUserDriven } from '../decisions/decision';
import { decisionIn } from '../decisions/find';
import { requoted, withoutStrays } from '../decisions/strays';
import { type SessionEvidence, sessionEvidence } from './evidence';
import type { ProposedVerdict, Quest } from './refinement';

type ModelVerdicts = ReadonlyMap<TurnId, ProposedVerdict>;

/**
 * The decisions once a model's verdicts have replaced the rules' reading of the messages that they are about.
 * One that both found keeps its id, and so its page. What the user has confirmed stays, whatever the model says.
 */
export function underModelVerdicts(
  found: readonly Decision[],
  { session, refinement }: Quest,
  isConfirmed: (decision: Decision) => boolean,
): readonly Decision[] {
  if (!refinement?.verdicts?.length) return found;
  const verdicts = new Map(refinement.verdicts.map((verdict) => [verdict.turn, verdict]));
  const isDenied = (turn: TurnId) => verdicts.get(turn)?.attribution === 'none';
  for (const { messages } of found.filter(isConfirmed)) {
    for (const { turn } of messages) if (isDenied(turn)) verdicts.delete(turn);
  }

  const evidence = sessionEvidence(session);
  const isMessage = ({ turn }: Decision['messages'][number]) => evidence.turn(turn)?.role === 'user';
  const inMessages = found.filter(({ messages }) => messages.some(isMessage));
  const subjects = subjectsOf(session, inMessages, verdicts);
  const decided = new Set([...subjects.values()].flat());
  const decisions = [...subjects].flatMap(([key, exchanges]) => {
    const known = typeof key === 'string' ? undefined : key;
    const isSame =
      known?.messages.map(({ turn }) => turn).join() === exchanges.map(({ turn }) => turn.id).join();
    const basis = isSame ? known : decisionIn(session, exchanges, decided);
    const own = exchanges.flatMap(({ turn }) => verdicts.get(turn.id) ?? []);
    return basis ? overlaid({ ...basis, id: known?.id ?? basis.id }, own, evidence) : [];
  });

  // A plan's item is the user's only through a message that asked for it.
  const others = found
    .filter((decision) => !inMessages.includes(decision))
    .map((decision): Decision => {
      const isUnasked = isUserDriven(decision) && isDenied(decision.quote.turn);
      const quote = decision.choice ?? decision.quote;
      return isUnasked
        ? { ...decision, attribution: 'claude-proposed', lines: [], quote, choice: undefined }
        : decision;
    });
  return [...decisions.filter(({ title }) => title !== ''), ...others].sort((a, b) => a.time - b.time);
}

/** The messages of each decision, under the rules' decision that it is, or else under its first turn. */
function subjectsOf(session: Session, found: readonly Decision[], verdicts: ModelVerdicts) {
  const knownAt = new Map(found.flatMap((each) => each.messages.map(({ turn }) => [turn, each] as const)));
  const subjects = new Map<Decision | TurnId, Exchange[]>();
  const keys = new Map<TurnId | undefined, Decision | TurnId>();
  for (const exchange of exchangesOf(session)) {
    const { id } = exchange.turn;
    const [verdict, known] = [verdicts.get(id), knownAt.get(id)];
    if (verdict ? verdict.attribution === 'none' : !known) continue;
    // A message that the model titles on its own is a decision of its own, even if the rules had merged it.
    const isSplitOff = !known || (verdict?.title !== undefined && subjects.has(known));
    const key = keys.get(verdict?.continues) ?? (isSplitOff ? id : known);
    keys.set(id, key);
    addTo(subjects, key, exchange);
  }
  return subjects;
}

/** The user's last word on a subject speaks for it, unless it is a mere yes. */
function overlaid(
  basis: Decision,
  verdicts: readonly ProposedVerdict[],
  evidence: SessionEvidence,
): Decision {
  const said = verdicts.flatMap(({ attribution, ...rest }) =>
    attribution === 'none' ? [] : { ...rest, attribution },
  );
  const lead = said.findLast(isUserDriven) ?? said.at(-1);
  if (!lead) return basis;
  const latest = <Field extends keyof typeof lead>(field: Field) =>
    said.findLast((verdict) => verdict[field] !== undefined)?.[field];
  const [title, choice, reason] = [latest('title'), latest('choice'), latest('reason')];
  const quote =
    lead.quote === undefined ? undefined : evidence.quotation({ turn: lead.turn, quote: lead.quote });
  const isTakenBack = said.every(({ turn }) => evidence.turn(turn)?.abandoned);
  const isRulesLead = isUserDriven(basis) && !said.some(({ turn }) => turn === basis.quote.turn);
  const { attribution } = isRulesLead && !isUserDriven(lead) ? basis : lead;
  const quoted = requoted(basis, quote);
  return withoutStrays({
    ...quoted,
    ...(title && { title, modelWritten: true, standsAlone: true }),
    attribution,
    category: lead.category ?? basis.category,
    major:
      isUserDriven({ attribution }) && (said.some(({ major }) => major) || (latest('major') ?? basis.major)),
    confidence: 1,
    sure: !isTakenBack,
    choice: (choice && evidence.quotation(choice)) ?? quoted.choice,
    rationale: (reason && evidence.quotation(reason)) ?? basis.rationale,
    reverses: isTakenBack ? undefined : latest('reverses'),
  });
}
