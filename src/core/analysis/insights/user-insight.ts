import { anyOf, hasCue, readPassage } from '../../language/cues';
import type { Session, Turn } from '../../session/session';
import { exchangesOf } from '../conversation/exchange';
import { gist, quoted } from '../conversation/plain-text';
import { type Decision, deservesPage, isUserDriven } from '../decisions/decision';
import { highlightOf } from '../detours/highlight';
import type { Insight } from '../detours/tree';
import { instructionIn } from './instruction';
import { snippetOf } from './snippet';

export function correctionInsight(
  turn: Turn,
  corrected: Turn | undefined,
  response: Turn | undefined,
): Insight {
  return {
    lines: [
      corrected ? `The agent, in ${corrected.id}: ${highlightOf(corrected)}` : 'The user pushed back.',
      `The user said: ${quoted(turn.text, 300)}`,
      ...(response?.role === 'agent' ? [`The agent then: ${highlightOf(response)}`] : []),
    ],
  };
}

/** The turns in which the user sets a lasting rule, whether or not they correct the agent. */
export function ruleInsights(session: Session): Map<Turn, Insight> {
  const insights = new Map<Turn, Insight>();
  for (const exchange of exchangesOf(session)) {
    const instruction = instructionIn(exchange);
    if (!instruction?.isLasting) continue;
    const lines = [
      'This reads as a rule for all future work.',
      `The user said: ${quoted(instruction.text, 300)}`,
    ];
    insights.set(exchange.turn, { lines, snippet: snippetOf('rule', instruction.rule) });
  }
  return insights;
}

/** "You decide" is no alternative. */
const handsBack = (option: string): boolean => hasCue(readPassage(option), (pack) => pack.choices.delegation);

export function decisionInsight(decision: Decision, stands: boolean): Insight | undefined {
  const { title, quote, rationale, options } = decision;
  if (!isUserDriven(decision)) return undefined;
  const others = options
    .filter(({ chosen, text }) => !chosen && !handsBack(text))
    .map(({ text }) => quoted(gist(text, 60)));
  const reason = rationale && rationale.text !== quote.text ? ` Reason: ${quoted(rationale.text)}` : '';
  return {
    lines: [
      `Decided: ${title}`,
      `The user said: ${quoted(quote.text, 300)}`,
      ...(others.length > 0 ? [`Not chosen: ${others.join(', ')}`] : []),
      ...(reason ? [reason.trim()] : []),
    ],
    snippet: snippetOf('fact', stands ? settledChoice(decision) : undefined),
    modelWritten: decision.modelWritten,
  };
}

/** Of all decisions, those on technology and on the way of working guide later work, where they name what was passed over. */
function settledChoice(decision: Decision): string | undefined {
  const { title, category, options } = decision;
  const passage = readPassage(title);
  if (!deservesPage(decision) || hasCue(passage, NOT_SETTLED) || /^I\b/.test(title)) return undefined;
  const passedOver = options.filter(({ chosen, text }) => !chosen && !handsBack(text));
  const names = passedOver.map(({ text }) => gist(text, 60)).filter((name) => !name.includes('…'));
  const isPick = options.some(({ chosen }) => chosen) && names.length > 0;
  const namesBoth = category === 'TS' && hasCue(passage, ({ decisions }) => decisions.alternative);
  if (!isPick && !namesBoth) return undefined;
  const others = namesBoth
    ? ''
    : ` Not chosen: ${names
        .slice(0, 2)
        .map((name) => quoted(name))
        .join(', ')}.`;
  return `Decided: ${title.replace(/[.。]$/, '')}.${others}`;
}

const NOT_SETTLED = anyOf(
  ({ agent }) => agent.passingOrder,
  ({ agent }) => agent.unfit,
);
