// A lint rule: no two folders of src import each other. A folder's subfolders count as a part of it.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const SOURCE = fileURLToPath(new URL('../src', import.meta.url));
const RELATIVE_IMPORT = /(?<=from ')\.[^']+/g;

/** The two folders at which the paths of a file and of its import part. Undefined within one folder. */
function crossing(file, imported) {
  const [from, to] = [file, resolve(dirname(file), imported)].map((path) =>
    relative(SOURCE, dirname(path)).split(sep),
  );
  const depth = [...from, undefined].findIndex((name, index) => name !== to[index]);
  return depth < 0 ? undefined : [from, to].map((names) => join('src', ...names.slice(0, depth + 1)));
}

const crossings = new Set(
  readdirSync(SOURCE, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => join(SOURCE, name))
    .flatMap((file) =>
      (readFileSync(file, 'utf8').match(RELATIVE_IMPORT) ?? []).map((path) => crossing(file, path)?.join()),
    ),
);

export const noMutualFolders = {
  create: (context) => ({
    ImportDeclaration(node) {
      const { value } = node.source;
      const [from, to] = (value.startsWith('.') && crossing(context.filename, value)) || [];
      if (to && crossings.has([to, from].join())) {
        context.report({ node, message: `${from} and ${to} import each other.` });
      }
    },
  }),
};
