import type { Question, ToolCall, Turn } from '../core/session/session';
import { oneLine, plural } from '../core/text/wording';
import { addHtml } from './parts/dom';

const TEXT_HEADINGS = { user: 'Your words', agent: 'The agent’s words', event: 'Event' };

/** With more calls than this, only those that went wrong start unfolded. */
const FEW_CALLS = 2;

export function addSection(parent: Element, heading: string): HTMLElement {
  const section = addHtml(parent, 'section');
  addHtml(section, 'h3', {}, heading);
  return section;
}

/** What was said and done in a turn, as plain text. */
export function addTurnContent(parent: Element, turn: Turn): void {
  const text = turn.role === 'user' && turn.command ? `${turn.command} ${turn.text}` : turn.text;
  if (text) {
    addHtml(addSection(parent, TEXT_HEADINGS[turn.role]), 'p', { class: 'questlog-text', dir: 'auto' }, text);
  }
  if (turn.role === 'user') turn.questions?.forEach((question) => addQuestion(parent, question));
  if (turn.role === 'agent' && turn.calls.length > 0) {
    const section = addSection(parent, plural(turn.calls.length, 'tool call'));
    for (const call of turn.calls)
      addCall(section, call, turn.calls.length <= FEW_CALLS || call.status !== 'ok');
  }
}

function addQuestion(parent: Element, { question, options, answer, notes }: Question): void {
  const section = addSection(parent, 'Question');
  addHtml(section, 'p', {}, question);
  const list = addHtml(section, 'ul');
  for (const { label, description } of options) {
    addHtml(list, 'li', {}, [label, description].filter(Boolean).join(': '));
  }
  addHtml(section, 'p', { class: 'questlog-text' }, [`Answer: ${answer}`, notes].filter(Boolean).join('\n'));
}

function addCall(parent: Element, call: ToolCall, isOpen: boolean): void {
  const details = addHtml(parent, 'details', { class: 'questlog-call', 'data-status': call.status });
  details.open = isOpen;
  const summary = addHtml(details, 'summary');
  addHtml(summary, 'b', {}, call.tool);
  addHtml(summary, 'span', {}, oneLine(call.target));
  addHtml(summary, 'i', {}, call.status);
  const commits = call.commits?.map(({ hash = '', subject }) => `${hash.slice(0, 7)} ${subject}`.trim());
  const parts = {
    Arguments: [call.target, call.input].filter(Boolean).join('\n'),
    Result: call.output,
    Commits: commits?.join('\n'),
  };
  for (const [heading, text] of Object.entries(parts)) {
    if (!text) continue;
    addHtml(details, 'h4', {}, heading);
    addHtml(details, 'pre', {}, text);
  }
}
