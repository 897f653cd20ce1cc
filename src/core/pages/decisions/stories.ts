import type { Facts } from '../../analysis/analyse';
import type { ToldStory } from '../../analysis/refinement/prose';
import { showsFix, type Story } from '../../analysis/stories/find';
import { sumBy } from '../../collections';
import { countShared, keywords } from '../../language/meaning';
import { type Coverage, storyMarks, type Written } from './coverage';
import { byTime, type Entry } from './entries';

/** A story with its session, and the decisions that were made on the way. */
export interface Account extends Story {
  readonly source: Facts;
  /** A model's telling, which takes the place of the quotations. */
  readonly told?: ToldStory;
  /** Oldest first. */
  readonly actions: readonly Entry[];
}

/** What keeps a story from being told, as a page and a report word it. */
const GAPS = {
  symptom: 'no stated symptom',
  cause: 'no stated cause or reasoned choice',
  outcome: 'no described fix or commit',
} as const;
export type Gap = keyof typeof GAPS;

/** Every problem that the sessions worked on, the fullest story first. Only `entries` may be told in one. */
export function accountsOf(sessions: readonly Facts[], entries: readonly Entry[]): Account[] {
  return sessions
    .flatMap((source) => {
      const own = entries.filter((entry) => entry.source === source).sort(byTime);
      const accounts = storiesIn(source).map((story) => ({
        ...story,
        source,
        actions: own.filter((entry) => isPartOf(story, entry)),
      }));
      if (source.prose?.hasAllStories) return accounts.filter(({ told }) => told);
      const untold = own.filter((entry) => !accounts.some(({ actions }) => actions.includes(entry)));
      return [...accounts, ...untold.flatMap((entry) => accountOfChoice(entry) ?? [])];
    })
    .sort((a, b) => weightOf(b) - weightOf(a));
}

/** A major choice is a story too, if the user said what called for it and why, and a commit followed. */
function accountOfChoice(entry: Entry): Account | undefined {
  const { messages, time, major, context, rationale, files, commits, result } = entry.decision;
  if (!major || context?.speaker !== 'user' || !rationale || commits.length === 0) return undefined;
  const story = { messages, time, symptom: context, files, commits, attempts: [], programs: [] };
  return { ...story, results: result ? [result] : [], source: entry.source, actions: [entry] };
}

/** A model's story takes over the messages of ours on the same problem, so that neither is told after the other. */
function storiesIn({ stories, prose }: Facts): (Story & Pick<Account, 'told'>)[] {
  const told = prose?.stories ?? [];
  const isSame = (ours: Story, theirs: ToldStory) =>
    ours.messages.some(({ turn }) => theirs.messages.some((message) => message.turn === turn));
  return [
    ...told.map((story) => {
      const { time, files, commits } = story;
      const messages = [...stories.filter((ours) => isSame(ours, story)), story].flatMap(
        (each) => each.messages,
      );
      return { messages, time, files, commits, attempts: [], programs: [], results: [], told: story };
    }),
    ...stories.filter((ours) => !told.some((story) => isSame(ours, story))),
  ];
}

/** The message that raises a problem often orders other things too. */
function isPartOf({ messages, symptom, cause, fix }: Story, { decision }: Entry): boolean {
  const place = messages.findIndex(({ turn }) => decision.messages.some((message) => message.turn === turn));
  if (place !== 0) return place > 0;
  if (decision.titleBy === 'commit') return false;
  const isNews = !symptom?.text.includes(decision.quote.text);
  const subject = keywords([cause?.text, fix?.text].join('\n'));
  return isNews && countShared(keywords(decision.title), subject) >= 2;
}

/** A listener asks what was wrong, why, and what was done about it. Undefined when the story answers all three. */
export function gapIn({ symptom, error, cause, fix, commits, actions, told }: Account): Gap | undefined {
  if (told) return undefined;
  if (!symptom && !error) return 'symptom';
  const isReasoned = actions.some(({ decision }) => decision.rationale);
  if (!cause && !isReasoned) return 'cause';
  return fix || commits.some((commit) => isReasoned || showsFix(commit)) ? undefined : 'outcome';
}

/** `no stated cause or reasoned choice (4), no stated symptom (1)` */
export const describeGaps = (gaps: readonly Gap[]): string =>
  Object.entries(GAPS)
    .flatMap(([gap, words]) => {
      const count = gaps.filter((other) => other === gap).length;
      return count > 0 ? `${words} (${count})` : [];
    })
    .join(', ');

const FULLEST = 8;

const weightOf = ({ cause, fix, commits, results, attempts, actions, told }: Account): number =>
  told
    ? FULLEST
    : sumBy([cause, cause, fix, commits[0], results[0], attempts[0], actions[0]], (part) => (part ? 1 : 0));

/** Version 1.0.0 told a whole session as one story, and marked it by the session's decisions. */
export function storyCoverage(account: Account, written: Written): Coverage {
  const statuses = [
    written.statusOfMarks('star', storyMarks(account)),
    ...account.source.decisions.map((decision) => written.statusOf('star', decision)),
  ];
  return statuses.find((status) => status !== 'new') ?? 'new';
}
