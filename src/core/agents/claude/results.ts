import type { Question, ToolCall } from '../../session/session';
import { asList, asObject, asText, type JsonObject } from '../../text/json';
import type { Detail, ToolResult, ToolUse } from './record';
import { withoutAttachments } from './user-text';

const DECLINED =
  /^(?:Error: )?(?:The user doesn['’]t want to (?:proceed with this tool use|take this action)|User chose to stay in plan mode|User rejected tool use|The agent proposed a plan that was rejected by the user)/;
const CANCELLED =
  /^(?:<tool_use_error>)?(?:Sibling tool call errored|Cancelled: parallel tool call|\[Request interrupted|\[Tool call |Interrupted by user)/;
const DENIED =
  /^(?:<tool_use_error>)?(?:Permission (?:to use [^]{1,2000}? (?:has been|was) (?:auto-)?denied|for this (?:action|tool use) (?:has been|was) denied)|Claude requested permissions|PreToolUse:|Hook PreToolUse|This command requires approval)/;

const REASON_OPENING = /the user said:\s/;
const REASON_FOOTER = "\n\nNote: The user's next message may contain";
const CLARIFY_BOILERPLATE =
  /^The user (?:wants to clarify these questions|has indicated they have provided enough)/;

/** Only a flagged result can be a rejection: a file that was read may quote the same words. */
export function statusOf({ isError, text, denial }: ToolResult): ToolCall['status'] {
  if (!isError) return 'ok';
  if (denial === 'interrupted' || denial === 'cancelled') return 'cancelled';
  if (denial === 'permission-rule' || denial.startsWith('automode')) return 'denied';
  if (CANCELLED.test(text)) return 'cancelled';
  if (denial === 'user-rejected' || DECLINED.test(text)) return 'declined';
  return DENIED.test(text) ? 'denied' : 'failed';
}

/** What the user said on declining a call; empty when it was a bare refusal. */
export function reasonOf(result: ToolResult): string {
  const opening = REASON_OPENING.exec(result.text);
  const quoted = opening ? result.text.slice(opening.index + opening[0].length) : '';
  const [said = ''] = (result.feedback || quoted).split(REASON_FOOTER);
  const reason = withoutAttachments(said).trim();
  return CLARIFY_BOILERPLATE.test(reason) ? '' : reason;
}

/** The questions that a call put to the user, with their answers. Empty when nobody answered any. */
export function answersOf(use: ToolUse | undefined, result: ToolResult): Question[] {
  const { detail } = result;
  const isQuestion = use ? use.tool.endsWith('AskUserQuestion') : 'answers' in detail;
  if (!isQuestion || typeof detail.afkTimeoutMs === 'number') return [];
  const asked = asList(detail.questions ?? use?.input.questions).map(asObject);
  const wordings = asked.map(({ question }) => asText(question));
  const questions = (asked.length > 0 ? asked : askedIn(detail)).map((json) =>
    questionOf(json, result, wordings),
  );
  const response = asText(detail.response).trim();
  if (response !== '') questions.push({ question: '', options: [], answer: response });
  return questions.some(({ answer, notes }) => answer !== '' || notes) ? questions : [];
}

const askedIn = (detail: Detail): JsonObject[] =>
  Object.keys(asObject(detail.answers)).map((question) => ({ question }));

function questionOf(json: JsonObject, { detail, text }: ToolResult, all: readonly string[]): Question {
  const question = asText(json.question);
  const annotation = asObject(asObject(detail.annotations)[question]);
  const given =
    'answers' in detail
      ? asObject(detail.answers)[question]
      : answerInProse(question, withoutAttachments(text), all);
  const answer = annotation.unanswered ? '' : [given].flat().map(asText).join(', ').trim();
  const notes = asText(annotation.notes).trim();
  const options = asList(json.options).map((option) => ({
    label: asText(asObject(option).label ?? option),
    description: asText(asObject(option).description),
  }));
  const header = asText(json.header);
  return { question, header, options, answer, ...(notes !== '' && notes !== answer && { notes }) };
}

/** For a record without `toolUseResult`, and for answers given before the user asked to talk it over. */
function answerInProse(question: string, text: string, all: readonly string[]): string {
  const start = text.indexOf(`"${question}"`);
  if (start < 0) return '';
  const rest = text.slice(start + question.length + 2);
  // Quotation marks in an answer are not escaped, so it runs to the last one before whatever comes next.
  const ends = [...all.map((other) => `, "${other}"=`), ' user notes:', ' selected preview:'];
  const end = Math.min(...ends.map((next) => rest.indexOf(next)).filter((index) => index >= 0));
  const match = /^="([^]*)"|^\n *Answer: (.*)/.exec(rest.slice(0, end));
  return match?.[1] ?? match?.[2] ?? '';
}
