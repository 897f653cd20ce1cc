import type { Facts } from '../../analysis/analyse';
import type { Recap } from '../../analysis/work/last-words';
import type { OpenEnd } from '../../analysis/work/open-ends';
import { maxBy } from '../../collections';
import { resumeCommand } from '../../session/resume-command';
import type { TurnId, TurnRef } from '../../session/session';
import { shorten } from '../../text/wording';
import type { Evidence } from '../notes/evidence';
import type { ExistingNote } from '../notes/existing';

/** What is known of one project. Its history reaches from the first day of interest until now. */
export interface ProjectRecord {
  readonly project: string;
  readonly evidence: Evidence;
  readonly notes: readonly ExistingNote[];
  /** The ids of the open ends that the user ticked off. */
  readonly done: ReadonlySet<string>;
}

/** A turn, with all that is needed to open the tree at it. */
export interface Place extends TurnRef {
  readonly time: number;
  /** In the vault; present when the session's quest file exists. */
  readonly questPath?: string;
}

export type OpenItem = OpenEnd & Place;

/** Where the work on a project stands. */
export interface LeftOff {
  readonly project: string;
  readonly last?: LastSession;
  /** Newest first, without those that the user ticked off. */
  readonly open: readonly OpenItem[];
  readonly hasNotes: boolean;
}

export interface LastSession {
  readonly session: string;
  readonly goal: string;
  readonly end: number;
  readonly branch?: string;
  readonly questPath?: string;
  /** In the agent's words. */
  readonly recap?: Recap;
  /** The user's last request of any substance, unless the open ends quote it. */
  readonly asked?: { readonly text: string; readonly turn: TurnId };
  readonly command?: string;
}

const LONGEST_REQUEST = 200;
/** With fewer, a request is "go ahead and commit", and brings nothing back to mind. */
const TELLING_KEYWORDS = 4;

export function leftOffIn({ project, evidence, notes, done }: ProjectRecord): LeftOff {
  // A session of bare commands, such as /clear, is no place to go on from.
  const worked = [...evidence.sessions.values()].filter(({ requests }) => requests.length > 0);
  const last = maxBy(worked, ({ end }) => end);
  return {
    project,
    last: last && lastSessionOf(last),
    open: openItems(evidence, done),
    hasNotes: notes.length > 0,
  };
}

export function openItems({ openAt, sessions }: Evidence, done: ReadonlySet<string>): OpenItem[] {
  return openAt(Infinity)
    .filter(({ id }) => !done.has(id))
    .map((end) => ({ ...end, questPath: sessions.get(end.session)?.questPath }))
    .sort((a, b) => b.time - a.time);
}

function lastSessionOf(facts: Facts): LastSession {
  const { id, goal, end, branches, questPath, recap, requests, openEnds } = facts;
  const said = requests.filter(({ kind, sentences }) => kind !== 'plan' && sentences.length > 0);
  const request = said.findLast(({ words }) => words.length >= TELLING_KEYWORDS) ?? said.at(-1);
  const isListed = openEnds.some(({ turn }) => turn === request?.turn);
  return {
    session: id,
    goal,
    end,
    branch: branches.at(-1),
    questPath,
    recap,
    asked:
      request && !isListed
        ? { text: shorten(request.sentences.join(' '), LONGEST_REQUEST), turn: request.turn }
        : undefined,
    command: resumeCommand(facts),
  };
}

export const latestFirst = (projects: readonly LeftOff[]): LeftOff[] =>
  projects.toSorted((a, b) => (b.last?.end ?? 0) - (a.last?.end ?? 0));
