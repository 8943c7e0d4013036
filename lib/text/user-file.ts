import { detectUtf16 } from './encoding.ts';

/** A file as an editor or a spreadsheet saved it: UTF-8, UTF-16 or the Western Windows code page. */
export function decodeUserFile(bytes: Uint8Array): string {
  try {
    return new TextDecoder(detectUtf16(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}
