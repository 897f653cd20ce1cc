import { decodeText } from '../core/text/encoding';

/** The machine's files, by absolute path. Links are followed, and a missing path is a value, not an error. */
export interface Files {
  /** Sorted by name; empty when the folder is missing. */
  list(folder: string): Promise<FolderEntry[]>;
  stat(path: string): Promise<FileStat | undefined>;
  realPath(path: string): Promise<string | undefined>;
  read(path: string): Promise<Uint8Array | undefined>;
  /** A chunk is valid only until the next is asked for. */
  chunks(path: string, chunkSize?: number, start?: number): AsyncIterable<Uint8Array>;
  /** Whole or not at all, and never over an existing file: false when the name is taken. Makes parent folders. */
  create(path: string, content: Content, options?: WriteOptions): Promise<boolean>;
  /** Whole or not at all. Makes parent folders. */
  replace(path: string, content: Content, options?: WriteOptions): Promise<void>;
  append(path: string, text: string): Promise<void>;
  remove(path: string): Promise<void>;
}

export type Content = string | Uint8Array;

export interface WriteOptions {
  /** Keeps the file, and folders made for it, from the machine's other users. */
  readonly private?: boolean;
  /** Losing it to a power failure does no harm, so the disk need not be waited for. */
  readonly isDisposable?: boolean;
}

export interface FolderEntry {
  readonly name: string;
  readonly isFolder: boolean;
}

export interface FileStat {
  readonly isFolder: boolean;
  readonly size: number;
  readonly modified: number;
}

/** A small file as text, however an editor saved it. Undefined when it is missing. */
export async function readText(files: Files, path: string): Promise<string | undefined> {
  const bytes = await files.read(path);
  return bytes && decodeText(bytes);
}
