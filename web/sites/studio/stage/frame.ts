// The frame's shape, the scene's background, and what shows behind a transparent one.
import { hexOf } from '../colour';
import { byId, onPress, pickFiles, press } from '../dom';
import { pickFile } from '../intake';
import { fileNamed, footageOf, isTransparent, spliced, withKeys, type Asset, type Draft } from '../model/draft';
import type { Editor } from '../model/editor';
import { withBackground } from '../model/files';
import { isSide, scaled, sides, type Size } from '../model/sizes';
import { addFile, hasFile, keepFile, remembered, urlOf } from '../model/storage';
import { complain } from '../notices';

const shapes: Record<string, Size> = { '16:9': [16, 9], '9:16': [9, 16], '1:1': [1, 1] };

function shapeOf([width, height]: Size): string {
    const fits = ([across, down]: Size): boolean => Math.abs((width * down) / (height * across) - 1) < 0.005;
    return Object.keys(shapes).find((name) => fits(shapes[name])) ?? 'custom';
}

function mountShape(editor: Editor): void {
    const fields = ['width', 'height'].map((id) => byId<HTMLInputElement>(id));
    // One side takes the other with it, but not after Custom, or where the other has just been typed too.
    let chosen: { size: Size; side?: number } | undefined;
    const showSize = ({ scene: { size } }: Draft): void => {
        press(byId('shapes'), chosen?.size === size && chosen.side === undefined ? 'custom' : shapeOf(size));
        fields.forEach((field, n) => (field.value = String(size[n])));
        byId('frame').style.setProperty('--aspect', String(size[0] / size[1]));
    };
    // The shorter side stays, so 1920 by 1080 turns into 1080 by 1920.
    onPress(byId('shapes'), (name) => {
        const { size } = editor.draft.scene;
        chosen = name === 'custom' ? { size } : undefined;
        if (!chosen) {
            const unit = Math.min(Math.min(...size) / Math.min(...shapes[name]), sides[1] / 16);
            editor.edit(withKeys(editor.draft, { size: scaled(shapes[name], unit) }));
        }
        showSize(editor.draft);
        if (chosen) fields[0].select();
    });
    fields.forEach((field, side) => {
        field.onchange = () => {
            const [was, typed] = [editor.draft.scene.size, Number(field.value)];
            if (!isSide(typed)) {
                complain(`Size: “${field.value}” will not do; use a whole number from ${sides.join(' to ')} pixels.`);
                return showSize(editor.draft);
            }
            const shape = chosen?.size === was && chosen.side !== side ? undefined : shapes[shapeOf(was)];
            const inShape = shape && scaled(shape, typed / shape[side]);
            const size = spliced(inShape?.every(isSide) ? inShape : was, side, 1, typed) as Size;
            chosen = { size, side };
            editor.edit(withKeys(editor.draft, { size }));
        };
    });
    editor.follow(showSize);
}

function kindOfBackground(draft: Draft): string {
    if (footageOf(draft)) return 'footage';
    if (fileNamed(draft, draft.scene.background)) return 'picture';
    if (isTransparent(draft)) return 'transparent';
    return /^\s*backdrop\s*$/i.test(draft.scene.background ?? 'backdrop') ? 'backdrop' : 'colour';
}

function mountBackground(editor: Editor): void {
    const colour = byId<HTMLInputElement>('background-colour');
    // A picture or a video that was there before comes back, and a second press picks another.
    onPress(byId('backgrounds'), (kind) => {
        const { draft } = editor;
        if (kind !== 'picture' && kind !== 'footage')
            return editor.edit(withBackground(draft, { colour: colour.value, transparent: kind }[kind]));
        const former = kindOfBackground(draft) === kind ? undefined : draft.notes[kind];
        if (former) editor.edit(withBackground(draft, former));
        else void pickFile(editor, kind === 'picture' ? 'background' : 'video');
    });
    colour.oninput = () => editor.edit(withBackground(editor.draft, colour.value), 'background');
    colour.onchange = () => editor.endGesture();
    editor.follow((draft) => {
        const kind = kindOfBackground(draft);
        press(byId('backgrounds'), kind);
        colour.hidden = kind !== 'colour';
        if (kind === 'colour') colour.value = hexOf(draft.scene.background!);
        byId('behind-group').hidden = kind !== 'transparent';
    });
}

// It is only for judging an overlay, so it is neither in the scene nor in the history.
function mountBehind(): void {
    const behind = remembered<string | Asset>('behind', 'checks');
    const set = (value: string | Asset): void => {
        const picture = typeof value === 'object' && hasFile(value) ? urlOf(value) : undefined;
        const kind = picture ? 'picture' : typeof value === 'string' ? value : 'checks';
        behind.value = value;
        press(byId('behind'), kind);
        document.body.dataset.behind = kind;
        document.body.style.setProperty('--behind-picture', picture ? `url(${picture})` : 'none');
    };
    const choosePicture = async (): Promise<void> => {
        const [file] = await pickFiles('image/*');
        await createImageBitmap(file).catch(() => {
            throw new Error(`${file.name}: not a picture that this browser can read`);
        });
        const asset = await addFile(file, file.name);
        await keepFile(asset);
        set(asset);
    };
    onPress(byId('behind'), (kind) => (kind === 'picture' ? choosePicture().catch(complain) : set(kind)));
    set(behind.value);
}

export function mountFrame(editor: Editor): void {
    mountShape(editor);
    mountBackground(editor);
    mountBehind();
}
