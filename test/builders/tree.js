// Quest trees with their verdicts given outright, so that tests of the picture do not depend on the analysis.
import { kindOfTool } from '../../src/core/agents/claude/tools';
const START = Date.parse('2026-03-10T09:00:00Z');

export const call = (tool, target, changes = {}) => ({
  kind: kindOfTool(tool, false),
  tool,
  target,
  input: '',
  status: 'ok',
  output: '',
  ...changes,
});

const node = (turn, { abandoned, ...verdict } = {}) => ({ turn: { ...turn, abandoned }, ...verdict });

export const user = (text, verdict) => node({ role: 'user', via: 'prompt', text }, verdict);
export const agent = (text, calls = [], verdict = {}) => node({ role: 'agent', text, calls }, verdict);
export const event = (kind, verdict) =>
  node({ role: 'event', kind, text: '' }, { highlight: kind, ...verdict });

/** Silent turns of one call each. */
export const routine = (count, tool = 'Read', verdict = {}) =>
  Array.from({ length: count }, (_, index) => agent('', [call(tool, `src/part-${index % 3}.ts`)], verdict));

export const insight = (text, changes = {}) => ({
  lines: ['What went wrong.', 'What to do.'],
  snippet: { form: 'rule', text },
  ...changes,
});

/** Numbers the turns from T1. A ref may be negative, to count back from its own turn. */
export function questTree(parts, { goal = 'Add coupons to the cart', wasted = [], ...session } = {}) {
  const nodes = parts.flat().map(({ turn, refs = [], ...verdict }, index) => ({
    turn: {
      ...turn,
      id: `T${index + 1}`,
      key: `key-${index}`,
      lines: [index + 1],
      time: START + index * 30_000,
    },
    class: 'normal',
    judgedBy: 'rules',
    evidence: '',
    highlight:
      turn.text.slice(0, 120) || turn.calls?.map(({ tool, target }) => `${tool} ${target}`).join(', '),
    refs: refs.map((ref) => (ref < 0 ? `T${index + 1 + ref}` : ref)),
    ...verdict,
  }));
  return {
    goal,
    nodes,
    wasted,
    session: {
      id: 'c0ffee00-0000-4000-8000-000000000001',
      agent: 'claude',
      origin: 'transcript',
      cwd: '~/code/shop',
      branches: ['main'],
      models: [],
      start: START,
      end: START + nodes.length * 30_000,
      maskedSecrets: 0,
      ...session,
    },
  };
}

/** Twenty-five turns, with three detours and a commit. */
const round = (number) => [
  user(`Add coupon rule ${number}, and make sure that it stacks with the rules that are already there`),
  ...routine(8),
  agent('', [call('Bash', 'pnpm test', { status: 'failed' })], {
    class: 'dead-end',
    highlight: 'pnpm test: command not found: pnpm',
  }),
  agent('', [call('Bash', 'npm test')], { class: 'retry', refs: [-1] }),
  ...routine(7, 'Edit'),
  agent(`Rule ${number} is in place, and it rounds each line.`),
  user('No, round the total once. Rounding each line loses a cent on larger carts', {
    class: 'correction',
    refs: [-1],
  }),
  ...routine(4, 'Edit'),
  agent('', [call('Bash', 'git commit', { commits: [{ subject: `Add coupon rule ${number}` }] })]),
];

export const longTree = (turns) =>
  questTree(
    Array.from({ length: Math.ceil(turns / 25) }, (_, index) => round(index + 1))
      .flat()
      .slice(0, turns),
  );

/** One of everything. */
export const variedTree = () =>
  questTree(
    [
      user('Add coupons to the cart', { insight: insight('- The cart takes coupons.') }),
      routine(4),
      agent('', [call('Task', 'Survey the pricing code')]),
      agent(
        '',
        [
          call('Bash', 'pnpm test', {
            status: 'failed',
            input: 'timeout: 60',
            output: 'sh: pnpm: not found',
          }),
        ],
        {
          class: 'dead-end',
          highlight: 'pnpm test: pnpm: not found',
          evidence: 'The program is missing.',
          insight: insight('- Use `npm`, because `pnpm` is not installed.'),
        },
      ),
      agent('', [call('Bash', 'npm test')], { class: 'retry', refs: ['T7'] }),
      routine(5, 'Grep'),
      routine(3, 'Edit'),
      user('No, keep prices in cents', {
        class: 'correction',
        refs: ['T15'],
        decision: 'Keep prices in cents',
        insight: insight('- Keep prices in cents.'),
      }),
      agent('Taking the float helper out again', [], { class: 'reversal', refs: ['T14'] }),
      user('Cache the totals', { abandoned: true }),
      routine(3, 'Write', { abandoned: true }),
      user('Work the totals out each time', { class: 'backtrack', refs: ['T19'] }),
      routine(2, 'Edit'),
      event('compaction'),
      agent('I had the sign of the discount wrong', [], {
        class: 'self-correction',
        judgedBy: 'model',
        refs: ['T25'],
        insight: insight('- Check the sign of a discount.', { modelWritten: true }),
      }),
      routine(2, 'Edit'),
      agent('', [call('Bash', 'git commit', { commits: [{ hash: 'abc1234def', subject: 'Add coupons' }] })]),
      agent('Coupons work, and the tests pass.'),
    ],
    { wasted: [{ from: 'T9', to: 'T13', topic: 'taxRate' }] },
  );
