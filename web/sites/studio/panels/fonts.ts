// A list of the fonts that can be chosen by name.
import { make } from '../dom';
import { server } from '../server/server';

const bundledFamilies = ['Anton', 'Cinzel', 'Dancing Script', 'Manrope', 'Recursive', 'Recursive Mono'];

/** Its first option is for no font of one's own, and its second for a file or any other name that the scene has. */
export function fontChoices(select: HTMLSelectElement): void {
    const group = (label: string, names: string[]): HTMLElement =>
        make('optgroup', { label }, ...names.map((name) => new Option(name, name)));
    const installed = server?.families.filter((name) => !bundledFamilies.includes(name)) ?? [];
    select.append(new Option('', ''), new Option(), group('Included', bundledFamilies));
    if (installed.length > 0) select.append(group('On this computer', installed));
}

export function showFont(select: HTMLSelectElement, name = '', usual: string): void {
    const [none, other] = select.options;
    none.text = usual;
    other.hidden = other.disabled = [...select.options].some((option) => option !== other && option.value === name);
    other.text = other.value = other.hidden ? '…' : name;
    select.value = name;
}
