// Firefox's canvas takes a font's features and axes only from its @font-face rule, so copies of the page's rules carry them.

const featureTags: Record<string, string> = {
    'lining-nums': '"lnum"',
    'oldstyle-nums': '"onum"',
    'proportional-nums': '"pnum"',
    'tabular-nums': '"tnum"',
    'diagonal-fractions': '"frac"',
    ordinal: '"ordn"',
    'slashed-zero': '"zero"',
    'discretionary-ligatures': '"dlig"',
    'historical-ligatures': '"hlig"',
    'historical-forms': '"hist"',
    'no-common-ligatures': '"liga" 0, "clig" 0',
    'no-contextual': '"calt" 0',
};

const copies = new Map<string, string>(); // the name of each, by its family and settings
const copyMark = / wordmatter \d+$/;

export const unquoted = (family: string): string => family.trim().replace(/^["']|["']$/g, '');

/** The family that a copy was made of. */
export const originalOf = (family: string): string => family.replace(copyMark, '');

function rulesIn(parent: CSSStyleSheet | CSSGroupingRule | null): CSSFontFaceRule[] {
    try {
        return [...parent!.cssRules].flatMap((rule) => {
            if (rule instanceof CSSFontFaceRule) return rule;
            if (rule instanceof CSSImportRule) return rulesIn(rule.styleSheet);
            return rule instanceof CSSGroupingRule && !(rule instanceof CSSStyleRule) ? rulesIn(rule) : [];
        });
    } catch {
        return []; // a style sheet from another origin may not be read
    }
}

function copy(rule: CSSFontFaceRule, name: string, settings: Record<string, string>): void {
    const given = (descriptor: string): string | undefined => rule.style.getPropertyValue(descriptor) || undefined;
    const base = rule.parentStyleSheet?.href ?? document.baseURI;
    const source = given('src')?.replace(/url\("(.*?)"\)/g, (_, address) => `url("${new URL(address, base)}")`);
    const [weight, style, stretch] = ['weight', 'style', 'stretch'].map((part) => given(`font-${part}`));
    const descriptors = { weight, style, stretch, unicodeRange: given('unicode-range'), display: 'swap' as const };
    document.fonts.add(new FontFace(name, source ?? '', { ...descriptors, ...settings }));
}

/** The list of families, with a copy that has these declarations and axes in front where one is needed and can be made. */
export function withFeatureFace(families: string, features = '', axes = ''): string {
    if (!CSS.supports('-moz-appearance', 'none')) return families;
    const tags = (features.match(/[a-z-]+/g) ?? []).flatMap((word) => featureTags[word] ?? []);
    const settings = {
        featureSettings: [...tags, /font-feature-settings:(.*?);/.exec(features)?.[1] ?? []].flat().join() || 'normal',
        variationSettings: axes || 'normal',
    };
    if (Object.values(settings).every((value) => value === 'normal')) return families;

    const family = unquoted(families.split(',')[0]);
    const key = JSON.stringify([family, settings]);
    if (!copies.has(key)) {
        const isOurs = ({ style }: CSSFontFaceRule): boolean =>
            unquoted(style.getPropertyValue('font-family')) === family;
        const rules = [...document.styleSheets, ...document.adoptedStyleSheets].flatMap(rulesIn).filter(isOurs);
        if (rules.length === 0) return families;
        copies.set(key, `${family} wordmatter ${copies.size}`);
        for (const rule of rules) copy(rule, copies.get(key)!, settings);
    }
    return `"${copies.get(key)}", ${families}`;
}
