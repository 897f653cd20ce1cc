import { memoizeWeak } from '../../collections';
import {
  anyOf,
  type Cue,
  findCues,
  hasCue,
  passageOf,
  sentenceHas,
  splitAtCue,
  withoutCue,
} from '../../language/cues';
import { keywords } from '../../language/meaning';
import { isQuestion } from '../../language/prose';
import { oneLine } from '../../text/wording';
import type { Exchange } from '../conversation/exchange';
import { prohibition } from '../conversation/wording';
import { ruleChance } from '../decisions/judgement';
import { readsAlone } from './snippet';

/** The sentence in which the user tells the agent how to work. */
export interface Instruction {
  /** Verbatim. */
  readonly text: string;
  /** Its words as an order, without "can you" or "I told you". */
  readonly rule: string;
  /** It can be followed by someone who has not read the conversation. */
  readonly isClear: boolean;
  /** Clear, and meant for all future work. */
  readonly isLasting: boolean;
}

/** How likely the message must be to state a lasting rule, by how plainly the order says that it is one. */
const LEAST_CHANCE = { opensSo: 0.1, saysSo: 0.25, silent: 0.4, buried: 0.7 };
/** It may well write a rule down somewhere, but is not that rule. */
const ONE_EDIT = /^(?:add|change|create|delete|move|remove|rename|update) /i;
const LONGEST_SENTENCE = 400;
const LONGEST_MESSAGE = 600;

const reminder: Cue = ({ agent }) => agent.reminder;
const STANDING = anyOf(reminder, ({ agent }) => agent.standingOrder);

const REJECTION = anyOf(
  ({ decisions }) => decisions.givenUp,
  ({ agent }) => agent.ruledOut,
);
const ORDER = anyOf(STANDING, prohibition, REJECTION);

/** Nothing for a message that only reports or doubts: "still broken" teaches nobody anything. */
export const instructionIn = memoizeWeak((exchange: Exchange): Instruction | undefined => {
  const { passage, turn } = exchange;
  if (turn.suggested || turn.abandoned) return undefined;
  // A listed option is in the agent's words.
  const listed = turn.questions?.flatMap(({ options }) => options.map(({ label }) => label)) ?? [];
  const orders = new Set(findCues(passage, ORDER).map(({ sentence }) => sentence));
  const found = [...orders]
    .filter((sentence) => !listed.some((label) => label.includes(sentence)))
    .map((sentence) => instructionOf(sentence, exchange));
  return found.find(({ isLasting }) => isLasting) ?? found.find(({ isClear }) => isClear) ?? found[0];
});

function instructionOf(sentence: string, exchange: Exchange): Instruction {
  const text = oneLine(sentence.slice(0, LONGEST_SENTENCE));
  const order = withoutOpener(afterReminder(text.replaceAll('**', '')));
  const rule = asSentence(order);
  const isClear =
    isBrief(rule) && readsAlone(rule) && instructs(text, order) && !dependsOnTheMoment(text, order);
  const isLasting = isClear && ruleChance(exchange) >= leastChanceOf(sentence, order, exchange.turn.text);
  return { text, rule, isClear, isLasting };
}

function leastChanceOf(sentence: string, order: string, message: string): number {
  const saysSo = isForGood(sentence, order);
  if (!isTyped(sentence, message)) return saysSo ? LEAST_CHANCE.buried : Infinity;
  if (!saysSo) return keywords(order).length >= 4 && !ONE_EDIT.test(order) ? LEAST_CHANCE.silent : Infinity;
  const opensSo = afterReminder(sentence) !== sentence || splitAtCue(order, STANDING)?.before === '';
  return LEAST_CHANCE[opensSo ? 'opensSo' : 'saysSo'];
}

const forGood: Cue = ({ agent }) => agent.forGood;

/** It says that it outlasts the task, and names a subject besides. */
const isForGood = (sentence: string, order: string): boolean =>
  sentenceHas(sentence, forGood) && keywords(withoutCue(passageOf([order]), forGood)).length >= 2;

/** A long message is a brief for one task, or was pasted. So was what follows a line that ends in a colon. */
const isTyped = (sentence: string, message: string): boolean =>
  message.length <= LONGEST_MESSAGE && !/[:：]\s*\n/.test(message.slice(0, message.indexOf(sentence)));

/** In columns, of which a Chinese, Japanese or Korean character takes two. A longer sentence is thinking aloud. */
const isBrief = (rule: string): boolean => rule.replace(/[\u3040-\ud7af]/g, '  ').length <= 160;
const OPENING_MARKS = /^[\s,.:;!，。、！—–-]+/;

/** What follows "I told you" or "from now on". Where a clause comes before those words, it belongs to the rule. */
function afterReminder(sentence: string): string {
  const { before = '', after = '' } = splitAtCue(sentence, reminder) ?? {};
  const rest = after.replace(OPENING_MARKS, '');
  if (keywords(before).length > 1 || !/\p{L}{2}/u.test(rest)) return sentence;
  return rest.replace(/^not to /i, "don't ").replace(/^never to /i, 'never ');
}

function withoutOpener(text: string): string {
  const [opener = ''] = /^[^,，、]{1,12}[,，、]/.exec(text) ?? [];
  const isDenial = sentenceHas(opener, ({ corrections }) => corrections.denial);
  const after = isDenial ? text.slice(opener.length) : splitAtCue(text, ({ titles }) => titles.leadIn)?.after;
  const rest = after?.replace(OPENING_MARKS, '');
  return rest && rest.length < text.length ? withoutOpener(rest) : text;
}

const IMPERATIVE = anyOf(
  ({ decisions }) => decisions.request,
  ({ decisions }) => decisions.errand,
  ({ decisions }) => decisions.removal,
  ({ decisions }) => decisions.rule,
  prohibition,
);
const DIRECTIVE = anyOf(IMPERATIVE, REJECTION, ({ decisions }) => decisions.behaviour);
const NO_ORDER = anyOf(
  ({ decisions }) => decisions.enquiry,
  ({ decisions }) => decisions.report,
  ({ corrections }) => corrections.persists,
  ({ status }) => status.problem,
  ({ agent }) => agent.unfit,
);

function instructs(sentence: string, order: string): boolean {
  // "Can you …?" asks for something, and has lost its opening by now.
  if (isQuestion(sentence) && !/^(?:can|could|would) (?:you|we) /i.test(sentence)) return false;
  const isShouted = /[!！?？]{2}|\b[A-Z]{2,12}(?:,? [A-Z]{2,12}){2}/.test(order);
  // A label before a colon is a program's or a list's.
  const isAside = /^(?:(?:i|my)\b|[a-z]{1,20}:)/i.test(order);
  if (isShouted || isAside || keywords(order).length < 2 || sentenceHas(order, NO_ORDER)) return false;
  return sentenceHas(order, DIRECTIVE) || afterReminder(sentence) !== sentence;
}

function dependsOnTheMoment(sentence: string, order: string): boolean {
  const leadIn = sentence.slice(0, sentence.indexOf(order));
  const isUnfinished =
    /(?:[:：,，—]| (?:an?|and|or|of|the|to|with))$|\.\.\.|\([^)]*$|^[^(]*\)/.test(order) ||
    order.split('"').length % 2 === 0;
  return isUnfinished || [leadIn, order].some((part) => sentenceHas(part, ({ agent }) => agent.passingOrder));
}

/** Only a word known to be an ordinary one gets a capital, since `pnpm` must stay `pnpm`. */
function asSentence(order: string): string {
  const bare = order.replace(/(?:,? (?:please|pls|thanks))?[\s.!?。！？]{0,8}$/i, '');
  const words = /^[!-~]{1,40}, not [!-~]{1,40}$/.test(bare) ? `use ${bare}` : bare;
  const [first = ''] = /^[a-z']+(?= )/.exec(words) ?? [];
  const isOrdinary = first && (keywords(first).length === 0 || splitAtCue(words, IMPERATIVE)?.before === '');
  const isName = first.length < 3 && !/^(?:a|an|as|at|be|do|go|if|in|no|on|to|we)$/.test(first);
  const opening = isOrdinary && !isName ? words.charAt(0).toUpperCase() : words.charAt(0);
  return opening + words.slice(1) + (/[\u3040-\u9fff]$/.test(words) ? '。' : '.');
}

/** The content words of an order, and those among them that it turns down. */
export interface Demand {
  readonly words: readonly string[];
  readonly against: readonly string[];
}

export function demandOf(order: string): Demand {
  const words = keywords(order);
  const passage = passageOf([order.replaceAll('`', '')]);
  const rejected = findCues(passage, REJECTION).map((match) => match.words.replace(/^\S{1,60}, /, ''));
  if (rejected.length > 0) return { words, against: keywords(rejected.join(' ')) };
  return { words, against: hasCue(passage, prohibition) ? words : [] };
}

/** One order wants the very thing that the other turns down. */
export function areOpposed(a: Demand, b: Demand): boolean {
  const wants = (one: Demand, other: Demand) =>
    other.against.some((word) => one.words.includes(word) && !one.against.includes(word));
  const refusesAll = ({ words, against }: Demand) => against.length === words.length;
  // "Don't commit lockfiles" does not say which of its words it minds, so any other refusal may agree with it.
  if (refusesAll(a) || refusesAll(b)) return (a.against.length === 0) !== (b.against.length === 0);
  return wants(a, b) || wants(b, a);
}
