// The checks that every language pack passes, run on that language's own examples.
import { describe, expect, it } from 'vitest';
import { findCorrections } from '../../src/core/analysis/conversation/corrections';
import { findDecisions } from '../../src/core/analysis/decisions/find';
import { isFiller, keywords, overlap, statusOf } from '../../src/core/language/meaning';
import { sessionOf } from './session';
import { transcript } from './transcript';

const afterReply = (reply, message) => sessionOf(transcript().user('Go').agent(reply).user(message));

const afterEdit = (report, message) =>
  sessionOf(transcript().user('Go').edit('src/cart.ts', 'a', 'b').agent(report).user(message));

/** `agent` holds the agent's side: a report of finished work, an offer, and a list of two options. */
export function describeLanguage(name, examples) {
  const { agent } = examples;
  describe(name, () => {
    it.each(examples.decisions)('finds a decision of category %s in "%s"', (category, message) => {
      expect(findDecisions(afterEdit(agent.report, message))).toMatchObject([{ category }]);
    });

    it.each(examples.titles)('gives "%s" the title "%s"', (message, title) => {
      expect(findDecisions(afterEdit(agent.report, message))).toMatchObject([{ title }]);
    });

    it('quotes a reason, and takes no mere connective for one', () => {
      const [given, lookalike] = examples.reasons.map(
        (message) => findDecisions(afterEdit(agent.report, message))[0],
      );
      expect(examples.reasons[0]).toContain(given.rationale.text);
      expect(lookalike.rationale).toBeUndefined();
    });

    it.each(examples.plain)('finds neither a decision nor a correction in "%s"', (message) => {
      const session = afterEdit(agent.report, message);
      expect([...findDecisions(session), ...findCorrections(session)]).toEqual([]);
    });

    it.each(examples.corrections)('finds a correction in "%s"', (message) => {
      expect(findCorrections(afterEdit(agent.report, message))).toHaveLength(1);
    });

    it.each(examples.picksOfSecond)('takes "%s" for the second option', (message) => {
      const [decision] = findDecisions(afterReply(agent.options, message));
      expect(decision.options.map(({ chosen }) => chosen)).toEqual([false, true]);
    });

    it.each(examples.approvals)('credits the agent when the user only says "%s"', (message) => {
      expect(findDecisions(afterReply(agent.offer, message))).toMatchObject([
        { attribution: 'claude-proposed', choice: { text: agent.offer, speaker: 'agent' } },
      ]);
    });

    it.each(examples.rejections)('hears "%s" turn down an offer', (message) => {
      expect(findDecisions(afterReply(agent.offer, message))).toMatchObject([
        { attribution: 'user-rejected' },
      ]);
    });

    it.each(examples.filler)('takes "%s" for filler', (message) => {
      expect(isFiller(message)).toBe(true);
    });

    it('takes no decision for filler', () => {
      expect(examples.decisions.filter(([, message]) => isFiller(message))).toEqual([]);
    });

    it.each(Object.entries(examples.status))('lists a sentence under %s', (kind, sentence) => {
      expect(statusOf(sentence)).toEqual({ problems: [], notDone: [], resolved: [], [kind]: [sentence] });
    });

    it('sees one subject in two wordings, and none in a third', () => {
      const [one, same, other] = examples.subjects.map(keywords);
      expect(overlap(one, same)).toBeGreaterThanOrEqual(0.5);
      expect(overlap(one, other)).toBe(0);
    });
  });
}
