// Makes spans of the content whose style differs from the element's own.
import { closest } from '../engine/flat_tree';
import { fontName } from '../engine/fonts';
import type { Span, Words } from '../scene';
import { fillOf, rgbaOf, type TextFill } from './colours';
import { textOf, type Run } from './content';
import { lettersIn } from './inline';

// The engine's limits.
const mostSpans = 2000;
const within = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

export interface Dressing {
    host: Element;
    /** The scene has the page's font, so a child's may take its place. */
    takesFonts: boolean;
    /** The scene has the page's colour, and is seen on the page's background. */
    takesColour: boolean;
    /** Its letters lie where the page has put them. */
    isInline: boolean;
}

// All but its weight and slant, which a span has by themselves.
const faceOf = (element: Element): string => fontName(element).replace(/^(italic|oblique( \S+deg)?)|[\d.]+ 1px/g, '');

function styleOf(parent: Element, { host, takesFonts, takesColour }: Dressing): Omit<Span, 'text'> {
    if (parent === host) return {};
    const [own, style] = [getComputedStyle(host), getComputedStyle(parent)];
    const size = parseFloat(style.fontSize) / parseFloat(own.fontSize);
    // A browser's own blue for links is meant for the page's background, and would be lost on an effect's.
    const isPlainLink = !takesColour && /^rgb\(0, 0, 238\)$/.test(style.color) && closest(parent, 'a');
    const hasInk = style.color !== own.color && rgbaOf(style.color)[3] > 0 && !isPlainLink;
    const span = {
        font: takesFonts && faceOf(parent) !== faceOf(host) ? fontName(parent) : undefined,
        weight: style.fontWeight !== own.fontWeight ? within(Math.round(+style.fontWeight), 100, 1000) : undefined,
        italic: style.fontStyle !== own.fontStyle ? style.fontStyle !== 'normal' : undefined,
        size: isFinite(size) && Math.abs(size - 1) > 0.005 ? within(+size.toFixed(3), 0.05, 20) : undefined,
        ink: hasInk ? style.color : undefined,
    };
    return Object.fromEntries(Object.entries(span).filter(([, value]) => value !== undefined));
}

// Each letter takes the colour that the gradient has at its centre. In a block, the passage spans the whole gradient.
function filled(run: Run, fill: TextFill, runs: Run[], isInline: boolean): Span[] {
    const box = fill.owner.getBoundingClientRect();
    const sharing = runs.filter(({ parent }) => fillOf(parent)?.owner === fill.owner);
    let offset = textOf(sharing.slice(0, sharing.indexOf(run))).length;
    return lettersIn(run).map(({ text, rect }) => {
        const along = ((offset += text.length) - text.length / 2) / textOf(sharing).length;
        const [x, y] =
            isInline && rect
                ? [(rect.x + rect.width / 2 - box.x) / box.width, (rect.y + rect.height / 2 - box.y) / box.height]
                : [along, 0.5];
        return { text, ink: fill.colourAt(x, y) };
    });
}

/** Plain text where all of it has the element's own style. */
export function wordsFor(runs: Run[], dressing: Dressing): Words {
    const text = textOf(runs);
    const spans = runs.flatMap((run): Span[] => {
        const style = styleOf(run.parent, dressing);
        const fill = style.ink || text.length > mostSpans ? undefined : fillOf(run.parent);
        const isFilled = fill && (dressing.takesColour || fill.owner !== fillOf(dressing.host)?.owner);
        const parts = isFilled ? filled(run, fill, runs, dressing.isInline) : [{ text: run.text }];
        return parts.map((part) => ({ ...style, ...part }));
    });
    return spans.length <= mostSpans && spans.some((span) => Object.keys(span).length > 1) ? { spans } : text;
}
