import type { Session, Turn, TurnId } from '../../session/session';
import type { Masker } from '../../text/mask';
import { oneLine, shorten } from '../../text/wording';
import { type SessionEvidence, sessionEvidence } from './evidence';
import {
  type Citation,
  firstPerTurn,
  type Proposals,
  type ProposedClass,
  type ProposedDecision,
  type ProposedInsight,
  type ProposedNote,
  type ProposedSentence,
  type ProposedStory,
  type ProposedVerdict,
  type Quest,
  type Refinement,
} from './refinement';
import { isGrounded } from './specifics';

const LIMITS = { title: 100, line: 300, paragraph: 600, sentences: 5, cites: 6, items: 20 };

/**
 * Keeps what the session bears out: the turn exists and has the right speaker, quotations are verbatim, and the
 * specifics of the prose occur in the evidence. Prose comes back masked, on one line and of bounded length.
 * `dropped` counts the items, sentences and fields that failed.
 */
export function verify(
  proposals: Proposals,
  session: Session,
  masker: Masker,
): { proposals: Proposals; dropped: number } {
  const checker = new Checker(sessionEvidence(session), masker, isGrounded);
  return { proposals: checker.all(proposals), dropped: checker.dropped };
}

/**
 * For a quest whose session was masked anew: a quotation that held the secret no longer occurs, and goes.
 * Prose that was once accepted is only masked.
 */
export function reverified(quest: Quest, masker: Masker): Quest {
  if (!quest.refinement) return quest;
  const checker = new Checker(sessionEvidence(quest.session), masker, () => true);
  const refinement: Refinement = { seen: quest.refinement.seen, ...checker.all(quest.refinement) };
  return JSON.stringify(refinement) === JSON.stringify(quest.refinement) ? quest : { ...quest, refinement };
}

/** Each method gives back what may be kept of one proposal, or undefined. */
class Checker {
  dropped = 0;

  constructor(
    private readonly evidence: SessionEvidence,
    private readonly masker: Masker,
    private readonly isGrounded: (prose: string, evidence: string) => boolean,
  ) {}

  all({ titles, classes, insights, decisions, verdicts, notes, stories, open }: Proposals): Proposals {
    const few = <Item>(items: readonly Item[]) => items.slice(0, LIMITS.items);
    return {
      titles: titles.flatMap((title) => this.title(title) ?? []),
      classes: firstPerTurn(classes.filter((proposed) => this.passes(this.isPossible(proposed)))),
      insights: firstPerTurn(insights.flatMap((insight) => this.insight(insight) ?? [])),
      decisions: firstPerTurn(decisions.flatMap((decision) => this.decision(decision) ?? [])),
      verdicts: verdicts && firstPerTurn(verdicts.flatMap((verdict) => this.verdict(verdict) ?? [])),
      notes: notes && few(notes).flatMap((note) => this.note(note) ?? []),
      stories: stories && few(stories).flatMap((story) => this.story(story) ?? []),
      open: open && this.sentences(open),
    };
  }

  /** The label stands even where the words that came with it do not. */
  private verdict(verdict: ProposedVerdict): ProposedVerdict | undefined {
    const { turn, title, quote, choice, reason, continues, reverses, rule } = verdict;
    const { evidence } = this;
    if (!this.passes(evidence.turn(turn)?.role === 'user')) return undefined;
    const ifEarlier = (id?: TurnId) => (id && this.passes(evidence.isBefore(id, turn)) ? id : undefined);
    const ifSaid = (words?: Citation) =>
      words && this.passes(evidence.quotation(words)) ? words : undefined;
    const isUsers = quote && this.passes(evidence.quotation({ turn, quote })?.speaker === 'user');
    const around = [turn, continues, reverses, choice?.turn, reason?.turn];
    return {
      ...verdict,
      title: this.prose(title, LIMITS.title, around),
      quote: isUsers ? quote : undefined,
      choice: ifSaid(choice),
      reason: ifSaid(reason),
      continues: ifEarlier(continues),
      reverses: ifEarlier(reverses),
      rule: this.prose(rule, LIMITS.line, [turn]),
    };
  }

  private note(note: ProposedNote): ProposedNote | undefined {
    const summary = this.sentences(note.summary);
    if (summary.length === 0) return undefined;
    return { title: this.prose(note.title, LIMITS.title, this.turnsCitedBy(summary)), summary };
  }

  private story(story: ProposedStory): ProposedStory | undefined {
    const parts = {
      situation: this.sentences(story.situation),
      task: this.sentences(story.task),
      action: this.sentences(story.action),
      result: this.sentences(story.result),
    };
    if (!this.passes(parts.situation.length > 0 && parts.action.length > 0)) return undefined;
    const title = this.prose(story.title, LIMITS.title, this.turnsCitedBy(Object.values(parts).flat()));
    return title ? { title, ...parts } : undefined;
  }

  private sentences(sentences: readonly ProposedSentence[]): ProposedSentence[] {
    return sentences.slice(0, LIMITS.sentences).flatMap((sentence) => {
      const turns = this.turnsCitedBy([sentence]);
      const text = this.masker.mask(sentence.text);
      const isCited = turns.length > 0 && turns.length === sentence.cites.length;
      const source = turns.map(this.evidence.textAt).join('\n');
      if (!this.passes(isCited && this.isGrounded(text, source))) return [];
      return { text: shorten(oneLine(text), LIMITS.paragraph), cites: sentence.cites.slice(0, LIMITS.cites) };
    });
  }

  private title(title: Proposals['titles'][number]): typeof title | undefined {
    if (!this.passes(this.evidence.quotation(title))) return undefined;
    const text = this.prose(title.text, LIMITS.title, [title.turn]);
    return text ? { ...title, text } : undefined;
  }

  private isPossible({ turn: id, quote, class: turnClass, refs }: ProposedClass): boolean {
    const { evidence } = this;
    const turn = evidence.turn(id);
    return (
      turn !== undefined &&
      suitsSpeaker(turnClass, turn) &&
      (quote === undefined || evidence.holds({ turn: id, quote })) &&
      refs.every((ref) => evidence.isBefore(ref, id))
    );
  }

  private insight(insight: ProposedInsight): ProposedInsight | undefined {
    if (!this.passes(this.evidence.holds(insight))) return undefined;
    const { turn, snippet } = insight;
    const lines = insight.lines
      .slice(0, LIMITS.sentences)
      .flatMap((line) => this.prose(line, LIMITS.line, [turn]) ?? []);
    const text = this.prose(snippet?.text.replace(/^[-*] /, ''), LIMITS.paragraph, [turn]);
    if (lines.length === 0) return undefined;
    return { ...insight, lines, snippet: snippet && text ? { ...snippet, text } : undefined };
  }

  private decision(decision: ProposedDecision): ProposedDecision | undefined {
    const { attribution, choice, context, options, rationale, result, story } = decision;
    const { evidence } = this;
    const speaker = attribution === 'claude-autonomous' ? 'agent' : 'user';
    const citations = [decision, choice, context, rationale, result, ...options].filter(
      (one) => one !== undefined,
    );
    const isBorneOut =
      evidence.turn(decision.turn)?.role === speaker &&
      evidence.quotation(decision)?.speaker === speaker &&
      citations.every((citation) => evidence.quotation(citation));
    if (!this.passes(isBorneOut)) return undefined;

    const around = citations.map(({ turn }) => turn);
    const title = this.prose(decision.title, LIMITS.title, around);
    const [situation, task, action, outcome] = [
      story?.situation,
      story?.task,
      story?.action,
      story?.result,
    ].map((text) => this.prose(text, LIMITS.paragraph, around));
    const retold = situation && task && action ? { situation, task, action, result: outcome } : undefined;
    return title ? { ...decision, title, story: retold } : undefined;
  }

  /** Prose without citations of its own may draw on the exchanges around the turns that it is about. */
  private prose(text: string | undefined, limit: number, around: readonly (TurnId | undefined)[]) {
    if (text === undefined) return undefined;
    const masked = this.masker.mask(text);
    const source = [...new Set(around)].map((id) => (id ? this.evidence.textAround(id) : '')).join('\n');
    return this.passes(this.isGrounded(masked, source)) ? shorten(oneLine(masked), limit) : undefined;
  }

  private turnsCitedBy(sentences: readonly ProposedSentence[]): TurnId[] {
    return sentences.flatMap(({ cites }) => cites).flatMap((cite) => this.evidence.cited(cite)?.id ?? []);
  }

  private passes(check: unknown): boolean {
    if (!check) this.dropped += 1;
    return Boolean(check);
  }
}

function suitsSpeaker(turnClass: ProposedClass['class'], turn: Turn): boolean {
  if (turnClass === 'normal') return true;
  if (turnClass === 'correction') return turn.role === 'user';
  return turn.role === 'agent' || (turnClass === 'backtrack' && turn.replaces !== undefined);
}
