import { anyOf, hasCue, passageOf } from '../../language/cues';
import { countShared, keywords, sharedKeywords } from '../../language/meaning';
import { isQuestion, ownSentences } from '../../language/prose';
import { callsIn, commitsIn, editedFiles, firstReportOfEdits, liveTurns } from '../../session/calls';
import type { AgentTurn, Session, SessionCommit } from '../../session/session';
import { type Exchange, exchangesOf } from '../conversation/exchange';
import type { Decision, Quotation } from './decision';
import { quotation } from './finding';
import { changesBack, isMostlyIn, lineChangesIn, returnedTo, stanceOf } from './reversals';

type Outcome = Pick<Decision, 'files' | 'commits' | 'result' | 'lineChanges' | 'undone'>;

/** Facts must stay small, and a change that is taken back line by line is seldom a large one. */
const MOST_LINES = 60;
const FEW_COMMITS = 2;
const FEW_WORDS = 4;

/** The agent's turns that carried a decision out, through any "go on" and "commit" that decide nothing. */
export function workAfter(exchange: Exchange, decided?: ReadonlySet<Exchange>): AgentTurn[] {
  // After a message that was queued, the agent may well go on with what it was doing.
  if (exchange.turn.via === 'queued' && !isTakenUp(exchange)) return [];
  const turns = [...exchange.response];
  for (let { next } = exchange; next?.isFiller && !decided?.has(next); next = next.next) {
    turns.push(...next.response);
  }
  return turns.filter(({ abandoned }) => !abandoned);
}

const isTakenUp = ({ reaction, subject }: Exchange): boolean =>
  countShared(keywords(reaction.sentences.join(' ')), subject) >= (subject.length > FEW_WORDS ? 2 : 1);

/** `gist` holds the words of the decision. A report is left out once the edits that it tells of are gone. */
export function outcomeOf(session: Session, work: readonly AgentTurn[], gist: string): Outcome {
  const files = [...new Set(editedFiles(work))];
  const commits = commitsOn(gist, commitsIn(work));
  const last = work.at(-1);
  if (files.length === 0 || !last) return { files, commits };

  const calls = callsIn(work);
  const made = lineChangesIn(calls);
  const targets = new Set(calls.map(({ target }) => target));
  const afterwards = callsIn(liveTurns(session).filter(({ time }) => time > last.time));
  const later = lineChangesIn(afterwards.filter(({ target }) => targets.has(target)));
  const undone = changesBack(later, made) || isOrderedBack(session, last.time, files, gist) || undefined;
  const isGone = undone ?? isMostlyIn(made.added, later.removed);
  const isSmall = made.added.length + made.removed.length <= MOST_LINES;
  return {
    files,
    commits,
    result: isGone ? undefined : reportIn(work, gist),
    lineChanges: isSmall ? made : undefined,
    undone,
  };
}

/** The user later asked for what was given up, and the same files were edited. The old lines seldom return letter for letter. */
function isOrderedBack(session: Session, since: number, files: readonly string[], gist: string): boolean {
  // Only names: without spaces between words, the cue takes in the sentence's subject too.
  const givenUp = stanceOf(gist).givenUp.filter((word) => /^[a-z]/.test(word));
  return (
    givenUp.length > 0 &&
    exchangesOf(session).some(
      ({ turn, response, subject, passage }) =>
        turn.time > since &&
        !turn.abandoned &&
        countShared(subject, givenUp) > 0 &&
        countShared(editedFiles(response), files) > 0 &&
        countShared(
          returnedTo(passage.sentences.filter((sentence) => !isQuestion(sentence)).join('\n')),
          givenUp,
        ) > 0,
    )
  );
}

/** Of many commits, most are about the rest of the task. */
function commitsOn(gist: string, made: SessionCommit[]): SessionCommit[] {
  if (made.length <= FEW_COMMITS) return made;
  return made.filter(({ subject }) => sharedKeywords(subject, gist) > 0);
}

/** The sentence in which the agent reported what now holds of the subject. */
function reportIn(work: readonly AgentTurn[], gist: string): Quotation | undefined {
  const report = firstReportOfEdits(work);
  if (!report) return undefined;
  const subject = keywords(gist);
  const isOutcome = (words: string, index: number) => {
    // A true outcome may end by saying that the tests pass.
    const point = passageOf([/^.{25,}?(?=, and )/.exec(words)?.[0] ?? words]);
    if (words.length < 25 || !/[.!。！]$/.test(words) || hasCue(point, noOutcome)) return false;
    const tellsChange = index < 2 && hasCue(point, (pack) => pack.choices.nowHolds);
    return countShared(keywords(words), subject) >= (tellsChange || subject.length <= FEW_WORDS ? 1 : 2);
  };
  const sentence = ownSentences(report.text.slice(0, 600)).slice(0, 5).find(isOutcome);
  return sentence === undefined ? undefined : quotation(report, sentence);
}

const noOutcome = anyOf(
  (pack) => pack.choices.advice,
  (pack) => pack.choices.offer,
  (pack) => pack.choices.housekeeping,
);
