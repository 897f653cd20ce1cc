import { defineConfig } from 'vitest/config';
import { treePageForVitest } from './scripts/tree-page.mjs';

const ALL = 'test/**/*.test.{js,ts}';
/** These start a browser, or the command line many times over. */
const SLOW = ['test/{browser,cli,scripts}/**/*.test.js', 'test/workflows/faults.test.js'];

const part = (name, files) => ({
  plugins: [treePageForVitest],
  test: {
    name,
    ...files,
    setupFiles: 'test/setup/own-home.js',
    // No test mocks a module, so a worker need load the sources only once.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

export default defineConfig({
  test: {
    globalSetup: 'test/setup/build.js',
    // The default leaves a core free, which is half of a small CI machine.
    maxWorkers: '100%',
    projects: [part('quick', { include: [ALL], exclude: SLOW }), part('slow', { include: SLOW })],
  },
});
