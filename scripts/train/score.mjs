// Precision and recall, message by message. The product also merges messages on one subject, so its figures differ a little.

const isUsers = ({ labels }) => labels.decision.startsWith('user-');
const share = (rows, holds) => Number((rows.filter(holds).length / (rows.length || 1)).toFixed(3));

/** The chances of a row's classes, for each model, by the weights as they are shipped. */
export function chancesBy(weights, row) {
  const entries = Object.keys(row.features).map((name) => {
    const { bias, features } = weights[name];
    const parts = [bias, row.wording[name], ...row.features[name].map((feature) => features[feature])];
    const sums = bias.map((_, column) => parts.reduce((sum, part) => sum + (part?.[column] ?? 0), 0));
    const odds = [1, ...sums.map((sum) => Math.exp(sum / 100))];
    return [name, odds.map((each) => each / odds.reduce((a, b) => a + b))];
  });
  return Object.fromEntries(entries);
}

/** Each row has `chances`: for each model, the chance of each class. */
export function score(rows, { CLASSES, THRESHOLDS }) {
  const confidence = ({ may, chances }) => (may.decide ? 1 - chances.decision[0] - chances.decision[1] : 0);
  const isFound = (row) => confidence(row) >= THRESHOLDS.decision;
  const isSure = (row) => row.may.beSure && confidence(row) >= THRESHOLDS.sureDecision;
  const hasPage = (row) => isSure(row) && row.chances.major[1] >= THRESHOLDS.major;
  const corrects = ({ may, chances }) => may.correct && chances.correction[1] >= THRESHOLDS.sureCorrection;
  const isRule = ({ chances }) => chances.rule[1] >= THRESHOLDS.rule;
  const says = (name) => (row) => row.labels[name] === 'yes';

  const fullyLabelled = rows.filter(({ labels }) => labels.rule);
  const found = rows.filter((row) => isUsers(row) && isFound(row));
  const accuracy = (name, first) => ({
    accuracy: share(found, ({ labels, chances }) => {
      const best = chances[name].indexOf(Math.max(...chances[name].slice(first)), first);
      return CLASSES[name][best] === labels[name];
    }),
    labels: found.length,
  });
  return {
    decision: measure(rows, isFound, isUsers),
    'sure decision': measure(rows, isSure, isUsers),
    page: measure(fullyLabelled, hasPage, isUsers, says('major')),
    attribution: accuracy('decision', CLASSES.decision.indexOf('user-directed')),
    category: accuracy('category', 0),
    correction: measure(rows, corrects, says('correction')),
    rule: measure(fullyLabelled, isRule, says('rule')),
  };
}

/** Of the titles that stand alone, the share that is good; of the messages that have a good one, the share that gets it. */
export function scoreTitles(rows, { THRESHOLDS }) {
  const chance = ({ chances, features }) => (features.title.includes('has no fault') ? chances.title[2] : 0);
  const isGood = ({ labels }) => labels.title === 'good';
  const rivals = new Map();
  for (const row of rows) rivals.set(row.message, [...(rivals.get(row.message) ?? []), row]);
  const messages = [...rivals.values()].map((titles) => ({
    titles,
    best: titles.reduce((a, b) => (chance(b) > chance(a) ? b : a)),
  }));
  const standsAlone = ({ best }) => chance(best) >= THRESHOLDS.title;
  const hasGood = ({ titles }) => titles.some(isGood);
  const precision = share(messages.filter(standsAlone), ({ best }) => isGood(best));
  const recall = share(messages.filter(hasGood), (message) => standsAlone(message) && isGood(message.best));
  return { title: { precision, recall, labels: messages.filter(hasGood).length } };
}

/** A page is right if it is a decision at all, and wanted if the decision is major. */
function measure(rows, isClaimed, isRight, isWanted = isRight) {
  const precision = share(rows.filter(isClaimed), isRight);
  const recall = share(rows.filter(isWanted), isClaimed);
  const f1 = Number(((2 * precision * recall) / (precision + recall) || 0).toFixed(3));
  return { precision, recall, f1, labels: rows.filter(isWanted).length };
}
