import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { analyse } from '../../../src/core/analysis/analyse';
import { messageHashes } from '../../../src/core/pages/decisions/coverage';
import { accountsOf } from '../../../src/core/pages/decisions/stories';
import { writeDecisions } from '../../../src/workflows/decisions';
import { readFiles, writeFiles } from '../../builders/folders';
import { sessionOf } from '../../builders/session';
import { shop } from '../../builders/shop';

const SYMPTOM = 'The invoice total is wrong for carts with a coupon.';
const CAUSE =
  'The root cause is that the coupon discount is subtracted after tax, so the invoice total taxes too much.';
const FIX = 'Moved the coupon discount ahead of the tax step in the invoice total calculation.';

let place;
beforeEach(() => {
  place = shop();
});

const session = () => place.session('d', '2026-05-01T08:00:00Z');
const mended = (log) => log.agent(CAUSE).edit('src/invoice.py', 'a', 'b').agent(FIX);

async function write(request, choices) {
  const workspace = await place.workspace({ settings: place.settings });
  const range = { since: '2026-05-01' };
  const { plan } = await writeDecisions(workspace, place.project, { range, star: true, ...request }, choices);
  return { plan, page: plan.star && readFiles(place.vault)[plan.star.path] };
}

it('tells the symptom, what was tried, the cause, the fix and the result, each with its speaker', async () => {
  const tried = 'Changed the invoice total to round each line separately before summing the cart.';
  const log = session().user(SYMPTOM).edit('src/invoice.py', 'x', 'a').agent(tried);
  place.add(mended(log.user('The total is still wrong.')).user('It works now, the invoice matches.'));
  const { page } = await write();
  const parts = [
    `> ${SYMPTOM}`,
    `**Tried:** “${tried}” (Claude)`,
    '“The total is still wrong.” (you)',
    `**Cause:** “${CAUSE}” (Claude)`,
    `**Fix:** “${FIX}” (Claude)`,
    '“It works now, the invoice matches.” (you)',
    'Python',
  ];
  expect(parts.filter((part) => !page.includes(part))).toEqual([]);
  expect(parts.toSorted((a, b) => page.indexOf(a) - page.indexOf(b))).toEqual(parts);
});

it('keeps the next subject out of a story, and says what it left out', async () => {
  place.add(
    mended(session().user(SYMPTOM))
      .user('The footer logo is missing on phones.')
      .edit('src/footer.css', 'a', 'b')
      .agent('Done.'),
  );
  const { page } = await write();
  expect(page).not.toContain('footer');
  expect(page).toContain('Work on 1 other problem: no stated cause or reasoned choice (1).');
});

it('tells no story of its own where a model has read the session and chosen none', () => {
  const quest = { session: sessionOf(mended(session().user(SYMPTOM))) };
  const read = {
    seen: quest.session.turns.map(({ id }) => id),
    titles: [],
    classes: [],
    insights: [],
    decisions: [],
  };
  const count = (refinement) => accountsOf([analyse({ ...quest, refinement })], []).length;
  expect([
    count(undefined),
    count(read),
    count({ ...read, verdicts: [{ turn: 'T1', attribution: 'none' }] }),
  ]).toEqual([1, 1, 0]);
});

it('knows a fault by its return, and takes the cause from the report that follows', async () => {
  const cause = 'The root cause is that the webhook handler is retried without an idempotency key.';
  place.add(
    session()
      .user('Checkout charges customers twice.')
      .edit('src/button.ts', 'a', 'b')
      .agent('Done.')
      .user('It is still broken, customers are charged twice.')
      .edit('src/webhook.ts', 'a', 'b')
      .commit('Charge each order once')
      .agent(cause),
  );
  expect((await write()).page).toMatch(
    /> Checkout charges customers twice\.[^]+\*\*Cause:\*\* “The root cause/,
  );
});

it('takes neither an announced fix nor a feature’s commit for an outcome', async () => {
  const announced = 'The fix is to subtract the coupon discount from the invoice total before tax.';
  place.add(
    session()
      .user(SYMPTOM)
      .agent(`${CAUSE}\n\n${announced}`)
      .edit('src/invoice.py', 'a', 'b')
      .commit('feat: coupon codes on the invoice'),
  );
  expect((await write()).plan).toMatchObject({ star: undefined, gaps: ['outcome'] });
});

it('takes a guess for no cause, and then writes no page', async () => {
  const guess = CAUSE.replace('is that', 'is probably that');
  place.add(session().user(SYMPTOM).agent(guess).edit('src/invoice.py', 'a', 'b').agent(FIX));
  expect((await write()).plan).toMatchObject({ star: undefined, gaps: ['cause'] });
});

it('reads a diagnosis under its heading, in Korean too', async () => {
  const cause = '쿠폰 할인을 세금 계산 이후에 적용해서 청구서 합계 금액이 실제보다 크게 계산됩니다.';
  place.add(
    session()
      .user('쿠폰 적용하면 청구서 합계 오류가 발생해요')
      .agent(`## 원인\n\n${cause}`)
      .edit('src/invoice.py', 'a', 'b')
      .commit('Apply coupons before tax'),
  );
  expect((await write()).page).toContain(`**Cause:** “${cause}”`);
});

it('takes the situation from an accepted plan, and marks it as the plan’s', async () => {
  const plan = `# Tax after coupons\n\n## Context\n\n${SYMPTOM}\n\n## Diagnosis\n\n${CAUSE}`;
  const log = session().user(`Implement the following plan:\n\n${plan}`, { planContent: plan });
  place.add(log.edit('src/invoice.py', 'a', 'b').agent(FIX));
  expect((await write()).page).toContain(`“${SYMPTOM}” (Claude’s plan)`);
});

it('tells a story once, and again only when its deleted page is restored', async () => {
  place.add(mended(session().user(SYMPTOM)));
  const { path } = (await write()).plan.star;
  expect((await write()).page).toBeUndefined();
  rmSync(join(place.vault, path));
  expect((await write()).plan).toMatchObject({ star: undefined, deletedStories: 1 });
  expect((await write({}, { restore: true })).page).toContain(CAUSE);
});

it('leaves a session alone that a page of version 1.0.0 tells', async () => {
  place.add(
    mended(session().user(SYMPTOM)).user('Use Redis instead of files for carts, because they expire.'),
  );
  const [mark] = messageHashes((await write({ star: false })).plan.found[0].decision);
  writeFiles(place.vault, {
    'Questlog/shop/Old.md': `---\ntype: star-resume\n---\n- Use Redis ^d-${mark}\n`,
  });
  expect((await write()).page).toBeUndefined();
});

it('does not give a bug the commit of a feature on something else', async () => {
  place.add(mended(session().user(SYMPTOM)).commit('feat: add wish lists'));
  const { page } = await write();
  expect(page).toContain(CAUSE);
  expect(page).not.toContain('wish lists');
});

it('names a commit without the trailer that Git printed on its line', async () => {
  const printed = '[main 1a2b3c4] Apply coupons before tax Co-Authored-By: Pat <pat@example.com>';
  place.add(mended(session().user(SYMPTOM)).bash('git commit -F message.txt', printed));
  const { page } = await write();
  expect(page).toContain('Apply coupons before tax');
  expect(page).not.toContain('Co-Authored');
});
