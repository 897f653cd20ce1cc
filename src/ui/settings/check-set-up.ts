import { Component, MarkdownRenderer, parseLinktext, Platform, type App } from 'obsidian';
import { version } from '../../../manifest.json';
import { inline, wikilink } from '../../core/text/quote';
import { turnIdIn } from '../../tree/parts/wording';
import { type Check, checkSetUp, describeChecks } from '../../workflows/doctor';
import type { Services } from '../app/services';
import { addButton, addFooter } from '../parts/controls';
import { copyFrom, notifyProblem, showMessage } from '../parts/messages';
import { WorkModal } from '../parts/stage';

const TONES = { ok: 'info', warn: 'caution', fail: 'problem' } as const;

/** Each would become markup, a link or a tag if our escapes did not hold. */
const TRICKY_TEXTS = [
  '*not bold* and _not italic_',
  '[[no link]] #no-tag',
  '<b>no html</b> &amp;',
  '==no mark== ~~no strike~~',
  '$a$ %%not hidden%%',
  '1. no list',
];

export const openCheckSetUp = (services: Services): void => new CheckModal(services, 'Check set-up').open();

class CheckModal extends WorkModal {
  override onOpen(): void {
    void this.stage.run(
      'Checking',
      async (workspace) => [
        ...(await checkSetUp(workspace)),
        await checkEscapes(this.app),
        checkTurnLinks(this.app),
      ],
      (checks, el) => this.#show(el, checks),
    );
  }

  #show(el: HTMLElement, checks: readonly Check[]): void {
    for (const { name, status, text } of checks) showMessage(el, TONES[status], `${name}: ${text}`);
    const system = Platform.isMacOS ? 'macOS' : Platform.isWin ? 'Windows' : 'Linux';
    const report = `Questlog ${version}, in the app, ${system}\n${describeChecks(checks)}`;
    const copy = () => copyFrom(el, 'the report', report).catch(notifyProblem);
    const footer = addFooter(el);
    addButton(footer, { label: 'Copy report', run: copy });
    this.addDoneButton(footer);
  }
}

/** Only the app itself can confirm this. It renders in memory, and writes no page. */
async function checkEscapes(app: App): Promise<Check> {
  const name = 'Quoted text';
  const owner = new Component();
  const changed: string[] = [];
  for (const text of TRICKY_TEXTS) {
    const el = createDiv();
    await MarkdownRenderer.render(app, inline(text), el, '', owner);
    if (el.textContent.trim() !== text || el.querySelector('a')) changed.push(text);
  }
  owner.unload();
  if (changed.length === 0) return { name, status: 'ok', text: 'Quotations render as they were typed.' };
  return {
    name,
    status: 'fail',
    text: `These render differently, perhaps through another plugin: ${changed.join(', ')}. Please report it.`,
  };
}

function checkTurnLinks({ vault, metadataCache }: App): Check {
  const name = 'Links to turns';
  const quest = vault.getFiles().find(({ extension }) => extension === 'quest');
  if (!quest)
    return { name, status: 'warn', text: 'The app lists no quest file to try. Catch up, and check again.' };
  const { path, subpath } = parseLinktext(wikilink(quest.path, '', 'T1').slice(2, -2));
  if (metadataCache.getFirstLinkpathDest(path, '') === quest && turnIdIn(subpath) === 'T1') {
    return { name, status: 'ok', text: 'A link to a turn resolves to its quest file.' };
  }
  return {
    name,
    status: 'fail',
    text: 'A link to a turn does not resolve. Restart Obsidian, and report it if that does not help.',
  };
}
