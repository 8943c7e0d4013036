// ISO 639-1 and ISO 3166-1 alpha-2. Intl knows them too, but its first use would hold up the badge.
const LANGUAGES =
  'aaabaeafakamanarasavayazbabebgbibmbnbobrbscacechcocrcscucvcydadedvdzeeeleneoeseteufafffifjfofrfygagdglgngugvhahehihohrhthuhyhziaidieigiiikioisitiuiwjajvkakgkikjkkklkmknkokrkskukvkwkylalblglilnloltlulvmgmhmimkmlmnmrmsmtmynanbndnengnlnnnonrnvnyocojomorospapiplpsptqurmrnrorurwsascsdsesgsiskslsmsnsosqsrssstsusvswtatetgthtitktltntotrtstttwtyugukuruzvevivowawoxhyiyozazhzu';
const REGIONS =
  'adaeafagaialamaoaqarasatauawaxazbabbbdbebfbgbhbibjblbmbnbobqbrbsbtbvbwbybzcacccdcfcgchcickclcmcncocrcucvcwcxcyczdedjdkdmdodzeceeegeheresetfifjfkfmfofrgagbgdgegfggghgiglgmgngpgqgrgsgtgugwgyhkhmhnhrhthuidieiliminioiqirisitjejmjojpkekgkhkikmknkpkrkwkykzlalblclilklrlsltlulvlymamcmdmemfmgmhmkmlmmmnmompmqmrmsmtmumvmwmxmymznancnenfngninlnonpnrnunzompapepfpgphpkplpmpnprpsptpwpyqarerorsrurwsasbscsdsesgshsisjskslsmsnsosrssstsvsxsysztctdtftgthtjtktltmtntotrtttvtwtzuaugumusuyuzvavcvevgvivnvuwfwsyeytzazmzw';

const isIn = (pairs: string, code: string): boolean => pairs.match(/../g)?.includes(code) ?? false;

export const isDefault = (code = ''): boolean => code.toLowerCase() === 'x-default';

/** Why Google cannot read an hreflang code, or null if it can. */
export function codeProblem(code: string): string | null {
  if (isDefault(code)) return null;
  if (code.includes('_')) return 'its parts must be joined by a hyphen';
  const [, language = '', region] =
    /^([a-z]{2})(?:-[a-z]{4})?(?:-(\w+))?$/.exec(code.trim().toLowerCase()) ?? [];
  if (!isIn(LANGUAGES, language))
    return 'it must be a two-letter language, then perhaps a script and a country';
  if (!region || isIn(REGIONS, region)) return null;
  return region === 'uk' ? 'the United Kingdom is GB' : `${region.toUpperCase()} is not a country code`;
}
