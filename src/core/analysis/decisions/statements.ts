import { hasCue } from '../../language/cues';
import { keywords, overlap } from '../../language/meaning';
import { isQuestion } from '../../language/prose';
import type { Exchange } from '../conversation/exchange';
import { alternative, type WeighedSentence, weighWording, type Wording } from '../conversation/wording';
import { planTitle } from '../work/plans';
import { proposalIn } from './answers';
import type { Decision } from './decision';
import { type Finding, planQuotation, quotation } from './finding';
import { attributionOf } from './judgement';
import { listedOptions, optionNamed, quotedOptions } from './options';
import { stanceOf } from './reversals';
import { titledBy, titlesInWords } from './title-rating';

const SHORT_MESSAGE = 300;

/** What a message decides in the user's own words, given that it decides something. */
export function statementIn(exchange: Exchange): Finding {
  const wording = weighWording(exchange.passage);
  const deciding = decidingSentences(wording);
  const { name, titles } = titledBy(titlesInWords(exchange.passage), exchange);
  const sentence = name.sentence?.text ?? exchange.turn.text;
  const attribution = attributionOf(exchange);
  return {
    exchange,
    attribution,
    name,
    titles,
    quote: quotation(exchange.turn, spanOf(exchange.turn.text, deciding, sentence)),
    gist: gistOf(wording.sentences.filter((other) => deciding.includes(other) || other.text === sentence)),
    options:
      attribution === 'user-rejected'
        ? turnedDown(exchange, name.title)
        : optionsAnswered(exchange, name.title),
  };
}

const gistOf = (sentences: readonly WeighedSentence[]): string =>
  sentences.map(({ text }) => text).join('\n');

function decidingSentences({ sentences }: Wording): readonly WeighedSentence[] {
  const weighty = sentences.filter(({ weight }) => weight > 0);
  return weighty.length > 0 ? weighty : sentences;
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
function turnedDown(exchange: Exchange, title: string): Decision['options'] {
  const { work, reply, passage, subject } = exchange;
  const saysNo = hasCue(passage, (pack) => pack.corrections.denial);
  const last = work.at(-1);
  const heading = planTitle(last?.calls.find(({ kind }) => kind === 'plan')?.input ?? '');
  // Most who reject a plan mean one point of it, and name that.
  const meansAll = (saysNo || hasCue(passage, alternative)) && stanceOf(title).givenUp.length === 0;
  if (last && heading) return meansAll ? [{ ...planQuotation(last, heading), chosen: false }] : [];
  const proposal = proposalIn(exchange);
  if (!reply || proposal === undefined) return [];
  // An offer of a next step may be passed over in silence, which does not turn it down.
  const isAnswered = saysNo || overlap(subject, keywords(proposal)) > 0;
  return isAnswered ? [{ ...quotation(reply, proposal), chosen: false }] : [];
}
