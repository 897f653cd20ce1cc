import { describe, expect, it } from 'vitest';
import { isInvented } from '../../../scripts/train/fit.mjs';
import { chancesBy, score, scoreTitles } from '../../../scripts/train/score.mjs';
import { readRows, readTitles } from '../../../scripts/train/stored.mjs';
import { exchangesOf } from '../../../src/core/analysis/conversation/exchange';
import { findDecisions } from '../../../src/core/analysis/decisions/find';
import { ruleChance } from '../../../src/core/analysis/decisions/judgement';
import { CLASSES, THRESHOLDS } from '../../../src/core/analysis/weights/model';
import weights from '../../../src/core/analysis/weights/weights.json';
import { sessionOf } from '../../builders/session';
import { transcript } from '../../builders/transcript';

const decisionsIn = (built) => findDecisions(sessionOf(built));
const sureIn = (built) => decisionsIn(built).filter(({ sure }) => sure);
const edited = () => transcript().user('Add it').edit('a.ts', 'a', 'b').agent('Done.');
const PLAIN = 'Use Postgres instead of SQLite for the orders database, because we need it to scale.';

describe('a plain decision', () => {
  it.each([
    PLAIN,
    '주문 데이터는 확장이 필요하니까 SQLite 대신 Postgres로 가자',
    '注文のデータベースはSQLiteではなくPostgresを使ってください',
    '订单数据库不要用SQLite，改用Postgres',
    'Nimm Postgres statt SQLite für die Bestellungen, weil es skalieren muss',
  ])('is sure and major, also as the first message: %s', (message) => {
    expect(decisionsIn(transcript().user(message).agent('Ok.'))).toMatchObject([{ sure: true, major: true }]);
  });

  it('is explained by what weighs most', () => {
    const [{ reasons }] = decisionsIn(transcript().user(PLAIN));
    const weighed = reasons.map(({ weight }) => weight);
    expect(reasons.map(({ cue }) => cue)).toContain('speaks of an alternative');
    expect(weighed).toEqual(weighed.toSorted((a, b) => b - a));
  });

  it('is heard at the end of a long dictated line', () => {
    const rambling = 'We went through the invoices again this morning. '.repeat(70);
    expect(decisionsIn(transcript().user(rambling + PLAIN))).toHaveLength(1);
  });
});

describe('no order of the user’s', () => {
  it('is a question that was answered no, though one that was acted on may be', () => {
    const asked = () => edited().user('Should we use Redis instead of Postgres for the sessions table?');
    expect(sureIn(asked().agent('No. They have to survive a restart.'))).toEqual([]);
    expect(sureIn(asked().agent('Good call.').edit('a.ts', 'b', 'c'))).toHaveLength(1);
  });

  it('is the advice in a pasted error, though the user’s own last line is', () => {
    const error = 'TypeError: pool.end is not a function\n    at close (db.js:4:9)\n';
    expect(decisionsIn(edited().user(`${error}Use pool.destroy() instead of pool.end().`))).toEqual([]);
    expect(decisionsIn(edited().user(`${error}let's use SQLite instead of Postgres`))).toHaveLength(1);
  });

  it('is a rewound message, or a suggestion that was only accepted', () => {
    expect(decisionsIn(edited().user(PLAIN).agent('Ok.').rewind().user('Add a footer'))).toEqual([]);
    expect(decisionsIn(edited().user(PLAIN, { promptSource: 'suggestion_accepted' }))).toEqual([]);
  });

  it.each(['The Postgres import crashes on the orders table', 'Check whether the Redis cache is up'])(
    'is a bug report or an errand: %s',
    (message) => expect(sureIn(edited().user(message).edit('a.ts', 'b', 'c'))).toEqual([]),
  );
});

it('tells a lasting rule from an order for the moment', () => {
  const chanceOf = (message) => ruleChance(exchangesOf(sessionOf(edited().user(message))).at(-1));
  expect(chanceOf('From now on, always squash before you merge.')).toBeGreaterThan(THRESHOLDS.rule);
  expect(chanceOf('Squash these two commits')).toBeLessThan(0.1);
});

describe('the weights, on the repositories that were set aside', () => {
  const rows = readRows().filter((row) => row.isSetAside && !isInvented(row));
  const scores = score(
    rows.map((row) => ({ ...row, chances: chancesBy(weights, row) })),
    { CLASSES, THRESHOLDS },
  );

  // A little under what they reach. Raise these when training does better.
  it.each([
    ['decision', 'f1', 0.73],
    ['sure decision', 'precision', 0.85],
    ['sure decision', 'recall', 0.38],
    ['page', 'precision', 0.87],
    ['page', 'recall', 0.35],
    ['attribution', 'accuracy', 0.74],
    ['category', 'accuracy', 0.65],
    ['correction', 'precision', 0.57],
    ['correction', 'recall', 0.42],
    ['rule', 'precision', 0.3],
  ])('keep the %s %s above %f', (measure, figure, floor) => {
    expect(scores[measure][figure]).toBeGreaterThan(floor);
  });
});

// No title of a repository that was set aside has a grade, so this only notices weights that have gone wrong.
it('tells good titles from others among those that it was fitted on', () => {
  const rows = readTitles().filter((row) => !isInvented(row));
  const { title } = scoreTitles(
    rows.map((row) => ({ ...row, chances: chancesBy(weights, row) })),
    { THRESHOLDS },
  );
  expect(title.precision).toBeGreaterThan(0.55);
  expect(title.recall).toBeGreaterThan(0.45);
});
