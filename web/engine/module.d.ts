// web/build.mjs writes this module for each of the scripts that it makes.
declare module 'wordmatter:files' {
    export interface ModuleFile {
        /** Its Adler-32. */
        checksum: number;
        /** Its address, or else a script that holds it gzipped and in base64. */
        find(): URL | Promise<{ default: string }>;
    }

    export const files: Record<string, ModuleFile>;
    /** The parameters of those modules' effects that are on or off. */
    export const flagParams: string[];
}
