import type { WorkRequest } from '../../analysis/work/requests';
import { maxBy } from '../../collections';
import type { Change } from '../../history/change';
import { type Commit, shortHash } from '../../history/commit';
import { commitUrl } from '../../history/web-link';
import { countShared, keywords, overlap } from '../../language/meaning';
import type { TurnRef } from '../../session/session';
import { codeSpan, inline, webLink, wikilink } from '../../text/quote';
import { oneLine, sentences, shorten } from '../../text/wording';
import type { Day } from '../../time/calendar';
import type { Evidence } from './evidence';
import type { Step } from './themes';

/** The ways in which a note points at its sources, as safe Markdown. */
export interface Citations {
  /** The time of a turn, with its date when that is not the note's. A link wherever the quest file exists. */
  readonly turn: (said: TurnRef & { readonly time: number }) => string;
  readonly commit: (commit: Commit) => string;
  readonly when: (time: number) => string;
}

export function citationsFor({ calendar, sessions, history }: Evidence, day: Day): Citations {
  const when = (time: number) =>
    calendar.dayOf(time) === day
      ? calendar.clockOf(time)
      : `${calendar.dayOf(time)} ${calendar.clockOf(time)}`;
  return {
    when,
    turn({ session, turn, time }) {
      const path = sessions.get(session)?.questPath;
      return path ? wikilink(path, when(time), turn) : when(time);
    },
    commit(commit) {
      const hash = codeSpan(shortHash(commit.hash));
      const address = commitUrl(history, commit);
      return address ? webLink(hash, address) : hash;
    },
  };
}

const LONGEST_QUOTATION = 240;

export const quotation = (words: string, limit = LONGEST_QUOTATION): string =>
  `“${inline(shorten(words, limit))}”`;

const USUAL_EXPLANATION = 160;
/** Lists, trailers and Git's own remarks say what changed, or nothing; only prose says why. */
const NOT_PROSE =
  /^(?:[-*•#]|\d+[.)] |[\w-]{1,30}: |\W{0,9}Generated with|This reverts commit|\(cherry picked)/;
/** A squashed branch's message opens with the subject of its first commit. */
const SQUASHED_SUBJECT = /^\* .{1,200}\n\n/;

/** Why a step was taken: in the user's words, else in the commit message's, else in those of the agent's plan. */
export function reasonFor({ request, main }: Step, cite: Citations): string | undefined {
  if (request && request.kind !== 'plan') {
    const verb = request.kind === 'ask' ? 'asked' : 'said';
    return `You ${verb}: ${requestQuotation(request, main.words)} (${cite.turn(request)})`;
  }
  const explanation = explanationIn(main);
  if (explanation) return `Commit message: ${quotation(explanation)}`;
  return request?.sentences.length ? acceptedPlan(request, main.words) : undefined;
}

export function acceptedPlan(plan: WorkRequest, subject = plan.words): string {
  const label = 'The agent’s plan, which you accepted';
  return plan.sentences.length > 0 ? `${label}: ${requestQuotation(plan, subject)}` : label;
}

/** Whole sentences: the opening ones, unless a later run says more of the subject. */
export function requestQuotation({ sentences: all }: WorkRequest, subject: readonly string[] = []): string {
  const passages = all.map((_, start) => asManyAsFit(all.slice(start), LONGEST_QUOTATION));
  const best = maxBy(passages, (text, start) => {
    const named = countShared(keywords(shorten(text, LONGEST_QUOTATION)), subject);
    return named + (start === 0 ? 0.5 : 0);
  });
  return quotation(best ?? '');
}

/** A short lead-in is followed even by a sentence that has to be cut. */
function asManyAsFit(all: readonly string[], limit: number): string {
  let text = '';
  for (const sentence of all) {
    if (text.length > limit / 3 && text.length + sentence.length >= limit) break;
    text = `${text} ${sentence}`.trim();
  }
  return text;
}

/** The opening of a commit's message, unless it only says the subject again. */
function explanationIn({ commit, words }: Change): string | undefined {
  const message = commit.body.slice(0, 2000).trim();
  const [lead = ''] = SQUASHED_SUBJECT.exec(message) ?? [];
  const body = overlap(keywords(lead), words) >= 0.5 ? message.slice(lead.length) : message;
  const [paragraph = ''] = body.split(/\n\s*\n|\n(?= *[-*•] )/);
  if (NOT_PROSE.test(paragraph) || paragraph.endsWith(':')) return undefined;
  const text = asManyAsFit(sentences(oneLine(paragraph)), USUAL_EXPLANATION);
  return keywords(text).filter((word) => !words.includes(word)).length >= 3 ? text : undefined;
}
