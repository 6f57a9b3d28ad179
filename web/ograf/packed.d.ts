/** `wordmatter ograf` writes this constant at the top of each graphic's script. */
declare const wordmatterPacked: {
    /** Its files are data URLs. */
    scene: import('../scene').Scene;
    /** CSS that holds the fonts. */
    style: string;
    /** Whether it stays until it is stopped. Otherwise it leaves by itself. */
    waits: boolean;
    loops: boolean;
    /** The WebAssembly files by name, gzipped and in base64. */
    modules: Record<string, string>;
};
