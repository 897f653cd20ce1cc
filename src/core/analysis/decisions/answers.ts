import { maxBy } from '../../collections';
import {
  findCue,
  findCues,
  hasCue,
  type Passage,
  passageOf,
  readPassage,
  withoutCue,
} from '../../language/cues';
import { keywords } from '../../language/meaning';
import type { Question } from '../../session/session';
import type { Exchange } from '../conversation/exchange';
import { titleOf } from '../conversation/title';
import { titlesOfChoice } from './choice-title';
import type { Quotation } from './decision';
import { type Finding, quotation } from './finding';
import { type TitleCandidate, titledBy, titlesInWords } from './title-rating';

/** A typed answer this short names an option of the user's own. A longer one is read as a message. */
const LONGEST_LABEL = 40;

/** The user answers questions that the agent put with options. The one that gives the best title leads. */
export function findAnswer(exchange: Exchange): Finding | undefined {
  const { turn } = exchange;
  const settled = (turn.questions ?? []).filter(isOfSubstance);
  const titled = settled.map((asked) => ({ asked, ...titledBy(titlesOfAnswer(asked), exchange) }));
  const { asked: lead, name } = maxBy(titled, (each) => each.name.merit) ?? {};
  if (!lead || !name) return undefined;
  const agents = (words: string): Quotation => ({ ...quotation(turn, words), speaker: 'agent' });
  const chosen = chosenIn(lead);
  const description = chosen[0]?.description;
  return {
    exchange,
    attribution: 'user-directed',
    name,
    titles: titled.flatMap(({ titles }) => titles),
    // Several ticks say how much to do, not how.
    isChoice:
      chosen.length === 1 || (chosen.length === 0 && lead.answer.length <= LONGEST_LABEL) || undefined,
    quote: quotation(turn, lead.answer),
    gist: settled.map(({ question, answer }) => `${question}\n${answer}`).join('\n'),
    choice: description ? agents(description) : undefined,
    context: agents(lead.question),
    options: lead.options.map((option) => ({ ...agents(option.label), chosen: chosen.includes(option) })),
  };
}

function titlesOfAnswer(asked: Question): TitleCandidate[] {
  const { question, header, answer, notes } = asked;
  const chosen = chosenIn(asked);
  if (chosen.length > 0)
    return titlesOfChoice({ question, header, label: answer, description: chosen[0]?.description });
  const typed = notes ?? answer;
  if (typed.length <= LONGEST_LABEL)
    return titlesOfChoice({ question, header, label: titleOf(typed) }, 'user');
  return titlesInWords(readPassage(typed));
}

function chosenIn({ options, answer }: Question): Question['options'] {
  const exact = options.filter(({ label }) => label === answer);
  return exact.length > 0 ? exact : options.filter(({ label }) => `, ${answer}, `.includes(`, ${label}, `));
}

function isOfSubstance(asked: Question): boolean {
  const answer = readPassage(asked.answer);
  const question = readPassage(asked.question);
  const isTyped = chosenIn(asked).length === 0;
  return !(
    answer.sentences.length === 0 ||
    hasCue(answer, (pack) => pack.choices.delegation) ||
    hasCue(answer, (pack) => pack.choices.procedure) ||
    hasCue(question, (pack) => pack.choices.procedure) ||
    (isTyped && hasCue(answer, (pack) => pack.decisions.enquiry))
  );
}

/** The user only says yes to something specific that the agent proposed. */
export function findApproval(exchange: Exchange): Finding | undefined {
  const { turn, passage, reply } = exchange;
  if (!reply || !exchange.isFiller || !hasCue(passage, (pack) => pack.conversation.approval)) {
    return undefined;
  }
  const proposal = proposalIn(exchange);
  if (proposal === undefined) return undefined;
  return {
    exchange,
    attribution: 'claude-proposed',
    ...titledBy([{ title: titleOf(proposal), titleBy: 'agent', form: 'a proposal' }], exchange),
    isChoice: true,
    quote: quotation(turn, turn.text),
    gist: proposal,
    choice: quotation(reply, proposal),
    options: [],
  };
}

/** The sentence in which the agent offered something specific. "Shall I do that?" points to its advice. */
export function proposalIn({ closing, reply }: Exchange): string | undefined {
  const offer = findCue(closing, (pack) => pack.choices.offer)?.sentence;
  if (offer !== undefined && isRoutine(passageOf([offer]))) return undefined;
  if (offer !== undefined && isSpecific(offer)) return offer;
  if (offer === undefined && !hasCue(closing, (pack) => pack.choices.advice)) return undefined;
  const advice = findCues(readPassage(reply?.text ?? ''), (pack) => pack.choices.advice);
  return advice.map(({ sentence }) => sentence).findLast(isSpecific);
}

const isSpecific = (sentence: string): boolean =>
  keywords(withoutCue(passageOf([sentence]), (pack) => pack.choices.offer)).length >= 3;

const isRoutine = (offer: Passage): boolean =>
  hasCue(passageOf(offer.sentences.map(titleOf)), (pack) => pack.decisions.errand);
