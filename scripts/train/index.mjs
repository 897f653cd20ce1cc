// Fits the weights in src/core/analysis/weights, and prints how well they do on repositories that they have not seen.
//
//   npm run train                                       refits the named features from messages.jsonl
//   npm run train -- FOLDER LABELS.jsonl...             reads the transcripts again, and refits everything
//   --set-aside OWNER/NAME,...                          fits nothing on these. Default: those of messages.jsonl
//   --final                                             also scores the repositories that are set aside
//
// A line of a labels file is { session, source, messages: [{ lines, attribution, category, correction, major, rule }] }.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { fitFeatures, fitWording, isInvented, withFolds } from './fit.mjs';
import { score } from './score.mjs';
import { readRows, writeRows } from './stored.mjs';

const WEIGHTS = new URL('../../src/core/analysis/weights/weights.json', import.meta.url);
const EXAMPLES = new URL('examples/', import.meta.url);

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'set-aside': { type: 'string' }, final: { type: 'boolean' } },
});
const [folder, ...labelFiles] = positionals;
if (folder && labelFiles.length === 0) throw new Error(`Name at least one labels file after ${folder}.`);

const product = await loadProduct();
const names = Object.keys(product.CLASSES);
const weights = JSON.parse(readFileSync(WEIGHTS, 'utf8'));
if (folder) fitFromTranscripts();

const rows = withFolds(readRows()).map((row) => ({ ...row, chances: {} }));
for (const name of names) {
  const { bias, features, chances } = fitFeatures(name, product.CLASSES[name], rows);
  weights[name] = { bias, features, terms: weights[name].terms };
  rows.forEach((row, index) => (row.chances[name] = chances[index]));
}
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
if (options.final)
  report(
    'Set aside',
    rows.filter((row) => row.isSetAside),
  );

function report(heading, part) {
  console.log(`${heading}: ${part.length} messages`);
  console.table(score(part, product));
}

function fitFromTranscripts() {
  const setAside = new Set(
    options['set-aside']?.split(',') ?? readRows().flatMap((row) => (row.isSetAside ? row.source : [])),
  );
  const invented = readdirSync(EXAMPLES).flatMap((file) =>
    product.rowsOfExamples(readFileSync(new URL(file, EXAMPLES), 'utf8')),
  );
  const read = withFolds(
    [...labelledRows(), ...invented].map((row) => ({
      ...row,
      isSetAside: setAside.has(row.source),
      features: {},
      wording: {},
    })),
  );
  for (const name of names) {
    const { table, scores } = fitWording(name, product, read);
    weights[name].terms = table;
    read.forEach((row, index) => {
      row.features[name] = row.samples[name].features;
      row.wording[name] = scores[index];
    });
  }
  writeRows(read);
}

function labelledRows() {
  const paths = new Map(
    readdirSync(folder, { recursive: true }).map((file) => [basename(file, '.jsonl'), join(folder, file)]),
  );
  const lines = labelFiles.flatMap((file) => readFileSync(file, 'utf8').trim().split('\n'));
  return lines.flatMap((line) => {
    const labels = JSON.parse(line);
    if (!paths.has(labels.session))
      throw new Error(`${folder} has no transcript of session ${labels.session}.`);
    return product.rowsOfTranscript(readFileSync(paths.get(labels.session)), labels);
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
