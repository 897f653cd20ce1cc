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
    insights.set(exchange.turn, {
      lines: ruleLines(instruction.text),
      snippet: snippetOf('rule', instruction.rule),
    });
  }
  return insights;
}

export const modelsRuleInsight = ({ text }: Turn, rule: string): Insight => ({
  lines: ruleLines(text),
  snippet: { form: 'rule', text: `- ${rule}` },
  modelWritten: true,
});

const ruleLines = (words: string): string[] => [
  'This reads as a rule for all future work.',
  `The user said: ${quoted(words, 300)}`,
];

/** "You decide" is no alternative. */
const handsBack = (option: string): boolean => hasCue(readPassage(option), (pack) => pack.choices.delegation);

export function decisionInsight(decision: Decision, stands: boolean): Insight | undefined {
  const { title, quote, rationale, options } = decision;
  if (!isUserDriven(decision)) return undefined;
  const others = options
    .filter(({ chosen, text }) => !chosen && !handsBack(text))
    .map(({ text }) => quoted(gist(text, 60)));

  return {
    lines: [
      `Decided: ${title}`,
      `The user said: ${quoted(quote.text, 300)}`,
      ...(others.length > 0 ? [`Not chosen: ${others.join(', ')}`] : []),
      ...(rationale && rationale.text !== quote.text ? [`Reason: ${quoted(rationale.text)}`] : []),
    ],
    snippet: snippetOf('fact', stands ? settledChoice(decision) : undefined),
    modelWritten: decision.modelWritten,
  };
}

const LONGEST_CHOICE = 100;

/** A reasoned choice of technology guides later work, where its title says what it was chosen over. A picked option seldom does. */
function settledChoice(decision: Decision): string | undefined {
  const { title, category, rationale } = decision;
  if (category !== 'TS' || !deservesPage(decision) || /^I\b/.test(title)) return undefined;
  if (!rationale || title.length > LONGEST_CHOICE) return undefined;
  const passage = readPassage(title);
  const namesBoth = hasCue(passage, ({ decisions }) => decisions.alternative);
  return namesBoth && !hasCue(passage, NOT_SETTLED) ? `Decided: ${title.replace(/[.。]$/, '')}.` : undefined;
}

const NOT_SETTLED = anyOf(
  ({ agent }) => agent.passingOrder,
  ({ agent }) => agent.unfit,
);
