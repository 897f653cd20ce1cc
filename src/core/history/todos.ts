import { addTo } from '../collections';
import { isGenerated } from './change';
import { isFullHash, type TodoChanges, type TodoLine } from './commit';
import { terminated } from './parse-log';

/** A marker that opens a comment or a line, and says something. */
const TODO = /(?:^|\/\/|\/\*|<!--|--|[#*;%])[ \t]{0,40}@?((?:TODO|FIXME)[ :(!-].{0,20}?\p{L}.*)/u;
const COMMENT_END = /\*\/\}?$|-->$/;
const HUNK = /^@@ -(\d{1,15})(?:,\d+)? \+(\d{1,15})/;

/** Longer lines are minified code or data. */
const LINE_LIMIT = 500;

/** Reads `diff-tree --stdin --patch --unified=0`. */
export function* parseTodos(output: string): Generator<[hash: string, changes: TodoChanges]> {
  let hash = '';
  let changes = { added: new Array<TodoLine>(), removed: new Array<TodoLine>() };
  let path = '';
  let next: { added: number; removed: number } | undefined;

  for (const line of terminated(output, '\n')) {
    const hunk = HUNK.exec(line);
    if (hunk) {
      next = { removed: Number(hunk[1]), added: Number(hunk[2]) };
    } else if (next && /^[+-]/.test(line)) {
      const side = line.startsWith('+') ? 'added' : 'removed';
      const text = todoIn(line.slice(1));
      if (text) changes[side].push({ path, line: next[side], text });
      next[side] += 1;
    } else if (line.startsWith('diff --git ')) {
      next = undefined;
    } else if (/^(---|\+\+\+) "?[ab]\//.test(line)) {
      path = unquote(line.slice('+++ '.length)).slice('b/'.length);
    } else if (isFullHash(line)) {
      if (hash) yield [hash, changes];
      hash = line;
      changes = { added: [], removed: [] };
    }
  }
  if (hash) yield [hash, changes];
}

function todoIn(line: string): string | undefined {
  if (line.length > LINE_LIMIT) return undefined;
  return TODO.exec(line.trim())?.[1]?.replace(COMMENT_END, '').trimEnd();
}

const ESCAPES: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  t: '\t',
  n: '\n',
  v: '\v',
  f: '\f',
  r: '\r',
};

/** Git puts a tab after a path with spaces, and quotes one with control characters as C would. */
function unquote(written: string): string {
  const path = written.replace(/\t$/, '');
  if (!path.startsWith('"')) return path;
  return path
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, escape: string) =>
      escape.length === 3 ? String.fromCharCode(parseInt(escape, 8)) : (ESCAPES[escape] ?? escape),
    );
}

/** In prose, samples and templates a marker is mostly an example, or a blank for someone else to fill. */
const NOT_OWN_CODE =
  /(?:^|\/)(?:templates?|fixtures?|__fixtures__|testdata|examples?|samples?|\.(?!github\/)[\w-]+)\/|\.(?:jsonl?|txt|patch|diff|te?mpl|template)$/i;

export interface LeftTodo extends TodoLine {
  /** The commit that added it. */
  readonly hash: string;
}

/**
 * The lines that a run of commits, oldest first, added and did not remove again.
 * A line is known by its text, so one that was only moved or indented is not new.
 */
export function todosLeft(commits: readonly (TodoChanges & { readonly hash: string })[]): LeftTodo[] {
  const open = new Map<string, LeftTodo[]>();
  const takenAway = new Map<string, (LeftTodo | 'older')[]>();

  for (const { hash, added, removed } of commits) {
    for (const { text, path } of removed) {
      const ours = open.get(text) ?? [];
      // When none is in that file, the index of -1 takes the last one added.
      const index = ours.findLastIndex((line) => line.path === path);
      const [todo] = ours.splice(index, 1);
      addTo(takenAway, text, todo ?? 'older');
    }
    for (const line of added.filter(({ path }) => !isGenerated(path) && !NOT_OWN_CODE.test(path))) {
      const moved = takenAway.get(line.text)?.pop();
      if (moved !== 'older') addTo(open, line.text, { ...line, hash: moved?.hash ?? hash });
    }
  }
  return [...open.values()].flat();
}
