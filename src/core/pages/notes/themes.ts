import type { WorkRequest } from '../../analysis/work/requests';
import { groupBy, groupByEach, maxBy, sumBy } from '../../collections';
import { type Change, writtenFiles } from '../../history/change';
import { headingFor, KIND_HEADINGS, type Label, labelsOf } from './labels';

/** The commits that one request led to, or a single commit without a known cause. */
export interface Step {
  readonly request?: WorkRequest;
  readonly changes: readonly Change[];
  /** The largest of them. */
  readonly main: Change;
  readonly weight: number;
}

export interface Theme {
  readonly heading: string;
  /** Oldest first. */
  readonly steps: readonly Step[];
  readonly weight: number;
}

const MOST_THEMES = 8;
const FEW_THEMES = 4;
/** Beyond this, a group is as hard to take in as no grouping at all. */
const COMFORTABLE_SIZE = 6;

export function groupByCause(
  changes: readonly Change[],
  causeOf: (change: Change) => WorkRequest | undefined,
): Step[] {
  const causes = new Map(changes.map((change) => [change, causeOf(change)]));
  const byCause = groupBy(changes, (change) => causes.get(change) ?? change);
  return [...byCause.values()].flatMap((members) => {
    const main = maxBy(members, ({ weight }) => weight);
    return main ? [{ request: causes.get(main), changes: members, main, weight: weightOf(members) }] : [];
  });
}

/** The weightiest theme comes first, and whatever has nothing in common comes last. */
export function themesOf(steps: readonly Step[]): Theme[] {
  const { themes, remaining } = sharedThemes(steps);
  const solos = soloSteps(remaining, themes.length, weightOf(steps) / steps.length);
  const rest = remaining.filter((step) => !solos.includes(step));
  const all = [
    ...themes,
    ...solos.map((step) => themeOf(headingOfSolo(step), [step])),
    ...(rest.length > 0 ? [themeOf(KIND_HEADINGS.other, rest)] : []),
  ];
  const isRest = ({ heading }: Theme) => Number(heading === KIND_HEADINGS.other);
  return merged(all).sort((a, b) => isRest(a) - isRest(b) || b.weight - a.weight);
}

/** Repeatedly takes the label that best binds some of the remaining steps, so a heading is true of all its members. */
function sharedThemes(steps: readonly Step[]): { themes: Theme[]; remaining: readonly Step[] } {
  const labels = new Map(steps.map((step) => [step, steps.length > 1 ? labelsOf(step.main) : []]));
  const themes: Theme[] = [];
  let remaining = steps;
  while (themes.length < MOST_THEMES) {
    // Once a few close themes stand, what is left is better served by broad ones.
    const worthOf = themes.length < FEW_THEMES ? closeness : (size: number) => size;
    const possible = candidates(remaining, (step) => labels.get(step) ?? [], worthOf);
    const best = maxBy(possible, ({ weight }) => weight);
    if (!best) break;
    const taken = new Set(best.steps);
    themes.push(themeOf(best.heading, best.steps));
    remaining = remaining.filter((step) => !taken.has(step));
  }

  return { themes, remaining };
}

/** A large piece of work is a theme by itself. */
function soloSteps(steps: readonly Step[], themeCount: number, averageWeight: number): Step[] {
  const isRoomForAll = themeCount + steps.length <= FEW_THEMES;
  return steps
    .toSorted((a, b) => b.weight - a.weight)
    .filter(({ weight }) => isRoomForAll || steps.length === 1 || weight > averageWeight)
    .slice(0, Math.max(1, MOST_THEMES - 2 - themeCount));
}
const closeness = (size: number): number => Math.sqrt(Math.min(size, COMFORTABLE_SIZE ** 2 / size));

function candidates(
  steps: readonly Step[],
  labelsFor: (step: Step) => readonly Label[],
  worthOf: (size: number) => number,
): Theme[] {
  const labelled = steps.flatMap((step) => labelsFor(step).map((label) => ({ step, label })));
  return [...groupBy(labelled, ({ label }) => label.key).values()].flatMap((bearers) => {
    // A word is a name only if it is one in every subject.
    const label = maxBy(bearers, (bearer) => -bearer.label.strength)?.label;
    const all = [...new Set(bearers.map(({ step }) => step))];
    const members = label?.needsSharedFile && all.length > 1 ? sharingFiles(all) : all;
    if (!label || members.length < 2) return [];

    return [{ heading: label.heading, steps: members, weight: label.strength * worthOf(members.length) }];
  });
}

function sharingFiles(steps: readonly Step[]): Step[] {
  const byFile = groupByEach(steps, ({ main }) => writtenFiles(main.commit).map(({ path }) => path));
  const sharing = new Set([...byFile.values()].filter((users) => users.length > 1).flat());
  return steps.filter((step) => sharing.has(step) || !step.main.commit.files);
}

function headingOfSolo({ main }: Step): string {
  const place = main.subject.scope ?? (['release', 'docs'].includes(main.kind) ? undefined : main.component);
  return place ? headingFor(place) : KIND_HEADINGS[main.kind];
}

/** A scope, a word and a kind can all be called "Tests", or "Test". */
function merged(themes: readonly Theme[]): Theme[] {
  const byName = groupBy(themes, ({ heading }) => heading.toLowerCase().replace(/s$/, ''));
  return [...byName.values()].map((namesakes) => {
    const steps = namesakes
      .flatMap((theme) => theme.steps)
      .sort((a, b) => a.main.commit.time - b.main.commit.time);
    return themeOf(namesakes[0]?.heading ?? '', steps);
  });
}
const themeOf = (heading: string, steps: readonly Step[]): Theme => ({
  heading,
  steps,
  weight: weightOf(steps),
});

const weightOf = (items: readonly { readonly weight: number }[]): number =>
  sumBy(items, ({ weight }) => weight);
