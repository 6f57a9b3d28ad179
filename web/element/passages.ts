// An element's content as passages.

// These stand for white space that is to be kept, while the rest is collapsed. Unicode leaves them unassigned for such uses.
const lineBreak = '\ufdd0';
const space = '\ufdd1';

const transforms: Record<string, ((text: string) => string) | undefined> = {
    uppercase: (text) => text.toLocaleUpperCase(),
    lowercase: (text) => text.toLocaleLowerCase(),
    capitalize: (text) => text.replace(/(?<![\p{L}\p{M}'’])\p{L}/gu, (letter) => letter.toLocaleUpperCase()),
};

/** Each block or `data-passage` element is one, and so is each run of text between them. */
export function passagesOf(root: Element, asStyled: boolean): string[] {
    const passages = [''];
    const visit = (parent: Element): void => {
        const style = getComputedStyle(parent);
        for (const node of parent.childNodes) {
            if (node instanceof Text) {
                const text = /^pre|^break/.test(style.whiteSpace)
                    ? node.data.replaceAll('\n', lineBreak).replaceAll(' ', space)
                    : node.data;
                passages[passages.length - 1] += (asStyled && transforms[style.textTransform]?.(text)) || text;
            } else if (node instanceof HTMLBRElement) {
                passages[passages.length - 1] += lineBreak;
            } else if (node instanceof Element && !node.matches('script, style, template, noscript')) {
                const { display } = getComputedStyle(node);
                if (display === 'none') continue;
                const isPassage = node.hasAttribute('data-passage') || !/^(inline|contents|ruby|$)/.test(display);
                if (isPassage) passages.push('');
                visit(node);
                if (isPassage) passages.push('');
            }
        }
    };
    visit(root);
    return passages
        .map((passage) =>
            passage
                .replace(/[ \t\r\n]+/g, ' ')
                .replace(/ ?\ufdd0 ?/g, '\n')
                .replaceAll(space, ' ')
                .trim(),
        )
        .filter(Boolean);
}

/** Content that gives these passages back. */
export function contentFor(passages: string[]): Node[] {
    return passages.map((passage) => {
        const span = document.createElement('span');
        span.dataset.passage = '';
        span.style.display = 'block';
        span.innerText = passage;
        return span;
    });
}
