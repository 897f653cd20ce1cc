// How well some words would serve as a decision's title. After a change to the features, run `npm run train`.
import { maxBy, memoizeWeak } from '../../collections';
import { type Passage, passageOf } from '../../language/cues';
import { isOrder } from '../../language/english-grammar';
import { countShared, keywords } from '../../language/meaning';
import { isQuestion } from '../../language/prose';
import { namesCode, technologiesIn } from '../../language/technologies';
import { editedFiles } from '../../session/calls';
import { faultsOf, statesChoice, substanceOf, width } from '../conversation/clarity';
import { type Exchange, repliesTo, REPLY_OPENING } from '../conversation/exchange';
import { phrasesIn } from '../conversation/features';
import { titlesIn } from '../conversation/title';
import { type WeighedSentence, weighWording } from '../conversation/wording';
import { chancesOf, namesThatHold, type Sample, termsOf, THRESHOLDS } from '../weights/model';
import type { Decision } from './decision';

/** Words from the evidence that could be the title. */
export interface TitleCandidate extends Pick<Decision, 'title' | 'titleBy'> {
  /** Where it is from and how it was put together. Each is a feature of its own. */
  readonly form: string;
  /** The user's sentence that it was cut from. */
  readonly sentence?: WeighedSentence;
  /** The agent's question that it answers. */
  readonly question?: string;
}

export interface RatedTitle extends TitleCandidate, Pick<Decision, 'standsAlone'> {
  readonly merit: number;
}

/** A rough title names the decision, but needs the conversation. */
const WORTH = { rough: 0.4, dangling: 0.4 };

/** One from each clause at which the point of one of the user's sentences may start. */
export const titlesInWords = (passage: Passage): TitleCandidate[] =>
  weighWording(passage).sentences.flatMap((sentence) =>
    titlesIn(sentence.text).map((title, clause) => ({
      title,
      titleBy: 'user',
      form: clause === 0 ? 'the start of a sentence' : 'a later clause',
      sentence,
    })),
  );

export function bestOf(candidates: readonly TitleCandidate[], exchange: Exchange): RatedTitle | undefined {
  const rated = candidates.map((candidate) => {
    const { good, rough } = chancesOf('title', titleSampleOf(candidate, exchange));
    const faults = faultsOf(candidate.title);
    const standsAlone = faults.length === 0 && good >= THRESHOLDS.title;
    // Words that point elsewhere give way to most that name their subject.
    const worth = (good + rough * WORTH.rough) * (faults.includes('dangling') ? WORTH.dangling : 1);
    const merit = Number(standsAlone) + worth;
    return { ...candidate, standsAlone, merit };
  });
  return maxBy(rated, ({ merit }) => merit);
}

/** For words that must have a title, however poor. */
export const titledBy = (titles: readonly TitleCandidate[], exchange: Exchange) => ({
  titles,
  name: bestOf(titles, exchange) ?? UNTITLED,
});

const UNTITLED: RatedTitle = { title: '', titleBy: 'user', form: '', standsAlone: false, merit: 0 };

export const titleSampleOf = (candidate: TitleCandidate, exchange: Exchange): Sample => ({
  features: [
    `is ${candidate.form}`,
    ...wordingOf(candidate),
    ...placeOf(candidate, exchange),
    ...echoesOf(candidate, exchange),
  ],
  terms: termsOf(candidate.title),
});

/** `atLeast('words', 5, [3, 6])` gives "3 or more words". */
const atLeast = (name: string, amount: number, steps: readonly number[]): string[] =>
  steps.filter((step) => amount >= step).map((step) => `has ${step} or more ${name}`);

function wordingOf({ title, titleBy }: TitleCandidate): string[] {
  const passage = passageOf([title]);
  const [heading = '', choice] = title.split(': ');
  const faults = faultsOf(title);
  const isChoice = statesChoice(title);
  return [
    ...faults.map((fault) => `has a fault: ${fault}`),
    ...atLeast('content words', substanceOf(title), [3, 4, 5, 6, 8, 10]),
    ...atLeast('columns', width(title), [25, 40, 60, 85]),
    ...(choice ? atLeast('content words before the colon', substanceOf(heading), [1, 2, 3, 5]) : []),
    ...(choice ? atLeast('content words after the colon', substanceOf(choice), [1, 2, 3]) : []),
    ...phrasesIn(passage),
    ...weighWording(passage).reasons.map(({ cue }) => cue),
    ...namesThatHold({
      'has no fault': faults.length === 0,
      'states a choice': isChoice,
      'states a choice in the user’s words': isChoice && titleBy === 'user',
      'is an order': isOrder(title),
      'has several clauses': /[,;，、]| [—–-] /.test(title),
      'has several colons': title.split(': ').length > 2,
      'has a symbol or a number for a word': /[→+=<>§]|\b\d/.test(title),
      'names code': namesCode(title),
      'names a technology': technologiesIn(title).length > 0,
      'is in Korean, Japanese or Chinese': width(title) > title.length,
    }),
  ];
}

function placeOf({ title, sentence }: TitleCandidate, exchange: Exchange): string[] {
  if (!sentence) return [];
  const { sentences } = weighWording(exchange.passage);
  const words = keywords(sentence.text);
  return [
    ...atLeast('weight in its sentence', sentence.weight, [1, 2, 4]),
    ...atLeast('sentences around it', sentences.length - 1, [1, 3, 6]),
    ...atLeast('tenths of its sentence', 10 * shareOf(words, keywords(title)), [4, 7, 10]),
    ...namesThatHold({
      'is from the first sentence': sentence.text === sentences[0]?.text,
      'is from the sentence that decides most': sentences.every(({ weight }) => weight <= sentence.weight),
      'is from an order': sentence.isDirective,
      'is from a question': isQuestion(sentence.text),
      'is from a message that ends with a question': isQuestion(sentences.at(-1)?.text ?? ''),
      'is from a message that is mostly pasted':
        exchange.turn.text.length > 100 + 2 * exchange.passage.sentences.join(' ').length,
    }),
  ];
}

/** A good title holds the words that the user, the agent and the edits all dwell on. */
function echoesOf({ title, titleBy, question = '' }: TitleCandidate, exchange: Exchange): string[] {
  const words = keywords(title);
  const { echoed, edited } = aftermathOf(exchange);
  const whose = titleBy === 'user' ? 'own' : question ? 'offered' : 'borrowed';
  return [
    ...atLeast(`${whose} words of the message`, countShared(words, exchange.subject), [2, 3, 5]),
    ...atLeast(`tenths of the message, ${whose}`, 10 * shareOf(exchange.subject, words), [2, 4, 7]),
    ...atLeast(`tenths ${whose} from the message`, 10 * shareOf(words, exchange.subject), [3, 5, 8]),
    ...atLeast('words that the agent took up', countShared(words, echoed), [1, 2, 4]),
    ...atLeast('tenths of what the agent took up', 10 * shareOf(echoed, words), [3, 6]),
    ...atLeast('words of the question', countShared(words, keywords(question)), [1, 2, 4]),
    ...atLeast('words of the edited paths', countShared(words, edited), [1, 2]),
  ];
}

/** How much of `part` is in `whole`. */
const shareOf = (part: readonly string[], whole: readonly string[]): number =>
  countShared(part, whole) / (part.length || 1);

const aftermathOf = memoizeWeak((exchange: Exchange) => {
  const openings = repliesTo(exchange).map(({ text }) => text.slice(0, REPLY_OPENING));
  const heard = keywords(openings.join('\n'));
  return {
    echoed: exchange.subject.filter((word) => heard.includes(word)),
    edited: keywords([...new Set(editedFiles(exchange.response))].join(' ')),
  };
});
