import { anyOf, passageOf, sentenceHas, withoutCue } from '../../language/cues';
import { countShared, keywords, type Status, statusOf } from '../../language/meaning';
import { isQuestion, ownSentences } from '../../language/prose';
import { callsIn, editedFiles, hasEdited } from '../../session/calls';
import type { Turn, TurnRef } from '../../session/session';
import { shorten } from '../../text/wording';
import type { Episode } from './episodes';
import { namesSubject } from './last-words';

/** A sentence of the user's on how the work stands. */
export interface StatusRemark extends TurnRef {
  readonly kind: keyof Status;
  readonly time: number;
  readonly text: string;
  readonly words: readonly string[];
}

const LONGEST_REMARK = 240;
/** In a longer message, what follows the first paragraph was most likely pasted. */
const TYPED_LINES = 8;
/** How many of the user's next requests are searched for work on an issue. Commits are searched without limit. */
const REQUESTS_SEARCHED = 20;
/** The longest reply that only takes note. */
const LONGEST_ACKNOWLEDGEMENT = 80;
const MOST_PUT_OFF_WORDS = 4;
const MOST_PUT_OFF_SENTENCES = 3;

/** What a session's user said is broken or unfinished and the session did not mend, and what they said works. */
export function remarksOf(session: string, turns: readonly Turn[], episodes: readonly Episode[]) {
  const remarks = turns.flatMap((turn) => (turn.role === 'user' ? remarksIn(session, turn) : []));
  const resolvedRemarks = remarks.filter(({ kind }) => kind === 'resolved');
  const places = new Map(episodes.map(({ opening }, index) => [opening.id, index]));

  const isOpen = (issue: StatusRemark) => {
    const place = places.get(issue.turn);
    const later = place === undefined ? [] : episodes.slice(place, place + REQUESTS_SEARCHED);
    const [own] = later;
    if (!own || !namesItsSubject(issue) || isRequest(issue, own)) return false;
    const isLastWord = own.opening === turns.at(-1) && turns.at(-2)?.role === 'agent';
    const isUnanswered = isBrushedOff(own) || (issue.kind === 'problems' ? isLastWord : isPutOff(issue, own));
    return isUnanswered && !isWorkedOn(issue, later) && !isCalledOff(issue, later, resolvedRemarks);
  };
  return {
    issues: remarks.filter((remark) => remark.kind !== 'resolved' && isOpen(remark)),
    resolvedRemarks,
  };
}

const trouble = anyOf(
  (pack) => pack.status.problem,
  (pack) => pack.status.notDone,
);

const subjectOf = ({ text }: StatusRemark): string[] => keywords(withoutCue(passageOf([text]), trouble));

/** "It is not working" tells a later reader nothing. */
const namesItsSubject = (issue: StatusRemark): boolean =>
  subjectOf(issue).length >= (issue.kind === 'problems' ? 2 : 1) && namesSubject(issue.text, 1);

const order = anyOf(
  ({ decisions }) => decisions.request,
  ({ decisions }) => decisions.errand,
);

/** An order may be worded with "fails" or "later". And where one sentence alone set the agent to work, it was one. */
const isRequest = ({ text }: StatusRemark, own: Episode): boolean =>
  sentenceHas(text, order) || (ownSentences(own.opening.text).length === 1 && hasResult(own));

/** A problem that the agent looked into or explained has had its answer. */
const isBrushedOff = ({ replies }: Episode): boolean =>
  replies.length > 0 &&
  replies.every(({ calls, text }) => calls.length === 0 && text.length <= LONGEST_ACKNOWLEDGEMENT);

/** In a longer sentence or message, "later" and "not yet" are mostly part of an order. */
const isPutOff = (issue: StatusRemark, { opening }: Episode): boolean =>
  subjectOf(issue).length <= MOST_PUT_OFF_WORDS &&
  ownSentences(opening.text).length <= MOST_PUT_OFF_SENTENCES;

function remarksIn(session: string, { id, time, text }: Turn): StatusRemark[] {
  const status = statusOf(
    text.split('\n', TYPED_LINES + 1).length > TYPED_LINES ? firstParagraph(text) : text,
  );
  const said = (kind: keyof Status): StatusRemark[] =>
    status[kind]
      .filter((sentence) => !isQuestion(sentence))
      .map((sentence) => shorten(sentence, LONGEST_REMARK))
      .map((sentence) => ({ session, turn: id, kind, time, text: sentence, words: keywords(sentence) }));
  // A problem that the user puts off in the same breath was not handed to the agent.
  const kind = status.notDone.length > 0 ? 'notDone' : 'problems';
  const problems = said('problems').map((remark): StatusRemark => ({ ...remark, kind }));
  // Alone, one word names the work, as in "Pagination is not done yet". Beside a problem, few words only put that off.
  const fewestWords = problems.length > 0 ? problems.length + 2 : 1;
  const notDone = said('notDone').filter(({ words }) => words.length >= fewestWords);
  return [...problems, ...notDone, ...said('resolved')];
}

const firstParagraph = (text: string): string =>
  text
    .trimStart()
    .split(/\n *\n|:\\?\n/, 1)
    .join('');

/** `episodes` start with the one in which the issue was named. */
function isWorkedOn(issue: StatusRemark, episodes: readonly Episode[]): boolean {
  const answer = episodes.findIndex(({ replies }) => replies.length > 0);
  return episodes.some((episode, index) => {
    const asked = index > 0 ? keywords(episode.opening.text) : [];
    const report = episode.replies.at(-1)?.text ?? '';
    if (issue.kind === 'notDone') {
      const done = statusOf(report).notDone.length > 0 ? [] : keywords(report);
      return hasResult(episode) && isSameSubject(issue.words, [...asked, ...done]);
    }

    // The user who moves on after the agent has looked into a problem is done with it.
    const isLeftBehind =
      index === answer && index < episodes.length - 1 && callsIn(episode.replies).length > 0;
    if (!hasResult(episode) && !isLeftBehind) return false;
    const told = [episode.replies[0]?.text ?? '', report, ...editedFiles(episode.replies)];
    const words = [...asked, ...told.flatMap((text) => keywords(text))];
    if (index > answer + 1) return isSameSubject(issue.words, words);
    return issue.words.length < 3 || issue.words.some((word) => words.includes(word));
  });
}

function hasResult(episode: Episode): boolean {
  const changesSomething = callsIn(episode.replies).some(
    (call) => hasEdited(call) || call.commits?.length || call.kind === 'plan',
  );
  return changesSomething || statusOf(episode.replies.at(-1)?.text ?? '').resolved.length > 0;
}

/** A bare "works now" speaks of the problem that was just being discussed. */
function isCalledOff(
  issue: StatusRemark,
  episodes: readonly Episode[],
  resolvedRemarks: readonly StatusRemark[],
): boolean {
  const soon = episodes[3]?.opening.time ?? Infinity;
  return (
    issue.kind === 'problems' &&
    resolvedRemarks.some(({ time, words }) => {
      const isAboutIt = words.length < 2 || words.some((word) => issue.words.includes(word));
      return time > issue.time && time <= soon && isAboutIt;
    })
  );
}

export function isSameSubject(a: readonly string[], b: readonly string[]): boolean {
  const shared = countShared(a, b);
  const fewest = Math.min(a.length, b.length);
  return shared >= 2 ? shared >= fewest / 3 : shared === 1 && fewest === 1;
}
