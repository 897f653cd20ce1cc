import { countShared, keywords } from '../../language/meaning';
import { isQuestion } from '../../language/prose';
import { identifiersIn, technologiesIn } from '../../language/technologies';
import type { Session } from '../../session/session';
import { hash } from '../../text/hash';
import { cut } from '../../text/wording';
import { type Exchange, exchangesOf } from '../conversation/exchange';
import { categoryOf, isMajor } from './category';
import { type Decision, isUserDriven } from './decision';
import type { Finding } from './finding';
import { contextOf, rationaleOf, replyTo } from './grounds';
import { choiceIn, judge, type Judgement } from './judgement';
import { nameOf } from './naming';
import { outcomeOf, workAfter } from './outcome';
import { findOwnChoices } from './own-choices';
import { findPlanDecisions } from './plans';
import { reopens, stanceOf, swapsBack } from './reversals';
import { significanceOf } from './significance';
import { statementIn } from './statements';
import { withoutStrays } from './strays';

const LONGEST_GIST = 2000;
const LONGEST_REPORT = 400;
export const FOUND_BY_MODEL = { cue: 'your model found it', weight: 4 };

/** Every decision of a session, whoever made it, oldest first. */
export function findDecisions(session: Session): Decision[] {
  const findings = exchangesOf(session).flatMap((exchange) => findingIn(exchange) ?? []);
  const decided = new Set(findings.map(({ exchange }) => exchange));
  const decisions = groupBySubject(findings).map((subject) => decisionOn(subject, session, decided));
  return [...decisions, ...findPlanDecisions(session, decisions), ...findOwnChoices(session)].sort(
    (a, b) => a.time - b.time,
  );
}

/** What the rules can add to a decision that a model has found in these messages. `decided` holds those of all decisions. */
export function decisionIn(
  session: Session,
  exchanges: readonly Exchange[],
  decided: ReadonlySet<Exchange>,
): Decision | undefined {
  const [first, ...rest] = exchanges.map((exchange): JudgedFinding => {
    const finding = choiceIn(exchange) ?? statementIn(exchange);
    return { ...finding, confidence: 1, sure: true, reasons: [FOUND_BY_MODEL] };
  });
  return first && decisionOn([first, ...rest], session, decided);
}

type JudgedFinding = Finding & Judgement;

function findingIn(exchange: Exchange): JudgedFinding | undefined {
  const judgement = judge(exchange);
  if (!judgement) return undefined;
  const finding = choiceIn(exchange) ?? statementIn(exchange);
  return finding.name.title === '' ? undefined : { ...finding, ...judgement };
}

function decisionOn(subject: Subject, session: Session, decided: ReadonlySet<Exchange>): Decision {
  const [first] = subject;
  const lead = leadOf(subject);
  // Options that another message chose among would belong to another question.
  const approval = subject.findLast(({ attribution }) => attribution === 'claude-proposed');
  const turns = subject.map(({ exchange }) => exchange.turn);
  const gist = cut(subject.map((finding) => finding.gist).join('\n'), LONGEST_GIST);
  const work = new Set(subject.flatMap(({ exchange }) => workAfter(exchange, decided)));
  const outcome = outcomeOf(session, [...work], gist);
  const name = nameOf(lead, outcome.commits);
  const circumstances = { gist, files: outcome.files, exchange: lead.exchange };
  const decision: Omit<Decision, 'significance'> = {
    id: hash(first.exchange.turn.key),
    session: session.id,
    messages: turns.map(({ id, key }) => ({ turn: id, key })),
    lines: turns.flatMap(({ lines }) => lines),
    time: first.exchange.turn.time,
    attribution: lead.attribution,
    category: categoryOf(circumstances),
    ...name,
    quote: lead.quote,
    choice: (lead.choice ? lead : approval)?.choice,
    context: contextOf(lead.isChoice ? lead : first),
    options: lead.options.length > 0 ? lead.options : (approval?.options ?? []),
    reply: replyTo(lead),
    rationale: rationaleOf([lead, ...subject]),
    ...outcome,
    // The report that follows a queued message is often still that of the work before it.
    result: lead.exchange.turn.via === 'queued' ? undefined : outcome.result,
    ...stanceOf(lead.gist),
    technologies: [...new Set([...technologiesIn(gist), ...identifiersIn(gist)])],
    confidence: lead.confidence,
    sure: lead.sure,
    // A mere yes is logged, but gets no page of its own.
    major: isUserDriven(lead) && isSettled(lead, outcome.files) && isMajor(circumstances),
    reasons: lead.reasons,
  };
  const rejections = subject.filter(isFreshRejection).length;
  return { ...withoutStrays(decision), significance: significanceOf(decision, rejections) };
}

/** A page is permanent. Words that only ask need work to bear them out, and a long report of a fault is mostly pasted. */
function isSettled({ exchange, quote, isChoice }: Finding, files: readonly string[]): boolean {
  if (isChoice) return true;
  if (exchange.reportsFailure && exchange.turn.text.length > LONGEST_REPORT) return false;
  return !isQuestion(quote.text) || files.length > 0;
}

/** A message sent again before the agent answered is not another round. */
const isFreshRejection = ({ attribution, exchange }: Finding): boolean =>
  (attribution === 'user-rejected' || attribution === 'user-feedback') && exchange.response.length > 0;

/** The message that speaks for the subject: the user's last word on it, unless only an earlier one is sure. */
function leadOf(subject: Subject): JudgedFinding {
  return subject.reduce((lead, next) => (isUserDriven(next) && (next.sure || !lead.sure) ? next : lead));
}

/** Findings on one subject, first one first. */
type Subject = readonly [JudgedFinding, ...JudgedFinding[]];

/** Joins each finding to the one before it when it carries the same subject on. */
function groupBySubject(findings: readonly JudgedFinding[]): Subject[] {
  const subjects: [JudgedFinding, ...JudgedFinding[]][] = [];
  for (const finding of findings) {
    const current = subjects.at(-1);
    const last = current?.at(-1);
    if (current && last && continues(finding, last)) current.push(finding);
    else subjects.push([finding]);
  }
  return subjects;
}

function continues(finding: Finding, last: Finding): boolean {
  const { exchange, attribution } = finding;
  if (!isWithin(3, exchange, last.exchange) || last.attribution === 'claude-proposed') return false;
  if (attribution === 'claude-proposed') return settles(finding, last);
  // Each question with options is a subject of its own.
  if (finding.choice && last.choice) return false;
  // Taking a decision back is a decision of its own.
  if (swapsBack(stanceOf(finding.gist), stanceOf(last.gist), finding.gist)) return false;
  if (exchange.followsEdits && reopens(finding.gist, last.gist)) return false;
  const [words, earlier] = [keywords(finding.gist), keywords(last.gist)];
  const shared = countShared(words, earlier);
  const likeness = (2 * shared) / (words.length + earlier.length);
  return shared >= 2 && likeness >= (attribution === 'user-directed' ? 0.4 : 0.25);
}

/** A yes before any work is done settles what the user had just raised as a question. */
const settles = ({ exchange }: Finding, raised: Finding): boolean =>
  exchange.previous === raised.exchange && !exchange.followsEdits && /[?？]/.test(raised.gist);

const isWithin = (messages: number, later: Exchange | undefined, earlier: Exchange): boolean =>
  later === earlier || (messages > 0 && isWithin(messages - 1, later?.previous, earlier));
