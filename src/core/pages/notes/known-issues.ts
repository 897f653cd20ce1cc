import type { OpenEnd } from '../../analysis/work/open-ends';
import { OPEN_END_LABELS } from '../../analysis/work/still-open';
import { groupBy } from '../../collections';
import type { LeftTodo } from '../../history/todos';
import { codeSpan, inline } from '../../text/quote';
import { listSome, plural, shorten } from '../../text/wording';
import { type Citations, quotation } from './citations';
import type { Evidence, Work } from './evidence';
import type { Statement } from './view';

const MOST_TASKS = 5;
const MOST_FILES = 4;
const MOST_TODOS = 5;
const LONGEST_TODO = 160;

/** What the block's sessions left open at its end, then the TODO lines that its commits left. */
export function knownIssues(
  work: Work,
  todos: readonly LeftTodo[],
  evidence: Evidence,
  cite: Citations,
): Statement[] {
  const { start, end, sessions } = work;
  const open = evidence
    .openAt(end)
    .filter(({ time, session }) => time >= start && sessions.some(({ id }) => id === session))
    .filter((left) => !mayBeOutdated(left, work));
  // A task list is one statement, however long it is.
  const groups = groupBy(open, ({ kind, session, id }) => (kind === 'task' ? session : id));
  const said = [...groups.values()].flatMap(([first, ...more]) =>
    first
      ? { text: `${OPEN_END_LABELS[first.kind]}: ${wordsOf(first, more)}`, source: cite.turn(first) }
      : [],
  );
  return [...said, ...todoStatements(todos)];
}

/** Work that went on in the block, in any session or by hand, may have closed it under any name. */
function mayBeOutdated({ kind, time }: OpenEnd, { changes, requests }: Work): boolean {
  if (kind !== 'task' && kind !== 'check' && kind !== 'unfinished') return false;
  return (
    changes.some(({ commit }) => commit.time > time) ||
    requests.some((request) => request.time > time && request.edits.length > 0)
  );
}

function wordsOf({ kind, text, files = [] }: OpenEnd, more: readonly OpenEnd[]): string {
  if (kind === 'check') return codeSpan(text);
  if (kind === 'model') return inline(text);
  if (kind === 'edits') return listSome(files, MOST_FILES, codeSpan);
  return listSome([text, ...more.map((end) => end.text)], MOST_TASKS, quotation);
}

function todoStatements(todos: readonly LeftTodo[]): Statement[] {
  const marked = todos.slice(0, MOST_TODOS).map(({ text, path, line }) => ({
    text: codeSpan(shorten(text, LONGEST_TODO)),
    source: codeSpan(`${path}:${line}`),
  }));
  const unlisted = todos.length - marked.length;
  return unlisted > 0
    ? [...marked, { text: plural(unlisted, 'more TODO or FIXME line'), source: '' }]
    : marked;
}
