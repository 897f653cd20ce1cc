import { memoizeWeak } from '../../collections';
import { hasCue, type Passage, passageOf } from '../../language/cues';
import { keywords, saysNothing } from '../../language/meaning';
import { ownSentences, withoutDocument, withoutProgramsAdvice } from '../../language/prose';
import { firstReportOfEdits, hasEdits } from '../../session/calls';
import type { AgentTurn, Session, Turn, UserTurn } from '../../session/session';

/** What the agent says last is what the user answers. */
const CLOSING_SENTENCES = 4;
const CLOSING_LENGTH = 500;
const REACTION_TURNS = 4;
const REACTION_LENGTH = 200;
/** In characters. This is where the agent says back what it has understood. */
export const REPLY_OPENING = 400;

const ERROR_TEXT =
  /(?:Error|Exception)(?::| at | in )|\b(?:error(?:\[\w{1,9}\]| TS\d{1,5})?|fatal|panic):|ERR!|\b(?:Traceback|FAIL(?:ED)?|ERROR|Uncaught|[Ff]ailed)\b|\b[45]\d\d \(?[A-Z]/;

/** One message of the user's with what surrounds it. The getters work on first use. */
export class Exchange {
  readonly passage: Passage;
  /** The agent's turns since the user last spoke. */
  readonly work: readonly AgentTurn[];
  /** The agent's turns until the user speaks again. */
  readonly response: AgentTurn[] = [];
  readonly followsEdits: boolean;
  next?: Exchange;
  #closing?: Passage;
  #reaction?: Passage;
  #subject?: readonly string[];
  #reportsFailure?: boolean;
  #isFiller?: boolean;

  constructor(
    readonly turn: UserTurn,
    private readonly since: readonly Turn[],
    readonly previous: Exchange | undefined,
  ) {
    // Two messages in a row answer the same work.
    const work = since.filter((other) => other.role === 'agent');
    this.work = work.length > 0 ? work : (previous?.work ?? []);
    this.followsEdits = this.work.some(hasEdits);
    this.passage = ownWordsIn(turn, this.reply?.text ?? '');
  }

  /** The agent's last turn with words. */
  get reply(): AgentTurn | undefined {
    return this.work.findLast(({ text }) => text !== '');
  }

  /** The last sentences of the reply. */
  get closing(): Passage {
    return (this.#closing ??= closingOf(this.reply?.text ?? ''));
  }

  /** The first sentences of the agent's response, where it agrees, apologises or says no. */
  get reaction(): Passage {
    const words = this.response.slice(0, REACTION_TURNS).find(({ text }) => text !== '')?.text ?? '';
    return (this.#reaction ??= passageOf(ownSentences(words.slice(0, REACTION_LENGTH)).slice(0, 2)));
  }

  get subject(): readonly string[] {
    return (this.#subject ??= keywords(this.passage.sentences.join(' ')));
  }

  get isFiller(): boolean {
    return (this.#isFiller ??= saysNothing(this.passage));
  }

  /** The message says that something is broken, or has an error pasted into it. */
  get reportsFailure(): boolean {
    return (this.#reportsFailure ??=
      hasCue(this.passage, (pack) => pack.status.problem) ||
      ERROR_TEXT.test(withoutDocument(this.turn.text).slice(0, 2000)));
  }

  get followsQuestion(): boolean {
    return /[?？]/.test(this.reply?.text.slice(-200) ?? '');
  }

  get followsInterruption(): boolean {
    return this.since.at(-1)?.role === 'event' && this.follows('interruption');
  }

  /** The user turned down a tool call or a plan, with this message or just before it. */
  get isRejection(): boolean {
    const { via } = this.turn;
    return via === 'rejection' || via === 'plan-rejection' || this.follows('rejection');
  }

  private follows(kind: 'interruption' | 'rejection'): boolean {
    const lastAction = this.since.findLastIndex(({ role }) => role === 'agent');
    return this.since.slice(lastAction + 1).some((turn) => turn.role === 'event' && turn.kind === kind);
  }
}

/** Leaves out what the user copied from the reply, and the middle of a long message. */
function ownWordsIn({ questions, text }: UserTurn, reply: string): Passage {
  const typed =
    questions?.map(({ answer, notes }) => notes ?? answer).join('\n') ??
    withoutProgramsAdvice(withoutDocument(text));
  const own = ownSentences(typed).filter((sentence) => sentence.length < 40 || !reply.includes(sentence));
  return passageOf(own.length > 12 ? [...own.slice(0, 8), ...own.slice(-4)] : own);
}

function closingOf(text: string): Passage {
  const start = text.length > CLOSING_LENGTH ? text.indexOf('\n', text.length - CLOSING_LENGTH) : 0;
  const tail = start < 0 ? text.slice(-CLOSING_LENGTH).replace(/^\S*/, '') : text.slice(start);
  return passageOf(ownSentences(tail).slice(-CLOSING_SENTENCES));
}

/** The agent's first words after a message, and those with which it reported its edits. */
export function repliesTo({ response }: Exchange): AgentTurn[] {
  const first = response.filter(({ text }) => text !== '').slice(0, 2);
  return [...new Set([...first, firstReportOfEdits(response)])].filter((turn) => turn !== undefined);
}

/** Corrections and decisions both ask. */
export const exchangesOf = memoizeWeak(split);

function split({ turns }: Session): readonly Exchange[] {
  const exchanges: Exchange[] = [];
  let since: Turn[] = [];
  for (const turn of turns) {
    const previous = exchanges.at(-1);
    if (turn.role === 'user') {
      const exchange = new Exchange(turn, since, previous);
      if (previous) previous.next = exchange;
      exchanges.push(exchange);
      since = [];
    } else {
      since.push(turn);
      if (turn.role === 'agent') previous?.response.push(turn);
    }
  }
  return exchanges;
}
