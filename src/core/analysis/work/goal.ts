import { memoizeWeak } from '../../collections';
import { isFiller } from '../../language/meaning';
import type { Session, Turn } from '../../session/session';
import { shorten } from '../../text/wording';
import { gist, plain } from '../conversation/plain-text';
import { titleOf } from '../conversation/title';

const LONGEST_GOAL = 120;

/** What a session set out to do, in one line: its title, else its plan's heading or its first real request. */
export const goalOf = memoizeWeak((session: Session): string => {
  if (session.title) return shorten(plain(session.title), LONGEST_GOAL);
  const opening =
    openingOf(session) ?? session.turns.find(({ role, text }) => role !== 'event' && text !== '');
  return (opening && headline(opening)) || 'Untitled session';
});

/** The turn that set the session's task. */
export const openingOf = ({ turns }: Session): Turn | undefined =>
  turns.find((turn) => isPlan(turn) || (turn.role === 'user' && !turn.abandoned && !isFiller(turn.text)));

export const isPlan = (turn: Turn): boolean => turn.role === 'event' && turn.kind === 'plan';

/** The text of each plan that the user accepted in these turns, or that opened the session. */
export const acceptedPlansIn = (turns: readonly Turn[]): string[] =>
  turns.flatMap((turn) => {
    if (turn.role !== 'agent') return isPlan(turn) ? [turn.text] : [];
    return turn.calls
      .filter(({ kind, status }) => kind === 'plan' && status === 'ok')
      .map(({ input }) => input);
  });

export const planTitle = (plan: string): string | undefined =>
  /^#{1,3} (?:(?:Implementation )?Plan ?[:—–-] ?)?(.{3,200})/m.exec(plan)?.[1];

const PURPOSE =
  /^#{2,3} (?:Context|Goal|Problem|Why|Motivation|Kontext|Ziel|배경|목표|背景|目的|目标)[^\n]{0,30}\n+([^\n#].{0,999})/m;

/** The first paragraph of a plan's section on why it is needed. */
export const planPurpose = (plan: string): string => PURPOSE.exec(plan)?.[1]?.replaceAll('**', '') ?? '';

function headline(turn: Turn): string {
  const title = isPlan(turn) ? planTitle(turn.text) : undefined;
  return title ? gist(title, LONGEST_GOAL) : titleOf(gist(turn.text, 3 * LONGEST_GOAL, 30));
}
