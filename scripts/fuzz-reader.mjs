// Runs the reader's properties on fresh random input until the time is up: node scripts/fuzz-reader.mjs [minutes]
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import fc from 'fast-check';

const minutes = Number(process.argv[2] ?? 10);
const bundle = new URL(`../dist/reader-properties-${process.pid}.mjs`, import.meta.url);
await build({
  entryPoints: [fileURLToPath(new URL('../test/core/agents/reader-properties.js', import.meta.url))],
  outfile: fileURLToPath(bundle),
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
});
// eslint-disable-next-line no-unsanitized/method -- the file was built just above
const { READER_PROPERTIES } = await import(bundle).finally(() => rmSync(bundle));

const properties = Object.entries(READER_PROPERTIES);
for (const [name, property] of properties) {
  const interruptAfterTimeLimit = (minutes * 60_000) / properties.length;
  const details = await fc.check(property, { numRuns: Infinity, interruptAfterTimeLimit });
  console.log(`${details.failed ? 'FAILED' : 'held'} after ${details.numRuns} inputs: ${name}`);
  if (!details.failed) continue;
  console.log(fc.defaultReportMessage(details), details.errorInstance);
  process.exitCode = 1;
}
