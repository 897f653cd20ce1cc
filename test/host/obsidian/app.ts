import type * as api from 'obsidian';
import { Keymap, Scope } from './keymap';
import { type CodeBlockHandler, MarkdownView } from './markdown';
import { MetadataCache } from './metadata';
import type { PluginSettingTab } from './setting-tab';
import { standIn } from './stand-in';
import { Vault } from './vault';
import { Workspace } from './workspace';

const CODE = /^ *(`{3,}|~{3,})[^]*?^ *\1|`[^`\n]+`/gm;
const LINK = /(?<!\\)\[\[([^[\]|#\\\n]+)[^[\]\n]*\]\]/g;

class FileManager extends standIn<api.FileManager>() {
  constructor(private readonly app: App) {
    super();
  }

  override generateMarkdownLink(file: api.TFile, _source: string, subpath = '', alias = ''): string {
    return `[[${file.path.replace(/\.md$/, '')}${subpath}${alias && `|${alias}`}]]`;
  }

  /** Since 1.12 the app offers to delete the attachments that only this note links to, or does so unasked. */
  override async trashFile(file: api.TAbstractFile): Promise<void> {
    const { vault } = this.app;
    const note = vault.getMarkdownFiles().find((each) => each === file);
    const attachments = note ? await this.#attachmentsOf(note) : [];
    await vault.delete(file);
    const stillLinked = await Promise.all(vault.getMarkdownFiles().map((each) => this.#attachmentsOf(each)));
    for (const orphan of new Set(attachments)) {
      if (!stillLinked.flat().includes(orphan)) await vault.delete(orphan);
    }
  }

  /** Links in code are not indexed. */
  async #attachmentsOf(note: api.TFile): Promise<api.TFile[]> {
    const text = await this.app.vault.read(note);
    return [...text.replace(CODE, '').matchAll(LINK)]
      .flatMap(([, link = '']) => this.app.metadataCache.getFirstLinkpathDest(link, note.path) ?? [])
      .filter(({ extension }) => !['md', 'canvas', 'base'].includes(extension));
  }
}

export class App extends standIn<api.App>() {
  override keymap = new Keymap();
  override scope = new Scope();
  override vault = new Vault();
  override metadataCache = new MetadataCache(this.vault);
  override fileManager = new FileManager(this);
  override workspace: Workspace = new Workspace(this);

  readonly statusBarEl = createDiv('status-bar');
  readonly commands = new Map<string, api.Command>();
  readonly codeBlocks = new Map<string, CodeBlockHandler>();
  readonly hoverSources = new Map<string, api.HoverLinkSource>();
  readonly settingTabs = new Set<PluginSettingTab>();
  readonly viewTypes = new Map<string, api.ViewCreator>([['markdown', (leaf) => new MarkdownView(leaf)]]);
  readonly extensions = new Map([['md', 'markdown']]);

  override isDarkMode(): boolean {
    return document.body.hasClass('theme-dark');
  }

  override loadLocalStorage(key: string): unknown {
    return JSON.parse(window.localStorage.getItem(key) ?? 'null');
  }

  override saveLocalStorage(key: string, data: unknown): void {
    window.localStorage.setItem(key, JSON.stringify(data));
  }
}
