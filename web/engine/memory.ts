// The module's memory, as the kinds of array that calls need.

export class Memory {
    /** Given once the core has been instantiated. */
    source!: WebAssembly.Memory;

    #bytes = new Uint8Array();
    #words = new Uint32Array();
    #floats = new Float32Array();

    // Any call of the module may grow the memory, which empties the arrays that were made before.
    get bytes(): Uint8Array<ArrayBuffer> {
        return this.#bytes.length > 0 ? this.#bytes : (this.#bytes = new Uint8Array(this.source.buffer));
    }

    get words(): Uint32Array<ArrayBuffer> {
        return this.#words.length > 0 ? this.#words : (this.#words = new Uint32Array(this.source.buffer));
    }

    get floats(): Float32Array<ArrayBuffer> {
        return this.#floats.length > 0 ? this.#floats : (this.#floats = new Float32Array(this.source.buffer));
    }

    /** Of this many bytes, or else up to a zero. */
    text(at: number, length = this.bytes.indexOf(0, at) - at): string {
        return new TextDecoder().decode(this.bytes.subarray(at, at + length));
    }

    /** Writes as much as there is room for, and says how many bytes that was. */
    write(text: string, at: number, room: number): number {
        return new TextEncoder().encodeInto(text, this.bytes.subarray(at, at + room)).written;
    }
}
