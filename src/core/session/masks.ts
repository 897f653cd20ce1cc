import { sumBy } from '../collections';
import { isObject } from '../text/json';
import { countMasks, type Masker } from '../text/mask';
import type { Session, ToolCall, Turn } from './session';

/** The fields that hold quoted text, wherever in a session they stand. */
const TEXT_FIELDS = new Set(
  `cwd title branches text command question header label description answer notes recap summary url
  target input output subject report`.split(/\s+/),
);

/** Applies today's patterns to a session that was stored earlier. Returns `session` itself when they find nothing. */
export function remask(session: Session, masker: Masker): Session {
  let hasChanged = false;
  const visit = (value: unknown, field: string): unknown => {
    if (Array.isArray(value)) return value.map((item) => visit(item, field));
    if (isObject(value)) {
      return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, visit(item, name)]));
    }
    const masked = typeof value === 'string' && TEXT_FIELDS.has(field) ? masker.mask(value) : value;
    hasChanged ||= masked !== value;
    return masked;
  };
  const masked = visit(session, '') as Session;
  return hasChanged ? withMasksCounted(masked) : session;
}

/** Counts the secrets in what is kept, not those in the parts that were cut away. */
export const withMasksCounted = (session: Session): Session => ({
  ...session,
  maskedSecrets: sumBy(session.turns, masksIn),
});

function masksIn(turn: Turn): number {
  if (turn.role === 'user') return countMasks(turn.text);
  if (turn.role === 'event') return countMasks(turn.text) + countMasks(turn.summary ?? '');
  return countMasks(turn.text) + countMasks(turn.recap ?? '') + sumBy(turn.calls, masksInCall);
}

function masksInCall({ target, input, output, subagent }: ToolCall): number {
  const own = sumBy([target, input, output, subagent?.report ?? ''], countMasks);
  return own + sumBy(subagent?.calls ?? [], masksInCall);
}
