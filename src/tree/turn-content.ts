import { shortHash } from '../core/history/commit';
import type {
  EventTurn,
  PullRequest,
  Question,
  SubagentWork,
  Task,
  ToolCall,
  Turn,
} from '../core/session/session';
import { oneLine, plural } from '../core/text/wording';
import { addHtml } from './parts/dom';
import { describePullRequest } from './parts/wording';

const EVENT_HEADINGS: Partial<Record<EventTurn['kind'], string>> = {
  plan: 'The agent’s plan',
  automatic: 'Sent by a program',
};

const TASK_MARKS = { pending: 'to do', 'in-progress': 'doing', completed: 'done', dropped: 'dropped' };

/** With more calls than this, only those that went wrong start unfolded. */
const FEW_CALLS = 2;

export function addSection(parent: Element, heading: string): HTMLElement {
  const section = addHtml(parent, 'section');
  addHtml(section, 'h3', {}, heading);
  return section;
}

/** What was said and done in a turn, as plain text. `tasks` is the task list as the turn left it. */
export function addTurnContent(parent: Element, turn: Turn, tasks: readonly Task[]): void {
  const text = turn.role === 'user' && turn.command ? `${turn.command} ${turn.text}` : turn.text;
  addWords(parent, headingOf(turn), text);
  if (turn.role === 'user') turn.questions?.forEach((question) => addQuestion(parent, question));
  if (turn.role === 'event') addWords(parent, 'The agent’s summary of the session so far', turn.summary);
  if (turn.role !== 'agent') return;

  addWords(parent, 'The agent’s recap', turn.recap);
  if (turn.pullRequests) addPullRequests(parent, turn.pullRequests);
  if (tasks.length > 0 && turn.calls.some((call) => call.tasks)) addTasks(parent, tasks);
  if (turn.calls.length === 0) return;
  const section = addSection(parent, plural(turn.calls.length, 'tool call'));
  for (const call of turn.calls)
    addCall(section, call, turn.calls.length <= FEW_CALLS || call.status !== 'ok');
}

function headingOf(turn: Turn): string {
  if (turn.role === 'agent') return 'The agent’s words';
  if (turn.role === 'user') return turn.suggested ? 'A suggestion that you accepted' : 'Your words';
  return EVENT_HEADINGS[turn.kind] ?? 'Event';
}

function addWords(parent: Element, heading: string, text: string | undefined): void {
  if (text) addHtml(addSection(parent, heading), 'p', { class: 'questlog-text', dir: 'auto' }, text);
}

function addPullRequests(parent: Element, requests: readonly PullRequest[]): void {
  const section = addSection(parent, requests.length > 1 ? 'Pull requests' : 'Pull request');
  for (const request of requests) {
    // A transcript is not to be trusted with any other kind of address.
    const href = request.url.startsWith('https://') ? request.url : undefined;
    const link = { href, title: request.url, target: '_blank', rel: 'noreferrer' };
    addHtml(addHtml(section, 'p'), 'a', link, describePullRequest(request));
  }
}

function addTasks(parent: Element, tasks: readonly Task[]): void {
  const list = addHtml(addSection(parent, 'The agent’s task list'), 'ul', { class: 'questlog-tasks' });
  for (const { text, status } of tasks) {
    const item = addHtml(list, 'li', { 'data-status': status });
    addHtml(item, 'i', {}, TASK_MARKS[status]);
    addHtml(item, 'span', { dir: 'auto' }, text);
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
  const commits = call.commits?.map(({ hash = '', subject }) => `${shortHash(hash)} ${subject}`.trim());
  const parts = {
    Arguments: [call.target, call.input].filter(Boolean).join('\n'),
    Result: call.subagent?.report && call.status === 'ok' ? undefined : call.output,
    Commits: commits?.join('\n'),
  };
  for (const [heading, text] of Object.entries(parts)) addPart(details, heading, text);
  if (call.subagent) addSubagent(details, call.subagent);
}

function addPart(parent: Element, heading: string, text: string | undefined): void {
  if (!text) return;
  addHtml(parent, 'h4', {}, heading);
  addHtml(parent, 'pre', {}, text);
}

function addSubagent(parent: Element, { calls, callCount, report }: SubagentWork): void {
  const kept = calls.length < callCount ? `${calls.length} of ` : '';
  addHtml(parent, 'h4', {}, `The subagent’s work: ${kept}${plural(callCount, 'call')}`);
  const list = addHtml(parent, 'div', { class: 'questlog-subagent' });
  for (const call of calls) addCall(list, call, false);
  addPart(parent, 'The subagent’s report', report);
}
