import { Plugin } from 'obsidian';
import { Problem } from './core/problem';
import { createServices } from './ui/app/services';
import { STORY_VIEW, StoryView } from './ui/ask/story-view';
import { AutomaticCatchUp } from './ui/catch-up/automatic';
import { registerCommands } from './ui/commands';
import { BLOCK_LANGUAGE, drawBlock } from './ui/home/code-block';
import { HOME_VIEW, HomeView, openHome } from './ui/home/home-view';
import { OVERVIEW_VIEW, OverviewView } from './ui/overview/overview-view';
import { HOVER_SOURCE } from './ui/parts/links';
import { notifyProblem } from './ui/parts/messages';
import { SIDEBAR_VIEW } from './ui/parts/views';
import { QUEST_VIEW } from './ui/quest/open-session';
import { QuestView } from './ui/quest/quest-view';
import { SettingsTab } from './ui/settings/settings-tab';
import { SidebarView } from './ui/sidebar/sidebar-view';

export default class QuestlogPlugin extends Plugin {
  readonly #services = createServices(this);

  override onload(): void {
    const services = this.#services;
    registerCommands(this, services);
    this.addSettingTab(new SettingsTab(this, services));
    this.addChild(new AutomaticCatchUp(services, this.addStatusBarItem()));
    this.registerView(HOME_VIEW, (leaf) => new HomeView(leaf, services));
    this.registerView(SIDEBAR_VIEW, (leaf) => new SidebarView(leaf, services));
    this.registerView(OVERVIEW_VIEW, (leaf) => new OverviewView(leaf, services));
    this.registerView(QUEST_VIEW, (leaf) => new QuestView(leaf, services));
    this.registerView(STORY_VIEW, (leaf) => new StoryView(leaf, services));
    this.registerMarkdownCodeBlockProcessor(BLOCK_LANGUAGE, (source, el, context) =>
      drawBlock(services, source, el, context),
    );
    this.registerHoverLinkSource(HOVER_SOURCE, { display: 'Questlog', defaultMod: true });
    try {
      this.registerExtensions(['quest'], QUEST_VIEW);
    } catch {
      notifyProblem(
        new Problem('Another plugin opens .quest files, so links to quest trees will lead there.'),
      );
    }
  }

  override onUserEnable(): void {
    void openHome(this.app);
  }

  override onExternalSettingsChange(): void {
    this.#services.announce('settings');
  }
}
