// A long message deals with several matters, and so do the turns around it. A page must not splice them.
import { countShared, keywords } from '../../language/meaning';
import type { Decision, Quotation } from './decision';

type Quoted = Pick<Decision, 'title' | 'quote' | 'context' | 'choice' | 'options' | 'reply' | 'result'>;

/** Drops the quotations that are not on the subject of the title and the deciding words. */
export function withoutStrays<Found extends Quoted>(decision: Found): Found {
  const { title, quote, context, choice, options, reply, result } = decision;
  const subject = keywords([title, choice?.text, quote.text].join('\n'));
  const sharing = (least: number, words?: Quotation) =>
    words && countShared(keywords(words.text), subject) >= least ? words : undefined;
  // "2" has no word in common with the question that it answers.
  const isAnswer = options.length > 0 || choice !== undefined;
  return {
    ...decision,
    context: isAnswer ? context : sharing(1, context),
    reply: sharing(2, reply),
    result: sharing(1, result),
  };
}

/** The question and options around the rules' quotation are not those of other words that a model has quoted. */
export function requoted(decision: Decision, quote: Quotation | undefined): Decision {
  if (!quote) return decision;
  const ours = decision.quote.text;
  return ours.includes(quote.text) || quote.text.includes(ours)
    ? { ...decision, quote }
    : { ...decision, quote, context: undefined, choice: undefined, options: [] };
}
