/** A path's part that names a language, such as `de`, `en-GB` or `zh-hans`, and not `wp-json` or `ai-news`. For a RegExp. */
export const LANGUAGE_PART = '[a-z]{2}(?:[-_](?:[a-z]{2}|\\d{3}|han[st]|latn|cyrl|intl?))?';
