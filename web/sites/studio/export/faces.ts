// The effects' typefaces, as the studio's own style sheet declares them.

export interface Face {
    family: string;
    file: string;
    rule: CSSFontFaceRule;
}

/** A family's Latin face comes last among its own. */
export function faces(): Face[] {
    const sheets = [...document.styleSheets].filter(({ href }) => href?.startsWith(location.origin));
    const rules = sheets.flatMap(({ cssRules }) => [...cssRules]).filter((rule) => rule instanceof CSSFontFaceRule);
    return rules.map((rule) => ({
        family: rule.style.getPropertyValue('font-family').replaceAll('"', ''),
        file: /url\("(?:\.\/)?(.*?)"\)/.exec(rule.cssText)![1],
        rule,
    }));
}
