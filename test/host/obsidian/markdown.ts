import markdownIt from 'markdown-it';
import type * as api from 'obsidian';
import type { App } from './app';
import { Component } from './component';
import { parseLinktext, splitFrontmatter } from './metadata';
import { FileView } from './views';

const markdown = markdownIt({ html: true, breaks: true });

markdown.inline.ruler.before('link', 'wikilink', (state, isSilent) => {
  const [whole, inside = ''] = /^\[\[([^\]\n]+)\]\]/.exec(state.src.slice(state.pos)) ?? [];
  if (!whole) return false;
  const [link = '', alias = link] = inside.split(/\\?\|/).map(markdown.utils.escapeHtml);
  if (!isSilent)
    state.push('html_inline', '', 0).content = `<a class="internal-link" data-href="${link}">${alias}</a>`;
  state.pos += whole.length;
  return true;
});

markdown.inline.ruler.push('tag', (state, isSilent) => {
  const [tag] = /^#[\p{L}\p{N}_/-]*\p{L}[\p{L}\p{N}_/-]*/u.exec(state.src.slice(state.pos)) ?? [];
  if (!tag || /\S/.test(state.src.charAt(state.pos - 1))) return false;
  if (!isSilent) state.push('html_inline', '', 0).content = `<a class="tag">${tag}</a>`;
  state.pos += tag.length;
  return true;
});

function drawCallout(quote: HTMLElement): void {
  const first = quote.querySelector('p');
  const [marker, type, fold] = /^\[!(\w+)\]([+-]?) */.exec(first?.firstChild?.nodeValue ?? '') ?? [];
  if (!first?.firstChild || !marker) return;
  first.firstChild.nodeValue = first.firstChild.nodeValue?.slice(marker.length) ?? '';
  const callout = createEl('details', {
    cls: 'callout',
    attr: { 'data-callout': type ?? '', open: fold === '-' ? null : '' },
  });
  const title = callout.createEl('summary', 'callout-title');
  while (first.firstChild && first.firstChild.nodeName !== 'BR') title.append(first.firstChild);
  (first.firstChild ?? first).remove();
  callout.createDiv('callout-content').append(...quote.childNodes);
  quote.replaceWith(callout);
}

/** As in the app, links in what this renders do nothing until the caller listens for clicks. */
const render: typeof api.MarkdownRenderer.render = (app, text, el, sourcePath) => {
  const body = splitFrontmatter(text).body.replace(/(^| )\^[a-z\d-]+$/gim, '');
  el.append(...new DOMParser().parseFromString(markdown.render(body), 'text/html').body.childNodes);
  el.findAll('blockquote').forEach(drawCallout);
  for (const link of el.findAll('.internal-link')) {
    const { path } = parseLinktext(link.dataset.href ?? '');
    link.toggleClass('is-unresolved', !app.metadataCache.getFirstLinkpathDest(path, sourcePath));
  }
  return Promise.resolve();
};

export const MarkdownRenderer = { render };

export type CodeBlockHandler = Parameters<api.Plugin['registerMarkdownCodeBlockProcessor']>[1];

export class MarkdownRenderChild extends Component {
  constructor(public containerEl: HTMLElement) {
    super();
  }
}

/** Reading view only. */
export class MarkdownView extends FileView {
  /** Owns what plugins draw in the note that is on show. */
  #drawn?: Component;

  override getViewType(): string {
    return 'markdown';
  }

  override async onLoadFile(file: api.TFile): Promise<void> {
    const text = await this.app.vault.read(file);
    this.contentEl.empty();
    const page = this.contentEl.createDiv('markdown-preview-view markdown-rendered');
    page.createDiv({ cls: 'inline-title', text: file.basename });
    const properties = page.createEl('dl', 'metadata-container');
    for (const [name, value] of Object.entries(splitFrontmatter(text).frontmatter ?? {})) {
      properties.createEl('dt', { text: name });
      properties.createEl('dd', { text: [value].flat().join(', ') });
    }
    await render(this.app, text, page, file.path, this);
    for (const link of page.findAll('.internal-link')) {
      link.addEventListener(
        'click',
        () => void this.app.workspace.openLinkText(link.dataset.href ?? '', file.path),
      );
    }
    await this.#drawCodeBlocks(page, file.path, splitFrontmatter(text).frontmatter);
  }

  async #drawCodeBlocks(page: HTMLElement, sourcePath: string, frontmatter: unknown): Promise<void> {
    if (this.#drawn) this.removeChild(this.#drawn);
    const owner = (this.#drawn = this.addChild(new Component()));
    const addChild = (child: api.MarkdownRenderChild) => void owner.addChild(child);
    const context = { docId: sourcePath, sourcePath, frontmatter, addChild, getSectionInfo: () => null };
    for (const [language, handler] of (this.app as App).codeBlocks) {
      for (const code of page.findAll(`pre > code.language-${language}`)) {
        const el = createDiv(`block-language-${language}`);
        code.parentElement?.replaceWith(el);
        await handler(code.textContent.replace(/\n$/, ''), el, context);
      }
    }
  }
}
