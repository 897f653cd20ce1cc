import { delimiter, join } from 'node:path';
import type { Files } from '../ports/files';
import { type Environment, searchPath } from '../ports/machine';

const IN_THE_HOME_FOLDER = [
  '.local/bin',
  '.claude/local',
  '.bun/bin',
  '.volta/bin',
  '.npm-global/bin',
  '.yarn/bin',
  '.deno/bin',
  '.cargo/bin',
  'bin',
];

const ON_UNIX = [
  '/opt/homebrew/bin',
  '/usr/local/bin',
  '/opt/local/bin',
  '/home/linuxbrew/.linuxbrew/bin',
  '/run/current-system/sw/bin',
  '/snap/bin',
  '~/.nix-profile/bin',
  '~/.asdf/shims',
  '~/.local/share/mise/shims',
  '~/.local/share/pnpm',
  '~/Library/pnpm',
  '~/.local/share/fnm/aliases/default/bin',
  '~/Library/Application Support/fnm/aliases/default/bin',
];

const ON_WINDOWS = [
  'C:/Program Files/Git/cmd',
  'C:/Program Files/nodejs',
  'C:/ProgramData/chocolatey/bin',
  '~/AppData/Local/Programs/Git/cmd',
  '~/AppData/Local/Microsoft/WinGet/Links',
  '~/AppData/Local/Volta/bin',
  '~/AppData/Local/pnpm',
  '~/AppData/Roaming/npm',
  // What npm puts in the folder above is a batch file, which only a shell can start.
  '~/AppData/Roaming/npm/node_modules/@anthropic-ai/claude-code/bin',
  '~/scoop/shims',
];

/**
 * An app opened from the Dock or the Start menu lacks the shell's PATH. So the places where programs are
 * usually installed are added to its end, for us and for what we start: a commit hook needs its `node`.
 * QUESTLOG_PROGRAM_FOLDERS replaces those places, and when it is empty nothing is added.
 */
export async function withUsualPlaces(
  environment: Environment,
  home: string,
  files: Files,
): Promise<Environment> {
  const chosen = environment.QUESTLOG_PROGRAM_FOLDERS;
  const places = chosen === undefined ? await usualPlaces(home, files) : searchPath({ PATH: chosen });
  // Windows spells it Path, and a child must not get both.
  const others = Object.entries(environment).filter(([name]) => name !== 'Path');
  const folders = new Set([...searchPath(environment), ...places]);
  return { ...Object.fromEntries(others), PATH: [...folders].join(delimiter) };
}

async function usualPlaces(home: string, files: Files): Promise<string[]> {
  const nvm = join(home, '.nvm', 'versions', 'node');
  const versions = (await files.list(nvm).catch(() => [])).map(({ name }) => name);
  const newestFirst = versions.sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  return [
    ...IN_THE_HOME_FOLDER.map((folder) => join(home, folder)),
    ...(process.platform === 'win32' ? ON_WINDOWS : ON_UNIX).map((folder) =>
      join(folder.replace(/^~/, () => home)),
    ),
    ...newestFirst.map((version) => join(nvm, version, 'bin')),
  ];
}
