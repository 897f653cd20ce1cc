// Acting out the sample week takes about a hundred Git calls, so a run does it once and each test gets a copy.
import { cpSync, existsSync, mkdtempSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { inject } from 'vitest';
import { buildSample } from '../../scripts/sample/index.mjs';
import { transcriptFolderName } from '../../src/core/projects/paths';
import { writeFiles } from '../builders/folders.js';

function original(lastDay) {
  const shared = inject('sharedFolder');
  const record = join(shared, `sample-${lastDay}.json`);
  if (!existsSync(record)) {
    const home = mkdtempSync(join(shared, 'sample-'));
    const draft = join(home, 'sample.json');
    writeFileSync(draft, JSON.stringify(buildSample({ home, lastDay, offset: 'Z' })));
    // In one step, since other workers may be looking.
    renameSync(draft, record);
  }
  return JSON.parse(readFileSync(record, 'utf8'));
}

const inJson = (text) => JSON.stringify(text).slice(1, -1);

/** Fills a home folder as `buildSample` would in UTC, and returns the same. */
export function copySample(home, lastDay = '2026-03-08') {
  const sample = original(lastDay);
  const repository = join(home, 'code', sample.slug);
  const transcriptFolder = join(home, '.claude', 'projects', transcriptFolderName(repository));
  cpSync(sample.repository, repository, { recursive: true });

  const sessions = Object.entries(sample.sessions).map(([name, { id, path }]) => {
    const moved = readFileSync(path, 'utf8').replaceAll(inJson(sample.repository), () => inJson(repository));
    writeFiles(transcriptFolder, { [basename(path)]: moved });
    return [name, { id, path: join(transcriptFolder, basename(path)) }];
  });
  return { ...sample, repository, transcriptFolder, sessions: Object.fromEntries(sessions) };
}
