import { ConfirmationModal, Setting, type SettingDefinitionPage } from 'obsidian';
import { isPattern, type Settings } from '../../core/formats/settings';
import { cleanPath, collapseHome, expandHome, folderFault } from '../../core/projects/paths';
import type { Machine } from '../../ports/machine';
import type { Services } from '../app/services';
import { ignoreSecondClicks } from './controls';
import { notifyProblem } from './messages';

/** Entries are added whole, in a dialog: half a secret pattern must never reach a quest file. */
interface TextList {
  readonly key: 'roots' | 'authors' | 'secretPatterns';
  readonly name: string;
  readonly summary: string;
  readonly addLabel: string;
  readonly advice: string;
  readonly example: string;
  readonly tidy?: (typed: string, machine: Machine) => string;
  readonly fault?: (entry: string, machine: Machine) => Promise<string | undefined> | string | undefined;
}

const ORDINARY_TEXT =
  'Please fix the 3 failing tests in src/app.js, then commit. A quick brown fox jumps over the lazy dog.';

export const ROOTS: TextList = {
  key: 'roots',
  name: 'Claude folders',
  summary: 'Where to look for transcripts, beside ~/.claude and ~/.config/claude.',
  addLabel: 'Add a Claude folder',
  advice:
    'The folder that CLAUDE_CONFIG_DIR names in your shell, or a copy from another machine. It holds a projects folder.',
  example: '~/.claude-work',
  tidy: (typed, { home }) => collapseHome(cleanPath(typed), home),
  async fault(folder, { files, home }) {
    const missing = `There is no folder at ${folder}. Check the path.`;
    return (
      folderFault(folder) ?? ((await files.stat(expandHome(folder, home)))?.isFolder ? undefined : missing)
    );
  },
};

export const AUTHORS: TextList = {
  key: 'authors',
  name: 'Authors',
  summary: 'Whose commits count as yours, beside the Git user and whoever committed in a session.',
  addLabel: 'Add an author',
  advice: 'A name or an address, as Git shows it.',
  example: 'dev@example.com',
};

export const SECRET_PATTERNS: TextList = {
  key: 'secretPatterns',
  name: 'Secret patterns',
  summary: 'What to mask, beside the usual keys, tokens and passwords.',
  addLabel: 'Add a secret pattern',
  advice:
    'A regular expression. Its matches are also masked in existing quest files, for good. Pages that are already written stay as they are.',
  example: 'ACME-[0-9a-f]{32}',
  fault(pattern) {
    if (!isPattern(pattern))
      return 'This is not a regular expression. Put \\ before a bracket that is meant as text.';
    const [match] = new RegExp(pattern).exec(ORDINARY_TEXT) ?? [];
    return match === undefined
      ? undefined
      : `This would mask ordinary text${match && `, such as "${match}"`}. Make it more specific.`;
  },
};

export function textListPage(
  services: Services,
  list: TextList,
  entries: readonly string[],
): SettingDefinitionPage {
  const remove = (index: number) =>
    changeList(services, list, (all) => all.filter((entry) => entry !== entries[index])).catch(notifyProblem);
  return {
    type: 'page',
    name: list.name,
    desc: list.summary,
    displayValue: entries.length > 0 ? `${entries.length} added` : '',
    items: [
      {
        type: 'list',
        emptyState: `${list.summary} None added yet: use +.`,
        items: entries.map((name) => ({ name, searchable: false })),
        addItem: { name: list.addLabel, action: () => askForEntry(services, list) },
        onDelete: (index) => void remove(index),
      },
    ],
  };
}

export const addRoot = (services: Services, onAdded: () => void): void =>
  askForEntry(services, ROOTS, onAdded);

const changeList = (
  { settings }: Services,
  { key }: TextList,
  change: (entries: readonly string[]) => string[],
) => settings.change((stored): Settings => ({ ...stored, [key]: change(stored[key]) }));

function askForEntry(services: Services, list: TextList, onAdded?: () => void): void {
  const modal = new ConfirmationModal(services.app).addClass('questlog-entry-modal').setTitle(list.addLabel);
  ignoreSecondClicks(modal);
  const row = new Setting(modal.contentEl).setDesc(list.advice);
  const input = row.controlEl.createEl('input', {
    type: 'text',
    placeholder: list.example,
    attr: { 'aria-label': list.name, spellcheck: false },
  });

  async function add(): Promise<void> {
    const { machine } = await services.settings.read();
    const entry = list.tidy?.(input.value, machine) ?? input.value.trim();
    const fault = entry ? await list.fault?.(entry, machine) : 'Type something first.';
    row.setErrorMessage(fault ?? null);
    if (fault) return;
    await changeList(services, list, (entries) => [...new Set([...entries, entry])]);
    modal.close();
    onAdded?.();
  }

  /** True keeps the dialog open, until `add` closes it. */
  function submit(): true {
    add().catch(notifyProblem);
    return true;
  }

  input.addEventListener('keydown', (event) => event.key === 'Enter' && !event.isComposing && submit());
  modal
    .addCancelButton()
    .addButton((button) => button.setButtonText('Add').setCta().onClick(submit))
    .open();
  input.focus();
}
