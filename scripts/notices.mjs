// The libraries in the bundles are all under the MIT licence, which asks that their notices travel with them.
import { readdirSync, readFileSync } from 'node:fs';

const BUNDLED = [
  'simple-git',
  '@simple-git/argv-parser',
  '@simple-git/args-pathspec',
  '@kwsites/file-exists',
  '@kwsites/promise-deferred',
  'debug',
  'ms',
  'fflate',
  'fzstd',
  'mustache',
  'valibot',
];

function copyrightOf(name) {
  const folder = new URL(`../node_modules/${name}/`, import.meta.url);
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  return `${name}: ${readFileSync(new URL(licence, folder), 'utf8')
    .match(/^Copyright .*/gm)
    .join('; ')}`;
}

export function notices() {
  const own = readFileSync(new URL('../LICENSE', import.meta.url), 'utf8');
  return `/*!\n${own}\nBundled under the same terms:\n${BUNDLED.map(copyrightOf).join('\n')}\n*/`;
}
