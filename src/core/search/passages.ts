import type { Facts } from '../analysis/analyse';
import { plain } from '../analysis/conversation/plain-text';
import { isUsersOwn } from '../analysis/decisions/decision';
import type { DetourClass } from '../analysis/detours/tree';
import { groupBy } from '../collections';
import { callsIn } from '../session/calls';
import type { AgentTurn, EventTurn, Session, ToolCall, Turn, TurnId, UserTurn } from '../session/session';
import { shorten, shownTitle } from '../text/wording';
import { fold } from './query';

/** `words` are the speaker's own; `path` is whatever a tool was pointed at. */
export type PassageKind =
  'decision' | 'words' | 'question' | 'plan' | 'commit' | 'command' | 'error' | 'path';

export interface Passage {
  readonly kind: PassageKind;
  readonly text: string;
}

/** What a search scans of one turn. Its passages are needed only to show a hit, and are kept apart. */
export interface IndexedTurn {
  readonly id: TurnId;
  readonly role: Turn['role'];
  readonly class?: DetourClass;
  readonly abandoned?: Turn['abandoned'];
  readonly time: number;
  /** Its copies in resumed and forked sessions have the same. */
  readonly mark: string;
  /** A line of folded text for each passage, and the kind of each line. */
  readonly folded: string;
  readonly kinds: readonly PassageKind[];
}

export interface SessionText {
  readonly turns: readonly IndexedTurn[];
  readonly passages: Readonly<Record<TurnId, readonly Passage[]>>;
}

/** `marks` has one for each turn. */
export function textOf(session: Session, facts: Facts, marks: readonly string[]): SessionText {
  const classes = new Map(facts.tree.nodes.map((node) => [node.id, node.class]));
  const decided = groupBy(
    facts.decisions.filter((decision) => decision.sure || isUsersOwn(decision)),
    ({ quote }) => quote.turn,
  );
  const turns: IndexedTurn[] = [];
  const passages: Record<TurnId, Passage[]> = {};
  for (const [index, turn] of session.turns.entries()) {
    const { id, role, time, abandoned } = turn;
    const own = [...passage('decision', decided.get(id)?.map(shownTitle)), ...turnPassages(turn)];
    if (own.length === 0) continue;
    const turnClass = classes.get(id);
    passages[id] = own;
    turns.push({
      id,
      role,
      class: turnClass === 'normal' ? undefined : turnClass,
      abandoned,
      time,
      mark: marks[index] ?? id,
      folded: own.map(({ text }) => fold(text)).join('\n'),
      kinds: own.map(({ kind }) => kind),
    });
  }
  return { turns, passages };
}

const LONGEST_REPLY = 240;

/** An agent answers a question, or reports on a task, in the last words before the user speaks again. */
export function replyTo(turn: IndexedTurn, { turns, passages }: SessionText): string | undefined {
  if (turn.role !== 'user') return undefined;
  const later = turns.slice(turns.indexOf(turn) + 1);
  const next = later.findIndex(({ role }) => role === 'user');
  const last = (next < 0 ? later : later.slice(0, next)).findLast(({ kinds }) => kinds.includes('words'));
  const words = last && passages[last.id]?.find(({ kind }) => kind === 'words');
  return words && shorten(plain(words.text), LONGEST_REPLY);
}

function passage(kind: PassageKind, lines: readonly (string | undefined)[] = []): Passage[] {
  const text = [...new Set(lines)].filter(Boolean).join('\n');
  return text === '' ? [] : [{ kind, text }];
}

function turnPassages(turn: Turn): Passage[] {
  if (turn.role === 'agent') return agentPassages(turn);
  return turn.role === 'user' ? userPassages(turn) : eventPassages(turn);
}

function userPassages({ text, command, questions = [] }: UserTurn): Passage[] {
  const asked = questions.flatMap(({ question, options }) => [
    question,
    ...options.map(({ label, description }) => `${label}: ${description}`),
  ]);
  return [...passage('words', [text]), ...passage('question', asked), ...passage('command', [command])];
}

/** A compaction's summary only repeats its session, and the other events are the agent's stock phrases. */
function eventPassages({ kind, text }: EventTurn): Passage[] {
  if (kind === 'plan') return passage('plan', [text]);
  return ['shell', 'command', 'automatic'].includes(kind) ? passage('command', [text]) : [];
}

/** An agent that asks the record would otherwise find its own question first. */
const ASKS_THE_RECORD = /\bquestlog(?:\.cjs)? (?:search|why)\b/;

function agentPassages(turn: AgentTurn): Passage[] {
  const calls = callsIn([turn]).filter(({ target }) => !ASKS_THE_RECORD.test(target));
  const each = (linesOf: (call: ToolCall) => (string | undefined)[] | false | undefined) =>
    calls.flatMap((call) => linesOf(call) || []);
  const pullRequests = turn.pullRequests?.flatMap(({ title, url }) => [title, url]) ?? [];
  const lines: [PassageKind, (string | undefined)[]][] = [
    ['words', [turn.text, turn.recap, ...each(({ subagent }) => [subagent?.report])]],
    ['plan', each(({ kind, input, tasks }) => (kind === 'plan' ? [input] : tasks?.map(({ text }) => text)))],
    [
      'commit',
      [
        ...each(({ commits }) => commits?.map(({ hash = '', subject }) => `${hash} ${subject}`.trim())),
        ...pullRequests,
      ],
    ],
    ['command', each(({ kind, target }) => kind === 'shell' && [target])],
    ['error', each(({ status, output }) => ['failed', 'denied'].includes(status) && [output])],
    ['path', each(({ kind, target }) => !['shell', 'plan', 'tasks', 'job'].includes(kind) && [target])],
  ];
  return lines.flatMap(([kind, own]) => passage(kind, own));
}
