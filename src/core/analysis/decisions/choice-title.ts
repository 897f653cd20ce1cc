import { hasCue, passageOf, splitAtCue } from '../../language/cues';
import { isOrder } from '../../language/english-grammar';
import { statementOf, subjectOfQuestion, topicOfQuestion } from '../../language/english-questions';
import { countShared, keywords } from '../../language/meaning';
import { isQuestion } from '../../language/prose';
import { sentences, shorten } from '../../text/wording';
import { faultsOf, standsAlone, statesChoice, substanceOf } from '../conversation/clarity';
import { capitalised, titleOfOption, withoutEndMarks, withoutMarkup } from '../conversation/title';

/** What the user chose among the agent's options. */
export interface Choice {
  readonly question?: string;
  readonly label: string;
  /** What the agent said of that option. */
  readonly description?: string;
}

/** With this many content words, an option has named its own subject. */
const SELF_EXPLAINING = 5;
const LONGEST = 110;

const YES_OR_NO = /^(?:(yes|ja|はい|네|예|是的?)|no|nein|いいえ|아니[요오]|否)(?:$|[,，、:] ?| [—–-] )/i;

/** An option's label seldom says what it is a choice of. The question does, or else the option's description. */
export function titleOfChoice({ question = '', label, description = '' }: Choice): string {
  const [verdict, yes] = YES_OR_NO.exec(titleOfOption(label)) ?? [];
  const name = titleOfOption(titleOfOption(label).slice(verdict?.length));
  const asked = askedIn(question);
  const topic = topicOf(asked);
  const explanation = titleOfOption(sentences(description).find((words) => keywords(words).length > 1) ?? '');
  const isAboutTopic = countShared(keywords(name), keywords(topic)) * 2 > keywords(topic).length;
  const subject = subjectOfQuestion(asked) ?? '';
  const labelled = (heading: string, text: string) => heading && text && `${heading}: ${text}`;
  const titles = [
    verdict && statementOf(asked, yes !== undefined),
    (isAboutTopic || substanceOf(name) >= SELF_EXPLAINING + 2) && name,
    labelled(topic, name),
    labelled(topic, explanation),
    substanceOf(name) >= SELF_EXPLAINING && name,
    substanceOf(`${subject} ${name}`) >= SELF_EXPLAINING - 1 && labelled(subject, name),
    labelled(name, explanation),
    statesChoice(explanation) && !faultsOf(name).includes('errand') && explanation,
    statesChoice(name) && name,
  ].flatMap((title) => (title ? [capitalised(title)] : []));
  return titles.find(standsAlone) ?? shorten(titles[0] ?? (name || explanation || titleOfOption(label)), LONGEST);
}

/** The question itself, without the findings that lead up to it. */
function askedIn(question: string): string {
  const plain = withoutMarkup(question.replace(/ ?[(（][^()（）]{1,200}[)）]/g, ''));
  const asked = sentences(plain).find(isQuestion) ?? plain;
  const opening = /(?<=^|[,:—–] )(?:which|what|how|where|when should|who|should)\b/i.exec(asked)?.index;
  return withoutEndMarks(asked.slice(opening));
}

/** Empty when the question names nothing, as in "Which approach?". */
function topicOf(asked: string): string {
  const framed = topicOfQuestion(asked)?.split(/,? (?:given|since|or) |, | [—–] /)[0];
  // Japanese, Korean and Chinese put the topic before the question word.
  const leading = splitAtCue(asked, (pack) => pack.titles.afterTopic)?.before;
  // An offer such as "Add a cache?" would read as what was decided, whatever the answer.
  const topic = withoutEndMarks(framed ?? leading ?? (isOrder(asked) ? '' : asked));
  const named = framed ? topic.replace(/^(?:how|where|when|what|who|if)(?: to)? /i, '') : topic;
  const isVague = hasCue(passageOf([named]), (pack) => pack.titles.vagueTopic);
  const isClear = faultsOf(named).every((fault) => fault === 'thin');
  return isClear && !isVague && keywords(named).length > 0 ? topic : '';
}
