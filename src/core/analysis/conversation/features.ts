// What the fitted models know of a message. Each name completes "The message …", and is what "Why?" shows.
// After a change here, run `npm run train`: a feature without a weight counts for nothing.
import { memoizeWeak } from '../../collections';
import { anyOf, type Cue, hasCue, type Passage } from '../../language/cues';
import { keywords, overlap } from '../../language/meaning';
import { isQuestion } from '../../language/prose';
import { namesCode, technologiesIn } from '../../language/technologies';
import { callsIn, editedFiles, hasEdited } from '../../session/calls';
import type { CallKind } from '../../session/session';
import { namesThatHold, type Sample, termsOf } from '../weights/model';
import type { Exchange } from './exchange';
import { alternative, prohibition, weighWording } from './wording';

/** Phrases that count wherever they stand in the user's own words. */
export const PHRASES: Readonly<Record<string, Cue>> = {
  'says yes': (pack) => pack.conversation.approval,
  'names a routine step': (pack) => pack.conversation.routine,
  'names a problem': (pack) => pack.status.problem,
  'puts something off': (pack) => pack.status.notDone,
  'says that it works': (pack) => pack.status.resolved,
  'says that it is wrong': (pack) => pack.corrections.denial,
  'says that the trouble remains': (pack) => pack.corrections.persists,
  'asks to stop or undo': (pack) => pack.corrections.undo,
  'takes the agent to task': (pack) => pack.corrections.reproach,
  'doubts the agent': (pack) => pack.corrections.doubt,
  'finds fault': (pack) => pack.corrections.dislike,
  hesitates: (pack) => pack.corrections.hesitation,
  'has a “not” in it': (pack) => pack.corrections.negation,
  'tells what shows': (pack) => pack.corrections.symptom,
  'moves on': (pack) => pack.corrections.movingOn,
  'speaks of an alternative': alternative,
  'has a “do not” in it': prohibition,
  'speaks of a removal': (pack) => pack.decisions.removal,
  'tells what happened': (pack) => pack.decisions.report,
  'orders housekeeping': (pack) => pack.decisions.chore,
  'asks for information': (pack) => pack.decisions.enquiry,
  'sends the agent on an errand': (pack) => pack.decisions.errand,
  'is about looks': (pack) => pack.decisions.cosmetic,
  'concerns the foundations': (pack) => pack.topics.architecture,
  'concerns the surface': (pack) => pack.topics.surface,
  'concerns libraries or services': (pack) => pack.topics.technology,
  'concerns a fault': (pack) => pack.topics.problem,
  'concerns the way of working': (pack) => pack.topics.process,
  'holds for the moment': (pack) => pack.agent.passingOrder,
  'reminds the agent': (pack) => pack.agent.reminder,
  'holds for good': (pack) => pack.agent.standingOrder,
};

export const phrasesIn = (passage: Passage): string[] =>
  Object.entries(PHRASES).flatMap(([name, cue]) => (hasCue(passage, cue) ? name : []));

/** The phrases that are a correction in themselves. */
export const PLAIN_OBJECTIONS = [
  'says that it is wrong',
  'says that the trouble remains',
  'asks to stop or undo',
  'takes the agent to task',
];

/** The files in which users keep their rules for the agent, and the agent its memories. */
const INSTRUCTIONS = /(?:CLAUDE|AGENTS|MEMORY)\.md$|[/\\](?:memory|rules)[/\\]/;

export const sampleOf = memoizeWeak((exchange: Exchange): Sample => {
  const phrases = phrasesIn(exchange.passage);
  const features = [
    ...phrases,
    ...waysOfDeciding(exchange),
    ...formOf(exchange),
    ...whatCameBefore(exchange),
    ...pushbackIn(exchange, phrases),
    ...whatCameNext(exchange),
  ];
  const terms = termsOf(
    ownText(exchange),
    exchange.reaction.sentences.join(' '),
    exchange.turn.questions?.[0]?.question ?? '',
  );
  return { features, terms };
});

const ownText = ({ passage }: Exchange): string => passage.sentences.join('\n');

/** The ways of deciding, from the sentences that do more than ask, report or send on an errand. */
function waysOfDeciding({ passage }: Exchange): string[] {
  const { reasons, sentences } = weighWording(passage);
  const ways = reasons.filter(({ weight }) => weight >= 2).length;
  const weighty = sentences.filter(({ weight }) => weight >= 2).length;
  const deciding = sentences.flatMap(({ text, weight }) => (weight > 0 ? text : [])).join('\n');
  return [
    ...reasons.map(({ cue }) => cue),
    ...namesThatHold({
      'says how the work is to be done': ways >= 1,
      'says so in more than one way': ways >= 2,
      'says so in many ways': ways >= 4,
      'has a sentence that plainly decides': sentences.some(({ weight }) => weight >= 4),
      'opens with what it decides': (sentences[0]?.weight ?? 0) >= 2,
      'gives an order': sentences.some(({ isDirective }) => isDirective),
      'decides in few of its sentences': weighty * 4 <= sentences.length && ways >= 1,
      'decides in most of its sentences': weighty * 2 > sentences.length,
      'names a technology': technologiesIn(deciding).length > 0,
      'names several technologies': technologiesIn(deciding).length > 1,
    }),
  ];
}

/** These need no language pack. */
function formOf(exchange: Exchange): string[] {
  const { turn, passage } = exchange;
  const text = ownText(exchange);
  // A Korean, Japanese or Chinese character says about as much as two or three letters.
  const length = text.length + 1.5 * (text.match(/[\u3040-\ud7af]/g)?.length ?? 0);
  return namesThatHold({
    'is only a yes or a routine order': exchange.isFiller && length > 0,
    'is a word or two': length > 0 && length < 15,
    'is a few words': length < 35,
    'is more than a line': length >= 80,
    'goes into detail': length >= 200,
    'is long': length >= 600,
    'has several sentences': passage.sentences.length > 1,
    'is mostly pasted': !turn.questions && turn.text.length > 100 + text.length * 2,
    'is a document': /^#{1,3} \S/m.test(turn.text) && turn.text.length > 600,
    'has a question in it': /[?？]/.test(text),
    'only asks': onlyAsks(exchange),
    'ends with a question': isQuestion(passage.sentences.at(-1) ?? ''),
    'names code': namesCode(text),
    'has an address in it': /https?:\/\//.test(text),
    'comes with a picture': turn.text.includes('[Image'),
    'names an issue or pull request': /#\d|\/(?:pull|issues)\/\d/.test(text),
    'goes point by point': /^\s{0,4}1[.):,] ?\D/m.test(turn.text) && /\s[2-4][.):] ?\D/.test(turn.text),
    'reports a failure': exchange.reportsFailure,
    'is the argument of a command': turn.via === 'command',
    'was typed while the agent worked': turn.via === 'queued',
    'answers a question with options': turn.via === 'answer',
    'answers several questions': (turn.questions?.length ?? 0) > 1,
    'answers in the user’s own words': turn.via === 'answer' && !isListedAnswer(exchange),
  });
}

export const onlyAsks = ({ passage }: Exchange): boolean =>
  passage.sentences.length > 0 && passage.sentences.every(isQuestion);

/** The wording of a listed option is the agent's. */
export const isListedAnswer = ({ turn }: Exchange): boolean =>
  turn.questions?.every(({ options, answer }) => options.some(({ label }) => answer.includes(label))) ??
  false;

function whatCameBefore(exchange: Exchange): string[] {
  const { turn, work, closing, previous } = exchange;
  return namesThatHold({
    'opens the session': work.length === 0,
    'follows the agent’s edits': exchange.followsEdits,
    'answers the agent’s question': exchange.followsQuestion,
    'follows an offer': hasCue(closing, (pack) => pack.choices.offer),
    'follows a choice of ways': exchange.followsQuestion && hasCue(closing, (pack) => pack.choices.whichOne),
    'follows the agent’s advice': hasCue(closing, (pack) => pack.choices.advice),
    'follows a claim that it works': followsClaim(exchange),
    'follows a commit': callsIn(work).some(({ commits }) => commits),
    'follows a discussion': work.length > 0 && callsIn(work).length === 0,
    'interrupts the agent': exchange.followsInterruption,
    'turns down what the agent was about to do': exchange.isRejection,
    'turns down a plan': turn.via === 'plan-rejection',
    'follows a report of a failure': previous?.reportsFailure === true,
    'follows a complaint': previous !== undefined && hasCue(previous.passage, complaint),
    'repeats the request': repeatsRequest(exchange),
    'follows a question of the user’s': previous !== undefined && onlyAsks(previous),
  });
}

const complaint = anyOf(
  (pack) => pack.corrections.denial,
  (pack) => pack.corrections.persists,
  (pack) => pack.corrections.reproach,
  (pack) => pack.corrections.dislike,
);

const followsClaim = (exchange: Exchange): boolean =>
  exchange.followsEdits || hasCue(exchange.closing, (pack) => pack.choices.claim);

/** The same words again, after the agent has acted on them. */
function repeatsRequest({ turn, previous, followsEdits }: Exchange): boolean {
  const request = previous?.turn.text ?? '';
  return (
    followsEdits && request.length >= 30 && previous?.response.length !== 0 && turn.text.includes(request)
  );
}

/** Words that only push back in the light of what they answer. A sum of single features cannot see that. */
function pushbackIn(exchange: Exchange, phrases: readonly string[]): string[] {
  const { turn, passage, followsEdits, followsQuestion } = exchange;
  const says = (...names: readonly string[]) => names.some((name) => phrases.includes(name));
  const isOffered = hasCue(exchange.closing, (pack) => pack.choices.offer);
  const asksForOther = says('speaks of an alternative', 'has a “do not” in it');
  const isSatisfied = says('says that it works');
  const stillFails = exchange.reportsFailure && followsClaim(exchange) && !isSatisfied;
  const onlyDescribes =
    turn.via !== 'answer' &&
    followsClaim(exchange) &&
    !exchange.isFiller &&
    !says('asks for information', 'sends the agent on an errand', 'says that it works', 'moves on') &&
    !hasCue(passage, asking);
  return namesThatHold({
    'pushes back in so many words': says(...PLAIN_OBJECTIONS) && !isSatisfied,
    'objects to finished work': followsEdits && says(...PLAIN_OBJECTIONS, 'finds fault') && !isSatisfied,
    'reports a failure after a claimed fix': stillFails,
    'answers a claimed fix with little but an error':
      stillFails && ownText(exchange).length * 2 < turn.text.length,
    'turns down an offer':
      isOffered && followsQuestion && !says('says yes') && (asksForOther || says('says that it is wrong')),
    'turns against what was just done or offered':
      asksForOther && (followsEdits || isOffered) && staysOnSubject(exchange),
    'only describes the result': onlyDescribes,
    'says what it is not, or what shows instead':
      onlyDescribes && says('has a “not” in it', 'tells what shows'),
    'objects where a yes was asked for':
      isOffered &&
      followsQuestion &&
      !followsEdits &&
      says('has a “not” in it', 'has a “do not” in it', 'says that it is wrong') &&
      !says('says yes', 'asks for information'),
  });
}

const asking = anyOf(
  (pack) => pack.decisions.question,
  (pack) => pack.decisions.request,
  (pack) => pack.decisions.proposal,
  (pack) => pack.decisions.wish,
);

const FEW_KEYWORDS = 3;
const REQUEST_LENGTH = 500;

/** The message points at the work before it, shares words with it, or is too short to be about other things. */
function staysOnSubject({ subject, passage, previous, reply }: Exchange): boolean {
  if (subject.length <= FEW_KEYWORDS || hasCue(passage, (pack) => pack.corrections.pointer)) return true;
  const request = previous?.turn.text.slice(0, REQUEST_LENGTH) ?? '';
  return overlap(subject, keywords(`${request} ${reply?.text ?? ''}`)) > 0;
}

/** The agent understood the message, whatever its language, so what it did next tells what kind it was. */
function whatCameNext({ turn, response, reaction, work, next }: Exchange): string[] {
  // What follows a queued message is mostly the work that was already under way.
  if (turn.via === 'queued') return [];
  const calls = callsIn(response);
  const edited = new Set(editedFiles(response));
  const opensWith = (kind: CallKind) => calls[0]?.kind === kind;
  const isTalk = calls.length === 0 && response.some(({ text }) => text.length > 80);
  return namesThatHold({
    'is met with agreement': hasCue(reaction, (pack) => pack.agent.agreement),
    'is met with an apology': hasCue(reaction, (pack) => pack.agent.mistake),
    'is met with a yes':
      hasCue(reaction, (pack) => pack.conversation.approval) && reaction.sentences.join('').length > 12,
    'is met with a no': hasCue(reaction, (pack) => pack.corrections.denial),
    'is taken as a change of course': hasCue(reaction, changeOfCourse),
    'is taken as a fault to look into': hasCue(reaction, (pack) => pack.topics.problem),
    'is the last that the session tells': !next && calls.length === 0 && !isTalk,
    'is answered in words alone': isTalk,
    'leads to a question':
      response.length > 0 &&
      (/[?？]/.test(response.at(-1)?.text.slice(-200) ?? '') || calls.at(-1)?.kind === 'question'),
    'leads to edits': edited.size > 0,
    'leads straight to an edit': opensWith('edit'),
    'leads to edits in many files': edited.size >= 4,
    'leads to new edits of the same files': editedFiles(work).some((file) => edited.has(file)),
    'leads to a change of the agent’s instructions': calls.some(
      (call) => hasEdited(call) && INSTRUCTIONS.test(call.target),
    ),
    'leads to a plan': calls.some(({ kind }) => kind === 'plan'),
    'leads first to a command': opensWith('shell'),
    'leads only to commands and reading': calls.length > 0 && !calls.some(hasEdited),
    'leads straight to a commit': calls.slice(0, 5).some(({ commits }) => commits),
  });
}

const changeOfCourse = anyOf(
  alternative,
  (pack) => pack.agent.undo,
  (pack) => pack.decisions.restructuring,
  (pack) => pack.decisions.removal,
);
