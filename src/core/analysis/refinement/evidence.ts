import { commitsIn, editedFiles } from '../../session/calls';
import type { Session, Turn, TurnId } from '../../session/session';
import type { Quotation } from '../decisions/decision';
import type { Citation } from './refinement';

/** A letter or two occurs in any text, and so proves nothing unless it is the whole text. */
const SHORTEST_QUOTE = 4;

const SHORTEST_HASH = 7;
/** A prompt folds the agent's remarks up to this length into the turn before, so a model cannot cite them. */
export const BRIEF_REMARK = 400;

type Source = Quotation['speaker'] | 'machine';

/** A session as the judge of what is claimed about it. */
export interface SessionEvidence {
  readonly turn: (id: TurnId) => Turn | undefined;
  readonly isBefore: (id: TurnId, later: TurnId) => boolean;
  /** Whether the words occur in that turn, be it in a command or its output. */
  readonly holds: (citation: Citation) => boolean;
  /** Undefined unless the user or the agent said the words in that turn. */
  readonly quotation: (citation: Citation) => Quotation | undefined;
  /** The turn that an id names, or that made the commit with this hash. */
  readonly cited: (cite: string) => Turn | undefined;
  /** All that a turn holds, with the agent's routine turns that follow it. */
  readonly textAt: (id: TurnId) => string;
  /** All that was said and done between the user's messages before and after a turn. */
  readonly textAround: (id: TurnId) => string;
}

export function sessionEvidence({ turns }: Session): SessionEvidence {
  const positions = new Map(turns.map(({ id }, position) => [id, position]));
  const turn = (id: TurnId) => turns[positions.get(id) ?? -1];

  function sourceOf(citation: Citation): Source | undefined {
    const cited = turn(citation.turn);
    return cited && textsOf(cited).find(([, text]) => occursIn(text, citation.quote))?.[0];
  }

  /** The position of the nearest turn in one direction that is a boundary, or the one past the end. */
  function nearest(from: number, step: 1 | -1, isBoundary: (turn: Turn) => boolean): number {
    let position = from + step;
    for (let next = turns[position]; next && !isBoundary(next); next = turns[position]) position += step;
    return position;
  }
  const textBetween = (start: number, end: number) => turns.slice(start, end).map(wholeText).join('\n');
  const standsOut = (next: Turn) => !isRoutine(next);
  const isUsers = ({ role }: Turn) => role === 'user';

  return {
    turn,
    cited: (cite) => turn(cite as TurnId) ?? turns.find((each) => hasCommit(each, cite)),
    textAt(id) {
      const at = positions.get(id);
      return at === undefined ? '' : textBetween(at, nearest(at, 1, standsOut));
    },
    textAround(id) {
      const at = positions.get(id);
      return at === undefined
        ? ''
        : textBetween(Math.max(0, nearest(at, -1, isUsers)), nearest(at, 1, isUsers));
    },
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

/** A reply without calls is one that the user reads. */
const isRoutine = (turn: Turn): boolean =>
  turn.role === 'agent' && turn.calls.length > 0 && turn.text.length <= BRIEF_REMARK;

const hasCommit = (turn: Turn, cite: string): boolean =>
  cite.length >= SHORTEST_HASH && commitsIn([turn]).some(({ hash }) => hash?.startsWith(cite));

const wholeText = (turn: Turn): string =>
  [
    ...textsOf(turn).map(([, text]) => text),
    ...editedFiles([turn]),
    ...commitsIn([turn]).map(({ hash = '', subject }) => `${hash} ${subject}`),
  ].join('\n');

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
