import { describe, expect, it } from 'vitest';
import { findDecisions } from '../../../src/core/analysis/decisions/find';
import { sessionOf } from '../../builders/session';
import { transcript } from '../../builders/transcript';

const categoryIn = (built) => findDecisions(sessionOf(built)).at(-1).category;

describe('the category of a decision', () => {
  const editing = (file) => transcript().user('Use short names instead of long ones').edit(file, 'a', 'b');

  it('is process when only the rules for working change', () => {
    expect(categoryIn(editing('AGENTS.md'))).toBe('PI');
    expect(categoryIn(editing('src/names.ts'))).toBe('AD');
  });

  it('is technology when the user picks among technologies', () => {
    const offer = 'Two ways:\n1. Mailgun\n2. SendGrid\nWhich do you prefer?';
    expect(categoryIn(transcript().user('Send receipts').agent(offer).user('2'))).toBe('TS');
  });

  it('is design when it is about how errors are shown', () => {
    expect(categoryIn(transcript().user('Use plain error messages instead of error codes'))).toBe('AD');
  });
});
