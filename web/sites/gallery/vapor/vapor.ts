// Vapor: five fragments on a cold window. Left alone for eight seconds, it fogs by itself.
import { followPalette } from '../parts/palette';
import { openPiece } from '../parts/piece';
import { offerHint, stage } from '../parts/stage';

const readingsToLearn = 12; // with breath on the glass, which is a little over two seconds
let breaths = 0;

followPalette();
openPiece(
    {
        text: {
            label: 'Fragments',
            help: 'One to a line. They are all on the glass at once.',
            mostLines: 8,
            mostLetters: 100,
        },
    },
    // Dry glass would hide a draft from its writer.
    (_, isDraft) => (stage.params = isDraft ? { fog_delay: 0, fog_time: 1 } : {}),
);

offerHint(0.6, ({ pointer }) => pointer !== null && ++breaths >= readingsToLearn);
