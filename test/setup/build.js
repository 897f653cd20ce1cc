import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Once for a run: a fresh build for the browser and command-line tests, and a folder that all test files share. */
export default async function setup({ provide }) {
  await import('../../scripts/build.mjs');
  const shared = realpathSync(mkdtempSync(join(tmpdir(), 'questlog-run-')));
  provide('sharedFolder', shared);
  return () => rmSync(shared, { recursive: true, force: true, maxRetries: 3 });
}
