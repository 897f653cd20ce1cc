import type { Phrases, Spelling } from './phrases';

/** All that Questlog knows about one language. See docs/architecture.md. */
export interface LanguagePack extends Spelling {
  readonly name: string;
  /** Whether the pack is worth trying on this normalised text. Several packs may say yes. */
  readonly isUsedIn: (text: string) => boolean;
  readonly conversation: ConversationCues;
  readonly status: StatusCues;
  readonly corrections: CorrectionCues;
  readonly decisions: DecisionCues;
  readonly choices: ChoiceCues;
  readonly topics: TopicCues;
  readonly titles: TitleCues;
  readonly agent: AgentCues;
  readonly chores: ChoreCues;
}

/** Words that keep a conversation going without adding to it. */
export interface ConversationCues {
  /** Says yes. */
  readonly approval: Phrases;
  /** Orders a step that every piece of work has: commit, push, run the tests, go on. */
  readonly routine: Phrases;
  /** Greetings, thanks and the small words around an approval or a routine order. */
  readonly padding: Phrases;
  /** Words that say nothing about the subject of a text. */
  readonly stopWords: Phrases;
}

/** How the work stands. */
export interface StatusCues {
  readonly problem: Phrases;
  readonly notDone: Phrases;
  readonly resolved: Phrases;
}

/** The user pushes back. */
export interface CorrectionCues {
  /** "No", "that is wrong". */
  readonly denial: Phrases;
  /** The trouble is still there. */
  readonly persists: Phrases;
  /** Stop, or take it back. */
  readonly undo: Phrases;
  /** "Why did you", "I told you", "I meant". */
  readonly reproach: Phrases;
  /** "Are you sure?", and negative questions. */
  readonly doubt: Phrases;
  /** Finds fault with a result. */
  readonly dislike: Phrases;
  /** "But", "hmm", "wait": too weak to count alone. */
  readonly hesitation: Phrases;
  /** Any "not". It counts in a bare description of a result. */
  readonly negation: Phrases;
  /** Tells what is on the screen. It counts in a bare description of a result. */
  readonly symptom: Phrases;
  /** "That", "like this": points at what the agent has just shown. */
  readonly pointer: Phrases;
  /** Praise, or a turn to another subject. */
  readonly movingOn: Phrases;
}

/** The user says how the work is to be done. */
export interface DecisionCues {
  /** One thing in place of another. */
  readonly alternative: Phrases;
  /** The same, together with the words that name what is given up. */
  readonly givenUp: Phrases;
  /** Returns to something, together with the word that names it. */
  readonly comeback: Phrases;
  /** Names the tool, place or form to use. */
  readonly means: Phrases;
  /** Moves, splits, renames or replaces something. */
  readonly restructuring: Phrases;
  readonly removal: Phrases;
  /** Points to an example to follow. */
  readonly reference: Phrases;
  /** Sets something for good: "always", "by default". */
  readonly rule: Phrases;
  /** Narrows the scope: "only", "for now". */
  readonly limit: Phrases;
  readonly prohibition: Phrases;
  /** Says how the product is to behave. */
  readonly behaviour: Phrases;
  /** Puts a way forward, also as a question. */
  readonly proposal: Phrases;
  /** "Let us", "I want" where the language uses them for any task at all. */
  readonly wish: Phrases;
  /** Asks for a change of any kind. */
  readonly request: Phrases;
  /** The small words that say how, where or when. They catch what no list of verbs can. */
  readonly manner: Phrases;
  /** Tells what happened or how things stand. */
  readonly report: Phrases;
  /** Housekeeping, and orders that hold for this turn only. */
  readonly chore: Phrases;
  /** Gives a reason, beyond doubt: its sentence is quoted as the rationale. */
  readonly reason: Phrases;
  /** Often brings a reason, but can also mean "and then" or "in the way that". */
  readonly connective: Phrases;
  /** Asks for information. Such a sentence decides nothing, whatever else it holds. */
  readonly enquiry: Phrases;
  /** Marks a question, which decides nothing unless it proposes. */
  readonly question: Phrases;
  /** Sends the agent to run, check or read something. */
  readonly errand: Phrases;
  readonly cosmetic: Phrases;
}

/** The agent offers, and the user picks. */
export interface ChoiceCues {
  /** Agent: asks leave to do something. */
  readonly offer: Phrases;
  /** Agent: asks which. */
  readonly whichOne: Phrases;
  /** Agent: recommends. */
  readonly advice: Phrases;
  /** Agent: states a choice that it made alone. */
  readonly ownChoice: Phrases;
  /** Agent: says that the work is done or mended. */
  readonly claim: Phrases;
  /** A question or answer about the course of the conversation, or about what the user saw or meant. It settles nothing. */
  readonly procedure: Phrases;
  /** User: names an option by its number or letter. */
  readonly pick: Phrases;
  /** User: names the first, second, third or fourth option. */
  readonly ordinals: readonly Phrases[];
  /** User: names the option that the agent recommended. */
  readonly recommended: Phrases;
  /** User: leaves the choice to the agent. */
  readonly delegation: Phrases;
  /** Agent: reports on checks, commits or its own next step, which every piece of work has. */
  readonly housekeeping: Phrases;
  /** Agent: tells what is different since its edits. */
  readonly nowHolds: Phrases;
  /** Agent: heads a plan's list of decisions. */
  readonly planSection: Phrases;
  /** Agent: heads the column of reasons in such a list. */
  readonly planReason: Phrases;
}

/** What a decision is about. Architecture is what remains. */
export interface TopicCues {
  /** Data, structure, interfaces, security. */
  readonly architecture: Phrases;
  /** Screens and their wording. Design too, but it ranks lower. */
  readonly surface: Phrases;
  readonly technology: Phrases;
  readonly problem: Phrases;
  readonly process: Phrases;
}

/** How a sentence becomes a title. */
export interface TitleCues {
  /** Dropped from the start, again and again. */
  readonly leadIn: Phrases;
  /** Rewritten at the end. The first that matches wins. */
  readonly endings: readonly (readonly [Phrases, string])[];
  /** Makes a clause the condition of the next. */
  readonly condition: Phrases;
  /** Where an explanation or an aside starts, so that a long sentence may end. */
  readonly aside: Phrases;
  /** Agent: opens the sentence in which it says back what it will do or has done. */
  readonly announcement: Phrases;
  /** Follows the topic of a question, in a language that puts the topic first. */
  readonly afterTopic: Phrases;
  /** A question's topic that would fit any choice. */
  readonly vagueTopic: Phrases;
  /** A title that holds this says what is to be. */
  readonly choice: Phrases;
  /** The rest keep a title from standing alone. It asks, also without a question mark. */
  readonly asking: Phrases;
  /** It points at something that only the conversation names. */
  readonly dangling: Phrases;
  /** Dangles unless the title has named something before it. */
  readonly pronoun: Phrases;
  /** It speaks of the user or the agent, or muses. */
  readonly talk: Phrases;
  /** It starts or stops in mid-sentence. */
  readonly unfinished: Phrases;
  /** It is a step of the day's work, which settles nothing. */
  readonly errand: Phrases;
}

/** Words about the way the agent works. They are its own, unless marked as the user's. */
export interface AgentCues {
  /** Owns up to something that it did or claimed. "Actually" and "wait" alone are thinking aloud. */
  readonly mistake: Phrases;
  /** Pulls up short. An admission only when the turn goes back to what it has just edited. */
  readonly doubt: Phrases;
  /** Gives up one line of attack for another. */
  readonly newApproach: Phrases;
  /** Calls what it is about to do another try. */
  readonly retry: Phrases;
  /** Takes back a change of its own. */
  readonly undo: Phrases;
  /** Gives way to the user, so what follows was prompted. */
  readonly agreement: Phrases;
  /** Tidies away what was never meant to stay. */
  readonly cleanup: Phrases;
  /** Blames the surroundings for a failure, which tells a dead end whose error text is unknown. */
  readonly obstacle: Phrases;
  /** Says what a tool or a piece of code cannot do, or must have. */
  readonly limitation: Phrases;
  /** Says why something was broken, or announces that it will. */
  readonly cause: Phrases;
  /** Says what it changed to mend that. */
  readonly remedy: Phrases;
  /** Is not sure of what it says. */
  readonly guess: Phrases;
  /** Speaks of itself or its next step, not of the code. */
  readonly intention: Phrases;
  /** Says in a sentence that some of the work is not done. */
  readonly unfinished: Phrases;
  /** Heads a list of what is not done. */
  readonly leftOver: Phrases;
  /** Opens a sentence that names the next step. */
  readonly nextStep: Phrases;
  /** Takes any of these three back, or leaves only a routine step. */
  readonly nothingLeft: Phrases;
  /** User: ties an order to the moment, or to something that only the conversation names. */
  readonly passingOrder: Phrases;
  /** User: leads in to something that holds for good, or that has been said before. */
  readonly reminder: Phrases;
  /** User: says within an order that it holds for good. */
  readonly standingOrder: Phrases;
  /** Says in so many words that an order outlasts the task: "always", "from now on". */
  readonly forGood: Phrases;
  /** User: names the thing that an order turns down, with the word that does so. */
  readonly ruledOut: Phrases;
  /** Either: swears, guesses or grumbles, which no line of instructions should do. */
  readonly unfit: Phrases;
}

/** The user asks for upkeep that goes with a change. */
export interface ChoreCues {
  readonly changelog: Phrases;
  readonly changeset: Phrases;
  readonly docs: Phrases;
  readonly tests: Phrases;
  readonly lint: Phrases;
  readonly version: Phrases;
}
