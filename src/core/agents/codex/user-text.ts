import type { Question } from '../../session/session';
import { asList, asObject, asText, type JsonObject, parseJson } from '../../text/json';
import type { UserText } from '../drafts';

/** Codex and its editors put context before the person's words, under one of these headings. */
const CONTEXT =
  /^(?:# (?:Files mentioned by the user|Selected text|Review findings|Context from my IDE setup|Diff comments):|<in-app-browser-context)/;
const REQUEST_DIVIDER = /^## My request(?: for Codex)?:/gm;
const DIFF_COMMENT = /^Comment:\s*([^]*?)(?=^#{1,2} |$(?![^]))/gm;

const MACHINE_TEXT = new RegExp(
  '^(?:# AGENTS\\.md instructions|</?(?:user_instructions|environment_context|skill|turn_aborted|subagent_notification' +
    '|recommended_plugins|hook_prompt|user_action|image|goal_context|codex_internal_context)[\\s>])',
);
const PLAN_BUTTON =
  /^(?:Implement the plan\.$|PLEASE IMPLEMENT THIS PLAN:|A previous agent produced the plan below.*)/;
const INIT_PROMPT = 'Generate a file named AGENTS.md';
const ASYNC_REPLY = /^<send_user_message_question_reply>([^]*)<\/send_user_message_question_reply>$/;

export const isMachineText = (text: string): boolean => MACHINE_TEXT.test(text.trimStart());

/** Reads the text of a user event. Undefined when it holds nothing that the person said or did. */
export function parseCodexText(message: string): UserText | undefined {
  const text = withoutContext(message.trim());
  if (text === '' || isMachineText(text)) return undefined;
  if (text.startsWith('<heartbeat>')) return { kind: 'automatic', text };
  if (text.startsWith(INIT_PROMPT)) return { kind: 'command', text: '/init' };
  if (PLAN_BUTTON.test(text)) return { kind: 'plan', text: text.replace(PLAN_BUTTON, '').trim() };
  return shellCommandIn(text) ?? { kind: 'words', text };
}

export function shellCommandIn(text: string): UserText | undefined {
  const command = /^\s*<user_shell_command>\s*<command>([^]*?)<\/command>/.exec(text)?.[1];
  return command === undefined ? undefined : { kind: 'shell', text: command.trim() };
}

function withoutContext(text: string): string {
  if (!CONTEXT.test(text)) return text;
  // Selected text may quote the divider, so the last one counts.
  const divider = [...text.matchAll(REQUEST_DIVIDER)].at(-1);
  const context = text.slice(0, divider?.index);
  const [, remarks = ''] = context.split(/^# Diff comments:/m);
  const comments = [...remarks.matchAll(DIFF_COMMENT)].map(([, comment = '']) => comment);
  const request = divider ? text.slice(divider.index + divider[0].length) : '';
  return [...comments, request]
    .map((part) => part.trim())
    .filter(Boolean)
    .join('\n\n');
}

/** The answers to questions that did not stop the agent come as a message. Empty for any other. */
export function answersInMessage(message: string): Question[] {
  const replies = asList(parseJson(ASYNC_REPLY.exec(message.trim())?.[1] ?? '')).map(asObject);
  return replies.map(({ question, answer }) => ({
    question: asText(question),
    options: [],
    answer: asText(answer),
  }));
}

const NOTE_PREFIX = 'user_note: ';

/** The questions of a call with the answers in its output. Empty when nobody answered any. */
export function answersInOutput(input: JsonObject, output: string): Question[] {
  const answers = asObject(asObject(parseJson(output)).answers);
  const questions = asList(input.questions)
    .map(asObject)
    .map(({ id, question, header, options }): Question => {
      const given = asList(asObject(answers[asText(id)]).answers).map(asText);
      const isNote = (entry: string) => entry.startsWith(NOTE_PREFIX);
      const notes = given
        .filter(isNote)
        .map((entry) => entry.slice(NOTE_PREFIX.length))
        .join('\n');
      return {
        question: asText(question),
        header: asText(header),
        options: asList(options)
          .map(asObject)
          .map(({ label, description }) => ({ label: asText(label), description: asText(description) })),
        answer: given.filter((entry) => !isNote(entry)).join(', '),
        ...(notes !== '' && { notes }),
      };
    });
  return questions.some(({ answer, notes }) => answer !== '' || notes) ? questions : [];
}
