import { anyOf, findCue, hasCue, passageOf } from '../../language/cues';
import type { ChoreCues } from '../../language/pack';
import type { Exchange } from '../conversation/exchange';

const CHORES: Readonly<Record<keyof ChoreCues, string>> = {
  changelog: 'Add a changelog entry for each feature or fix, without being asked.',
  changeset: 'Add a changeset for each change that will be released, without being asked.',
  docs: 'Update the README and the documentation along with each change, without being asked.',
  tests: 'Add tests along with each change, without being asked.',
  lint: 'Run the linter and the formatter after each change, without being asked.',
  version: 'Bump the version when a change is ready to ship, without being asked.',
};

/** Upkeep that the user had to ask for, although it could have come with the work. */
interface Chore {
  readonly name: keyof ChoreCues;
  /** The user's sentence, verbatim. */
  readonly text: string;
  readonly rule: string;
}

/** A longer sentence describes a piece of work of its own. */
const LONGEST_REMINDER = 100;

const NO_REQUEST = anyOf(
  ({ decisions }) => decisions.prohibition,
  ({ decisions }) => decisions.enquiry,
  ({ decisions }) => decisions.report,
);

export function asksFor(name: keyof ChoreCues, sentence: string): boolean {
  const passage = passageOf([sentence.replaceAll('`', '')]);
  return hasCue(passage, ({ chores }) => chores[name]) && !hasCue(passage, NO_REQUEST);
}

export function choresIn({ passage, turn }: Exchange): Chore[] {
  if (turn.suggested || turn.abandoned) return [];
  return (Object.keys(CHORES) as (keyof ChoreCues)[]).flatMap((name) => {
    const text = findCue(passage, ({ chores }) => chores[name])?.sentence;
    return text && text.length <= LONGEST_REMINDER && asksFor(name, text)
      ? { name, text, rule: CHORES[name] }
      : [];
  });
}
