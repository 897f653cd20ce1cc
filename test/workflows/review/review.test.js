import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { keepSession } from '../../../src/store/store';
import { projectsOfVault } from '../../../src/workflows/projects/vault-projects';
import { planReview, writeReview } from '../../../src/workflows/review';
import { readFiles, writeFiles } from '../../builders/folders';
import { LAST_SESSION, WEEK, workedWeek } from '../../builders/worked-week';

const PAGE = 'Questlog/Reviews/Review 2026-03-02 to 2026-03-08.md';

function week() {
  const here = workedWeek();
  const workspace = ({ settings, ...options } = {}) =>
    here.workspace({ ...options, settings: { projects: here.projects, ...settings } });
  const write = async (request, options) =>
    writeReview(await workspace(options), here.projects, { period: WEEK, ...request });
  return { ...here, workspace, write, files: () => readFiles(here.vault) };
}

describe('the review of a week', () => {
  it('is one page across projects whose links resolve, and a second run writes nothing', async () => {
    const { vault, write, files } = week();

    const plan = await write();
    expect(plan).toMatchObject({ status: 'new', page: PAGE });
    const written = files();
    await expect(written[PAGE]).toMatchFileSnapshot('recorded/review.md');
    const targets = [...written[PAGE].matchAll(/\[\[([^#|]+)/g)].map(([, path]) => path);
    expect(targets).not.toEqual([]);
    expect(targets.filter((path) => !existsSync(join(vault, path)) && !written[`${path}.md`])).toEqual([]);
    expect(plan.text).toMatch(/^# Week of Mar 2 – 8, 2026/);
    expect(plan.text).not.toContain('[[');

    expect(await write()).toMatchObject({ status: 'exists', page: PAGE });
    expect(files()).toEqual(written);
  });

  it('is found wherever it was moved, stays deleted, and comes back when asked for', async () => {
    const { vault, write } = week();
    await write();

    renameSync(join(vault, PAGE), join(vault, 'Stand-up.md'));
    expect(await write()).toMatchObject({ status: 'exists', page: 'Stand-up.md' });
    rmSync(join(vault, 'Stand-up.md'));
    expect((await write()).status).toBe('deleted');
    expect(await write({ restore: true })).toMatchObject({ status: 'new', page: PAGE });
  });

  it('leaves alone a page of the user’s that has its name', async () => {
    const { vault, write, files } = week();
    writeFiles(vault, { [PAGE]: 'Mine' });

    expect((await write()).page).toBe(PAGE.replace('.md', ' (2).md'));
    expect(files()[PAGE]).toBe('Mine');
  });

  it('is shown and not written while the week runs or a repository is away, unless asked', async () => {
    const { shop, write, files } = week();

    const running = await write({}, { now: '2026-03-08T22:00:00Z' });
    expect(running.status).toBe('running');
    expect(running.text).toContain('as of 2026-03-08');
    rmSync(shop.folder, { recursive: true });
    const held = await write();
    expect(held).toMatchObject({ status: 'held', incomplete: ['shop'] });
    expect(held.text).toMatch(/keep the basket in SQLite/i);
    expect(files()).toEqual({});
    expect((await write({ anyway: true })).page).toBe(PAGE);
  });

  it('does not call shipped what was reverted, and stays short for a hundred commits', async () => {
    const { blog, projects, workspace } = week();
    const parts = ['feed', 'search', 'theme', 'tags', 'drafts', 'images', 'mail', 'login', 'stats', 'export'];
    const commits = Array.from({ length: 100 }, (_, index) => {
      const subject = `feat(${parts[index % 10]}): handle case number ${index} of the ${parts[index % 10]}`;
      const time = Date.parse('2026-03-06T08:00:00Z') / 1000 + 60 * index;
      const head = `commit refs/heads/main\ncommitter Dev <dev@example.com> ${time} +0000`;
      return `${head}\ndata ${subject.length}\n${subject}\n${index === 0 ? 'from refs/heads/main^0\n' : ''}`;
    });
    blog.run(['fast-import', '--quiet'], { input: commits.join('\n') });
    blog.commit('Add a carousel', { at: '2026-03-07T09:00:00Z', files: { 'carousel.js': 'x\n'.repeat(99) } });
    blog.commit('Revert "Add a carousel"', { at: '2026-03-07T10:00:00Z', files: { 'carousel.js': null } });

    const { text } = await planReview(await workspace(), projects, { period: WEEK });
    expect(text).toContain('105 commits');
    expect(text).not.toContain('carousel');
    expect(text.match(/\S*\p{L}\S*/gu).length).toBeLessThan(350);
  });

  it('names themes by scope or subject, leads with features, and only counts a busy week’s upkeep', async () => {
    const { blog, projects, workspace } = week();
    const times = (count, subject) => Array.from({ length: count }, (_, index) => `${subject} ${index}`);
    const subjects = [
      'feat(feed): add an Atom feed',
      'fix(feed): address review findings',
      ...['Cover drafts with a lock', 'Cover a lost draft', 'Cover old drafts', 'Cover empty drafts'],
      'feat(12): share a post',
      'fix(12): keep the scroll position',
      ...times(4, 'fix(feed): escape entity'),
      ...times(9, 'docs: reword page'),
    ];
    for (const [index, subject] of subjects.entries()) {
      const files = { [`${index}.js`]: 'x\n'.repeat(subject.includes('findings') ? 500 : 20) };
      blog.commit(subject, { at: Date.parse('2026-03-06T08:00:00Z') + 60_000 * index, files });
    }

    const { text } = await planReview(await workspace(), [projects[1]], { period: WEEK });
    expect(text.match(/(?<=^- \*\*)[^*]+/gm)).toEqual(['Feed', 'Drafts', 'Features', 'Fixes']);
    expect(text).toContain('(6 commits): add an Atom feed');
    expect(text).not.toContain('review findings');
    expect(text).toContain('- 10 more commits in Documentation');
  });

  it('opens with what the user’s model wrote, marked once', async () => {
    const { projects, workspace, write, files } = week();
    const notes = [{ summary: [{ text: 'Expired coupons still pass the till.', cites: ['T2'] }] }];
    const refinement = { seen: [], titles: [], classes: [], insights: [], decisions: [], notes };
    await keepSession(await workspace(), projects[0], LAST_SESSION, (quest) => ({ ...quest, refinement }));

    const { text } = await write();
    expect(text).toContain('**In short (model-written)**\n\n- Expired coupons still pass the till.\n');
    expect(files()[PAGE]).toMatch(/pass the till\. \(\[\[.*quest#T2\|T2\]\]\)/);
    expect(files()[PAGE].match(/model-written/g)).toHaveLength(1);
  });

  it('comes from the user’s template, and its folder is no project', async () => {
    const { vault, write, files, workspace } = week();
    writeFiles(vault, { 'Mine.md': '{{#projects}}{{name}} did it. {{/projects}}' });

    await write({}, { settings: { templates: { review: 'Mine.md' } } });
    expect(files()[PAGE]).toMatch(/---\n\nshop did it. blog did it.\n$/);
    expect((await projectsOfVault(await workspace())).map(({ slug }) => slug)).toEqual(['shop', 'blog']);
  });

  it('shares its folder with a project called Reviews', async () => {
    const { projects, workspace } = workedWeek();
    await writeReview(await workspace(), [{ ...projects[0], slug: 'Reviews' }], { period: WEEK });

    const found = await projectsOfVault(await workspace());
    expect(found).toMatchObject([{ slug: 'Reviews', repositories: projects[0].repositories }]);
    expect(await writeReview(await workspace(), found, { period: WEEK })).toMatchObject({
      status: 'exists',
      page: PAGE,
    });
  });
});
