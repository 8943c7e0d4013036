// Controls, direction overrides, zero-width characters, odd spaces, and bytes that were not UTF-8.
const HIDDEN = /[^\P{Cc}\t]|[\p{Cf}\p{Cs}\p{Zl}\p{Zp}]|[^\P{Zs} ]/gu;

export function nameOfHidden(char: string): string {
  const point = char.codePointAt(0) as number;
  const isRawByte = point >= 0xdc80 && point <= 0xdcff;
  const digits = (isRawByte ? point - 0xdc00 : point).toString(16).toUpperCase();
  return isRawByte ? `0x${digits}` : `U+${digits.padStart(4, '0')}`;
}

/** Spells out each character that could hide, reorder or repaint text, on a page or a terminal. */
export const visible = (text: string): string => text.replace(HIDDEN, (char) => `‹${nameOfHidden(char)}›`);
