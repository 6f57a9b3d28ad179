// The module's memory, as the kinds of array that calls need.

export class Memory {
    bytes!: Uint8Array<ArrayBuffer>;
    words!: Uint32Array<ArrayBuffer>;
    floats!: Float32Array<ArrayBuffer>;

    /** At the start, and whenever it has grown, which empties the arrays before. */
    follow(buffer: ArrayBuffer): void {
        this.bytes = new Uint8Array(buffer);
        this.words = new Uint32Array(buffer);
        this.floats = new Float32Array(buffer);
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
