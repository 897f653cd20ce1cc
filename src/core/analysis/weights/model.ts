// Multinomial logistic regression over named features and hashed words. `npm run train` writes weights.json.
import { memoizeWeak, sumBy } from '../../collections';
import fitted from './weights.json';

/** All that a model sees of a message. */
export interface Sample {
  /** The names of the features that hold. */
  readonly features: readonly string[];
  /** Hashes of its words and pairs of words, each once. */
  readonly terms: readonly number[];
}

/** A named piece of evidence, in words that the user may read, and what it counts for. */
export interface Reason {
  readonly cue: string;
  readonly weight: number;
}

/** Each row has a weight for every class but the first, in hundredths of log-odds against that first class. */
interface Model {
  readonly bias: readonly number[];
  readonly features: Readonly<Record<string, readonly number[]>>;
  /** Rows laid end to end, each led by the step from the hash before it to its own. */
  readonly terms: readonly number[];
}

export const CLASSES = {
  decision: ['none', 'claude-proposed', 'user-directed', 'user-feedback', 'user-rejected'],
  category: ['AD', 'TS', 'PS', 'PI'],
  major: ['no', 'yes'],
  correction: ['no', 'yes'],
  rule: ['no', 'yes'],
  title: ['wrong', 'rough', 'good'],
} as const;
type ModelName = keyof typeof CLASSES;
type ClassOf<Name extends ModelName> = (typeof CLASSES)[Name][number];

/** Chosen from the precision and recall that `npm run train` prints for repositories left out of the fit. */
export const THRESHOLDS = {
  decision: 0.4,
  sureDecision: 0.77,
  major: 0.42,
  correction: 0.3,
  sureCorrection: 0.45,
  rule: 0.4,
  title: 0.35,
} as const;

const MODELS: Readonly<Record<ModelName, Model>> = fitted;
const UNIT = 100;

/** The chance of each class. They add up to 1. */
export function chancesOf<Name extends ModelName>(name: Name, sample: Sample): Record<ClassOf<Name>, number> {
  const { bias, features } = MODELS[name];
  const rows = [bias, wordingOf(name, sample), ...sample.features.map((feature) => features[feature])];
  const odds = CLASSES[name].map((_, index) => Math.exp(sumBy(rows, (row) => row?.[index - 1] ?? 0) / UNIT));
  const total = sumBy(odds, (each) => each);
  const chances = CLASSES[name].map((label, index) => [label, (odds[index] ?? 0) / total]);
  return Object.fromEntries(chances) as Record<ClassOf<Name>, number>;
}

const MOST_FOR = 5;
const MOST_AGAINST = 2;
const FAINTEST = 0.15;

/** The features that weigh most for a class, strongest first, and then those that weigh most against it. */
export function reasonsFor<Name extends ModelName>(
  name: Name,
  label: ClassOf<Name>,
  sample: Sample,
): Reason[] {
  const column = CLASSES[name].findIndex((other) => other === label) - 1;
  const weightIn = (row: readonly number[] | undefined) => Math.round(row?.[column] ?? 0) / UNIT;
  const wording = weightIn(wordingOf(name, sample));
  const reasons = [
    ...sample.features.map((cue) => ({ cue, weight: weightIn(MODELS[name].features[cue]) })),
    { cue: `is worded ${wording > 0 ? 'like' : 'unlike'} others of its kind`, weight: wording },
  ].sort((a, b) => b.weight - a.weight);
  return [
    ...reasons.filter(({ weight }) => weight >= FAINTEST).slice(0, MOST_FOR),
    ...reasons.filter(({ weight }) => weight <= -FAINTEST).slice(-MOST_AGAINST),
  ];
}

/** A word that training never met has no weight, so an unknown language is judged by the named features alone. */
function wordingOf(name: ModelName, { terms }: Sample): number[] {
  const table = termTable(MODELS[name]);
  const rows = terms.map((term) => table.get(term));
  return MODELS[name].bias.map((_, column) => sumBy(rows, (row) => row?.[column] ?? 0) * termValue(terms));
}

/** What one term counts for: a long message must not win by its length. */
export const termValue = (terms: readonly number[]): number => 1 / Math.sqrt(terms.length + 4);

const termTable = memoizeWeak(({ bias, terms }: Model): ReadonlyMap<number, readonly number[]> => {
  const table = new Map<number, readonly number[]>();
  for (let at = 0, hash = 0; at < terms.length; at += bias.length + 1) {
    hash += terms[at] ?? 0;
    table.set(hash, terms.slice(at + 1, at + 1 + bias.length));
  }
  return table;
});

export const namesThatHold = (conditions: Readonly<Record<string, boolean>>): string[] =>
  Object.keys(conditions).filter((name) => conditions[name]);

/** In Korean, Japanese and Chinese each character stands for a word. */
const WORD = /[a-z\u00c0-\u052f']+|[\u3040-\ud7af?？]/g;
const LONGEST_TEXT = 600;
const STEM = 6;
const HASH_BITS = 20;

/** The terms of several texts. A word has another hash in each, for it means something else in each mouth. */
export function termsOf(...texts: readonly string[]): number[] {
  const terms = new Set<number>();
  texts.forEach((text, place) => {
    let before = -place;
    for (const word of text.slice(0, LONGEST_TEXT).toLowerCase().match(WORD) ?? []) {
      const hash = hashWord(place + 1, word);
      terms.add(hash >>> (32 - HASH_BITS)).add(hashWord(before - 1, word) >>> (32 - HASH_BITS));
      before = hash;
    }
  });
  return [...terms];
}

function hashWord(seed: number, word: string): number {
  let hash = Math.imul(seed, 0x85ebca6b);
  for (let at = 0; at < Math.min(word.length, STEM); at++) {
    hash = Math.imul(hash ^ (hash >>> 15) ^ word.charCodeAt(at), 0x9e3779b1);
  }
  return hash;
}
