import type { Change } from '../../history/change';
import type { ChangeKind } from '../../history/subject';
import { keywords } from '../../language/meaning';
import { titleCase } from './title';

/** Something that commits can have in common, and the heading that says so. */
export interface Label {
  readonly key: string;
  readonly heading: string;
  /** How surely two commits with this label belong together. */
  readonly strength: number;
  /** One shared word proves little, unless the commits also share a file. */
  readonly needsSharedFile?: boolean;
}

export const KIND_HEADINGS: Readonly<Record<ChangeKind, string>> = {
  feature: 'Features',
  fix: 'Fixes',
  refactor: 'Refactoring',
  docs: 'Documentation',
  test: 'Tests',
  build: 'Build and CI',
  release: 'Releases',
  revert: 'Reverts',
  other: 'Other Changes',
};

const KIND_STRENGTHS: Readonly<Partial<Record<ChangeKind, number>>> = {
  release: 9,
  docs: 1.3,
  test: 1.1,
  build: 1.3,
  refactor: 0.7,
  fix: 0.5,
  feature: 0.4,
};

/** Words of the trade that name no part of a product. */
const GENERIC = new Set(
  keywords(`fix update remove improve improvement implement support change create enable handle refactor feature
    error issue bug file code type default option missing show display hide allow ensure replace move rename split
    package project optional initial minor unused against between through under per non via now always
    hinzufügen hinzugefügt entfernen beheben behoben fehler 추가 수정 개선 변경 삭제 제거 구현 기능 버그 적용 지원
    追加 修正 改善 変更 削除 実装 対応 機能 更新 添加 修复 优化 新增 删除 实现 支持 功能`),
);
const TOKEN =
  /[\p{Script=Katakana}ー]+|\p{Script=Han}+|[\p{Script=Latin}\p{Script=Hangul}\d@][\p{Script=Latin}\p{Script=Hangul}\w./@-]*|[^\s]/gu;

export function labelsOf(change: Change): Label[] {
  const { subject, component, kind } = change;
  const labels = phrasesOf(subject.text);
  if (subject.scope) labels.push(named('scope', subject.scope, 2.5));
  if (component) labels.push(named('scope', component, 0.9));
  const strength = KIND_STRENGTHS[kind];
  if (strength) labels.push({ key: `kind ${kind}`, heading: KIND_HEADINGS[kind], strength });
  return labels;
}

const named = (sort: string, name: string, strength: number): Label => ({
  key: `${sort} ${name.toLowerCase()}`,
  heading: headingFor(name),
  strength,
});

/** A name such as `plugin-cache` is an identifier, and stays as it is. */
export function headingFor(name: string): string {
  if (/^docs?$/i.test(name)) return KIND_HEADINGS.docs;
  return name.includes('-') ? name : titleCase(name);
}

/** The content words of a subject, alone and in runs of two and three. */
function phrasesOf(text: string): Label[] {
  const tokens = (text.match(TOKEN) ?? []).map((token) => {
    const stems = keywords(token);
    return { token, stem: stems.every((stem) => GENERIC.has(stem)) ? undefined : stems.join('') };
  });
  return tokens.flatMap((_, index) =>
    [1, 2, 3].flatMap((length): Label[] => {
      const run = tokens.slice(index, index + length);
      if (run.length < length || run.some(({ stem }) => !stem)) return [];
      const key = `words ${run.map(({ stem }) => stem).join(' ')}`;
      const words = run.map(({ token }) => token).join(' ');
      if (length > 1) return [{ key, heading: titleCase(words), strength: 2 + length / 10 }];
      // A capital inside a sentence marks a name.
      const isName = index > 0 && /^\p{Lu}/u.test(words);
      return [{ key, heading: headingFor(words), strength: isName ? 1.6 : 1.2, needsSharedFile: !isName }];
    }),
  );
}
