import { anyOf, type Cue, findCues, hasCue, type Passage, passageOf, readPassage } from '../../language/cues';
import { keywords } from '../../language/meaning';
import { technologiesIn } from '../../language/technologies';
import { anyPattern } from '../../text/any-pattern';
import { isCorrection } from '../conversation/corrections';
import type { Exchange } from '../conversation/exchange';
import type { Category } from './decision';
import { filesEditedIn } from './outcome';

/** What each sign adds to the category that it speaks for. The highest sum wins. */
const WEIGHT = {
  /** Most decisions shape the product, so another category must show more than this. */
  designByDefault: 0.75,
  describesProduct: 0.2,
  topicInTitle: 0.5,
  topicMention: 0.5,
  technologyNamed: 0.4,
  technologyChosen: 0.7,
  setsHabit: 0.5,
  editsWorkingRules: 1.1,
  editsProcessFiles: 0.6,
  editsProduct: -0.6,
  signOfTrouble: 0.45,
};
/** Words of design and of failure occur in decisions of every kind, so they count for only this share. */
const DISCOUNT = { design: 1 / 3, problem: 0.8, problemInBehaviour: 0.5 };
/** In a text with more content words than this, one mention of a topic says less. */
const SHORT_TEXT = 12;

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
  readonly title: string;
  readonly gist: string;
  /** The files edited in response. */
  readonly files: readonly string[];
  /** Where the user raised it. */
  readonly exchange?: Exchange;
}

export function categoryOf({ title, gist, files, exchange }: Circumstances): Category {
  const heading = passageOf([title]);
  const passage = readPassage(gist);
  const dilution = Math.min(1, SHORT_TEXT / keywords(gist).length);
  const share = (cue: Cue) =>
    (hasCue(heading, cue) ? WEIGHT.topicInTitle : 0) +
    dilution * mentions(passage, cue) * WEIGHT.topicMention;
  const describesProduct = hasCue(passage, (pack) => pack.decisions.behaviour);
  const habit = hasCue(passage, (pack) => pack.agent.reminder) ? WEIGHT.setsHabit : 0;
  const choice = choiceOfTechnology(title, gist, passage) + technologyOffered(exchange);
  const leaning = leaningOf(files.length > 0 ? files : filesNear(gist, exchange));
  const trouble = exchange ? troubleAround(exchange) : 0;
  const scores: readonly (readonly [Category, number])[] = [
    [
      'AD',
      WEIGHT.designByDefault +
        share(design) * DISCOUNT.design +
        (describesProduct ? WEIGHT.describesProduct : 0),
    ],
    ['TS', share((pack) => pack.topics.technology) + choice],
    ['PI', share((pack) => pack.topics.process) + leaning + habit],
    ['PS', share(problem) * (describesProduct ? DISCOUNT.problemInBehaviour : DISCOUNT.problem) + trouble],
  ];
  return scores.reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}

const problem: Cue = (pack) => pack.topics.problem;
const design = anyOf(
  (pack) => pack.topics.architecture,
  (pack) => pack.topics.surface,
);
const choosing = anyOf(
  (pack) => pack.decisions.alternative,
  (pack) => pack.decisions.means,
  (pack) => pack.decisions.restructuring,
);

const mentions = (passage: Passage, cue: Cue): number =>
  Math.min(3, new Set(findCues(passage, cue).map(({ words }) => words)).size);

/** Naming a technology is not yet choosing it. */
function choiceOfTechnology(title: string, gist: string, passage: Passage): number {
  const isChosen = technologiesIn(title).length > 0 && hasCue(passage, choosing);
  return technologiesNamed(gist) + (isChosen ? WEIGHT.technologyChosen : 0);
}

const technologiesNamed = (text: string): number =>
  Math.min(2, technologiesIn(text).length) * WEIGHT.technologyNamed;

/** The agent has just asked about a technology, or which of several to take. */
function technologyOffered(exchange: Exchange | undefined): number {
  const isAsked = exchange?.followsQuestion === true && !exchange.followsEdits;
  return isAsked ? technologiesNamed(exchange.closing.sentences.join(' ')) : 0;
}

const isProcessFile = (file: string): boolean => PROCESS_FILE.test(file);

/** In a tool for developers, "commit" and "test" are the product. What was edited tells which is meant. */
function leaningOf(files: readonly string[]): number {
  if (files.length === 0) return 0;
  if (files.every((file) => WORKING_RULES.test(file))) return WEIGHT.editsWorkingRules;
  return files.every(isProcessFile) ? WEIGHT.editsProcessFiles : WEIGHT.editsProduct;
}

/** Without edits in response: the files that the words name, or else the documents and tests just edited. */
function filesNear(gist: string, exchange: Exchange | undefined): readonly string[] {
  const named = gist.match(/[\w./-]{1,80}\.(?:mdx?|[jt]sx?|py|go|rs|java|kt|rb|swift)\b/g);
  const edited = filesEditedIn(exchange?.work ?? []);
  return named ?? (edited.every(isProcessFile) ? edited : []);
}

/** A decision made while something is broken is usually the remedy. */
function troubleAround(exchange: Exchange): number {
  const { previous, reportsFailure, reply } = exchange;
  const diagnosis = readPassage(reply?.text.slice(0, 400) ?? '');
  const signs = [
    reportsFailure,
    previous?.reportsFailure,
    previous !== undefined && previous.reportsFailure && isCorrection(previous),
    previous !== undefined && !exchange.followsEdits && hasCue(previous.passage, problem),
    mentions(diagnosis, problem) >= 2,
  ];
  return signs.filter(Boolean).length * WEIGHT.signOfTrouble;
}
