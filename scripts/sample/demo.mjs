import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSample } from './index.mjs';

const CLI = fileURLToPath(new URL('../../dist/questlog.cjs', import.meta.url));

/** Makes the sample in a home folder of its own, beside a vault in which the built plugin is set up for it. */
export function makeDemo(folder) {
  const home = join(folder, 'home');
  const vault = join(folder, 'Larder');
  const sample = buildSample({ home });

  const env = {
    ...process.env,
    HOME: home,
    USERPROFILE: home,
    CLAUDE_CONFIG_DIR: undefined,
    CODEX_HOME: undefined,
  };
  const questlog = (...args) =>
    execFileSync(process.execPath, [CLI, ...args, '--vault', vault], { cwd: vault, env, encoding: 'utf8' });

  mkdirSync(vault);
  questlog('install');
  const configure = (path, value) =>
    writeFileSync(join(vault, '.obsidian', path), JSON.stringify(value, undefined, 2));
  configure('community-plugins.json', ['questlog']);
  // Whole paths, since Obsidian will run with the user's real home folder.
  const { slug, repository, transcriptFolder } = sample;
  const project = {
    slug,
    repositories: [repository],
    transcriptFolders: [transcriptFolder],
    notesFolder: 'Notes',
  };
  configure('plugins/questlog/data.json', { version: 1, projects: [project] });
  return { vault, sample, questlog };
}
