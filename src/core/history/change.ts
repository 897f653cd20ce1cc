import { groupBy, sumBy } from '../collections';
import { keywords } from '../language/meaning';
import { anyPattern } from '../text/any-pattern';
import type { Commit, FileChange } from './commit';
import { type ChangeKind, parseSubject, type Subject, tellingSubject } from './subject';

/** A commit, with what grouping and titling need to know of it. */
export interface Change {
  readonly commit: Commit;
  readonly subject: Subject;
  readonly kind: ChangeKind;
  /** The keywords of its subject. */
  readonly words: readonly string[];
  /** The package or folder that took most of the change. */
  readonly component?: string;
  /** How much of a day's story it is. */
  readonly weight: number;
}

/** Lines in these say nothing about the size of the work. */
const GENERATED = anyPattern(
  [
    /(?:^|\/)(?:[\w.-]{0,40}[.-]lock(?:b|\.json|\.ya?ml)?|go\.sum|changelog\.md|licen[cs]e)$/,
    /(?:^|\/)(?:dist|vendor(?:ed)?|third[_-]?party|node_modules|site-packages|Pods|_{0,2}generated_{0,2}|\.changeset|\.yarn)\//,
    /\.(?:snap|svg|map|min\.(?:js|css))$|[._](?:generated|gen|pb|pb2|g)\.\w{1,5}$/,
  ],
  'i',
);
const DOCUMENT = /\.(?:mdx?|rst|txt|adoc)$/i;
/** Folders that hold components and are not one. */
const CONTAINER =
  /^(?:src|source|lib|libs|app|apps|packages|crates|pkg|cmd|internal|modules|main|java|kotlin|shared|\..*)$/i;

const KIND_WEIGHTS: Readonly<Record<ChangeKind, number>> = {
  feature: 1.2,
  other: 1,
  fix: 0.9,
  refactor: 0.9,
  docs: 0.6,
  test: 0.6,
  build: 0.6,
  revert: 0.3,
  release: 0.1,
};
/** A subject such as "wip" or "Various fixes" makes a poor title, however large its commit. */
const VAGUE =
  /^(?:\S{0,12}|(?:various|misc|minor|small|more|some) \w+|\w+ (?:improvements|changes|fixes|updates))$/i;

export function changeOf(commit: Commit): Change {
  const subject = parseSubject(tellingSubject(commit));
  const files = writtenFiles(commit);
  const isProse = files.length > 0 && files.every(({ path }) => DOCUMENT.test(path));
  const kind = isProse && ['feature', 'other'].includes(subject.kind) ? 'docs' : subject.kind;
  const isVague = VAGUE.test(subject.text) && /^[ -~]*$/.test(subject.text);
  const weight = Math.log2(2 + sizeOf(files)) ** 2 * KIND_WEIGHTS[kind] * (isVague ? 0.3 : 1);
  const words = keywords(
    `${subject.scope ?? ''} ${subject.text} ${kind === 'release' ? 'release publish' : ''}`,
  );
  return { commit, subject, kind, words, component: mainComponent(files), weight };
}

/** Made by a tool, or copied in from another project. */
export const isGenerated = (path: string): boolean => GENERATED.test(path);

/** A commit's files without lock files and the like, the most changed first. */
export function writtenFiles({ files = [] }: Commit): FileChange[] {
  return files.filter(({ path }) => !isGenerated(path)).sort((a, b) => sizeOf([b]) - sizeOf([a]));
}

/** Deleting a line is less work than writing one, and one line in each of many files is a mechanical change. */
export const sizeOf = (files: readonly FileChange[]): number =>
  sumBy(files, ({ added, removed }) => Math.max(0.1, added + removed / 4 - 1));

function mainComponent(files: readonly FileChange[]): string | undefined {
  const byComponent = groupBy(files, ({ path }) => componentOf(path));
  const half = sizeOf(files) / 2;
  return [...byComponent].find(([, members]) => sizeOf(members) > half)?.[0];
}

function componentOf(path: string): string | undefined {
  if (path.startsWith('.github/workflows/')) return 'CI';
  return path
    .split('/')
    .slice(0, -1)
    .find((folder) => !CONTAINER.test(folder));
}
