import { maxBy } from '../../collections';
import { hasCue } from '../../language/cues';
import { keywords, overlap } from '../../language/meaning';
import { isQuestion } from '../../language/prose';
import type { Exchange } from '../conversation/exchange';
import { titleOf, titlesIn } from '../conversation/title';
import { type WeighedSentence, weighWording, type Wording } from '../conversation/wording';
import { proposalIn } from './answers';
import type { Decision } from './decision';
import { type Finding, planQuotation, quotation } from './finding';
import { attributionOf } from './judgement';
import { meritOf } from './naming';
import { listedOptions, optionNamed, quotedOptions } from './options';
import { stanceOf } from './reversals';

const SHORT_MESSAGE = 300;

/** What a message decides in the user's own words, given that it decides something. */
export function statementIn(exchange: Exchange): Finding {
  const wording = weighWording(exchange.passage);
  const deciding = decidingSentences(wording);
  const { sentence, title } = clearestOf(exchange, wording);
  const attribution = attributionOf(exchange);
  return {
    exchange,
    attribution,
    title,
    titleBy: 'user',
    quote: quotation(exchange.turn, spanOf(exchange.turn.text, deciding, sentence)),
    gist: gistOf(wording.sentences.filter((other) => deciding.includes(other) || other.text === sentence)),
    options: attribution === 'user-rejected' ? turnedDown(exchange) : optionsAnswered(exchange, title),
    reasons: [],
  };
}

const gistOf = (sentences: readonly WeighedSentence[]): string =>
  sentences.map(({ text }) => text).join('\n');

function decidingSentences({ sentences }: Wording): readonly WeighedSentence[] {
  const weighty = sentences.filter(({ weight }) => weight > 0);
  return weighty.length > 0 ? weighty : sentences;
}

/** The best title in a message, and its sentence. Early sentences and those that decide most are preferred. */
function clearestOf(exchange: Exchange, { sentences }: Wording): { sentence: string; title: string } {
  const candidates = sentences.flatMap(({ text, weight, isDirective }, index) =>
    titlesIn(text).map((title) => ({
      sentence: text,
      title,
      merit: meritOf(title, exchange) + Math.min(weight, 4) * 0.4 + (isDirective ? 0.5 : 0) - index * 0.15,
    })),
  );
  const sentence = sentences[0]?.text ?? exchange.turn.text;
  return maxBy(candidates, ({ merit }) => merit) ?? { sentence, title: titleOf(sentence) };
}

/** A short message whole; of a long one, the deciding sentences if they are close together, else the chief one. */
function spanOf(text: string, deciding: readonly WeighedSentence[], chief: string): string {
  if (text.length <= SHORT_MESSAGE) return text;
  const first = deciding[0]?.text ?? chief;
  const last = deciding.at(-1)?.text ?? chief;
  const span = text.slice(text.indexOf(first), text.lastIndexOf(last) + last.length);
  return span.length <= SHORT_MESSAGE * 1.5 && span.includes(chief) ? span : chief;
}

/** The options that the agent had listed, when the user's own words take up one of them. */
function optionsAnswered({ reply, followsQuestion }: Exchange, title: string): Decision['options'] {
  if (!reply || !followsQuestion) return [];
  const options = listedOptions(reply.text);
  // A list of questions is no list of options.
  if (options.some(({ line }) => isQuestion(line))) return [];
  const chosen = optionNamed(options, stanceOf(title).adopted);
  return chosen.length > 0 ? quotedOptions(reply, options, chosen) : [];
}

/** The plan or proposal that the user said no to. */
function turnedDown(exchange: Exchange): Decision['options'] {
  const { work, reply, passage, subject } = exchange;
  const last = work.at(-1);
  const plan = last?.calls.find(({ kind }) => kind === 'plan')?.input;
  const heading = plan && /^#{1,3} +(\S.*)/m.exec(plan)?.[1];
  if (last && heading) return [{ ...planQuotation(last, heading), chosen: false }];
  const proposal = proposalIn(exchange);
  if (!reply || proposal === undefined) return [];
  // An offer of a next step may be passed over in silence, which does not turn it down.
  const isAnswered =
    hasCue(passage, (pack) => pack.corrections.denial) || overlap(subject, keywords(proposal)) > 0;
  return isAnswered ? [{ ...quotation(reply, proposal), chosen: false }] : [];
}
