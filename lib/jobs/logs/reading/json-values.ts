/** A JSON array, indented objects, or an array under one name, as Azure and CloudWatch export them. */
export const JSON_DOCUMENT =
  /^\s*(?:\[\s*\{|\{\s*"(?:records|events|logEvents|data|result|entries|logs)"\s*:\s*\[|\{[ \t]*[\r\n])/i;

/** Turns the pieces of such a text into lines that each hold one object, without holding the whole. */
export function objectsAsLines(): (piece: string) => string {
  let [depth, isInString, isEscaped, outerDepth] = [0, false, false, -1];
  return (piece) => {
    if (outerDepth < 0)
      outerDepth =
        /^\s*\{\s*"\w+"\s*:\s*\[/.test(piece) && JSON_DOCUMENT.exec(piece)?.[0].endsWith('[') ? 1 : 0;
    let [lines, from] = ['', 0];
    for (let at = 0; at < piece.length; at++) {
      const char = piece[at];
      if (isInString) [isInString, isEscaped] = [isEscaped || char !== '"', !isEscaped && char === '\\'];
      else if (char === '"') isInString = true;
      else if (char === '{' && depth++ === outerDepth) from = at;
      else if (char === '}' && --depth === outerDepth)
        lines += `${piece.slice(from, at + 1).replace(/[\r\n]/g, '')}\n`;
    }
    return depth > outerDepth ? lines + piece.slice(from).replace(/[\r\n]/g, '') : lines;
  };
}
