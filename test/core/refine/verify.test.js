import { describe, expect, it } from 'vitest';
import { analyse, analyseTree } from '../../../src/core/analysis/analyse';
import { countOf } from '../../../src/core/analysis/refinement/refinement';
import { isGrounded } from '../../../src/core/analysis/refinement/specifics';
import { reverified, verify } from '../../../src/core/analysis/refinement/verify';
import { stateOf } from '../../../src/core/formats/state';
import { parseAnswer } from '../../../src/core/refine/answer';
import { remask } from '../../../src/core/session/masks';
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
  verify(parseAnswer(JSON.stringify({ classes: [], ...answer })).proposals, session, masker()).proposals;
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
      stateOf([]),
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
    expect(decisionsIn({ session }, stateOf([])).map(({ quote }) => quote.turn)).not.toContain(asked.turn);
    const [first] = decisionsIn(refined({ decisions: [{ ...decision, ...asked, options }] }), stateOf([]));
    expect(first).toMatchObject({
      modelWritten: true,
      lines: [1],
      quote: { text: asked.quote, speaker: 'user' },
      options: [{ text: 'Un jour', speaker: 'agent' }],
    });
  });

  it('rewords a decision that the rules found, under the same id', () => {
    const before = decisionsIn({ session }, stateOf([]));
    const after = decisionsIn(refined({ decisions: [{ ...decision, ...cite('use SQLite') }] }), stateOf([]));
    expect(after.map(({ id }) => id)).toEqual(before.map(({ id }) => id));
    expect(after.at(-1)).toMatchObject({ title: decision.title, modelWritten: true });
  });

  it("lets the user's own verdicts outrank the model", () => {
    const quest = refined({ classes: [correction], insights: [insight], decisions: [decision] });
    const { id } = decisionsIn(quest, stateOf([])).find(({ modelWritten }) => modelWritten);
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

describe('a verdict on a message', () => {
  const sqlite = cite('use SQLite').turn;
  const under = (...verdicts) => refined({ verdicts });
  const at = (turn, quest, state) => decisionsIn(quest, state).find(({ quote }) => quote.turn === turn);
  const ours = at(sqlite, { session });

  it('removes a decision of the rules, unless the user has confirmed it', () => {
    const quest = under({ turn: sqlite, attribution: 'none' });
    expect(at(sqlite, quest)).toBeUndefined();
    expect(at(sqlite, quest, stateOf([{ fact: 'decision', id: ours.id, wanted: true }])).id).toBe(ours.id);
  });

  it('keeps our id, title and category where it gives none, and leaves other messages alone', () => {
    const { id, title, category } = ours;
    const judged = at(sqlite, under({ turn: sqlite, attribution: 'user-feedback', title: '' }));
    expect(judged).toMatchObject({ id, title, category, attribution: 'user-feedback', sure: true });
    expect(judged.modelWritten).toBeUndefined();
    expect(at(sqlite, under({ turn: 'T1', attribution: 'none' }))).toEqual(ours);
  });

  it('adds a decision with its reason, a correction and a rule', () => {
    const reason = cite('le Pi manque de mémoire');
    const quest = under({
      ...decision,
      major: true,
      correction: true,
      reason,
      rule: 'Pas de serveur sur le Pi.',
    });
    const facts = analyse(quest);
    expect(at(objection.turn, quest)).toMatchObject({
      title: decision.title,
      modelWritten: true,
      sure: true,
      major: true,
      rationale: { text: reason.quote, speaker: 'user' },
    });
    expect(facts.detours.correction).toContain(objection.turn);
    expect(facts.occurrences).toContainEqual(
      expect.objectContaining({ advice: expect.objectContaining({ text: 'Pas de serveur sur le Pi.' }) }),
    );
  });

  it('joins a message to the one that it continues', () => {
    const quest = under(decision, { turn: sqlite, attribution: 'user-directed', continues: objection.turn });
    expect(at(sqlite, quest).messages.map(({ turn }) => turn)).toEqual([objection.turn, sqlite]);
  });

  it('keeps its label when its words are invented, and counts for nothing on a turn of the agent', () => {
    const invented = { ...decision, quote: 'trop cher', title: 'Latence réduite de 93%' };
    const { verdicts } = verified({ verdicts: [invented, { ...decision, ...proposal }] });
    expect(verdicts).toEqual([{ turn: objection.turn, attribution: 'user-rejected', category: 'TS' }]);
  });
});

describe("checking a model's own sentences", () => {
  const summary = (text, ...cites) => verified({ notes: [{ summary: [{ text, cites }] }] }).notes.length;

  it('takes a turn or a commit as evidence, and nothing else', () => {
    expect(summary('Écrit `cache.ts` dans abc1234.', cite('Je passe au disque').turn, 'abc1234')).toBe(1);
    expect(summary('Écrit `cache.ts`.', 'T1')).toBe(0);
    expect([summary('Fait.'), summary('Fait.', 'T99'), summary('Fait.', 'fff0000')]).toEqual([0, 0, 0]);
  });

  it.each([
    ['It took 1,200 ms in src/tile_cache.ts, e.g. for light/dark maps.', true],
    ['It said “too slow”.', true],
    ['Cut latency by 93%.', false],
    ['It ran 93x faster.', false],
    ['It took 120 ms.', false],
    ['It changed src/map.ts.', false],
    ['It calls loadTiles.', false],
    ['It landed in 9f3c2ab.', false],
    ['It said “very slow”.', false],
    ['遅延を９５％削減した。', false],
  ])('%s is borne out: %s', (text, expected) => {
    const evidence = 'Light and dark maps are **too** slow: 1200ms in src/tile_cache.ts. 93 tests pass.';
    expect(isGrounded(text, evidence)).toBe(expected);
  });

  it('also holds the released fields to their evidence, but not what is stored already', () => {
    const story = { situation: 'Lent.', task: 'Cacher.', action: 'Le disque.', result: 'Cut latency by 93%' };
    const answer = { decisions: [{ ...decision, story }], insights: [{ ...insight, lines: [story.result] }] };
    expect(JSON.stringify(verified(answer))).not.toContain('93');

    const decisions = [{ ...decision, options: [], story }];
    const stored = { session, refinement: { seen: [], titles: [], classes: [], insights: [], decisions } };
    expect(reverified(stored, masker())).toBe(stored);
  });
});
