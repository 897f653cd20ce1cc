import * as v from 'valibot';
import {
  ClassSchema,
  DecisionSchema,
  InsightSchema,
  NoteSchema,
  type Proposals,
  SentenceSchema,
  StorySchema,
  TitleSchema,
  VerdictSchema,
} from '../analysis/refinement/refinement';

export interface Answer {
  readonly proposals: Proposals;
  /** Items that did not fit the schema. */
  readonly malformed: number;
}

const list = v.optional(v.array(v.unknown()));

/** Any JSON object would pass for an empty answer, an error report included, so one list must be there. */
const AnswerSchema = v.pipe(
  v.string(),
  v.parseJson({ reviver: (_, value: unknown) => value ?? undefined }),
  v.object({
    title: v.optional(v.unknown()),
    verdicts: list,
    classes: list,
    notes: list,
    open: list,
    stories: list,
    insights: list,
    decisions: list,
  }),
  v.check((answer) => Object.values(answer).some(Array.isArray)),
);

/** Undefined when the output holds no answer. One bad item does not spoil the others. */
export function parseAnswer(output: string): Answer | undefined {
  const parsed = jsonCandidates(output)
    .map((json) => v.safeParse(AnswerSchema, json))
    .find(({ success }) => success);
  if (!parsed?.success) return undefined;

  let malformed = 0;
  const wellFormed = <Item>(schema: v.GenericSchema<unknown, Item>, items: readonly unknown[] = []) =>
    items.flatMap((item) => {
      const result = v.safeParse(schema, item);
      if (!result.success) malformed += 1;
      return result.success ? [result.output] : [];
    });
  const answer = parsed.output;
  const proposals = {
    titles: wellFormed(TitleSchema, answer.title === undefined ? [] : [answer.title]),
    classes: wellFormed(ClassSchema, answer.classes),
    insights: wellFormed(InsightSchema, answer.insights),
    decisions: wellFormed(DecisionSchema, answer.decisions),
    verdicts: wellFormed(VerdictSchema, answer.verdicts),
    notes: wellFormed(NoteSchema, answer.notes),
    stories: wellFormed(StorySchema, answer.stories),
    open: wellFormed(SentenceSchema, answer.open),
  };
  return { proposals, malformed };
}

/** Models wrap their JSON in a code fence or a few polite words, and local ones think aloud first. */
function jsonCandidates(output: string): string[] {
  const afterThinking = output.split('</think>').at(-1) ?? '';
  const fenced = afterThinking.split(/^```.*/m)[1] ?? '';
  return [output, afterThinking, fenced].map((text) =>
    text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1),
  );
}
