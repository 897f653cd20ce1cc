// Scores trees and decisions against labels. A labels file has a line of JSON for each session:
//   { session, neutral: [line], messages: [{ lines, attribution, category, correction, unsure }],
//     detours: [{ class, lines, unsure }] }
// Lines are those of the transcript. What is unsure or neutral counts neither way, and `detours` may be absent.
const DETOURS = ['dead-end', 'retry', 'reversal', 'backtrack', 'self-correction'];
const MOST_LINES_IN_A_NODE = 40;

const overlap = (a, b) => a.lines.some((line) => b.lines.includes(line));
const isUsers = ({ attribution }) => attribution.startsWith('user-');

/** Precision, recall and F1 by measure. For attribution and category all three are the share that is right. */
export function scoresOf(labels, trees, decisions) {
  const outcomes = labels.flatMap((session) => {
    const nodes = withOwnLines(trees.find((tree) => tree.session === session.session)?.nodes ?? []);
    const claims = decisions.filter((decision) => decision.session === session.session && isUsers(decision));
    return [
      ...decisionOutcomes(session, claims),
      ...correctionOutcomes(session, nodes),
      ...detourOutcomes(session, nodes),
    ];
  });
  const measures = ['decisions', 'corrections', 'detours', 'attribution', 'category'];
  return Object.fromEntries(
    measures.map((name) => [name, summed(outcomes.filter(({ measure }) => measure === name))]),
  );
}

function summed(outcomes) {
  const count = (test) => outcomes.filter(test).length;
  const right = count(({ labelled, claimed }) => labelled && claimed);
  const [claims, labels] = [count(({ claimed }) => claimed), count(({ labelled }) => labelled)];
  const share = (part, whole) => Number((part / (whole || 1)).toFixed(3));
  return {
    precision: share(right, claims),
    recall: share(right, labels),
    f1: share(2 * right, claims + labels),
    labels,
  };
}

/** Within a role a line belongs to the first node that claims it, so padding gains nothing. */
function withOwnLines(nodes) {
  const taken = new Set();
  const claim = (key) => !taken.has(key) && taken.add(key);
  return nodes.map((node) => ({
    ...node,
    lines: node.lines.slice(0, MOST_LINES_IN_A_NODE).filter((line) => claim(`${node.role} ${line}`)),
  }));
}

/** By message. A merged decision may take its fields from any of its messages, and may include a closing "yes". */
function* decisionOutcomes({ messages, neutral }, claims) {
  for (const message of messages.filter(({ unsure }) => !unsure)) {
    const claim = claims.find((decision) => overlap(decision, message));
    const merged = messages.filter((other) => claim && isUsers(other) && overlap(claim, other));
    if (message.attribution === 'claude-proposed' && merged.length > 0) continue;
    yield { measure: 'decisions', labelled: isUsers(message), claimed: claim !== undefined };
    if (!claim || !isUsers(message)) continue;
    for (const measure of ['attribution', 'category']) {
      const isRight = merged.some((other) => other[measure] === claim[measure]);
      yield { measure, labelled: true, claimed: isRight };
      if (!isRight) yield { measure, labelled: false, claimed: true };
    }
  }
  const known = { lines: [...neutral, ...messages.flatMap(({ lines }) => lines)] };
  for (const claim of claims) if (!overlap(claim, known)) yield { measure: 'decisions', claimed: true };
}

function* correctionOutcomes({ messages }, nodes) {
  const heard = new Map();
  for (const node of nodes.filter(({ role }) => role === 'user')) {
    heard.set(
      messages.find((message) => !heard.has(message) && overlap(node, message)),
      node,
    );
  }
  for (const message of messages.filter(({ unsure }) => !unsure)) {
    const claimed = heard.get(message)?.class === 'correction';
    yield { measure: 'corrections', labelled: message.correction, claimed };
  }
}

/** An incident is credited once. Its further nodes count neither way. */
function* detourOutcomes({ detours }, nodes) {
  if (!detours) return;
  const claims = nodes.filter((node) => DETOURS.includes(node.class));
  const isSame = (node, incident) => node.class === incident.class && overlap(node, incident);
  for (const incident of detours.filter(({ unsure }) => !unsure)) {
    yield { measure: 'detours', labelled: true, claimed: claims.some((node) => isSame(node, incident)) };
  }
  for (const node of claims) {
    const isKnown = detours.some((incident) => (incident.unsure ? overlap : isSame)(node, incident));
    if (!isKnown) yield { measure: 'detours', claimed: true };
  }
}
