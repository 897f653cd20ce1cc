import { isEdit, isSearch, isShell, toolName } from '../../session/calls';
import type { AgentTurn, EventTurn, ToolCall, Turn, UserTurn } from '../../session/session';
import { culpritOf, mainSteps } from '../../session/shell';
import { baseName } from '../../text/file-name';
import { shorten } from '../../text/wording';
import { gist, plain, quoted } from '../conversation/plain-text';
import type { Failure } from '../failures/failure';
import { bareError, causeOf } from '../failures/wording';
import { planTitle } from '../work/plans';
import type { Detour } from './find';
import { changedLine, type Reversal, subjectOf } from './reversals';

const LONGEST = 120;

/** A turn's label: plain text that puts the specific words first. */
export function highlightOf(turn: Turn, detour?: Detour): string {
  return shorten((detour && detourLabel(detour)) || turnLabel(turn) || 'No text', LONGEST);
}

function detourLabel(detour: Detour): string {
  if ('reversal' in detour) return reversalLabel(detour.reversal);
  if ('remark' in detour) return plain(detour.remark.sentence);
  if ('abandoned' in detour) return '';
  const { at, failure, retry = at } = detour.setback;
  return detour.class === 'dead-end'
    ? troubleLabel(at.call, failure)
    : retryLabel(at.call, retry.call, failure);
}

export function troubleLabel(call: ToolCall, failure: Failure): string {
  const culprit = isShell(call) ? culpritOf(call.target, failure.line) : undefined;
  const action = actionOf({ ...call, target: culprit?.text ?? call.target }, 45);
  return `${shorten(plain(bareError(failure)), 70)} (${action})`;
}

function retryLabel(failed: ToolCall, retry: ToolCall, failure: Failure): string {
  const action = actionOf(retry, 100);
  if (isEdit(failed)) return `Edit ${baseName(failed.target)} again: ${causeOf(failure).toLowerCase()}`;
  return action === actionOf(failed, 100)
    ? `${shorten(action, 70)} again: ${causeOf(failure).toLowerCase()}`
    : `Instead: ${action}`;
}

function reversalLabel(reversal: Reversal): string {
  const { call } = reversal.at;
  const subject = plain(subjectOf(reversal));
  const isRemoval = call.edits?.every(({ added }) => added.length === 0);
  const line = changedLine(call, isRemoval ? 'removed' : 'added');
  if (!line) return `Took back ${subject}`;
  return `${isRemoval ? 'Took out' : 'Put back'} ${quoted(plain(line), 50)} in ${subject}`;
}

function turnLabel(turn: Turn): string {
  if (turn.role === 'user') return userLabel(turn);
  return turn.role === 'agent' ? agentLabel(turn) : eventLabel(turn);
}

function userLabel({ text, command, questions }: UserTurn): string {
  const [first] = questions ?? [];
  if (first?.answer && questions?.length === 1) return `${plain(first.answer)} (${plain(first.question)})`;
  if (first) return plain(questions?.map(({ answer }) => answer).join(' · ') ?? text);
  const words = text.length <= LONGEST ? plain(text) : gist(text, LONGEST);
  return command ? `${command} ${words}` : words;
}

function agentLabel({ text, calls }: AgentTurn): string {
  const commit = calls.flatMap(({ commits }) => commits ?? [])[0];
  if (commit) return `Committed: ${plain(commit.subject)}`;
  const words = withoutAnnouncement(gist(text, LONGEST));
  const [first] = calls;
  if (!first || words.length > 15) return words;
  const action = (isShell(first) && plain(first.input)) || actionOf(first, 100);
  return action + (calls.length > 1 ? ` and ${calls.length - 1} more` : '');
}

const ANNOUNCEMENT =
  /^(?:(?:now|next|first|ok|okay|good|great),? )?(?:let me|let's|I'll|I will|I need to) (?:also |now |first )?\w|^Now,? \w/i;

/** "Now let me run the tests" says no more than "Run the tests". */
const withoutAnnouncement = (words: string): string =>
  words.replace(ANNOUNCEMENT, (match) => match.slice(-1).toUpperCase());

function eventLabel({ kind, text }: EventTurn): string {
  switch (kind) {
    case 'interruption':
      return 'Interrupted';
    case 'rejection':
      return 'Declined a tool call';
    case 'compaction':
      return 'Context compacted';
    case 'plan':
      return `Plan: ${gist(planTitle(text) ?? text, LONGEST)}`;
    default:
      return plain(text);
  }
}

/** What a call does, in a few words. */
function actionOf(call: ToolCall, limit: number): string {
  return shorten(plain(describe(call)), limit);
}

function describe(call: ToolCall): string {
  if (isShell(call)) {
    const steps = mainSteps(call.target);
    return steps.map(({ text }) => text.replace(/"\$\(cat <<.*/, '…')).join('; ');
  }
  if (call.kind === 'tasks') return 'Update the task list';
  if (isEdit(call) || call.kind === 'read') return `${toolName(call)} ${baseName(call.target)}`;
  return `${isSearch(call) ? 'Search' : toolName(call)} ${call.target}`;
}
