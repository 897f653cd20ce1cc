// Multinomial logistic regression on sparse rows, by L-BFGS. The first class is the baseline and has no weights.

const MEMORY = 8;
const MOST_STEPS = 400;

/**
 * A row is `{ columns, values, label, offsets? }`: `label` counts from 0, and `offsets` are log-odds that are given.
 * `spreads` holds, for each column, the variance of its prior: the smaller, the closer its weight stays to 0. Gives the weights of each other class.
 */
export function fit(rows, classes, spreads) {
  const [width, others] = [spreads.length, classes - 1];
  // Searching in units of each prior keeps the problem well conditioned.
  const scales = Float64Array.from({ length: others * width }, (_, at) => Math.sqrt(spreads[at % width]));
  const split = (all) => Array.from({ length: others }, (_, k) => all.subarray(k * width, (k + 1) * width));
  const packed = rows.map(({ columns, values, label, offsets }) => ({
    columns: Int32Array.from(columns),
    values: Float64Array.from(values),
    offsets: Float64Array.from(offsets ?? Array(others).fill(0)),
    label,
  }));

  function lossAt(point) {
    const slope = new Float64Array(point.length);
    const misfit = addSlopes(packed, split(scaled(point, scales)), split(slope));
    return { point, loss: misfit + dot(point, point) / 2, slope: added(point, scaled(slope, scales), 1) };
  }
  return split(scaled(minimise(lossAt, new Float64Array(others * width)), scales));
}

/** Gives the negative log-likelihood. All the time goes here, so it allocates nothing for a row. */
function addSlopes(rows, weights, slopes) {
  const odds = new Float64Array(weights.length);
  let loss = 0;
  for (const row of rows) {
    const { columns, values, offsets, label } = row;
    let total = 1;
    for (let k = 0; k < odds.length; k++) total += odds[k] = Math.exp(logit(weights[k], row) + offsets[k]);
    loss -= Math.log((label > 0 ? odds[label - 1] : 1) / total);
    for (let k = 0; k < odds.length; k++) {
      const [slope, error] = [slopes[k], odds[k] / total - Number(label === k + 1)];
      for (let i = 0; i < columns.length; i++) slope[columns[i]] += error * values[i];
    }
  }
  return loss;
}

/** The chance of each class. */
export function predict(weights, row) {
  const odds = [1, ...weights.map((own, k) => Math.exp(logit(own, row) + row.offsets[k]))];
  const total = odds.reduce((a, b) => a + b);
  return odds.map((each) => each / total);
}

export function logit(weights, { columns, values }) {
  let sum = 0;
  for (let i = 0; i < columns.length; i++) sum += weights[columns[i]] * values[i];
  return sum;
}

function minimise(lossAt, start) {
  let here = lossAt(start);
  const history = [];
  for (let step = 0; step < MOST_STEPS; step++) {
    const direction = descent(here.slope, history);
    let next = lossAt(added(here.point, direction, 1));
    for (let size = 0.5; !(next.loss < here.loss) && size > 1e-8; size /= 2) {
      next = lossAt(added(here.point, direction, size));
    }
    if (!(here.loss - next.loss > here.loss * 1e-8)) break;
    history.unshift({ move: added(next.point, here.point, -1), change: added(next.slope, here.slope, -1) });
    history.splice(MEMORY);
    here = next;
  }
  return here.point;
}

/** The two-loop recursion, over the latest steps, newest first. */
function descent(slope, history) {
  const [latest] = history;
  let direction = added(slope, slope, -2);
  const shares = history.map(({ move, change }) => {
    const share = dot(move, direction) / dot(move, change);
    direction = added(direction, change, -share);
    return share;
  });
  const scale = latest
    ? dot(latest.move, latest.change) / dot(latest.change, latest.change)
    : 1 / Math.sqrt(dot(slope, slope));
  direction = added(direction, direction, scale - 1);
  for (const [index, { move, change }] of [...history.entries()].reverse()) {
    direction = added(direction, move, shares[index] - dot(change, direction) / dot(move, change));
  }
  return direction;
}

function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function added(a, b, times) {
  const sum = new Float64Array(a.length);
  for (let i = 0; i < a.length; i++) sum[i] = a[i] + b[i] * times;
  return sum;
}

function scaled(a, scales) {
  const product = new Float64Array(a.length);
  for (let i = 0; i < a.length; i++) product[i] = a[i] * scales[i];
  return product;
}
