import { messageOf, Problem } from '../core/problem';

type Action = 'read' | 'write' | 'remove';

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: 'permission was denied. Check who may use it and its folder',
  EPERM: 'the system does not permit it. Check its permissions, and whether another program holds it',
  EBUSY: 'another program holds it. Try again in a moment',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full. Free some space and run again',
  EDQUOT: 'the disk quota is used up. Free some space and run again',
  EFBIG: 'the file would exceed the size that the system allows',
  ENOENT: 'it does not exist',
  EISDIR: 'it is a folder, not a file',
  ENOTDIR: 'a file stands where one of its folders should be',
  EEXIST: 'a file stands where one of its folders should be',
  ENAMETOOLONG: 'the path is too long for this system',
};

const MISSING = new Set(['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE']);

export const codeOf = (error: unknown): string =>
  typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : '';

export const fileProblem = (action: Action, path: string, error: unknown): Problem =>
  new Problem(`Could not ${action} ${path}: ${CAUSES[codeOf(error)] ?? messageOf(error)}.`, { cause: error });

export const explained = <Result>(action: Action, path: string, work: Promise<Result>): Promise<Result> =>
  work.catch((error: unknown) => {
    throw fileProblem(action, path, error);
  });

export const unlessMissing = <Result>(work: Promise<Result>): Promise<Result | undefined> =>
  work.catch((error: unknown) => {
    if (MISSING.has(codeOf(error))) return undefined;
    throw error;
  });
