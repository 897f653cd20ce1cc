// Prints the milliseconds of processor time that evaluating main.js takes, with an empty class for each of Obsidian's.
import { readFileSync } from 'node:fs';
import { builtinModules, createRequire } from 'node:module';
import { compileFunction } from 'node:vm';

const source = readFileSync(process.argv[2], 'utf8');
const load = createRequire(import.meta.url);
const named = [...source.matchAll(/require\("(?:node:)?([\w/]+)"\)/g)].map(([, name]) => name);
// The app has these loaded already.
for (const name of named.filter((name) => builtinModules.includes(name))) load(name);
const standIn = new Proxy({}, { get: () => class {} });
const require = (name) => (['obsidian', 'electron'].includes(name) ? standIn : load(name));

const start = process.cpuUsage();
compileFunction(source, ['require', 'module'])(require, { exports: {} });
const { user, system } = process.cpuUsage(start);
console.log((user + system) / 1000);
