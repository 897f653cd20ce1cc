import { builtinModules } from 'node:module';
import obsidianmd from 'eslint-plugin-obsidianmd';
import { defineConfig, globalIgnores } from 'eslint/config';
import { noMutualFolders } from './scripts/folder-rule.mjs';

const LAYERS = ['core', 'ports', 'store', 'workflows', 'system', 'tree', 'ui', 'cli'];

/** Imports run inwards: a layer names the other layers and the platform modules that it may use. */
function layer(name, { layers = [], modules = [] }) {
  const outer = LAYERS.filter((other) => other !== name && !layers.includes(other));
  const platform = ['obsidian', 'electron', 'simple-git', 'node:.*', ...builtinModules].join('|');
  const allowed = modules.length > 0 ? `(?!(${modules.join('|')})$)` : '';
  const patterns = [
    { regex: `^(\\.\\./)+((${outer.join('|')})/|main$)`, message: 'Imports run inwards, to core.' },
    { regex: `^${allowed}(${platform})$`, message: `${name} must work without this module.` },
  ];
  return { files: [`src/${name}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

const PLATFORM_GLOBALS = ['process', 'Buffer', 'window', 'document', 'fetch', 'performance', 'setTimeout'];

export default defineConfig(
  globalIgnores(['main.js', 'dist', 'demo', 'release', 'test-results', 'test/fixtures']),
  obsidianmd.configs.recommended,
  {
    files: ['**/*.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-explicit-any': 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
      'obsidianmd/ui/sentence-case': ['error', { ignoreRegex: ['Claude Code', 'Questlog', 'PAI', 'STAR'] }],
      eqeqeq: 'error',
    },
  },

  {
    files: ['src/**/*.ts'],
    plugins: { questlog: { rules: { 'no-mutual-folders': noMutualFolders } } },
    rules: { 'questlog/no-mutual-folders': 'error' },
  },
  layer('core', {}),
  layer('ports', { layers: ['core'], modules: ['node:path'] }),
  layer('store', { layers: ['core', 'ports'], modules: ['node:path'] }),
  layer('workflows', { layers: ['core', 'ports', 'store'], modules: ['node:path'] }),
  layer('system', { layers: ['core', 'ports', 'store'], modules: ['node:.*', 'simple-git'] }),
  layer('tree', { layers: ['core'] }),
  layer('ui', {
    layers: ['core', 'ports', 'store', 'workflows', 'system', 'tree'],
    modules: ['obsidian', 'electron', 'node:path'],
  }),
  layer('cli', { layers: ['core', 'ports', 'store', 'workflows', 'system'], modules: ['node:.*'] }),
  {
    files: ['src/{core,ports,store,workflows}/**'],
    rules: {
      'no-restricted-globals': ['error', ...PLATFORM_GLOBALS],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: 'Pass the time in.' },
      ],
    },
  },
  {
    // The tree also runs in an exported page, where Obsidian's DOM helpers do not exist.
    files: ['src/tree/**'],
    rules: { 'obsidianmd/prefer-create-el': 'off', 'obsidianmd/prefer-instanceof': 'off' },
  },
  {
    // With the app closed, there is no Vault to ask for its configuration folder.
    files: ['src/cli/**'],
    rules: { 'obsidianmd/hardcoded-config-path': 'off' },
  },
  {
    // These run outside the app or stand in for it, so the app's own conventions do not bind them.
    files: ['scripts/**', 'test/**', '*.mjs'],
    rules: Object.fromEntries(
      [
        'hardcoded-config-path',
        'no-global-this',
        'prefer-create-el',
        'prefer-instanceof',
        'prefer-window-timers',
        'rule-custom-message',
        'ui/sentence-case',
      ].map((rule) => [`obsidianmd/${rule}`, 'off']),
    ),
  },
  {
    // The host implements what a plugin must only use, and reaches its bridge without the app's help.
    files: ['test/host/**'],
    rules: {
      ...Object.fromEntries(Object.keys(obsidianmd.rules).map((rule) => [`obsidianmd/${rule}`, 'off'])),
      'no-restricted-globals': 'off',
    },
  },
);
