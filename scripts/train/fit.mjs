// Fits in two stages, so that the second can be repeated from stored data that holds no words.
// The first weighs the hashed words. All that it hands on is each message's score, from a fit without its repository.
import { fit, logit, predict } from './regression.mjs';

const FOLDS = 5;
const BIAS_SPREAD = 25;
/** The variance of each prior, chosen by cross-validation. */
const SPREADS = {
  decision: { feature: 0.25, term: 0.4 },
  category: { feature: 0.15, term: 2 },
  major: { feature: 0.08, term: 1 },
  correction: { feature: 0.3, term: 0.7 },
  rule: { feature: 0.4, term: 3 },
  title: { feature: 0.08, term: 0.2 },
};
/** A rarer word tells which project it is, not what kind of message. Each invented example counts as a source. */
const FEWEST_SOURCES = 4;
/** A word that weighs less, in hundredths, is not worth its bytes. */
const FAINTEST_TERM = 20;

export const isInvented = ({ source }) => source === 'invented';

/** Whole repositories go to one fold, the largest first, each to the fold that is smallest so far. */
export function withFolds(rows) {
  const sizes = new Map();
  for (const { source } of rows.filter((row) => !isInvented(row) && !row.isSetAside))
    sizes.set(source, (sizes.get(source) ?? 0) + 1);
  const totals = Array(FOLDS).fill(0);
  const folds = new Map();
  for (const [source, size] of [...sizes].sort(([, a], [, b]) => b - a)) {
    folds.set(source, totals.indexOf(Math.min(...totals)));
    totals[folds.get(source)] += size;
  }
  return rows.map((row, index) => ({ ...row, fold: folds.get(row.source) ?? index % FOLDS }));
}

/** A model learns only from the messages that it will be asked about. */
function teaches(name, { labels, may = {}, isSetAside }) {
  const isAsked = { decision: Boolean(may.decide || may.approve), correction: Boolean(may.correct) };
  return !isSetAside && labels[name] !== undefined && (isAsked[name] ?? true);
}

/** A title's grade counts twice as much as its likeness to the labelled title. */
function votesOn(name, row) {
  if (!teaches(name, row)) return [];
  const { [name]: label, likeness } = row.labels;
  return name === 'title' ? [label, label, likeness ?? label] : [label];
}

/** A fit for each fold without its rows, and last a fit on all. Rows that are set aside are in none, and use the last. */
function fitFolds(name, classes, rows, encoded, spreads) {
  const taught = rows.flatMap((row, index) =>
    votesOn(name, row).map((label) => ({ ...encoded[index], label: classes.indexOf(label), fold: row.fold })),
  );
  const fits = Array.from({ length: FOLDS + 1 }, (_, fold) =>
    fit(
      taught.filter((row) => row.fold !== fold),
      classes.length,
      spreads,
    ),
  );
  return { whole: fits[FOLDS], unseenBy: (row) => fits[row.isSetAside ? FOLDS : row.fold] };
}

/** Numbers the keys from `first` on. */
const columnsOf = (keys, first) => new Map([...new Set(keys)].map((key, index) => [key, first + index]));

/** The weights of the words, and the score of each row for each class. */
export function fitWording(name, { CLASSES, termValue }, rows) {
  const sources = new Map();
  rows.forEach((row, index) => {
    for (const term of teaches(name, row) ? row.samples[name].terms : []) {
      sources.set(term, (sources.get(term) ?? new Set()).add(isInvented(row) ? index : row.source));
    }
  });
  const common = [...sources.keys()].filter((term) => sources.get(term).size >= FEWEST_SOURCES);
  const features = columnsOf(
    rows.flatMap(({ samples }) => samples[name].features),
    1,
  );
  const terms = columnsOf(
    common.sort((a, b) => a - b),
    1 + features.size,
  );
  const worded = rows.map(({ samples }) => {
    const columns = samples[name].terms.flatMap((term) => terms.get(term) ?? []);
    return { columns, values: columns.map(() => termValue(samples[name].terms)) };
  });
  const encoded = rows.map(({ samples }, index) => {
    const named = [0, ...samples[name].features.map((feature) => features.get(feature))];
    return {
      columns: [...named, ...worded[index].columns],
      values: [...named.map(() => 1), ...worded[index].values],
    };
  });
  const { feature, term } = SPREADS[name];
  const spreads = [BIAS_SPREAD, ...Array(features.size).fill(feature), ...Array(terms.size).fill(term)];
  const { whole, unseenBy } = fitFolds(name, CLASSES[name], rows, encoded, spreads);

  let last = 0;
  const table = [...terms].flatMap(([hash, column]) => {
    const weights = hundredths(whole, column);
    if (weights.every((weight) => Math.abs(weight) < FAINTEST_TERM)) return [];
    const step = hash - last;
    last = hash;
    return [step, ...weights];
  });
  const scores = rows.map((row, index) =>
    unseenBy(row).map((own) => Math.round(logit(own, worded[index]) * 100)),
  );
  return { table, scores };
}

/** The weights of the named features, on top of the words' scores, and each row's chances by a fit that did not see it. */
export function fitFeatures(name, classes, rows) {
  const features = columnsOf(rows.flatMap((row) => row.features[name]).sort(), 1);
  const encoded = rows.map((row) => {
    const columns = [0, ...row.features[name].map((feature) => features.get(feature))];
    return { columns, values: columns.map(() => 1), offsets: row.wording[name].map((score) => score / 100) };
  });
  const spreads = [BIAS_SPREAD, ...Array(features.size).fill(SPREADS[name].feature)];
  const { whole, unseenBy } = fitFolds(name, classes, rows, encoded, spreads);
  const weighed = [...features].map(([feature, column]) => [feature, hundredths(whole, column)]);
  return {
    bias: hundredths(whole, 0),
    features: Object.fromEntries(
      weighed.filter(([, weights]) => weights.some((weight) => Math.abs(weight) > 2)),
    ),
    chances: rows.map((row, index) => predict(unseenBy(row), encoded[index])),
  };
}

const hundredths = (weights, column) => weights.map((own) => Math.round(own[column] * 100) + 0);
