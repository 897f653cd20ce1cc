import { sentenceHas, splitAtCue } from '../../language/cues';
import { isOrder } from '../../language/english-grammar';
import { statementOf, subjectOfQuestion, topicOfQuestion } from '../../language/english-questions';
import { keywords } from '../../language/meaning';
import { isQuestion } from '../../language/prose';
import { sentences, shorten } from '../../text/wording';
import { faultsOf } from '../conversation/clarity';
import { capitalised, titleOfOption, withoutEndMarks, withoutMarkup } from '../conversation/title';
import type { TitleCandidate } from './title-rating';

/** What the user chose among the agent's options. */
interface Choice {
  readonly question?: string;
  readonly header?: string;
  readonly label: string;
  /** What the agent said of that option. */
  readonly description?: string;
}

const LONGEST = 110;

const YES_OR_NO = /^(?:(yes|ja|はい|네|예|是的?)|no|nein|いいえ|아니[요오]|否)(?:$|[,，、:] ?| [—–-] )/i;

/** An option's label seldom says what it is a choice of. The question may, or its header, or the option's description. */
export function titlesOfChoice(
  choice: Choice,
  titleBy: TitleCandidate['titleBy'] = 'agent',
): TitleCandidate[] {
  const { question = '', header = '', label, description = '' } = choice;
  const [verdict, yes] = YES_OR_NO.exec(titleOfOption(label)) ?? [];
  const name = titleOfOption(titleOfOption(label).slice(verdict?.length));
  const asked = askedIn(question);
  const topic = topicOf(asked);
  const subject = subjectOfQuestion(asked) ?? '';
  const heading = isVague(header) ? '' : header;
  const explanation = titleOfOption(sentences(description).find((words) => keywords(words).length > 1) ?? '');
  const labelled = (before: string, after: string) => before && after && `${before}: ${after}`;
  const forms = {
    'the question as a statement': verdict && statementOf(asked, yes !== undefined),
    'a topic and a label': labelled(topic, name),
    'a topic and a description': labelled(topic, explanation),
    'a subject and a label': labelled(subject, name),
    'a header and a label': labelled(heading, name),
    'a header and a description': labelled(heading, explanation),
    'a label and a description': labelled(name, explanation),
    'a label': name || titleOfOption(label),
    'a description': explanation,
  };
  return Object.entries(forms).flatMap(([form, title]) =>
    title ? { title: capitalised(shorten(title, LONGEST)), titleBy, form, question: question || label } : [],
  );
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
  const isClear = faultsOf(named).every((fault) => fault === 'thin');
  return isClear && !isVague(named) ? topic : '';
}

const isVague = (topic: string): boolean =>
  keywords(topic).length === 0 || sentenceHas(topic, (pack) => pack.titles.vagueTopic);
