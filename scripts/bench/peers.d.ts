declare module 'robots-txt-parse' {
  export default function parse(stream: NodeJS.ReadableStream): Promise<object>;
}

declare module 'robots-txt-guard' {
  export default function guard(parsed: object): { isAllowed(agent: string, path: string): boolean };
}
