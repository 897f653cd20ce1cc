import type { Facts } from '../../analysis/analyse';
import { isSignificant } from '../../analysis/decisions/decision';
import { groupBy, sumBy } from '../../collections';
import { keywords, overlap } from '../../language/meaning';
import { DAY } from '../../time/calendar';
import { byRank, byTime, type Entry } from './entries';

/** The decisions of one feature. */
export interface Story {
  /** The session that began it. */
  readonly opening: Facts;
  /** By rank. */
  readonly entries: readonly Entry[];
  /** The weightiest of those, oldest first: what the story tells. */
  readonly actions: readonly Entry[];
}

const MOST_ACTIONS = 6;
/** Work on one feature seldom pauses for longer. */
const LONGEST_PAUSE = 7 * DAY;
const SHARED_BRANCH = /^(main|master|trunk|dev|develop|development|staging|next|HEAD)$/;

/** One session's part in a story. */
interface Chapter {
  readonly source: Facts;
  readonly entries: readonly Entry[];
  readonly subject: readonly string[];
  readonly files: readonly string[];
}

/** The weightiest first. A lone minor decision makes no story, unless there is nothing else to tell. */
export function storiesOf(entries: readonly Entry[]): Story[] {
  const features: [Chapter, ...Chapter[]][] = [];
  for (const chapter of chaptersOf(entries)) {
    // Comparing with the opening chapter keeps a story from drifting from one subject to the next.
    const feature = features.findLast(([opening]) => continues(opening, chapter));
    if (feature) feature.push(chapter);
    else features.push([chapter]);
  }

  const stories = features.map((chapters): Story => {
    const ranked = chapters.flatMap((chapter) => chapter.entries).sort(byRank);
    return {
      opening: chapters[0].source,
      entries: ranked,
      actions: ranked.slice(0, MOST_ACTIONS).sort(byTime),
    };
  });
  const worthTelling = stories.filter(
    ({ actions }) => actions.length > 1 || actions.some(({ decision }) => isSignificant(decision)),
  );
  return (worthTelling.length > 0 ? worthTelling : stories).sort((a, b) => weightOf(b) - weightOf(a));
}

function chaptersOf(entries: readonly Entry[]): Chapter[] {
  const bySession = groupBy(entries.toSorted(byTime), ({ source }) => source);
  return [...bySession].map(([source, own]) => ({
    source,
    entries: own,
    subject: keywords(source.brief.goal),
    files: [...new Set(source.trace.edits.map(({ path }) => path))],
  }));
}

function continues(earlier: Chapter, later: Chapter): boolean {
  if (later.source.start - earlier.source.end > LONGEST_PAUSE) return false;
  const branch = featureBranchOf(earlier.source);
  if (branch && branch === featureBranchOf(later.source)) return true;
  const subject = overlap(earlier.subject, later.subject);
  return subject >= 0.6 || (subject >= 0.25 && overlap(earlier.files, later.files) >= 0.5);
}

export const featureBranchOf = ({ branches }: Facts): string | undefined =>
  branches.findLast((branch) => !SHARED_BRANCH.test(branch));

const weightOf = ({ actions }: Story): number => sumBy(actions, ({ decision }) => decision.significance);
