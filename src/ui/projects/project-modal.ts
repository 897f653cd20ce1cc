import { normalizePath, Setting } from 'obsidian';
import { cleanPath, collapseHome, folderName } from '../../core/projects/paths';
import { type Project, projectFolder, slugFor } from '../../core/projects/project';
import { plural } from '../../core/text/wording';
import type { Workspace } from '../../ports/workspace';
import { describeSessions, suggestTranscriptFolders, surveyProject } from '../../workflows/projects/survey';
import { projectsOfVault } from '../../workflows/projects/vault-projects';
import type { Services } from '../app/services';
import { addButton, addFooter, afterTyping, TextSuggest } from '../parts/controls';
import { notifyProblem, showMessage } from '../parts/messages';
import { WorkModal } from '../parts/stage';
import { addFolderList } from './folder-list';
import { faultsOf } from './project-faults';
import { showTranscriptFolders, withProject } from './project-list';

const BLANK: Project = { slug: '', repositories: [], transcriptFolders: [], notesFolder: 'Notes' };

interface ProjectEdit {
  /** Left out for a new project. */
  readonly project?: Project;
  readonly others: readonly Project[];
  readonly onSave: (project: Project) => unknown;
}

export function editProject(services: Services, edit: ProjectEdit): void {
  services
    .run((workspace) => Promise.resolve(new ProjectModal(services, workspace, edit).open()))
    .catch(notifyProblem);
}

/** Edits one of the vault's projects, and saves it. */
export function editStoredProject(services: Services, project: Project): void {
  const onSave = (edited: Project) =>
    services.settings.change((settings) => withProject(settings, edited, project.slug)).catch(notifyProblem);
  services.run(projectsOfVault).then((projects) => {
    const others = projects.filter(({ slug }) => slug !== project.slug);
    editProject(services, { project, others, onSave });
  }, notifyProblem);
}

/** Shows what the folders hold while they are typed. */
class ProjectModal extends WorkModal {
  /** One run serves every suggestion, so that the transcripts are listed once. */
  readonly #workspace: Workspace;
  readonly #edit: ProjectEdit;
  readonly #rows = new Map<keyof Project, Setting>();
  readonly #surveySoon = afterTyping(() => this.#survey());
  #draft: Project;
  #isChecking = false;

  constructor(services: Services, workspace: Workspace, edit: ProjectEdit) {
    super(services, edit.project ? `Edit ${edit.project.slug}` : 'Add a project');
    this.#workspace = workspace;
    this.#edit = edit;
    this.#draft = edit.project ?? BLANK;
    this.modalEl.addClass('questlog-project-modal');
    this.lifetime.register(() => this.#surveySoon.cancel());
  }

  override onOpen(): void {
    this.#addName();
    this.#addRepositories();
    this.#addTranscriptFolders();
    this.#addNotesFolder();
    const footer = addFooter(this.contentEl);
    addButton(footer, { label: 'Cancel', run: () => this.close() });
    addButton(footer, { label: 'Save', run: () => this.#save(), isPrimary: true });
    this.#survey();
  }

  #row(field: keyof Project, name: string, description: string): Setting {
    const row = new Setting(this.formEl).setName(name).setDesc(description);
    this.#rows.set(field, row);
    return row;
  }

  #addName(): void {
    const folder = this.#edit.project && this.app.vault.getFolderByPath(projectFolder(this.#edit.project));
    const description = folder
      ? `Fixed, now that ${folder.path} holds its files.`
      : 'Names its folder and tags its notes.';
    this.#row('slug', 'Name', description).addText((text) => {
      text.inputEl.setAttr('aria-label', 'Name');
      text.setValue(this.#draft.slug).setPlaceholder('The repository’s name').setDisabled(Boolean(folder));
      text.onChange((slug) => this.#change({ slug: slug.trim() }));
    });
  }

  #addRepositories(): void {
    const row = this.#row(
      'repositories',
      'Repositories',
      'The project’s folders. A session that began in one, a subfolder or a worktree belongs to it. Add old locations too.',
    );
    addFolderList(row, this.app, {
      folders: this.#draft.repositories,
      label: 'Repository',
      suggest: async (fragment) => {
        const folders = (await this.#transcriptFolders(fragment)).map(({ cwd }) => cwd).filter(Boolean);
        return [...new Set(folders)].map((text) => ({ text }));
      },
      onChange: (repositories) => this.#change({ repositories }),
    });
  }

  #addTranscriptFolders(): void {
    const row = this.#row(
      'transcriptFolders',
      'Transcript folders',
      'Rarely needed. Every session in these belongs to the project, wherever it began.',
    );
    addFolderList(row, this.app, {
      folders: this.#draft.transcriptFolders,
      label: 'Transcript folder',
      suggest: async (fragment) =>
        (await this.#transcriptFolders(fragment)).map(({ folder, cwd, sessions }) => ({
          text: folder,
          note: `${plural(sessions, 'session')} in ${cwd}`,
        })),
      onChange: (transcriptFolders) => this.#change({ transcriptFolders }),
    });
  }

  #transcriptFolders(fragment: string) {
    return suggestTranscriptFolders(this.#workspace, cleanPath(fragment).replace(/^~/, ''));
  }

  #addNotesFolder(): void {
    this.#row(
      'notesFolder',
      'Notes folder',
      'In this vault. It is made when the first note is written.',
    ).addText((text) => {
      text.inputEl.setAttr('aria-label', 'Notes folder');
      text.setValue(this.#draft.notesFolder).setPlaceholder('The vault’s top folder');
      text.onChange((folder) => this.#change({ notesFolder: cleanPath(folder) }));
      const folders = this.app.vault.getAllFolders().map(({ path }) => ({ text: path }));
      new TextSuggest(this.app, text.inputEl, (fragment) =>
        folders.filter((folder) => folder.text.toLowerCase().includes(fragment.toLowerCase())),
      );
    });
  }

  #change(fields: Partial<Project>): void {
    this.#draft = { ...this.#draft, ...fields };
    if (this.#isChecking) this.#check();
    this.#surveySoon();
  }

  /** The draft as it would be stored. */
  #tidied(): Project {
    const { slug, repositories, transcriptFolders } = this.#draft;
    const withTilde = (folder: string) => collapseHome(folder, this.#workspace.machine.home);
    return {
      ...this.#draft,
      slug: slug || slugFor(folderName(repositories[0] ?? '')),
      repositories: repositories.map(withTilde),
      transcriptFolders: transcriptFolders.map(withTilde),
    };
  }

  #survey(): void {
    const project = this.#tidied();
    const faults = faultsOf(project, []);
    if (faults.slug ?? faults.repositories ?? faults.transcriptFolders) return this.stage.clear();
    void this.stage.run(
      'Looking for sessions',
      (workspace) => surveyProject(workspace, project),
      (survey, el) => {
        showMessage(el, 'info', `Found ${describeSessions(survey)}.`);
        showTranscriptFolders(el, survey);
        for (const folder of survey.missingFolders)
          showMessage(el, 'caution', `${folder} is not on this machine.`);
      },
    );
  }

  #check(): boolean {
    const faults = faultsOf(this.#tidied(), this.#edit.others);
    for (const [field, row] of this.#rows) row.setErrorMessage(faults[field] ?? null);
    return !Object.values(faults).some(Boolean);
  }

  #save(): void {
    this.#isChecking = true;
    if (!this.#check()) return;
    const project = this.#tidied();
    this.close();
    this.#edit.onSave({ ...project, notesFolder: project.notesFolder && normalizePath(project.notesFolder) });
  }
}
