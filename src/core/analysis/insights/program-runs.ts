import { callsIn, isShell } from '../../session/calls';
import type { Turn } from '../../session/session';
import { mainSteps } from '../../session/shell';

/** A program ran, which ends any earlier lesson that it is missing. */
export interface ProgramRun {
  readonly program: string;
  readonly session: string;
  readonly time: number;
}

/** Such a command may succeed without the program, or reach one that the plain shell lacks. */
const GUARDED = /\|\||PATH=|\b(?:if|source|activate|nvm)\b/;

/** The last run of each program that was called by its bare name, on this machine. */
export function lastRunsIn(session: string, turns: readonly Turn[]): ProgramRun[] {
  const runs = new Map<string, ProgramRun>();
  for (const turn of turns) {
    for (const { status, target, output } of callsIn([turn]).filter(isShell)) {
      if (status !== 'ok' || GUARDED.test(target) || /not (?:found|recognized)/.test(output)) continue;
      for (const { program, words, host } of mainSteps(target)) {
        if (!host && words[0] === program) runs.set(program, { program, session, time: turn.time });
      }
    }
  }
  return [...runs.values()];
}
