import { hasEdits } from '../../session/calls';
import type { Turn, TurnRef } from '../../session/session';
import { cutAtWord } from '../../text/wording';
import { type Exchange, exchangesOf } from '../conversation/exchange';
import { plain } from '../conversation/plain-text';
import type { Findings } from '../detours/find';
import { troubleLabel } from '../detours/highlight';
import type { Setback } from '../detours/setbacks';
import type { DetourClass, TreeNode } from '../detours/tree';
import { type Advice, remedyOf } from './advice';
import { choresIn } from './chores';
import { adviceFor } from './explain';
import { instructionIn, type Demand, demandOf } from './instruction';

/** One time that a mistake was made, or that the user had to ask. */
export interface Occurrence {
  readonly class: Extract<DetourClass, 'dead-end' | 'retry' | 'correction'> | 'request';
  readonly title: string;
  readonly advice: Advice;
  readonly modelWritten?: true;
  /** Of the user's own order. Its other wordings are found by this. */
  readonly demand?: Demand;
  readonly turns: number;
  readonly quote: LessonQuote;
}

const LONGEST_QUOTE = 300;

type UnplacedOccurrence = Omit<Occurrence, 'quote'> & { readonly quote: string };

export function occurrencesIn(session: string, nodes: readonly TreeNode[], findings: Findings): Occurrence[] {
  const setbacks = firstSetbacks(findings);
  const advice = adviceFor(findings);
  const exchanges = new Map<Turn, Exchange>(
    exchangesOf(findings.session).map((exchange) => [exchange.turn, exchange]),
  );
  const firstEdit = nodes.findIndex(({ turn }) => hasEdits(turn));
  return nodes.flatMap((node, index) => {
    const { turn } = node;
    const isExcused = node.judgedBy !== 'rules' && node.class === 'normal';
    const [setback, exchange] = [setbacks.get(turn), exchanges.get(turn)];
    const found = [
      setback && !isExcused && fromSetback(setback, advice.get(setback), findings, node),
      exchange && (fromModelsRule(node) ?? (!isExcused && fromInstruction(exchange, node))),
      ...(exchange && firstEdit >= 0 && index > firstEdit ? fromChores(exchange) : []),
    ];
    return found.flatMap((each) =>
      each ? { ...each, quote: { session, turn: turn.id, time: turn.time, text: each.quote } } : [],
    );
  });
}

/** Retries that meet the same trouble add to the cost of one occurrence, and are no new ones. */
function firstSetbacks({ setbacks }: Findings): Map<Turn, Setback> {
  const all = [...setbacks.values()];
  const repeats = new Set(
    all.flatMap(({ retry, failure }) =>
      retry && setbacks.get(retry)?.failure.cause === failure.cause ? retry : [],
    ),
  );
  return new Map(all.filter(({ at }) => !repeats.has(at)).map((setback) => [setback.at.turn, setback]));
}

function fromSetback(
  setback: Setback,
  advice: Advice | undefined,
  findings: Findings,
  node: TreeNode,
): UnplacedOccurrence | undefined {
  const { at, failure } = setback;
  if (!advice) return undefined;
  const remedy = remedyOf(setback, findings);
  return {
    class: failure.blame === 'environment' ? 'dead-end' : 'retry',
    title: troubleLabel(at.call, failure),
    ...preferringModel(advice, node),
    turns: Math.max(1, (remedy.attempts.at(-1) ?? at).index - at.index),
    quote: failure.line,
  };
}

function fromInstruction(exchange: Exchange, node: TreeNode): UnplacedOccurrence | undefined {
  const instruction = instructionIn(exchange);
  if (!instruction) return undefined;
  const { text, rule, isClear, isLasting } = instruction;
  const advice: Advice = { subject: node.turn.key, text: rule, isLasting, isWeak: !isClear || undefined };
  return {
    class: (node.doubtful ?? node.class) === 'correction' ? 'correction' : 'request',
    title: plain(rule),
    ...preferringModel(advice, node),
    demand: demandOf(rule),
    turns: 1 + node.refs.length,
    quote: text,
  };
}

function fromModelsRule({ turn, insight, refs, class: turnClass }: TreeNode): UnplacedOccurrence | undefined {
  if (!insight?.modelWritten || insight.snippet?.form !== 'rule') return undefined;
  const rule = insight.snippet.text.replace(/^- /, '');
  return {
    class: turnClass === 'correction' ? 'correction' : 'request',
    title: plain(rule),
    advice: { subject: turn.key, text: rule, isLasting: true },
    modelWritten: true,
    demand: demandOf(rule),
    turns: 1 + refs.length,
    quote: cutAtWord(turn.text, LONGEST_QUOTE),
  };
}

const fromChores = (exchange: Exchange): UnplacedOccurrence[] =>
  choresIn(exchange).map(({ name, text, rule }) => ({
    class: 'request',
    title: `You keep asking: ${plain(text)}`,
    advice: { subject: `chore ${name}`, text: rule, chore: name, isLasting: false },
    turns: 1,
    quote: text,
  }));

function preferringModel(advice: Advice, { insight }: TreeNode): Pick<Occurrence, 'advice' | 'modelWritten'> {
  if (!insight?.modelWritten || !insight.snippet) return { advice };
  const text = insight.snippet.text.replace(/^- /, '');
  return { advice: { ...advice, text, isWeak: undefined }, modelWritten: true };
}

export interface LessonQuote extends TurnRef {
  /** The error, or the user's words. Verbatim. */
  readonly text: string;
  readonly time: number;
  /** In the vault; present when the session's quest file exists. */
  readonly questPath?: string;
}
