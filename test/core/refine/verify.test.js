import { describe, expect, it } from 'vitest';
import { analyse, analyseTree } from '../../../src/core/analysis/analyse';
import { countOf } from '../../../src/core/analysis/refinement/refinement';
import { reverified, verify } from '../../../src/core/analysis/refinement/verify';
import { NO_STATE, stateOf } from '../../../src/core/formats/state';
import { parseAnswer } from '../../../src/core/refine/answer';
import { remask } from '../../../src/core/session/merge';
import { createMasker } from '../../../src/core/text/mask';
import { sessionOf } from '../../builders/session';
import { transcript } from '../../builders/transcript';

// In French, which the rules do not read.
const session = await sessionOf(
  transcript()
    .user('Il faut un cache pour les tuiles.')
    .agent('Je propose Redis.')
    .fail('redis-cli ping', 'redis-cli: command not found', 127)
    .user('Pas de serveur en plus, garde tout sur le disque : le Pi manque de mémoire.')
    .agent('Je passe au disque.')
    .write('cache.ts', 'export {};')
    .commit('Cache tiles on disk', 'abc1234')
    .ask('Quelle durée ?', ['Un jour', 'Une semaine'], 'Une semaine', 'les cartes changent peu')
    .user("Let's use SQLite instead of flat files for the index."),
);
const masker = (...patterns) => createMasker({ patterns, home: '/home/dev' });
const turnWith = (words) => session.turns.findLast((turn) => JSON.stringify(turn).includes(words));
const cite = (quote) => ({ turn: turnWith(quote).id, quote });
const verified = (answer) =>
  verify(parseAnswer(JSON.stringify({ classes: [], ...answer })).proposals, session, masker());
const refined = (answer) => ({ session, refinement: { seen: [], ...verified(answer) } });

const decisionsIn = (quest, state) => analyse(quest, state).decisions;

const objection = cite('Pas de serveur en plus');
const proposal = cite('Je propose Redis.');
const correction = { ...objection, class: 'correction', refs: [proposal.turn] };
const insight = {
  ...objection,
  lines: ['Le Pi est petit.'],
  snippet: { form: 'rule', text: 'Pas de Redis sur le Pi.' },
};
const decision = { ...objection, attribution: 'user-rejected', category: 'TS', title: 'Un cache sur disque' };

describe('checking proposals against the session', () => {
  it.each([
    ['a class', { classes: [correction] }],
    [
      'a class that rests on an error message',
      { classes: [{ ...cite('command not found'), class: 'dead-end' }] },
    ],
    ['an insight', { insights: [insight] }],
    [
      'a decision with null for what it lacks',
      { decisions: [{ ...decision, rationale: null, options: null }] },
    ],
    ["the user's note on an answer", { decisions: [{ ...decision, ...cite('les cartes changent peu') }] }],
  ])('keeps %s', (_, answer) => expect(countOf(verified(answer))).toBe(1));

  it.each([
    ['a turn that does not exist', { classes: [{ ...correction, turn: 'T99' }] }],
    ['an invented quotation', { insights: [{ ...insight, quote: 'Redis est trop lent' }] }],
    ['a quotation in other letter case', { classes: [{ ...correction, quote: 'pas de serveur' }] }],
    ['a quotation from another turn', { decisions: [{ ...decision, quote: 'Il faut un cache' }] }],
    ['a quotation of one letter', { classes: [{ ...correction, quote: 'e' }] }],
    ['a correction by the agent', { classes: [{ ...proposal, class: 'correction' }] }],
    ['a dead end of the user', { classes: [{ ...objection, class: 'dead-end' }] }],
    ['a ref to a later turn', { classes: [{ ...proposal, class: 'retry', refs: [objection.turn] }] }],
    ["the agent's words as the user's decision", { decisions: [{ ...decision, ...proposal }] }],
    ["the agent's question as the user's words", { decisions: [{ ...decision, ...cite('Quelle durée') }] }],
    [
      "the user's words as the agent's own choice",
      { decisions: [{ ...decision, attribution: 'claude-autonomous' }] },
    ],
    [
      'a true decision with an invented reason',
      { decisions: [{ ...decision, rationale: { ...objection, quote: 'trop cher' } }] },
    ],
    ["a tool's output as a reason", { decisions: [{ ...decision, rationale: cite('command not found') }] }],
    ['a title without evidence', { title: { ...objection, quote: 'une fusée', text: 'Une fusée' } }],
  ])('drops %s', (_, answer) => expect(countOf(verified(answer))).toBe(0));

  it('masks prose before shortening it, and keeps it to one line', () => {
    const title = `Voir\n/home/dev/x ${'a'.repeat(70)} ghp_${'a1B2c3'.repeat(6)} ${'b '.repeat(50)}`;
    const [kept] = verified({ decisions: [{ ...decision, title }] }).decisions;
    expect(kept.title).toMatch(/^Voir ~\/x a+ ‹masked› [b ]+…$/);
  });

  it("applies the user's later patterns to what was kept", () => {
    const quest = refined({ insights: [insight], decisions: [{ ...decision, ...cite('le Pi manque') }] });
    expect(reverified(quest, masker())).toBe(quest);

    const { refinement } = reverified(
      { ...quest, session: remask(session, masker('Pi\\b')) },
      masker('Pi\\b'),
    );
    expect(refinement).toMatchObject({ decisions: [], insights: [{ lines: ['Le ‹masked› est petit.'] }] });
  });
});

describe('laying them over the rules', () => {
  const nodeOf = (tree) => tree.nodes.find(({ turn }) => turn.id === objection.turn);

  it("shows the model's class, insight and titles in the tree, each marked", () => {
    const title = { ...cite('un cache pour les tuiles'), text: 'Cacher les tuiles' };
    const tree = analyseTree(
      refined({ title, classes: [correction], insights: [insight], decisions: [decision] }),
      NO_STATE,
    );
    expect(tree.goal).toBe('Cacher les tuiles (model-written)');
    expect(nodeOf(tree)).toMatchObject({
      class: 'correction',
      judgedBy: 'model',
      refs: [proposal.turn],
      evidence: '“Pas de serveur en plus”',
      insight: { modelWritten: true, snippet: { text: '- Pas de Redis sur le Pi.' } },
      decision: 'Un cache sur disque (model-written)',
    });
  });

  it('makes a whole decision of one that the rules missed', () => {
    const asked = cite('Il faut un cache');
    const options = [{ ...cite('Un jour'), chosen: false }];
    expect(decisionsIn({ session }, NO_STATE).map(({ quote }) => quote.turn)).not.toContain(asked.turn);
    const [first] = decisionsIn(refined({ decisions: [{ ...decision, ...asked, options }] }), NO_STATE);
    expect(first).toMatchObject({
      modelWritten: true,
      lines: [1],
      quote: { text: asked.quote, speaker: 'user' },
      options: [{ text: 'Un jour', speaker: 'agent' }],
    });
  });

  it('rewords a decision that the rules found, under the same id', () => {
    const before = decisionsIn({ session }, NO_STATE);
    const after = decisionsIn(refined({ decisions: [{ ...decision, ...cite('use SQLite') }] }), NO_STATE);
    expect(after.map(({ id }) => id)).toEqual(before.map(({ id }) => id));
    expect(after.at(-1)).toMatchObject({ title: decision.title, modelWritten: true });
  });

  it("lets the user's own verdicts outrank the model", () => {
    const quest = refined({ classes: [correction], insights: [insight], decisions: [decision] });
    const { id } = decisionsIn(quest, NO_STATE).find(({ modelWritten }) => modelWritten);
    const state = stateOf([
      { fact: 'class', turn: turnWith(objection.quote).key, class: 'normal' },
      { fact: 'decision', id, wanted: false, category: 'PI' },
    ]);
    const node = nodeOf(analyseTree(quest, state));
    expect(node).toMatchObject({ class: 'normal', judgedBy: 'user' });
    expect([node.insight, node.decision]).toEqual([undefined, undefined]);
    expect(decisionsIn(quest, state).find((found) => found.id === id).category).toBe('PI');
  });
});
