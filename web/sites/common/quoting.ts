// Users' words as they must be written in a command or in markup, so that they stay text.

/** For sh, bash, zsh and fish. Fish alone reads a backslash inside single quotes. */
export function quoted(word: string): string {
    if (/^[\w%+,./:@-][\w%+,./:=@-]*$/.test(word)) return word;
    return `'${word.replace(/['\\]/g, (mark) => `'\\${mark}'`)}'`;
}

/** A passage that begins with a dash would be read as a flag or as standard input. The engine drops the space. */
export function quotedPassage(passage: string): string {
    return quoted(passage.startsWith('-') ? ` ${passage}` : passage);
}

export function escaped(text: string): string {
    return text.replace(/[&<>"]/g, (mark) => `&${{ '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot' }[mark]};`);
}
