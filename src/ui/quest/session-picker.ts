import {
  Keymap,
  type PaneType,
  prepareFuzzySearch,
  renderResults,
  type SearchResult,
  SuggestModal,
} from 'obsidian';
import { plural } from '../../core/text/wording';
import { type SessionChoice, sessionChoices } from '../../workflows/trees/choices';
import type { Services } from '../app/services';
import { notifyProblem } from '../parts/messages';
import { openDiscovery } from '../projects/discovery-modal';
import { openNamed, openSession } from './open-session';

interface Found {
  readonly choice: SessionChoice;
  readonly match: SearchResult;
}

/** What to do instead of choosing a session from the list. */
interface Offer {
  readonly label: string;
  readonly run: (where: PaneType | boolean) => unknown;
}

type Suggestion = Found | Offer;

const ID_OR_PATH = /^[\da-f]{6}[\da-f-]*$|^["']?([~/\\]|[a-z]:[\\/])|\.(jsonl|gz|zst|quest)["']?$/i;

const detailsOf = ({ project, when, detours }: SessionChoice): string =>
  `${project} · ${when} · ${plural(detours, 'detour')}`;

/** Among all of the vault's sessions, or among those with these ids. One id leaves nothing to ask. */
export function pickSession(services: Services, ids?: readonly string[]): void {
  const [first, second] = ids ?? [];
  if (first && !second) openNamed(services, first, 'tab').catch(notifyProblem);
  else new SessionPicker(services, ids && new Set(ids)).open();
}

/** Finds a session by its goal, project or day, and opens any other by its id or path. */
class SessionPicker extends SuggestModal<Suggestion> {
  readonly #services: Services;
  readonly #closed = new AbortController();
  readonly #choices: Promise<SessionChoice[]>;

  constructor(services: Services, only?: ReadonlySet<string>) {
    super(services.app);
    this.#services = services;
    this.emptyStateText = 'No session matches. Try other words, a day, a session ID or a path.';
    this.setPlaceholder('Reading sessions…');
    this.#choices = this.#readChoices(only);
  }

  async #readChoices(only: ReadonlySet<string> | undefined): Promise<SessionChoice[]> {
    try {
      const choices = await this.#services.run(sessionChoices, {
        signal: this.#closed.signal,
        onProgress: (activity, done, total) => this.setPlaceholder(`${activity}: ${done} of ${total}`),
      });
      return choices.filter(({ session }) => only?.has(session) ?? true);
    } catch (error) {
      notifyProblem(error);
      return [];
    } finally {
      this.setPlaceholder('Find a session, or paste its ID or the path of its transcript');
    }
  }

  override onClose(): void {
    super.onClose();
    this.#closed.abort();
  }

  override async getSuggestions(query: string): Promise<Suggestion[]> {
    const typed = query.trim();
    const search = prepareFuzzySearch(typed);
    const choices = await this.#choices;
    const found = choices.flatMap((choice) => {
      const match = search(`${choice.goal} ${detailsOf(choice)}`);
      return match ? [{ choice, match }] : [];
    });
    found.sort((a, b) => b.match.score - a.match.score);
    return [...this.#offers(typed, choices), ...found];
  }

  #offers(typed: string, choices: readonly SessionChoice[]): Offer[] {
    const services = this.#services;
    if (ID_OR_PATH.test(typed)) {
      return [
        { label: `Open ${typed}`, run: (where) => openNamed(services, typed, where).catch(notifyProblem) },
      ];
    }
    const run = () => openDiscovery(services, () => pickSession(services));
    return choices.length === 0 ? [{ label: 'No sessions yet. Add projects…', run }] : [];
  }

  override renderSuggestion(suggestion: Suggestion, el: HTMLElement): void {
    if ('label' in suggestion) return el.setText(suggestion.label);
    const { choice, match } = suggestion;
    const inGoal = match.matches.filter(([, end]) => end <= choice.goal.length);
    renderResults(el.createDiv(), choice.goal, { ...match, matches: inGoal });
    el.createDiv({ cls: 'questlog-muted', text: detailsOf(choice) });
  }

  override onChooseSuggestion(suggestion: Suggestion, event: MouseEvent | KeyboardEvent): void {
    const where = Keymap.isModEvent(event);
    if ('label' in suggestion) suggestion.run(where);
    else openSession(this.app, suggestion.choice, where).catch(notifyProblem);
  }
}
