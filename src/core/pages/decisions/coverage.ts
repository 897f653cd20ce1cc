import type { Facts } from '../../analysis/analyse';
import type { Decision } from '../../analysis/decisions/decision';
import { groupBy } from '../../collections';
import type { FactOf } from '../../formats/state';
import { hash } from '../../text/hash';
import { readProperties } from '../../text/properties';

/** The `type` property of each kind of page. */
export const PAGE_TYPES = { decision: 'decision', log: 'decision-log', star: 'star-resume' } as const;
type DecisionPageKind = keyof typeof PAGE_TYPES;
const KINDS = ['decision', 'log', 'star'] as const;

type Messages = Pick<Decision, 'messages'>;

/** Short names for a decision's messages. A page covers every finding that shares one of them. */
export const messageHashes = ({ messages }: Messages): string[] =>
  messages
    .flatMap(({ key, formerKey }) => (formerKey ? [key, formerKey] : key))
    .map((key) => hash(key).slice(0, 10));

/** A log that only quotes a doubtful decision has not told it: once confirmed, it still gets its entry. */
export const doubtMarks = (decision: Messages): string[] =>
  messageHashes(decision).map((mark) => `q-${mark}`);

/** Apart from a decision's marks, which is all that the STAR pages of version 1.0.0 have. */
export const storyMarks = (story: Messages): string[] => messageHashes(story).map((mark) => `s-${mark}`);

export const blockIdOf = (decision: Messages): string => `d-${messageHashes(decision)[0] ?? ''}`;

export interface ExistingPage {
  readonly kind: DecisionPageKind;
  readonly path: string;
  readonly marks: readonly string[];
  /** Of a decision's own page: where and when it was made. */
  readonly moment?: Pick<Decision, 'session' | 'time'>;
}

/** A page lists its marks in a property, or has them as block ids. */
export function recognisePage(path: string, page: string): ExistingPage | undefined {
  const { text, list } = readProperties(page);
  const kind = KINDS.find((candidate) => PAGE_TYPES[candidate] === text('type'));
  if (kind === 'decision') {
    const moment = { session: text('session') ?? '', time: Date.parse(text('decided_at') ?? '') };
    return { kind, path, marks: list('messages'), moment };
  }
  const stories = list('stories');
  const blockIds = page.match(/(?:(?<=\s\^d-)|(?<=\s\^)q-)[\da-f]{10}$/gm) ?? [];
  return kind && { kind, path, marks: stories.length > 0 ? stories : blockIds };
}

/** `deleted` also stands for a page that was moved out of the project's folder. */
export type Coverage = 'new' | 'written' | 'deleted';

/** What the vault already holds of each decision. */
export interface Written {
  /** The vault path of the decision's own page. */
  readonly pageOf: (decision: Messages) => string | undefined;
  readonly find: (
    kind: DecisionPageKind,
    decision: Messages,
  ) => { path: string; blockId: string } | undefined;
  readonly statusOf: (kind: DecisionPageKind, decision: Messages) => Coverage;
  readonly statusOfMarks: (kind: DecisionPageKind, marks: readonly string[]) => Coverage;
}

export function writtenIn(
  pages: readonly ExistingPage[],
  recorded: readonly FactOf<'page'>[],
  sessions: readonly Facts[],
): Written {
  const paths = new Map(pages.flatMap(({ kind, path, marks }) => marks.map((mark) => [kind + mark, path])));
  // A template may leave out the block ids. Then only state.md knows what the page tells.
  const unmarked = new Set(pages.filter(({ marks }) => marks.length === 0).map(({ path }) => path));
  const statuses = new Map<string, Coverage>();
  for (const { kind, path, covers } of recorded) {
    const isStillThere = unmarked.has(path) || covers.some((mark) => paths.has(kind + mark));
    for (const mark of covers) statuses.set(kind + mark, isStillThere ? 'written' : 'deleted');
  }

  const inherited = inheritedMarks(pages, sessions);
  const marksOf = (decision: Messages) =>
    messageHashes(decision).flatMap((mark) => [mark, ...(inherited.get(mark) ?? [])]);
  const find: Written['find'] = (kind, decision) => {
    const mark = marksOf(decision).find((candidate) => paths.has(kind + candidate));
    const path = mark && paths.get(kind + mark);
    return path ? { path, blockId: `d-${mark}` } : undefined;
  };
  const statusOfMarks: Written['statusOfMarks'] = (kind, marks) => {
    if (marks.some((mark) => paths.has(kind + mark))) return 'written';
    return marks.flatMap((mark) => statuses.get(kind + mark) ?? [])[0] ?? 'new';
  };
  return {
    find,
    statusOfMarks,
    statusOf: (kind, decision) => statusOfMarks(kind, marksOf(decision)),
    pageOf: (decision) => find('decision', decision)?.path,
  };
}

/** history.jsonl notes a prompt as it is typed, and the transcript once the hooks have run. */
const SAME_MOMENT_MS = 10_000;

/**
 * A message has one key in history.jsonl and another in its transcript. A page whose marks name none of its
 * session's decisions passes them on to the one that was made at its time.
 */
function inheritedMarks(
  pages: readonly ExistingPage[],
  sessions: readonly Facts[],
): Map<string, readonly string[]> {
  const bySession = groupBy(pages, ({ moment }) => moment?.session);
  const inherited = new Map<string, readonly string[]>();
  for (const { id, decisions } of sessions) {
    const known = new Set(decisions.flatMap(messageHashes));
    for (const { marks, moment } of bySession.get(id) ?? []) {
      if (!moment || marks.some((mark) => known.has(mark))) continue;
      const successor = decisions.find(
        ({ time, plan }) => !plan && Math.abs(time - moment.time) <= SAME_MOMENT_MS,
      );
      for (const mark of successor ? messageHashes(successor) : []) inherited.set(mark, marks);
    }
  }
  return inherited;
}
