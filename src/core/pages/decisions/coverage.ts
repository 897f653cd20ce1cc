import type { Decision } from '../../analysis/decisions/decision';
import type { FactOf } from '../../formats/state';
import { hash } from '../../text/hash';
import { readProperties } from '../../text/properties';

/** The `type` property of each kind of page. */
export const PAGE_TYPES = { decision: 'decision', log: 'decision-log', star: 'star-resume' } as const;
export type DecisionPageKind = keyof typeof PAGE_TYPES;
export const KINDS = ['decision', 'log', 'star'] as const;

type Messages = Pick<Decision, 'messages'>;

/** Short names for a decision's messages. A page covers every finding that shares one of them. */
export const messageHashes = ({ messages }: Messages): string[] =>
  messages.map(({ key }) => hash(key).slice(0, 10));

export const blockIdOf = (decision: Messages): string => `d-${messageHashes(decision)[0] ?? ''}`;

export interface ExistingPage {
  readonly kind: DecisionPageKind;
  readonly path: string;
  readonly marks: readonly string[];
}

/** A decision page lists its marks in a property; a log or STAR page has them as block ids. */
export function recognisePage(path: string, text: string): ExistingPage | undefined {
  const properties = readProperties(text);
  const kind = KINDS.find((candidate) => PAGE_TYPES[candidate] === properties.text('type'));
  if (kind === 'decision') return { kind, path, marks: properties.list('messages') };
  return kind && { kind, path, marks: text.match(/(?<=\s\^d-)[\da-f]{10}$/gm) ?? [] };
}

/** What the vault already holds of each decision. */
export interface Written {
  /** The vault path of the decision's own page. */
  readonly pageOf: (decision: Messages) => string | undefined;
  readonly find: (
    kind: DecisionPageKind,
    decision: Messages,
  ) => { path: string; blockId: string } | undefined;
  /** `deleted` also stands for a page that was moved out of the project's folder. */
  readonly statusOf: (kind: DecisionPageKind, decision: Messages) => 'new' | 'written' | 'deleted';
}

export function writtenIn(pages: readonly ExistingPage[], recorded: readonly FactOf<'page'>[]): Written {
  const paths = new Map(pages.flatMap(({ kind, path, marks }) => marks.map((mark) => [kind + mark, path])));
  // A template may leave out the block ids. Then only state.md knows what the page tells.
  const unmarked = new Set(pages.filter(({ marks }) => marks.length === 0).map(({ path }) => path));
  const statuses = new Map<string, 'written' | 'deleted'>();
  for (const { kind, path, covers } of recorded) {
    const isStillThere = unmarked.has(path) || covers.some((mark) => paths.has(kind + mark));
    for (const mark of covers) statuses.set(kind + mark, isStillThere ? 'written' : 'deleted');
  }

  const find: Written['find'] = (kind, decision) => {
    const mark = messageHashes(decision).find((candidate) => paths.has(kind + candidate));
    const path = mark && paths.get(kind + mark);
    return path ? { path, blockId: `d-${mark}` } : undefined;
  };
  const statusOf: Written['statusOf'] = (kind, decision) => {
    if (find(kind, decision)) return 'written';
    return messageHashes(decision).flatMap((mark) => statuses.get(kind + mark) ?? [])[0] ?? 'new';
  };
  return { find, statusOf, pageOf: (decision) => find('decision', decision)?.path };
}
