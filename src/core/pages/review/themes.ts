import { groupBy, maxBy, sumBy } from '../../collections';
import type { Change } from '../../history/change';
import type { ChangeKind } from '../../history/subject';
import { headingFor, KIND_HEADINGS, type Label, labelsOf } from '../notes/labels';

/** Days of work under one heading. A note's themes are finer: they may rest on two commits and a word. */
export interface WeekTheme {
  readonly heading: string;
  /** The most newsworthy first. */
  readonly changes: readonly Change[];
  /** Documents, tests and the like, which a report mentions last and briefly. */
  readonly isUpkeep: boolean;
}

const MOST_SUBJECTS = 7;
/** Among more commits than this, two share a word or a folder by chance. */
const FEW_COMMITS = 8;
const UPKEEP: readonly ChangeKind[] = ['release', 'refactor', 'docs', 'test', 'build'];
const KINDS: readonly ChangeKind[] = ['feature', 'fix', 'other', ...UPKEEP];
/** A number of a phase or a ticket tells a reader nothing. */
const NUMBERING = /^(?:[a-z]{1,8}[ -]?)?#?\d[\d.-]*$/i;
const UPKEEP_SCOPE = /^(?:deps|deps-dev|ci|docs?|lint|tests?|e2e|release|build)$/i;
/** Work on work: it may be large, and is never the news. */
const FOLLOW_UP =
  /\b(?:review (?:findings|feedback|comments|round)|(?:code|pr) review|lint\w*|clippy|ruff|biome|prettier|formatting|typos?|merge conflicts?|(?<!and |with )tests?)\b/i;

/** What the commits are about, then the rest by its kind, then the upkeep. */
export function weekThemes(changes: readonly Change[]): WeekTheme[] {
  const subjects = subjectsOf(changes).map(([heading, members]) => themeOf(heading, members, false));
  const told = new Set(subjects.flatMap((theme) => theme.changes));
  const rest = changes.filter((change) => !told.has(change));
  const byKind = groupBy(rest, kindOf);
  const kinds = KINDS.flatMap((kind) => {
    const members = byKind.get(kind);
    const heading = kind === 'other' && members?.length === changes.length ? 'Changes' : KIND_HEADINGS[kind];
    return members ? themeOf(heading, members, UPKEEP.includes(kind)) : [];
  });
  // A feature that stands alone is news as much as any subject.
  const features = kinds.splice(0, byKind.has('feature') ? 1 : 0);
  const leading = [...subjects, ...features].sort(
    (a, b) => sumBy(b.changes, newsIn) - sumBy(a.changes, newsIn),
  );
  return [...leading, ...kinds];
}

function kindOf({ kind, subject }: Change): ChangeKind {
  if (kind === 'revert') return 'other';
  return !UPKEEP.includes(kind) && UPKEEP_SCOPE.test(subject.scope ?? '') ? 'build' : kind;
}

/** The author's own scopes come first. Commits without one may share words or a folder. */
function subjectsOf(changes: readonly Change[]): [string, Change[]][] {
  const isWork = (change: Change) => !UPKEEP.includes(kindOf(change));
  const scopes = [...groupBy(changes.filter(scopeOf), (change) => scopeOf(change)?.toLowerCase()).values()]
    .filter((members) => members.length > 1 && members.some(isWork))
    .map((members): [string, Change[]] => [headingFor(members[0]?.subject.scope ?? ''), members]);
  const scoped = new Set(scopes.flatMap(([, members]) => members));
  const shared = sharedSubjects(
    changes.filter((change) => !scoped.has(change) && isWork(change)),
    changes.length > FEW_COMMITS ? 3 : 2,
  );
  // The scope `dark-mode` and the words "Dark Modes" are one theme.
  const nameOf = ([heading]: [string, Change[]]) => heading.toLowerCase().replace(/[- ]|s$/g, '');
  return [...groupBy([...scopes, ...shared], nameOf).values()]
    .map((namesakes): [string, Change[]] => [namesakes[0]?.[0] ?? '', namesakes.flatMap(([, own]) => own)])
    .sort(([, a], [, b]) => sumBy(b, newsIn) - sumBy(a, newsIn))
    .slice(0, MOST_SUBJECTS);
}

const scopeOf = ({ subject: { scope = '' } }: Change): string | undefined =>
  scope === '' || NUMBERING.test(scope) || UPKEEP_SCOPE.test(scope) ? undefined : scope;

/** Repeatedly takes the label that binds the most of what is left. */
function sharedSubjects(changes: readonly Change[], fewest: number): [string, Change[]][] {
  let bearers = changes.flatMap((change) => namesIn(change).map((label) => ({ change, label })));
  const found: [string, Change[]][] = [];
  while (found.length < MOST_SUBJECTS) {
    const candidates = [...groupBy(bearers, ({ label }) => label.key).values()]
      .map((own) => ({
        label: maxBy(own, ({ label }) => -label.strength)?.label,
        members: new Set(own.map(({ change }) => change)),
      }))
      .filter(({ label, members }) => members.size >= fewest + (label?.needsSharedFile ? 1 : 0));
    const best = maxBy(candidates, ({ label, members }) => (label?.strength ?? 0) * members.size);
    if (!best?.label) break;
    found.push([best.label.heading, [...best.members]]);
    bearers = bearers.filter(({ change }) => !best.members.has(change));
  }
  return found;
}

/** A subject opens with a verb, which names nothing. */
function namesIn(change: Change): Label[] {
  const text = change.subject.text.replace(/^[A-Z]?[a-z]+ /, 'the ');
  if (FOLLOW_UP.test(text)) return [];
  return labelsOf({ ...change, kind: 'other', subject: { kind: 'other', text } }).filter(
    ({ heading }) => heading !== KIND_HEADINGS.docs,
  );
}

function newsIn({ kind, subject, weight }: Change): number {
  if (FOLLOW_UP.test(subject.text)) return weight / 10;
  return kind === 'feature' ? weight * 2 : weight;
}

/** Of releases, the latest is the news. */
const byNews = (a: Change, b: Change): number =>
  a.kind === 'release' && b.kind === 'release' ? b.commit.time - a.commit.time : newsIn(b) - newsIn(a);

const themeOf = (heading: string, changes: readonly Change[], isUpkeep: boolean): WeekTheme => ({
  heading,
  changes: changes.toSorted(byNews),
  isUpkeep,
});
