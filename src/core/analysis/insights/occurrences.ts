import { keywords } from '../../language/meaning';
import type { Turn, TurnRef } from '../../session/session';
import { plain } from '../conversation/plain-text';
import type { Findings } from '../detours/find';
import { troubleLabel } from '../detours/highlight';
import type { Setback } from '../detours/setbacks';
import type { DetourClass, TreeNode } from '../detours/tree';
import { type Advice, remedyOf } from './advice';
import { adviceFor } from './explain';
import { instructionIn } from './user-insight';

/** One time that a mistake was made: all that lessons keep of a session. */
export interface Occurrence {
  readonly class: Extract<DetourClass, 'dead-end' | 'retry' | 'correction'>;
  readonly title: string;
  readonly advice: Advice;
  readonly modelWritten?: true;
  /** A correction's content words, by which its other wordings are found. */
  readonly words?: readonly string[];
  readonly turns: number;
  readonly quote: LessonQuote;
}

type Finding = Omit<Occurrence, 'quote'> & { readonly quote: string };

export function occurrencesIn(session: string, nodes: readonly TreeNode[], findings: Findings): Occurrence[] {
  const setbacks = firstSetbacks(findings);
  const advice = adviceFor(findings);
  return nodes.flatMap((node) => {
    const { turn } = node;
    const isExcused = node.judgedBy !== 'rules' && node.class === 'normal';
    if (isExcused) return [];
    const setback = setbacks.get(turn);
    const found = setback ? fromSetback(setback, advice.get(setback), findings, node) : fromCorrection(node);
    if (!found) return [];
    return {
      ...found,
      quote: { session, turn: turn.id, time: turn.time, text: found.quote },
    };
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
): Finding | undefined {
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

function fromCorrection(node: TreeNode): Finding | undefined {
  const instruction = node.class === 'correction' ? instructionIn(node.turn) : undefined;
  if (!instruction) return undefined;
  const { text, isStanding } = instruction;
  const advice = { subject: node.turn.key, text: instruction.rule, isLasting: isStanding };
  return {
    class: 'correction',
    title: plain(instruction.rule),
    ...preferringModel(advice, node),
    words: keywords(instruction.rule),
    turns: 1 + node.refs.length,
    quote: text,
  };
}

function preferringModel(advice: Advice, { insight }: TreeNode): Pick<Occurrence, 'advice' | 'modelWritten'> {
  if (!insight?.modelWritten || !insight.snippet) return { advice };
  return { advice: { ...advice, text: insight.snippet.text.replace(/^- /, '') }, modelWritten: true };
}

export interface LessonQuote extends TurnRef {
  /** The error, or the user's words. Verbatim. */
  readonly text: string;
  readonly time: number;
  /** In the vault; present when the session's quest file exists. */
  readonly questPath?: string;
}
