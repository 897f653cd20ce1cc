import { describeLanguage } from '../../builders/language';

describeLanguage('English', {
  agent: {
    report: 'Fixed. It should work now.',
    offer: 'Shall I move sessions into their own table with an expiry index?',
    options:
      'Two ways:\n1. **Server sessions** - simple\n2. **Token login** (recommended) - scales\nWhich do you prefer?',
  },
  decisions: [
    ['TS', 'swap Recharts for ECharts'],
    ['AD', 'could this be read from the settings instead?'],
    ['AD', 'build the order list the same way as the product list'],
    ['PI', 'From now on, always run the linter before you commit.'],
    ['PS', 'fix the timeout by retrying instead of waiting longer'],
  ],
  titles: [
    ['ok, can we use SQLite instead of Postgres please?', 'Use SQLite instead of Postgres'],
    [
      'I looked at the traffic from last week for a while, so let’s move the parser into a worker because it blocks the page',
      'Move the parser into a worker',
    ],
  ],
  reasons: [
    'Use SQLite instead of Redis, since the Pi has little memory',
    'Use SQLite instead of Redis and log the same fields as we do today',
  ],
  plain: [
    'add a login page',
    'why do we use Redis instead of Postgres here?',
    'use gh to list the open issues',
    'delete the temp files',
    'make the button a bit wider',
    'nice, it works now',
    'no warnings left',
    'not too bad',
    'it does not crash any more',
    'add undo support to the editor',
  ],
  corrections: [
    'still broken',
    'no, that is the wrong file',
    'why did you delete the tests?',
    'revert that',
    "it saves but doesn't show up in the list",
    'TypeError: total is not a function',
  ],
  picksOfSecond: [
    '2',
    'b',
    'option 2 please',
    'the second one',
    '2, because I do not want another server',
    'go with your recommendation',
    'token login',
  ],
  approvals: ['yes', 'sounds good, go ahead'],
  rejections: ['no, keep them in the users table instead'],
  filler: ['ok', 'thanks!', 'commit and push those changes', 'run the tests'],
  status: {
    problems: 'The export does not work on Safari.',
    notDone: 'Paging is not implemented yet.',
    resolved: 'The error is gone.',
  },
  subjects: ['Cache the invoices', 'the invoice caches are stale', 'rename the login page'],
});
