import { type Allowance, excerpt, PLAN, whole } from '../session/excerpts';
import type { EventTurn, PullRequest, Question, ToolCall, Turn, TurnId, UserTurn } from '../session/session';
import { withPlausibleTimes } from '../session/times';
import type { Masker } from '../text/mask';
import { maskedName } from './calls';

/** What the text of a record on the user's side turns out to be. */
export type UserText =
  | { readonly kind: 'words'; readonly text: string; readonly command?: string }
  | { readonly kind: 'interruption' | 'command' | 'shell' | 'plan' | 'automatic'; readonly text: string };

/** A prompt that took the place of an earlier one. Positions count records. */
export interface Rewind {
  /** The prompt that was replaced; all from there to the new prompt is abandoned. */
  readonly from: number;
  readonly to: number;
}

type Placement = 'id' | 'key' | 'lines' | 'time';

/** What a turn says, apart from where it stands. */
export type Content = Omit<UserTurn, Placement> | Omit<EventTurn, Placement> | AgentContent;

export interface AgentContent {
  readonly role: 'agent';
  text: string;
  readonly calls: ToolCall[];
  pullRequests?: readonly PullRequest[];
  recap?: string;
}

/** A turn that later records can still add to. */
export interface Draft {
  /** Given in the order of first records, so that it stays the same as the transcript grows. */
  readonly id: TurnId;
  /** Of its first record, counting records. */
  readonly position: number;
  readonly lines: number[];
  readonly time: number;
  key: string;
  formerKey?: string;
  content: Content;
  /** Of the record that delivered a queued message. */
  deliveredAt?: number;
  isWithdrawn?: true;
}

export function addLine({ lines }: Draft, line: number): void {
  if (lines.at(-1) !== line) lines.push(line);
}

export const hasContent = (draft: Draft, content: Content): boolean =>
  JSON.stringify(draft.content) === JSON.stringify(content);

/** A turn without a usable time takes that of the turn before it, or else of the first that has one. */
export function finishTurns(drafts: readonly Draft[], rewinds: readonly Rewind[]): Turn[] {
  const standing = drafts.filter((draft) => !draft.isWithdrawn);
  let time = standing.find((draft) => draft.time > 0)?.time ?? 0;
  const turns = withPlausibleTimes(standing.map((draft) => turnOf(draft, (time = draft.time || time))));
  if (rewinds.length === 0) return turns;

  const indexAt = new Map(standing.map((draft, index) => [draft.deliveredAt ?? draft.position, index]));
  for (const { from, to } of rewinds) markRewind(turns, indexAt.get(from), indexAt.get(to));
  return turns;
}

/** Copies the lists, since one that grew has spare room, and that adds up to a fifth of a long session. */
function turnOf({ id, key, formerKey, lines, content }: Draft, time: number): Turn {
  const copy = content.role === 'agent' ? { ...content, calls: content.calls.slice() } : content;
  return { id, key, lines: lines.slice(), time, ...copy, ...(formerKey !== undefined && { formerKey }) };
}

function markRewind(turns: Turn[], first: number | undefined, next: number | undefined): void {
  if (first === undefined || next === undefined) return;
  const [replaced, replacement] = [turns[first], turns[next]];
  if (!replaced || !replacement || first >= next) return;
  turns.slice(first, next).forEach((turn, offset) => {
    turns[first + offset] = { ...turn, abandoned: true };
  });
  turns[next] = { ...replacement, replaces: replaced.id };
}

/** The end is the longer part: it holds the question or the options that a "yes" or a "2" answers. */
const PROSE: Allowance = { head: 1200, tail: 2400 };
const EVENT: Allowance = { head: 3000, tail: 0 };

export const proseOf = (texts: readonly string[], masker: Masker): string =>
  excerpt(texts.join('\n\n'), PROSE, masker);

export function contentOf(parsed: UserText, via: UserTurn['via'], masker: Masker): Content {
  if (parsed.kind !== 'words') {
    return {
      role: 'event',
      kind: parsed.kind,
      text: excerpt(parsed.text, parsed.kind === 'plan' ? PLAN : EVENT, masker),
    };
  }
  const text = whole(parsed.text, masker);
  if (parsed.command === undefined) return { role: 'user', via, text };
  return { role: 'user', via: 'command', command: maskedName(parsed.command, masker), text };
}

export function declineContent(tool: string, isPlan: boolean, reason: string, masker: Masker): Content {
  if (reason !== '') {
    return { role: 'user', via: isPlan ? 'plan-rejection' : 'rejection', text: whole(reason, masker) };
  }
  const subject = isPlan ? 'the plan' : maskedName(tool, masker) || 'a tool call';
  return { role: 'event', kind: 'rejection', text: `Declined ${subject}` };
}

export function answerContent(asked: readonly Question[], masker: Masker): Content {
  const questions = asked.map(({ question, header, options, answer, notes }) => ({
    question: whole(question, masker),
    ...(header && { header: whole(header, masker) }),
    options: options.map(({ label, description }) => ({
      label: whole(label, masker),
      description: whole(description, masker),
    })),
    answer: whole(answer, masker),
    ...(notes !== undefined && { notes: whole(notes, masker) }),
  }));
  return { role: 'user', via: 'answer', text: wordsOfAnswers(questions), questions };
}

/** The answers as one message, a line to each. */
const wordsOfAnswers = (questions: readonly Question[]): string =>
  questions
    .flatMap(({ answer, notes }) => [answer, notes ?? ''])
    .filter((line) => line !== '')
    .join('\n');

export const compactionContent = (trigger: string): Content => ({
  role: 'event',
  kind: 'compaction',
  text: trigger === 'auto' ? 'Compacted automatically' : 'Compacted',
});

export const maskedPullRequest = ({ url, number, title }: PullRequest, masker: Masker): PullRequest => ({
  url: whole(url, masker),
  number,
  ...(title !== undefined && { title: maskedName(title, masker) }),
});
