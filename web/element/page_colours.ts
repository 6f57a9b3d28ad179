// Decides what a scene takes of its page's colours.
import { isFinished, namesIn } from '../player/scene_parts';
import type { Rgb } from '../player/setting';
import type { Scene } from '../scene';
import { isOn } from './attributes';
import { contrast, fillOf, groundOf, luminance, rgbaOf } from './colours';
import type { Theme } from './theme';

// Under the first, text that nobody has coloured was left so by oversight. Under the second, text that somebody has
// coloured must lie on something other than the background that was found.
const leastContrast = { byDefault: 3, chosen: 1.5 };

export interface PageColours {
    /** The colour of the page's text, where the scene is to have it. */
    ink?: string;
    behind?: Rgb;
    /** Its words are drawn straight onto the page. */
    isOnPage: boolean;
}

const isNearlyWhite = (colour: string): boolean => Math.min(...rgbaOf(colour).slice(0, 3)) > 200;

function inkOf(host: Element, theme: Theme): string | undefined {
    theme.resolve('text', 'currentColor'); // so that a change is reported
    const { color, webkitTextFillColor } = getComputedStyle(host);
    const own = webkitTextFillColor || color;
    // Outlined text, or text that is filled with a picture, has no colour to give.
    return rgbaOf(own)[3] > 0 ? own : fillOf(host)?.colourAt(0.5, 0.5);
}

/** `coversVideo` says that it lies over a video's picture. */
export function pageColours(host: Element, scene: Scene, theme: Theme, coversVideo: boolean): PageColours {
    const given = scene.set?.ink ?? scene.params?.ink;
    const isAskedFor = /^currentcolor$/i.test(String(given));
    const isSeeThrough = scene.background === 'transparent' && !coversVideo;
    const isLogo = namesIn(scene, 'image').length > 0;
    const isOnPage = isSeeThrough && !isLogo;
    if (!isSeeThrough) return { ink: isAskedFor && !isLogo ? inkOf(host, theme) : undefined, isOnPage };

    // Where a page is broadcast or recorded, footage takes the place of the browser's own white.
    const isKeyed = host.getAttribute('motion') === 'always' || 'obsstudio' in globalThis;
    const ground = groundOf(host, isKeyed ? undefined : (theme.resolve('page', 'Canvas') as string));
    const isInline = isOn(host, 'inline');
    const isOpen = !given && !isFinished(scene) && (isInline || !scene.preset);
    let ink = (isOpen || isAskedFor) && !isLogo ? inkOf(host, theme) : undefined;
    if (ink && isOpen && !isInline) {
        const isUnstyled = ink === theme.resolve('unstyled', 'CanvasText');
        const isLost = isUnstyled && (!ground || contrast(rgbaOf(ink), ground) < leastContrast.byDefault);
        // An effect's own colours are made for a dark page, and plain white in their place would only flatten them.
        if (isLost) ink = undefined;
        else if (isNearlyWhite(ink))
            return { behind: ground && luminance(ground) < 0.2 ? ground : undefined, isOnPage };
    }

    const chosen = ink ?? (CSS.supports('color', String(given)) ? (theme.resolve('ink', given) as string) : undefined);
    if (!chosen || (ground && contrast(rgbaOf(chosen), ground) >= leastContrast.chosen))
        return { ink, behind: ground, isOnPage };
    // The page's own text is legible, so it tells whether what lies behind is light or dark.
    const isDarkText = ink && luminance(rgbaOf(ink)) < 0.1;
    return { ink, behind: isDarkText ? [255, 255, 255] : undefined, isOnPage };
}
