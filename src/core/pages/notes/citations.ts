import type { Sentence } from '../../analysis/refinement/prose';
import type { WorkRequest } from '../../analysis/work/requests';
import { maxBy } from '../../collections';
import { type Commit, shortHash } from '../../history/commit';
import { commitUrl } from '../../history/web-link';
import { countShared, keywords } from '../../language/meaning';
import type { PullRequest, TurnRef } from '../../session/session';
import { codeSpan, inline, webLink, wikilink } from '../../text/quote';
import { shorten } from '../../text/wording';
import type { Day } from '../../time/calendar';
import type { Evidence } from './evidence';

/** The ways in which a note points at its sources, as safe Markdown. */
export interface Citations {
  /** The time of a turn, with its date when that is not the note's. A link wherever the quest file exists. */
  readonly turn: (said: TurnRef & { readonly time: number }) => string;
  readonly commit: (commit: Commit) => string;
  readonly pullRequest: (request: PullRequest) => string;
  readonly when: (time: number) => string;
}

/** The address of a pull request comes from a transcript, so it may be anything. */
const PLAIN_ADDRESS = /^https:\/\/[\w.-]+\/[\w./~-]+$/;

export const addressOf = ({ url }: PullRequest): string | undefined =>
  PLAIN_ADDRESS.test(url) ? url : undefined;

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
    pullRequest(request) {
      const label = `Pull request ${request.number}`;
      const address = addressOf(request);
      return address ? webLink(label, address) : label;
    },
  };
}

const LONGEST_QUOTATION = 240;

export const quotation = (words: string, limit = LONGEST_QUOTATION): string =>
  `“${inline(shorten(words, limit))}”`;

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
export function asManyAsFit(all: readonly string[], limit: number): string {
  let text = '';
  for (const sentence of all) {
    if (text.length > limit / 3 && text.length + sentence.length >= limit) break;
    text = `${text} ${sentence}`.trim();
  }
  return text;
}

/** A model's sentences as one paragraph of safe Markdown. Each leads to its evidence, wherever the quest file exists. */
export function citedText(sentences: readonly Sentence[], questPath: string | undefined): string {
  return sentences
    .map(({ text, sources }) => {
      const links = sources.map(({ turn, label }) => (questPath ? wikilink(questPath, label, turn) : label));
      return `${inline(text)} (${links.join(', ')})`;
    })
    .join(' ');
}
