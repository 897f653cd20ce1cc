import type { WorkRequest } from '../../analysis/work/requests';
import type { Change } from '../../history/change';
import { isGitsSquash } from '../../history/subject';
import { anyOf, sentenceHas } from '../../language/cues';
import { keywords, overlap } from '../../language/meaning';
import { oneLine, sentences } from '../../text/wording';
import { acceptedPlan, asManyAsFit, type Citations, quotation, requestQuotation } from './citations';
import type { Item } from './view';

/** A request of up to this many keywords says what to do, and hardly why. */
const BARE_REQUEST = 8;
const USUAL_EXPLANATION = 200;
const SEARCHED_PARAGRAPHS = 3;
/** Lists, trailers and Git's own remarks say what changed, or nothing; only prose says why. */
const NOT_PROSE =
  /^(?:[-*•#|`]|\d+[.)] |[\w-]{1,30}: |\W{0,9}Generated with|This reverts commit|\(cherry picked)/;
/** A squashed branch's message opens with the subject of its first commit. */
const SQUASHED_SUBJECT = /^\* .{1,200}\n\n/;
/** A message tells the change in the present, and what was wrong before it in the past. */
const STATE_BEFORE = /\b(?:was|were|had|previously|used to|caus(?:ed|ing)|could|would|until now)\b/i;

const saysWhy = anyOf(
  (pack) => pack.decisions.reason,
  (pack) => pack.status.problem,
);

/** Why a commit was made: in the user's words, else in its message's, else in those of the agent's plan. */
export function reasonsForCommit(
  change: Change,
  request: WorkRequest | undefined,
  subject: readonly string[],
  cite: Citations,
): Pick<Item, 'reason' | 'explanation'> {
  const passages = passagesIn(change);
  const why = passages.find((text) => STATE_BEFORE.test(text) || sentenceHas(text, saysWhy));
  const fromMessage = (text: string | undefined) => (text ? `Commit message: ${quotation(text)}` : '');
  if (request && request.kind !== 'plan') {
    const verb = request.kind === 'ask' ? 'asked' : 'said';
    return {
      reason: `You ${verb}: ${requestQuotation(request, subject)} (${cite.turn(request)})`,
      explanation: fromMessage(why ?? (request.words.length <= BARE_REQUEST ? passages[0] : undefined)),
    };
  }
  const fromPlan = request?.sentences.length ? acceptedPlan(request, subject) : '';
  return { reason: fromMessage(why ?? passages[0]) || fromPlan, explanation: '' };
}

/** The openings of the first paragraphs of a commit's message, unless they only say the subject again. */
function passagesIn({ commit, words }: Change): string[] {
  const message = isGitsSquash(commit) ? '' : commit.body.slice(0, 2000).trim();
  const [lead = ''] = SQUASHED_SUBJECT.exec(message) ?? [];
  const body = overlap(keywords(lead), words) >= 0.5 ? message.slice(lead.length) : message;
  const paragraphs = body.split(/\n\s*\n|\n(?= *[-*•] )/, SEARCHED_PARAGRAPHS);
  // What follows a list belongs to its last item.
  const end = paragraphs.findIndex(
    (paragraph) => NOT_PROSE.test(paragraph.trim()) || paragraph.endsWith(':'),
  );
  return paragraphs
    .slice(0, end < 0 ? undefined : end)
    .map((paragraph) => asManyAsFit(sentences(oneLine(paragraph)), USUAL_EXPLANATION))
    .filter((text) => keywords(text).filter((word) => !words.includes(word)).length >= 3);
}
