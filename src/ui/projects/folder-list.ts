import { type App, type Setting, TextComponent } from 'obsidian';
import { cleanPath } from '../../core/projects/paths';
import { addIconButton, type Suggest, TextSuggest } from '../parts/controls';

interface FolderList {
  readonly folders: readonly string[];
  readonly label: string;
  readonly suggest: Suggest;
  readonly onChange: (folders: string[]) => void;
}

/** A field for each folder, and always an empty one for the next. */
export function addFolderList(
  row: Setting,
  app: App,
  { folders, label, suggest, onChange }: FolderList,
): void {
  const list = row.controlEl.createDiv('questlog-folders');
  const fields = new Set<TextComponent>();

  function changed(): void {
    const typed = [...fields].map((field) => cleanPath(field.getValue()));
    if (typed.every(Boolean)) addField('');
    onChange([...new Set(typed.filter(Boolean))]);
  }

  function addField(folder: string): void {
    const line = list.createDiv('questlog-folder');
    const field = new TextComponent(line)
      .setPlaceholder('Type a path, or part of a name')
      .setValue(folder)
      .onChange(changed);
    field.inputEl.setAttr('aria-label', label);
    fields.add(field);
    new TextSuggest(app, field.inputEl, suggest);
    const run = () => {
      fields.delete(field);
      line.detach();
      changed();
    };
    addIconButton(line, 'x', { label: 'Remove this folder', run });
  }

  for (const folder of [...folders, '']) addField(folder);
}
