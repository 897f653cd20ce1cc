import { maxBy } from '../../collections';
import { sentenceHas } from '../../language/cues';
import { countShared, keywords, sharedKeywords, statusOf } from '../../language/meaning';
import { isQuestion, ownSentences, withoutDocument } from '../../language/prose';
import {
  callsIn,
  commitsIn,
  editedFiles,
  hasEdits,
  isInProject,
  isReport,
  isShell,
  placedCalls,
} from '../../session/calls';
import type { AgentTurn, SessionCommit, TurnId } from '../../session/session';
import { tellingSentences } from '../conversation/plain-text';
import type { Decision, Quotation } from '../decisions/decision';
import type { TreeNode } from '../detours/tree';
import type { Episode } from '../work/episodes';
import { planPurpose } from '../work/plans';
import { causeIn, causeInCommit, remediesIn, runOf } from './diagnosis';
import {
  complaintIn,
  ERROR_LINE,
  isRepeatedBy,
  namesFault,
  plannedProblem,
  quote,
  SAME_SUBJECT,
  statedProblem,
  type Statement,
  touchesOnFault,
} from './symptom';

/** One problem and the work on it, in the session's own words. A part without evidence is left out. */
export interface Story extends Statement {
  /** The messages that it spans, the one that raised the problem first. */
  readonly messages: Decision['messages'];
  readonly time: number;
  readonly attempts: readonly Attempt[];
  readonly cause?: Quotation;
  readonly fix?: Quotation;
  readonly files: readonly string[];
  /** The programs that were run. */
  readonly programs: readonly string[];
  readonly commits: readonly SessionCommit[];
  /** The agent's report of the result, and the user's word that it works. */
  readonly results: readonly Quotation[];
}

/** Something that was tried and did not hold, with the user's words on it if it was they who found out. */
interface Attempt {
  readonly tried: Quotation;
  readonly verdict?: Quotation;
}

const MOST = { attempts: 3, talks: 3 };
/** "CI is red" has too few words to share any with its cause. */
const VAGUE = 5;
/** A number with a unit of time, size or change. */
export const MEASURE = /\d ?(?:[%×秒초倍배]|(?:x|ms|sec|seconds|[kmg]i?b)\b)|\ds\b/i;
const TEST_COUNT = /\d\W{0,3}(?:\w{1,20} )?(?:tests|pass)|(?:テスト|测试|測試|테스트).{0,12}\d/i;

type Thread = readonly [Episode, ...Episode[]];

/** The problems of a session that led to a change in the project, oldest first. */
export function storiesOf(episodes: readonly Episode[], nodes: readonly TreeNode[]): Story[] {
  const decided = new Set(nodes.filter(({ decision }) => decision).map(({ turn }) => turn.id));
  const turnedBack = new Set(
    nodes
      .filter((node) => node.class === 'backtrack' || node.class === 'reversal')
      .map(({ turn }) => turn.id),
  );
  return threadsOf(episodes, decided)
    .filter((thread) => thread.some(editsFiles))
    .map((thread) => storyOf(thread, turnedBack))
    .filter(({ files }) => files.length > 0);
}

const editsFiles = ({ replies }: Episode): boolean => replies.some(hasEdits);

function threadsOf(episodes: readonly Episode[], decided: ReadonlySet<TurnId>): Thread[] {
  const threads: [Episode, ...Episode[]][] = [];
  let current: [Episode, ...Episode[]] | undefined;
  const lastChange = episodes.findLastIndex(editsFiles);
  for (const [index, episode] of episodes.entries()) {
    if (current && carriesOn(episode, current, decided)) current.push(episode);
    else {
      const isProblem = () =>
        raisesProblem(episode) || isRepeatedBy(episodes[index + 1]?.opening, episode.opening);
      current = index <= lastChange && isProblem() ? [episode] : undefined;
      if (current) threads.push(current);
    }
  }
  return threads;
}

function raisesProblem({ opening, replies }: Episode): boolean {
  if (opening.role === 'agent') return false;
  if (opening.role === 'event') return causeIn(opening) !== '' || namesFault(planPurpose(opening.text));
  const firstEdit = replies.findIndex(hasEdits);
  const beforeEdits = firstEdit < 0 ? replies : replies.slice(0, firstEdit + 1);
  const explainsIt = (turn: AgentTurn) =>
    causeIn(turn) !== '' &&
    (touchesOnFault(opening.text) || sharedKeywords(causeIn(turn), opening.text) >= 2);
  const typed = withoutDocument(opening.text);
  return namesFault(typed) || ERROR_LINE.test(typed) || beforeEdits.some(explainsIt);
}

/** Before any change the talk is still about the problem. After one, only its return or its closing belongs. */
function carriesOn(episode: Episode, thread: Thread, decided: ReadonlySet<TurnId>): boolean {
  const { opening, replies } = episode;
  if (opening.role !== 'user') return false;
  const subject = thread.flatMap((part) => [
    ...keywords(part.opening.text),
    ...keywords(diagnosisOf(part.replies)?.text ?? ''),
  ]);
  const words = keywords(opening.text);
  const shared = countShared(words, subject);
  const isChanged = thread.some(editsFiles);
  if (!isChanged) {
    const settlesIt = thread.length === 1 && decided.has(opening.id);
    return (
      thread.length <= MOST.talks && (settlesIt || shared >= SAME_SUBJECT || words.length <= 2 * shared + 2)
    );
  }
  if (statusOf(opening.text).resolved.length > 0) return !replies.some(hasEdits) && !raisesProblem(episode);
  if (complaintIn(opening)) return thread.at(-1)?.replies.some(hasEdits) || shared >= SAME_SUBJECT;
  return !replies.some(hasEdits) && callsIn(replies).some(({ commits }) => commits);
}

function storyOf(thread: Thread, turnedBack: ReadonlySet<TurnId>): Story {
  const [{ opening }] = thread;
  const lastChange = thread.findLastIndex(editsFiles);
  const lastComplaint = thread.findLastIndex((part, index) => index > 0 && complaintIn(part.opening));
  // What was said before the problem came back has been proved wrong.
  const lastRound = thread
    .slice(Math.max(0, lastComplaint), lastChange + 1)
    .flatMap(({ replies }) => replies);
  const replies = thread.flatMap((part) => part.replies);
  const closing = [...lastRound, ...thread.slice(lastChange + 1).flatMap((part) => part.replies)];
  const report = reportOf(lastRound);
  const plan = opening.role === 'event' ? opening : undefined;
  const subject = keywords(opening.text);
  const cause =
    diagnosisOf(lastRound, subject) ??
    (plan && lastComplaint < 0 ? quote(plan, causeIn(plan)) : undefined) ??
    // What the agent reports after "still broken" is about that, in whatever words.
    (report && lastComplaint > 0 ? quote(report, causeIn(report)) : undefined) ??
    committedCause(closing);
  const statement = plan ? plannedProblem(plan) : statedProblem(opening, thread[1]?.opening, cause);
  const fix = fixIn(lastRound, [cause?.text, statement.symptom?.text].join('\n'), cause);
  const confirmations = thread
    .slice(lastChange + 1)
    .map((part) => quote(part.opening, statusOf(part.opening.text).resolved[0]));
  const isMended = lastComplaint <= lastChange;
  const followUps = thread.slice(1).map((part) => part.opening);
  const told = [statement.symptom, cause, fix, ...followUps].map((said) => said?.text).join('\n');
  // A feature's commit may hold the fix, but is not its result.
  const isAnswer = ({ subject: title }: SessionCommit) =>
    !/^feat\b/i.test(title) || sharedKeywords(title, told) >= 2;
  const commits = isMended ? commitsIn(closing).filter(isAnswer) : [];
  const isReported = lastRound.findIndex(({ id }) => id === fix?.turn) > lastRound.findLastIndex(hasEdits);
  // A fix that was only announced may never have been made.
  const isBorneOut = isReported || confirmations.some(Boolean) || commits.some(showsFix);

  return {
    messages: thread.map(({ opening: { id, key, formerKey } }) => ({ turn: id, key, formerKey })),
    time: opening.time,
    ...statement,
    attempts: attemptsIn(thread, turnedBack, cause).slice(-MOST.attempts),
    cause,
    fix: isMended && isBorneOut ? fix : undefined,
    files: [...new Set(editedFiles(replies).filter(isInProject))],
    programs: programsRunIn(replies),
    commits,
    results: isMended
      ? [report && resultIn(report, [cause, fix]), ...confirmations].filter((said) => said !== undefined)
      : [],
  };
}

/** The commit of a feature or of documents shows that work went on, but not that a fault was mended. */
export const showsFix = ({ subject }: SessionCommit): boolean => !/^(?:feat|docs)\b/i.test(subject);

/** Of the agent's accounts of a change, the last that speaks of the problem. */
function fixIn(replies: readonly AgentTurn[], problem: string, cause?: Quotation): Quotation | undefined {
  const isFix = (text: string) =>
    sharedKeywords(text, problem) >= 2 &&
    !cause?.text.includes(text) &&
    !(cause && text.includes(cause.text));
  const report = reportOf(replies);
  const causeAt = replies.findIndex(({ id }) => id === cause?.turn);
  const sinceCause = replies.slice(Math.max(0, causeAt));
  const untilReport = report ? sinceCause.slice(0, sinceCause.indexOf(report) + 1) : sinceCause;
  return untilReport.flatMap((turn) => quote(turn, remediesIn(turn).find(isFix)) ?? []).at(-1);
}

/**
 * Once the edits have begun, the agent also explains mishaps of its own, so from then on a cause must be on the
 * subject. Of equals the later one wins: it knows more.
 */
function diagnosisOf(replies: readonly AgentTurn[], subject: readonly string[] = []): Quotation | undefined {
  const firstEdit = replies.findIndex(hasEdits);
  const causes = replies.flatMap((turn, index) => {
    const said = quote(turn, causeIn(turn));
    const shared = countShared(keywords(said?.text ?? ''), subject);
    const isEarly = firstEdit < 0 || index <= firstEdit;
    return said && (isEarly ? shared > 0 || subject.length <= VAGUE : shared >= 2)
      ? { said, fit: Math.min(shared, SAME_SUBJECT) }
      : [];
  });
  return maxBy(causes.toReversed(), ({ fit }) => fit)?.said;
}

/** Of several commits, none is known to be the one that answers the problem. */
function committedCause(replies: readonly AgentTurn[]): Quotation | undefined {
  const [only, other] = placedCalls(replies).filter(({ call }) => call.commits);
  const said = only && !other ? quote(only.turn, causeInCommit(only.call)) : undefined;
  return said && { ...said, source: 'commit' };
}

/** The reply with which the agent handed its last edits over. */
const reportOf = (replies: readonly AgentTurn[]): AgentTurn | undefined =>
  replies.slice(Math.max(0, replies.findLastIndex(hasEdits))).find(isReport);

function attemptsIn(thread: Thread, turnedBack: ReadonlySet<TurnId>, cause?: Quotation): Attempt[] {
  const subject = keywords(cause?.text ?? '');
  return thread.flatMap(({ replies }, index): Attempt[] => {
    const next = thread[index + 1]?.opening;
    const verdict = next && quote(next, complaintIn(next));
    const report = replies.some(hasEdits) ? reportOf(replies) : undefined;
    const tried = report && (quote(report, remediesIn(report)[0]) ?? diagnosisOf(replies));
    if (verdict) return tried ? [{ tried, verdict }] : [];
    return replies
      .filter(({ id }) => turnedBack.has(id) && id !== cause?.turn)
      .flatMap((turn) => quote(turn, runOf(turn.text, ownSentences(turn.text))) ?? [])
      .filter(({ text }) => countShared(keywords(text), subject) >= SAME_SUBJECT)
      .map((said) => ({ tried: said }));
  });
}

/** A measurement if there is one, else what works now, else the tests that were counted. */
function resultIn(report: AgentTurn, told: readonly (Quotation | undefined)[]): Quotation | undefined {
  const sentences = tellingSentences(report.text).filter(
    (sentence) =>
      /[.!。！]$/.test(sentence) &&
      !isQuestion(sentence) &&
      !told.some((said) => said?.text.includes(sentence.slice(-30))) &&
      !sentenceHas(sentence, ({ agent }) => agent.guess),
  );
  const claims = sentences.filter((sentence) => sentenceHas(sentence, ({ choices }) => choices.claim));
  const result =
    claims.find((sentence) => MEASURE.test(sentence)) ??
    sentences.find((sentence) => /\bnow\b/i.test(sentence) && keywords(sentence).length >= 4) ??
    claims.find((sentence) => TEST_COUNT.test(sentence));
  return quote(report, result);
}

function programsRunIn(replies: readonly AgentTurn[]): string[] {
  const commands = callsIn(replies).filter(isShell);
  return [
    ...new Set(
      commands.flatMap(({ target }) => target.match(/(?<=(?:^|&& |npx |run ))[a-z]\w{1,19}/g) ?? []),
    ),
  ];
}
