// Values between JavaScript and the engine. src/hosts/wasm/bridge.hpp is the other end.
import type { Memory } from './memory';

const enum Tag {
    Null,
    Flag,
    Number,
    Text,
    Array,
    Object,
}

export class Bridge {
    #offered: unknown[] = []; // the next to be taken is last
    #given: unknown[] = [];
    #bytes: Uint8Array = new Uint8Array();

    constructor(readonly memory: Memory) {}

    offer(value: unknown): void {
        this.#offered = [value];
    }

    /** All that the engine has given since the last time. */
    collect(): unknown[] {
        return this.#given.splice(0);
    }

    /** The last of them alone. */
    collectLast(): unknown {
        return this.#given.pop();
    }

    take(amountAt: number): Tag {
        const [tag, amount] = this.#open(this.#offered.pop());
        new DataView(this.memory.bytes.buffer).setFloat64(amountAt, amount, true);
        return tag;
    }

    takeBytes(at: number): void {
        this.memory.bytes.set(this.#bytes, at);
    }

    give(tag: Tag, amount: number, at: number): void {
        this.#given.push(this.#close(tag, amount, at));
    }

    #open(value: unknown): [Tag, number] {
        if (typeof value === 'boolean') return [Tag.Flag, +value];
        if (typeof value === 'number' && isFinite(value)) return [Tag.Number, value];
        // As text, NaN is refused in the command line's words.
        if (typeof value === 'string' || typeof value === 'number') {
            this.#bytes = new TextEncoder().encode(String(value));
            return [Tag.Text, this.#bytes.length];
        }
        if (typeof value !== 'object' || value === null) return [Tag.Null, 0];
        const isArray = Array.isArray(value);
        const items: unknown[] = isArray
            ? value
            : Object.entries(value).flatMap((member) => (member[1] === undefined ? [] : member));
        for (let item = items.length; item-- > 0;) this.#offered.push(items[item]);
        return isArray ? [Tag.Array, items.length] : [Tag.Object, items.length / 2];
    }

    #close(tag: Tag, amount: number, at: number): unknown {
        if (tag === Tag.Null) return null;
        if (tag === Tag.Flag) return amount !== 0;
        if (tag === Tag.Number) return amount;
        if (tag === Tag.Text) return this.memory.text(at, amount);
        const items = this.#given.splice(this.#given.length - (tag === Tag.Array ? amount : 2 * amount));
        if (tag === Tag.Array) return items;
        return Object.fromEntries(Array.from({ length: amount }, (_, n) => [items[2 * n], items[2 * n + 1]]));
    }
}
