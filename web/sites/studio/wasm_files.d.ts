// The build copies a module that is imported, and gives its address.
declare module '*.wasm' {
    const address: string;
    export default address;
}
