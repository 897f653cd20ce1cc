import type { Turn } from '../../session/session';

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
