import * as v from 'valibot';
import { kindOfTool } from '../agents/claude/tools';
import {
  AGENTS,
  CALL_KINDS,
  CALL_STATUSES,
  EDIT_KINDS,
  EVENT_KINDS,
  type Session,
  TASK_STATUSES,
  type ToolCall,
  type Turn,
  type TurnId,
  USER_CHANNELS,
} from '../session/session';
import { asObject, asText, isObject, type JsonObject } from '../text/json';

const text = v.string();
const texts = v.array(text);
const numbers = v.array(v.number());
const flag = v.optional(v.literal(true));
const turnId = v.custom<TurnId>((value) => typeof value === 'string' && /^T\d{1,9}$/.test(value));
/** A time that a Date can hold. */
const time = v.pipe(v.number(), v.minValue(0), v.maxValue(Date.UTC(9999, 0)));

const call: v.GenericSchema<ToolCall> = v.object({
  kind: v.picklist(CALL_KINDS),
  tool: text,
  target: text,
  input: text,
  status: v.picklist(CALL_STATUSES),
  output: text,
  edits: v.optional(
    v.array(
      v.object({
        kind: v.picklist(EDIT_KINDS),
        before: text,
        after: text,
        removed: numbers,
        added: numbers,
        moreAdded: v.optional(text),
      }),
    ),
  ),
  commits: v.optional(v.array(v.object({ hash: v.optional(text), subject: text }))),
  tasks: v.optional(v.array(v.object({ id: text, text, status: v.picklist(TASK_STATUSES) }))),
  subagent: v.optional(v.object({ calls: v.array(v.lazy(() => call)), callCount: v.number(), report: text })),
  time: v.optional(time),
});

const question = v.object({
  question: text,
  header: v.optional(text),
  options: v.array(v.object({ label: text, description: text })),
  answer: text,
  notes: v.optional(text),
});

const anyTurn = {
  id: turnId,
  key: text,
  formerKey: v.optional(text),
  lines: numbers,
  time,
  text,
  abandoned: flag,
  replaces: v.optional(turnId),
};

export const TurnSchema: v.GenericSchema<Turn> = v.variant('role', [
  v.object({
    ...anyTurn,
    role: v.literal('agent'),
    calls: v.array(call),
    pullRequests: v.optional(v.array(v.object({ url: text, number: v.number(), title: v.optional(text) }))),
    recap: v.optional(text),
  }),
  v.object({
    ...anyTurn,
    role: v.literal('user'),
    via: v.picklist(USER_CHANNELS),
    command: v.optional(text),
    questions: v.optional(v.array(question)),
    suggested: flag,
  }),
  v.object({
    ...anyTurn,
    role: v.literal('event'),
    kind: v.picklist(EVENT_KINDS),
    summary: v.optional(text),
  }),
]);

export const SessionHeaderSchema: v.GenericSchema<Omit<Session, 'turns'>> = v.object({
  id: text,
  agent: v.picklist(AGENTS),
  origin: v.picklist(['transcript', 'history']),
  cwd: text,
  title: v.optional(text),
  branches: texts,
  models: texts,
  start: time,
  end: time,
  maskedSecrets: v.number(),
});

/** Version 1 knew only Claude Code, and stored neither the agent nor the kind of a call. */
export const headerFromVersion1 = (header: unknown): unknown => ({ agent: 'claude', ...asObject(header) });

export function turnFromVersion1(turn: unknown): unknown {
  if (!isObject(turn) || !Array.isArray(turn.calls)) return turn;
  const withKind = (call: JsonObject) => ({ kind: kindOfTool(asText(call.tool), 'edits' in call), ...call });
  return { ...turn, calls: turn.calls.map(asObject).map(withKind) };
}
