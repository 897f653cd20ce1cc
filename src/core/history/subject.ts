import { oneLine } from '../text/wording';
import { type Commit, shortHash } from './commit';

export type ChangeKind =
  'feature' | 'fix' | 'refactor' | 'docs' | 'test' | 'build' | 'release' | 'revert' | 'other';

/** A commit's first line, taken apart. */
export interface Subject {
  readonly kind: ChangeKind;
  /** `cli` in `fix(cli): …` and in `cli: …`. */
  readonly scope?: string;
  /** What is left without prefixes, gitmoji and ticket numbers. */
  readonly text: string;
}

/** Conventional prefixes, and the verbs that say the same at the start of a plain subject. */
const KIND_WORDS: readonly (readonly [ChangeKind, RegExp])[] = [
  ['feature', /^(feat(ure)?|add(s|ed)?|implement(s|ed)?|introduce|create|support|enable|build(?= ))\b/i],
  ['fix', /^((bug|hot)?fix(e[sd])?|bug|repair|resolve|correct|prevent)\b/i],
  ['refactor', /^(refactor(ed)?|perf|style|clean ?up|rename|move|split|extract|simplify|tidy)\b/i],
  ['docs', /^(docs?|document)\b/i],
  ['test', /^tests?\b/i],
  ['build', /^(build|ci|deps)\b/i],
  ['revert', /^revert\b/i],
];
const CONVENTIONAL =
  /^(feat(ure)?|(bug|hot)?fix|refactor|perf|style|docs?|tests?|build|ci|chore|revert|wip|release)$/i;
const RELEASE =
  /^((release|publish|bump|prepare)\b.{0,30}(\bversion|\d\.\d)|version packages|v?\d+\.\d+\.\d+\S*$)/i;

const LONGEST_SUBJECT = 300;
const PREFIX = /^([\w./-]{1,30})(?:\(([^)]{0,60})\))?!?(?:: |：)/;
const DECORATION = [
  /[\p{Extended_Pictographic}\p{Emoji_Modifier}]|\u200d|\ufe0f|(?<!\S):[a-z_]{2,30}:/gu, // gitmoji
  /^(?:[\s:]|(?:fixup|squash|amend)!|\[[^\]]{1,30}\]|(?:[A-Z]{2,10}-|#)\d{1,7}(?::| -))+/g, // tags and tickets
  /\s?\((?:[#!]|[A-Z]{2,10}-)\d{1,7}\)|\[(?:skip ci|ci skip)\]/g, // pull requests
  / [A-Z][a-z]+(?:-[A-Za-z]+)+: (?:[\da-f]{7,64}|[^<>]{1,80} <\S+>)$/g, // a trailer without an empty line above
  /(?<=^Revert ")\w{2,10}(?:\([^)]{0,60}\))?!?: /g, // the prefix of what was reverted
  /^[a-z]{2,20}\/(?:[a-z]{2,6}[ -]\d{1,7}[ -]|(?=[a-z]{1,20} ))/g, // a branch's name, as hosts make it a subject
];

export function parseSubject(subject: string): Subject {
  const plain = undecorated(subject.slice(0, LONGEST_SUBJECT));
  const [prefix = '', type = '', scope] = PREFIX.exec(plain) ?? [];
  const text = undecorated(plain.slice(prefix.length)).replace(/[.。]+$/, '');
  const isConventional = CONVENTIONAL.test(type);
  return {
    kind: RELEASE.test(text) ? 'release' : kindOf(isConventional ? type : text),
    scope: (isConventional ? scope : type) || undefined,
    text,
  };
}

const undecorated = (text: string): string =>
  oneLine(DECORATION.reduce((rest, pattern) => rest.replace(pattern, ''), text));

export const kindOf = (words: string): ChangeKind =>
  KIND_WORDS.find(([, pattern]) => pattern.test(words))?.[0] ?? 'other';

export const isGitsSquash = ({ subject }: Commit): boolean => subject === 'Squashed commit of the following:';

/** Oldest first. A host lists them behind stars, and `git merge --squash` as a log. */
export const squashedSubjects = (commit: Commit): string[] =>
  isGitsSquash(commit)
    ? (commit.body.match(/(?<=^Date: .+\n\n {4}).+/gm) ?? []).toReversed()
    : (commit.body.match(/(?<=^\* ).+/gm) ?? []);

/** Git's own subject for a squash says nothing, so the first part's stands for it. */
export const tellingSubject = (commit: Commit): string =>
  (isGitsSquash(commit) && squashedSubjects(commit)[0]) || commit.subject;

export interface Revert {
  readonly revert: Commit;
  /** Undefined when it is not among the commits given. */
  readonly reverted?: Commit;
  /** The subject of what was reverted. */
  readonly subject: string;
}

/** Git's own wording, and the `revert:` of conventional commits. */
const REVERT_SUBJECT = /^Revert "(.+)"(?: \(#\d{1,9}\))?$|^revert(?:\([^)]{0,40}\))?!?: (.+)$/i;
const REVERTED_HASH = /^This reverts commit ([0-9a-f]{7,64})/m;

/** `commits` are oldest first. A rebase outdates the hash that a revert names, so its subject is tried too. */
export function findReverts(commits: readonly Commit[]): Revert[] {
  const byHash = new Map(commits.map((commit) => [shortHash(commit.hash), commit]));
  const bySubject = new Map<string, Commit>();
  const reverts: Revert[] = [];

  for (const commit of commits) {
    const [, quoted, conventional] = REVERT_SUBJECT.exec(commit.subject) ?? [];
    const named = quoted ?? conventional;
    const hash = REVERTED_HASH.exec(commit.body)?.[1];
    const reverted =
      (hash ? byHash.get(shortHash(hash)) : undefined) ?? (named ? bySubject.get(named) : undefined);
    const subject = reverted?.subject ?? named ?? (hash && shortHash(hash));
    if (subject !== undefined) reverts.push({ revert: commit, reverted, subject });
    bySubject.set(commit.subject, commit);
  }
  return reverts;
}
