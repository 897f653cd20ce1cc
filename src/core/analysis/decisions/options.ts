import { anyOf, findCues, hasCue, passageOf, sentenceHas } from '../../language/cues';
import { countShared, keywords } from '../../language/meaning';
import { isQuestion } from '../../language/prose';
import type { AgentTurn } from '../../session/session';
import { sentences } from '../../text/wording';
import type { Exchange } from '../conversation/exchange';
import type { Decision } from './decision';
import { quotation } from './finding';

/** One entry of a numbered or lettered list in the agent's reply. */
export interface ListedOption {
  /** `1` or `a`. */
  readonly label: string;
  /** Verbatim: the entry's heading, or its first sentence. */
  readonly name: string;
  /** Verbatim: the entry's first line. */
  readonly line: string;
  /** It is lettered or called an option, where a plain number may be a step or a finding. */
  readonly isOffer: boolean;
}

/** A longer list is a backlog to work through. */
const MOST_OPTIONS = 5;

const NUMERALS = '一二三四';
const OPTION_WORD =
  'option|approach|alternative|variante|ansatz|옵션|방법|방안|안|案|方案|选项|選項|オプション|方法';
const ENTRY = new RegExp(
  `^(?:[-*|] |#{1,4} )?(?:\\*\\*)?(?:(${OPTION_WORD}) ?([1-9a-e一二三四])(?![a-z0-9])|\\(?([1-9a-e])(?:[.):：、]|안|案|\\*\\*| \\|| [—–]))[\\s.):：*|—–-]{0,8}(\\S.*)`,
  'i',
);

/** The last list in a text. Entries called "Option …" outrank plain ones, which are often their steps. */
export function listedOptions(text: string): ListedOption[] {
  const entries = text.split('\n').flatMap((line) => entryIn(line) ?? []);
  const named = entries.filter(({ isNamed }) => isNamed);
  const lettered = entries.filter(({ label }) => /[a-e]/.test(label));
  const kind = [named, lettered, entries].find(({ length }) => length >= 2) ?? [];
  const starts = kind.flatMap(({ label }, index) => (/[1a]/.test(label) ? [index] : []));
  const lists = starts.map((start, index) => kind.slice(start, starts[index + 1]));
  return lists.findLast(({ length }) => length >= 2 && length <= MOST_OPTIONS) ?? [];
}

function entryIn(line: string): (ListedOption & { readonly isNamed: boolean }) | undefined {
  const [, word, named, plain, rest] = ENTRY.exec(line) ?? [];
  const mark = named ?? plain;
  if (!mark || !rest) return undefined;
  const label = NUMERALS.includes(mark) ? `${NUMERALS.indexOf(mark) + 1}` : mark.toLowerCase();
  // Bold that opens before the label would otherwise be quoted without its start.
  const isBoldLeftOpen = rest.split('**').length % 2 === 0 && line.indexOf('**') < line.indexOf(rest);
  const whole = isBoldLeftOpen ? line.slice(line.indexOf('**')) : rest;
  const isNamed = word !== undefined;
  return { label, name: nameIn(rest), line: whole.trim(), isNamed, isOffer: isNamed || /[a-e]/.test(label) };
}

function nameIn(line: string): string {
  const heading = /^(.{4,}?)(?:\*\*| [—–|-] |[:：] )/.exec(line)?.[1] ?? sentences(line)[0] ?? line;
  return heading.replace(/[\s*:：]{1,6}$/, '');
}

/** "Which do you prefer?" and "Ready to push?" tell a reader nothing. */
export const isQuestionOfSubstance = (sentence: string): boolean =>
  isQuestion(sentence) &&
  keywords(sentence).length >= 3 &&
  !sentenceHas(sentence, (pack) => pack.choices.procedure);

const anyOrdinal = anyOf((pack) => pack.choices.ordinals.join('\n'));

/** The labels that a message names: "2", "A and C", "the second one", "2번". */
export function pickedLabels({ turn, passage, followsQuestion }: Exchange): string[] {
  // "2. It scales" is a pick, unless a "3." makes it a list.
  const numbered = /^([1-9])[.)] /.exec(turn.text)?.[1];
  if (numbered && followsQuestion && !/\s[2-9][.)] /.test(turn.text)) return [numbered];
  const opening = passage.sentences.length > 2 ? passageOf(passage.sentences.slice(0, 2)) : passage;
  const picks = findCues(opening, (pack) => pack.choices.pick).filter(
    ({ sentence }) => !speaksAgainst(sentence),
  );
  const labels = picks.flatMap(({ words }) => words.match(/\b[1-9a-e]\b/g) ?? []);
  const joined = /^(?:\S{1,12} )?([1-9a-e]) ?(?:and|or|und|[,+&]|랑|와|과|と|和) ?([1-9a-e])\b/i.exec(
    opening.sentences[0] ?? '',
  );
  if (labels.length > 0) return [...labels, ...(joined?.slice(1) ?? [])].map((label) => label.toLowerCase());
  if (!hasCue(opening, anyOrdinal)) return [];
  return ['1', '2', '3', '4'].filter((_, index) =>
    hasCue(opening, (pack) => pack.choices.ordinals[index] ?? ''),
  );
}

/** "Option 1 does not work" names an option without picking it. */
const speaksAgainst = (sentence: string): boolean =>
  sentenceHas(sentence.split(/[,;，、]/)[0] ?? '', objection);

const objection = anyOf(
  (pack) => pack.status.problem,
  (pack) => pack.corrections.dislike,
);

export const optionAdvised = (options: readonly ListedOption[]): ListedOption[] =>
  options.filter(({ line }) => sentenceHas(line, (pack) => pack.choices.advice)).slice(0, 1);

/** People answer "2" to a lettered list, and the other way round. */
export function optionsLabelled(options: readonly ListedOption[], labels: readonly string[]): ListedOption[] {
  const position = (label: string) => Math.max('123456789'.indexOf(label), 'abcde'.indexOf(label));
  return options.filter(({ label }) => labels.some((picked) => position(picked) === position(label)));
}

/** The one option whose name holds at least half of these keywords. */
export function optionNamed(options: readonly ListedOption[], subject: readonly string[]): ListedOption[] {
  const matching = options.filter(({ name }) => {
    const words = [...keywords(name), ...keywords(name.toLowerCase())];
    const shared = countShared(subject, words);
    return shared > 0 && shared * 2 >= subject.length;
  });
  return matching.length === 1 ? matching : [];
}

export const quotedOptions = (
  reply: AgentTurn,
  options: readonly ListedOption[],
  chosen: readonly ListedOption[],
): Decision['options'] =>
  options.map((option) => ({ ...quotation(reply, option.name), chosen: chosen.includes(option) }));
