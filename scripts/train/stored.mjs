// The labelled messages as the project keeps them: labels, the named features that hold, and one score for the wording.
// Hashed words are left out on purpose, because a sentence can be pieced together from the hashes of its word pairs.
import { readFileSync, writeFileSync } from 'node:fs';

const MESSAGES = new URL('messages.jsonl', import.meta.url);
const TITLES = new URL('titles.jsonl', import.meta.url);
const MODELS = ['decision', 'category', 'major', 'correction', 'rule'];

export const readLines = (file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const writeLines = (file, lines) =>
  writeFileSync(file, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));

const featureNames = (rows) =>
  [...new Set(rows.flatMap(({ features }) => Object.values(features).flat()))].sort();

/** The first line names the features. Each other line is a message, whose features are numbers into that list. */
export function writeRows(rows) {
  const names = featureNames(rows);
  const numbered = (features) => features.map((feature) => names.indexOf(feature));
  const lines = rows.map(({ source, isSetAside, labels, may, features, wording }) => {
    const beyond = (name) => numbered(features[name].filter((feature) => !features.rule.includes(feature)));
    return [
      source,
      Number(isSetAside),
      MODELS.map((name) => labels[name] ?? ''),
      Object.keys(may).filter((step) => may[step]),
      [numbered(features.rule), beyond('decision'), beyond('category')],
      MODELS.map((name) => wording[name]),
    ];
  });
  writeLines(MESSAGES, [names, ...lines]);
}

export function readRows() {
  const [names, ...lines] = readLines(MESSAGES);
  const byModel = (values) =>
    Object.fromEntries(MODELS.map((name, index) => [name, values[index] || undefined]));
  return lines.map(([source, isSetAside, labels, steps, numbers, wording]) => {
    const [message, choices, topics] = numbers.map((list) => list.map((number) => names[number]));
    const subject = [...message, ...topics];
    return {
      source,
      isSetAside: isSetAside === 1,
      labels: byModel(labels),
      may: Object.fromEntries(steps.map((step) => [step, true])),
      features: byModel([[...message, ...choices], subject, subject, message, message]),
      wording: byModel(wording),
    };
  });
}

/** In the same manner. Titles with one number for their message compete for it. */
export function writeTitles(rows) {
  const names = featureNames(rows);
  const lines = rows.map(({ source, isSetAside, message, labels, features, wording }) => [
    source,
    Number(isSetAside),
    message,
    [labels.title, labels.likeness ?? ''],
    features.title.map((feature) => names.indexOf(feature)),
    wording.title,
  ]);
  writeLines(TITLES, [names, ...lines]);
}

export function readTitles() {
  const [names, ...lines] = readLines(TITLES);
  return lines.map(([source, isSetAside, message, [title, likeness], numbers, wording]) => ({
    source,
    isSetAside: isSetAside === 1,
    message,
    labels: { title, likeness: likeness || undefined },
    features: { title: numbers.map((number) => names[number]) },
    wording: { title: wording },
  }));
}
