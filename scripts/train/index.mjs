// Fits the weights in src/core/analysis/weights, and prints how well they do on repositories that they have not seen.
//
//   npm run train                                       refits the named features from messages.jsonl and titles.jsonl
//   npm run train -- FOLDER LABELS.jsonl...             reads the transcripts again, and refits everything
//   --set-aside OWNER/NAME,...                          fits nothing on these. Default: those of messages.jsonl
//   --final                                             also scores the repositories that are set aside
//
// A line of a labels file is { session, source, messages: [{ lines, attribution, category, correction, major, rule, title }] }.
// grades.jsonl adds, for a message, a model's grade of each title that it could have, by the title's hash.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { fitFeatures, fitWording, isInvented, withFolds } from './fit.mjs';
import { score, scoreTitles } from './score.mjs';
import { readLines, readRows, readTitles, writeRows, writeTitles } from './stored.mjs';

const WEIGHTS = new URL('../../src/core/analysis/weights/weights.json', import.meta.url);
const GRADES = new URL('grades.jsonl', import.meta.url);
const EXAMPLES = new URL('examples/', import.meta.url);

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'set-aside': { type: 'string' }, final: { type: 'boolean' } },
});
const [folder, ...labelFiles] = positionals;
if (folder && labelFiles.length === 0) throw new Error(`Name at least one labels file after ${folder}.`);

const product = await loadProduct();
const names = Object.keys(product.CLASSES).filter((name) => name !== 'title');
const weights = JSON.parse(readFileSync(WEIGHTS, 'utf8'));
if (folder) fitFromTranscripts();

const rows = withChances(readRows(), names);
const titles = withChances(readTitles(), ['title']);
// A line for each feature, so that a change of weights can be reviewed.
writeFileSync(
  WEIGHTS,
  `${JSON.stringify(weights, null, 2).replace(/\[[^\]]*\]/g, (row) => row.replace(/\s/g, ''))}\n`,
);

report(
  'Cross-validated by repository',
  rows.filter((row) => !row.isSetAside && !isInvented(row)),
);
report('Cross-validated, invented examples', rows.filter(isInvented));
const graded = titles.filter((row) => !isInvented(row));
console.log(`Cross-validated by repository: ${graded.length} titles`);
console.table(scoreTitles(graded, product));
if (options.final)
  report(
    'Set aside',
    rows.filter((row) => row.isSetAside),
  );

function report(heading, part) {
  console.log(`${heading}: ${part.length} messages`);
  console.table(score(part, product));
}

/** Fits the named features of these models. Each row gets its chances from a fit that did not see it. */
function withChances(stored, models) {
  const part = withFolds(stored).map((row) => ({ ...row, chances: {} }));
  for (const name of models) {
    const { bias, features, chances } = fitFeatures(name, product.CLASSES[name], part);
    weights[name] = { bias, features, terms: weights[name].terms };
    part.forEach((row, index) => (row.chances[name] = chances[index]));
  }
  return part;
}

function fitFromTranscripts() {
  const setAside = new Set(
    options['set-aside']?.split(',') ?? readRows().flatMap((row) => (row.isSetAside ? row.source : [])),
  );
  const invented = readdirSync(EXAMPLES).flatMap((file) =>
    product.rowsOfExamples(readFileSync(new URL(file, EXAMPLES), 'utf8')),
  );
  const messages = [...labelledRows(), ...invented].map((row) => ({
    ...row,
    isSetAside: setAside.has(row.source),
  }));
  const candidates = messages.flatMap(({ source, isSetAside, titles = [] }, message) =>
    titles.map((title) => ({ ...title, source, isSetAside, message })),
  );
  writeRows(withWording(messages, names));
  writeTitles(withWording(candidates, ['title']));
}

/** Fits the words of these models, and leaves of each sample what may be stored. */
function withWording(read, models) {
  const part = withFolds(read).map((row) => ({ ...row, features: {}, wording: {} }));
  for (const name of models) {
    const { table, scores } = fitWording(name, product, part);
    weights[name].terms = table;
    part.forEach((row, index) => {
      row.features[name] = row.samples[name].features;
      row.wording[name] = scores[index];
    });
  }
  return part;
}

function labelledRows() {
  const paths = new Map(
    readdirSync(folder, { recursive: true }).map((file) => [basename(file, '.jsonl'), join(folder, file)]),
  );
  const grades = new Map(readLines(GRADES).map((graded) => [`${graded.session}:${graded.line}`, graded]));
  return labelFiles.flatMap(readLines).flatMap((labels) => {
    if (!paths.has(labels.session))
      throw new Error(`${folder} has no transcript of session ${labels.session}.`);
    return product.rowsOfTranscript(readFileSync(paths.get(labels.session)), labels, (line) =>
      grades.get(`${labels.session}:${line}`),
    );
  });
}

async function loadProduct() {
  const bundle = new URL(`../../dist/train-${process.pid}.mjs`, import.meta.url);
  await build({
    entryPoints: [fileURLToPath(new URL('rows.js', import.meta.url))],
    outfile: fileURLToPath(bundle),
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
  });
  // eslint-disable-next-line no-unsanitized/method -- the file was built just above
  return import(bundle).finally(() => rmSync(bundle));
}
