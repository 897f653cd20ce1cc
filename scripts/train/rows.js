// Turns labelled messages into rows for the fit, by the product's own reader and features. esbuild bundles this file.
import { mayCorrect } from '../../src/core/analysis/conversation/corrections';
import { exchangesOf } from '../../src/core/analysis/conversation/exchange';
import { sampleOf } from '../../src/core/analysis/conversation/features';
import { subjectSampleOf } from '../../src/core/analysis/decisions/category';
import {
  choiceIn,
  decisionSampleOf,
  mayBeSure,
  mayDecide,
} from '../../src/core/analysis/decisions/judgement';
import { workAfter } from '../../src/core/analysis/decisions/outcome';
import { statementIn } from '../../src/core/analysis/decisions/statements';
import { borrowedTitles } from '../../src/core/analysis/decisions/naming';
import { titleSampleOf } from '../../src/core/analysis/decisions/title-rating';
import { CLASSES, termValue, THRESHOLDS } from '../../src/core/analysis/weights/model';
import { countShared, keywords } from '../../src/core/language/meaning';
import { hash } from '../../src/core/text/hash';
import { commitsIn, editedFiles } from '../../src/core/session/calls';
import { read, sessionOf } from '../../test/builders/session';
import { transcript } from '../../test/builders/transcript';

export { CLASSES, termValue, THRESHOLDS };

/**
 * `labels` is one line of a labels file. Only sessions that list their commits were labelled for weight and rules.
 * `gradesAt` gives what grades.jsonl says of the message that starts on a line.
 */
export function rowsOfTranscript(content, labels, gradesAt) {
  const { session } = read(content, { id: labels.session });
  return (session ? exchangesOf(session) : []).flatMap((exchange) => {
    const label = labels.messages.find(({ lines }) =>
      lines.some((line) => exchange.turn.lines.includes(line)),
    );
    if (!label || label.unsure) return [];
    const { major, titles = {} } = gradesAt(exchange.turn.lines[0]) ?? {};
    const row = rowOf(exchange, { major, ...label }, labels.source, 'commits' in labels);
    return { ...row, titles: titleRowsOf(exchange, titles, label.title) };
  });
}

/** A title that was not among those graded teaches nothing. */
function titleRowsOf(exchange, grades, labelled) {
  if (Object.keys(grades).length === 0) return [];
  const finding = choiceIn(exchange) ?? statementIn(exchange);
  const commits = commitsIn(workAfter(exchange));
  return [...finding.titles, ...borrowedTitles(finding, commits)].flatMap((candidate) => {
    const title = CLASSES.title[grades[hash(candidate.title).slice(0, 6)]];
    if (!title) return [];
    const labels = { title, likeness: labelled && likenessOf(candidate.title, labelled) };
    return { labels, samples: { title: titleSampleOf(candidate, exchange) } };
  });
}

/** A second opinion on a title: how many of its words it shares with the one that the labels give, and that with it. */
function likenessOf(title, labelled) {
  const [ours, theirs] = [keywords(title), keywords(labelled)];
  const shared = countShared(ours, theirs);
  const likeness = (shared / (ours.length || 1) + shared / (theirs.length || 1)) / 2;
  return CLASSES.title[[0.3, 0.55].filter((least) => likeness >= least).length];
}

const yesOrNo = (holds) => (holds ? 'yes' : 'no');

function rowOf(exchange, label, source, isFullyLabelled) {
  const isUsers = label.attribution.startsWith('user-');
  const choice = choiceIn(exchange);
  const { gist } = choice ?? statementIn(exchange);
  const subject = subjectSampleOf({ gist, files: editedFiles(workAfter(exchange)), exchange });
  return {
    source,
    labels: {
      decision: label.attribution,
      category: label.category,
      correction: yesOrNo(label.correction),
      major: isUsers && (isFullyLabelled || label.major !== undefined) ? yesOrNo(label.major) : undefined,
      rule: isFullyLabelled ? yesOrNo(label.rule) : undefined,
    },
    may: {
      decide: mayDecide(exchange) && choice?.attribution !== 'claude-proposed',
      approve: mayDecide(exchange) && choice?.attribution === 'claude-proposed',
      beSure: mayBeSure(exchange),
      correct: mayCorrect(exchange),
    },
    samples: {
      decision: decisionSampleOf(exchange),
      category: subject,
      major: subject,
      correction: sampleOf(exchange),
      rule: sampleOf(exchange),
    },
  };
}

const ATTRIBUTIONS = {
  none: 'none',
  approves: 'claude-proposed',
  directs: 'user-directed',
  feedback: 'user-feedback',
  rejects: 'user-rejected',
};

const edited = () => transcript().user('Go').edit('src/app.ts', 'a', 'b');

/** What each kind of invented example follows. `words` are the agent's. */
const SETTINGS = {
  first: () => transcript(),
  report: (words) => (words ? edited().agent(words) : edited()),
  reply: (words) => transcript().user('Go').agent(words),
};

/** The format is described at the top of examples/english.txt. */
export function rowsOfExamples(text) {
  let setting, label;
  return text.split('\n').flatMap((line, index) => {
    const [, mark, word, rest] = /^(?:([@=#]) (\S+) ?)?(.*)$/.exec(line);
    const words = rest.replaceAll('\\n', '\n');
    if (mark === '@') setting = () => SETTINGS[word](words);
    if (mark === '=') label = labelOf(word, rest.split(' '));
    if (mark || line === '') return [];
    const built = setting().user(words);
    if (label.file) built.edit(label.file, 'a', 'b');
    if (label.committed) built.commit('Apply the change', 'abc1234').agent('That is in, and the tests pass.');
    // How a session goes on is otherwise left open, so that the examples teach nothing about it.
    if (index % 3 > 0) built.agent('Ok.');
    if (index % 3 > 1) built.user('commit');
    const exchange = exchangesOf(sessionOf(built)).at(index % 3 > 1 ? -2 : -1);
    const titles = label.major && !choiceIn(exchange) ? plainTitleRowsOf(exchange) : [];
    return { ...rowOf(exchange, label, 'invented', true), titles };
  });
}

/** An example of a major decision was written to say it plainly, so a faultless title that holds most of it is good. */
const plainTitleRowsOf = (exchange) =>
  statementIn(exchange)
    .titles.map((candidate) => titleSampleOf(candidate, exchange))
    .filter(({ features }) => PLAIN_TITLE.every((feature) => features.includes(feature)))
    .map((title) => ({ labels: { title: 'good' }, samples: { title } }));

const PLAIN_TITLE = [
  'has no fault',
  'has 4 or more content words',
  'has 4 or more tenths of the message, own',
];

function labelOf(word, flags) {
  if (!(word in ATTRIBUTIONS))
    throw new Error(`"${word}" is none of ${Object.keys(ATTRIBUTIONS).join(', ')}.`);
  return {
    attribution: ATTRIBUTIONS[word],
    category: flags.find((flag) => /^[A-Z]{2}$/.test(flag)),
    file: flags.find((flag) => flag.includes('.')),
    ...Object.fromEntries(flags.map((flag) => [flag, true])),
  };
}
