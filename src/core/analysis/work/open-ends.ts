import { keywords } from '../../language/meaning';
import { callsIn, editedFiles, isInProject, taskList } from '../../session/calls';
import type { ToolCall, Turn, TurnRef } from '../../session/session';
import { hash } from '../../text/hash';
import { listSome, shorten } from '../../text/wording';
import { HOUR } from '../../time/calendar';
import { checksIn, lastFailedCheck } from './checks';
import { lastWordsIn, namesSubject } from './last-words';
import type { StatusRemark } from './remarks';

// A false open end misleads where a missed one only leaves a gap, so each kind is left out on any doubt.

/** Something that a session left unfinished. `stillOpen` says whether anything has closed it since. */
export interface OpenEnd extends TurnRef {
  /** The same in every reading of the session, however much it has grown. */
  readonly id: string;
  /**
   * `task`: an item of the agent's list. `check`: the command of the last check, which failed. `edits`: the files
   * that no commit followed. `unfinished` and `next`: the agent's words. `problem`: the user's words.
   * `model`: a sentence of the user's model.
   */
  readonly kind: 'task' | 'check' | 'edits' | 'unfinished' | 'next' | 'problem' | 'model';
  readonly text: string;
  readonly time: number;
  /** For `edits`, the files themselves. For `check`, those edited before it. */
  readonly files?: readonly string[];
  /** When the session itself came back to it, after a pause. */
  readonly closedAt?: number;
}

/** A sign that something is done, which may close an open end of any session. */
export interface Closing {
  readonly time: number;
  /** The keywords of a completed task, or of the user's word that something works. */
  readonly words?: readonly string[];
  /** The checks that were run again, as `checksIn` names them. */
  readonly checks?: readonly string[];
}

type Found = Pick<OpenEnd, 'kind' | 'text' | 'files'> & { readonly turn: Turn };

const PAUSE = HOUR;
const LONGEST_TEXT = 240;
export const NAMED_FILES = 4;

/** What stood open at each pause of a session and at its end, oldest first. */
export function openEndsOf(
  session: string,
  turns: readonly Turn[],
  issues: readonly StatusRemark[],
): OpenEnd[] {
  const ends = new Map<string, OpenEnd>();
  let count = 0;
  for (const sitting of sittingsOf(turns)) {
    count += sitting.length;
    const open = leftOpenBy(turns.slice(0, count)).map((found) => endOf(session, found));
    for (const [id, end] of ends) ends.set(id, { closedAt: sitting[0]?.time, ...end });
    for (const end of open) ends.set(end.id, end);
  }
  const problems = issues.flatMap(({ turn: id, text }) => {
    const turn = turns.find((each) => each.id === id);
    return turn ? endOf(session, { kind: 'problem', text, turn }) : [];
  });
  return [...ends.values(), ...problems].sort((a, b) => a.time - b.time);
}

export function closingsOf(turns: readonly Turn[], resolved: readonly StatusRemark[]): Closing[] {
  const tasks = turns.flatMap((turn) =>
    callsIn([turn])
      .flatMap((call) => call.tasks ?? [])
      .filter(({ status, text }) => status === 'completed' && text !== '')
      .map(({ text }) => ({ time: turn.time, words: keywords(text) })),
  );
  const runs = sittingsOf(turns).map((sitting) => ({
    time: sitting[0]?.time ?? 0,
    checks: [...new Set(callsIn(sitting).flatMap(checksIn))],
  }));
  return [
    ...tasks,
    ...runs.filter(({ checks }) => checks.length > 0),
    ...resolved.map(({ time, words }) => ({ time, words })),
  ];
}

function sittingsOf(turns: readonly Turn[]): Turn[][] {
  const sittings: Turn[][] = [];
  turns.forEach((turn, index) => {
    if (turn.time - (turns[index - 1]?.time ?? -Infinity) >= PAUSE) sittings.push([]);
    sittings.at(-1)?.push(turn);
  });
  return sittings;
}

const endOf = (session: string, { kind, text, turn, files }: Found): OpenEnd => ({
  // The agent touches its list again and again, but a task stays the same task.
  id: hash(`${kind} ${kind === 'task' ? session : turn.key} ${text}`),
  kind,
  text: shorten(text, LONGEST_TEXT),
  session,
  turn: turn.id,
  time: turn.time,
  files,
});

const leftOpenBy = (turns: readonly Turn[]): Found[] => [
  ...unfinishedTasks(turns),
  ...failedCheck(turns),
  ...uncommittedEdits(turns),
  ...lastWordsIn(turns),
];

/** Agents forget their lists. One says nothing of the work that went on after this many edits, or a commit. */
const EDITS_PAST_A_LIST = 5;

function unfinishedTasks(turns: readonly Turn[]): Found[] {
  const index = turns.findLastIndex((turn) => callsIn([turn]).some(({ tasks }) => tasks));
  const turn = turns[index];
  if (!turn) return [];
  const since = turns.slice(index + 1);
  const edits = editedFiles(since).length;
  const wentOn = edits > 0 && since.some(({ role }) => role === 'user');
  if (wentOn || edits > EDITS_PAST_A_LIST || callsIn(since).some(({ commits }) => commits)) return [];
  // An agent that went on with a task and then reported has most often done it, and not ticked it off.
  const hasReported =
    callsIn(since).length > 0 && since.findLast(({ role }) => role === 'agent')?.text !== '';
  return taskList(turns)
    .filter(({ status }) => status === 'pending' || (status !== 'completed' && !hasReported))
    .filter(({ text }) => namesSubject(text, 1))
    .map(({ text }) => ({ kind: 'task', text, turn }));
}

function failedCheck(turns: readonly Turn[]): Found[] {
  const failed = lastFailedCheck(turns);
  return failed ? [{ kind: 'check', ...failed, files: projectFiles(turns) }] : [];
}

/** After any of these, the transcript no longer shows what is in the working tree. */
const SETTLES_EDITS =
  /\bgit\b[^\n|;&]{0,200}?\b(?:commit|stash|restore|checkout|switch|reset|clean|merge|rebase|push)\b|\b(?:jj|gt|cz|hg|svn) |\bgh pr create|^\/\S{0,40}(?:commit|ship)/;
/** Tools' own folders, secrets and scratch files are seldom meant for a commit. */
const NOT_FOR_COMMIT =
  /(?:^|\/)(?:\.(?!github\/)|(?:te?mp|scratch|node_modules|dist|build)\/)|\.local\b|\.log$/;

const mayCommit = ({ kind, target, commits }: ToolCall): boolean =>
  commits !== undefined ||
  (kind === 'shell'
    ? SETTLES_EDITS.test(target)
    : ['skill', 'subagent'].includes(kind) && /commit/i.test(target));

function uncommittedEdits(turns: readonly Turn[]): Found[] {
  const settled = turns.findLastIndex((turn) =>
    turn.role === 'event' ? SETTLES_EDITS.test(turn.text.slice(0, 200)) : callsIn([turn]).some(mayCommit),
  );
  const since = turns.slice(settled + 1);
  const commands = callsIn(since).filter(
    ({ kind, target }) => kind === 'shell' && /\b(?:rm|mv) /.test(target),
  );
  const files = projectFiles(since).filter((path) => !commands.some(({ target }) => target.includes(path)));
  const turn = since.findLast((each) => editedFiles([each]).some((path) => files.includes(path)));
  return turn ? [{ kind: 'edits', text: listSome(files, NAMED_FILES), turn, files }] : [];
}

const projectFiles = (turns: readonly Turn[]): string[] =>
  [...new Set(editedFiles(turns))].filter(
    (path) => path !== '' && isInProject(path) && !NOT_FOR_COMMIT.test(path),
  );
