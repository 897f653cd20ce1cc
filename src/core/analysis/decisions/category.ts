// What a decision is about, and whether that will matter later.
import { maxBy } from '../../collections';
import { anyOf, type Cue, findCues, hasCue, type Passage, readPassage } from '../../language/cues';
import { keywords } from '../../language/meaning';
import { technologiesIn } from '../../language/technologies';
import { editedFiles } from '../../session/calls';
import { anyPattern } from '../../text/any-pattern';
import type { Exchange } from '../conversation/exchange';
import { sampleOf } from '../conversation/features';
import { chancesOf, namesThatHold, type Sample, termsOf, THRESHOLDS } from '../weights/model';
import { CATEGORIES, type Category } from './decision';

/** Documents, tests, and the settings of tools. */
const PROCESS_FILE = anyPattern([
  /\.(?:md|mdx|txt|rst|adoc)$|[._](?:test|spec)\.|Tests?\.\w{1,5}$/,
  /(?:^|\/)(?:tests?|__tests__|spec|e2e|docs|\.github|\.claude|\.husky|\.vscode)\//,
  /(?:^|\/)(?:\.(?:\w+ignore|env|gitlab-ci|pre-commit|eslint|prettier)|test_|eslint\.|(?:Make|Jenkins|just)file)/,
]);

/** A document may describe the product, but these only ever say how work is done. */
const WORKING_RULES =
  /(?:^|\/)(?:(?:CLAUDE|AGENTS|CONTRIBUTING)\.md|\.gitignore|\.claude\/settings|\.husky\/)/;

interface Circumstances {
  /** The words that say what was decided. */
  readonly gist: string;
  /** The files edited in response. */
  readonly files: readonly string[];
  /** Where the user raised it. */
  readonly exchange?: Exchange;
}

export function categoryOf(circumstances: Circumstances): Category {
  const chances = chancesOf('category', subjectSampleOf(circumstances));
  return maxBy(CATEGORIES, (category) => chances[category]) ?? 'AD';
}

/** Given that it is a decision, months later someone could ask why it is this way. */
export const isMajor = (circumstances: Circumstances): boolean =>
  chancesOf('major', subjectSampleOf(circumstances)).yes >= THRESHOLDS.major;

export function subjectSampleOf({ gist, files, exchange }: Circumstances): Sample {
  const passage = readPassage(gist);
  return {
    features: [
      ...(exchange ? [...sampleOf(exchange).features, ...topicsAround(exchange)] : []),
      ...topicsIn(passage, 'decides on'),
      ...technologyIn(gist, passage, exchange),
      ...kindsOf(files.length > 0 ? files : filesNear(gist, exchange)),
      ...namesThatHold({
        'has no subject of its own': keywords(gist).length < 3,
        'has a subject of many words': keywords(gist).length > 12,
      }),
    ],
    terms: termsOf(gist, exchange?.reaction.sentences.join(' ') ?? ''),
  };
}

const TOPICS: Readonly<Record<string, Cue>> = {
  'the foundations': (pack) => pack.topics.architecture,
  'the surface': (pack) => pack.topics.surface,
  'libraries or services': (pack) => pack.topics.technology,
  'a fault': (pack) => pack.topics.problem,
  'the way of working': (pack) => pack.topics.process,
};

/** Each topic that the passage names, and once more if it has several words for it. */
export function topicsIn(passage: Passage, verb: string): string[] {
  return Object.entries(TOPICS).flatMap(([topic, cue]) => {
    const mentions = new Set(findCues(passage, cue).map(({ words }) => words)).size;
    return [`${verb} ${topic}`, `${verb} ${topic}, at length`].slice(0, mentions);
  });
}

const REPORT_LENGTH = 400;

/** "Do it that way" is about whatever the agent spoke of before and after. */
const topicsAround = ({ reply, response }: Exchange): string[] => [
  ...topicsIn(readPassage(reply?.text.slice(0, REPORT_LENGTH) ?? ''), 'follows words on'),
  ...topicsIn(readPassage(response.at(-1)?.text.slice(0, REPORT_LENGTH) ?? ''), 'leads to words on'),
];

const choosing = anyOf(
  (pack) => pack.decisions.alternative,
  (pack) => pack.decisions.means,
  (pack) => pack.decisions.restructuring,
);

/** Naming a technology is not yet choosing it. */
function technologyIn(gist: string, passage: Passage, exchange: Exchange | undefined): string[] {
  const named = technologiesIn(gist).length;
  const offered = exchange?.followsQuestion ? technologiesIn(exchange.closing.sentences.join(' ')).length : 0;
  return namesThatHold({
    'decides on something that has a technology in it': named > 0,
    'decides between technologies': named > 1 || (named > 0 && offered > 1),
    'takes one technology for another':
      named > 1 && gist.length < 200 && hasCue(passage, (pack) => pack.decisions.givenUp),
    'chooses a technology': named > 0 && gist.length < 200 && (offered > 1 || hasCue(passage, choosing)),
  });
}

const isProcessFile = (file: string): boolean => PROCESS_FILE.test(file);
const MANIFEST = /(?:^|\/)(?:package\.json|Cargo\.toml|go\.mod|pyproject\.toml|requirements\.txt|Gemfile)$/;

/** In a tool for developers, "commit" and "test" are the product. What was edited tells which is meant. */
function kindsOf(files: readonly string[]): string[] {
  if (files.length === 0) return [];
  return namesThatHold({
    'changes only the rules for working': files.every((file) => WORKING_RULES.test(file)),
    'changes only documents, tests and tools': files.every(isProcessFile),
    'changes the product': !files.every(isProcessFile),
    'changes the dependencies': files.some((file) => MANIFEST.test(file)),
  });
}

/** Without edits in response: the files that the words name, or else the documents and tests just edited. */
function filesNear(gist: string, exchange: Exchange | undefined): readonly string[] {
  const named = gist.match(/[\w./-]{1,80}\.(?:mdx?|[jt]sx?|py|go|rs|java|kt|rb|swift)\b/g);
  const edited = editedFiles(exchange?.work ?? []);
  return named ?? (edited.every(isProcessFile) ? edited : []);
}
