import type * as api from 'obsidian';
import type { App } from './app';
import { Component } from './component';
import { addIconButton } from './icons';
import type { CodeBlockHandler } from './markdown';
import type { PluginSettingTab } from './setting-tab';
import { standIn } from './stand-in';

export class Plugin extends standIn<api.Plugin, typeof Component>(Component) {
  /** The text of data.json as the plugin last saved it or was told of it. */
  #knownData?: string | null;

  constructor(
    override app: App,
    override manifest: api.PluginManifest,
  ) {
    super();
  }

  override onload(): void {}

  override onUserEnable(): void {}

  override addRibbonIcon(icon: string, title: string, callback: (event: MouseEvent) => unknown): HTMLElement {
    const button = addIconButton(this.app.workspace.ribbonEl, icon, title, callback);
    button.addClass('side-dock-ribbon-action');
    this.register(() => button.detach());
    return button;
  }

  override addStatusBarItem(): HTMLElement {
    const item = this.app.statusBarEl.createDiv(`status-bar-item plugin-${this.manifest.id}`);
    this.register(() => item.detach());
    return item;
  }

  override addCommand(given: api.Command): api.Command {
    const command = {
      ...given,
      id: `${this.manifest.id}:${given.id}`,
      name: `${this.manifest.name}: ${given.name}`,
    };
    this.#claim(this.app.commands, command.id, command);
    return command;
  }

  override addSettingTab(tab: PluginSettingTab): void {
    this.app.settingTabs.add(tab);
    tab.update();
    this.register(() => this.app.settingTabs.delete(tab));
  }

  override registerView(type: string, create: api.ViewCreator): void {
    this.#claim(this.app.viewTypes, type, create);
    this.register(() => this.app.workspace.getLeavesOfType(type).forEach((leaf) => void leaf.defer()));
  }

  override registerExtensions(extensions: string[], type: string): void {
    for (const extension of extensions) this.#claim(this.app.extensions, extension, type);
  }

  override registerMarkdownCodeBlockProcessor(
    language: string,
    handler: CodeBlockHandler,
  ): api.MarkdownPostProcessor {
    this.#claim(this.app.codeBlocks, language, handler);
    return () => {};
  }

  override registerHoverLinkSource(id: string, source: api.HoverLinkSource): void {
    this.#claim(this.app.hoverSources, id, source);
  }

  /** The app does not tell a damaged file from a missing one. */
  override async loadData(): Promise<unknown> {
    try {
      return JSON.parse((await this.#readData()) ?? 'null');
    } catch {
      return undefined;
    }
  }

  override async saveData(data: unknown): Promise<void> {
    this.#knownData = JSON.stringify(data, undefined, 2);
    await this.app.vault.adapter.write(`${this.manifest.dir}/data.json`, this.#knownData);
  }

  /** Tells the plugin when something other than `saveData` has changed its data.json. */
  async noticeDataChange(): Promise<void> {
    const known = this.#knownData;
    const data = await this.#readData();
    if (known !== this.#knownData || data === known) return;
    this.#knownData = data;
    if (known !== undefined) await this.onExternalSettingsChange?.();
  }

  #readData(): Promise<string | null> {
    return this.app.vault.adapter.read(`${this.manifest.dir}/data.json`).catch(() => null);
  }

  #claim<Value>(registry: Map<string, Value>, key: string, value: Value): void {
    if (registry.has(key)) throw new Error(`"${key}" is already registered`);
    registry.set(key, value);
    this.register(() => registry.delete(key));
  }
}
