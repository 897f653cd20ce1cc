import { type Cue, type CueMatch, findCue, hasCue, passageOf, readPassage } from '../../language/cues';
import { countShared, keywords } from '../../language/meaning';
import { editedFile, isInProject } from '../../session/calls';
import type { Turn } from '../../session/session';
import { code, gist, quoted } from '../conversation/plain-text';
import { titleOf } from '../conversation/title';
import { type Decision, isSignificant, isUserDriven } from '../decisions/decision';
import { highlightOf } from '../detours/highlight';
import type { Insight } from '../detours/tree';

export function correctionInsight(
  turn: Turn,
  corrected: Turn | undefined,
  response: Turn | undefined,
): Insight {
  const instruction = instructionIn(turn);
  return {
    lines: [
      corrected ? `The agent, in ${corrected.id}: ${highlightOf(corrected)}` : 'The user pushed back.',
      `The user said: ${quoted(instruction?.text ?? turn.text, 300)}`,
      ...(response?.role === 'agent' ? [`The agent then: ${highlightOf(response)}`] : []),
    ],
    snippet: instruction && { form: 'rule', text: `- ${scoped(instruction, corrected)}` },
  };
}

/** An order given for the task in hand makes sense later only with its place. */
function scoped({ rule, isStanding }: Instruction, corrected: Turn | undefined): string {
  const file = corrected && editedFile(corrected);
  return isStanding || !file ? rule : `In ${code(file)}: ${rule}`;
}

/** "You decide" is no alternative. */
const handsBack = (option: string): boolean => hasCue(readPassage(option), (pack) => pack.choices.delegation);

export function decisionInsight(decision: Decision): Insight | undefined {
  const { title, quote, rationale, options, files, givenUp } = decision;
  if (!isUserDriven(decision)) return undefined;
  const others = options
    .filter(({ chosen, text }) => !chosen && !handsBack(text))
    .map(({ text }) => quoted(gist(text, 60)));
  const reason = rationale && rationale.text !== quote.text ? ` Reason: ${quoted(rationale.text)}` : '';
  const file = files.find(isInProject);
  // A choice means something later only beside what it was chosen over.
  const namesAlternative = countShared(keywords(title), givenUp) > 0;
  const passedOver =
    options.some(({ chosen }) => chosen) && others.length > 0
      ? ` Not chosen: ${others.slice(0, 2).join(', ')}.`
      : '';
  const standsAlone =
    isSignificant(decision) && !title.includes('…') && (namesAlternative || passedOver !== '');
  const place = file ? ` (${code(file)})` : '';
  return {
    lines: [
      `Decided: ${title}`,
      `The user said: ${quoted(quote.text, 300)}`,
      ...(others.length > 0 ? [`Not chosen: ${others.join(', ')}`] : []),
      ...(reason ? [reason.trim()] : []),
    ],
    snippet: standsAlone
      ? {
          form: 'fact',
          text: `- Decided${place}: ${title.replace(/[.。]$/, '')}.${namesAlternative ? '' : passedOver}${reason}`,
        }
      : undefined,
    modelWritten: decision.modelWritten,
  };
}

/** The part of a correction that says what to do. */
export interface Instruction {
  /** The sentence, verbatim. */
  readonly text: string;
  /** Its words as an order, without "can you" or "I told you". */
  readonly rule: string;
  /** Meant for all future work, not only for the task in hand. */
  readonly isStanding: boolean;
}

/** Further into a message, "always" and "never" belong to a document that the user pasted. */
const OPENING_SENTENCES = 4;
const FEWEST_WORDS = 2;
const ORDERS: readonly Cue[] = [
  ({ decisions }) => decisions.prohibition,
  ({ decisions }) => decisions.givenUp,
];

const STANDING: Cue = ({ agent }) => agent.standingOrder;
/** Questions, reports and orders for the moment. */
const PASSING: readonly Cue[] = [
  ({ decisions }) => decisions.enquiry,
  ({ decisions }) => decisions.question,
  ({ corrections }) => corrections.persists,
  ({ agent }) => agent.passingOrder,
];

/** Nothing for a correction that only reports or doubts: "still broken" teaches nobody anything. */
export function instructionIn(turn: Turn): Instruction | undefined {
  const opening = passageOf(readPassage(turn.text).sentences.slice(0, OPENING_SENTENCES));
  const reminder = findCue(opening, ({ agent }) => agent.reminder);
  const standing = reminder ?? findCue(opening, STANDING);
  const order = standing ?? ORDERS.map((cue) => findCue(opening, cue)).find(Boolean);
  if (!order) return undefined;

  const rule = reminder ? titleOf(reminded(reminder)) : titleOf(order.sentence);
  const passage = passageOf([rule]);
  const keepsOrder = reminder !== undefined || [STANDING, ...ORDERS].some((cue) => hasCue(passage, cue));
  const isWhole = keepsOrder && !isCutShort(rule) && keywords(rule).length >= FEWEST_WORDS;
  if (!isWhole || PASSING.some((cue) => hasCue(passage, cue))) return undefined;
  return {
    text: order.sentence,
    rule: rule + (/[\u3040-\u9fff]$/.test(rule) ? '。' : '.'),
    isStanding: standing !== undefined,
  };
}

const isCutShort = (rule: string): boolean => rule.includes('…') || rule.split('"').length % 2 === 0;

/** What follows the lead-in, or the whole sentence where the lead-in comes last. */
function reminded({ sentence, words }: CueMatch): string {
  const start = sentence.toLowerCase().indexOf(words);
  const rest = start < 0 ? '' : sentence.slice(start + words.length).replace(/^[\s,:，、]+/, '');
  return /\p{L}/u.test(rest)
    ? rest.replace(/^not to /i, "don't ").replace(/^never to /i, 'never ')
    : sentence;
}
