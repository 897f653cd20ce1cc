import type { AgentTurn, Turn, UserTurn } from '../../session/session';
import { cutAtWord } from '../../text/wording';
import type { Exchange } from '../conversation/exchange';
import type { Attribution, Decision, Quotation } from './decision';
import type { TitleCandidate, RatedTitle } from './title-rating';

/** One message that decides something, before it is merged with others on its subject. */
export interface Finding {
  readonly exchange: Exchange;
  readonly attribution: Attribution;
  /** The best title in the message, or in the words that it takes up. */
  readonly name: RatedTitle;
  /** All that were weighed for it. */
  readonly titles: readonly TitleCandidate[];
  /** The title is that of an option or a proposal, which the user took. */
  readonly isChoice?: true;
  readonly quote: Quotation;
  /** The words that say what was decided, whoever wrote them. */
  readonly gist: string;
  readonly choice?: Quotation;
  readonly context?: Quotation;
  readonly options: Decision['options'];
}

const LONGEST_QUOTATION = 500;

/** The words must occur in the turn. */
export function quotation(turn: UserTurn | AgentTurn, words: string): Quotation {
  return {
    text: cutAtWord(words.trim().replace(/^\*\*([^*]+)\*\*$/, '$1'), LONGEST_QUOTATION),
    speaker: turn.role,
    turn: turn.id,
    time: turn.time,
  };
}

/** The words must occur in a plan of the turn. */
export function planQuotation({ id, time }: Turn, words: string): Quotation {
  return {
    text: cutAtWord(words.trim(), LONGEST_QUOTATION),
    speaker: 'agent',
    source: 'plan',
    turn: id,
    time,
  };
}
