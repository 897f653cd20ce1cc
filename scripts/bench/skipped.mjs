// How much of a transcript the reader passes over without decoding it. A fall here explains a slower reading.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const FAST_PATH = fileURLToPath(new URL('../../src/core/agents/claude/fast-path.ts', import.meta.url));
const NEWLINE = 0x0a;

function keptBytes(value) {
  if (typeof value === 'string') return Buffer.byteLength(value);
  if (typeof value !== 'object' || value === null) return 0;
  return Object.values(value).reduce((sum, each) => sum + keptBytes(each), 0);
}

/** As shares of all bytes: `fast` are in lines that took the fast path, and `skipped` are those that it did not keep. */
export async function skippedShares(paths) {
  const { outputFiles } = await build({
    entryPoints: [FAST_PATH],
    bundle: true,
    format: 'esm',
    write: false,
  });
  // eslint-disable-next-line no-unsanitized/method -- our own source, bundled just above
  const { readQuickly } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  let [all, fast, kept] = [0, 0, 0];
  for (const path of paths) {
    const bytes = readFileSync(path);
    all += bytes.length;
    for (let start = 0, end; (end = bytes.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      const record = readQuickly(bytes, start, end);
      if (!record) continue;
      fast += end + 1 - start;
      kept += keptBytes(record);
    }
  }
  return { fast: fast / all, skipped: (fast - kept) / all };
}
