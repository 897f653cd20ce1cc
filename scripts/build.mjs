// Builds the plugin (main.js, styles.css) and the command line (dist/questlog.cjs).
import { builtinModules } from 'node:module';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { notices } from './notices.mjs';
import { treePageForEsbuild } from './tree-page.mjs';

const shared = {
  absWorkingDir: fileURLToPath(new URL('..', import.meta.url)),
  bundle: true,
  charset: 'utf8',
  loader: { '.md': 'text', '.base': 'text' },
  logLevel: 'warning',
};
const script = {
  ...shared,
  format: 'cjs',
  target: 'es2023',
  plugins: [treePageForEsbuild],
  footer: { js: notices() },
};

// The plugin starts its worker from the source text of this one function, so nothing is bundled twice.
// The worker's side is imported first: a worker evaluates only that much.
const plugin = {
  stdin: {
    resolveDir: shared.absWorkingDir,
    contents: "import './src/ui/app/worker-side'; export { default } from './src/main';",
  },
  banner: { js: '(function questlogProgram(require, module, isWorker) {' },
  footer: { js: `})(require, module, false);\n${script.footer.js}` },
};

await Promise.all([
  build({
    ...script,
    ...plugin,
    outfile: 'main.js',
    external: ['obsidian', 'electron', 'node:*', ...builtinModules],
    minify: true,
  }),
  build({ ...shared, entryPoints: ['src/styles.css'], outfile: 'styles.css' }),
  build({
    ...script,
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/questlog.cjs',
    platform: 'node',
    banner: { js: '#!/usr/bin/env node' },
  }),
]);
