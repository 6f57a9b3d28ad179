// The file that holds the module: engine/fetched.ts or engine/inline.ts, by the build.
declare module 'wordmatter:bytes' {
    export function moduleBytes(): Promise<ArrayBuffer>;
}

declare module 'wordmatter:base64' {
    const text: string;
    export default text;
}
