// WebGL runs in software here, which takes half a minute for an effect.
import { testEveryEffectOn } from '../every_effect.mjs';

testEveryEffectOn('gl');
