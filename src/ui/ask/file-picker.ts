import { prepareFuzzySearch, renderResults, type SearchResult, SuggestModal } from 'obsidian';
import type { Workspace } from '../../ports/workspace';
import { projectsOfVault } from '../../workflows/projects/vault-projects';
import { committedFiles } from '../../workflows/why';
import type { Services } from '../app/services';
import { notifyProblem } from '../parts/messages';
import { openStory, type Question } from './story-view';

interface Suggestion extends Question {
  readonly match?: SearchResult;
}

const LINE = /:\d*$/;
const HASH = /^[\da-f]{7,64}$/i;

/** Asks for a file of any project, and opens its story. */
export const pickFile = (services: Services): void => new FilePicker(services).open();

/** The projects take turns, so that the list opens with what has lately changed in each. */
async function readFiles(workspace: Workspace): Promise<Question[]> {
  const lists = [];
  for (const project of await projectsOfVault(workspace)) {
    const paths = await committedFiles(workspace, project);
    lists.push(paths.map((subject, place) => ({ place, file: { project: project.slug, subject } })));
  }
  return lists
    .flat()
    .sort((a, b) => a.place - b.place)
    .map(({ file }) => file);
}

class FilePicker extends SuggestModal<Suggestion> {
  readonly #closed = new AbortController();
  readonly #files: Promise<Question[]>;

  constructor(services: Services) {
    super(services.app);
    this.setPlaceholder('Find a file. Add :12 for a line, or paste a commit’s hash');
    this.#files = services.run(readFiles, { signal: this.#closed.signal }).catch((error: unknown) => {
      notifyProblem(error);
      return [];
    });
  }

  override onClose(): void {
    super.onClose();
    this.#closed.abort();
  }

  override async getSuggestions(query: string): Promise<Suggestion[]> {
    const files = await this.#files;
    this.emptyStateText =
      files.length > 0
        ? 'No committed file matches. Try a part of its name.'
        : 'No project has a Git repository on this device. Add one in Questlog’s settings.';
    const typed = query.trim();
    const line = LINE.exec(typed)?.[0].replace(/^:$/, '') ?? '';
    const search = prepareFuzzySearch(typed.replace(LINE, ''));
    const found = files.flatMap(({ project, subject }) => {
      const match = search(`${subject} ${project}`);
      return match ? [{ project, subject: subject + line, match }] : [];
    });
    if (typed !== '') found.sort((a, b) => b.match.score - a.match.score);
    const projects = HASH.test(typed) ? [...new Set(files.map(({ project }) => project))] : [];
    return [...projects.map((project) => ({ project, subject: typed })), ...found];
  }

  override renderSuggestion({ project, subject, match }: Suggestion, el: HTMLElement): void {
    const matches = match?.matches.filter(([, end]) => end <= subject.length) ?? [];
    renderResults(el.createDiv(), subject, { score: 0, matches });
    el.createDiv({ cls: 'questlog-muted', text: match ? project : `A commit of ${project}` });
  }

  override onChooseSuggestion({ project, subject }: Suggestion): void {
    openStory(this.app, { project, subject }).catch(notifyProblem);
  }
}
