// The parts of the player that the studio drives itself, since it draws exact frames at times of its own choosing.
// They are no part of the public interface.
import { loadEngine } from '../engine/engine';
import { Governor } from './governor';
import { load } from './loading';
import { sound, wakeSpeaker } from './speaker';
import { View } from './view';

const internals = { loadEngine, load, View, Governor, sound, wakeSpeaker };

export type Internals = typeof internals;

Reflect.set(globalThis, Symbol.for('wordmatter.internals'), internals);
