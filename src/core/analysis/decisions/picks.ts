import { findCue, hasCue, passageOf, sentenceHas } from '../../language/cues';
import { isFiller } from '../../language/meaning';
import { isQuestion } from '../../language/prose';
import type { Exchange } from '../conversation/exchange';
import { titleOfOption } from '../conversation/title';
import { alternative, prohibition, question } from '../conversation/wording';
import { titlesOfChoice } from './choice-title';
import { type Finding, quotation } from './finding';
import {
  isQuestionOfSubstance,
  type ListedOption,
  listedOptions,
  optionAdvised,
  optionNamed,
  optionsLabelled,
  pickedLabels,
  quotedOptions,
} from './options';
import { type TitleCandidate, titledBy } from './title-rating';

/** How many replies back a list may be: people ask about the options before they pick one. */
const MOST_REPLIES_BACK = 3;
const LONGEST_BARE_PICK = 80;

/** The user picks from a list in the agent's reply. */
export function findPick(exchange: Exchange): Finding | undefined {
  if (exchange.work.length === 0) return undefined;
  const labels = pickedLabels(exchange);
  const takesAdvice = hasCue(exchange.passage, (pack) => pack.choices.recommended);
  if (labels.length === 0 && !takesAdvice && !mayNameOption(exchange)) return undefined;
  if (hasCue(exchange.passage, (pack) => pack.decisions.enquiry)) return undefined;
  const list = latestList(
    exchange,
    labels.length > 0 && exchange.turn.text.length <= LONGEST_BARE_PICK ? MOST_REPLIES_BACK : 1,
  );
  if (!list || (labels.length > 0 && !pointsAt(list.options, labels, exchange))) return undefined;
  const { reply, options, closing } = list;
  const unlabelled = takesAdvice ? optionAdvised(options) : optionNamed(options, exchange.subject);
  const chosen = labels.length > 0 ? optionsLabelled(options, labels) : unlabelled;
  const [first] = chosen;
  if (!first || chosen.every(isRoutineStep)) return undefined;
  const above = questionAbove(reply.text, options);
  const asked = above ?? closing.sentences.findLast(asksWhich);
  return {
    exchange,
    attribution: 'user-directed',
    ...titledBy(titlesOfPick(chosen, asked), exchange),
    isChoice: true,
    quote: quotation(exchange.turn, exchange.turn.text),
    gist: [asked ?? '', ...chosen.map(({ name }) => name), ...exchange.passage.sentences].join('\n'),
    choice: quotation(reply, first.line),
    context: asked === undefined ? undefined : quotation(reply, asked),
    options: quotedOptions(reply, options, chosen),
  };
}

/** A bare "2" can only mean the list. In a longer message it may as well mean a point, an issue or another list. */
function pointsAt(options: readonly ListedOption[], labels: readonly string[], exchange: Exchange): boolean {
  const { turn, passage, closing } = exchange;
  if (turn.text.length <= LONGEST_BARE_PICK && !passage.sentences.some(isQuestion)) return true;
  const areOffered =
    options.some(({ isOffer }) => isOffer) || hasCue(closing, (pack) => pack.choices.whichOne);
  return areOffered && labels.every((label) => options.some((option) => option.label === label));
}

function titlesOfPick(chosen: readonly ListedOption[], question: string | undefined): TitleCandidate[] {
  const label = chosen.map(({ name }) => titleOfOption(name.replace(/^\+ /, ''))).join(' + ');
  const [only] = chosen.length === 1 ? chosen : [];
  const description = only?.line
    .slice(only.line.indexOf(only.name) + only.name.length)
    .replace(/^[\s*:：|]{0,8}(?:[(（][^)）]{1,24}[)）])?[\s*:：|—–-]{0,8}/, '')
    .replace(/^[(（][^)）]{1,120}[)）][\s*:：|—–-]{0,8}/, '')
    .split(' | ')[0];
  return titlesOfChoice({ question, label, description });
}

const mayNameOption = (exchange: Exchange): boolean =>
  exchange.turn.text.length <= 40 &&
  !exchange.isFiller &&
  exchange.followsQuestion &&
  ![question, prohibition, alternative].some((cue) => hasCue(exchange.passage, cue)) &&
  hasCue(exchange.closing, (pack) => pack.choices.whichOne);

function latestList(exchange: Exchange | undefined, depth: number): OfferedList | undefined {
  if (!exchange || depth === 0) return undefined;
  const { reply, closing } = exchange;
  const options = listedOptions(reply?.text ?? '');
  return reply && options.length > 0 ? { reply, options, closing } : latestList(exchange.previous, depth - 1);
}

type OfferedList = Pick<Exchange, 'closing'> & {
  reply: NonNullable<Exchange['reply']>;
  options: ListedOption[];
};

const asksWhich = (sentence: string): boolean =>
  isQuestionOfSubstance(sentence) && sentenceHas(sentence, (pack) => pack.choices.whichOne);

const isRoutineStep = ({ name }: ListedOption): boolean => isFiller(name);

function questionAbove(text: string, options: readonly ListedOption[]): string | undefined {
  const above = text
    .slice(0, text.indexOf(options[0]?.line ?? ''))
    .split('\n')
    .slice(0, -1);
  const lines = above.map((line) => line.trim()).filter((line) => line !== '' && !line.startsWith('- '));
  return findCue(passageOf(lines.slice(-3)), (pack) => pack.decisions.question)?.sentence;
}
